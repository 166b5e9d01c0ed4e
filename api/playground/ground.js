// The floor of a pack's world, as the page sees it from above.
/** @import { Pack, Vector } from "../client/index.js" */
import { charactersOf } from "./pack.js";

/** @typedef {{x: number, y: number}} Spot */

/**
 * @typedef {object} Ground
 * @property {"y" | "z"} depth the axis that runs up the screen
 * @property {number} metre how many of the pack's units make one, judging by its speeds
 * @property {Spot} [min]
 * @property {Spot} [max]
 */

/** In metres a second. */
export const USUAL_SPEED = 6;

/**
 * @param {Pick<Ground, "depth">} ground
 * @param {Partial<Vector>} vector
 * @returns {Spot}
 */
export const flat = (ground, vector) => ({ x: vector.x ?? 0, y: vector[ground.depth] ?? 0 });

/**
 * @param {Ground} ground
 * @param {Spot} spot
 * @param {Vector} [level] something at the height wanted
 * @returns {Vector}
 */
export const solid = (ground, spot, level = { x: 0, y: 0, z: 0 }) => ({
  ...level,
  x: Math.round(spot.x * 1000) / 1000,
  [ground.depth]: Math.round(spot.y * 1000) / 1000,
});

/** @type {(a: Spot, b: Spot) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @type {(from: Spot, to: Spot, share: number) => Spot} */
export const between = (from, to, share) => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
});

/** @type {(ground: Ground, spot: Spot) => Spot} */
export const inBounds = ({ min, max }, spot) =>
  min && max ? { x: Math.min(Math.max(spot.x, min.x), max.x), y: Math.min(Math.max(spot.y, min.y), max.y) } : spot;

/**
 * @param {Pack} pack
 * @returns {Ground}
 */
export function groundOf(pack) {
  const depth = pack.up === "y" ? "z" : "y";
  const usual = pack.attributes?.speed?.default ?? pack.attributes?.speed;
  const speeds = charactersOf(pack).map(({ attributes }) => Number(attributes?.speed ?? usual) || USUAL_SPEED);
  const metre = 10 ** Math.max(Math.round(Math.log10(Math.max(...speeds) / USUAL_SPEED)), 0);
  const bounds = pack.movement?.bounds;
  return { depth, metre, ...(bounds && { min: flat({ depth }, bounds.min), max: flat({ depth }, bounds.max) }) };
}
