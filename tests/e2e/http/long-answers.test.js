// Answers that grow with a match: replays, and the events of one long advance.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import http from "node:http";
import net from "node:net";
import { buffer, json } from "node:stream/consumers";
import { after, before, describe, test } from "node:test";
import { Postgres } from "../support/cluster.js";
import { replayFile } from "../support/fixture.js";
import { KEY, LONG, Server, freePort, runProgram, sleep, startServer, trainees } from "../support/server.js";

/** A match in which each 10 s make about 2 MB of events. */
async function createBusyMatch(api) {
  const tick = { duration: "infinite", period: 0.01, on_tick: [{ cue: "GameplayCue.Tick" }] };
  await api.ok("PUT", "/v1/rules/ticking", {
    body: { name: "ticking", extends: "arena", effects: { "Effect.Ticking": tick } },
  });
  const match = await api.createMatch({ rules: "ticking", entities: trainees(20) });
  for (const { id } of match.setup.entities)
    await match.do({ type: "effect", entity: id, target: id, effect: "Effect.Ticking" });
  return match;
}

/** Far more than the sockets between a node and a client hold. */
async function createLongMatch(api) {
  const match = await createBusyMatch(api);
  for (let n = 0; n < 8; n++) await match.advance(10);
  return match;
}

const leaveToReader = () => {};

/** Gives the response as soon as its head has come. Nothing is read until the caller does. */
async function beginReplay(match) {
  const options = { agent: false, headers: { authorization: `Bearer ${KEY}` } };
  const request = http.get(`${match.api.url}${match.path}/replay`, options).on("error", leaveToReader);
  const [response] = await once(request, "response");
  assert.equal(response.statusCode, 200);
  return response.on("error", leaveToReader);
}

async function beginWithoutChunks(match) {
  const socket = net.connect(match.api.port, "127.0.0.1").on("error", leaveToReader);
  socket.write(`GET ${match.path}/replay HTTP/1.0\r\nAuthorization: Bearer ${KEY}\r\n\r\n`);
  await once(socket, "readable");
  return socket;
}

const residentBytes = (node) =>
  1024 * readFileSync(`/proc/${node.child.pid}/status`, "utf8").match(/VmRSS:\s*(\d+)/)[1];

/** Without this, the sanitizer holds on to freed memory. */
const env = { ASAN_OPTIONS: `${process.env.ASAN_OPTIONS ?? ""}:quarantine_size_mb=1` };

async function assertExportsHoldLittle(match, nodes) {
  const whole = await buffer(await beginReplay(match));
  const before = nodes.map(residentBytes);
  const responses = await Promise.all(Array.from({ length: 8 }, () => beginReplay(match)));
  await sleep(500);
  nodes.forEach((node, n) => assert.ok(residentBytes(node) - before[n] < 2 * whole.length));
  for (const response of responses.splice(2)) response.destroy();
  for (const bytes of await Promise.all(responses.map(buffer))) assert.ok(bytes.equals(whole));
}

describe("long answers of one node", () => {
  let server, match;
  before(async () => (match = await createLongMatch((server = await startServer(null, { env })))));
  after(() => server.stop());

  test("a long advance gives all its events, and the same again from the store", async () => {
    const own = await createBusyMatch(server);
    const { seq } = await own.snapshot();
    const advance = { id: "long", type: "advance", seconds: 10 };
    const first = await own.send(advance);
    assert.equal(first.headers["transfer-encoding"], "chunked");
    assert.deepEqual(first.body.events, await own.history(seq));
    await own.advance(1);
    await sleep(2200);
    assert.equal((await own.send(advance)).text, first.text);
    const replay = await server.ok("GET", `${own.path}/replay`);
    assert.equal(runProgram(["replay", "--quiet", replayFile(replay)]).status, 0);
  });

  test("exports that wait for their clients hold little memory", () => assertExportsHoldLittle(match, [server]));

  test("a replay ends where the match stood when it began", async () => {
    const { seq, time } = await match.snapshot();
    const response = await beginReplay(match);
    await match.advance(1);
    const later = await server.ok("GET", `${match.path}/replay`);
    const replay = await json(response);
    assert.deepEqual([replay.events.length, replay.time], [seq, time]);
    assert.ok(replay.events.every((event, n) => event.seq === n + 1));
    assert.deepEqual(replay.commands, later.commands.slice(0, -1));
  });

  test("HEAD and HTTP/1.0 get their answers", async () => {
    assert.equal((await server.request("HEAD", `${match.path}/replay`)).status, 200);
    const { text } = await server.request("GET", `${match.path}/replay`);
    assert.ok(`${await buffer(await beginWithoutChunks(match))}`.endsWith(`\r\n\r\n${text}`));
  });

  test("a client that stops reading is cut off", { skip: !LONG }, async () => {
    const response = await beginReplay(match);
    await sleep(20000);
    await assert.rejects(buffer(response), { code: "ECONNRESET" });
  });

  test("a purge in mid-answer breaks the response, though another match takes the id", async () => {
    const responses = [await beginReplay(match), await beginWithoutChunks(match)];
    await server.ok("DELETE", `${match.path}?purge=true`);
    await server.createMatch({}, match.id);
    await Promise.all(responses.map((response) => assert.rejects(buffer(response), { code: "ECONNRESET" })));
  });
});

test("a replay crosses a link in pieces, outlives its host, and breaks when its own node stops", async (t) => {
  const postgres = await new Postgres().start();
  const startNode = async () => {
    const port = await freePort();
    return new Server({ port, env, args: ["--store", postgres.uri(), "--advertise", `127.0.0.1:${port}`] }).start();
  };
  const host = await startNode();
  const hosted = await createLongMatch(host);
  const front = await startNode();
  t.after(async () => (await Promise.all([host.kill(), front.kill()]), postgres.stop()));
  const match = hosted.via(front);
  await assertExportsHoldLittle(match, [host, front]);

  const { seq } = await match.snapshot();
  const [outliving, unread] = [await beginReplay(match), await beginReplay(match)];
  await host.kill();
  assert.equal((await json(outliving)).events.length, seq);
  await front.stop();
  await assert.rejects(buffer(unread), { code: "ECONNRESET" });
});
