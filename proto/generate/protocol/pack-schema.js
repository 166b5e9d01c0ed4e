// OpenAPI's `Pack`: the top-level keys of rules.schema.json, each with its JSON types. A $ref to that file would not do,
// since type generators cannot follow its conditions, and make each key that has a default required.
import { readText } from "../files.js";

/** @typedef {Record<string, any>} Schema */

/** @param {Schema} schema @param {Schema} root @returns {Schema} */
function outline(schema, root) {
  const { $ref, type, anyOf, allOf } = schema;
  /** @param {Schema} inner */
  const outlineOf = (inner) => outline(inner, root);
  if (schema.enum) return { enum: schema.enum };
  if (type) {
    const types = [type].flat();
    return {
      type,
      additionalProperties: types.includes("object") || undefined,
      items: types.includes("array") ? {} : undefined,
    };
  }
  if (anyOf) return { anyOf: anyOf.map(outlineOf) };
  if (schema.if?.type === "array") {
    const item = () => outlineOf(schema.else);
    return { anyOf: [{ type: "array", items: item() }, item()] };
  }
  if (allOf && !$ref) return outlineOf(allOf[0]);
  if (!$ref) throw new Error(`rules.schema.json: no type for ${JSON.stringify(schema)}`);
  /** @type {string[]} */
  const keys = $ref.split("/").slice(1);
  return outlineOf(keys.reduce((json, key) => json[key], root));
}

export function packSchema() {
  /** @type {Schema} */
  const root = JSON.parse(readText("proto/rules.schema.json"));
  return {
    description: "A rule pack. /rules.schema.json describes what its keys hold.",
    type: "object",
    required: root.required,
    properties: Object.fromEntries(
      Object.entries(root.properties).map(([name, schema]) => [
        name,
        { description: schema.description, ...outline(schema, root) },
      ]),
    ),
  };
}
