// Builds a later release: this source, with additions made as docs/architecture.md says to make them.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { copyFileSync, cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import YAML from "yaml";
import { ROOT, scratchFolder } from "./server.js";

const run = promisify(execFile);
const NEXT =
  Number(readFileSync(path.join(ROOT, "service/base/version.h"), "utf8").match(/ DATA_VERSION = (\d+)/)[1]) + 1;

/** The edit that appends a definition, with the next free number. */
function addDefinition(kind, name, definition) {
  const file = `proto/definitions/${kind}.yaml`;
  const existing = Object.values(YAML.parse(readFileSync(path.join(ROOT, file), "utf8")));
  const number = Math.max(...existing.map(({ number }) => number)) + 1;
  return [file, /$/, YAML.stringify({ [name]: { number, since: NEXT, ...definition } })];
}

// Each edit is a file, a pattern and what replaces it.
const SAVED_FIELD = [
  ["service/engine/entities/entity.h", /Statistics statistics;/, "$& int64_t taunts;"],
  [
    "service/engine/save/save.c",
    /code_records\(codec, rules, entity\);/,
    `if (codec_since(codec, ${NEXT})) codec_natural(codec, &entity->taunts); $&`,
  ],
];

const EVENT_FIELD = [
  [
    "proto/definitions/events.yaml",
    /^ {4}absorbed: .*\n/m,
    `$&    overkill: {type: Quantity, required: true, since: ${NEXT}}\n`,
  ],
  ["service/engine/combat/health.c", /damage->health = left;/, "$& damage->overkill = MAX(amount - before, 0);"],
];

/** It follows every damage event, so that it is in every match's last seconds. */
const EVENT_TYPE = [
  addDefinition("events", "winced", {
    description: "The target flinches.",
    sentence: "{target} winces",
    fields: { target: { type: "id", required: true } },
  }),
  [
    "service/engine/combat/health.c",
    /event_emit\(.*EVENT_DAMAGE.*;/,
    "$& event_emit(battle, WINCED_EVENT(.target = target->id));",
  ],
];

/** An entity may taunt once, and is then refused with a new problem. */
const COMMAND = [
  addDefinition("problems", "hoarse", { status: 409, description: "The entity has taunted already." }),
  addDefinition("commands", "taunt", {
    sender: "player",
    description: "Taunts, once.",
    fields: { entity: { type: "Actor", required: true } },
  }),
  ["service/engine/commands/handlers.c", /\[COMMAND_END\]/, "[COMMAND_TAUNT] = run_taunt, $&"],
  [
    "service/engine/commands/handlers.c",
    /static bool run_end/,
    `static bool run_taunt(Invocation *invocation) {
       if (invocation->entity->taunts > 0) return refuse(invocation->problem, PROBLEM_HOARSE, "entity: has taunted");
       invocation->entity->taunts++;
       return true;
     } $&`,
  ],
];

const STRICTER_CHECK = [
  ["service/rules/compiler/tags.c", /if \(query->strict \|\| \(suggestion/, "if (true || (suggestion"],
];

const ADDED_COLUMN = [
  [
    "service/store/migrations.c",
    /(MIGRATIONS\[\] = \{[^;]*)\};/,
    '$1 {STORE_FORMAT, (const char *const[]){"ALTER TABLE @chunks ADD region TEXT", nullptr}}};',
  ],
];

const ADDITIONS = [
  ["service/base/version.h", / DATA_VERSION = \d+/, ` DATA_VERSION = ${NEXT}`],
  ...[SAVED_FIELD, EVENT_FIELD, EVENT_TYPE, COMMAND, STRICTER_CHECK, ADDED_COLUMN].flat(),
];

const HARDER_HITS = [
  ["service/engine/battle.h", /ENGINE_REVISION = /, "$&1 + "],
  ["service/engine/combat/health.c", /void health_lose\(.*\{/, "$& amount += 1;"],
];

/** Gives two programs: one that only adds things, and one whose engine also plays differently. */
export async function buildNextReleases() {
  const source = scratchFolder();
  const filter = (file) => path.basename(file) !== "node_modules";
  const files = [".clang-format", ".prettierrc.json", "CMakeLists.txt", "README.md"];
  for (const name of [...files, "api", "deploy", "docs", "proto", "service", "tests"])
    cpSync(path.join(ROOT, name), path.join(source, name), { recursive: true, filter });
  symlinkSync(path.join(ROOT, "tests/node_modules"), path.join(source, "tests/node_modules"));
  const build = async (name, edits) => {
    for (const [file, pattern, replacement] of edits) {
      const text = readFileSync(path.join(source, file), "utf8");
      assert.match(text, pattern, `${file} no longer has ${pattern}`);
      writeFileSync(path.join(source, file), text.replace(pattern, replacement));
    }
    await run(process.execPath, ["proto/generate/index.js"], { cwd: source });
    await run("cmake", ["-B", "build", "-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_C_FLAGS_DEBUG=-O0"], { cwd: source });
    await run("cmake", ["--build", "build", "-t", "combatd", "-j", `${availableParallelism()}`], { cwd: source });
    copyFileSync(path.join(source, "build/combatd"), path.join(source, name));
    return path.join(source, name);
  };
  return { extended: await build("extended", ADDITIONS), revised: await build("revised", HARDER_HITS) };
}
