// The service's enums, structs and tables.
/** @import { CommandType, EventKind, EventType, Field, Numbered, Protocol, RequestKind, SetupRecord } from "./model.js" */
import { notice } from "../files.js";
import { FIRST_DATA_VERSION, pascalCase, SOURCE } from "./definitions.js";

/** Each kind's C type, and its EventValueKind. @type {Record<EventKind, [string, string]>} */
const EVENT_VALUES = {
  id: ["const char *", "TEXT"],
  tag: ["const char *", "TEXT"],
  text: ["const char *", "TEXT"],
  choice: ["const char *", "TEXT"],
  boolean: ["const bool *", "OPTIONAL_BOOL"],
  flag: ["bool", "BOOL"],
  number: ["double", "NUMBER"],
  integer: ["int64_t", "INTEGER"],
  seconds: ["int64_t", "SECONDS"],
  point: ["const Vec3 *", "VECTOR"],
  direction: ["const Vec3 *", "VECTOR"],
  vector: ["const Vec3 *", "VECTOR"],
};

/** Each kind's C type, and its FieldKind. @type {Record<RequestKind, [string, string]>} */
const REQUEST_VALUES = {
  id: ["const char *", "ID"],
  tag: ["const char *", "TAG"],
  text: ["const char *", "TEXT"],
  choice: ["const char *", "CHOICE"],
  boolean: ["MaybeBool", "BOOL"],
  number: ["MaybeNumber", "NUMBER"],
  integer: ["MaybeInteger", "INTEGER"],
  seconds: ["MaybeInteger", "TIME"],
  duration: ["MaybeInteger", "DURATION"],
  point: ["MaybeVector", "POINT"],
  direction: ["MaybeVector", "DIRECTION"],
  ids: ["Strings", "IDS"],
  tags: ["Strings", "TAGS"],
  numbers: ["NamedNumbers", "NUMBERS"],
  list: ["SPAN", "RECORDS"],
};

/** @template T @param {T[]} items @param {(item: T) => string} write */
const lines = (items, write) => items.map(write).join("\n");
const quoted = JSON.stringify;
/** @param {string} prefix @param {{name: string}} item */
const constant = (prefix, { name }) => `${prefix}_${name.toUpperCase()}`;
/** @param {string} prefix @param {Numbered[]} items */
const enumerators = (prefix, items) => lines(items, (item) => `${constant(prefix, item)} = ${item.number},`);
/** @param {string[]} names */
const stringList = (names) => `{${names.map((name) => quoted(name)).join(", ")}, nullptr}`;
/** `EntitySetup` and `entity_setup` as `ENTITY_SETUP_FIELDS`. @param {string} name */
const tableName = (name) => `${name.replace(/\B[A-Z]/g, "_$&").toUpperCase()}_FIELDS`;
/** @param {Field} field */
const memberName = ({ name, kind }) => (kind === "seconds" || kind === "duration" ? `${name}_ms` : name);

/** @param {Field<EventKind>} field */
const eventValue = ({ kind, required }) => EVENT_VALUES[kind === "boolean" && required ? "flag" : kind];
/** @param {Field<EventKind>[]} fields */
const storedFields = (fields) => fields.filter((field) => !field.annotation);

/** @param {string} name @param {string} description @param {Field<EventKind>[]} fields */
function eventStruct(name, description, fields) {
  const members = storedFields(fields).map((field) =>
    field.included
      ? `${field.included.group}Fields ${field.included.as};`
      : `${eventValue(field)[0]} ${memberName(field)};`,
  );
  // C has no empty structs.
  return `/* ${description} */\ntypedef struct {${[...new Set(members)].join("\n") || "char unused;"}} ${name};\n`;
}

/** @param {Protocol} protocol */
const eventFieldsHeader = ({ groups, events }) => `#pragma once

#include "base/vector.h"
#include <stdint.h>

${lines(
  groups.filter((group) => !group.event),
  ({ name, description, fields }) => eventStruct(`${name}Fields`, description, fields),
)}
${lines(events, ({ name, description, fields }) => eventStruct(`${pascalCase(name)}Event`, description, fields))}`;

/** @param {Numbered} event */
const eventMacro = (event) =>
  `#define ${event.name.toUpperCase()}_EVENT(...) (&(Event){${constant("EVENT", event)}, .${event.name} = {__VA_ARGS__}})`;

/** @param {string} name @param {string[]} rows */
const table = (name, rows) => `${name}[] = {\n${[...rows, "{},"].join("\n")}\n};\n`;

/** @param {Protocol} protocol */
const eventTypesHeader = ({ events }) => `#pragma once

#include "engine/event_fields.h"

typedef enum {
${enumerators("EVENT", events)}
EVENT_TYPE_COUNT
} EventType;

/* An optional field that is zero or nullptr is left out. Pointers last only as long as the observer's call. */
typedef struct {
EventType type;
int64_t seq, time_ms;
const char *command;
union {
${lines(events, ({ name }) => `${pascalCase(name)}Event ${name};`)}
};
} Event;

/* Each gives a pointer to an event that lasts to the end of the block. A field of another type does not compile. */
${lines(events, eventMacro)}
`;

/** @param {Protocol} protocol */
function eventSpecs({ events }) {
  /** @param {string} event @param {Field<EventKind>} field */
  const row = (event, field) => {
    const member = [event, field.included?.as, memberName(field)].filter(Boolean).join(".");
    const presence = field.required ? "REQUIRED" : "OPTIONAL";
    return `${presence}(${quoted(field.name)}, EVENT_VALUE_${eventValue(field)[1]}, ${member}, ${field.since}),`;
  };
  /** @param {EventType} event */
  const fieldTable = ({ name, fields }) =>
    table(
      `static const EventField ${tableName(name)}`,
      storedFields(fields).map((field) => row(name, field)),
    );
  /** @param {EventType} event */
  const spec = (event) => {
    const values = [quoted(event.name), tableName(event.name), event.since, quoted(event.sentence)];
    return `[${constant("EVENT", event)}] = {${values.join(", ")}},`;
  };
  return `#include "wire/event_specs.h"

#define FIELD(name, kind, member, since, required) \\
{name, ",\\"" name "\\":", sizeof(name) + 3, kind, offsetof(Event, member), required, since}
#define REQUIRED(...) FIELD(__VA_ARGS__, true)
#define OPTIONAL(...) FIELD(__VA_ARGS__, false)

${lines(events, fieldTable)}
const EventSpec EVENT_SPECS[EVENT_TYPE_COUNT] = {
${lines(events, spec)}
};
`;
}

/** @param {Field<RequestKind>} field */
const requestMember = (field) =>
  `${field.of ? `SPAN(${field.of})` : REQUEST_VALUES[field.kind][0]} ${memberName(field)};`;

/** @param {SetupRecord} record */
const setupStruct = ({ name, description, fields }) =>
  `/* ${description} */\ntypedef struct {${lines(fields, requestMember)}} ${name};\n`;

/**
 * Commands share one struct, so the compiler refuses two fields of one name whose types differ.
 * @param {Protocol} protocol
 */
const commandHeader = ({ commands, setup }) => `#pragma once

#include "engine/command_values.h"

typedef enum : uint8_t {
${enumerators("COMMAND", commands)}
COMMAND_TYPE_COUNT
} CommandType;

${lines(setup, setupStruct)}
/* The fields of every command. Strings are borrowed, and nullptr where left out; the battle resolves them. */
typedef struct {
CommandType type;
const char *player; /* the entity whose player sent it; nullptr for the backend */
${[...new Set(commands.flatMap(({ fields }) => fields.map(requestMember)))].join("\n")}
} Command;
`;

/** @param {Field<RequestKind>} field @param {string} offset @param {boolean} [required] */
function requestRow(field, offset, required) {
  const { name, kind, min, max, choices, of } = field;
  const values = [
    quoted(name),
    `FIELD_${REQUEST_VALUES[kind][1]}`,
    offset,
    required && ".required = true",
    min && `.min = ${min}`,
    max && `.max = ${max}`,
    choices && `.choices = (const char *const[])${stringList(choices)}`,
    of && `.fields = ${tableName(of)}, .record_size = sizeof(${of})`,
  ];
  return `{${values.filter(Boolean).join(", ")}},`;
}

/** @param {CommandType} command */
function commandTable({ name, fields }) {
  // command_read looks for `entity` later, since a player's token may supply it.
  const rows = fields.map((field) =>
    requestRow(field, `AT(${memberName(field)})`, field.required && field.name !== "entity"),
  );
  return table(`static const Field ${tableName(name)}`, ["TYPE_FIELD,", ...rows]);
}

/** @param {CommandType} command */
function commandSpec(command) {
  const needsEntity = command.fields.some(({ name, required }) => name === "entity" && required);
  const flags = `.for_players = ${command.sender === "player"}, .needs_entity = ${needsEntity}`;
  return `[${constant("COMMAND", command)}] = {${tableName(command.name)}, ${flags}},`;
}

/** @param {SetupRecord} record */
function setupTable({ name, fields }) {
  const rows = fields.map((field) => requestRow(field, `offsetof(${name}, ${memberName(field)})`, field.required));
  return table(`const Field ${tableName(name)}`, rows);
}

/** @param {[string, number]} limit */
const limitCheck = ([name, value]) =>
  `static_assert((int64_t)LIMIT_${name} == ${value}, "${SOURCE}/limits.yaml differs");`;

/** @param {Protocol} protocol */
function requestSpecs({ commands, setup, limits, events, groups, problems, closeCodes }) {
  const fieldNames = new Set(commands.flatMap(({ fields }) => fields.map(({ name }) => name)));
  const fields = [...commands, ...setup, ...events, ...groups].flatMap(
    (owner) => /** @type {Field[]} */ (owner.fields),
  );
  const versions = [...commands, ...events, ...problems, ...closeCodes, ...fields].map(({ since }) => since);
  return `#include "wire/request_specs.h"

#include "base/limits.h"
#include "base/version.h"

static_assert(FIRST_DATA_VERSION == ${FIRST_DATA_VERSION} && DATA_VERSION >= ${Math.max(...versions)},
"a definition's \`since\` is above DATA_VERSION");
${lines(Object.entries(limits), limitCheck)}

#define AT(member) offsetof(TypedCommand, command.member)
#define TYPE_FIELD {"type", FIELD_CHOICE, offsetof(TypedCommand, type), .choices = COMMAND_TYPES}

const char *const COMMAND_TYPES[COMMAND_TYPE_COUNT + 1] = ${stringList(commands.map(({ name }) => name))};

const char *const COMMAND_FIELD_NAMES[] = ${stringList([...fieldNames])};

${lines(commands, commandTable)}
const CommandSpec COMMAND_SPECS[COMMAND_TYPE_COUNT] = {
${lines(commands, commandSpec)}
};

${lines(setup, setupTable)}`;
}

/** @param {Protocol} protocol */
const problemHeader = ({ problems }) => `#pragma once

typedef enum {
PROBLEM_NONE = 0,
${enumerators("PROBLEM", problems)}
PROBLEM_FOREIGN, /* one that only a newer node knows */
PROBLEM_COUNT
} ProblemCode;

typedef struct {
const char *name;
int status;
} ProblemSpec;

extern const ProblemSpec PROBLEM_SPECS[PROBLEM_COUNT];
`;

/** @param {Protocol} protocol */
const problemSpecs = ({ problems }) => `#include "base/problem_codes.h"

const ProblemSpec PROBLEM_SPECS[PROBLEM_COUNT] = {
[PROBLEM_NONE] = {"ok", 200},
${lines(problems, (problem) => `[${constant("PROBLEM", problem)}] = {${quoted(problem.name)}, ${problem.status}},`)}
[PROBLEM_FOREIGN] = {"other"},
};
`;

/** @param {Protocol} protocol */
const closeHeader = ({ closeCodes }) => `#pragma once

typedef enum {
CLOSE_NONE = 0,
${enumerators("CLOSE", closeCodes)}
} CloseCode;

/* The text that goes with the code in a close frame. */
const char *close_reason(CloseCode code);
`;

/** @param {Protocol} protocol */
const closeReasons = ({ closeCodes }) => `#include "wire/close_codes.h"

const char *close_reason(CloseCode code) {
switch (code) {
${lines(closeCodes, (code) => `case ${constant("CLOSE", code)}: return ${quoted(code.reason)};`)}
default: return "";
}
}
`;

/** @param {Protocol} protocol */
export const cFiles = (protocol) =>
  Object.entries({
    "service/base/problem_codes.h": problemHeader,
    "service/base/problem_codes.c": problemSpecs,
    "service/engine/command.h": commandHeader,
    "service/engine/event_fields.h": eventFieldsHeader,
    "service/engine/event_types.h": eventTypesHeader,
    "service/wire/close_codes.h": closeHeader,
    "service/wire/close_codes.c": closeReasons,
    "service/wire/event_specs.c": eventSpecs,
    "service/wire/request_specs.c": requestSpecs,
  }).map(([path, write]) => ({ path, text: `/* ${notice(SOURCE)} */\n${write(protocol)}` }));
