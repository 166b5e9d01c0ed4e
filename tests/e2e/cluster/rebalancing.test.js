// Matches and streams move between live nodes: to even out the load, to save forwarding, and to drain a node.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { Postgres, startCluster, sumOf } from "../support/cluster.js";
import { startLoad } from "../support/load.js";
import { assertProblem, startServer, until } from "../support/server.js";

const counts = (nodes, metric = "matches") => Promise.all(nodes.map((node) => node.metric(metric)));
const reach = (nodes, metric, expected) =>
  until(async () => `${await counts(nodes, metric)}` === `${expected}`, `${metric} to be ${expected}`, 60000);

describe("a cluster", () => {
  const postgres = new Postgres();
  before(() => postgres.start());
  after(() => postgres.stop());

  async function start(t, options) {
    const cluster = await startCluster(postgres, options);
    t.after(cluster.stop);
    return cluster;
  }

  test("after a rolling restart has its matches and streams where the balancer sends them", async (t) => {
    const { nodes, balancer } = await start(t, { roundRobin: false });
    const load = await startLoad(balancer, 12);
    const hosted = await counts(nodes);
    for (const node of nodes) {
      await node.stop();
      await node.start();
      await load.progress();
    }
    await Promise.all([reach(nodes, "matches", hosted), reach(nodes, "streams", hosted)]);
    await until(async () => {
      const forwarded = await sumOf(nodes, "forwarded_commands_total");
      await load.progress();
      return forwarded === (await sumOf(nodes, "forwarded_commands_total"));
    });
    assert.ok(load.players.every((player) => player.closeCodes.every((code) => code === 1012)));
    await load.verify(balancer);
  });

  test("gives a new node its share of idle matches, with their state and remembered ids", async (t) => {
    const { nodes } = await start(t);
    await nodes[2].stop();
    const matches = await Promise.all(Array.from({ length: 60 }, (_, n) => nodes[n % 2].createMatch()));
    const answers = await Promise.all(matches.map((match) => match.apply("Fire", { id: "once" })));
    await nodes[2].start();
    await reach(nodes, "matches", [20, 20, 20]);
    assert.equal(await sumOf(nodes, "matches_moved_total"), 20);
    assert.equal(await sumOf(nodes, "takeovers_total"), 0);
    assert.deepEqual(await Promise.all(matches.map((match) => match.apply("Fire", { id: "once" }))), answers);
  });

  test("drains a node that goes on running, and takes it back", async (t) => {
    const { nodes, balancer } = await start(t, { roundRobin: false });
    const load = await startLoad(balancer, 9);
    const hosted = await counts(nodes);
    const drained = nodes[hosted.indexOf(Math.max(...hosted))];
    const { id } = await drained.ok("PUT", "/v1/nodes/self/drain");
    await Promise.all([reach([drained], "matches", 0), reach([drained], "streams", 0)]);
    assertProblem(await drained.request("GET", "/readyz"), 503, "unavailable", /draining/);
    const listed = (await balancer.ok("GET", "/v1/nodes")).nodes.find((node) => node.id === id);
    assert.deepEqual([listed.alive, listed.draining, listed.matches], [true, true, 0]);
    await drained.ok("DELETE", (await drained.createMatch()).path);
    assert.equal(await drained.metric("matches"), 0);

    assert.deepEqual(await balancer.ok("DELETE", `/v1/nodes/${id}/drain`), { id, draining: false });
    await reach(nodes, "matches", hosted);
    await load.progress();
    await load.verify(balancer);
  });

  test("gives a node no more than its --max-matches", async (t) => {
    const { nodes } = await start(t);
    await nodes[2].stop();
    nodes[2].args.push("--max-matches", "2");
    await nodes[2].start();
    await Promise.all(Array.from({ length: 12 }, () => nodes[0].createMatch()));
    await nodes[0].ok("PUT", "/v1/nodes/self/drain");
    await reach(nodes, "matches", [0, 10, 2]);
  });

  test("goes on serving when every node is told to drain", async (t) => {
    const { nodes } = await start(t);
    for (const node of nodes) await node.ok("PUT", "/v1/nodes/self/drain");
    for (const node of nodes) await until(() => node.isReady());
    const match = await nodes[0].createMatch();
    assertProblem(await nodes[0].request("PUT", "/v1/nodes/99/drain"), 404, "not_found", /"99"/);
    assertProblem(await nodes[0].request("PUT", "/v1/nodes/self/drain", { token: match.tokens.p1 }), 403, "forbidden");
  });
});

test("a standalone node cannot be drained", async (t) =>
  assertProblem(await (await startServer(t)).request("PUT", "/v1/nodes/self/drain"), 404, "not_found", /cluster/));
