// Matches and packs that take as much of a node's time as the limits allow.
import { readFileSync } from "node:fs";
import path from "node:path";
import { ROOT } from "./server.js";

const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));

/** Every 10 ms, each entity runs nine actions and emits an event, all in one instant. */
export const CHURN_PACK = {
  name: "churn",
  elements: [{ tag: "Element.Fire" }],
  attributes: { mana: 0 },
  effects: {
    Churn: {
      duration: "infinite",
      period: 0.01,
      on_tick: [...times(8, () => ({ change: "mana", amount: "0 * random()" })), { cue: "Tick" }],
    },
  },
  characters: { churner: { effects: ["Churn"] } },
};

export const churners = (count) => ({
  rules: "churn",
  clock: "real_time",
  entities: times(count, (n) => ({ id: `p${n + 1}`, character: "churner" })),
});

export const bots = (count) => ({
  seed: 1,
  entities: times(count, (n) => ({
    id: `p${n + 1}`,
    character: "stormbow",
    team: n % 2 ? "red" : "blue",
    bot: true,
    position: { x: (n % 32) - 16, y: (n >> 5) - 16 },
    attributes: { max_health: 1e9 },
  })),
});

/** `arena`, with copies of its characters until its text is `bytes` long. */
export function largePack(name, bytes = 2e6) {
  const arena = JSON.parse(readFileSync(path.join(ROOT, "deploy/rules/arena.json")));
  const { blademaster } = arena.characters;
  const count = Math.floor((bytes - JSON.stringify(arena).length) / (JSON.stringify(blademaster).length + 12));
  const copies = Object.fromEntries(times(count, (n) => [`copy${n}`, blademaster]));
  return { ...arena, name, characters: { ...arena.characters, ...copies } };
}
