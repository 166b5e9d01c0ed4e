// What an operator can see of nodes and their store.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { DATABASES, newStore } from "../../fixtures/store.js";
import { Postgres } from "../support/cluster.js";
import { assertIs } from "../support/protocol.js";
import { startReceiver } from "../support/receiver.js";
import { runProgram, startServer, until } from "../support/server.js";

const postgres = new Postgres();
before(() => postgres.start());
after(() => postgres.stop());

const VERSION = runProgram(["--version"]).stdout.trim().split(" ").at(-1);
const nodesOf = async (api) => (await api.ok("GET", "/v1/nodes")).nodes;
const hostsOf = async (api) => (await api.ok("GET", "/v1/matches")).matches.map(({ host }) => host);

test("a standalone node lists itself", async (t) => {
  const server = await startServer(t);
  assert.deepEqual(await nodesOf(server), [
    {
      id: 1,
      address: null,
      version: VERSION,
      alive: true,
      draining: false,
      matches: 0,
      self: true,
      since_renewal: null,
    },
  ]);
  assert.equal(await server.metric("nodes"), 1);
  assert.equal(await server.metric(`build_info{version="${VERSION}"}`), 1);
});

test("any node shows the others, their silence, and where each match is", async (t) => {
  const store = newStore("postgres", postgres);
  const start = async () => {
    const { port, args } = await store.nodeOptions();
    return startServer(t, { port, args: [...args, "--lease", "4"] });
  };
  const [first, second] = [await start(), await start()];
  const matches = [await first.createMatch({}, "a"), await second.createMatch({}, "b")];
  const listing = await second.ok("GET", "/v1/nodes");
  assertIs("NodeList", listing);
  assert.deepEqual(
    listing.nodes.map(({ address, version, alive, self }) => [address, version, alive, self]),
    [first, second].map((node) => [`127.0.0.1:${node.port}`, VERSION, true, node === second]),
  );
  const [firstId, secondId] = listing.nodes.map(({ id }) => id);
  assert.deepEqual(await hostsOf(first), [firstId, secondId]);
  await until(async () => (await first.metric("nodes")) === 2);

  await second.kill();
  await until(async () => (await nodesOf(first))[1].since_renewal > 0.5);
  await until(async () => (await first.metric("oldest_renewal_seconds")) > 0.5);
  await until(async () => (await hostsOf(first))[1] === firstId);
  assert.deepEqual(
    (await nodesOf(first)).filter(({ alive }) => alive).map(({ id }) => id),
    [firstId],
  );
  await until(async () => (await first.metric("nodes")) === 1);
  await first.ok("DELETE", matches[0].path);
  assert.deepEqual(await hostsOf(first), [null, firstId]);
});

for (const database of DATABASES)
  test(`the store's size and the webhook's backlog show, on ${database}`, async (t) => {
    const receiver = await startReceiver(t);
    receiver.status = 500;
    const { args, ...place } = await newStore(database, postgres).nodeOptions();
    const node = await startServer(t, { ...place, args: [...args, ...receiver.args], env: receiver.env });
    const emptyBytes = await until(() => node.metric("store_bytes"));
    for (let count = 0; count < 3; count++) await node.ok("DELETE", (await node.createMatch()).path);
    await until(async () => (await node.metric("webhook_backlog")) === 3);
    const { store_bytes, webhook_backlog } = await node.ok("GET", "/v1/nodes");
    assert.ok(store_bytes > emptyBytes);
    assert.equal(webhook_backlog, 3);
    receiver.status = 200;
    await until(async () => (await node.metric("webhook_backlog")) === 0, "the backlog to clear", 60000);
  });
