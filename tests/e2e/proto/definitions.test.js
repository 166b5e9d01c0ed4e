// The generator names each mistake in proto/definitions, and what it generates keeps events' fields apart.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { readDefinitions, resolveDefinitions } from "../../../proto/generate/protocol/definitions.js";
import { ROOT } from "../support/server.js";

const MISTAKES = [
  [({ events }) => (events.assist.number = 0), /assist: its number is that of skill_started/],
  [({ commands }) => (commands.end.number = 900), /the next free number is \d\d\b/],
  [({ events }) => delete events.assist.description, /assist: "description" is required/],
  [({ events }) => (events.assist.fields.target.requierd = true), /assist.target: unknown key "requierd"/],
  [({ events }) => (events.assist.fields.target.type = "ids"), /assist.target: the type must be one of/],
  [({ events }) => (events.assist.fields.time = { type: "seconds" }), /assist.time: a field cannot have this name/],
  [({ events }) => (events.assist.fields.gauge = { include: "Gauge" }), /assist: has "target" twice/],
  [({ events }) => (events.assist.fields.gauge = { include: "Gage" }), /assist.gauge: no group "Gage"/],
  [({ events }) => (events.assist.sentence = "{victim} falls"), /assist: the sentence names "victim"/],
  [({ events }) => (events.assist.sentence = "[{source} helps"), /assist: the sentence's brackets/],
  [({ commands }) => (commands.end.sender = "players"), /end: the sender must be/],
  [({ commands }) => delete commands.end.fields.cause.choices, /end.cause: a choice/],
  [({ commands }) => delete commands.revive.fields.health.max, /revive.health: "max" is required/],
  [({ commands }) => (commands.revive.fields.health.max = "HEALTH"), /revive.health: unknown limit "HEALTH"/],
];

test("a mistake in a definition is named", () => {
  const definitions = readDefinitions();
  for (const [makeMistake, message] of MISTAKES) {
    const files = structuredClone(definitions);
    makeMistake(files);
    assert.throws(() => resolveDefinitions(files), message);
  }
});

test("an event does not compile with a field of another type", () => {
  const compile = (field) =>
    spawnSync("cc", ["-std=c23", "-fsyntax-only", "-Iservice", "-xc", "-"], {
      cwd: ROOT,
      encoding: "utf8",
      input: `#include "engine/event.h"\nconst Event *event = DAMAGE_EVENT(.${field} = 1);`,
    });
  assert.equal(compile("amount").stderr, "");
  assert.match(compile("radius").stderr, /error: .*radius/);
});
