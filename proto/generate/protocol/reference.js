// The manual's tables of setups, commands, events and codes.
/** @import { Field, Numbered, Protocol } from "./model.js" */
import { notice } from "../files.js";
import { describe, FIRST_DATA_VERSION, SOURCE } from "./definitions.js";

/** @param {string[]} heads @param {(string | number)[][]} rows */
function table(heads, rows) {
  /** @param {(string | number)[]} cells */
  const line = (cells) => `| ${cells.map((cell) => String(cell).replaceAll("|", "\\|")).join(" | ")} |\n`;
  return `${line(heads)}|${"---|".repeat(heads.length)}\n${rows.map(line).join("")}`;
}

/** @param {string} text @param {{since: number}} item */
const withVersion = (text, { since }) =>
  since > FIRST_DATA_VERSION ? `${text} Since data version ${since}.`.trim() : text;

/** @param {number} number */
const numeral = (number) => number.toLocaleString("en-US", { maximumFractionDigits: 6 });

/** @param {Field} field */
function typeText({ kind, choices, of, min, max, nullable }) {
  /** @type {Partial<Record<Field["kind"], string>>} */
  const names = { ids: "list of ids", tags: "list of tags", numbers: "numbers by name", list: `list of ${of}` };
  const name = choices?.map((choice) => `\`${choice}\``).join(", ") ?? names[kind] ?? kind;
  const from = min === undefined ? "" : ` from ${numeral(min)}`;
  const to = max === undefined ? "" : `${from ? "" : ", up"} to ${numeral(max)}`;
  return name + from + to + (nullable ? " or null" : "");
}

/** @param {Field[]} fields */
function fieldTable(fields) {
  const rows = fields.map((field) => [
    field.required ? `**\`${field.name}\`**` : `\`${field.name}\``,
    typeText(field),
    withVersion(describe({ ...field, description: field.description ?? field.namedType?.description }), field),
  ]);
  return rows.length > 0 ? `\n${table(["Field", "Type", "Meaning"], rows)}` : "";
}

/** @param {Numbered} item @param {string} text @param {Field[]} fields */
const section = (item, text, fields) => `### \`${item.name}\`\n\n${withVersion(text, item)}\n${fieldTable(fields)}`;

/** @param {Protocol["commands"][0]} command */
function commandSection(command) {
  const sender = command.sender === "player" ? "Players and the backend may send it." : "Backend only.";
  const path = command.path ? ` It also has its own path, \`POST /v1/matches/{id}/${command.path}\`.` : "";
  const fields = command.fields.filter(({ name }) => name !== "id");
  return section(command, `${command.description} ${sender}${path}`, fields);
}

/** @param {Protocol} protocol */
export function referenceFiles({ setup, commands, events, problems, closeCodes }) {
  const text = `<!-- ${notice(SOURCE)} -->

# Protocol reference

Every field of a [setup](#setup), a [command](#commands) and an [event](#events), and every
[problem code](#problem-codes) and [close code](#close-codes). [Using the API](api.md) shows how they fit together.

A field in bold is required in a request, and always there in an event. An event leaves out an optional number that is 0.

${table(
  ["Type", "JSON"],
  [
    ["id", "A string of up to 64 letters, digits and `_.:-` that starts with a letter or a digit"],
    ["tag", "A dotted name, such as `Element.Fire`"],
    ["seconds", "A number, exact to a millisecond"],
    ["duration", "Seconds, where 0 is the same as leaving the field out"],
    ["point, direction, vector", '`{"x": 1, "y": 0, "z": 0}`. In a request, an axis that is left out is 0.'],
    ["flag", "`true`, or left out"],
  ],
)}
## Setup

${setup
  .toReversed()
  .map(({ name, description, fields }) => `### ${name} fields\n\n${description}\n${fieldTable(fields)}`)
  .join("\n")}
## Commands

Each command has a \`type\`, which is its name below, and may have an \`id\` for [retries](api.md#retries).

${commands.map(commandSection).join("\n")}
## Events

Each event has \`seq\` (1, 2, 3 and so on in each match), \`time\` and \`type\`. One that a command caused at once has that
command's id in \`command\`. Ignore types and fields that you do not know.

${events.map((event) => section(event, event.description, event.fields)).join("\n")}
## Problem codes

${table(
  ["Code", "Status", "Cause"],
  problems.map((problem) => [`\`${problem.name}\``, problem.status, withVersion(problem.description, problem)]),
)}
## Close codes

${table(
  ["Code", "Cause, and what to do"],
  closeCodes.map((code) => [code.number, withVersion(code.description, code)]),
)}`;
  return [{ path: "docs/protocol-reference.md", text }];
}
