// Reads a merged pack: its characters, elements, reactions and ground plane.
export { clampToBounds, distance, groundOf, lerp, toGround, toWorld } from "./ground.js";
export { kitOf } from "./kit.js";
export {
  charactersOf,
  currenciesOf,
  elementsOf,
  entriesOf,
  hitsOf,
  modesOf,
  objectsOf,
  reactionsOf,
  tagMatches,
  toList,
  valuesOfKey,
} from "./queries.js";

/** @typedef {import("./ground.js").Ground} Ground */
/** @typedef {import("./ground.js").Vec2} Vec2 */
/** @typedef {import("./kit.js").Ability} Ability */
/** @typedef {import("./kit.js").Kit} Kit */
/** @typedef {import("./queries.js").PackObject} PackObject */
