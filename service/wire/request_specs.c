/* Generated from proto/definitions by proto/generate/index.js. Do not edit. */
#include "wire/request_specs.h"

#include "base/limits.h"
#include "base/version.h"

static_assert(FIRST_DATA_VERSION == 1 && DATA_VERSION >= 2, "a definition's `since` is above DATA_VERSION");
static_assert((int64_t)LIMIT_ADVANCE_SECONDS == 3600, "proto/definitions/limits.yaml differs");
static_assert((int64_t)LIMIT_COMMAND_BYTES == 16384, "proto/definitions/limits.yaml differs");
static_assert((int64_t)LIMIT_COORDINATE == 1000000000, "proto/definitions/limits.yaml differs");
static_assert((int64_t)LIMIT_DURATION_SECONDS == 86400, "proto/definitions/limits.yaml differs");
static_assert((int64_t)LIMIT_ENTITIES == 1024, "proto/definitions/limits.yaml differs");
static_assert((int64_t)LIMIT_HIT_TAGS == 4, "proto/definitions/limits.yaml differs");
static_assert((int64_t)LIMIT_LIST_LENGTH == 256, "proto/definitions/limits.yaml differs");
static_assert((int64_t)LIMIT_NUMBER == 1000000000000, "proto/definitions/limits.yaml differs");
static_assert((int64_t)LIMIT_PLAYER_STREAMS == 8, "proto/definitions/limits.yaml differs");
static_assert((int64_t)LIMIT_SEED == 9007199254740991, "proto/definitions/limits.yaml differs");
static_assert((int64_t)LIMIT_STACKS == 1000, "proto/definitions/limits.yaml differs");
static_assert((int64_t)LIMIT_LOADOUT == 32, "proto/definitions/limits.yaml differs");
static_assert((int64_t)LIMIT_SKILLS == 128, "proto/definitions/limits.yaml differs");

#define AT(member) offsetof(TypedCommand, command.member)
#define TYPE_FIELD {"type", FIELD_CHOICE, offsetof(TypedCommand, type), .choices = COMMAND_TYPES}

const char *const COMMAND_TYPES[COMMAND_TYPE_COUNT + 1] = {
    "skill",  "element", "move", "forfeit",  "ping",    "advance", "effect", "cleanse", "hit",    "revive", "add",
    "remove", "bot",     "end",  "end_turn", "release", "cancel",  "equip",  "unequip", "switch", nullptr};

const char *const COMMAND_FIELD_NAMES[] = {
    "id",         "entity",  "target", "skill", "aim",     "point",    "seen",   "hold",      "element", "amount",
    "duration",   "damage",  "tags",   "icd",   "icd_tag", "position", "facing", "airborne",  "seconds", "effect",
    "magnitude",  "stacks",  "tag",    "cast",  "hit",     "targets",  "health", "character", "team",    "bot",
    "attributes", "effects", "skills", "party", "winner",  "cause",    nullptr};

static const Field SKILL_FIELDS[] = {
    TYPE_FIELD,
    {"id", FIELD_ID, AT(id)},
    {"entity", FIELD_ID, AT(entity)},
    {"target", FIELD_ID, AT(target)},
    {"skill", FIELD_ID, AT(skill), .required = true},
    {"aim", FIELD_DIRECTION, AT(aim)},
    {"point", FIELD_POINT, AT(point)},
    {"seen", FIELD_DURATION, AT(seen_ms), .max = 1000000000},
    {"hold", FIELD_TIME, AT(hold_ms), .max = 86400},
    {},
};

static const Field ELEMENT_FIELDS[] = {
    TYPE_FIELD,
    {"id", FIELD_ID, AT(id)},
    {"entity", FIELD_ID, AT(entity)},
    {"target", FIELD_ID, AT(target), .required = true},
    {"element", FIELD_TAG, AT(element), .required = true},
    {"seen", FIELD_DURATION, AT(seen_ms), .max = 1000000000},
    {"amount", FIELD_NUMBER, AT(amount), .min = 0.000001, .max = 1000000000},
    {"duration", FIELD_DURATION, AT(duration_ms), .max = 86400},
    {"damage", FIELD_NUMBER, AT(damage), .max = 1000000000000},
    {"tags", FIELD_TAGS, AT(tags), .max = 4},
    {"icd", FIELD_TEXT, AT(icd)},
    {"icd_tag", FIELD_TEXT, AT(icd_tag)},
    {},
};

static const Field MOVE_FIELDS[] = {
    TYPE_FIELD,
    {"id", FIELD_ID, AT(id)},
    {"entity", FIELD_ID, AT(entity)},
    {"position", FIELD_POINT, AT(position)},
    {"facing", FIELD_DIRECTION, AT(facing)},
    {"airborne", FIELD_BOOL, AT(airborne)},
    {},
};

static const Field FORFEIT_FIELDS[] = {
    TYPE_FIELD,
    {"id", FIELD_ID, AT(id)},
    {"entity", FIELD_ID, AT(entity)},
    {},
};

static const Field PING_FIELDS[] = {
    TYPE_FIELD,
    {"id", FIELD_ID, AT(id)},
    {"entity", FIELD_ID, AT(entity)},
    {},
};

static const Field ADVANCE_FIELDS[] = {
    TYPE_FIELD,
    {"id", FIELD_ID, AT(id)},
    {"seconds", FIELD_TIME, AT(seconds_ms), .required = true, .max = 3600},
    {},
};

static const Field EFFECT_FIELDS[] = {
    TYPE_FIELD,
    {"id", FIELD_ID, AT(id)},
    {"entity", FIELD_ID, AT(entity)},
    {"target", FIELD_ID, AT(target), .required = true},
    {"duration", FIELD_DURATION, AT(duration_ms), .max = 86400},
    {"effect", FIELD_TAG, AT(effect), .required = true},
    {"magnitude", FIELD_NUMBER, AT(magnitude), .min = -1000000000000, .max = 1000000000000},
    {"stacks", FIELD_INTEGER, AT(stacks), .min = 1, .max = 1000},
    {},
};

static const Field CLEANSE_FIELDS[] = {
    TYPE_FIELD,
    {"id", FIELD_ID, AT(id)},
    {"target", FIELD_ID, AT(target), .required = true},
    {"stacks", FIELD_INTEGER, AT(stacks), .min = 1, .max = 1000},
    {"tag", FIELD_TAG, AT(tag), .required = true},
    {},
};

static const Field HIT_FIELDS[] = {
    TYPE_FIELD,
    {"id", FIELD_ID, AT(id)},
    {"entity", FIELD_ID, AT(entity)},
    {"cast", FIELD_INTEGER, AT(cast), .required = true, .min = 1, .max = 9007199254740991},
    {"hit", FIELD_INTEGER, AT(hit), .max = 256},
    {"targets", FIELD_IDS, AT(targets), .required = true, .max = 1024},
    {},
};

static const Field REVIVE_FIELDS[] = {
    TYPE_FIELD,
    {"id", FIELD_ID, AT(id)},
    {"entity", FIELD_ID, AT(entity)},
    {"health", FIELD_NUMBER, AT(health), .min = 0.000001, .max = 1000000000000},
    {},
};

static const Field ADD_FIELDS[] = {
    TYPE_FIELD,
    {"id", FIELD_ID, AT(id)},
    {"entity", FIELD_ID, AT(entity)},
    {"position", FIELD_POINT, AT(position)},
    {"facing", FIELD_DIRECTION, AT(facing)},
    {"character", FIELD_ID, AT(character), .required = true},
    {"team", FIELD_ID, AT(team)},
    {"bot", FIELD_BOOL, AT(bot)},
    {"attributes", FIELD_NUMBERS, AT(attributes)},
    {"effects", FIELD_TAGS, AT(effects), .max = 32},
    {"tags", FIELD_TAGS, AT(tags), .max = 32},
    {"skills", FIELD_IDS, AT(skills), .min = 1, .max = 128},
    {"party", FIELD_ID, AT(party)},
    {},
};

static const Field REMOVE_FIELDS[] = {
    TYPE_FIELD,
    {"id", FIELD_ID, AT(id)},
    {"entity", FIELD_ID, AT(entity)},
    {},
};

static const Field BOT_FIELDS[] = {
    TYPE_FIELD,
    {"id", FIELD_ID, AT(id)},
    {"entity", FIELD_ID, AT(entity)},
    {"bot", FIELD_BOOL, AT(bot), .required = true},
    {},
};

static const Field END_FIELDS[] = {
    TYPE_FIELD,
    {"id", FIELD_ID, AT(id)},
    {"winner", FIELD_ID, AT(winner)},
    {"cause", FIELD_CHOICE, AT(cause), .choices = (const char *const[]){"deleted", "idle", nullptr}},
    {},
};

static const Field END_TURN_FIELDS[] = {
    TYPE_FIELD,
    {"id", FIELD_ID, AT(id)},
    {"entity", FIELD_ID, AT(entity)},
    {},
};

static const Field RELEASE_FIELDS[] = {
    TYPE_FIELD,
    {"id", FIELD_ID, AT(id)},
    {"entity", FIELD_ID, AT(entity)},
    {"target", FIELD_ID, AT(target)},
    {"skill", FIELD_ID, AT(skill)},
    {"aim", FIELD_DIRECTION, AT(aim)},
    {"point", FIELD_POINT, AT(point)},
    {"seen", FIELD_DURATION, AT(seen_ms), .max = 1000000000},
    {},
};

static const Field CANCEL_FIELDS[] = {
    TYPE_FIELD,
    {"id", FIELD_ID, AT(id)},
    {"entity", FIELD_ID, AT(entity)},
    {},
};

static const Field EQUIP_FIELDS[] = {
    TYPE_FIELD,
    {"id", FIELD_ID, AT(id)},
    {"entity", FIELD_ID, AT(entity)},
    {"effects", FIELD_TAGS, AT(effects), .max = 32},
    {"tags", FIELD_TAGS, AT(tags), .max = 32},
    {"skills", FIELD_IDS, AT(skills), .min = 1, .max = 128},
    {},
};

static const Field UNEQUIP_FIELDS[] = {
    TYPE_FIELD,
    {"id", FIELD_ID, AT(id)},
    {"entity", FIELD_ID, AT(entity)},
    {"effects", FIELD_TAGS, AT(effects), .max = 32},
    {"tags", FIELD_TAGS, AT(tags), .max = 32},
    {"skills", FIELD_IDS, AT(skills), .min = 1, .max = 128},
    {},
};

static const Field SWITCH_FIELDS[] = {
    TYPE_FIELD,
    {"id", FIELD_ID, AT(id)},
    {"entity", FIELD_ID, AT(entity)},
    {"target", FIELD_ID, AT(target), .required = true},
    {},
};

const CommandSpec COMMAND_SPECS[COMMAND_TYPE_COUNT] = {
    [COMMAND_SKILL] = {SKILL_FIELDS, .for_players = true, .needs_entity = true},
    [COMMAND_ELEMENT] = {ELEMENT_FIELDS, .for_players = true, .needs_entity = true},
    [COMMAND_MOVE] = {MOVE_FIELDS, .for_players = true, .needs_entity = true},
    [COMMAND_FORFEIT] = {FORFEIT_FIELDS, .for_players = true, .needs_entity = true},
    [COMMAND_PING] = {PING_FIELDS, .for_players = true, .needs_entity = false},
    [COMMAND_ADVANCE] = {ADVANCE_FIELDS, .for_players = false, .needs_entity = false},
    [COMMAND_EFFECT] = {EFFECT_FIELDS, .for_players = false, .needs_entity = false},
    [COMMAND_CLEANSE] = {CLEANSE_FIELDS, .for_players = false, .needs_entity = false},
    [COMMAND_HIT] = {HIT_FIELDS, .for_players = false, .needs_entity = true},
    [COMMAND_REVIVE] = {REVIVE_FIELDS, .for_players = false, .needs_entity = true},
    [COMMAND_ADD] = {ADD_FIELDS, .for_players = false, .needs_entity = true},
    [COMMAND_REMOVE] = {REMOVE_FIELDS, .for_players = false, .needs_entity = true},
    [COMMAND_BOT] = {BOT_FIELDS, .for_players = false, .needs_entity = true},
    [COMMAND_END] = {END_FIELDS, .for_players = false, .needs_entity = false},
    [COMMAND_END_TURN] = {END_TURN_FIELDS, .for_players = true, .needs_entity = true},
    [COMMAND_RELEASE] = {RELEASE_FIELDS, .for_players = true, .needs_entity = true},
    [COMMAND_CANCEL] = {CANCEL_FIELDS, .for_players = true, .needs_entity = true},
    [COMMAND_EQUIP] = {EQUIP_FIELDS, .for_players = false, .needs_entity = true},
    [COMMAND_UNEQUIP] = {UNEQUIP_FIELDS, .for_players = false, .needs_entity = true},
    [COMMAND_SWITCH] = {SWITCH_FIELDS, .for_players = true, .needs_entity = true},
};

const Field ENTITY_SETUP_FIELDS[] = {
    {"id", FIELD_ID, offsetof(EntitySetup, id), .required = true},
    {"character", FIELD_ID, offsetof(EntitySetup, character), .required = true},
    {"team", FIELD_ID, offsetof(EntitySetup, team)},
    {"bot", FIELD_BOOL, offsetof(EntitySetup, bot)},
    {"position", FIELD_POINT, offsetof(EntitySetup, position)},
    {"facing", FIELD_DIRECTION, offsetof(EntitySetup, facing)},
    {"attributes", FIELD_NUMBERS, offsetof(EntitySetup, attributes)},
    {"effects", FIELD_TAGS, offsetof(EntitySetup, effects), .max = 32},
    {"tags", FIELD_TAGS, offsetof(EntitySetup, tags), .max = 32},
    {"skills", FIELD_IDS, offsetof(EntitySetup, skills), .min = 1, .max = 128},
    {"party", FIELD_ID, offsetof(EntitySetup, party)},
    {},
};

const Field SETUP_FIELDS[] = {
    {"rules", FIELD_ID, offsetof(Setup, rules), .required = true},
    {"mode", FIELD_ID, offsetof(Setup, mode)},
    {"clock", FIELD_CHOICE, offsetof(Setup, clock), .choices = (const char *const[]){"real_time", "manual", nullptr}},
    {"seed", FIELD_INTEGER, offsetof(Setup, seed), .min = -9007199254740991, .max = 9007199254740991},
    {"explain", FIELD_BOOL, offsetof(Setup, explain)},
    {"entities", FIELD_RECORDS, offsetof(Setup, entities), .max = 1024, .fields = ENTITY_SETUP_FIELDS,
     .record_size = sizeof(EntitySetup)},
    {},
};
