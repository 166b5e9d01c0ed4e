// Builds later releases: this source, with additions made as docs/architecture.md says to make them.
import { copyFileSync } from "node:fs";
import { SourceCopy } from "./source-copy.js";

/** Gives the new version. */
function raiseDataVersion(source) {
  let next;
  source.replace("service/base/version.h", /(?<= DATA_VERSION = )\d+/, (version) => (next = Number(version) + 1));
  return next;
}

function addDefinition(source, kind, name, definition) {
  source.changeYaml(`proto/definitions/${kind}.yaml`, (definitions) => {
    const number = Math.max(...Object.values(definitions).map(({ number }) => number)) + 1;
    definitions[name] = { number, ...definition };
  });
}

function addSavedField(source, since) {
  source.replace("service/engine/entities/entity.h", /Statistics statistics;/, "$& int64_t taunts;");
  source.replace(
    "service/engine/save/save.c",
    /code_deadline\(codec, &entity->respawn_ms\);/,
    `$& if (codec_since(codec, ${since})) codec_natural(codec, &entity->taunts);`,
  );
}

function addEventField(source, since) {
  source.changeYaml("proto/definitions/events.yaml", ({ damage }) => {
    damage.fields.overkill = { type: "Quantity", required: true, since };
  });
  source.replace(
    "service/engine/combat/health.c",
    /damage->health = left;/,
    "$& damage->overkill = MAX(amount - before, 0);",
  );
}

/** It follows every damage event, so that it is in every match's last seconds. */
function addEvent(source, since) {
  addDefinition(source, "events", "winced", {
    since,
    description: "The target flinches.",
    sentence: "{target} winces",
    fields: { target: { type: "id", required: true } },
  });
  source.replace(
    "service/engine/combat/health.c",
    /event_emit\([^;]*EVENT_DAMAGE[^;]*;/,
    "$& event_emit(battle, WINCED_EVENT(.target = target->id));",
  );
}

/** An entity may taunt once, and is then refused with a new problem. */
function addCommand(source, since) {
  addDefinition(source, "problems", "hoarse", { since, status: 409, description: "The entity has taunted already." });
  addDefinition(source, "commands", "taunt", {
    since,
    sender: "player",
    description: "Taunts, once.",
    fields: { entity: { type: "Actor", required: true } },
  });
  const handlers = "service/engine/commands/handlers.c";
  source.replace(handlers, /\[COMMAND_END\]/, "[COMMAND_TAUNT] = run_taunt, $&");
  source.replace(
    handlers,
    /static bool run_end/,
    `static bool run_taunt(Invocation *invocation) {
       if (invocation->entity->taunts > 0) return refuse(invocation->problem, PROBLEM_HOARSE, "entity: has taunted");
       invocation->entity->taunts++;
       return true;
     } $&`,
  );
}

/** It refuses a stored upload, `lax`. */
function makeCheckStricter(source) {
  source.replace(
    "service/rules/sections/effects.c",
    /void declare_effects\([^{]*\{[^{]*\{/,
    '$& if (strcmp(row->name, "Befuddle") == 0) lint(row->value, "is reserved now");',
  );
}

function addColumn(source) {
  source.replace(
    "service/store/migrations.c",
    /(MIGRATIONS\[\] = \{[^;]*)\};/,
    '$1 {STORE_FORMAT, (const char *const[]){"ALTER TABLE @chunks ADD region TEXT", nullptr}}};',
  );
}

function makeHitsHarder(source) {
  source.replace("service/engine/revision.h", /ENGINE_REVISION = /, "$&1 + ");
  source.replace("service/engine/combat/health.c", / health_lose\([^{]*\{/, "$& amount += 1;");
}

async function buildAs(source, name) {
  await source.build("combatd");
  copyFileSync(source.pathOf("build/combatd"), source.pathOf(name));
  return source.pathOf(name);
}

/** Gives two programs: one that only adds things, and one whose engine also plays differently. */
export async function buildNextReleases() {
  const source = new SourceCopy();
  const since = raiseDataVersion(source);
  for (const add of [addSavedField, addEventField, addEvent, addCommand, makeCheckStricter, addColumn])
    add(source, since);
  await source.run(process.execPath, "proto/generate/index.js");
  await source.configure();
  const extended = await buildAs(source, "extended");
  // This recompiles only a few files.
  makeHitsHarder(source);
  return { extended, revised: await buildAs(source, "revised") };
}
