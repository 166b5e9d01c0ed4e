// Heavy matches and large packs beside a quiet match. Nothing here is timed: the `neighbours` benchmark does that.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Postgres, startCluster, sumOf } from "../support/cluster.js";
import { CHURN_PACK, bots, churners, largePack } from "../support/heavy.js";
import { runProgram, scratchFolder, startServer, until } from "../support/server.js";

const QUIET_COMMANDS = 4;

/** Whether a quiet match answers several commands in a row before any of `promises` settles. */
async function overtakes(quiet, promises) {
  let settled = false;
  Promise.race(promises).then(
    () => (settled = true),
    () => (settled = true),
  );
  for (let n = 0; n < QUIET_COMMANDS; n++) await quiet.advance(0.01);
  return !settled;
}

/** Of all that the process has used. Unlike the time that a request takes, it does not depend on the machine. */
function loopShareOfCpu({ child: { pid } }) {
  const cpuOf = (thread) => parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, "utf8"));
  return cpuOf(pid) / readdirSync(`/proc/${pid}/task`).reduce((sum, thread) => sum + cpuOf(thread), 0);
}

const createMany = (api, count, setup) => Promise.all(Array.from({ length: count }, () => api.createMatch(setup)));

test("real-time matches that cannot keep up run slow, and a light one keeps time", async (t) => {
  const server = await startServer(t);
  await server.ok("PUT", "/v1/rules/churn", { body: CHURN_PACK });
  const heavy = await createMany(server, 5, churners(1024));
  const light = await server.createMatch({ clock: "real_time" });
  const timeOf = async (match) => (await match.do({ type: "ping" })).time;
  const startedMs = performance.now();
  await until(async () => (await timeOf(light)) >= 2);
  const waited = (performance.now() - startedMs) / 1000;
  assert.ok((await timeOf(light)) >= waited - 0.01);
  for (const match of heavy) assert.ok((await timeOf(match)) > 0);
  assert.ok(await server.isReady());
  assert.ok((await server.metric("loop_lag_seconds_count")) > 0);

  const shown = await server.ok("GET", `${heavy[0].path}/events?after=1000`);
  await server.crashAndRestart();
  const stored = await server.ok("GET", `${heavy[0].path}/events?after=1000`);
  assert.deepEqual(stored.events.slice(0, 100), shown.events.slice(0, 100));
});

test("long advances hold up no quiet match, and get no node expelled", async (t) => {
  const postgres = await new Postgres().start();
  const cluster = await startCluster(postgres);
  t.after(() => cluster.stop().finally(() => postgres.stop()));
  const [host, other] = cluster.nodes;
  const members = async () => (await other.ok("GET", "/v1/nodes")).nodes.map((node) => node.id);
  const before = await members();
  await host.ok("PUT", "/v1/rules/churn", { body: CHURN_PACK });
  const heavy = await createMany(host, 12, { ...churners(1024), clock: "manual" });
  const quiet = await host.createMatch();

  const advances = heavy.map((match) => match.advance(0.3));
  assert.ok(await overtakes(quiet.via(other), advances));
  for (const { time } of await Promise.all(advances)) assert.equal(time, 0.3);
  assert.deepEqual(await members(), before);
  assert.equal(await sumOf(cluster.nodes, "store_failures_total"), 0);
});

test("a long advance that a crash interrupts takes effect once and whole, and replays alike", async (t) => {
  const server = await startServer(t);
  const [calm, crashed] = await createMany(server, 2, bots(256));
  const advance = { id: "far", type: "advance", seconds: 12 };
  const expected = await calm.do(advance);
  const stream = await crashed.stream();
  const interrupted = crashed.send(advance).catch(() => {});
  await stream.reach(expected.events[0].seq);
  await server.crashAndRestart();
  await interrupted;
  assert.equal((await crashed.snapshot()).time, expected.time);
  assert.deepEqual(await crashed.do(advance), expected);
  const file = path.join(scratchFolder(), "replay.json");
  writeFileSync(file, (await server.request("GET", `${crashed.path}/replay`)).text);
  const { status, stderr } = runProgram(["replay", file]);
  assert.equal(status, 0, stderr);
});

test("a large pack is compiled off the loop, on upload and from the store", async (t) => {
  const server = await startServer(t);
  const pack = largePack("large");
  const assertLoopDidLittle = () => assert.ok(loopShareOfCpu(server) < 0.5);
  for (let n = 0; n < 2; n++) await server.ok("PUT", "/v1/rules/large", { body: pack });
  assert.deepEqual(await server.ok("GET", "/v1/rules/large"), pack);
  assertLoopDidLittle();

  const match = await server.createMatch({ rules: "large", entities: [{ id: "p1", character: "copy7" }] });
  const snapshot = await match.snapshot();
  await server.ok("PUT", "/v1/rules/large", { body: { ...pack, description: "Another" } });
  await server.crashAndRestart();
  assert.deepEqual(await match.snapshot(), snapshot);
  assertLoopDidLittle();
});
