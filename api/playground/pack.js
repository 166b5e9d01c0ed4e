// Reads what the page needs from a pack that the server has accepted and merged.
/** @import { Pack } from "../client/index.js" */

/** @typedef {Record<string, any>} Row */

/**
 * A pack may give one item in place of a list.
 * @param {any} value
 * @returns {any[]}
 */
export const listOf = (value) => [value ?? []].flat();

/**
 * Null counts as absent.
 * @param {Row | undefined} object
 * @returns {[string, any][]}
 */
export const membersOf = (object) => Object.entries(object ?? {}).filter(([, value]) => value !== null);

/**
 * @param {any} value
 * @param {Row} variables
 * @returns {any}
 */
function filled(value, variables) {
  if (typeof value === "string")
    return /^\{[^}]*\}$/.test(value)
      ? variables[value.slice(1, -1)]
      : value.replaceAll(/\{([^}]*)\}/g, (_, name) => variables[name]);
  if (Array.isArray(value)) return value.map((item) => filled(item, variables));
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(membersOf(value).map(([key, inner]) => [key, filled(inner, variables)]));
}

/**
 * Writes out `for_each`.
 * @param {any} rows
 * @param {Row} [defaults]
 * @returns {Row[]}
 */
function writtenOut(rows, defaults) {
  const { description, ...shared } = defaults ?? {};
  return listOf(rows)
    .flatMap(({ for_each, ...row }) => (for_each ? listOf(for_each).map((each) => filled(row, each)) : [row]))
    .map((row) => ({ ...shared, ...Object.fromEntries(membersOf(row)) }));
}

/**
 * @param {string} tag
 * @param {string | string[] | undefined} queries
 */
export const tagMatches = (tag, queries) =>
  listOf(queries).some((query) => `${tag}.`.toLowerCase().startsWith(`${query}.`.toLowerCase()));

/** @param {Pack} pack */
export const elementsOf = (pack) => writtenOut(pack.elements, pack.element_defaults);

/** @param {Pack} pack */
export const reactionsOf = (pack) => writtenOut(pack.reactions, pack.reaction_defaults);

/** @param {Pack} pack */
export const modesOf = (pack) => writtenOut(membersOf(pack.modes).map(([name, mode]) => ({ ...mode, name })));

/**
 * Those that a person would play: no objects, and none made only to be spawned, unless there is nothing else.
 * @param {Pack} pack
 * @returns {Row[]}
 */
export function charactersOf(pack) {
  const all = membersOf(pack.characters).map(([name, character]) => ({ ...character, name }));
  const playable = all.filter(({ object, lifetime }) => !object && !lifetime);
  return playable.length > 0 ? playable : all;
}

/**
 * Never finds what every object inherits, such as `constructor`.
 * @param {Row | undefined} object
 * @param {string | undefined} name
 * @returns {Row | undefined}
 */
export const named = (object, name) => membersOf(object).find(([key]) => key === name)?.[1];

/**
 * The hits of a cast that has just started.
 * @param {Pack} pack
 * @param {string | undefined} character
 * @param {{skill: string, combo_step?: number}} cast
 * @returns {Row[]}
 */
export function hitsOf(pack, character, { skill, combo_step }) {
  const rule = named(named(pack.characters, character)?.skills, skill);
  return listOf((combo_step ? listOf(rule?.combo)[combo_step - 1] : rule)?.hits);
}

/**
 * Every value under a key of that name, at any depth.
 * @param {any} value
 * @param {string} wanted
 * @returns {any[]}
 */
export function valuesUnder(value, wanted) {
  if (value === null || typeof value !== "object") return [];
  return membersOf(value).flatMap(([key, inner]) => (key === wanted ? [inner] : valuesUnder(inner, wanted)));
}
