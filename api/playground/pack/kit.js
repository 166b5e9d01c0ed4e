// A kit: what a player's page must know to control its characters. Invitation links carry it as JSON.
/** @import { Pack } from "../../client/index.js" */
/** @import { Ground } from "./ground.js" */
import { TYPICAL_SPEED, groundOf } from "./ground.js";
import { characterOf, elementsOf, entriesOf, objectsOf, tagMatches, toList, valuesOfKey } from "./queries.js";

/**
 * @typedef {object} Ability
 * @property {"skill" | "element"} type
 * @property {string} name
 * @property {string} [element]
 * @property {string} [description]
 * @property {number} [range]
 * @property {Record<string, number | string>} [cost]
 * @property {string[]} [targets]
 * @property {boolean} [onDead]
 * @property {boolean} [isHeld] it or one of its recasts waits for the key to go up
 * @property {string[]} [activeWith] the effects under which a press is a recast, or turns a toggle off
 * @property {boolean} [byBackend] the pack does not let the player apply this element, so the backend sends it
 */

/**
 * @typedef {object} Kit
 * @property {Ground} ground
 * @property {Record<string, Ability[]>} abilities by character
 * @property {string[]} [objects] the characters that are objects
 * @property {number} freeSpeed for a character with no speed, where the pack does not check movement
 */

/** @param {{hold?: object, toggle?: string, recast?: {effect: string}}[]} skills those on one key */
function controlsOf(skills) {
  const effects = skills.flatMap(({ toggle, recast }) => [toggle ?? [], recast?.effect ?? []].flat());
  return { isHeld: skills.some(({ hold }) => hold) || undefined, activeWith: effects.length ? effects : undefined };
}

/**
 * @param {Pack} pack
 * @param {string} name the character
 * @param {boolean} everyElement include the elements that the pack does not grant the character
 */
function abilitiesOf(pack, name, everyElement) {
  const { skills, applies } = characterOf(pack, name) ?? {};
  // A recast shares the key of its first skill.
  const withKeys = entriesOf(skills).filter(([, skill]) => !skill.recast);
  /** @type {Ability[]} */
  const abilities = withKeys.map(([name, skill]) => ({
    type: "skill",
    name,
    element: valuesOfKey(skill, "element")[0],
    description: skill.description,
    range: typeof skill.range === "number" ? skill.range : undefined,
    cost: skill.cost,
    targets: skill.targets && toList(skill.targets),
    onDead: valuesOfKey(skill, "dead").includes(true) || undefined,
    ...controlsOf(
      entriesOf(skills).flatMap(([other, rule]) => (other === name || rule.recast?.of === name ? [rule] : [])),
    ),
  }));
  for (const { tag, status } of elementsOf(pack)) {
    const byBackend = !tagMatches(tag, applies?.elements);
    if (!status && (everyElement || !byBackend))
      abilities.push({ type: "element", name: tag, element: tag, byBackend });
  }
  return abilities;
}

/**
 * @param {Pack} pack
 * @param {string[]} characters those of the player's party
 * @param {boolean} everyElement
 * @returns {Kit}
 */
export function kitOf(pack, characters, everyElement) {
  const ground = groundOf(pack);
  const abilities = Object.fromEntries(characters.map((name) => [name, abilitiesOf(pack, name, everyElement)]));
  return { ground, abilities, objects: objectsOf(pack), freeSpeed: pack.movement ? 0 : TYPICAL_SPEED * ground.metre };
}
