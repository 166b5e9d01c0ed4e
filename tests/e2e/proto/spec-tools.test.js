// The tools that users run on the documents in proto/ accept them, with their default options.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import path from "node:path";
import { before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import asyncapiParser from "@asyncapi/parser";
import { astToString, openapiTS } from "combatd-typegen";
import { assertCompiles, fieldsOf, openapi, partsOf, source, variantsOf } from "../support/protocol.js";
import { ROOT } from "../support/server.js";

test("AsyncAPI's parser reads asyncapi.yaml with no error or warning", async () => {
  const { fromFile, Parser, DiagnosticSeverity } = asyncapiParser;
  const { document, diagnostics } = await fromFile(new Parser(), path.join(ROOT, "proto/asyncapi.yaml")).parse();
  assert.deepEqual(
    diagnostics.filter(({ severity }) => severity <= DiagnosticSeverity.Warning),
    [],
  );
  const command = document.components().messages().get("Command").payload();
  assert.deepEqual(
    command.oneOf().map((variant) => variant.properties().type.const()),
    [...variantsOf("Command").keys()],
  );
});

// The project names no licence, `default` covers every refusal, and `Claims` describes a token's contents.
const EXPECTED_WARNINGS = /^(info-license|operation-4xx-response) |^no-unused-components .*"Claims"/;

for (const file of ["proto/openapi.yaml", "proto/asyncapi.yaml"]) {
  test(`Redocly's lint passes ${file}`, () => {
    const redocly = path.join(ROOT, "tests/node_modules/.bin/redocly");
    const env = { ...process.env, REDOCLY_TELEMETRY: "off", REDOCLY_SUPPRESS_UPDATE_NOTICE: "true" };
    const options = { cwd: ROOT, env, encoding: "utf8" };
    const { status, stdout, stderr } = spawnSync(
      redocly,
      ["lint", "--format=json", "--max-problems=1000", file],
      options,
    );
    assert.equal(status, 0, stdout + stderr);
    const problems = JSON.parse(stdout).problems.map(({ ruleId, message }) => `${ruleId} ${message}`);
    assert.deepEqual(
      problems.filter((problem) => !EXPECTED_WARNINGS.test(problem)),
      [],
    );
  });
}

describe("the types that openapi-typescript generates", () => {
  let types;
  before(async () => (types = astToString(await openapiTS(pathToFileURL(path.join(ROOT, "proto/openapi.yaml"))))));

  const PRELUDE = `import type { components, operations } from "./api.js";
    type Schemas = components["schemas"];
    type Body<Name extends keyof operations> =
      operations[Name] extends { requestBody: { content: { "application/json": infer Json } } } ? Json : never;
    type RequiredKeys<T> = { [Key in keyof T]-?: {} extends Pick<T, Key> ? never : Key }[keyof T];
    type Same<A, B> = [A, B] extends [B, A] ? true : false;`;
  const assertHolds = (lines) => assertCompiles({ "check.ts": [PRELUDE, ...lines].join("\n"), "api.ts": types });
  const unionOf = (names) => names.map((name) => JSON.stringify(name)).join(" | ") || "never";

  test("give each schema just its fields, and require just those that it requires", () => {
    const records = Object.keys(openapi.components.schemas).filter((name) => fieldsOf(name).length > 0);
    assertHolds(
      records.flatMap((name) => {
        const required = partsOf(openapi.components.schemas[name]).flatMap((part) => part.required ?? []);
        return [
          `true satisfies Same<keyof Schemas["${name}"], ${unionOf(fieldsOf(name))}>;`,
          `true satisfies Same<RequiredKeys<Schemas["${name}"]>, ${unionOf(required)}>;`,
        ];
      }),
    );
  });

  test("have no object that must be empty", () => {
    assert.deepEqual(types.match(/.*Record<string, never>.*/g), ["export type $defs = Record<string, never>;"]);
  });

  test("give a pack the keys of rules.schema.json, and take the shipped packs", () => {
    const keys = Object.keys(JSON.parse(source("proto/rules.schema.json")).properties);
    assertHolds([
      `true satisfies Same<keyof Schemas["Pack"], ${unionOf(keys)}>;`,
      `({ name: "mine", extends: "arena" }) satisfies Body<"putPack">;`,
      ...["arena", "gauge", "moba", "souls", "tactics"].map(
        (name) => `(${source(`deploy/rules/${name}.json`)}) satisfies Body<"putPack">;`,
      ),
    ]);
  });

  test("take requests that leave out what has a default, and promise a snapshot's entities", () => {
    assertHolds([
      `({ rules: "arena", entities: [{ id: "p1", character: "trainee" }] }) satisfies Body<"createMatch">;`,
      `({ target: "p2", element: "Element.Fire" }) satisfies Body<"applyElement">;`,
      `({ type: "element", target: "p2", element: "Element.Fire" }) satisfies Body<"sendCommand">;`,
      "// @ts-expect-error",
      `({ target: "p2", element: "Element.Fire" }) satisfies Body<"sendCommand">;`,
      `(snapshot: Schemas["Snapshot"]): number => snapshot.entities[0].health;`,
      `(event: Schemas["Event"]): number => (event.type === "damage" ? event.amount : 0);`,
    ]);
  });
});
