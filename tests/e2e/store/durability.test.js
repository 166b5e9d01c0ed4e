// The embedded store under real crashes, stops and full disks.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { appendFileSync, readFileSync, rmSync, statSync, statfsSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { startLoad } from "../support/load.js";
import {
  ROOT,
  Server,
  assertProblem,
  duellingBots,
  runProgram,
  scratchFolder,
  seededRandom,
  sleep,
  startServer,
  until,
} from "../support/server.js";

test("through kill -9 at any moment, nothing shown is lost or changed", async (t) => {
  const server = await startServer(t);
  const load = await startLoad(server, 12);
  const random = seededRandom(3);
  for (let crash = 0; crash < 6; crash++) {
    await sleep(random() * (crash === 0 ? 6000 : 600));
    await server.crashAndRestart();
    await load.progress();
  }
  await load.verify(server);
});

test("a match that is crashed again and again has the same future as one that is not", async (t) => {
  const [calm, troubled] = await Promise.all([startServer(t), startServer(t)]);
  const matches = await Promise.all(
    [calm, troubled].map((server) => server.createMatch({ seed: 5, entities: duellingBots })),
  );
  for (let round = 0; round < 5; round++) {
    const [expected, actual] = await Promise.all(matches.map((match) => match.advance(1.237)));
    assert.deepEqual(actual, expected);
    await troubled.crashAndRestart();
    assert.deepEqual(await matches[1].snapshot(), await matches[0].snapshot());
  }
});

test("SIGTERM closes streams with service restart, exits 0 and loses nothing", async (t) => {
  const server = await startServer(t);
  const load = await startLoad(server, 6);
  await server.stop();
  await server.start();
  await load.progress();
  assert.ok(load.players.every((player) => player.closeCodes[0] === 1012));
  await load.verify(server);
});

test("keys are made once, kept private, and a second process is refused", async (t) => {
  const env = { COMBATD_API_KEY: "", COMBATD_SECRET: "" };
  const server = await startServer(t, { env, data: path.join(scratchFolder(), "new/data") });
  server.key = readFileSync(path.join(server.data, "api-key"), "utf8");
  const match = await server.createMatch();
  for (const file of ["api-key", "secret", "combatd.db"])
    assert.equal(statSync(path.join(server.data, file)).mode & 0o777, 0o600);
  const second = runProgram(["serve", "--listen", "127.0.0.1:0"], { env: { ...env, COMBATD_DATA: server.data } });
  assert.deepEqual([second.status, /another process/.test(second.stderr)], [1, true]);
  await server.crashAndRestart();
  await match.apply("Fire");
  assert.ok(!server.output.includes(server.key));
  assert.match(
    runProgram(["serve", "--data", scratchFolder()], { env: { COMBATD_API_KEY: "short" } }).stderr,
    /32 bytes/,
  );
});

test("a disk that takes no more gives 503, acknowledges nothing unstored, and heals", async (t) => {
  const server = await startServer(t);
  const limitFiles = (bytes) => execFileSync("prlimit", ["--pid", server.child.pid, `--fsize=${bytes}:`]);
  const load = await startLoad(server, 4);
  limitFiles(1000);
  await until(async () => !(await server.isReady()));
  for (let n = 0; n < 10; n++) {
    assertProblem(await load.players[0].match.send({ type: "ping" }), 503, "unavailable");
    assert.ok(!(await server.isReady()));
    await sleep(100);
  }
  await server.ok("GET", "/healthz");
  limitFiles("unlimited");
  await load.progress();
  assert.ok(await server.isReady());
  await load.verify(server);
  assert.ok(load.players.every((player) => player.connections === 1));
  assert.ok(server.log.some((line) => line.event === "store_failed"));
});

// A disk of 20 MB that only the server sees.
const onSmallDisk = (folder) => [
  "unshare",
  "-rm",
  "sh",
  "-c",
  `mount -t tmpfs -o size=20m none ${folder} && exec "$@"`,
  "sh",
];
const cannotMount = spawnSync("unshare", [...onSmallDisk("/tmp").slice(1), "true"]).status !== 0;

test(
  "as a disk fills, creates are refused first, and all heals when space returns",
  { skip: cannotMount && "this machine allows no mounts" },
  async (t) => {
    const data = scratchFolder();
    const server = await startServer(t, { data, wrapper: onSmallDisk(data) });
    const inside = `/proc/${server.child.pid}/root${data}`;
    const freeBytes = () => statfsSync(inside).bavail * statfsSync(inside).bsize;
    const fillUntil = (bytes) => appendFileSync(`${inside}/filler`, Buffer.alloc(freeBytes() - bytes));
    const create = () => server.request("POST", "/v1/matches", { body: { rules: "arena" } });
    const load = await startLoad(server, 2);
    // Once the write-ahead log has reached its full size, it is used again.
    await until(() => statSync(`${inside}/combatd.db`).size > 100000);
    assert.equal(await server.metric("history_budget_bytes"), 10 << 20, "half of the disk");

    fillUntil(1500000);
    assertProblem(await until(() => create().then((answer) => answer.status !== 201 && answer)), 503, "storage_full");
    assert.equal(await server.metric("short_of_space"), 1);
    await load.progress();
    fillUntil(0);

    const grow = () =>
      server.request("PUT", "/v1/rules/big", {
        body: { name: "big", characters: {}, description: randomBytes(400000).toString("hex") },
      });
    await until(async () => (await grow(), !(await server.isReady())), "a full disk");
    rmSync(`${inside}/filler`);
    await load.progress();
    await until(async () => (await create()).status === 201);
    await load.verify(server);
  },
);

test("a match keeps the pack that it began with, through uploads, SIGHUP and crashes", async (t) => {
  const pack = JSON.parse(readFileSync(path.join(ROOT, "tests/unit/minimal.json")));
  const withVaporize = (name, multiplier) => ({
    ...pack,
    name,
    reactions: [{ ...pack.reactions[0], damage_multiplier: multiplier }],
  });
  const file = path.join(scratchFolder(), "filed.json");
  writeFileSync(file, JSON.stringify(withVaporize("filed", 2)));
  const server = await startServer(t, { args: ["--rules", path.dirname(file)] });
  const upload = (body) => server.request("PUT", "/v1/rules/sent", { body });
  const reload = async (text, event) => {
    writeFileSync(file, text);
    server.child.kill("SIGHUP");
    await until(() => server.log.some((line) => line.event === event));
  };
  const createBoth = () =>
    Promise.all(
      ["filed", "sent"].map((rules) => server.createMatch({ rules, entities: [{ id: "a", character: "knight" }] })),
    );
  const multiplierIn = async (match) => {
    const apply = (element) => match.do({ type: "element", entity: "a", target: "a", element, damage: 1 });
    await apply("Element.Fire");
    return (await apply("Element.Water")).events.find((event) => event.type === "damage").amount;
  };

  assert.equal((await upload(withVaporize("sent", 2))).status, 201);
  const old = await createBoth();
  assert.equal((await upload(withVaporize("sent", 3))).status, 200);
  await reload(JSON.stringify(withVaporize("filed", 3)), "packs_reloaded");
  const faulty = await upload({ ...withVaporize("sent", "nonsense"), elemnts: [] });
  assertProblem(faulty, 400, "invalid_pack");
  assert.equal(faulty.body.faults.length, 2);
  assertProblem(await upload(withVaporize("other", 4)), 400, "invalid_pack", /name/);
  await reload("{", "packs_not_reloaded");
  const fresh = await createBoth();

  server.args = [];
  await server.crashAndRestart();
  assert.deepEqual(await Promise.all([...old, ...fresh].map(multiplierIn)), [2, 2, 3, 3]);
  assert.deepEqual(
    (await server.ok("GET", "/v1/rules")).rules.map(({ name }) => name),
    ["arena", "gauge", "moba", "souls", "tactics", "sent"],
  );
  assert.deepEqual(await server.ok("GET", "/v1/rules/sent"), withVaporize("sent", 3));
  await server.ok("DELETE", "/v1/rules/sent");
  assertProblem(await server.request("GET", "/v1/rules/sent"), 404, "not_found");
});

test("serve refuses to start on a faulty pack or a newer format", async () => {
  const server = await new Server().start();
  await server.stop();
  const serve = (...more) => runProgram(["serve", "--listen", "127.0.0.1:0", "--data", server.data, ...more]);
  writeFileSync(path.join(server.data, "bad.json"), '{"name":"bad","elemnts":[]}');
  assert.match(serve("--rules", server.data).stderr, /bad\.json: .*elemnts.*elements/);
  execFileSync("sqlite3", [
    path.join(server.data, "combatd.db"),
    "UPDATE combatd_meta SET value = 99 WHERE name = 'format'",
  ]);
  const { status, stderr } = serve();
  assert.ok(status === 1 && /combatd: the stored data has format 99, which is newer/.test(stderr), stderr);
});
