// Everything that is generated from the definitions of a pack's keys.
import { notice } from "../files.js";
import { choicesHeader, keysHeader, keysSource } from "./c-tables.js";
import { CHOICES, CONCRETE_TYPES, keyNamesOf, SOURCE } from "./definitions.js";
import { manualPages } from "./manual.js";
import { packSchema } from "./schema.js";

function fuzzerDictionary() {
  const words = new Set([
    ...CONCRETE_TYPES.flatMap(keyNamesOf).map((key) => `"${key}":`),
    ...CHOICES.flatMap(({ values }) => Object.keys(values)).map((value) => `"${value}"`),
  ]);
  return [`# ${notice(SOURCE)}`, ...[...words].sort().map((word) => JSON.stringify(word)), ""].join("\n");
}

/** @returns {import("../files.js").GeneratedFile[]} */
export const packFiles = () => [
  { path: "proto/rules.schema.json", text: JSON.stringify(packSchema()) },
  { path: "service/rules/choices.h", text: choicesHeader() },
  { path: "service/rules/generated/keys.h", text: keysHeader() },
  { path: "service/rules/generated/keys.c", text: keysSource() },
  { path: "tests/fuzz/fuzz_pack.dict", text: fuzzerDictionary() },
  ...manualPages(),
];
