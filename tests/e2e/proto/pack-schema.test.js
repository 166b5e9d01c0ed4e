// The definitions in proto/pack, and the schema that is generated from them, agree with the compiler.
import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { commonKeysOf, dependentKeysOf, innermost } from "../../../proto/generate/pack/definitions.js";
import { OBJECT_TYPES } from "../../../proto/pack/index.js";
import { source } from "../support/protocol.js";
import { LONG, ROOT, runProgram, scratchFolder, seededRandom, startServer } from "../support/server.js";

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

/** `value` under these keys. Indices are left out, so each list on the way becomes a lone item. */
const nested = (path, value) => path.reduceRight((inner, key) => (/^\d+$/.test(key) ? inner : { [key]: inner }), value);

test("a child may patch one key of any object that is not in a list", () => {
  for (const file of PACKS)
    for (const { json, path } of containers(JSON.parse(source(file))))
      for (const [key, value] of Array.isArray(json) ? [] : Object.entries(json))
        assertValid(
          { ...nested([...path, key], value), name: "child", extends: "parent" },
          [file, ...path, key].join(" "),
        );
});

test("it and the compiler take a part of a hit only where a parent's hit has the rest", () => {
  const folder = scratchFolder();
  const withHits = (hits) => nested(["characters", "knight", "skills", "Slash"], { duration: 1, hits });
  const whole = { shape: { type: "sphere", radius: 1 }, zone: { duration: 2, every: 1 }, do: { heal: 1 } };
  writeFileSync(`${folder}/parent.json`, JSON.stringify({ name: "parent", ...withHits(whole) }));
  function assertBoth(taken, pack) {
    const text = JSON.stringify({ name: "mine", ...pack });
    writeFileSync(`${folder}/mine.json`, text);
    assert.equal(runProgram(["check", `${folder}/parent.json`, `${folder}/mine.json`]).status === 0, taken, text);
    assert.equal(validate(JSON.parse(text)), taken, text);
  }
  for (const part of [
    { multiplier: 2 },
    { shape: { radius: 3 } },
    { shape: { type: "cone", radius: null, range: 2, angle: 90 } },
    { ...whole, zone: { every: 0.5 } },
    { ...whole, do: { delay: 1 } },
  ]) {
    assertBoth(true, { extends: "parent", ...withHits(part) });
    assertBoth(false, { extends: "parent", ...withHits([part]) });
    assertBoth(false, withHits(part));
  }
});

test("for_each may fill in any value of a row", () => {
  const pack = JSON.parse(source("deploy/rules/gauge.json"));
  const { characters } = JSON.parse(source("deploy/rules/arena.json"));
  // The timelines' hits and actions are moved into an effect, where for_each can reach them.
  const moments = (list) => containers(characters).flatMap(({ json }) => json[list] ?? []);
  const untimed = (moment) => ({ ...moment, at: undefined, repeat: undefined });
  const on_apply = [...moments("actions").map(untimed), ...moments("hits").map((hit) => ({ hit: untimed(hit) }))];
  const effects = { ...pack.effects, Borrowed: JSON.parse(JSON.stringify({ on_apply, stacking: {} })) };
  const changed = { ...pack, effects };
  for (const row of [...pack.elements, ...pack.reactions, ...Object.values(effects), ...pack.characters.core.triggers])
    for (const { json, path } of containers(row))
      for (const [key, value] of Object.entries(json)) {
        if ([...path, key].includes("for_each")) continue;
        json[key] = "{value}";
        assertValid(changed, [...path, key].join("."));
        json[key] = value;
      }
});

/** An object type's keys, each with the other keys that it needs beside it. */
function keysOf(type) {
  // A shape's other keys are read only once it has a type.
  const beside = type === "shape" ? { type: "sphere" } : {};
  const common = commonKeysOf(type).map(([name, key]) => ({ name, key, beside }));
  const dependent = [...dependentKeysOf(type).values()].flat().map(({ name, key, owner }) => {
    return { name, key, beside: owner.selector ? { [owner.selector]: owner.name } : { [owner.name]: 1 } };
  });
  return [...common, ...dependent];
}

/** Paths to every key. Some apply in some places only, so an object is visited under each key that can hold it. */
function pathsToKeys() {
  const paths = keysOf("pack").map((step) => [step]);
  const visited = new Set();
  for (const path of paths) {
    const { key } = path.at(-1);
    const { object } = innermost(key);
    if (!object || visited.has(key)) continue;
    visited.add(key);
    const inside = key.type === "map" ? [...path, { name: "a" }] : path;
    paths.push(...keysOf(object).map((step) => [...inside, step]));
  }
  return paths;
}

test("the compiler reads every key that is defined", () => {
  const folder = scratchFolder();
  const trials = pathsToKeys().map((path, index) => {
    const file = `${folder}/${index}.json`;
    // No key takes this value, so a key that is read is refused.
    const pack = path.reduceRight((inner, { name, beside }) => ({ ...beside, [name]: inner }), [[true]]);
    writeFileSync(file, JSON.stringify(pack));
    return { key: path.at(-1).key, place: `${file}: ${path.map(({ name }) => name).join(".")}` };
  });
  const { stdout, stderr } = runProgram(["check", folder]);
  const refused = new Set((stdout + stderr).match(/^[^:]+: [^:[]+(?=[[:].* must )/gm));
  const trialsByKey = Map.groupBy(trials, ({ key }) => key);
  // Only a merge with a parent reads this one.
  trialsByKey.delete(OBJECT_TYPES.merged_row.keys.remove);
  assert.ok(trialsByKey.size > 200);
  const unread = [...trialsByKey.values()].filter((tried) => !tried.some(({ place }) => refused.has(place)));
  assert.deepEqual(
    unread.map(([{ place }]) => place),
    [],
  );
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
