// Mistaken settings, with which a node must not join a cluster.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { after, before, describe, test } from "node:test";
import { promisify } from "node:util";
import { Postgres } from "../support/cluster.js";
import { startPooler } from "../support/pooler.js";
import { startRelay } from "../support/relay.js";
import { KEY, SECRET, Server, freePort, launch, until } from "../support/server.js";

const postgres = new Postgres();
before(() => postgres.start());
after(() => postgres.stop());

const logged = (node, event) => node.log.filter((line) => line.event === event);

/** Gives a function that makes nodes of one new database, not yet started. */
function newCluster(t) {
  const database = postgres.createDatabase();
  const nodes = [];
  t.after(() => Promise.all(nodes.map((node) => node.child?.exitCode === null && node.stop())));
  const newNode = async ({ env, storePort, addressOf, lease = 1 } = {}) => {
    const port = await freePort();
    const place = ["--store", postgres.uri(database, storePort), "--advertise", `127.0.0.1:${addressOf?.port ?? port}`];
    nodes.push(new Server({ port, env, args: [...place, "--lease", `${lease}`] }));
    return nodes.at(-1);
  };
  return { database, newNode, start: async (options) => (await newNode(options)).start() };
}

async function assertRefused(node, cause) {
  await until(() => node.child.exitCode !== null, "the node to give up");
  assert.deepEqual(await node.exited, [1, null], node.output);
  assert.match(node.output.match(/^combatd: .*/m)[0], cause);
}

async function assertCannotJoin(node, cause) {
  await assertRefused(await node.start({ ready: false }), cause);
  assert.deepEqual(logged(node, "ready"), []);
}

/** With this lease, no stall of a busy machine changes who is a member. */
const PATIENT = { lease: 600 };

describe("keys", () => {
  for (const [name, value] of [
    ["SECRET", SECRET],
    ["API_KEY", KEY],
  ]) {
    const keys = (current, old = "") => ({ env: { [`COMBATD_${name}`]: current, [`COMBATD_OLD_${name}`]: old } });
    const fresh = `new-${value}`;

    test(`a node is refused unless it and the others accept each other's COMBATD_${name}`, async (t) => {
      const { newNode, start } = newCluster(t);
      const member = await start({ ...keys(value, `spare-${value}`), ...PATIENT });
      const cause = new RegExp(`COMBATD_${name} differs .* 127.0.0.1:${member.port}.* COMBATD_OLD_${name}`);
      for (const mistake of [keys(fresh), keys(fresh, value), keys(`spare-${value}`), keys(fresh, `spare-${value}`)])
        await assertCannotJoin(await newNode({ ...mistake, ...PATIENT }), cause);
      assert.equal((await member.ok("GET", "/v1/nodes")).nodes.length, 1);
      assert.deepEqual(logged(member, "store_failed"), []);
    });

    test(`COMBATD_${name} changes node by node, as the manual says`, async (t) => {
      const { start } = newCluster(t);
      let earlier = await start(keys(value));
      const match = await earlier.createMatch();
      const stops = [];
      for (const [current, old] of [[value, fresh], [fresh, value], [fresh]]) {
        const later = await start(keys(current, old));
        if (name === "API_KEY") later.key = current;
        assert.equal((await match.via(later).snapshot()).rules, "arena");
        if (old) await match.via(later).apply("Fire");
        stops.push(earlier.stop());
        await until(async () => (await later.metric("nodes")) === 1);
        earlier = later;
      }
      await Promise.all(stops);
    });
  }

  test("nodes that were killed do not hold new keys back", async (t) => {
    const { start } = newCluster(t);
    const killed = await start();
    const match = await killed.createMatch();
    await killed.kill();
    const heir = await start({ env: { COMBATD_SECRET: `new-${SECRET}` } });
    assert.equal((await match.via(heir).snapshot()).rules, "arena");
  });

  test("the store holds no key, and what it holds differs between clusters", async (t) => {
    const fingerprints = [];
    for (const { database, start } of [newCluster(t), newCluster(t)]) {
      await start();
      const { stdout } = await promisify(execFile)("pg_dump", [postgres.uri(database)]);
      for (const key of [KEY, SECRET])
        assert.ok(!stdout.includes(key) && !stdout.includes(Buffer.from(key).toString("hex")));
      fingerprints.push(postgres.query("SELECT key_fingerprints FROM combatd_nodes WHERE alive = 1", database));
    }
    assert.notEqual(fingerprints[0], fingerprints[1]);
  });
});

describe("an address", () => {
  const TAKEN = /--advertise: another running node has 127\.0\.0\.1:\d+/;

  test("that a running node holds is refused, and that node is not disturbed", async (t) => {
    const { newNode, start } = newCluster(t);
    const holder = await start();
    const match = await holder.createMatch();
    await assertCannotJoin(await newNode({ addressOf: holder }), TAKEN);
    await match.apply("Fire");
    assert.deepEqual(logged(holder, "store_failed"), []);
  });

  test("passes on when its holder stops", async (t) => {
    const { newNode, start } = newCluster(t);
    const holder = await start(PATIENT);
    const match = await holder.createMatch();
    const heir = await (await newNode({ addressOf: holder, ...PATIENT })).start({ ready: false });
    await until(() => logged(heir, "waiting_to_join").length > 0);
    await holder.stop();
    await until(() => heir.isReady());
    await match.via(heir).apply("Fire");
  });

  test("of a killed node is free without waiting for its lease", async (t) => {
    const node = await newCluster(t).start(PATIENT);
    const match = await node.createMatch();
    await node.crashAndRestart();
    await match.apply("Fire");
  });

  test("is not kept by a process that hung there while it was joining", async (t) => {
    const { database, start } = newCluster(t);
    const node = await start();
    await node.stop();
    const env = { ...process.env, PGAPPNAME: postgres.query("SELECT label FROM combatd_nodes", database) };
    const hung = launch("psql", ["-X", postgres.uri(database)], { env, stdio: ["pipe", "pipe", "ignore"] });
    t.after(() => hung.kill());
    hung.stdin.write("SELECT pg_advisory_lock(hashtext('combatd')) \\; BEGIN;\n");
    await once(hung.stdout, "data");
    await (await (await node.start()).createMatch()).apply("Fire");
  });

  test("of a frozen node passes on, and that node gives up when it wakes", async (t) => {
    const { start } = newCluster(t);
    const frozen = await start();
    const match = await frozen.createMatch();
    frozen.child.kill("SIGSTOP");
    const heir = await start({ addressOf: frozen });
    frozen.child.kill("SIGCONT");
    await assertRefused(frozen, TAKEN);
    await match.via(heir).apply("Fire");
    assert.deepEqual(logged(heir, "store_failed"), []);
  });
});

test("mistaken nodes that are first to reach the database after an outage do not displace a member", async (t) => {
  const { newNode, start } = newCluster(t);
  const [memberLine, otherLine] = [await startRelay(t, postgres), await startRelay(t, postgres)];
  const member = await start({ storePort: memberLine.port, lease: 5 });
  const match = await member.createMatch();
  for (const line of [memberLine, otherLine]) (line.partition(), line.cut());
  const mistaken = [
    await newNode({ storePort: otherLine.port, lease: 5, addressOf: member }),
    await newNode({ storePort: otherLine.port, lease: 5, env: { COMBATD_SECRET: `new-${SECRET}` } }),
  ];
  await Promise.all(mistaken.map((node) => node.start({ ready: false })));
  await until(() => mistaken.every((node) => logged(node, "store_failed").length > 0));
  otherLine.mend();
  await until(() => mistaken.every((node) => logged(node, "waiting_to_join").length > 0));
  memberLine.mend();
  await assertRefused(mistaken[0], /--advertise/);
  await assertRefused(mistaken[1], /COMBATD_SECRET/);
  await match.apply("Fire");
});

describe("a pooler", () => {
  for (const settings of [
    { pool_mode: "transaction" },
    { pool_mode: "transaction", server_round_robin: 1 },
    { pool_mode: "statement" },
  ])
    for (const idleConnections of [0, 2])
      test(`is refused with ${JSON.stringify(settings)} and ${idleConnections} idle connections`, async (t) => {
        const { database, newNode } = newCluster(t);
        const storePort = await startPooler(t, postgres, settings);
        const sleep = () =>
          promisify(execFile)("psql", ["-Xc", "SELECT pg_sleep(0.3)", postgres.uri(database, storePort)]);
        await Promise.all(Array.from({ length: idleConnections }, sleep));
        await assertCannotJoin(await newNode({ storePort }), /--store: .* transaction pooler.* session/);
        assert.equal(postgres.query("SELECT to_regclass('combatd_meta')", database), "");
      });

  test("of sessions serves a cluster, even with no connection to spare", async (t) => {
    const { start } = newCluster(t);
    const storePort = await startPooler(t, postgres, { pool_mode: "session", default_pool_size: 2 });
    const [host, other] = [await start({ storePort }), await start({ storePort })];
    const match = (await host.createMatch()).via(other);
    await match.apply("Fire");
    host.child.kill("SIGSTOP");
    await until(async () => (await other.metric("takeovers_total")) === 1);
    assert.ok((await match.apply("Water")).events.some((event) => event.reaction === "Reaction.Vaporize"));
    host.child.kill("SIGCONT");
    await until(async () => (await other.metric("nodes")) === 2);
  });
});
