// The schemas at the end of openapi.yaml and asyncapi.yaml. What comes before them is written by hand.
/** @import { CommandType, Field, Protocol, Value } from "./model.js" */
import { notice, readText, YAML } from "../files.js";
import { describe, pascalCase, SOURCE } from "./definitions.js";
import { packSchema } from "./pack-schema.js";

/** @typedef {Record<string, any>} Schema */

const LINE_WIDTH = 120;
const INDENT = "    ";
const MARKER = `${INDENT}# ${notice(SOURCE).replace("Do not edit.", "Do not edit below.")}\n`;

/** @param {string} name @param {string} [file] */
const ref = (name, file = "") => ({ $ref: `${file}#/components/schemas/${name}` });

/** @param {Value} value @param {boolean} inRequest @returns {Schema} */
function kindSchema({ kind, min, max, choices, of }, inRequest) {
  /** @param {string} item */
  const list = (item) => ({ type: "array", minItems: min, maxItems: max, items: ref(item) });
  switch (kind) {
    case "id":
      return ref("Id");
    case "tag":
      return ref("Tag");
    case "text":
      return { type: "string" };
    case "choice":
      return { type: "string", enum: choices };
    case "boolean":
      return { type: "boolean" };
    case "flag":
      return { const: true };
    case "number":
    case "integer":
      return { type: kind, minimum: min, maximum: max };
    case "seconds":
    case "duration":
      return inRequest ? { type: "number", minimum: min, maximum: max } : ref("Seconds");
    case "point":
    case "direction":
    case "vector":
      return ref(inRequest ? "GivenVector" : "Vector");
    case "ids":
      return list("Id");
    case "tags":
      return list("Tag");
    case "numbers":
      return ref("Attributes");
    case "list":
      return list(of ?? "");
  }
}

/**
 * A default is only described: type generators take a property with a `default` to be always there.
 * @param {Schema} schema @param {string} description
 */
function withDescription(schema, description) {
  if (!description) return schema;
  // AsyncAPI's tools drop whatever stands beside a $ref.
  return { ...(schema.$ref ? { allOf: [schema] } : schema), description };
}

/** @param {Field} field @param {boolean} inRequest */
function fieldSchema(field, inRequest) {
  const { namedType, nullable, kind } = field;
  const schema = namedType ? ref(namedType.name) : kindSchema(field, inRequest);
  const orNull = kind === "id" ? ref("IdOrNull") : { oneOf: [schema, { type: "null" }] };
  return withDescription(nullable ? orNull : schema, describe(namedType ? { ...field, default: undefined } : field));
}

/** @param {string[]} names */
const unlessEmpty = (names) => (names.length > 0 ? names : undefined);

/** @param {string} description @param {Field[]} fields @param {string} [type] Of an event. */
function outputSchema(description, fields, type) {
  const own = fields.filter((field) => !field.included);
  const groups = new Set(fields.flatMap(({ included }) => included?.group ?? []));
  return {
    description,
    allOf: unlessEmpty([...(type ? ["Event"] : []), ...groups])?.map((group) => ref(`${group}Fields`)),
    type: "object",
    required: unlessEmpty(own.filter((field) => field.required).map(({ name }) => name)),
    properties: {
      type: type && { const: type },
      ...Object.fromEntries(own.map((field) => [field.name, fieldSchema(field, false)])),
    },
  };
}

/** A player's token supplies `entity`. @param {Field} field @param {string} [sender] */
const isAlwaysGiven = (field, sender) => field.required && !(field.name === "entity" && sender === "player");

/** @param {{description: string, fields: Field[], sender?: string}} record */
const requestSchema = ({ description, fields, sender }) => ({
  description: sender === "backend" ? `${description} Backend only.` : description,
  type: "object",
  required: fields.filter((field) => isAlwaysGiven(field, sender)).map(({ name }) => name),
  additionalProperties: false,
  properties: Object.fromEntries(fields.map((field) => [field.name, fieldSchema(field, true)])),
});

/** A command with a path of its own has a second schema, in which `type` is optional. @param {CommandType} command */
function commandSchemas(command) {
  const schema = requestSchema(command);
  schema.properties = { type: { const: command.name }, ...schema.properties };
  const name = pascalCase(command.name);
  const description = `The ${command.name} command at its own path, where \`type\` may be left out.`;
  return [
    [`${name}Command`, { ...schema, required: ["type", ...schema.required] }],
    ...(command.path ? [[`${name}Request`, { ...schema, description }]] : []),
  ];
}

/** @param {{name: string}[]} variants @param {string} suffix */
function openapiUnion(variants, suffix) {
  const targets = variants.map(({ name }) => ref(pascalCase(name) + suffix));
  const mapping = Object.fromEntries(variants.map(({ name }, index) => [name, targets[index].$ref]));
  return { oneOf: targets, discriminator: { propertyName: "type", mapping } };
}

/**
 * It has no discriminator, since some of AsyncAPI's tools want a string there and others want OpenAPI's object.
 * @param {{name: string}[]} variants @param {string} suffix
 */
const asyncapiUnion = (variants, suffix) => ({
  oneOf: variants.map(({ name }) => ref(pascalCase(name) + suffix, "./openapi.yaml")),
});

/** @param {Protocol} protocol @returns {Schema} */
const openapiSchemas = ({ types, setup, commands, problems, groups, events }) =>
  Object.fromEntries([
    ...types.map((type) => [type.name, withDescription(kindSchema(type, true), describe(type))]),
    ...setup.map((record) => [record.name, requestSchema(record)]),
    ["Pack", packSchema()],
    ["Command", openapiUnion(commands, "Command")],
    ...commands.flatMap(commandSchemas),
    [
      "ProblemCode",
      {
        type: "string",
        oneOf: problems.map(({ name, status, description }) => ({ const: name, "x-status": status, description })),
      },
    ],
    ...groups.map(({ name, description, fields }) => [`${name}Fields`, outputSchema(description, fields)]),
    ["Event", openapiUnion(events, "Event")],
    ...events.map(({ name, description, fields }) => [
      `${pascalCase(name)}Event`,
      outputSchema(description, fields, name),
    ]),
  ]);

/** @param {Protocol} protocol @returns {Schema} */
const asyncapiSchemas = ({ commands, events, closeCodes }) => ({
  CloseCode: { type: "integer", oneOf: closeCodes.map(({ number, description }) => ({ const: number, description })) },
  StreamCommand: asyncapiUnion(commands, "Command"),
  StreamEvent: asyncapiUnion(events, "Event"),
});

/** YAML in which what fits on one line is on one line, except for a list of properties. @param {Schema} schemas */
function toYaml(schemas) {
  const options = { flowCollectionPadding: false, aliasDuplicateObjects: false };
  const document = new YAML.Document(schemas, options);
  YAML.visit(document, {
    Collection(_, node, ancestors) {
      const parent = ancestors.at(-1);
      const key = YAML.isPair(parent) ? String(parent.key) : "";
      if (ancestors.length === 1 || key === "properties" || node.has("properties")) return;
      const line = YAML.stringify(node.toJSON(), { ...options, collectionStyle: "flow", lineWidth: 0 });
      const depth = ancestors.filter(YAML.isCollection).length;
      node.flow = INDENT.length + 2 * depth + key.length + line.length < LINE_WIDTH;
      if (node.flow) return YAML.visit.SKIP;
    },
  });
  return document.toString({ ...options, lineWidth: LINE_WIDTH - INDENT.length }).replace(/^(?=.)/gm, INDENT);
}

/** @param {string} path @param {Schema} schemas */
function withSchemas(path, schemas) {
  const [handwritten, generated] = readText(path).split(MARKER);
  if (generated === undefined) throw new Error(`${path} must end with this line and its generated schemas:\n${MARKER}`);
  return { path, text: handwritten + MARKER + toYaml(schemas) };
}

/** @param {Protocol} protocol */
export const schemaFiles = (protocol) => [
  withSchemas("proto/openapi.yaml", openapiSchemas(protocol)),
  withSchemas("proto/asyncapi.yaml", asyncapiSchemas(protocol)),
];
