// A turn-based game over HTTP alone: the backend creates the match, and players do the rest with their own tokens.
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertProblem, startServer, until } from "../support/server.js";

const BOLT = { type: "skill", skill: "Bolt", target: "bot" };
const END_TURN = { type: "end_turn" };

/** Two players against a bot, which falls to the third Bolt. They go in that order. */
async function createGame(server, turns) {
  const hits = { at: 0.05, damage: 40, shape: { type: "sphere", radius: 0.5 }, projectile: { speed: 100, range: 20 } };
  const mage = {
    attributes: { speed: 20 },
    skills: { Bolt: { duration: 0.05, cooldown: 1, range: 5, hits } },
    bot: { think: 0.02, keep_range: 5, priorities: { skill: "Bolt" } },
  };
  const modes = { duel: { lose: "team.alive == 0", turns } };
  await server.ok("PUT", "/v1/rules/game", { body: { name: "game", characters: { mage }, modes } });
  const entities = [
    { id: "p1", character: "mage", team: "blue" },
    { id: "p2", character: "mage", team: "blue", position: { y: 1 } },
    { id: "bot", character: "mage", team: "red", position: { x: 10 }, bot: true },
  ];
  return server.createMatch({ rules: "game", mode: "duel", clock: undefined, entities });
}

const read = (match, player, rest = "") => match.api.ok("GET", match.path + rest, { token: match.tokens[player] });

const eventSeenBy = (match, player, after, test) =>
  until(async () => (await read(match, player, `/events?after=${after}`)).events.find(test));

const turnOf = (match, player, after) =>
  eventSeenBy(match, player, after, ({ type, target }) => type === "turn_started" && target === player);

for (const instant of [false, true])
  test(`players finish a match with no backend, through restarts (instant: ${instant})`, async (t) => {
    const server = await startServer(t);
    const match = await createGame(server, { instant });
    assertProblem(await match.send(END_TURN, "p2"), 409, "not_your_turn", /turn of p1/);
    await match.do({ type: "move", position: { x: 6 } }, "p1");
    await match.do(BOLT, "p1");
    await match.do(END_TURN, "p1");
    await server.crashAndRestart();
    const { seq } = await turnOf(match, "p2", 0);

    const { events } = await match.do(END_TURN, "p2");
    if (instant) assert.equal(events.at(-1).target, "p1");
    await turnOf(match, "p1", seq);
    await server.stop();
    await server.start();
    const { cycle, entities } = await read(match, "p1");
    assert.equal(cycle, 2);
    assert.deepEqual(
      entities.map(({ health, acting = false }) => [health, acting]),
      [
        [60, true],
        [100, false],
        [60, false],
      ],
    );

    await match.do(BOLT, "p1");
    await match.do(END_TURN, "p1");
    await turnOf(match, "p2", seq);
    await match.do({ type: "move", position: { x: 7, y: 3 } }, "p2");
    await match.do(BOLT, "p2");
    assert.equal((await eventSeenBy(match, "p2", seq, ({ type }) => type === "match_ended")).winner, "blue");
  });

test("a turn's time runs out with no command", async (t) => {
  const match = await createGame(await startServer(t), { time_limit: 0.2 });
  const ended = await eventSeenBy(match, "p1", 0, ({ type }) => type === "turn_ended");
  assert.deepEqual([ended.target, ended.cause, ended.time], ["p1", "time_limit", 0.2]);
});

test("a match with turns waits for its mode's idle timeout, past the server's", async (t) => {
  const server = await startServer(t, { args: ["--idle-timeout", "1"] });
  const [patient, hasty] = [await createGame(server, {}), await createGame(server, { idle_timeout: 1 })];
  const live = async () => (await server.ok("GET", "/v1/matches")).matches.filter(({ ended }) => !ended);
  await until(async () => (await live()).length < 2);
  assert.equal((await hasty.history()).at(-1).cause, "idle");
  await patient.do(END_TURN, "p1");
});
