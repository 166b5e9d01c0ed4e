// The link from one node to another: when it is cut, and when the other's name is slow to look up.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { constants, openSync, closeSync } from "node:fs";
import path from "node:path";
import { after, before, describe, test } from "node:test";
import { Postgres } from "../support/cluster.js";
import { startRelay } from "../support/relay.js";
import { assertProblem, freePort, scratchFolder, startServer, until } from "../support/server.js";

const linkLog = (node) => node.log.filter(({ event }) => event.startsWith("link_"));
const linkMetrics = (node) => Promise.all(["up", "down", "lost_total"].map((name) => node.metric(`links_${name}`)));
const untilLinked = (node) => until(async () => (await node.metric("links_up")) === 1);

/** Gives a descriptor once the pipe has a reader, which then waits until that is closed. */
function holdPipe(pipe) {
  return until(() => {
    try {
      return openSync(pipe, constants.O_WRONLY | constants.O_NONBLOCK);
    } catch (error) {
      assert.equal(error.code, "ENXIO");
    }
  });
}

describe("a link between nodes", () => {
  const postgres = new Postgres();
  before(() => postgres.start());
  after(() => postgres.stop());

  /** `front` reaches `host` through `line`. The lease is long, so that only the link is at fault. */
  async function startPair(t, { name = "127.0.0.1", env } = {}) {
    const args = ["--store", postgres.uri(postgres.createDatabase()), "--lease", "4", "--advertise"];
    const target = {};
    const line = await startRelay(t, target);
    const address = `${name}:${line.port}`;
    const host = await startServer(t, { args: [...args, address] });
    target.port = host.port;
    const match = await host.createMatch();
    const port = await freePort();
    const front = await startServer(t, { port, env, args: [...args, `127.0.0.1:${port}`] });
    return { host, front, line, address, match: match.via(front) };
  }

  test("a cut is logged once and counted, and its requests are refused in the time that the docs give", async (t) => {
    const { front, line, address, match } = await startPair(t);
    await match.apply("Fire");
    line.partition();
    const requests = [front.request("GET", match.path), match.send({ type: "ping", id: "p" })];
    const lost = match.send({ type: "advance", seconds: 1 });
    await until(() => linkLog(front).length > 1);
    for (const answer of await Promise.all(requests)) assertProblem(answer, 503, "unavailable", /cannot be reached/);
    assertProblem(await lost, 503, "unavailable", /no id to retry by/);
    // Counted in attempts, not seconds: the answers came before a second connection had been given up.
    assert.ok(line.connections <= 2);
    assert.deepEqual(await linkMetrics(front), [0, 1, 1]);

    await until(() => line.connections > 2);
    line.mend();
    await untilLinked(front);
    await match.apply("Water");
    assert.deepEqual(await linkMetrics(front), [1, 0, 1]);
    assert.deepEqual(
      linkLog(front).map((entry) => [entry.event, entry.address, entry.cause]),
      [
        ["link_up", address, undefined],
        ["link_down", address, "lost: the peer is silent"],
        ["link_up", address, undefined],
      ],
    );
  });

  test("a link that no request has used shows a cut too, and a node that leaves is no cut", async (t) => {
    const { host, front, line } = await startPair(t);
    await untilLinked(front);
    line.cut();
    await until(() => linkLog(front).length === 3);
    await host.stop();
    await until(async () => (await linkMetrics(front)).join() === "0,0,1");
    assert.equal(linkLog(front).length, 3);
    assert.ok(linkLog(host).every(({ event }) => event === "link_up"));
  });

  /** The system's resolver reads this file in its first look-up of a name, so a pipe holds that look-up. */
  async function startWithHeldLookup(t) {
    const pipe = path.join(scratchFolder(), "host.conf");
    execFileSync("mkfifo", [pipe]);
    const pair = await startPair(t, { name: "localhost", env: { RESOLV_HOST_CONF: pipe } });
    const held = await holdPipe(pipe);
    return { ...pair, release: () => closeSync(held) };
  }

  test("a node serves while it looks up another's name", async (t) => {
    const { front, match, release } = await startWithHeldLookup(t);
    const waiting = front.request("GET", match.path);
    await (await front.createMatch()).apply("Fire");
    assertProblem(await waiting, 503, "unavailable", /cannot be reached/);
    assert.deepEqual(await linkMetrics(front), [0, 1, 0]);
    release();
    await untilLinked(front);
    await match.apply("Fire");
    assert.equal(linkLog(front).length, 1);
  });

  test("a node stops without waiting for a look-up", async (t) => {
    const { front, release } = await startWithHeldLookup(t);
    t.after(release);
    await front.stop();
  });
});
