// The JSON Schema of a pack. A child pack may give part of an object, so each object type has two schemas: one for
// its keys and their values, and one under `complete` for what it must have where no parent can supply it.
import { LIMIT } from "../../pack/limits.js";
import { notice } from "../files.js";
import {
  alternativesIn,
  commonKeysOf,
  CONCRETE_TYPES,
  dependentKeysOf,
  keyNamesOf,
  objectType,
  objectTypesInside,
  partsOf,
  SOURCE,
} from "./definitions.js";

/** @import { Key, Type } from "../../pack/types.js" */
/** @import { Alternative } from "./definitions.js" */
/** @typedef {Record<string, unknown>} Schema */

// Null leaves a key out or removes the parent's, and for_each fills in a {name}. So most values may be either.
const PLACEHOLDER = "\\{[^{}]+\\}";
/** @type {(type: string) => Schema} */
const orPlaceholder = (type) => ({ type: [type, "string", "null"], pattern: `^${PLACEHOLDER}$` });
/** @type {(type: string) => Schema} */
const orFormula = (type) => ({ type: [type, "string", "null"], maxLength: LIMIT.FORMULA_LENGTH });
const TEMPLATED_TYPES = objectTypesInside(CONCRETE_TYPES.filter((name) => keyNamesOf(name).includes("for_each")));

const SCALARS = {
  placeholder: { type: ["string", "null"], pattern: `^${PLACEHOLDER}$` },
  text: { type: ["string", "null"] },
  id: { type: ["string", "null"], pattern: `^[A-Za-z0-9][A-Za-z0-9_.:-]{0,${LIMIT.ID_LENGTH - 1}}$|${PLACEHOLDER}` },
  identifier: { type: "string", pattern: `^[A-Za-z_][A-Za-z0-9_]{0,${LIMIT.ID_LENGTH - 1}}$` },
  tag: {
    type: ["string", "null"],
    maxLength: LIMIT.TAG_LENGTH,
    pattern: `^[A-Za-z0-9_-]+(\\.[A-Za-z0-9_-]+)*$|${PLACEHOLDER}`,
  },
  flag: orPlaceholder("boolean"),
  number: orFormula("number"),
  integer: orFormula("integer"),
  formula: orFormula("number"),
};

/** @type {(name: string) => Schema} */
const ref = (name) => ({ $ref: `#/$defs/${name}` });
/** @type {(names: string[]) => Schema} */
const anyRequired = (names) => ({ anyOf: names.map((name) => ({ required: [name] })) });
/** @type {(markdown: string) => string} */
const withoutLinks = (markdown) => markdown.replaceAll(/\[([^[\]]+)\]\([^)]+\)/g, "$1");
/** @type {<T>(list: T[]) => T[] | undefined} */
const unlessEmpty = (list) => (list.length > 0 ? list : undefined);

/**
 * @param {Type} type
 * @returns {Schema}
 */
function valueSchema(type) {
  const { min, max, of = type } = type;
  switch (type.type) {
    case "id":
    case "identifier":
    case "tag":
    case "flag":
      return ref(type.type);
    case "text":
      return { ...ref("text"), maxLength: max };
    case "true":
      return { anyOf: [{ const: true }, ref("placeholder")] };
    case "number":
    case "seconds":
    case "integer":
    case "formula":
      return { ...ref(type.type === "seconds" ? "number" : type.type), minimum: min, maximum: max };
    case "choice":
      return { anyOf: [{ enum: Object.keys(type.choice?.values ?? {}) }, ref("placeholder")] };
    case "object":
      return ref(`${type.object}`);
    case "variables":
      return { type: ["object", "null"], maxProperties: max };
    case "pair":
      return { ...orPlaceholder("array"), items: valueSchema(of), minItems: 2, maxItems: 2 };
    case "map":
      return {
        type: ["object", "null"],
        additionalProperties: valueSchema(of),
        propertyNames: type.names && valueSchema(type.names),
        maxProperties: max,
      };
    case "list": {
      // A child's list replaces its parent's, so its items must be complete. A lone item merges.
      const item = valueSchema(of);
      const complete = type.mergesByRow ? undefined : completeness(of);
      const items = complete ? { allOf: [item, complete] } : item;
      const most = type.mergesByRow ? undefined : max;
      return { if: { type: "array" }, then: { items, minItems: min, maxItems: most }, else: item };
    }
  }
}

/** @type {(key: Key) => Schema} */
const keySchema = (key) => ({ description: withoutLinks(key.description), ...valueSchema(key), default: key.default });

/** @param {string} name */
function propertiesOf(name) {
  const dependent = [...dependentKeysOf(name)].map(([key, uses]) => {
    const description = uses.map(({ key, owner }) => `With \`${owner.name}\`: ${withoutLinks(key.description)}`);
    const distinct = new Map(uses.map(({ key }) => [JSON.stringify(valueSchema(key)), valueSchema(key)]));
    const schemas = [...distinct.values()];
    return [key, { description: description.join("\n"), ...(schemas.length > 1 ? { anyOf: schemas } : schemas[0]) }];
  });
  return Object.fromEntries([...commonKeysOf(name).map(([name, key]) => [name, keySchema(key)]), ...dependent]);
}

/** @param {string} name */
function objectSchema(name) {
  const { keys, shorthand } = objectType(name);
  const members = { properties: propertiesOf(name), additionalProperties: false };
  if (shorthand) return { if: { type: "object" }, then: members, else: valueSchema(keys[shorthand]) };
  return { ...(TEMPLATED_TYPES.has(name) ? orPlaceholder("object") : { type: ["object", "null"] }), ...members };
}

/**
 * What a value needs beyond `valueSchema` where nothing merges into it.
 * @param {Type} type
 * @returns {Schema | undefined}
 */
function completeness(type) {
  if (type.object) return ref(`complete/$defs/${type.object}`);
  const item = type.of && completeness(type.of);
  if (!item) return undefined;
  if (type.type === "map") return { additionalProperties: item };
  return type.mergesByRow ? { ...item, items: item } : item;
}

/** @type {(keys: [string, Key][]) => string[] | undefined} */
const requiredAmong = (keys) => unlessEmpty(keys.filter(([, key]) => key.required).map(([name]) => name));

/** @type {(keys: [string, Key][]) => Schema | undefined} */
function nestedCompleteness(keys) {
  const nested = keys.map(([name, key]) => [name, completeness(key)]).filter(([, schema]) => schema);
  return nested.length > 0 ? Object.fromEntries(nested) : undefined;
}

/**
 * Holds for an object that takes this alternative.
 * @type {(alternative: Alternative) => Schema}
 */
const takes = ({ name, selector }) => ({
  required: [selector ?? name],
  properties: selector ? { [selector]: { const: name } } : { [name]: { not: { type: "null" } } },
});

/** @type {(alternative: Alternative) => Schema[]} */
function rulesOf(alternative) {
  const keys = Object.entries(alternative.with ?? {});
  const then = {
    required: requiredAmong(keys),
    properties: nestedCompleteness(keys),
    propertyNames: alternative.without && { not: { enum: alternative.without } },
  };
  return Object.values(then).some(Boolean) ? [{ if: takes(alternative), then }] : [];
}

/**
 * A key that goes with some alternatives needs one of them, or a placeholder that may become one.
 * @param {string} name
 */
function dependenciesOf(name) {
  const dependencies = [...dependentKeysOf(name)].map(([key, uses]) => {
    const owners = uses.map(({ owner }) => owner.name);
    const { selector } = uses[0].owner;
    if (!selector) return [key, anyRequired(owners)];
    return [key, { properties: { [selector]: { anyOf: [{ enum: owners }, ref("placeholder")] } } }];
  });
  return dependencies.length > 0 ? Object.fromEntries(dependencies) : undefined;
}

/** @param {string} name */
function completeSchema(name) {
  const keys = commonKeysOf(name);
  const needs = partsOf(name).flatMap(({ oneOf, needsAnyOf }) =>
    [oneOf && Object.keys(oneOf.values), needsAnyOf].filter((names) => names !== undefined),
  );
  return {
    required: objectType(name).hasDefaults ? undefined : requiredAmong(keys),
    properties: nestedCompleteness(keys),
    allOf: unlessEmpty([...needs.map(anyRequired), ...partsOf(name).flatMap(alternativesIn).flatMap(rulesOf)]),
    dependentSchemas: dependenciesOf(name),
  };
}

/** @type {(name: string) => Schema} */
const completeUnlessExtending = (name) =>
  objectType(name).keys.extends ? { if: { required: ["extends"] }, else: completeSchema(name) } : completeSchema(name);

export function packSchema() {
  const nested = CONCRETE_TYPES.filter((name) => name !== "pack");
  /** @type {(schemaOf: (name: string) => Schema) => Schema} */
  const forEachType = (schemaOf) => Object.fromEntries(nested.map((name) => [name, schemaOf(name)]));
  return {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    $comment: notice(SOURCE),
    title: "combatd rule pack",
    description:
      "Times are in seconds. Where a list is wanted, one item may stand alone. " +
      "`combatd check` also verifies names and formulas.",
    type: "object",
    required: ["name"],
    properties: propertiesOf("pack"),
    additionalProperties: false,
    if: { required: ["extends"] },
    else: ref("complete"),
    $defs: {
      ...SCALARS,
      ...forEachType(objectSchema),
      complete: { ...completeSchema("pack"), $defs: forEachType(completeUnlessExtending) },
    },
  };
}
