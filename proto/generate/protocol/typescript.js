// The JavaScript client's types for setups, commands and events.
/** @import { CommandType, EventType, Field, Protocol } from "./model.js" */
import { notice } from "../files.js";
import { describe, SOURCE } from "./definitions.js";

/** @param {string | undefined} text */
function comment(text) {
  if (!text) return "";
  const lines = text.match(/\S.{0,104}(?=\s|$)/g) ?? [];
  return lines.length > 1 ? `/**\n${lines.map((line) => ` * ${line}\n`).join("")} */\n` : `/** ${text} */\n`;
}

/** @param {Field} field @param {boolean} inRequest @returns {string} */
function typeOf({ kind, choices = [], of }, inRequest) {
  const vector = inRequest ? "Partial<Vector>" : "Vector";
  return {
    id: "string",
    tag: "string",
    text: "string",
    choice: choices.map((choice) => `"${choice}"`).join(" | "),
    boolean: "boolean",
    flag: "boolean",
    number: "number",
    integer: "number",
    seconds: "number",
    duration: "number",
    point: vector,
    direction: vector,
    vector,
    ids: "string[]",
    tags: "string[]",
    numbers: "Record<string, number>",
    list: `${of}[]`,
  }[kind];
}

/** @param {Field[]} fields @param {boolean} inRequest */
const properties = (fields, inRequest) =>
  fields
    .map((field) => {
      const type = typeOf(field, inRequest) + (field.nullable ? " | null" : "");
      const description = describe({ ...field, description: field.description ?? field.namedType?.description });
      return `${comment(description)}${field.name}${field.required ? "" : "?"}: ${type};\n`;
    })
    .join("");

/** @param {{name: string, description: string, fields: Field[]}} record @param {boolean} inRequest */
const declaration = ({ name, description, fields }, inRequest) =>
  `${comment(description)}export interface ${name} {\n${properties(fields, inRequest)}}\n\n`;

/** @param {CommandType} command */
function commandEntry({ name, description, fields, sender }) {
  const own = fields.filter((field) => field.name !== "id" && field.name !== "entity");
  const text = sender === "backend" ? `${description} Backend only.` : description;
  return `${comment(text)}${name}: {\n${properties(own, true)}};\n`;
}

/** @param {EventType} event */
function eventEntry({ name, description, fields }) {
  const own = fields.filter((field) => !field.included && !field.annotation);
  const parts = new Set(fields.flatMap(({ included }) => included?.group ?? []));
  if (own.length > 0 || parts.size === 0) parts.add(`{\n${properties(own, false)}}`);
  return `${comment(description)}${name}: ${[...parts].join(" & ")};\n`;
}

/** @param {Protocol} protocol */
export function typescriptFiles({ setup, commands, groups, events }) {
  const annotations = events.flatMap(({ fields }) => fields.filter((field) => field.annotation));
  const text = `// ${notice(SOURCE)}
import type { Vector } from "./protocol.js";

${setup.map((record) => declaration(record, true)).join("")}
interface CommandFields {\n${commands.map(commandEntry).join("")}}

export type CommandType = keyof CommandFields;

/** A player's token may leave \`entity\` out. An \`id\` makes a retry safe. */
export type Command<Type extends CommandType = CommandType> = {
  [T in Type]: { type: T; id?: string; entity?: string } & CommandFields[T];
}[Type];

${groups.map((group) => declaration(group, false)).join("")}
interface EventFields {\n${events.map(eventEntry).join("")}}

export type EventType = keyof EventFields;

interface EventHeader<Type> {
  seq: number;
  time: number;
  type: Type;
  command?: string;
  ${properties(annotations, false)}
}

/** Narrow it by \`type\`, and ignore types that you do not know. */
export type MatchEvent<Type extends EventType = EventType> = { [T in Type]: EventHeader<T> & EventFields[T] }[Type];

export {};
`;
  return [{ path: "api/client/messages.d.ts", text }];
}
