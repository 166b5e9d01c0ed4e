// Three nodes on PostgreSQL behind round-robin HAProxy, and each way in which a part of that can fail.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { after, before, describe, test } from "node:test";
import { Postgres, startCluster, sumOf } from "../support/cluster.js";
import { startLoad } from "../support/load.js";
import { startReceiver } from "../support/receiver.js";
import { startRelay } from "../support/relay.js";
import { ROOT, assertProblem, freePort, runProgram, sleep, startServer, trainees, until } from "../support/server.js";
import { openStream } from "../support/stream.js";

describe("a cluster", () => {
  const postgres = new Postgres();
  before(() => postgres.start());
  after(() => postgres.stop());

  async function start(t, options) {
    const cluster = await startCluster(postgres, options);
    t.after(cluster.stop);
    return cluster;
  }

  test("PostgreSQL passes the store's tests", async () =>
    assert.match(await postgres.runUnitTest("test_store"), /fenced/));

  test("any node answers any request, with the caller's own rights", async (t) => {
    const { nodes, balancer } = await start(t);
    const match = await nodes[0].createMatch();
    const streams = await Promise.all(nodes.map((node) => match.via(node).stream({ player: "p1" })));
    for (const [n, node] of nodes.entries()) {
      const there = match.via(node);
      await streams[n].reach(0);
      await there.apply("Fire");
      assert.equal((await streams[n].ask({ type: "element", target: "p2", element: "Element.Water" })).status, 200);
      assertProblem(await there.send({ type: "advance", seconds: 1 }, "p1"), 403, "forbidden");
      assert.equal((await streams[n].ask({ type: "move", entity: "p2", airborne: true })).status, 403);
      assert.deepEqual(await there.snapshot(), await match.snapshot());
      assert.equal((await node.ok("GET", `${match.path}/replay`)).commands.length, 2 * n + 2);
      await assert.rejects(
        openStream(`ws://127.0.0.1:${node.port}/v1/link`, { headers: { authorization: `Bearer ${match.tokens.p1}` } }),
        { status: 403 },
      );
    }
    await nodes[1].ok("DELETE", match.path);
    const history = await match.via(balancer).history();
    for (const stream of streams) assert.deepEqual((await stream.reach(history.length), stream.events), history);
    for (const node of nodes) await node.ok("GET", `${match.path}/result`);
    await nodes[2].ok("DELETE", `${match.path}?purge=true`);
    for (const node of nodes) assertProblem(await node.request("GET", match.path), 404, "not_found");

    const pack = JSON.parse(readFileSync(path.join(ROOT, "tests/unit/minimal.json")));
    await nodes[0].ok("PUT", "/v1/rules/minimal", { body: pack });
    await nodes[1].createMatch({ rules: "minimal", entities: [{ id: "a", character: "knight" }] });
    assert.deepEqual(await nodes[2].ok("GET", "/v1/rules/minimal"), pack);

    const watched = await nodes[0].createMatch();
    const watchers = await Promise.all(Array.from({ length: 50 }, () => watched.via(nodes[1]).stream({ after: 0 })));
    const asked = await nodes[0].metric("upstream_requests_total");
    const { events } = await watched.apply("Ice");
    for (const watcher of watchers) await watcher.reach(events.length);
    assert.ok((await nodes[0].metric("upstream_requests_total")) - asked <= 2, "fifty watchers share one subscription");

    const secure = await openStream(
      `wss://127.0.0.1:${balancer.tlsPort}${watched.path}/stream?token=${watched.tokens.p1}`,
      { ca: readFileSync(balancer.certificate) },
    );
    await secure.reach(events.length);
    await secure.close();
    await until(() => balancer.output.includes("/stream"));
    for (const output of [balancer.output, ...nodes.map((node) => node.output)])
      for (const secret of [watched.tokens.p1, postgres.password, balancer.key]) assert.ok(!output.includes(secret));
  });

  test("a create or a command sent to every node at once takes effect once", async (t) => {
    const { nodes } = await start(t);
    for (let n = 0; n < 20; n++) {
      const body = { rules: "arena", clock: "manual", entities: trainees(2) };
      const created = await Promise.all(nodes.map((node) => node.request("PUT", `/v1/matches/m${n}`, { body })));
      assert.deepEqual(created.map((answer) => answer.status).sort(), [200, 200, 201]);
      const command = { body: { id: "once", target: "p2", element: "Element.Fire" }, token: created[0].body.tokens.p1 };
      const answers = await Promise.all(nodes.map((node) => node.ok("POST", `/v1/matches/m${n}/elements`, command)));
      for (const answer of answers)
        assert.deepEqual(answer.events, (await nodes[0].ok("GET", `/v1/matches/m${n}/events`)).events);
    }
  });

  test("hashing on the match id makes forwarding unnecessary", async (t) => {
    const { nodes, balancer } = await start(t, { roundRobin: false });
    for (let n = 0; n < 30; n++) await (await balancer.createMatch()).apply("Fire");
    assert.equal(await sumOf(nodes, "forwarded_commands_total"), 0);
    for (const node of nodes) assert.ok((await node.metric("matches")) > 0);
  });

  test("a link between nodes stays up while it carries nothing", async (t) => {
    const store = ["--store", postgres.uri(postgres.createDatabase())];
    const [hostPort, frontPort] = [await freePort(), await freePort()];
    const line = await startRelay(t, { port: hostPort });
    const host = await startServer(t, { port: hostPort, args: [...store, "--advertise", `127.0.0.1:${line.port}`] });
    const front = await startServer(t, { port: frontPort, args: [...store, "--advertise", `127.0.0.1:${frontPort}`] });
    const match = (await host.createMatch()).via(front);
    await match.apply("Fire");
    await sleep(8000);
    await match.apply("Water");
    assert.equal(line.connections, 1);
  });

  test("a killed node's matches spread over the others, and their streams stay open", async (t) => {
    const { nodes, balancer } = await start(t);
    const everywhere = await startLoad(balancer, 9);
    const elsewhere = await startLoad(nodes[0], 24, (n) => nodes[1 + (n % 2)]);
    await nodes[0].kill();
    await Promise.all([everywhere.progress(), elsewhere.progress()]);
    for (const node of nodes.slice(1)) assert.ok((await node.metric("takeovers_total")) > 0);
    await Promise.all([everywhere.verify(balancer), elsewhere.verify(balancer)]);
    assert.ok(elsewhere.players.every((player) => player.connections === 1));
  });

  test("a frozen node comes back to show nothing stale, and rejoins", async (t) => {
    const { nodes, balancer } = await start(t);
    const still = await nodes[0].createMatch();
    const onIt = await startLoad(nodes[0], 4);
    const everywhere = await startLoad(balancer, 9);
    nodes[0].child.kill("SIGSTOP");
    await everywhere.progress();
    await until(async () => (await still.via(nodes[1]).send({ type: "advance", id: "a", seconds: 5 })).status === 200);
    const waiting = [nodes[0].request("GET", still.path), still.send({ type: "ping" })];
    await sleep(100);
    nodes[0].child.kill("SIGCONT");
    for (const answer of await Promise.all(waiting))
      assert.ok(answer.status === 503 || answer.body.time === 5, answer.text);
    await Promise.all([onIt.progress(), until(() => nodes[0].isReady())]);
    assert.equal((await still.snapshot()).time, 5);
    await Promise.all([onIt.verify(balancer), everywhere.verify(balancer)]);
  });

  test("requests that pile up on the way to a frozen node go on to its heir", async (t) => {
    const { nodes } = await start(t);
    const match = (await nodes[0].createMatch()).via(nodes[1]);
    await match.snapshot();
    nodes[0].child.kill("SIGSTOP");
    const body = JSON.stringify(match.setup).padEnd(1000000);
    const answers = await Promise.all(Array.from({ length: 20 }, () => nodes[1].request("PUT", match.path, { body })));
    nodes[0].child.kill("SIGCONT");
    assert.ok(answers.every(({ status }) => status === 200 || status === 503));
    await until(async () => (await match.send({ type: "ping", id: "p" })).status === 200);
  });

  test("a node that is cut off from the database gives up its matches", async (t) => {
    const line = await startRelay(t, postgres);
    const { nodes, balancer } = await start(t, { storePorts: [line.port] });
    const load = await startLoad(nodes[0], 6, () => balancer);
    line.partition();
    await until(async () => !(await nodes[0].isReady()));
    await load.progress();
    assert.equal(await sumOf(nodes.slice(1), "matches"), 6);
    line.mend();
    await until(() => nodes[0].isReady());
    await load.progress();
    await load.verify(balancer);
  });

  test("a rolling restart ends no match", async (t) => {
    const { nodes, balancer } = await start(t);
    const load = await startLoad(balancer, 9);
    for (const node of nodes) {
      await node.stop();
      await node.start();
      await load.progress();
    }
    assert.ok(load.players.every((player) => player.closeCodes.every((code) => code === 1012)));
    await load.verify(balancer);
  });

  test("while the database is down nothing is shown and time stands still, and then all goes on", async (t) => {
    // Recovery syncs every file of every database, so this one has a server to itself.
    const postgres = await new Postgres().start();
    const { nodes, balancer, stop } = await startCluster(postgres, { database: "postgres" });
    t.after(async () => (await stop(), await postgres.stop()));
    const load = await startLoad(balancer, 9);
    const hosted = await Promise.all(nodes.map((node) => node.metric("matches")));
    const { match } = load.players[0];
    const [startedMs, { time }] = [performance.now(), await match.snapshot()];
    await postgres.stop();
    for (const api of [...nodes, balancer]) {
      await until(async () => !(await api.isReady()));
      const answer = await api.request("GET", match.path);
      assertProblem(answer, 503, "unavailable");
      assert.equal(answer.headers["retry-after"], "1");
    }
    await sleep(2000);
    await postgres.start();
    await load.progress();
    assert.ok((await match.snapshot()).time - time < (performance.now() - startedMs) / 1000 - 2);
    assert.deepEqual(await Promise.all(nodes.map((node) => node.metric("matches"))), hosted, "no match moved");
    await load.verify(balancer);
    assert.ok(load.players.every((player) => player.connections === 1));
  });

  test("a result's webhook is not lost with its node", async (t) => {
    const receiver = await startReceiver(t);
    const { nodes } = await start(t, { args: receiver.args, env: receiver.env });
    receiver.status = null;
    nodes.slice(1).forEach((node) => node.child.kill("SIGSTOP"));
    const match = await nodes[0].createMatch();
    await nodes[0].ok("DELETE", match.path);
    await until(() => receiver.attempts.length > 0);
    await nodes[0].kill();
    receiver.status = 200;
    nodes.slice(1).forEach((node) => node.child.kill("SIGCONT"));
    assert.equal((await until(() => receiver.accepted()[0])).body.data.id, match.id);
  });

  test("a node needs its keys", () => {
    const serve = (store, env) =>
      runProgram(["serve", "--listen", "127.0.0.1:0", "--store", store, "--advertise", "127.0.0.1:1"], { env });
    assert.match(serve(postgres.uri(), { COMBATD_API_KEY: "" }).stderr, /COMBATD_API_KEY must be set/);
  });
});
