// Game time against the machine's own: stalls, absences and changes of the wall clock.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { ROOT, fakeTimeLibrary, scratchFolder, sleep, startServer, until } from "../support/server.js";

test("game time stands still while the service is away", async (t) => {
  const server = await startServer(t);
  const match = await server.createMatch({ clock: "real_time" });
  await sleep(300);
  const { time } = await match.snapshot();
  await server.kill();
  await sleep(1000);
  const startedMs = performance.now();
  await server.start();
  const passed = (await match.snapshot()).time - time;
  assert.ok(passed >= 0 && passed <= (performance.now() - startedMs) / 1000);
});

test("damage over time keeps its count and spacing through stalls and changes of the wall clock", async (t) => {
  const offset = path.join(scratchFolder(), "offset");
  writeFileSync(offset, "+0");
  const env = {
    LD_PRELOAD: fakeTimeLibrary(),
    FAKETIME_TIMESTAMP_FILE: offset,
    FAKETIME_NO_CACHE: "1",
    FAKETIME_DONT_FAKE_MONOTONIC: "1",
  };
  // The sanitizers' runtime does not get on with a preloaded library.
  const server = await startServer(t, { env, program: path.join(ROOT, "build/combatd") });
  const [real, manual] = [await server.createMatch({ clock: "real_time" }), await server.createMatch()];
  const ticks = async (match) => {
    const history = await match.history();
    const start = history.findIndex((event) => event.type === "reaction");
    return history.slice(start).map((event) => [event.type, Math.round(1000 * (event.time - history[start].time))]);
  };
  for (const match of [real, manual]) for (const element of ["Water", "Electric"]) await match.apply(element);
  await manual.advance(60);
  for (const change of ["+5h", "-3d"]) {
    writeFileSync(offset, change);
    server.child.kill("SIGSTOP");
    await sleep(1300);
    server.child.kill("SIGCONT");
    await real.snapshot();
  }
  const expected = await ticks(manual);
  assert.ok(expected.filter(([type]) => type === "damage").length > 3);
  assert.deepEqual(await until(() => ticks(real).then((seen) => seen.length >= expected.length && seen)), expected);
  assert.ok((await real.snapshot()).time < 3600);
  await server.stop();
  assert.ok(Date.now() - Date.parse(server.log.at(-1).time) > 86400000, "the wall clock did change");
});

test("an id outlasts its minute of match time through a crash, and the match's end", async (t) => {
  const server = await startServer(t);
  const match = await server.createMatch();
  const first = await match.apply("Fire", { id: "once" });
  const advance = { id: "on", type: "advance", seconds: 61 };
  const advanced = await match.do(advance);
  for (const ends of [false, true]) {
    if (ends) await server.ok("DELETE", match.path);
    await server.crashAndRestart();
    assert.deepEqual(await match.apply("Fire", { id: "once" }), first);
    assert.deepEqual(await match.do(advance), advanced);
  }
  assert.equal((await match.snapshot()).time, 61);
});
