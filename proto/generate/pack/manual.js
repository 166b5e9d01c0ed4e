// The manual's tables of keys. A page starts each with `<!-- generated from proto/pack: keys NAME... -->`, for the own
// keys of those object types, or with `values NAME`, for a choice, and ends it with `<!-- end -->`.
import { OBJECT_TYPES } from "../../pack/index.js";
import { LIMIT } from "../../pack/limits.js";
import { readText } from "../files.js";
import { alternativesOf, CHOICES, objectType, SOURCE } from "./definitions.js";

/** @import { Key, Type } from "../../pack/types.js" */

const PAGES = [
  "docs/rules-reference.md",
  "docs/skills.md",
  "docs/skill-controls.md",
  "docs/places.md",
  "docs/matches.md",
  "docs/turns.md",
  "docs/modes.md",
];
const TABLE = /(<!-- generated from \S+: (keys|values) ([\w ]+) -->\n).*?(<!-- end -->)/gs;
const HEADER = "| Key | Value | Default | Meaning |\n|---|---|---|---|";

/** The widest ranges go without saying: docs/limits.md has them. */
const USUAL_BOUNDS = [LIMIT.NUMBER, LIMIT.COORDINATE, LIMIT.DURATION_SECONDS];

/** @type {(text: unknown) => string} */
const code = (text) => `\`${text}\``;

/** @param {Type} type */
function rangeText({ type, min = -LIMIT.NUMBER, max = LIMIT.NUMBER }) {
  if (!USUAL_BOUNDS.includes(max)) return `, ${min} to ${max}`;
  return USUAL_BOUNDS.includes(-min) || (type === "seconds" && min === 0) ? "" : ` ≥ ${min}`;
}

/** @type {(type: Type) => string} */
const orFormula = ({ inPlay, object }) => (!inPlay ? "" : object ? " of formulas" : ", or formula");

/** @type {(type: Type) => string} */
function typeText(type) {
  if (type.label) return type.label;
  const { of = type } = type;
  switch (type.type) {
    case "flag":
      return "boolean";
    case "true":
      return code(true);
    case "number":
    case "integer":
    case "seconds":
    case "formula":
      return type.type + rangeText(type) + orFormula(type);
    case "choice":
      return Object.keys(type.choice?.values ?? {})
        .map(code)
        .join(", ");
    case "object":
      return `${type.object}`.replaceAll("_", " ") + orFormula(type);
    case "variables":
      return "object";
    case "list":
      return `list${Number(type.max) < 10 && !of.choice ? ` (up to ${type.max})` : ""} of ${typeText(of)}`;
    case "pair":
      return `pair of ${typeText(of)}`;
    case "map":
      return `${typeText(of)}, by ${type.names?.type === "tag" ? "tag" : "name"}`;
    default:
      return type.type;
  }
}

/** @type {(title: string, key: Key) => string} */
function keyRow(title, key) {
  const fallback = key.required ? "required" : key.default === undefined ? "" : code(key.default);
  return `| ${title} | ${typeText(key)} | ${fallback} | ${key.description} |`;
}

/** @param {string[]} names */
function keysTable(names) {
  const keys = names.flatMap((name) => Object.entries(objectType(name).keys));
  return [HEADER, ...keys.map(([name, key]) => keyRow(code(name), key))];
}

/** @param {string} choiceName */
function valuesTable(choiceName) {
  const choice = CHOICES.find(({ name }) => name === choiceName);
  if (!choice) throw new Error(`${SOURCE} has no choice "${choiceName}"`);
  const values = alternativesOf(choice);
  const asKeys = Object.values(OBJECT_TYPES).find(({ oneOf }) => oneOf === choice)?.oneOf?.values;
  if (!asKeys && !values.some((value) => value.with))
    return [
      "| Value | Meaning |\n|---|---|",
      ...values.map((value) => `| ${code(value.name)} | ${value.description} |`),
    ];
  const rows = values.flatMap(({ name, description, with: keys = {} }) => [
    asKeys ? keyRow(code(name), asKeys[name]) : `| ${code(`"${name}"`)} | | | ${description} |`,
    ...Object.entries(keys).map(([name, key]) => keyRow(`↳ ${code(name)}`, key)),
  ]);
  return [HEADER, ...rows];
}

/** Each page with its tables filled in. Throws if a key is in none of them. */
export function manualPages() {
  const unlisted = new Set([
    ...Object.keys(OBJECT_TYPES).filter((name) => Object.keys(OBJECT_TYPES[name].keys).length > 0),
    ...CHOICES.filter(({ values }) => Object.values(values).some((value) => value.description || value.with)).map(
      ({ name }) => name,
    ),
  ]);
  const pages = PAGES.map((path) => {
    const text = readText(path).replaceAll(TABLE, (_, start, kind, /** @type {string} */ names, end) => {
      for (const name of names.split(" ")) unlisted.delete(name);
      const table = (kind === "keys" ? keysTable(names.split(" ")) : valuesTable(names)).join("\n");
      return `${start}\n${table.replaceAll(`](${path.replace("docs/", "")}#`, "](#")}\n\n${end}`;
    });
    return { path, text };
  });
  if (unlisted.size > 0) throw new Error(`none of ${PAGES.join(", ")} has a table for ${[...unlisted].join(", ")}`);
  return pages;
}
