// What the released program stored, opened by this one.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { DATABASES, ENDINGS } from "../../fixtures/store.js";
import { Postgres } from "../support/cluster.js";
import {
  assertGoesOnAlike,
  assertHistoryStands,
  assertOpensWhole,
  assertReplays,
  replays,
  thawFixture,
} from "../support/fixture.js";
import { assertProblem, launch, seededRandom, sleep } from "../support/server.js";

const postgres = new Postgres();
before(() => postgres.start());
after(() => postgres.stop());

const FORMAT = "SELECT value FROM combatd_meta WHERE name = 'format'";

describe("stored format 1", { concurrency: 2 }, () => {
  for (const database of DATABASES) {
    for (const ending of ENDINGS) {
      test(`opens whole: ${database}, ${ending}`, async (t) => {
        const fixture = await thawFixture(t, database, ending, postgres);
        const node = await fixture.startNode();
        await assertOpensWhole(node, fixture);
        for (const { id, snapshot } of fixture.expected.matches)
          assertReplays(await node.ok("GET", `/v1/matches/${id}/replay`), { releasedUntil: snapshot.time });
        assert.deepEqual(
          node.log.filter(({ level }) => level === "error"),
          [],
        );
      });
    }

    test(`opens whole after kill -9 at any moment of starting: ${database}`, async (t) => {
      const fixture = await thawFixture(t, database, "killed", postgres);
      // Spares each start the wait for the old node's lease.
      if (database === "postgres") fixture.store.query("UPDATE combatd_nodes SET alive = 0");
      const node = await fixture.newNode();
      const random = seededRandom(7);
      for (let attempt = 0; attempt < 8; attempt++) {
        await node.start({ ready: false });
        await sleep(random() * 2 ** attempt);
        await node.kill();
      }
      await assertOpensWhole(await node.start(), fixture);
    });
  }

  test("three new nodes that start together migrate once, and share the matches", async (t) => {
    const fixture = await thawFixture(t, "postgres", "killed", postgres);
    const nodes = await Promise.all([0, 1, 2].map(() => fixture.startNode()));
    await assertOpensWhole(nodes[0], fixture);
    const steps = nodes.flatMap(({ log }) => log).flatMap((line) => (line.event === "migrated" ? +line.migration : []));
    const last = Number(fixture.store.query("SELECT value FROM combatd_meta WHERE name = 'migrations'"));
    assert.deepEqual(
      steps.toSorted((a, b) => a - b),
      Array.from({ length: last - 1 }, (_, n) => n + 2),
    );
  });

  test("a new node refuses to migrate while an old one renews its lease", async (t) => {
    const fixture = await thawFixture(t, "postgres", "killed", postgres);
    const lease = launch("psql", ["-Xq", fixture.store.uri], { stdio: ["pipe", "ignore", "inherit"] });
    t.after(() => lease.kill());
    lease.stdin.end("UPDATE combatd_nodes SET beat = extract(epoch FROM now()) * 1000 \\watch 0.05\n");
    const node = await (await fixture.newNode()).start({ ready: false });
    assert.equal((await node.exited)[0], 1);
    assert.match(node.output, /combatd: cannot upgrade .* older node is running, at 127\.0\.0\.1:\d+; stop all nodes/);
    assert.equal(fixture.store.query(`${FORMAT} UNION ALL SELECT sum(alive) FROM combatd_nodes`), "1\n1");

    lease.kill();
    await assertOpensWhole(await node.start(), fixture);
    const oldJoin = "INSERT INTO combatd_nodes VALUES (99, 'old:1', 'old', 1, 0)";
    assert.throws(() => fixture.store.query(oldJoin), /null value/);
  });

  test("a match that cannot be read is left as it is, and goes on once it can be", async (t) => {
    const fixture = await thawFixture(t, "sqlite", "killed");
    const ofBots = "WHERE key = (SELECT key FROM combatd_matches WHERE id = 'arena-bots')";
    fixture.store.query(`UPDATE combatd_checkpoints SET number = number + 1000 ${ofBots}`);
    const node = await fixture.startNode();
    node.args.push("--history-days", "0");
    for (let start = 0; start < 2; start++) {
      assertProblem(await node.request("GET", "/v1/matches/arena-bots"), 500, "damaged", /checkpoint/);
      const { matches } = await node.ok("GET", "/v1/matches");
      assert.equal(matches.find(({ id }) => id === "arena-bots").state, "damaged");
      await sleep(1200);
      await node.stop();
      if (start === 1) fixture.store.query(`UPDATE combatd_checkpoints SET number = number - 1000 ${ofBots}`);
      await node.start();
    }
    const record = fixture.expected.matches.find(({ id }) => id === "arena-bots");
    await assertHistoryStands(node, record);
    await assertGoesOnAlike(node, record);
  });
});

test("PostgreSQL finishes a migration that was cut short at any statement", async () =>
  assert.match(await postgres.runUnitTest("test_migrations"), /OK.*cut_short/));

test("each released replay plays, with every event the same unless it is listed as different", () => {
  assert.ok(replays.length > 10);
  for (const replay of replays) assertReplays(replay);
});
