// The ground plane of a pack's world, which the page shows from above, and 2D vectors on it.
/** @import { Pack, Vector } from "../../client/index.js" */
import { charactersOf } from "./queries.js";

/** @typedef {{x: number, y: number}} Vec2 */

/**
 * @typedef {object} Ground
 * @property {"y" | "z"} depth the world axis that points up the screen
 * @property {number} metre world units per metre, estimated from the characters' speeds
 * @property {Vec2} [min]
 * @property {Vec2} [max]
 */

/** In metres a second. */
export const TYPICAL_SPEED = 6;

/**
 * @param {Pick<Ground, "depth">} ground
 * @param {Partial<Vector>} vector
 * @returns {Vec2}
 */
export const toGround = (ground, vector) => ({ x: vector.x ?? 0, y: vector[ground.depth] ?? 0 });

/**
 * @param {Ground} ground
 * @param {Vec2} point
 * @param {Vector} [heightFrom] gives the height
 * @returns {Vector}
 */
export const toWorld = (ground, point, heightFrom = { x: 0, y: 0, z: 0 }) => ({
  ...heightFrom,
  x: Math.round(point.x * 1000) / 1000,
  [ground.depth]: Math.round(point.y * 1000) / 1000,
});

/** @type {(a: Vec2, b: Vec2) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @type {(from: Vec2, to: Vec2, fraction: number) => Vec2} */
export const lerp = (from, to, fraction) => ({
  x: from.x + (to.x - from.x) * fraction,
  y: from.y + (to.y - from.y) * fraction,
});

/** @type {(ground: Ground, point: Vec2) => Vec2} */
export const clampToBounds = ({ min, max }, point) =>
  min && max ? { x: Math.min(Math.max(point.x, min.x), max.x), y: Math.min(Math.max(point.y, min.y), max.y) } : point;

/**
 * @param {Pack} pack
 * @returns {Ground}
 */
export function groundOf(pack) {
  const depth = pack.up === "y" ? "z" : "y";
  const defaultSpeed = pack.attributes?.speed?.default ?? pack.attributes?.speed;
  const speeds = charactersOf(pack).map(({ attributes }) => Number(attributes?.speed ?? defaultSpeed) || TYPICAL_SPEED);
  const metre = 10 ** Math.max(Math.round(Math.log10(Math.max(...speeds) / TYPICAL_SPEED)), 0);
  const bounds = pack.movement?.bounds;
  const [min, max] = [bounds?.min, bounds?.max].map((corner) => corner && toGround({ depth }, corner));
  // The page cannot work out a corner that is written as a formula, and then leaves the bounds to the service.
  const known = [min?.x, min?.y, max?.x, max?.y].every(Number.isFinite);
  return { depth, metre, ...(known && { min, max }) };
}
