// The compiler's tables: an enum for each choice, and a KeySpec (service/rules/compiler/key_spec.h) for each key.
import { OBJECT_TYPES } from "../../pack/index.js";
import { notice } from "../files.js";
import { alternativesIn, alternativesOf, CHOICES, CONCRETE_TYPES, keyNamesOf, SOURCE } from "./definitions.js";

/** @import { Choice, Key, Type, Variant } from "../../pack/types.js" */

const BANNER = `/* ${notice(SOURCE)} */`;
const C_KEYWORDS = new Set(
  `auto bool break case const continue default do double else enum false float for goto if int long return short
   signed static struct switch true union void while`.split(/\s+/),
);

/** @type {(key: string) => string} */
const memberName = (key) => (C_KEYWORDS.has(key) ? `${key}_` : key.replace("$", ""));
/** @type {(name: string) => string} */
const upperSnake = (name) => name.replaceAll(/(?<=[a-z])(?=[A-Z])/g, "_").toUpperCase();
/** @type {(name: string) => string} */
const pascalCase = (name) => name.toLowerCase().replaceAll(/(?:^|_)(.)/g, (_, letter) => letter.toUpperCase());
/** @type {(choice: Choice) => string} */
const countOf = (choice) => `${upperSnake(choice.name)}_COUNT`;
/** @type {(symbol: string, names: string[]) => string} */
const nameList = (symbol, names) => `static const char *const ${symbol}[] = {"${names.join('", "')}", nullptr};`;

/** Each object type's own keys, and those that go with each alternative. */
const KEY_TABLES = [
  ...new Map(
    Object.entries(OBJECT_TYPES).flatMap(([name, type]) => [
      /** @type {const} */ ([`${name.toUpperCase()}_KEYS`, Object.entries(type.keys)]),
      ...alternativesIn(type).map(
        (value) => /** @type {const} */ ([`${value.constant}_KEYS`, Object.entries(value.with ?? {})]),
      ),
    ]),
  ),
].filter(([, keys]) => keys.length > 0);

/** The keys whose values are objects with names that a pack chooses, or lists of those. */
const MAP_KEYS = new Set(
  KEY_TABLES.flatMap(([, keys]) =>
    keys.filter(([, key]) => key.type === "map" || key.of?.type === "variables").map(([name]) => name),
  ),
);

const ONE_OF_TABLES = Object.entries(OBJECT_TYPES).flatMap(([name, { oneOf }]) =>
  oneOf ? [{ declaration: `const KeySpec ${name.toUpperCase()}_ONE_OF[${countOf(oneOf)}]`, oneOf }] : [],
);

/** @type {(type: Type, value: Key["default"]) => string | false} */
function defaultField({ choice }, value) {
  if (value === undefined) return false;
  if (!choice) return typeof value === "string" ? `.default_text = "${value}"` : `.default_number = ${value}`;
  const chosen = alternativesOf(choice).find(({ name }) => name === value);
  if (!chosen) throw new Error(`the default "${value}" is not a value of ${choice.name}`);
  return `.default_number = ${chosen.constant}`;
}

/** @type {(bound: number) => string} */
const literal = (bound) => (Math.abs(bound) >= 1e6 ? bound.toExponential() : `${bound}`).replace("+", "");

/**
 * A list's default is one item, so it goes to the item's spec.
 * @param {Type & Partial<Key>} key
 * @param {string} [name]
 * @param {string[]} [more] further members
 * @returns {string}
 */
function initializer(key, name, more = []) {
  const fields = [
    name && `.name = "${name}"`,
    key.required && ".required = true",
    key.min && `.min = ${literal(key.min)}`,
    key.max && `.max = ${literal(key.max)}`,
    key.choice && `.choices = ${upperSnake(key.choice.name)}_NAMES`,
    key.object && `.known_keys = ${key.object.toUpperCase()}_KEY_NAMES`,
    key.of
      ? `.item = &(const KeySpec)${initializer({ ...key.of, default: key.default })}`
      : defaultField(key, key.default),
    key.operand && `.operand = OPERAND_${key.operand.toUpperCase()}`,
    ...more,
  ];
  return `{${fields.filter(Boolean).join(", ")}}`;
}

/**
 * A row of a `oneOf` table. An action's verb lists the keys that go with it, so that one loop reads every action.
 * @param {Choice} oneOf
 * @param {{ name: string, constant: string }} alternative
 */
function oneOfRow(oneOf, { name, constant }) {
  const key = /** @type {Key & Variant} */ (oneOf.values[name]);
  if (oneOf !== OBJECT_TYPES.action.oneOf) return `[${constant}] = ${initializer(key, name)},`;
  const others = Object.entries(key.with ?? {});
  const incomplete = [/** @type {const} */ ([name, key]), ...others].find(([, { operand }]) => !operand);
  if (incomplete) throw new Error(`the action "${name}": "${incomplete[0]}" needs an operand`);
  const pointers = [...others.map(([other]) => `&${constant}_KEYS.${memberName(other)}`), "nullptr"];
  return `[${constant}] = ${initializer(key, name, [`.with = (const KeySpec *const[]){${pointers.join(", ")}}`])},`;
}

export function choicesHeader() {
  const enums = CHOICES.map((choice) => {
    const constants = alternativesOf(choice).map(({ constant }) => constant);
    return `typedef enum { ${constants.join(", ")} } ${choice.name};
            constexpr int ${countOf(choice)} = ${constants.length};`;
  });
  return `${BANNER}\n#pragma once\n\n${enums.join("\n\n")}\n`;
}

export function keysHeader() {
  const tables = KEY_TABLES.map(([symbol, keys]) => {
    const members = keys.map(([name]) => memberName(name)).join(", ");
    return `extern const struct ${pascalCase(symbol)} { KeySpec ${members}; } ${symbol};`;
  });
  return `${BANNER}
    #pragma once

    #include "rules/choices.h"
    #include "rules/compiler/key_spec.h"

    constexpr int MAX_OBJECT_KEYS = ${Math.max(...CONCRETE_TYPES.map((name) => keyNamesOf(name).length))};

    extern const KeySpec PACK_SPEC;
    /* The keys under which a pack chooses the names. It ends with nullptr. */
    extern const char *const MAP_KEY_NAMES[];
    ${ONE_OF_TABLES.map(({ declaration }) => `extern ${declaration};`).join("\n")}

    ${tables.join("\n\n")}\n`;
}

export function keysSource() {
  const oneOfs = new Set(ONE_OF_TABLES.map(({ oneOf }) => oneOf.name));
  const names = [
    ...CHOICES.filter(({ name }) => !oneOfs.has(name)).map(({ name, values }) =>
      nameList(`${upperSnake(name)}_NAMES`, Object.keys(values)),
    ),
    ...CONCRETE_TYPES.map((name) => nameList(`${name.toUpperCase()}_KEY_NAMES`, keyNamesOf(name))),
  ];
  const arrays = ONE_OF_TABLES.map(({ declaration, oneOf }) => {
    const rows = alternativesOf(oneOf).map((alternative) => oneOfRow(oneOf, alternative));
    return `${declaration} = {${rows.join("\n")}};`;
  });
  const tables = KEY_TABLES.map(([symbol, keys]) => {
    const rows = keys.map(([name, key]) => `.${memberName(name)} = ${initializer(key, name)},`);
    return `const struct ${pascalCase(symbol)} ${symbol} = {${rows.join("\n")}};`;
  });
  return `${BANNER}
    #include "rules/generated/keys.h"

    ${names.join("\n")}

    const char *const MAP_KEY_NAMES[] = {"${[...MAP_KEYS].join('", "')}", nullptr};

    const KeySpec PACK_SPEC = ${initializer({ type: "object", object: "pack" })};

    ${[...arrays, ...tables].join("\n\n")}\n`;
}
