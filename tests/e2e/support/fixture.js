// Opens what a released program stored, and holds a node to what that program answered.
import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { newStore, readPacked } from "../../fixtures/store.js";
import { startReceiver } from "./receiver.js";
import { Match, ROOT, Server, assertProblem, runProgram, scratchFolder, until } from "./server.js";

const FOLDER = path.join(ROOT, "tests/fixtures/format-1");
const readJson = (...names) => JSON.parse(readPacked(path.join(FOLDER, ...names)));

export const replays = readdirSync(path.join(FOLDER, "replays")).map((name) => readJson("replays", name));
const RELEASED_EVENTS = new Set(replays.flatMap(({ events }) => events.map(({ type }) => type)));

/**
 * The only matches that play differently now. In each, a bot whose best target is out of range chooses another, where it
 * used to pass over the skill. These are the times of the first difference: in the replay, and when it goes on from the
 * store.
 * @type {Record<string, {replay: number, sequel?: number}>}
 */
const DIFFERENT_FROM = {
  // red2 casts ForkedBolt, and not Arrow.
  "arena-bots": { replay: 5.715, sequel: 5.715 },
  "arena-countdown": { replay: 5.715, sequel: 5.715 },
  "ended-in-victory": { replay: 5.715 },
  // The boss draws a second random target for Rampage, which shifts later rolls. In the sequel it casts Stomp.
  "arena-boss": { replay: 3.87, sequel: 24.227 },
};

export function replayFile(replay) {
  const file = path.join(scratchFolder(), "replay.json");
  writeFileSync(file, JSON.stringify(replay));
  return file;
}

/**
 * It prints the whole stored log, and finds no difference but the one that is listed. What today's engine played, after
 * `releasedUntil`, cannot differ.
 */
export function assertReplays(replay, { releasedUntil = Infinity, ...options } = {}) {
  const { status, stdout, stderr } = runProgram(["replay", "--json", replayFile(replay)], options);
  const first = replay.events.find(({ time }) => time >= DIFFERENT_FROM[replay.id]?.replay && time <= releasedUntil);
  assert.equal(status, first ? 1 : 0, `${replay.id}: ${stderr}`);
  if (first) assert.match(stderr, new RegExp(`played under engine revision 1; .* first at seq ${first.seq}\n`));
  const outline = ({ seq, type }) => [seq, type];
  const printed = stdout.split("\n").flatMap((line) => (line ? outline(JSON.parse(line)) : []));
  assert.deepEqual(printed, replay.events.flatMap(outline), replay.id);
}

/** `startNode` takes a Server's options. Its nodes stop when the test ends. */
export async function thawFixture(t, database, ending, postgres) {
  const store = newStore(database, postgres).thaw(path.join(FOLDER, `${database}-${ending}`));
  const receiver = await startReceiver(t);
  const newNode = async (options) => {
    const { args, ...place } = await store.nodeOptions();
    const keepHistory = ["--history-days", "100000"];
    const node = new Server({
      ...place,
      env: receiver.env,
      args: [...args, ...receiver.args, ...keepHistory],
      ...options,
    });
    t.after(() => node.child?.exitCode === null && node.stop());
    return node;
  };
  const startNode = async (options) => (await newNode(options)).start();
  return { store, receiver, newNode, startNode, expected: readJson(`${database}-${ending}`, "expected.json.zst") };
}

/** `actual` without the fields that `released` lacks, since a later release may add some. */
function known(actual, released) {
  if (!actual || !released || typeof actual !== "object") return actual;
  if (Array.isArray(actual)) return actual.map((item, n) => known(item, released[n]));
  return Object.fromEntries(Object.keys(released).map((key) => [key, known(actual[key], released[key])]));
}

const assertKnown = (actual, released, what) => assert.deepEqual(known(actual, released), released, what);

/** Events of new types take up numbers. */
const releasedEvents = (events) =>
  events.filter(({ type }) => RELEASED_EVENTS.has(type)).map(({ seq, factors, ...event }) => event);

export const matchOf = (api, record) =>
  new Match(api, {
    id: record.id,
    tokens: { [record.player]: record.tokens.player },
    spectator_token: record.tokens.spectator,
  });

/** What clients were shown stands, whatever has become of the match since. */
export async function assertHistoryStands(api, record) {
  const match = matchOf(api, record);
  assert.deepEqual((await match.history()).slice(0, record.history.length), record.history, record.id);
  // A token is made afresh for each answer.
  const lasting = ({ tokens = {}, ...answer }) => ({ ...answer, tokens: Object.keys(tokens) });
  for (const { body, byPlayer, answer } of record.commands) {
    const again = await match.do(body, byPlayer ? record.player : undefined);
    assert.deepEqual(lasting(again), lasting(answer), `${record.id} ${body.id}`);
  }
  if (record.result) assertKnown(await api.ok("GET", `${match.path}/result`), record.result, record.id);

  const created = await api.request("PUT", match.path, { body: record.setup });
  assert.deepEqual([created.status, created.body.instance], [200, record.instance]);
  for (const token of Object.values(record.tokens)) {
    const stream = await match.stream({ token, after: 0 });
    await stream.until(() => stream.events.length >= record.history.length);
    assert.deepEqual(stream.events.slice(0, record.history.length), record.history);
    await stream.close();
  }
}

export async function assertGoesOnAlike(api, record) {
  const match = matchOf(api, record);
  const snapshot = await match.snapshot();
  if (record.setup.clock === "real_time") {
    assert.ok(snapshot.time >= record.snapshot.time && snapshot.phase === "running");
    return void (await until(async () => (await match.snapshot()).seq > snapshot.seq));
  }
  assertKnown(snapshot, record.snapshot, record.id);
  const end = DIFFERENT_FROM[record.id]?.sequel ?? Infinity;
  const alike = ({ events }) => releasedEvents(events).filter(({ time }) => time < end);
  for (const { body, answer } of record.sequel ?? [])
    assertKnown(alike(await match.do(body)), alike(answer), record.id);
  if (record.result) assertProblem(await match.send({ type: "advance", seconds: 1 }), 409, "ended");
}

/** A stored pack as it is worded today. Only `lax` has a modifier whose meaning would have changed. */
function migrated(pack) {
  const copy = structuredClone(pack);
  if (copy.name === "lax") copy.effects.Rot.modifiers.each_tick = true;
  return copy;
}

export async function assertUploadsAndNotices(api, { expected, receiver }) {
  const { rules } = await api.ok("GET", "/v1/rules");
  for (const { summary, source, merged } of expected.uploads) {
    assertKnown(
      rules.find(({ name }) => name === summary.name),
      summary,
      summary.name,
    );
    assert.deepEqual(await api.ok("GET", `/v1/rules/${summary.name}`), migrated(source));
    assert.deepEqual(await api.ok("GET", `/v1/rules/${summary.name}?merged=true`), migrated(merged));
  }
  for (const { id, body } of expected.notices) {
    const delivered = await until(() => receiver.accepted().find((attempt) => attempt.id === id), `notice ${id}`);
    assert.deepEqual([delivered.body, delivered.signed], [body, true]);
  }
}

/** For a program of today's engine revision. */
export async function assertOpensWhole(api, fixture) {
  assertKnown((await api.ok("GET", "/v1/matches")).matches, fixture.expected.listing, "the listing");
  await assertUploadsAndNotices(api, fixture);
  for (const record of fixture.expected.matches) {
    await assertHistoryStands(api, record);
    await assertGoesOnAlike(api, record);
  }
  for (const { summary } of fixture.expected.uploads) {
    const created = await api.createMatch({ rules: summary.name, entities: [] });
    await api.ok("DELETE", `${created.path}?purge=true`);
  }
}
