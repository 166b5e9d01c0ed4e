// Whole matches, played over sockets by players and bots, with a reconnect and a crash in the middle. Throughout, each
// client's mirror must equal the server's snapshot.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Mirror } from "../../../api/client/index.js";
import { assertInStep, assertMirrors, clientOf, follow, reach, reopened } from "../support/client.js";
import { startRelay } from "../support/relay.js";
import { LONG, ROOT, seededRandom, sleep, startServer } from "../support/server.js";

const TURN_SECONDS = 0.4;
const example = (name) => JSON.parse(readFileSync(path.join(ROOT, `docs/examples/${name}.json`)));
const gap = (a, b) => Math.hypot(a.position.x - b.position.x, a.position.y - b.position.y);

/** Walks at the nearest enemy and presses skills at random, knowing only what its own mirror shows. */
class Player {
  accepted = 0;

  constructor(id, stream, pack, random) {
    Object.assign(this, { id, stream, pack, random });
  }

  async #try(command) {
    try {
      await this.stream.send(command);
      this.accepted += command.type === "skill";
    } catch (error) {
      if (error.status !== 409) throw error;
    }
  }

  async takeTurn(seconds, { entities, time } = this.stream.view()) {
    const self = entities.find(({ id }) => id === this.id);
    const enemies = entities.filter(({ team, alive }) => alive && team !== self.team);
    const [enemy] = enemies.sort((a, b) => gap(self, a) - gap(self, b));
    if (!self.alive || !enemy) return;
    const { skills, bot } = this.pack.characters[self.character];
    const stride = Math.min(gap(self, enemy) - bot.keep_range, self.attributes.speed * seconds);
    const toward = (axis) =>
      self.position[axis] + ((enemy.position[axis] - self.position[axis]) * stride) / gap(self, enemy);
    const position = stride > 0 ? { x: toward("x"), y: toward("y") } : undefined;
    const ready = Object.keys(skills).filter((name) => !self.cooldowns.find(({ skill }) => skill === name)?.remaining);
    const skill = ready[Math.floor(this.random() * ready.length)];
    await Promise.all([
      this.#try({ type: "move", position, airborne: !self.airborne && this.random() < 0.15 }),
      this.#try({ type: "skill", skill, target: enemy.id, seen: Math.max(time - 0.1, 0) }),
    ]);
  }
}

/** Creates the match with `humans` played over streams, which reach the server through a relay. */
async function gather(t, setup, humans) {
  const server = await startServer(t);
  const relay = await startRelay(t, server);
  const backend = clientOf(server);
  const pack = await backend.readRules(setup.rules);
  const entities = setup.entities.map((entity) => ({ ...entity, bot: !humans.includes(entity.id) }));
  const { id, tokens, spectator_token } = await backend.createMatch({ ...setup, entities });
  const random = seededRandom(setup.seed);
  const players = [];
  for (const human of humans)
    players.push(new Player(human, await follow(t, clientOf(relay, tokens[human]).match(id)), pack, random));
  const watch = () => follow(t, clientOf(relay, spectator_token).match(id));
  return { server, relay, match: backend.match(id), players, watch };
}

/** Gives the result and every event. */
async function playOut(t, setup, humans) {
  const { server, relay, match, players, watch } = await gather(t, { ...setup, clock: "manual" }, humans);
  const streams = [...players.map(({ stream }) => stream), await watch()];
  const failures = {
    30: () => relay.cut(),
    45: async () => streams.push(await watch()),
    60: () => server.crashAndRestart(),
  };
  let turn = 0;
  for (let phase; phase !== "ended"; turn++) {
    // Every player reads its view before any of them acts, so that a seed always plays out the same way.
    const views = players.map(({ stream }) => stream.mirror.view(turn * TURN_SECONDS));
    for (const [index, player] of players.entries()) await player.takeTurn(TURN_SECONDS, views[index]);
    if (turn === 45) await assertInStep(match, ...streams);
    // The advance is under way when the failure happens, and must still run exactly once.
    const advance = match.send({ type: "advance", seconds: TURN_SECONDS });
    // A player's hit may have ended the match just before.
    await Promise.all([advance.catch((error) => assert.equal(error.code, "ended")), failures[turn]?.()]);
    const snapshot = await assertInStep(match, ...streams);
    phase = snapshot.phase;
    if (phase !== "ended") assert.equal(snapshot.time, Math.round((turn + 1) * TURN_SECONDS * 1000) / 1000);
  }
  assert.ok(turn > 70, "the match was over before the failures");

  const { events } = await match.replay();
  for (const { stream, accepted } of players) {
    assert.equal(await stream.closed, undefined);
    assert.deepEqual(stream.received.event, events.slice(stream.received.snapshot[0].seq));
    assert.equal(stream.received.snapshot.length, 1);
    assert.ok(stream.received.status.filter((status) => status === "open").length >= 3);
    assert.ok(accepted > 0);
  }
  assert.ok(players.reduce((sum, { accepted }) => sum + accepted, 0) > 30);
  const result = await match.result();
  assert.deepEqual([result.winner, result.cause], [events.at(-1).winner, "victory"]);
  for (const { id, deaths, damage_dealt } of result.entities) {
    assert.equal(deaths, events.filter(({ type, target }) => type === "died" && target === id).length);
    assert.ok(damage_dealt > 0, `${id} dealt no damage`);
  }
  return { result, events };
}

function assertHappened(events, types) {
  for (const type of types)
    assert.ok(
      events.some((event) => event.type === type),
      `no ${type}`,
    );
}

for (const seed of LONG ? [1, 2, 3, 4, 5, 6, 7, 8] : [1]) {
  test(`a 3v3 is played to its result (seed ${seed})`, async (t) => {
    const { result, events } = await playOut(t, { ...example("three-on-three"), seed }, ["red1", "red2", "blue1"]);
    assert.ok(result.entities.every(({ team, alive }) => team === result.winner || !alive));
    assertHappened(events, ["reaction", "healed", "effect_applied", "projectile_launched", "zone_started"]);
  });

  test(`a boss fight is played to its result (seed ${seed})`, async (t) => {
    const { events } = await playOut(t, { ...example("boss-fight"), seed }, ["duellist", "archer"]);
    assert.ok(events.some(({ effect }) => effect === "Phase.Molten") && events.some(({ telegraph }) => telegraph));
    assertHappened(events, ["entity_added", "entity_removed", "died"]);
  });
}

test("a mirror counts a deathmatch's kills and respawns", async (t) => {
  const setup = { ...example("three-on-three"), mode: "deathmatch", clock: "manual" };
  const { match, watch } = await gather(t, setup, []);
  const stream = await watch();
  while ((await assertInStep(match, stream)).phase !== "ended") await match.send({ type: "advance", seconds: 2.3 });
  assertHappened(stream.received.event, ["died", "revived"]);
});

test("on a real-time clock, the events that a player received reproduce each snapshot, across a crash", async (t) => {
  const { mode, entities, ...setup } = example("three-on-three");
  const close = entities.map((entity) => ({ ...entity, position: { ...entity.position, x: entity.position.x / 4 } }));
  const { server, match, players } = await gather(t, { ...setup, entities: close }, ["red1", "blue1"]);
  const snapshots = [];
  for (let turn = 0; turn < 30; turn++) {
    if (turn === 15) await server.crashAndRestart();
    await Promise.all([...players.map((player) => player.takeTurn(0.1)), sleep(100)]);
    snapshots.push(await match.snapshot());
  }
  for (const { stream } of players) {
    await Promise.all([reach(stream, snapshots.at(-1).seq), reopened(stream)]);
    const mirror = new Mirror(stream.received.snapshot[0]);
    const events = [...stream.received.event];
    for (const snapshot of snapshots) {
      while (mirror.seq < snapshot.seq) mirror.apply(events.shift());
      assertMirrors(mirror, snapshot);
    }
    assertHappened(stream.received.event, ["damage", "element_applied"]);
  }
});
