// Fifteen minutes of matches that come, are played and watched, and go. Nothing may keep growing, and a quiet
// match and its listener must last.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { seededRandom, sleep, startServer, trainees } from "../e2e/support/server.js";

const MINUTES = 15;
const ELEMENTS = ["Fire", "Water", "Electric", "Ice"];

async function playOne(server, random) {
  const bots = [1, 2].map((n) => ({ id: `bot${n}`, character: "blademaster", bot: true }));
  const match = await server.createMatch({ clock: "real_time", entities: [...trainees(2), ...bots] });
  const streams = await Promise.all([match.stream({ player: "p1" }), match.stream({ after: 0 }), match.stream()]);
  if (random() < 0.2) streams[2].socket.pause();
  for (let n = Math.floor(random() * 100); n > 0; n--) {
    const element = ELEMENTS[Math.floor(random() * ELEMENTS.length)];
    streams[0].send({ type: "element", id: `s${n}`, target: "p2", element: `Element.${element}` });
    await match.apply(element, { id: `h${n}` });
    await sleep(random() * 100);
  }
  await match.history();
  const ending = random();
  if (ending < 0.9) await server.ok("DELETE", `${match.path}?purge=${ending < 0.6}`);
  await Promise.all(streams.map((stream) => stream.close()));
}

test("memory, descriptors and stored bytes stay flat", async (t) => {
  const server = await startServer(t, { args: ["--history-mb", "4", "--idle-timeout", "20"] });
  const { pid } = server.child;
  const sizeOf = (name) => statSync(path.join(server.data, name)).size / 2 ** 20;
  const samples = [];
  const sampling = setInterval(() => {
    samples.push({
      memoryMb: readFileSync(`/proc/${pid}/status`, "utf8").match(/VmRSS:\s*(\d+)/)[1] / 1024,
      descriptors: readdirSync(`/proc/${pid}/fd`).length,
      databaseMb: sizeOf("combatd.db"),
      writeAheadLogMb: sizeOf("combatd.db-wal"),
    });
  }, 5000);
  const quiet = await server.createMatch();
  const listener = await quiet.stream();
  const end = performance.now() + MINUTES * 60000;
  const churn = async (random) => {
    while (performance.now() < end) await playOne(server, random);
  };
  await Promise.all(Array.from({ length: 30 }, (_, n) => churn(seededRandom(n + 1))));
  clearInterval(sampling);
  await listener.reach((await quiet.apply("Fire")).events.at(-1).seq);

  const third = Math.floor(samples.length / 3);
  const peak = (name, part) =>
    Math.max(...samples.slice(part * third, (part + 1) * third).map((sample) => sample[name]));
  const created = await server.metric("matches_created_total");
  t.diagnostic(`${created} matches and ${await server.metric('commands_total{outcome="ok"}')} commands`);
  for (const name of Object.keys(samples[0])) {
    const peaks = [0, 1, 2].map((part) => peak(name, part));
    t.diagnostic(`${name}, at its peak in each third: ${peaks.map((value) => value.toFixed(1)).join(", ")}`);
    // Results are kept until they are purged, at under 2 KB each.
    const kept = name === "databaseMb" ? (0.4 * created * 2) / 3 / 1024 : 0;
    assert.ok(peaks[2] <= (name === "memoryMb" ? 1.02 : 1.1) * peaks[1] + kept + 1, name);
  }
  assert.deepEqual(
    server.log.map((line) => line.event),
    ["listening", "ready"],
  );
});
