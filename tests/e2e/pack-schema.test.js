// proto/rules.schema.json agrees with the compiler.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { captures, source } from "./support/protocol.js";
import { LONG, ROOT, runProgram, seededRandom, startServer } from "./support/server.js";

const schema = JSON.parse(source("proto/rules.schema.json"));
const validate = new Ajv({ strictTypes: false, inlineRefs: false }).compile(schema);
const filesIn = (folder) => readdirSync(ROOT + folder).map((name) => `${folder}/${name}`);
const PACKS = [...filesIn("deploy/rules"), "tests/unit/minimal.json", "tests/e2e/everything.json"];

function assertValid(pack, what) {
  assert.ok(validate(pack), `${what}: ${JSON.stringify(validate.errors?.slice(0, 3))}`);
}

/** Every object and list in `json`, with its path. */
function containers(json, path = []) {
  if (typeof json !== "object" || json === null) return [];
  return [{ json, path }, ...Object.entries(json).flatMap(([key, value]) => containers(value, [...path, key]))];
}

test("the shipped packs, a child and an import fit", () => {
  for (const file of PACKS) assertValid(JSON.parse(source(file)), file);
  const child = {
    name: "child",
    extends: "arena",
    characters: { blademaster: { bot: null, skills: { NormalSkill: { cooldown: 1 }, DashSkill: null } } },
    reactions: [{ existing: "Element.Fire", applied: "Element.Ice", reaction: "Reaction.Melt", remove: true }],
  };
  assertValid(child, "a child");
  assert.ok(!validate({ ...child, extends: undefined }), "only a child may leave a skill's duration out");
  const table = `${ROOT}tests/fuzz/seeds/fuzz_import/reactions.csv`;
  for (const flags of [[], ["--extends", "arena"]])
    assertValid(JSON.parse(runProgram(["import", table, "--name", "mine", ...flags]).stdout), "an import");
});

test("it has the compiler's keys and choices, and describes each key", () => {
  const code = filesIn("service/rules").map(source).join("");
  const keys = containers(schema)
    .filter(({ path }) => path.at(-1) === "properties" && path.at(-2) !== "if" && path[1] !== "complete")
    .flatMap(({ json }) => Object.entries(json));
  for (const [key, { description }] of keys) assert.ok(description, `${key} has no description`);
  const choices = containers(schema)
    .flatMap(({ json }) => json.enum ?? [])
    .filter((word) => typeof word === "string");
  const words = new Set([...keys.map(([key]) => key), ...choices]);
  for (const word of words) assert.ok(code.includes(`"${word}"`), `the compiler has no ${word}`);
  const read = captures(code, /(?:optional|required|lasting)\((?:effect, )?&?\w+, "([^"]+)"\)/g);
  const offered = captures(code, /as_choice\([^;]*?CHOICES\(([^)]*)\)/g).flatMap((list) => captures(list, /"(\w+)"/g));
  const tabled = captures(code, /\[(?:ACTION|ON|MODIFY|DELIVER)_\w+\] = \{?"(\w+)"/g);
  for (const word of [...read, ...offered, ...tabled]) assert.ok(words.has(word), `the schema has no ${word}`);
});

test("it refuses no change that the compiler takes, and takes no unknown key", async (t) => {
  const server = await startServer(t),
    random = seededRandom(1);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const values = [undefined, null, 0, 1, -1, 0.5, 1e7, true, false, "Hit", "1", [], {}, [1, 2]];
  let taken = 0;
  for (let round = 0; round < (LONG ? 20000 : 400); round++) {
    const file = pick(PACKS),
      pack = { ...JSON.parse(source(file)), name: "changed" };
    const { json, path } = pick(containers(pack)),
      unknown = round % 4 === 0 && !Array.isArray(json);
    const key = unknown ? "unheard_of" : pick(Object.keys(json));
    json[key] = unknown ? 1 : pick([...values, [json[key]], json[key]?.[0]]);
    const what = `${file}: ${[...path, key].join(".")} = ${JSON.stringify(json[key])}`;
    const { status, body } = await server.request("PUT", "/v1/rules/changed", { body: pack });
    taken += status < 300;
    if (status < 300) assertValid(JSON.parse(JSON.stringify(pack)), what);
    else if (unknown && /unheard_of: unknown key/.test(body.detail) && !path.includes("for_each"))
      assert.ok(!validate(pack), what);
  }
  assert.ok(taken > 50);
});
