// Reads what the page needs from a pack that the server has accepted and merged.
/** @import { Pack } from "../../client/index.js" */

/** @typedef {Record<string, any>} PackObject */

/**
 * A pack may give one item in place of a list.
 * @param {any} value
 * @returns {any[]}
 */
export const toList = (value) => [value ?? []].flat();

/**
 * Like `Object.entries`, but a null value counts as absent, as it does in a pack.
 * @param {PackObject | undefined} object
 * @returns {[string, any][]}
 */
export const entriesOf = (object) => Object.entries(object ?? {}).filter(([, value]) => value !== null);

/**
 * @param {any} value
 * @param {PackObject} variables
 * @returns {any}
 */
function substitute(value, variables) {
  if (typeof value === "string")
    return /^\{[^}]*\}$/.test(value)
      ? variables[value.slice(1, -1)]
      : value.replaceAll(/\{([^}]*)\}/g, (_, name) => variables[name]);
  if (Array.isArray(value)) return value.map((item) => substitute(item, variables));
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(entriesOf(value).map(([key, inner]) => [key, substitute(inner, variables)]));
}

/**
 * Expands `for_each`, and applies the defaults.
 * @param {any} rows
 * @param {PackObject} [defaults]
 * @returns {PackObject[]}
 */
function expandRows(rows, defaults) {
  const { description, ...shared } = defaults ?? {};
  return toList(rows)
    .flatMap(({ for_each, ...row }) => (for_each ? toList(for_each).map((each) => substitute(row, each)) : [row]))
    .map((row) => ({ ...shared, ...Object.fromEntries(entriesOf(row)) }));
}

/**
 * @param {string} tag
 * @param {string | string[] | undefined} queries
 */
export const tagMatches = (tag, queries) =>
  toList(queries).some((query) => `${tag}.`.toLowerCase().startsWith(`${query}.`.toLowerCase()));

/** @param {Pack} pack */
export const elementsOf = (pack) => expandRows(pack.elements, pack.element_defaults);

/** @param {Pack} pack */
export const reactionsOf = (pack) => expandRows(pack.reactions, pack.reaction_defaults);

/** @param {Pack} pack */
export const modesOf = (pack) => expandRows(entriesOf(pack.modes).map(([name, mode]) => ({ ...mode, name })));

/** A character adds these lists to its parent's. */
const ADDED_LISTS = ["tags", "effects", "triggers"];

/** @param {any} value */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @type {(parent: any, child: any) => any} */
const merge = (parent, child) =>
  isObject(parent) && isObject(child)
    ? Object.fromEntries(
        Object.entries({ ...parent, ...child }).map(([key, value]) => [key, merge(ownMember(parent, key), value)]),
      )
    : child;

/**
 * A character with all that it inherits through `extends`, except the description, which is about the parent.
 * @param {Pack} pack
 * @param {string | undefined} name
 * @returns {PackObject | undefined}
 */
export function characterOf(pack, name) {
  const own = ownMember(pack.characters, name);
  const parent = own?.extends && characterOf(pack, own.extends);
  if (!parent) return own;
  const added = ADDED_LISTS.filter((key) => own[key]).map((key) => [key, [parent[key], own[key]].flatMap(toList)]);
  return { ...merge(parent, own), description: own.description, ...Object.fromEntries(added) };
}

/**
 * Every character, with its `name`.
 * @param {Pack} pack
 * @returns {PackObject[]}
 */
const allCharacters = (pack) => entriesOf(pack.characters).map(([name]) => ({ ...characterOf(pack, name), name }));

/**
 * The playable characters: not objects, parts, temporary summons or what a mode spawns, unless the pack has nothing else.
 * @param {Pack} pack
 * @returns {PackObject[]}
 */
export function charactersOf(pack) {
  const all = allCharacters(pack);
  const spawned = valuesOfKey(modesOf(pack), "spawn");
  const playable = all.filter(
    ({ name, object, passes, lifetime }) => !object && passes === undefined && !lifetime && !spawned.includes(name),
  );
  return playable.length > 0 ? playable : all;
}

/**
 * The names of the characters that are objects.
 * @param {Pack} pack
 */
export const objectsOf = (pack) => allCharacters(pack).flatMap(({ name, object }) => (object ? [name] : []));

/**
 * The attributes that skills are paid with.
 * @param {Pack} pack
 */
export const currenciesOf = (pack) => [
  ...new Set(
    allCharacters(pack).flatMap(({ skills }) => entriesOf(skills).flatMap(([, { cost }]) => Object.keys(cost ?? {}))),
  ),
];

/**
 * Ignores inherited properties such as `constructor`.
 * @param {PackObject | undefined} object
 * @param {string | undefined} name
 * @returns {PackObject | undefined}
 */
export const ownMember = (object, name) => entriesOf(object).find(([key]) => key === name)?.[1];

/**
 * The hits of a cast that has just started.
 * @param {Pack} pack
 * @param {string | undefined} character
 * @param {{skill: string, combo_step?: number}} cast
 * @returns {PackObject[]}
 */
export function hitsOf(pack, character, { skill, combo_step }) {
  const rule = ownMember(characterOf(pack, character)?.skills, skill);
  return toList((combo_step ? toList(rule?.combo)[combo_step - 1] : rule)?.hits);
}

/**
 * Every value whose key is `wanted`, at any depth.
 * @param {any} value
 * @param {string} wanted
 * @returns {any[]}
 */
export function valuesOfKey(value, wanted) {
  if (value === null || typeof value !== "object") return [];
  return entriesOf(value).flatMap(([key, inner]) => (key === wanted ? [inner] : valuesOfKey(inner, wanted)));
}
