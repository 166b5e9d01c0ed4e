// The documents in proto/, as checks.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import Ajv from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import YAML from "yaml";
import { ROOT, scratchFolder } from "./server.js";

export const source = (file) => readFileSync(path.join(ROOT, file), "utf8");
export const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
export const openapi = YAML.parse(source("proto/openapi.yaml"));
export const asyncapi = YAML.parse(source("proto/asyncapi.yaml"));

/** Clients must allow fields that they do not know, but this server must send none. */
function closed(json, name = "") {
  if (typeof json !== "object" || json === null) return json;
  if (Array.isArray(json)) return json.map((item) => closed(item));
  const copy = Object.fromEntries(Object.entries(json).map(([key, value]) => [key, closed(value, key)]));
  const isEntry = name === "items" && json.$ref?.endsWith("Fields");
  const isWhole = isEntry || ((json.properties || json.allOf) && !name.endsWith("Fields"));
  return isWhole ? { ...copy, unevaluatedProperties: false } : copy;
}

const ajv = new Ajv({ strict: false, inlineRefs: false });
addFormats(ajv);
ajv.addSchema(closed(openapi), "file:///openapi.yaml");
ajv.addSchema(closed(asyncapi), "file:///asyncapi.yaml");

function assertFits(address, value) {
  const validate = ajv.getSchema(`file:///${address}`);
  if (validate(value)) return;
  const faults = validate.errors
    .slice(0, 6)
    .map((error) => `${error.instancePath} ${error.message} ${JSON.stringify(error.params)}`);
  assert.fail(`${address}: ${faults.join("; ")} in ${JSON.stringify(value).slice(0, 2000)}`);
}

/** `name` is one of either document's schemas. */
export function assertIs(name, value) {
  assertFits(`${name in openapi.components.schemas ? "openapi" : "asyncapi"}.yaml#/components/schemas/${name}`, value);
}

/** The schema's name for each `type` of Command or Event. */
export function variantsOf(union) {
  const { mapping } = openapi.components.schemas[union].discriminator;
  return new Map(Object.entries(mapping).map(([type, address]) => [type, address.split("/").at(-1)]));
}

const resolved = (schema) =>
  schema.$ref ? resolved(openapi.components.schemas[schema.$ref.split("/").at(-1)]) : schema;

/** A schema, after all those that it takes fields from. */
export const partsOf = (schema) => [...(resolved(schema).allOf ?? []).flatMap(partsOf), resolved(schema)];

/** Fails unless TypeScript accepts the first of `files`, which are texts by name. */
export function assertCompiles(files) {
  const cwd = scratchFolder();
  for (const [name, text] of Object.entries(files)) writeFileSync(path.join(cwd, name), text);
  const tsc = path.join(ROOT, "tests/node_modules/typescript/bin/tsc");
  const [first, text] = Object.entries(files)[0];
  const { status, stdout } = spawnSync(process.execPath, [tsc, "--strict", "--noEmit", "--lib", "es5", first], { cwd });
  const lines = captures(`${stdout}`, /^\S+\((\d+),/gm).map((number) => text.split("\n")[number - 1]);
  assert.equal(status, 0, `${stdout}\n${lines.join("\n")}`);
}

/** A schema's own fields, and those that it takes from others. */
export function fieldsOf(name) {
  return [...new Set(partsOf(openapi.components.schemas[name]).flatMap((part) => Object.keys(part.properties ?? {})))];
}

export const operations = Object.entries(openapi.paths).flatMap(([template, item]) =>
  ["get", "put", "post", "delete"]
    .filter((method) => item[method])
    .map((method) => ({
      security: openapi.security,
      ...item[method],
      template,
      method: method.toUpperCase(),
      address: `#/paths/${encodeURIComponent(template.replaceAll("/", "~1"))}/${method}`,
    })),
);

export const problemStatuses = new Map(
  openapi.components.schemas.ProblemCode.oneOf.map((code) => [code.const, code["x-status"]]),
);

/** Checks an answer, and the body of a request that was accepted, against the operation. */
export function assertExchange(operation, body, answer) {
  const status = answer.status < 400 ? answer.status : "default";
  const listed = operation.responses[status];
  assert.ok(listed, `${operation.operationId} does not list ${answer.status}`);
  const response = listed.$ref ? openapi.components.responses[listed.$ref.split("/").at(-1)] : listed;
  const type = answer.headers["content-type"].split(";")[0];
  assert.ok(response.content[type] ?? response.content["*/*"], `${operation.operationId} does not list ${type}`);
  for (const [name, { required }] of Object.entries(response.headers ?? {}))
    assert.ok(!required || answer.headers[name.toLowerCase()], name);
  const address = listed.$ref ?? `${operation.address}/responses/${status}`;
  if (answer.body) assertFits(`openapi.yaml${address}/content/${type.replace("/", "~1")}/schema`, answer.body);
  if (status === "default") assert.equal(problemStatuses.get(answer.body.code), answer.status);
  else if (body) assertFits(`openapi.yaml${operation.address}/requestBody/content/application~1json/schema`, body);
}
