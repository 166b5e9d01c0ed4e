// The database goes back in time: an asynchronous standby is promoted, or a backup is restored.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { Postgres, startCluster, sumOf } from "../support/cluster.js";
import { startLoad } from "../support/load.js";
import { startRelay } from "../support/relay.js";
import { ROOT, assertProblem, freePort, startServer, until } from "../support/server.js";

const logged = (nodes, event) => nodes.flatMap((node) => node.log).filter((line) => line.event === event);

async function startWithStandby(t) {
  const primary = await new Postgres().start();
  const replication = await startRelay(t, primary);
  const standby = await primary.startStandby(replication.port);
  replication.delayMs = 25;
  const storePorts = Array(3).fill([primary.port, standby.port]);
  const cluster = await startCluster(primary, { database: "postgres", storePorts });
  t.after(async () => (await cluster.stop(), await Promise.all([primary.stop(), standby.stop()])));
  return {
    ...cluster,
    /** The standby has all up to now, and gets nothing more. */
    async stopReplicating() {
      const place = primary.query("SELECT pg_current_wal_lsn()");
      await until(() => standby.query(`SELECT pg_last_wal_replay_lsn() >= '${place}'`) === "t");
      replication.partition();
    },
    async failOver() {
      await primary.stop();
      replication.cut();
      standby.query("SELECT pg_promote()");
    },
  };
}

describe("a failover to an asynchronous standby", () => {
  test("loses nothing while the hosts live: commands, creates, ends, purges and uploads", async (t) => {
    const { nodes, balancer, stopReplicating, failOver } = await startWithStandby(t);
    const load = await startLoad(balancer, 9);
    const [ended, purged, replaced] = await Promise.all(nodes.map((node) => node.createMatch()));
    const pack = JSON.parse(readFileSync(path.join(ROOT, "tests/unit/minimal.json")));

    await stopReplicating();
    const result = await balancer.ok("DELETE", ended.path);
    await balancer.ok("DELETE", `${purged.path}?purge=true`);
    await balancer.ok("DELETE", `${replaced.path}?purge=true`);
    await nodes[1].ok("PUT", "/v1/rules/minimal", { body: pack });
    const setup = { rules: "minimal", entities: [{ id: "a", character: "knight" }] };
    const successor = await nodes[0].createMatch(setup, replaced.id);
    const latecomers = await startLoad(balancer, 3);
    await failOver();

    await Promise.all([load.progress(), latecomers.progress()]);
    for (const node of nodes) {
      await until(() => node.isReady());
      assert.deepEqual(await node.ok("GET", `${ended.path}/result`), result);
      assertProblem(await node.request("GET", purged.path), 404, "not_found");
      assert.deepEqual(await node.ok("GET", "/v1/rules/minimal"), pack);
      const { rules, epoch } = await node.ok("GET", successor.path, { token: successor.tokens.a });
      assert.deepEqual([rules, epoch], ["minimal", 0]);
    }
    await Promise.all([load.verify(balancer), latecomers.verify(balancer)]);
    assert.ok(Number(logged(nodes, "store_repaired")[0].commits_written_back) > 10);
    assert.equal(await sumOf(nodes, "lost_history_total"), 0);
  });

  test("that takes a host with it gives that host's matches a new epoch, and their clients a snapshot", async (t) => {
    const { nodes, stopReplicating, failOver } = await startWithStandby(t);
    const spared = await startLoad(nodes[1], 2);
    const match = (await nodes[0].createMatch()).via(nodes[2]);
    const kept = (await match.apply("Fire")).events;
    const open = await match.stream({ after: 0 });

    await stopReplicating();
    const lost = (await match.apply("Water")).events;
    await open.reach(lost.at(-1).seq);
    await nodes[0].kill();
    await failOver();

    const { epoch, seq } = await open.until(() => open.snapshots[0]);
    assert.ok(epoch > 0);
    assert.equal(seq, kept.at(-1).seq);
    while ((await match.snapshot()).seq <= lost.at(-1).seq) await match.apply("Electric");
    const history = await match.history();
    await open.until(() => open.events.at(-1).seq === history.length);
    assert.deepEqual(open.events, [...kept, ...lost, ...history.slice(seq)]);
    assert.equal((await nodes[1].ok("GET", `${match.path}/events`)).epoch, epoch);

    const resume = async (from) => {
      const stream = await match.via(nodes[1]).stream(from);
      await stream.reach(history.length);
      return stream.snapshots.length > 0 ? "snapshot" : stream.events;
    };
    assert.equal(await resume({ after: seq + 1 }), "snapshot");
    assert.deepEqual(await resume({ after: seq + 1, epoch }), history.slice(seq + 1));
    assert.deepEqual(await resume({ after: seq }), history.slice(seq));

    assert.equal(await sumOf(nodes.slice(1), "lost_history_total"), 1);
    assert.deepEqual(
      logged(nodes, "history_lost").map((line) => line.match),
      [match.id],
    );
    await spared.progress();
    await spared.verify(nodes[1]);
  });
});

test("a restored dump gives its live matches a new epoch, once", async (t) => {
  const postgres = await new Postgres().start();
  const port = await freePort();
  const serve = (database) =>
    startServer(null, { port, args: ["--store", postgres.uri(database), "--advertise", `127.0.0.1:${port}`] });
  const [first, second] = [postgres.createDatabase(), postgres.createDatabase()];
  let node = await serve(first);
  t.after(async () => (await node.stop(), await postgres.stop()));
  const match = await node.createMatch();
  await match.apply("Fire");
  const dump = execFileSync("pg_dump", [postgres.uri(first)]);
  const shown = (await match.apply("Water")).events.at(-1).seq;
  await node.stop();

  execFileSync("psql", ["-Xq", postgres.uri(second)], { input: dump });
  node = await serve(second);
  const { epoch } = await match.via(node).snapshot();
  assert.ok(epoch > 0);
  while ((await match.via(node).snapshot()).seq <= shown) await match.via(node).apply("Electric");
  await node.stop();

  node = await serve(second);
  const stream = await match.via(node).stream({ after: shown });
  assert.equal((await stream.until(() => stream.snapshots[0])).epoch, epoch);
  assert.equal(await node.metric("lost_history_total"), 0);
});
