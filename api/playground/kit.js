// What a player must know of their character to control it.
/** @import { Pack } from "../client/index.js" */
/** @import { Ground } from "./ground.js" */
import { USUAL_SPEED, groundOf } from "./ground.js";
import { elementsOf, listOf, membersOf, named, tagMatches, valuesUnder } from "./pack.js";

/**
 * @typedef {object} Ability
 * @property {"skill" | "element"} type
 * @property {string} name
 * @property {string} [element]
 * @property {string} [description]
 * @property {number} [range]
 * @property {string[]} [targets]
 * @property {boolean} [onDead]
 * @property {boolean} [byBackend] an element that the pack does not let the player apply
 */

/**
 * @typedef {object} Kit
 * @property {Ground} ground
 * @property {Ability[]} abilities
 * @property {number} freeSpeed for a character with no speed, where the pack does not check movement
 */

/**
 * @param {Pack} pack
 * @param {string} name the character's
 * @param {boolean} everyElement
 * @returns {Kit}
 */
export function kitOf(pack, name, everyElement) {
  const { skills, applies } = named(pack.characters, name) ?? {};
  const ground = groundOf(pack);
  /** @type {Ability[]} */
  const abilities = membersOf(skills).map(([name, skill]) => ({
    type: "skill",
    name,
    element: valuesUnder(skill, "element")[0],
    description: skill.description,
    range: skill.range,
    targets: skill.targets && listOf(skill.targets),
    onDead: valuesUnder(skill, "dead").includes(true) || undefined,
  }));
  for (const { tag, status } of elementsOf(pack)) {
    const byBackend = !tagMatches(tag, applies?.elements);
    if (!status && (everyElement || !byBackend))
      abilities.push({ type: "element", name: tag, element: tag, byBackend });
  }
  return { ground, abilities, freeSpeed: pack.movement ? 0 : USUAL_SPEED * ground.metre };
}
