// A node relies on no setting of its database, and on no right that it does not need.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { Postgres, startCluster, sumOf } from "../support/cluster.js";
import { startRelay } from "../support/relay.js";
import { freePort, sleep, startServer, until } from "../support/server.js";

describe("a node on PostgreSQL", () => {
  const postgres = new Postgres();
  before(() => postgres.start());
  after(() => postgres.stop());

  async function serve(t, store) {
    const port = await freePort();
    return startServer(t, { port, args: ["--store", store, "--advertise", `127.0.0.1:${port}`] });
  }

  function reload(settings) {
    for (const [name, value] of Object.entries(settings))
      postgres.query(value === null ? `ALTER SYSTEM RESET ${name}` : `ALTER SYSTEM SET ${name} = '${value}'`);
    postgres.query("SELECT pg_reload_conf()");
  }

  for (const [atStart, later] of [
    ["local", "local"],
    ["on", "off"],
  ])
    test(`waits for a synchronous standby though synchronous_commit is ${atStart}, then ${later}`, async (t) => {
      reload({ synchronous_commit: atStart });
      const node = await serve(t, postgres.uri(postgres.createDatabase()));
      const match = await node.createMatch();
      reload({ synchronous_commit: later, synchronous_standby_names: "absent" });
      await until(() => postgres.query("SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'SyncRep'") !== "0");
      const answer = match.send({ type: "advance", seconds: 1 });
      assert.notEqual((await Promise.race([answer, sleep(300)]))?.status, 200);
      reload({ synchronous_commit: null, synchronous_standby_names: null });
      await answer;
    });

  test("works under a stricter default isolation level, and a short time limit on locks", async (t) => {
    const settings = { default_transaction_isolation: "serializable", lock_timeout: 1 };
    const database = postgres.createDatabase();
    for (const [name, value] of Object.entries(settings))
      postgres.query(`ALTER DATABASE ${database} SET ${name} = '${value}'`);
    const { nodes, stop } = await startCluster(postgres, { database });
    t.after(stop);
    for (let n = 0; n < 15; n++) {
      const matches = await Promise.all(nodes.map((node) => node.createMatch({}, `m${n}`)));
      await Promise.all(matches.map((match) => match.apply("Fire")));
      await Promise.all(nodes.map((node) => node.ok("DELETE", matches[0].path)));
    }
    assert.equal(await sumOf(nodes, "store_failures_total"), 0);
  });

  test("needs no right to create, once its tables are there", async (t) => {
    const database = postgres.createDatabase();
    await (await serve(null, postgres.uri(database))).stop();
    postgres.query(
      `CREATE ROLE plain LOGIN PASSWORD '${postgres.password}'; REVOKE CREATE ON SCHEMA public FROM PUBLIC;
       GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO plain`,
      database,
    );
    const node = await serve(t, postgres.uri(database).replace("combatd:", "plain:"));
    const match = await node.createMatch();
    await match.apply("Fire");
    await node.ok("DELETE", match.path);
  });

  test("stores creates that arrive together in a few commits", async (t) => {
    const line = await startRelay(t, postgres);
    const node = await serve(t, postgres.uri(postgres.createDatabase(), line.port));
    line.partition();
    const created = Promise.all(Array.from({ length: 100 }, () => node.createMatch()));
    await sleep(300);
    const commits = await node.metric("commit_duration_seconds_count");
    line.mend();
    await created;
    assert.ok((await node.metric("commit_duration_seconds_count")) - commits < 25);
  });
});
