// The JavaScript client against the real server, through a network that fails.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { after, before, describe, test } from "node:test";
import OtherWebSocket from "ws";
import { Client, CombatError, Mirror } from "../../../api/client/index.js";
import { backoffSeconds } from "../../../api/client/retry.js";
import { assertInStep, assertMirrors, clientOf, follow, reach, reopened } from "../support/client.js";
import { startRelay } from "../support/relay.js";
import { KEY, ROOT, Server, freePort, scratchFolder, seededRandom } from "../support/server.js";
import { sleep, startServer, trainees, until } from "../support/server.js";

const fire = { type: "element", target: "p2", element: "Element.Fire" };
const refusal = (status, code) => ({ name: "CombatError", status, code });

async function createMatch(via, setup) {
  const backend = clientOf(via);
  const created = await backend.createMatch({ rules: "arena", clock: "manual", entities: trainees(2), ...setup });
  const as = (who, route = via, options) =>
    clientOf(route, created.tokens[who] ?? created.spectator_token, options).match(created.id);
  return { match: backend.match(created.id), as, ...created };
}

const history = (match) => Array.fromAsync(match.events());
const hitsIn = async (match) => (await history(match)).filter(({ type }) => type === "damage").length;

describe("the client", () => {
  const server = new Server();
  before(() => server.start());
  after(() => server.stop());

  test("makes the backend's calls", async () => {
    const requests = [];
    const backend = clientOf(server, KEY, { onRequest: (request) => requests.push(request) });
    const child = { name: "child", extends: "arena" };
    assert.equal((await backend.putRules("child", child)).origin, "uploaded");
    assert.ok((await backend.listRules()).some(({ name }) => name === "child"));
    assert.deepEqual(await backend.readRules("child"), child);
    assert.ok((await backend.readRules("child", { merged: true })).characters.trainee);
    assert.deepEqual(requests[0], { method: "PUT", path: "/v1/rules/child", body: JSON.stringify(child) });

    const { id } = await backend.createMatch({ rules: "child", clock: "manual", entities: trainees(2) }, "a:b");
    const match = backend.match(id);
    assert.ok((await backend.listMatches({ limit: 1000 })).matches.some((listed) => listed.id === "a:b"));
    const { events } = await match.send({ ...fire, entity: "p1" });
    assert.deepEqual(await history(match), events);
    const preview = await match.previewReaction({ target: "p2", element: "Element.Water" });
    assert.equal(preview.reaction, "Reaction.Vaporize");
    assert.deepEqual(Object.keys((await match.tokens({ entities: ["p2"] })).tokens), ["p2"]);
    await assert.rejects(match.result(), refusal(409, "running"));
    assert.deepEqual(await match.end(), await match.result());

    const replay = await match.replay();
    const mirror = new Mirror(replay.snapshot);
    for (const event of replay.events) mirror.apply(event);
    assertMirrors(mirror, await match.snapshot());
    await match.purge();
    await assert.rejects(match.snapshot(), refusal(404, "not_found"));
    await backend.deleteRules("child");
    await assert.rejects(backend.readRules("child"), refusal(404, "not_found"));
  });

  test("names the cause of a refusal or a mistake", async () => {
    const backend = clientOf(server);
    const error = await backend.putRules("bad", '{"name": "bad", "elemnts": []}').catch((error) => error);
    assert.ok(error instanceof CombatError && error.code === "invalid_pack");
    assert.match(error.faults.join(), /elemnts/);
    await assert.rejects(clientOf(server, "wrong").listRules(), refusal(401, "unauthorized"));
    await assert.rejects(backend.match("a/events").snapshot(), (error) => error.status === 400 || error.status === 404);
    assert.throws(() => backend.match(".."), /not an id/);
    assert.throws(() => new Client({ url: "localhost:8080", token: KEY }), /url: must start with http/);
    assert.throws(() => new Client({ url: server.url }), /token: is required/);
    assert.ok(await new Client({ url: `${server.url}/`, token: `${KEY}\r\n` }).listRules());
    const nowhere = clientOf({ url: `http://127.0.0.1:${await freePort()}` }, KEY, { retrySeconds: 0.3 });
    await assert.rejects(nowhere.listRules(), refusal(0, "unreachable"));
  });

  test("a request whose answer is lost takes effect once", async (t) => {
    const relay = await startRelay(t, server);
    const count = async () => (await clientOf(server).listMatches({ limit: 1000 })).matches.length;
    const earlier = await count();
    relay.loseAnswer();
    const { match, as } = await createMatch(relay);
    assert.equal(await count(), earlier + 1);
    relay.loseAnswer();
    const { events } = await as("p1").send(fire);
    assert.deepEqual(await history(match), events);
    assert.ok(relay.connections >= 3);

    relay.silence();
    await as("p1", relay, { timeoutSeconds: 0.3 }).send(fire);
    assert.equal(await hitsIn(match), 2);

    relay.loseAnswer();
    await as("p1").send({ ...fire, id: "None" });
    assert.equal(await hitsIn(match), 3);
  });

  test("a stream's reply follows its events, and a refused move gives the true position", async (t) => {
    const { as } = await createMatch(server);
    const stream = await follow(t, as("p1"));
    const reply = await stream.send(fire);
    assert.equal(stream.mirror.seq, reply.seq);
    assert.equal(stream.view().entities[1].elements[0].element, "Element.Fire");
    await assert.rejects(stream.send({ ...fire, target: "p3" }), refusal(400, "unknown_name"));
    await assert.rejects(stream.send({ ...fire, id: "no spaces" }), refusal(400, "invalid_field"));
    await assert.rejects(stream.send({ ...fire, element: "x".repeat(20000) }), refusal(413, "too_large"));
    const twice = [stream.send({ ...fire, id: "same" }), stream.send({ ...fire, id: "same" })];
    await assert.rejects(stream.send({ type: "forfeit", id: "same" }), refusal(409, "id_reused"));
    assert.deepEqual(await twice[0], await twice[1]);

    stream.move({ position: { x: 1 } });
    stream.move({ position: { x: 25 } });
    const correction = await until(() => stream.received.correction[0]);
    assert.deepEqual([correction.code, correction.position], ["too_fast", { x: 1, y: 0, z: 0 }]);
    stream.close();
    assert.equal(await stream.closed, undefined);
    await assert.rejects(stream.send(fire), refusal(0, "closed"));
  });

  test("however a stream is cut, each command runs once and each event is delivered once", async (t) => {
    const relay = await startRelay(t, server);
    const { match, as } = await createMatch(server);
    const stream = await follow(t, as("p1", relay));
    const random = seededRandom(7);
    const replies = [];
    for (let sent = 0; sent < 60; sent++) {
      const luck = random();
      if (luck < 0.12) relay.loseAnswer();
      replies.push(stream.send(fire));
      if (luck > 0.88) relay.cut();
      if (random() < 0.5) await replies.at(-1);
    }
    await Promise.all(replies);
    assert.ok(relay.connections > 3);
    assert.equal(await hitsIn(match), 60);
    assert.deepEqual(stream.received.event, await history(match));
    assert.equal(stream.received.snapshot.length, 1);
  });

  test("a stream connects, and connects again, with the WebSocket class that it is given", async (t) => {
    const relay = await startRelay(t, server);
    const { match, as } = await createMatch(server);
    const WebSocket = t.mock.fn(OtherWebSocket);
    const stream = await follow(t, as("p1", relay, { WebSocket }));
    relay.loseAnswer();
    await stream.send(fire);
    assert.equal(WebSocket.mock.callCount(), 2);
    assert.equal(await hitsIn(match), 1);
    assert.deepEqual(stream.received.event, await history(match));
    await match.purge();
    assert.equal((await stream.closed).code, "not_found");
  });

  test("a stream drops a dead connection, and keeps an idle one", async (t) => {
    const relay = await startRelay(t, server);
    const { match, as } = await createMatch(server);
    const streams = await Promise.all(
      ["p1", "spectator"].map((who) => follow(t, as(who, relay, { timeoutSeconds: 2 }))),
    );
    await sleep(2500);
    assert.equal(relay.connections, 2);
    relay.silence();
    await streams[0].send(fire);
    await assertInStep(match, ...streams);
    for (const stream of streams) assert.deepEqual(stream.received.status, ["open", "connecting", "open"]);
  });

  test("a stream gives up only where retrying cannot help", async (t) => {
    const { match, as, id } = await createMatch(server);
    await assert.rejects(clientOf(server, "wrong").match(id).stream().ready, refusal(401, "unauthorized"));
    await assert.rejects(clientOf(server).match("missing").stream().ready, refusal(404, "not_found"));
    const oldest = await follow(t, as("p2"));
    const newer = await Promise.all(Array.from({ length: 8 }, () => follow(t, as("p2"))));
    assert.equal((await oldest.closed).code, "replaced");
    await match.end();
    assert.equal(await newer[0].closed, undefined);
    assert.equal(newer[0].mirror.phase, "ended");
    await assert.rejects(newer[0].send(fire), refusal(409, "ended"));

    const other = await createMatch(server);
    const stream = await follow(t, other.as("p1"));
    await other.match.purge();
    assert.equal((await stream.closed).code, "not_found");
  });

  test("an expired token ends a stream, unless a function renews it", async (t) => {
    const { match, id } = await createMatch(server);
    const brief = (await match.tokens({ expires_in: 3 })).tokens.p1;
    let token = brief;
    const [fixed, renewing] = await Promise.all(
      [brief, async () => token].map((given) => follow(t, clientOf(server, given).match(id))),
    );
    token = (await match.tokens()).tokens.p1;
    await until(async () => (await server.request("GET", `/v1/matches/${id}`, { token: brief })).status === 401);
    await assert.rejects(fixed.send(fire), refusal(401, "unauthorized"));
    await renewing.send(fire);
    assert.equal(await hitsIn(match), 1);
  });

  test("a snapshot's parts are joined, and a new stream resumes from an old mirror", async (t) => {
    const { match, as } = await createMatch(server, { entities: trainees(600) });
    const first = await follow(t, as("spectator"));
    assert.deepEqual(first.received.snapshot, [await match.snapshot()]);
    first.close();
    const { events } = await as("p1").send(fire);
    const second = await follow(t, as("spectator"), { mirror: first.mirror });
    await assertInStep(match, second);
    assert.deepEqual([second.received.snapshot, second.received.event], [[], events]);
    assert.throws(() => second.mirror.apply({ ...events[0], seq: 99 }), /some are missing/);
  });

  test("the clock brackets the server's time over a slow network, and stops at the end", async (t) => {
    const relay = await startRelay(t, server);
    relay.delayMs = 100;
    const { match, as } = await createMatch(server, { clock: "real_time" });
    const stream = await follow(t, as("p1", relay));
    const { roundTrip } = await until(() => stream.clock.roundTrip && stream.clock);
    assert.ok(roundTrip >= 0.19);
    // The estimate is the middle of a window one round trip wide, so it is off by half of that at most.
    const earliest = stream.clock.now() - roundTrip / 2 - 0.005;
    const { time } = await match.send({ type: "ping" });
    assert.ok(time >= earliest && time <= stream.clock.now() + roundTrip / 2 + 0.005);
    const result = await match.end();
    await stream.closed;
    assert.equal(stream.clock.now(), result.time);
  });

  test("npm pack gives a package that installs, type-checks, and runs the manual's example", async () => {
    const cwd = scratchFolder();
    const run = (command, ...args) => execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe" }).trim();
    writeFileSync(path.join(cwd, "package.json"), '{"type": "module"}');
    const archive = run("npm", "pack", "--silent", path.join(ROOT, "api/client"));
    run("npm", "install", "--offline", "--no-audit", `./${archive}`);
    writeFileSync(
      path.join(cwd, "game.ts"),
      `import { Client, type Command } from "combatd-client";
       const client = new Client({ url: "${server.url}", token: "${KEY}" });
       const { id } = await client.createMatch({ rules: "arena", entities: ${JSON.stringify(trainees(2))} });
       const hit: Command = { type: "element", entity: "p1", target: "p2", element: "Element.Ice", damage: 7 };
       for (const event of (await client.match(id).send(hit)).events)
         if (event.type === "damage") console.log(event.amount.toFixed(1));
       // @ts-expect-error: a skill command needs a skill
       export const wrong: Command = { type: "skill" };`,
    );
    const tsc = path.join(ROOT, "tests/node_modules/typescript/bin/tsc");
    run(process.execPath, tsc, "--strict", "--module", "nodenext", "--target", "es2026", "game.ts");
    assert.equal(run(process.execPath, "game.js"), "7.0");

    const [, example] = /```js\n(.*?)```/s.exec(readFileSync(path.join(ROOT, "docs/client.md"), "utf8"));
    writeFileSync(path.join(cwd, "example.js"), example.replace("http://127.0.0.1:8080", server.url));
    assert.equal(run("env", `COMBATD_API_KEY=${KEY}`, process.execPath, "example.js"), "Reaction.Vaporize\n999999970");
  });
});

test("the client waits out a rate limit, over HTTP and on a stream", async (t) => {
  const server = await startServer(t, { args: ["--player-rate", "5"] });
  const { match, as } = await createMatch(server);
  const stream = await follow(t, as("p1"));
  const impatient = as("p2", server, { retrySeconds: 0.9 });
  const refused = await Promise.allSettled(Array.from({ length: 40 }, () => impatient.send({ type: "ping" })));
  // Retry-After is a second, so none of these may try again.
  const limited = refused.filter(({ reason }) => reason?.code === "rate_limited").length;
  assert.ok(limited > 0);
  const burst = 40 - limited + 3;
  const sent = Array.from({ length: burst }, () => stream.send(fire));
  await Promise.all([...sent, as("p2").send({ ...fire, target: "p1" })]);
  assert.equal(await hitsIn(match), burst + 1);
});

test("commands sent while the server is down arrive once it is back, and the clock restarts", async (t) => {
  const server = await startServer(t);
  const { match, as } = await createMatch(server, { clock: "real_time" });
  const stream = await follow(t, as("p1"));
  await stream.send(fire);
  await server.kill();
  const sent = Promise.all([stream.send(fire), as("p1").send(fire)]);
  await sleep(700);
  await server.start();
  await Promise.all([sent, reopened(stream)]);
  assert.equal(await hitsIn(match), 3);
  await stream.send({ type: "ping" });
  const estimate = stream.clock.now() - stream.clock.roundTrip;
  const snapshot = await match.snapshot();
  assert.ok(estimate <= snapshot.time + 0.005, "the clock ran on while the match stood still");
  await reach(stream, snapshot.seq);
  assert.deepEqual(stream.received.event, await history(match));
});

test("backoff grows to a cap, with jitter", () => {
  for (const failures of [0, 3, 2000]) {
    const waits = Array.from({ length: 100 }, () => backoffSeconds(failures));
    const longest = Math.min(0.1 * 2 ** failures, 5);
    assert.ok(waits.every((wait) => wait >= longest / 2 && wait <= longest) && new Set(waits).size > 50);
  }
});
