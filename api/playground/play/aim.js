// Turns an ability and the pointer's position into a command.
/** @import { Command, Entity, Snapshot } from "../../client/index.js" */
/** @import { Ability, Ground, Vec2 } from "../pack/index.js" */
import { distance, lerp, toGround, toWorld } from "../pack/index.js";
import { leaderOf } from "../ui/index.js";

/** @typedef {{view: Snapshot, self: Entity, ground: Ground, pointer?: Vec2, objects?: string[]}} AimContext */

/** Aims just short of the range, so that rounding cannot put the point beyond it. */
const RANGE_MARGIN = 0.99;

/**
 * The valid target nearest to the pointer, or to the player if the pointer is off the canvas. Only an element is aimed at an object.
 * Of those off the field, only the dead of the player's own party can be chosen.
 * @param {AimContext} context
 * @param {Partial<Ability>} ability
 * @returns {Entity | undefined}
 */
export function targetFor({ view, self, ground, pointer, objects = [] }, { type, targets = [], onDead = false }) {
  const wanted = targets.length === 0 || targets.includes("any") ? ["enemy"] : targets;
  /** @param {Entity} other */
  const relation = (other) => (other.id === self.id ? "self" : other.team === self.team ? "ally" : "enemy");
  /** @param {Entity} other */
  const distanceTo = (other) => distance(pointer ?? toGround(ground, self.position), toGround(ground, other.position));
  return view.entities
    .filter((other) => other.alive !== onDead && wanted.includes(relation(other)))
    .filter((other) => !other.off_field || (onDead && leaderOf(other) === leaderOf(self)))
    .filter((other) => type === "element" || !objects.includes(other.character))
    .sort((a, b) => distanceTo(a) - distanceTo(b))[0];
}

/**
 * @param {AimContext} context
 * @param {Ability} ability
 * @returns {Command | undefined} undefined for an element with no target
 */
export function commandFor(context, ability) {
  const { view, self, ground, pointer } = context;
  const target = targetFor(context, ability);
  const seen = Math.round(view.time * 1000) / 1000;
  if (ability.type === "element") {
    const sender = ability.byBackend ? { entity: self.id, damage: self.attributes.attack } : { seen };
    return target && { type: "element", target: target.id, element: ability.name, ...sender };
  }
  const from = toGround(ground, self.position);
  const aimedAt = pointer ?? (target ? toGround(ground, target.position) : from);
  const point = lerp(
    from,
    aimedAt,
    Math.min(((ability.range ?? Infinity) * RANGE_MARGIN) / distance(from, aimedAt), 1) || 0,
  );
  return {
    type: "skill",
    skill: ability.name,
    target: target?.id,
    aim: toWorld(ground, { x: aimedAt.x - from.x, y: aimedAt.y - from.y }),
    point: toWorld(ground, point, self.position),
    seen,
  };
}
