// Turns a press and the pointer into a command.
/** @import { Command, Entity, Snapshot } from "../client/index.js" */
/** @import { Ground, Spot } from "./ground.js" */
/** @import { Ability } from "./kit.js" */
import { between, distance, flat, solid } from "./ground.js";

/** @typedef {{view: Snapshot, self: Entity, ground: Ground, pointer?: Spot}} Situation */

/** Keeps a point in range after rounding. */
const SAFE_SHARE = 0.99;

/**
 * The one nearest to the pointer, or without one to the player, that the ability may be aimed at.
 * @param {Situation} situation
 * @param {Partial<Ability>} ability
 * @returns {Entity | undefined}
 */
export function targetFor({ view, self, ground, pointer }, { targets = [], onDead = false }) {
  const wanted = targets.length === 0 || targets.includes("any") ? ["enemy"] : targets;
  /** @param {Entity} other */
  const relation = (other) => (other.id === self.id ? "self" : other.team === self.team ? "ally" : "enemy");
  /** @param {Entity} other */
  const gap = (other) => distance(pointer ?? flat(ground, self.position), flat(ground, other.position));
  return view.entities
    .filter((other) => other.alive !== onDead && wanted.includes(relation(other)))
    .sort((a, b) => gap(a) - gap(b))[0];
}

/**
 * @param {Situation} situation
 * @param {Ability} ability
 * @returns {Command | undefined} nothing for an element with no one to apply it to
 */
export function commandFor(situation, ability) {
  const { view, self, ground, pointer } = situation;
  const target = targetFor(situation, ability);
  const seen = Math.round(view.time * 1000) / 1000;
  if (ability.type === "element") {
    const sender = ability.byBackend ? { entity: self.id, damage: self.attributes.attack } : { seen };
    return target && { type: "element", target: target.id, element: ability.name, ...sender };
  }
  const from = flat(ground, self.position);
  const spot = pointer ?? (target ? flat(ground, target.position) : from);
  const point = between(
    from,
    spot,
    Math.min(((ability.range ?? Infinity) * SAFE_SHARE) / distance(from, spot), 1) || 0,
  );
  return {
    type: "skill",
    skill: ability.name,
    target: target?.id,
    aim: solid(ground, { x: spot.x - from.x, y: spot.y - from.y }),
    point: solid(ground, point, self.position),
    seen,
  };
}
