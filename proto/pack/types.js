// The vocabulary in which the other files here describe a pack's keys.
import { LIMIT } from "./limits.js";

/**
 * What a value may be.
 * @typedef {object} Type
 * @property {"text" | "id" | "identifier" | "tag" | "flag" | "true" | "number" | "integer" | "seconds" | "formula"
 *   | "choice" | "object" | "list" | "pair" | "map" | "variables"} type
 * @property {number} [min] of a number, or of a formula that is a plain number; the fewest items of a list
 * @property {number} [max] the same; the most entries of a list or a map; the most bytes of a text
 * @property {boolean} [inPlay] a number that may be any formula; every other may be a formula of constants
 * @property {Choice} [choice] for a choice
 * @property {string} [object] for an object: its name among the object types
 * @property {Type} [of] what a list, a pair or a map holds
 * @property {Type} [names] what a map's names look like
 * @property {boolean} [mergesByRow] a child pack's list merges with its parent's instead of replacing it
 * @property {string} [label] what the manual calls such a value, where the type says too little
 */

/**
 * A key with no default reads as 0, false or nothing, unless the C that reads it says otherwise.
 * An action's keys have an `operand`, which says how the value is read and where in `Action` it goes. It is one of
 * `Operand` in service/rules/compiler/key_spec.h, in lower case.
 * @typedef {Type & { description: string, required?: boolean, default?: string | number | boolean, operand?: string }} Key
 */

/**
 * One alternative of a choice, or one of an object's `oneOf` keys.
 * @typedef {object} Variant
 * @property {string} [description]
 * @property {Record<string, Key>} [with] keys that the object takes only with this alternative
 * @property {string[]} [without] keys of the object that this alternative does not take
 */

/**
 * Becomes the C enum `name`, with a constant PREFIX_VALUE for each value.
 * @typedef {{ name: string, prefix: string, values: Record<string, Variant> }} Choice
 */

/**
 * @typedef {object} ObjectType
 * @property {Record<string, Key>} keys
 * @property {string[]} [includes] other object types, whose keys it has too
 * @property {Choice & { values: Record<string, Key & Variant> }} [oneOf] further keys, of which it has exactly one
 * @property {string[]} [needsAnyOf] it must have at least one of these keys
 * @property {string} [shorthand] the key whose value may stand in place of the whole object
 * @property {boolean} [hasDefaults] its required keys may come from a list's defaults
 */

/** @type {(of: Type, max: number) => Type} */
export const listOf = (of, max) => ({ type: "list", of, max });
/** @type {(of: Type, max: number, names?: Type) => Type} */
export const mapOf = (of, max, names) => ({ type: "map", of, max, names });
/** @type {(of: Type) => Type} */
export const pairOf = (of) => ({ type: "pair", of });
/** @type {(object: string) => Type} */
export const object = (object) => ({ type: "object", object });
/** @type {(choice: Choice) => Type} */
export const choiceOf = (choice) => ({ type: "choice", choice });
/** @type {(min: number, max: number) => Type} */
export const integer = (min, max) => ({ type: "integer", min, max });

/** @type {(type: Type) => Type} */
export const inPlay = (type) => ({ ...type, inPlay: true });

/** @type {Type} */ export const text = { type: "text" };
/** @type {Type} */ export const id = { type: "id" };
/** @type {Type} */ export const identifier = { type: "identifier" };
/** @type {Type} */ export const tag = { type: "tag" };
/** @type {Type} */ export const flag = { type: "flag" };
/** @type {Type} */ export const onlyTrue = { type: "true" };

/** @type {Type} */ export const number = { type: "number", min: -LIMIT.NUMBER, max: LIMIT.NUMBER };
/** @type {Type} */ export const coordinate = { type: "number", min: -LIMIT.COORDINATE, max: LIMIT.COORDINATE };
/** @type {Type} */ export const quantity = { type: "number", min: 0, max: LIMIT.COORDINATE };
/** @type {Type} */ export const elementAmount = { ...quantity, min: 1e-6 };

/** @type {Type} */ export const seconds = { type: "seconds", min: 0, max: LIMIT.DURATION_SECONDS };
/** @type {Type} */ export const duration = { ...seconds, min: 0.001 };
/** @type {Type} */ export const period = { ...seconds, min: LIMIT.MIN_PERIOD_MS / 1000 };

/** @type {Type} */ export const formula = { ...number, type: "formula" };
/** @type {Type} */ export const healthFormula = { ...formula, min: 0 };
/** @type {Type} */ export const quantityFormula = { ...quantity, type: "formula" };
/** @type {Type} */ export const secondsFormula = { ...seconds, type: "formula" };
/** @type {Type} */ export const durationFormula = { ...duration, type: "formula" };

/** @type {Type} */ export const attributeName = { ...text, label: "attribute" };
/** @type {Type} */ export const elementName = { ...tag, label: "element" };
/** @type {Type} */ export const effectName = { ...tag, label: "effect" };

export const givenTags = listOf(tag, LIMIT.TAGS);
export const queriedTags = listOf(tag, LIMIT.LIST_LENGTH);
export const elementNames = listOf(elementName, LIMIT.ELEMENTS);
export const effectNames = listOf(effectName, LIMIT.LIST_LENGTH);
export const actions = listOf(object("action"), LIMIT.LIST_LENGTH);
export const triggers = listOf(object("trigger"), LIMIT.TRIGGERS);

/** @type {Type} */ export const counterUse = { ...object("counter_use"), label: "counter" };
/** @type {Type} */ export const place = { ...object("place"), label: "[place](places.md#places)" };
/** @type {Type} The range holds for each component. */
export const vector = { ...coordinate, ...object("vector") };

/** Each is a skill's name, or a tag that skills have. */
export const skillQueries = listOf({ ...text, label: "skill or tag" }, LIMIT.SKILLS);
