// What the generators of this folder ask about the definitions in proto/pack.
import { OBJECT_TYPES } from "../../pack/index.js";

/** @import { Choice, Key, ObjectType, Type, Variant } from "../../pack/types.js" */

/**
 * The keys that go with one alternative: a value of the choice `selector`, or with no selector, a `oneOf` key.
 * @typedef {Variant & { name: string, constant: string, selector?: string }} Alternative
 */

export const SOURCE = "proto/pack";

/** @param {string} name */
export function objectType(name) {
  if (name in OBJECT_TYPES) return OBJECT_TYPES[name];
  throw new Error(`${SOURCE} has no object type "${name}"`);
}

/**
 * An object type and all that it includes.
 * @param {string} name
 * @returns {ObjectType[]}
 */
export const partsOf = (name) => [objectType(name), ...(objectType(name).includes ?? []).flatMap(partsOf)];

/** @type {(choice: Choice, selector?: string) => Alternative[]} */
export const alternativesOf = ({ prefix, values }, selector) =>
  Object.entries(values).map(([name, variant]) => ({
    constant: `${prefix}_${name.toUpperCase()}`,
    ...variant,
    name,
    selector,
  }));

/** @type {(part: ObjectType) => Alternative[]} */
export const alternativesIn = ({ keys, oneOf }) => [
  ...(oneOf ? alternativesOf(oneOf) : []),
  ...Object.entries(keys).flatMap(([name, { choice }]) => (choice ? alternativesOf(choice, name) : [])),
];

/**
 * The keys that an object may have whichever alternative it takes.
 * @param {string} name
 * @returns {[string, Key][]}
 */
export function commonKeysOf(name) {
  const parts = [OBJECT_TYPES.common, ...partsOf(name)];
  const keys = parts.flatMap(({ keys, oneOf }) => [...Object.entries(oneOf?.values ?? {}), ...Object.entries(keys)]);
  const repeated = keys.find(([key], index) => keys.findIndex(([other]) => other === key) < index);
  if (repeated) throw new Error(`the object type "${name}" has the key "${repeated[0]}" twice`);
  return keys;
}

/**
 * The keys that go with some alternatives only. One name may have several meanings.
 * @param {string} name
 */
export function dependentKeysOf(name) {
  const uses = partsOf(name)
    .flatMap(alternativesIn)
    .flatMap((owner) => Object.entries(owner.with ?? {}).map(([name, key]) => ({ name, key, owner })));
  return Map.groupBy(uses, ({ name }) => name);
}

/** @type {(name: string) => string[]} */
export const keyNamesOf = (name) => [...commonKeysOf(name).map(([key]) => key), ...dependentKeysOf(name).keys()];

/**
 * What a list or a map holds in the end, or else the type itself.
 * @type {(type: Type) => Type}
 */
export const innermost = (type) => (type.of ? innermost(type.of) : type);

/**
 * The innermost types of an object's keys.
 * @param {string} name
 */
const typesIn = (name) =>
  [
    ...commonKeysOf(name).map(([, key]) => key),
    ...[...dependentKeysOf(name).values()].flat().map(({ key }) => key),
  ].map(innermost);

/**
 * The object types that can appear inside those that are named, at any depth.
 * @param {string[]} names
 */
export function objectTypesInside(names) {
  const found = new Set(names.flatMap(typesIn).flatMap(({ object }) => object ?? []));
  for (const name of found) for (const { object } of typesIn(name)) if (object) found.add(object);
  return found;
}

/** The types that objects in a pack have. The others are only included by these. */
export const CONCRETE_TYPES = ["pack", ...objectTypesInside(["pack"])];

/** @type {Choice[]} */
export const CHOICES = [
  ...new Set([
    ...Object.values(OBJECT_TYPES).flatMap(({ oneOf }) => oneOf ?? []),
    ...CONCRETE_TYPES.flatMap(typesIn).flatMap(({ choice }) => choice ?? []),
  ]),
];
