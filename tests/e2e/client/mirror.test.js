// The JavaScript client's mirror must equal the server's snapshot, whatever happens in a match.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { after, before, describe, test } from "node:test";
import { assertInStep, clientOf, follow } from "../support/client.js";
import { LONG, ROOT, Server, seededRandom } from "../support/server.js";

describe("a mirror", () => {
  const server = new Server();
  before(() => server.start());
  after(() => server.stop());

  /** `watch` opens another spectator's stream. */
  async function createMatch(t, setup) {
    const { id, spectator_token } = await server.createMatch(setup);
    return { match: clientOf(server).match(id), watch: () => follow(t, clientOf(server, spectator_token).match(id)) };
  }

  test("follows decaying gauges, shields and spawned objects under random commands", async (t) => {
    const ids = ["a", "b", "c", "d"];
    const elements = ["Fire", "Water", "Electric", "Ice", "Nature", "Wind", "Earth"];
    const entities = ids.map((id, n) => ({ id, character: "subject", team: `t${n % 2}`, position: { x: n } }));
    const { match, watch } = await createMatch(t, { rules: "gauge", seed: 3, entities });
    const streams = [await watch()];
    const random = seededRandom(11);
    const pick = (list) => list[Math.floor(random() * list.length)];
    for (let step = 0; step < 150; step++) {
      const hit = { entity: pick(ids), target: pick(ids), element: `Element.${pick(elements)}`, damage: 100 };
      await match.send({ type: "element", ...hit, amount: pick([1, 2, 4]) });
      await match.send({ type: "advance", seconds: pick([0, 0.05, 0.3, 1, 2.5]) });
      if (step % 60 === 59) streams.push(await watch());
      await assertInStep(match, ...streams);
    }
    const seen = (test) => streams[0].received.event.some(test);
    assert.ok(seen((event) => event.acceleration) && seen((event) => event.shield));
    assert.ok(seen(({ type }) => type === "element_changed") && seen(({ type }) => type === "entity_removed"));
  });

  test("follows charges, shared cooldowns, and the backend's changes to the roster", async (t) => {
    const shared = { duration: 0.1, cooldown_tag: "Potion" };
    const skills = { Dodge: { duration: 0.1, cooldown: 3, charges: 3 }, Sip: { ...shared, cooldown: 2 } };
    skills.Gulp = { ...shared, cooldown: 5 };
    const characters = { monk: { attributes: { speed: 4 }, skills, bot: { priorities: [{ skill: "Dodge" }] } } };
    await clientOf(server).putRules("monks", { name: "monks", characters, modes: { endless: { respawn: 2 } } });
    const entities = ["m1", "m2", "m4"].map((id) => ({ id, character: "monk" }));
    const { match, watch } = await createMatch(t, { rules: "monks", mode: "endless", entities });
    const streams = [await watch()];
    const uses = ["Dodge", "Dodge", "Sip", "Dodge"].map((skill) => ({ type: "skill", entity: "m1", skill }));
    for (const command of [
      { type: "advance", seconds: 0.1 },
      ...uses,
      { type: "add", entity: "m3", character: "monk", team: "late", attributes: { attack: 7 } },
      { type: "bot", entity: "m3", bot: true },
      { type: "skill", entity: "m1", skill: "Gulp" },
      { type: "forfeit", entity: "m2" },
      { type: "remove", entity: "m3" },
      { type: "add", entity: "m3", character: "monk", team: "m1" },
    ]) {
      await match.send(command);
      if (streams.length < 6) streams.push(await watch());
      await assertInStep(match, ...streams);
      await match.send({ type: "advance", seconds: 0.7 });
      await assertInStep(match, ...streams);
    }
  });

  test("follows random commands of every kind, from any snapshot on", async (t) => {
    await clientOf(server).putRules("everything", readFileSync(path.join(ROOT, "tests/e2e/everything.json"), "utf8"));
    const random = seededRandom(5);
    const pick = (list) => list[Math.floor(random() * list.length)];
    const someone = () => pick(["a", "b", "c"]);
    const place = () => ({ x: random() * 8, y: random() * 8 });
    const commands = [
      () => ({ type: "skill", skill: pick(["Swing", "Barrage"]), target: someone(), point: place() }),
      () => ({ type: "element", target: someone(), element: pick(["Element.Fire", "Element.Water"]), damage: 250 }),
      () => ({ type: "effect", target: someone(), effect: pick(["Guard", "Rage", "Mend"]), magnitude: 2 }),
      () => ({ type: "move", position: pick([place(), undefined]), facing: place(), airborne: random() < 0.5 }),
      () => ({ type: "cleanse", entity: undefined, target: someone(), tag: pick(["Guard", "Element"]), stacks: 1 }),
      () => ({ type: "add", character: "hero", team: pick(["a", "b"]), position: place() }),
      () => ({ type: "end_turn" }),
      () => pick([{ type: "remove" }, { type: "revive" }, { type: "forfeit" }, { type: "bot", bot: random() < 0.5 }]),
    ];
    const types = new Set();
    for (let round = 0; round < (LONG ? 100 : 5); round++) {
      const entities = ["a", "b", "c", "idle1", "idle2"].map((id) => ({ id, character: "hero", position: place() }));
      const mode = round % 2 ? "duel" : "brawl";
      const { match, watch } = await createMatch(t, { rules: "everything", mode, seed: round, entities });
      const streams = [];
      for (let step = 0; step < 100; step++) {
        if (step % 30 === 0) streams.push(await watch());
        await match.send({ entity: someone(), ...pick(commands)() }).catch((error) => {
          assert.ok(error.status === 409 || error.code === "unknown_name", error);
        });
        await match.send({ type: "advance", seconds: pick([0, 0.07, 0.5]) });
        await assertInStep(match, ...streams);
      }
      for (const { type } of streams[0].received.event) types.add(type);
      for (const stream of streams) stream.close();
    }
    assert.ok(types.size >= 25, `only ${[...types]}`);
  });

  test("follows parties, parts and loadouts under random commands", async (t) => {
    await clientOf(server).putRules("everything", readFileSync(path.join(ROOT, "tests/e2e/everything.json"), "utf8"));
    const random = seededRandom(7);
    const pick = (list) => list[Math.floor(random() * list.length)];
    const someone = () => pick(["a", "b", "c"]);
    const place = () => ({ x: random() * 8, y: random() * 8 });
    const commands = [
      () => ({ type: "switch", target: someone() }),
      () =>
        pick([
          { type: "switch", target: someone() },
          { type: "end_turn", entity: "z" },
        ]),
      () => ({ type: "skill", skill: pick(["Swing", "Barrage"]), target: "z", point: place() }),
      () => ({ type: "element", entity: "z", target: someone(), element: "Element.Fire", damage: 600 }),
      () => ({ type: "effect", target: someone(), effect: pick(["Drone", "Guard", "Score"]) }),
      () => ({ type: "move", position: place(), facing: place(), airborne: random() < 0.5 }),
      () => ({ type: pick(["equip", "unequip"]), effects: ["Rage"], tags: ["Hit"], skills: ["Swing"] }),
    ];
    const entities = [{ id: "z" }, { id: "a" }, { id: "b", party: "a" }, { id: "c", party: "a", skills: ["Swing"] }];
    for (const mode of ["brawl", "duel"]) {
      const setup = {
        rules: "everything",
        mode,
        entities: entities.map((entity) => ({ ...entity, character: "hero" })),
      };
      const { match, watch } = await createMatch(t, { ...setup, seed: 1 });
      const streams = [];
      for (let step = 0; step < 80; step++) {
        if (step % 40 === 0) streams.push(await watch());
        await match.send({ entity: someone(), ...pick(commands)() }).catch((error) => assert.equal(error.status, 409));
        await match.send({ type: "advance", seconds: pick([0, 0.1, 0.7]) });
        await assertInStep(match, ...streams);
      }
      assert.ok(
        streams[0].received.event.some(({ type }) => type === "switched"),
        mode,
      );
    }
  });

  test("follows health that a lower maximum cuts", async (t) => {
    const effects = { Frail: { duration: 5, modifiers: [{ attribute: "max_health", add: -400 }] } };
    await clientOf(server).putRules("frail", {
      name: "frail",
      effects,
      characters: { monk: { attributes: { max_health: 1000 } } },
    });
    const { match, watch } = await createMatch(t, { rules: "frail", entities: [{ id: "m1", character: "monk" }] });
    const stream = await watch();
    const { events } = await match.send({ type: "effect", target: "m1", effect: "Frail" });
    assert.ok(events.some(({ attribute, value }) => attribute === "health" && value === 600));
    await assertInStep(match, stream);
  });
});
