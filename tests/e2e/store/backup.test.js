// `combatd backup`, and starting a node on what it made.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readFileSync, readdirSync, statSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { clientOf, follow } from "../support/client.js";
import { startLoad } from "../support/load.js";
import { startRelay } from "../support/relay.js";
import { KEY, PROGRAM, SECRET, launch, runProgram, scratchFolder, startServer, until } from "../support/server.js";

const NO_KEYS = { COMBATD_API_KEY: "", COMBATD_SECRET: "" };
const query = (data, sql) => execFileSync("sqlite3", [path.join(data, "combatd.db"), sql], { encoding: "utf8" }).trim();
const restoredMark = (data) => query(data, "SELECT value FROM combatd_meta WHERE name = 'restored'");
const modeOf = (...names) => statSync(path.join(...names)).mode & 0o777;

function startBackup(data, wrapper = []) {
  const parent = scratchFolder();
  const folder = path.join(parent, "backup");
  const [command, ...args] = [...wrapper, PROGRAM, "backup", "--data", data, folder];
  const child = launch(command, args, { stdio: ["ignore", "ignore", "pipe"] });
  let output = "";
  child.stderr.on("data", (text) => (output += text));
  return { parent, folder, child, ended: once(child, "close").then(([status]) => ({ status, output })) };
}

async function backUp(data) {
  const { folder, ended } = startBackup(data);
  assert.deepEqual(await ended, { status: 0, output: "" });
  return folder;
}

/** A node on a copy of the backup, with no keys but those in it. */
function restore(t, backup) {
  const data = scratchFolder();
  cpSync(backup, data, { recursive: true });
  return startServer(t, { data, env: NO_KEYS });
}

/** A node whose store takes many steps to copy. Its path is too long for a socket's address. */
function startLargeNode(t, options) {
  const data = path.join(scratchFolder(), "long-".repeat(25));
  mkdirSync(data);
  query(data, "CREATE TABLE ballast AS SELECT randomblob(4000) FROM generate_series(1, 12000)");
  return startServer(t, { data, ...options });
}

/** Starts a backup, and freezes the command once the node has begun to copy. */
async function freezeMidway(server) {
  const backup = startBackup(server.data);
  const copied = () =>
    readdirSync(backup.parent).map(
      (name) => statSync(path.join(backup.parent, name, "combatd.db"), { throwIfNoEntry: false })?.size,
    )[0];
  // With no pause, so that the copy cannot finish between two looks.
  for (const end = performance.now() + 30000; !copied();) assert.ok(performance.now() < end);
  backup.child.kill("SIGSTOP");
  assert.ok(!existsSync(backup.folder));
  return backup;
}

test("a node backed up in mid-play goes on, and its backup restores matches, command ids and tokens", async (t) => {
  const oldSecret = `old-${SECRET}`;
  const server = await startLargeNode(t, { env: { COMBATD_OLD_SECRET: oldSecret } });
  const load = await startLoad(server, 4);
  const { folder, child, ended } = await freezeMidway(server);
  // These commits change pages that have been copied already.
  await load.progress();
  const shown = load.players.map(({ match, answers }) => ({ match, answers: [...answers] }));
  const waiting = startBackup(server.data);
  child.kill("SIGCONT");
  for (const end of [ended, waiting.ended]) assert.deepEqual(await end, { status: 0, output: "" });
  await load.progress();
  await load.verify(server);

  const files = readdirSync(folder).sort();
  assert.deepEqual(files, ["api-key", "combatd.db", "old-secret", "secret"]);
  assert.equal(readFileSync(path.join(folder, "old-secret"), "utf8"), oldSecret);
  assert.equal(modeOf(folder), 0o700);
  for (const name of files) assert.equal(modeOf(folder, name), 0o600, name);
  assert.equal(modeOf(server.data, "backup.sock"), 0o600);
  assert.equal(query(folder, "PRAGMA integrity_check"), "ok");
  assert.equal(restoredMark(folder), "1");

  const restored = await restore(t, folder);
  for (const { match, answers } of shown) {
    const copy = match.via(restored);
    for (const [command, answer] of answers) assert.deepEqual((await copy.do(command, "p1")).events, answer.events);
    await copy.apply("Fire");
  }
  await server.stop();
  assert.equal(restoredMark(server.data), "");
});

test("a killed node's folder is backed up with its last commit, given the secret", async (t) => {
  const server = await startServer(t);
  const match = await server.createMatch();
  await match.apply("Fire");
  const history = await match.history();
  await server.kill();

  const folder = path.join(scratchFolder(), "backup");
  const run = (env) => runProgram(["backup", "--data", server.data, folder], { env });
  assert.match(run(NO_KEYS).stderr, /COMBATD_SECRET is not set/);
  assert.equal(run({ COMBATD_API_KEY: KEY, COMBATD_SECRET: SECRET }).status, 0);
  assert.deepEqual([restoredMark(folder), restoredMark(server.data)], ["1", ""]);
  const copy = match.via(await restore(t, folder));
  assert.deepEqual(await copy.history(), history);
  assert.ok((await copy.apply("Water")).events.some(({ reaction }) => reaction === "Reaction.Vaporize"));

  await server.start();
  await backUp(server.data);
});

test("a backup that is cut short is absent, and the next one works", async (t) => {
  const server = await startLargeNode(t);
  const cutShort = async (cut, message) => {
    const { parent, child, ended } = await freezeMidway(server);
    await cut(child);
    child.kill("SIGCONT");
    const { status, output } = await ended;
    assert.ok(status === 1 && message.test(output), output);
    assert.deepEqual(readdirSync(parent), []);
  };
  await cutShort((child) => child.kill("SIGINT"), /interrupted/);
  const killed = await freezeMidway(server);
  killed.child.kill("SIGKILL");
  await backUp(server.data);
  assert.ok(!existsSync(killed.folder));
  await cutShort(() => server.stop(), /the node stopped/);
  assert.deepEqual(readdirSync(server.data), ["combatd.db"]);
});

const cannotMount = spawnSync("unshare", ["-rm", "mount", "-t", "tmpfs", "none", scratchFolder()]).status !== 0;

test(
  "a backup goes where the node cannot see, and is refused before it fills a disk",
  { skip: cannotMount && "this machine allows no mounts" },
  async (t) => {
    const server = await startLargeNode(t);
    // The last argument is the backup's folder.
    const onDisk = (size) => [
      ...["unshare", "-rm", "bash", "-c"],
      `disk=$(dirname "\${@: -1}") && mount -t tmpfs -o size=${size} none "$disk" && "$@"; ls "$disk" >&2`,
      "bash",
    ];
    assert.equal((await startBackup(server.data, onDisk("80m")).ended).output, "backup\n");
    assert.match((await startBackup(server.data, onDisk("40m")).ended).output, /needs \d+ MB more of free space\n$/);
    await until(() => server.log.some(({ event }) => event === "backup_failed"));
    await (await server.createMatch()).apply("Fire");
  },
);

test("a backup replaces nothing, and makes no store where there is none", () => {
  const empty = scratchFolder();
  assert.match(runProgram(["backup", "--data", empty, empty]).stderr, /exists already/);
  assert.match(runProgram(["backup", "--data", empty, path.join(empty, "new")]).stderr, /combatd\.db: No such file/);
  assert.equal(runProgram(["backup", "--data", empty]).status, 2);
  assert.deepEqual(readdirSync(empty), []);
});

test("after a restore, the client starts again from a snapshot, and mixes no two histories", async (t) => {
  const original = await startServer(t);
  const target = { port: original.port };
  const line = await startRelay(t, target);
  const match = await original.createMatch();
  await match.apply("Fire");
  const backup = await backUp(original.data);
  const shown = (await match.apply("Water")).events.at(-1).seq;
  const handle = clientOf(line).match(match.id);
  const stream = await follow(t, handle);
  const history = handle.events();
  await history.next();

  const restored = match.via(await restore(t, backup));
  while ((await restored.snapshot()).seq <= shown) await restored.apply("Electric");
  target.port = restored.api.port;
  line.cut();
  await until(() => stream.received.snapshot.length === 2);
  const { epoch, seq } = await restored.snapshot();
  assert.deepEqual([stream.mirror.view().epoch, stream.mirror.seq, stream.received.event], [epoch, seq, []]);
  await assert.rejects(Array.fromAsync(history), { code: "history_changed" });

  line.cut();
  await restored.apply("Ice");
  await until(() => stream.received.event.length > 0);
  assert.equal(stream.received.snapshot.length, 2, "it resumes within the new epoch");
});
