// Loads proto/definitions, and throws on a mistake with the place where it stands.
/** @import { Field, Group, Protocol, Value } from "./model.js" */
import { readText, YAML } from "../files.js";

export const SOURCE = "proto/definitions";
export const FIRST_DATA_VERSION = 1;

const FILES = ["limits", "types", "groups", "events", "commands", "setup", "problems", "close-codes"];
const SHARED_KINDS = ["id", "tag", "text", "choice", "boolean", "number", "integer", "seconds", "point", "direction"];
const VALUE_KEYS = ["description", "min", "max", "default", "choices", "of"];
const EVENT_FIELDS = {
  kinds: [...SHARED_KINDS, "flag", "vector"],
  keys: ["required", "since", "nullable", "annotation"],
  reserved: ["seq", "time", "type", "command"],
};
const REQUEST_FIELDS = {
  kinds: [...SHARED_KINDS, "duration", "ids", "tags", "numbers", "list"],
  keys: ["required", "since"],
  reserved: ["type", "player"],
};

/** @typedef {Record<string, any>} Yaml */

/** @type {(condition: unknown, place: string, message: string) => asserts condition} */
const check = (condition, place, message) => {
  if (!condition) throw new Error(`${SOURCE}: ${place}: ${message}`);
};

/** @param {string} place @param {Yaml} entry @param {string[]} required @param {string[]} optional */
function checkKeys(place, entry, required, optional) {
  for (const key of Object.keys(entry)) check([...required, ...optional].includes(key), place, `unknown key "${key}"`);
  for (const key of required) check(key in entry, place, `"${key}" is required`);
}

/** @param {string} place @param {Yaml} entry @param {Yaml} files @returns {Omit<Value, "name">} */
function resolveValue(place, { type, ...rest }, files) {
  const value = { ...rest, kind: type };
  for (const key of ["min", "max"].filter((key) => typeof rest[key] === "string")) {
    const limit = files.limits[rest[key].replace(/^-/, "")];
    check(limit !== undefined, place, `unknown limit "${rest[key]}"`);
    Object.assign(value, { [key]: rest[key].startsWith("-") ? -limit : limit });
  }
  check((type === "choice") === "choices" in rest, place, 'a choice, and nothing else, has "choices"');
  check(type !== "list" || rest.of in files.setup, place, '"of" must name a record of setup.yaml');
  return value;
}

/** @param {string} name @param {Yaml} files @returns {Value} */
function resolveType(name, files) {
  checkKeys(name, files.types[name], ["type"], VALUE_KEYS);
  return { name, ...resolveValue(name, files.types[name], files) };
}

/** @param {string} owner @param {Yaml} entries @param {typeof EVENT_FIELDS} rules @param {Yaml} files */
function resolveFields(owner, entries, rules, files) {
  /** @type {Field<any>[]} */
  const fields = Object.entries(entries ?? {}).flatMap(([name, entry]) => {
    const place = `${owner}.${name}`;
    check(/^[a-z][a-z0-9_]*$/.test(name) && !rules.reserved.includes(name), place, "a field cannot have this name");
    if (entry.include && rules === EVENT_FIELDS) {
      checkKeys(place, entry, ["include"], []);
      check(files.groups[entry.include]?.fields, place, `no group "${entry.include}" has fields of its own`);
      const included = { group: entry.include, as: name };
      return resolveFields(entry.include, files.groups[entry.include].fields, rules, files).map((field) => ({
        ...field,
        included,
      }));
    }
    const namedType = entry.type in files.types ? resolveType(entry.type, files) : undefined;
    checkKeys(place, entry, ["type"], [...rules.keys, ...(namedType ? ["description"] : VALUE_KEYS)]);
    const value = namedType
      ? { ...namedType, description: undefined, ...entry, namedType }
      : resolveValue(place, entry, files);
    check(rules.kinds.includes(value.kind), place, `the type must be one of ${rules.kinds.join(", ")}`);
    return { since: FIRST_DATA_VERSION, ...value, name };
  });
  for (const field of fields)
    check(fields.find(({ name }) => name === field.name) === field, owner, `has "${field.name}" twice`);
  return fields;
}

/** @param {string} owner @param {Yaml} entries @param {Yaml} files */
function resolveRequestFields(owner, entries, files) {
  const fields = resolveFields(owner, entries, REQUEST_FIELDS, files);
  for (const { name, kind, min, max } of fields) {
    const isNumber = ["number", "integer", "seconds", "duration"].includes(kind);
    const isList = ["ids", "tags", "list"].includes(kind);
    check(!isNumber || min !== undefined, `${owner}.${name}`, '"min" is required');
    check(!(isNumber || isList) || max !== undefined, `${owner}.${name}`, '"max" is required');
  }
  return fields;
}

/**
 * @param {Yaml} entries @param {string[]} required @param {string[]} optional
 * @param {number} [first] Where the numbers begin, if they must have no gaps.
 * @returns {any[]}
 */
function resolveNumbered(entries, required, optional, first) {
  const list = Object.entries(entries).map(([name, entry]) => {
    checkKeys(name, entry, ["number", "description", ...required], ["since", ...optional]);
    return { name, since: FIRST_DATA_VERSION, ...entry };
  });
  list.sort((a, b) => a.number - b.number);
  list.forEach(({ name, number }, index) => {
    check(number !== list[index - 1]?.number, name, `its number is that of ${list[index - 1]?.name}`);
    if (first !== undefined) check(number === first + index, name, `the next free number is ${first + index}`);
  });
  return list;
}

/** @param {Yaml} files @returns {Protocol["events"]} */
function resolveEvents(files) {
  return resolveNumbered(files.events, ["sentence"], ["fields"], 0).map((event) => {
    const fields = resolveFields(event.name, event.fields, EVENT_FIELDS, files);
    const names = fields.map(({ name }) => name);
    for (const [, name] of event.sentence.matchAll(/\{(.*?)\}/g))
      check(
        ["unit", "one_unit"].includes(name) || names.includes(name),
        event.name,
        `the sentence names "${name}", which is not one of its fields`,
      );
    const withoutFields = event.sentence.replace(/\{\w+\}/g, "");
    check(/^([^[\]{}|]|\[[^[\]{}]*\])+$/.test(withoutFields), event.name, "the sentence's brackets do not match");
    return { ...event, fields };
  });
}

/** @param {Yaml} files @returns {Protocol["commands"]} */
function resolveCommands(files) {
  return resolveNumbered(files.commands, ["sender"], ["path", "fields"], 0).map((command) => {
    check(["player", "backend"].includes(command.sender), command.name, "the sender must be player or backend");
    const fields = resolveRequestFields(command.name, { id: { type: "CommandId" }, ...command.fields }, files);
    return { ...command, fields };
  });
}

/** @param {string} name @param {Protocol["events"]} events @param {Yaml} files @returns {Group} */
function resolveGroup(name, events, files) {
  const { description, fields, event, without = [] } = files.groups[name];
  checkKeys(name, files.groups[name], ["description", event ? "event" : "fields"], event ? ["without"] : []);
  if (!event) return { name, description, fields: resolveFields(name, fields, EVENT_FIELDS, files) };
  const source = events.find((other) => other.name === event);
  check(source, name, `unknown event "${event}"`);
  return { name, description, event, fields: source.fields.filter((field) => !without.includes(field.name)) };
}

/** @param {Yaml} files @returns {Protocol["closeCodes"]} */
function resolveCloseCodes(files) {
  return resolveNumbered(files["close-codes"], ["reason"], []).map((code) => {
    /** @param {string} text */
    const withLimits = (text) =>
      text.replace(/\{(\w+)\}/g, (_, limit) => {
        check(limit in files.limits, code.name, `unknown limit "${limit}"`);
        return files.limits[limit];
      });
    return { ...code, reason: withLimits(code.reason), description: withLimits(code.description) };
  });
}

/** Each file's contents, by its name without `.yaml`. @returns {Yaml} */
export const readDefinitions = () =>
  Object.fromEntries(FILES.map((name) => [name, YAML.parse(readText(`${SOURCE}/${name}.yaml`))]));

/** @param {Yaml} files @returns {Protocol} */
export function resolveDefinitions(files) {
  const events = resolveEvents(files);
  return {
    limits: files.limits,
    types: Object.keys(files.types).map((name) => resolveType(name, files)),
    groups: Object.keys(files.groups).map((name) => resolveGroup(name, events, files)),
    events,
    commands: resolveCommands(files),
    setup: Object.entries(files.setup).map(([name, record]) => {
      checkKeys(name, record, ["description", "fields"], []);
      return { name, description: record.description, fields: resolveRequestFields(name, record.fields, files) };
    }),
    problems: resolveNumbered(files.problems, ["status"], [], 1),
    closeCodes: resolveCloseCodes(files),
  };
}

/** `skill_started` as `SkillStarted`. @param {string} name */
export const pascalCase = (name) => name.replace(/(?:^|_)(.)/g, (_, letter) => letter.toUpperCase());

/** A value's description, with its default. @param {Value} value */
export const describe = ({ description, default: value }) =>
  [description, value !== undefined && `Default: \`${value}\`.`].filter(Boolean).join(" ");
