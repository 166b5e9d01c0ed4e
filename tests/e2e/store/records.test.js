// What a match leaves behind: its history, its replay and its result.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { startReceiver } from "../support/receiver.js";
import {
  assertProblem,
  duellingBots,
  runProgram,
  scratchFolder,
  sleep,
  startServer,
  until,
} from "../support/server.js";

test("an expired history leaves the result, and a stream that asks for it gets a snapshot", async (t) => {
  const server = await startServer(t, { args: ["--history-days", "0"] });
  const [ended, running] = [await server.createMatch(), await server.createMatch()];
  await Promise.all([ended.apply("Fire"), running.apply("Fire")]);
  const result = await server.ok("DELETE", ended.path);
  await until(async () => (await server.request("GET", `${ended.path}/replay`)).status === 410);
  assert.equal(await server.metric("history_removed_early_total"), 0);
  await server.crashAndRestart();
  assertProblem(await server.request("GET", `${ended.path}/events`), 410, "history_expired");
  assert.deepEqual(await server.ok("GET", `${ended.path}/result`), result);
  const stream = await ended.stream({ after: 1 });
  assert.equal((await stream.until(() => stream.snapshots[0])).phase, "ended");
  assert.ok((await running.history()).length > 0);
});

test("histories that the budget removes early are all counted, and logged once", async (t) => {
  const server = await startServer(t, { args: ["--history-mb", "0"] });
  for (let removed = 1; removed <= 3; removed++) {
    const match = await server.createMatch();
    await server.ok("DELETE", match.path);
    await until(async () => (await server.metric("history_removed_early_total")) === removed);
    assertProblem(await server.request("GET", `${match.path}/replay`), 410, "history_expired");
  }
  const lines = server.log.filter(({ event }) => event === "history_removed_early");
  assert.deepEqual(
    lines.map(({ matches, budget_mb }) => [matches, budget_mb]),
    [["1", "0"]],
  );
});

test("a replay plays offline, and the first event that differs is named", async (t) => {
  const server = await startServer(t);
  const match = await server.createMatch({
    clock: "real_time",
    explain: true,
    entities: [...duellingBots, { id: "t", character: "trainee" }],
  });
  for (const element of ["Water", "Electric", "Fire"]) {
    await match.do({ type: "element", target: "p2", element: `Element.${element}` }, "t");
    await sleep(300);
    await server.crashAndRestart();
  }
  const replay = await server.ok("GET", `${match.path}/replay`);
  assert.deepEqual(replay.events, (await match.history()).slice(0, replay.events.length));
  const file = path.join(scratchFolder(), "replay.json");
  const play = (value) => (writeFileSync(file, JSON.stringify(value)), runProgram(["replay", file]));
  const sound = play(replay);
  assert.equal(sound.status, 0, sound.stderr);
  assert.match(sound.stdout, /Electro-Charged[^]*events are the same/);

  const damage = replay.events.find((event) => event.type === "damage");
  const changed = play({
    ...replay,
    events: replay.events.map((event) => (event === damage ? { ...event, amount: 1 } : event)),
  });
  assert.deepEqual([changed.status, changed.stderr.match(/first at seq (\d+)/)[1]], [1, `${damage.seq}`]);
  assert.equal(play({ ...replay, events: [...replay.events, damage] }).status, 1);
  assert.match(play({ name: "a pack" }).stderr, /is not a replay/);
});

test("each result reaches the webhook, signed, through refusals and a crash", async (t) => {
  const receiver = await startReceiver(t);
  const server = await startServer(t, receiver);
  const [first, second] = [await server.createMatch(), await server.createMatch()];
  receiver.status = 302;
  const result = await server.ok("DELETE", first.path);
  await until(() => receiver.attempts.length === 1);
  receiver.status = null;
  await until(() => receiver.attempts.length === 2);
  await second.apply("Fire");
  await server.ok("DELETE", `${first.path}?purge=true`);
  await server.kill();
  receiver.status = 200;
  await server.start();
  const { body } = await until(() => receiver.accepted()[0]);
  assert.deepEqual([body.type, body.data], ["match.ended", result]);
  await server.ok("DELETE", second.path);
  await until(() => receiver.accepted().length === 2);
  await sleep(1200);
  assert.deepEqual(
    receiver.attempts.map(({ id }) => id),
    [first, first, first, second].map(({ instance }) => `msg_${instance}`),
  );
  assert.ok(
    receiver.attempts.every(({ signed, timestamp }) => signed && Math.abs(timestamp - Date.now() / 1000) < 300),
  );
});

test("a receiver that hangs is neither polled nor waited for at a stop", async (t) => {
  const receiver = await startReceiver(t);
  receiver.status = null;
  const server = await startServer(t, receiver);
  await server.ok("DELETE", (await server.createMatch()).path);
  await until(() => receiver.attempts.length === 1);
  const before = server.countSleeps();
  await sleep(1000);
  // An idle node wakes a few times a second, for its lease and its outbox. One that spins never sleeps.
  const sleeps = server.countSleeps() - before;
  assert.ok(sleeps < 50, `the loop woke ${sleeps} times`);
  await until(() => server.isAsleep());
  await server.stop();
  assert.ok(!server.log.some(({ event }) => event === "webhook_failed"));
});
