// Each feature through the interface that users call, at its usual size and at ten times that, in milliseconds.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { ROOT, runProgram, scratchFolder, sleep } from "../e2e/support/server.js";
import { CONTENDERS } from "./contenders.js";
import { timed } from "./faults.js";

const ARENA = JSON.parse(readFileSync(path.join(ROOT, "deploy/rules/arena.json")));
const FIGHTERS = Object.keys(ARENA.characters)
  .filter((name) => ARENA.characters[name].bot && !ARENA.characters[name].lifetime)
  .slice(0, 4);
const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));

/** Groups of six, far enough apart that the work is in proportion to their number. */
const squads = (size, more) =>
  times(6 * size, (n) => ({
    id: `p${n + 1}`,
    character: FIGHTERS[n % FIGHTERS.length],
    team: n % 2 ? "red" : "blue",
    position: {
      x: -18 + 12 * (Math.floor(n / 6) % 4) + 1.5 * (n % 2),
      y: -14 + 12 * Math.floor(n / 24) + ((n % 6) >> 1),
    },
    attributes: { max_health: 1e9 },
    ...more,
  }));

async function median(work) {
  const samples = [];
  for (let n = 0; n < 7; n++) samples.push(await timed(() => work(n)));
  return samples.sort((a, b) => a - b)[3];
}

function runOn(name, text, ...args) {
  const file = path.join(scratchFolder(), name);
  writeFileSync(file, text);
  return median(() => assert.equal(runProgram(args.map((arg) => (arg === "FILE" ? file : arg))).status, 0));
}

async function foughtFor(api, seconds) {
  const match = await api.createMatch({ seed: 1, entities: squads(1, { bot: true }) });
  for (let second = 0; second < seconds; second += 10) await match.advance(10);
  await api.ok("DELETE", match.path);
  await sleep(2100);
  return Object.assign(match, { head: (await match.snapshot()).seq });
}

const FEATURES = {
  "create a match of 6": (api, size) => median(() => api.createMatch({ entities: squads(size) })),
  async "snapshot of 6"(api, size) {
    const match = await api.createMatch({ entities: squads(size) });
    return median(() => match.snapshot());
  },
  async "10 s of 6 bots' skills, projectiles and zones"(api, size) {
    const match = await api.createMatch({ seed: 1, entities: squads(size, { bot: true }) });
    return median(() => match.advance(10));
  },
  async "a Swirl that spreads to 10 and reacts on each"(api, size) {
    const entities = times(10 * size + 2, (n) => ({ id: `p${n}`, character: "subject", team: n ? "b" : "a" }));
    const match = await api.createMatch({ rules: "gauge", entities });
    const apply = (n, element) =>
      match.do({ type: "element", entity: "p0", target: `p${n}`, element: `Element.${element}` });
    const samples = [];
    for (let round = 0; round < 5; round++) {
      await match.advance(30);
      for (let n = 1; n < entities.length; n++) await apply(n, n === 1 ? "Fire" : "Water");
      samples.push(await timed(() => apply(1, "Wind")));
    }
    return samples.sort((a, b) => a - b)[2];
  },
  async "read a minute's history in pages"(api, size) {
    const match = await foughtFor(api, 60 * size);
    return median(() => match.history());
  },
  async "resume a stream over a minute's history"(api, size) {
    const match = await foughtFor(api, 60 * size);
    return median(async () => {
      const stream = await match.stream({ after: 0 });
      await stream.reach(match.head);
      assert.equal(stream.events.length, match.head);
      await stream.close();
    });
  },
  async "export a minute's replay"(api, size) {
    const match = await foughtFor(api, 60 * size);
    return median(() => api.ok("GET", `${match.path}/replay`));
  },
  async "combatd replay of a minute"(api, size) {
    const { text } = await api.request("GET", `${(await foughtFor(api, 60 * size)).path}/replay`);
    return runOn("replay.json", text, "replay", "FILE");
  },
  "upload a pack the size of arena"(api, size) {
    const copies = times(size - 1, (n) =>
      Object.entries(ARENA.characters).map(([name, body]) => [`${name}${n}`, body]),
    );
    const characters = { ...ARENA.characters, ...Object.fromEntries(copies.flat()) };
    return median((n) =>
      api.ok("PUT", "/v1/rules/large", { body: { ...ARENA, name: "large", description: `${n}`, characters } }),
    );
  },
  "combatd simulate, a minute of 6 bots": (api, size) =>
    runOn(
      "scenario.json",
      JSON.stringify({ rules: "arena", seed: 1, entities: squads(1, { bot: true }), until: 60 * size }),
      "simulate",
      "FILE",
    ),
  "combatd import of 100 rows"(api, size) {
    const rows = times(
      100 * size,
      (n) => `R${n},Element.A${n % 32},Element.B${n >> 5},Reaction.R${n},1.5,,GameplayCue.R${n}`,
    );
    const header = "Name,ExistingElement,AppliedElement,ReactionTag,DamageMultiplier,ReactionEffect,ReactionCueTag";
    return runOn("table.csv", [header, ...rows].join("\n"), "import", "FILE", "--name", "table");
  },
};

export async function features() {
  const contender = await CONTENDERS.combatd();
  const figures = {};
  for (const [name, measure] of Object.entries(FEATURES))
    figures[name] = [await measure(contender.host, 1), await measure(contender.host, 10)];
  await contender.stop();
  return figures;
}
