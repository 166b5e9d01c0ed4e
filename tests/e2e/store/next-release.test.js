// Later releases, built from this source, beside this one and on what earlier ones stored.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { DATABASES, ENDINGS, newStore } from "../../fixtures/store.js";
import { Postgres } from "../support/cluster.js";
import {
  assertHistoryStands,
  assertOpensWhole,
  assertReplays,
  matchOf,
  replayFile,
  replays,
  thawFixture,
} from "../support/fixture.js";
import { buildNextReleases } from "../support/next-release.js";
import { PROGRAM, Server, assertProblem, runProgram, sleep, until } from "../support/server.js";

const postgres = new Postgres();
let extended, revised;
before(async () => {
  await postgres.start();
  ({ extended, revised } = await buildNextReleases());
});
after(() => postgres.stop());

async function startNode(t, store, program) {
  const node = new Server({ ...(await store.nodeOptions()), program });
  t.after(() => node.child.exitCode === null && node.stop());
  return node.start();
}

describe("a release with a new saved field, event field, event, command, check and column", { concurrency: 2 }, () => {
  for (const database of DATABASES) {
    for (const ending of ENDINGS) {
      test(`opens format 1 whole: ${database}, ${ending}`, async (t) => {
        const fixture = await thawFixture(t, database, ending, postgres);
        const node = await fixture.startNode({ program: extended });
        await assertOpensWhole(node, fixture);

        const match = matchOf(
          node,
          fixture.expected.matches.find(({ id }) => id === "arena-players"),
        );
        const events = await match.history();
        assert.ok(events.some(({ type }) => type === "winced") && events.some((event) => "overkill" in event));
        assert.ok(events.every(({ seq }, n) => seq === n + 1));
        await match.do({ type: "taunt" }, "p1");
        await node.stop();
        await node.start();
        assertProblem(await match.send({ type: "taunt" }, "p1"), 409, "hoarse");
        const replay = replayFile(await node.ok("GET", `${match.path}/replay`));
        assert.equal(runProgram(["replay", replay], { program: extended }).status, 0);

        const { source } = fixture.expected.uploads.find(({ summary }) => summary.name === "lax");
        assertProblem(
          await node.request("PUT", "/v1/rules/lax", { body: source }),
          400,
          "invalid_pack",
          /Befuddle: is reserved now/,
        );
      });
    }
  }

  test("plays each released replay as it was stored", () => {
    for (const replay of replays) assertReplays(replay, { program: extended });
  });

  test("writes replays that this one plays, and in which a missing event still shows", async (t) => {
    const node = await startNode(t, newStore("sqlite"), extended);
    const match = await node.createMatch();
    await match.apply("Fire");
    const replay = await node.ok("GET", `${match.path}/replay`);
    assert.equal(runProgram(["replay", replayFile(replay)]).status, 0);
    replay.events = replay.events.filter(({ type }) => type !== "winced");
    assert.match(runProgram(["replay", replayFile(replay)], { program: extended }).stderr, /differ[^]*winced/);
  });

  test("stores what this one leaves untouched, and takes it up again", async (t) => {
    const store = newStore("sqlite");
    let node = await startNode(t, store, PROGRAM);
    const finishedBefore = await node.createMatch();
    const result = await node.ok("DELETE", finishedBefore.path);
    await node.stop();

    node = await startNode(t, store, extended);
    await node.ok("PUT", "/v1/rules/arena", { body: { name: "arena", extends: "arena", damage: "7" } });
    const [live, finished] = [await node.createMatch(), await node.createMatch()];
    await node.ok("DELETE", finished.path);
    await live.do({ type: "taunt" }, "p1");
    await live.apply("Fire");
    const history = await live.history();
    await node.kill();
    const tables = ["matches", "checkpoints", "chunks", "log", "origins", "uploads"];
    const contents = () => tables.map((table) => store.query(`.sha3sum combatd_${table}`));
    const stored = contents();

    node = await startNode(t, store, PROGRAM);
    for (const [method, target] of [live, finished].flatMap(({ path }) => [
      ["GET", path],
      ["DELETE", `${path}?purge=true`],
    ]))
      assertProblem(await node.request(method, target), 503, "unavailable", /newer combatd/);
    assertProblem(await node.request("POST", "/v1/matches", { body: { rules: "arena" } }), 503, "unavailable", /newer/);
    assert.deepEqual(await node.ok("GET", `${finishedBefore.path}/result`), result);
    await sleep(1200);
    await node.stop();
    assert.deepEqual(contents(), stored);

    node = await startNode(t, store, extended);
    assert.deepEqual(await live.via(node).history(), history);
    assertProblem(await live.via(node).send({ type: "taunt" }, "p1"), 409, "hoarse");
  });

  test("joins this one's cluster, and replaces it a node at a time", async (t) => {
    const store = newStore("postgres", postgres);
    const [first, second] = [await startNode(t, store, PROGRAM), await startNode(t, store, PROGRAM)];
    const old = await Promise.all(Array.from({ length: 6 }, () => first.createMatch()));
    const stream = await old[0].via(second).stream({ after: 0 });
    await old[0].apply("Fire", { id: "before" });

    const [third, fourth] = [await startNode(t, store, extended), await startNode(t, store, extended)];
    await old[0].via(third).apply("Water");
    assertProblem(await old[0].via(third).send({ type: "taunt" }, "p1"), 400, "unknown_name");
    const fresh = await Promise.all(Array.from({ length: 12 }, async () => (await third.createMatch()).via(second)));
    for (const match of fresh) await match.do({ type: "taunt" }, "p1");
    const result = await second.ok("DELETE", fresh[0].path);
    assert.deepEqual(await first.ok("GET", `${fresh[0].path}/result`), result);

    await third.kill();
    for (const match of fresh.slice(1)) assertProblem(await match.send({ type: "taunt" }, "p1"), 409, "hoarse");
    assert.equal(await fourth.metric("matches"), 11);
    await first.stop();
    await stream.reach((await old[0].via(second).apply("Ice")).events.at(-1).seq);
    await second.stop();
    for (const match of old)
      await until(async () => (await match.via(fourth).send({ type: "taunt" }, "p1")).status === 200);
    assert.deepEqual(await old[0].via(fourth).history(), stream.events);
  });
});

describe("a release whose engine plays differently", () => {
  for (const ending of ENDINGS) {
    test(`aborts only what crashed while it dealt damage: ${ending}`, async (t) => {
      const fixture = await thawFixture(t, "sqlite", ending);
      const node = await fixture.startNode({ program: revised });
      const outcomes = {};
      for (const record of fixture.expected.matches) {
        await assertHistoryStands(node, record);
        const { body } = await node.request("GET", `/v1/matches/${record.id}/result`);
        if (!record.result) outcomes[record.id] = body.cause ?? body.code;
        if (body.code && record.sequel) await matchOf(node, record).advance(5);
      }
      assert.equal(outcomes["arena-countdown"], "running");
      assert.equal(outcomes["gauge-reactions"], ending === "killed" ? "aborted" : "running");
      assert.deepEqual(new Set(Object.values(outcomes)), new Set(["running", outcomes["gauge-reactions"]]));
    });
  }

  test("prints a released replay's whole log, and says where it would differ", () => {
    const replay = replays.find(({ id }) => id === "ended-by-command");
    const { status, stdout, stderr } = runProgram(["replay", replayFile(replay)], { program: revised });
    assert.equal(stdout, runProgram(["replay", replayFile(replay)]).stdout.replace(/.*are the same\n$/, ""));
    const { seq } = replay.events.find(({ type }) => type === "damage");
    assert.match(stderr, new RegExp(`played under engine revision 1; .* first at seq ${seq}\n`));
    assert.equal(status, 1);
  });
});
