// A pack, and commands that use every field and set off every type of event.
import { readFileSync } from "node:fs";

export const PACK = JSON.parse(readFileSync(new URL("../everything.json", import.meta.url)));
export const HEROES = [
  { id: "a", character: "hero", team: "red", facing: { x: 1 }, attributes: { attack: 20 } },
  { id: "b", character: "hero", team: "blue", position: { x: 4, y: 2 } },
];
const wait = (seconds) => ({ type: "advance", seconds });
const element = (name, more) => ({ type: "element", entity: "a", target: "b", element: `Element.${name}`, ...more });
const effect = (name, more) => ({ type: "effect", entity: "a", target: "b", effect: name, ...more });
export const SCRIPT = [
  wait(1),
  { type: "ping", id: "ping" },
  element("Fire", { id: "fire", amount: 2, duration: 30, icd: "usual", icd_tag: "x", tags: ["Hit"], seen: 1 }),
  effect("Guard", { stacks: 2, magnitude: 3, duration: 9 }),
  { type: "cleanse", target: "b", tag: "Guard", stacks: 1 },
  element("Water", { damage: 60 }),
  effect("Mend"),
  effect("Rage"),
  effect("Guard"),
  { type: "skill", entity: "a", skill: "Swing", target: "b" },
  { type: "hit", entity: "a", cast: 1, hit: 0, targets: ["b"] },
  { type: "skill", entity: "a", skill: "Swing", id: "queued" },
  { type: "add", entity: "c", character: "hero", team: "red", bot: true, position: { y: -30 }, facing: { y: 1 } },
  { type: "bot", entity: "c", bot: false },
  { type: "element", entity: "b", target: "a", element: "Element.Water", damage: 5000 },
  { type: "revive", entity: "a", health: 500 },
  { type: "skill", entity: "a", skill: "Barrage", target: "b", aim: { x: 1 }, point: { x: 4, y: 2 } },
  wait(0.5),
  { type: "move", entity: "c", position: { y: -29 }, facing: { x: 1 }, airborne: true },
  wait(5),
  { type: "skill", entity: "a", skill: "Heave", hold: 9 },
  wait(0.2),
  { type: "release", entity: "a", skill: "Heave", target: "b", aim: { y: 1 }, point: { x: 1 }, seen: 6 },
  { type: "cancel", entity: "a" },
  element("Water", { entity: "c", damage: 5000 }),
  { type: "add", entity: "d", character: "hero", party: "a", effects: ["Rage"], tags: ["Hit"], skills: ["Swing"] },
  { type: "switch", entity: "a", target: "d" },
  effect("Drone", { target: "d" }),
  { type: "move", entity: "d", position: { x: 1 }, facing: { y: 1 } },
  { type: "equip", entity: "d", effects: ["Guard"], tags: ["Hit"], skills: ["Barrage"] },
  { type: "unequip", entity: "d", effects: ["Rage"], tags: ["Hit"], skills: ["Swing"] },
  { type: "remove", entity: "d" },
  { type: "forfeit", entity: "c" },
  { type: "remove", entity: "c" },
  ...Array.from({ length: 3 }, () => effect("Score", { target: "a" })),
  wait(2),
  { type: "end", winner: "red" },
];
/** For the mode `duel`, which has turns. */
export const TURN_SCRIPT = [
  { type: "end_turn", entity: "a" },
  { type: "add", entity: "c", character: "hero", team: "red" },
  { type: "element", entity: "b", target: "a", element: "Element.Water", damage: 5000 },
  { type: "end_turn", entity: "b" },
  { type: "end", winner: "red" },
];
