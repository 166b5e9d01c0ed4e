/* Generated from proto/pack by proto/generate/index.js. Do not edit. */
#include "rules/generated/keys.h"

static const char *const UP_AXIS_NAMES[] = {"z", "y", nullptr};
static const char *const REFRESH_NAMES[] = {"larger", "if_stronger", "replace", "add", nullptr};
static const char *const SPAWN_SCOPE_NAMES[] = {"team", "owner", nullptr};
static const char *const TARGET_GROUP_NAMES[] = {"enemy", "ally", "self", "any", nullptr};
static const char *const PARTY_NAMES[] = {"target", "source", "owner", "aimed", "applier", nullptr};
static const char *const COUNTER_SCOPE_NAMES[] = {"pair", "target", nullptr};
static const char *const TRIGGER_EVENT_NAMES[] = {"hit",
                                                  "hit_taken",
                                                  "reaction",
                                                  "reaction_taken",
                                                  "health_below",
                                                  "kill",
                                                  "death",
                                                  "skill",
                                                  "spawn",
                                                  "expire",
                                                  "rise",
                                                  "fall",
                                                  "effect_given",
                                                  "effect_gained",
                                                  "effect_lost",
                                                  "assist",
                                                  "element_expired",
                                                  "shield_broken",
                                                  "turn_start",
                                                  "turn_end",
                                                  "walk",
                                                  "switch_in",
                                                  "switch_out",
                                                  "before_hit",
                                                  "before_hit_taken",
                                                  "before_heal",
                                                  "before_heal_taken",
                                                  "before_effect",
                                                  "before_effect_taken",
                                                  "before_death",
                                                  nullptr};
static const char *const TRIGGER_ACTOR_NAMES[] = {"bearer", "applier", nullptr};
static const char *const RESCALED_NAMES[] = {"duration", "magnitude", nullptr};
static const char *const STACK_BY_NAMES[] = {"target", "source", "none", nullptr};
static const char *const STACK_EXPIRY_NAMES[] = {"all", "one", nullptr};
static const char *const STACK_WINNER_NAMES[] = {"newest", "strongest", nullptr};
static const char *const FORCED_WALK_NAMES[] = {"none", "towards", "away", nullptr};
static const char *const BOT_TARGET_NAMES[] = {"nearest",      "weakest",   "threat", "random",
                                               "weakest_ally", "dead_ally", "self",   nullptr};
static const char *const TURNS_BY_NAMES[] = {"entity", "team", nullptr};
static const char *const BOT_AIM_NAMES[] = {"towards", "away", "aside", nullptr};
static const char *const SHAPE_TYPE_NAMES[] = {"target", "sphere", "box", "cone", "ray", nullptr};
static const char *const PACK_KEY_NAMES[] = {
    "description",     "$schema",   "extends",  "name",       "data_version",     "up",        "friendly_fire",
    "input_buffer",    "elements",  "effects",  "characters", "scripts",          "tags",      "attributes",
    "switch_cooldown", "variables", "counters", "places",     "constants",        "formulas",  "tables",
    "damage",          "critical",  "threat",   "movement",   "element_defaults", "reactions", "reaction_defaults",
    "triggers",        "modes",     nullptr};
static const char *const ELEMENT_KEY_NAMES[] = {
    "description", "tag",     "attaches", "duration", "attach", "decay",    "drain",  "acceleration", "recovery",
    "max_amount",  "refresh", "on_empty", "status",   "hidden", "for_each", "remove", nullptr};
static const char *const EFFECT_KEY_NAMES[] = {
    "description", "duration",   "keep",     "diminish",          "while",
    "period",      "first_tick", "on_tick",  "magnitude",         "modifiers",
    "stacking",    "tags",       "grants",   "requires",          "blocked_by",
    "removes",     "immune_to",  "shield",   "shield_efficiency", "cue",
    "on_field",    "forces",     "on_apply", "on_expire",         "on_end",
    "triggers",    "for_each",   nullptr};
static const char *const CHARACTER_KEY_NAMES[] = {
    "description",     "extends",   "attributes", "tags",     "effects", "innate", "blocked_by", "interrupted_by",
    "rooted_by",       "immune_to", "applies",    "triggers", "skills",  "bot",    "lifetime",   "spawn_limit",
    "spawn_limit_per", "passes",    "neutral",    "object",   "barrier", nullptr};
static const char *const ACTION_KEY_NAMES[] = {
    "description", "do",        "run",          "hit",    "area",     "apply",  "remove",   "attach",
    "drain",       "react",     "heal",         "change", "cue",      "spawn",  "despawn",  "dash",
    "push",        "interrupt", "revive",       "threat", "end_turn", "set",    "recharge", "cooldown",
    "equip",       "unequip",   "learn",        "forget", "party",    "switch", "teleport", "face",
    "mark",        "pick",      "when",         "on",     "by",       "limit",  "delay",    "magnitude",
    "duration",    "stacks",    "reset_period", "own",    "amount",   "decay",  "team",     "place",
    "offset",      "then",      "attached",     "to",     "seconds",  "share",  "charges",  nullptr};
static const char *const ATTRIBUTE_KEY_NAMES[] = {"description", "min",         "max",  "default",
                                                  "keep",        "per_element", nullptr};
static const char *const VARIABLES_KEY_NAMES[] = {"description", "match", "team", nullptr};
static const char *const COUNTER_KEY_NAMES[] = {"description", "window", "renew", "repeat", "per", "sequence", nullptr};
static const char *const VECTOR_KEY_NAMES[] = {"description", "x", "y", "z", nullptr};
static const char *const CONSTANT_KEY_NAMES[] = {"description", "value", nullptr};
static const char *const NAMED_FORMULA_KEY_NAMES[] = {"description", "formula", nullptr};
static const char *const TABLE_KEY_NAMES[] = {"description", "points", nullptr};
static const char *const MOVEMENT_KEY_NAMES[] = {"description",  "tolerance", "burst", "bounds",
                                                 "max_air_time", "ground",    nullptr};
static const char *const ELEMENT_DEFAULTS_KEY_NAMES[] = {
    "description", "attaches",   "duration", "attach",   "decay",  "drain",  "acceleration",
    "recovery",    "max_amount", "refresh",  "on_empty", "status", "hidden", nullptr};
static const char *const REACTION_KEY_NAMES[] = {
    "description",   "existing", "applied", "reaction", "silent",
    "symmetric",     "when",     "limit",   "consume",  "consume_flat",
    "also_consumes", "in_turn",  "carry",   "attach",   "damage_multiplier",
    "damage_bonus",  "effect",   "do",      "cue",      "for_each",
    "remove",        nullptr};
static const char *const REACTION_DEFAULTS_KEY_NAMES[] = {
    "description",   "existing", "applied", "reaction", "silent",
    "symmetric",     "when",     "limit",   "consume",  "consume_flat",
    "also_consumes", "in_turn",  "carry",   "attach",   "damage_multiplier",
    "damage_bonus",  "effect",   "do",      "cue",      nullptr};
static const char *const TRIGGER_KEY_NAMES[] = {"description", "on",        "match",     "by",       "when", "limit",
                                                "do",          "cancel",    "reflect",   "multiply", "add",  "of",
                                                "for_each",    "threshold", "attribute", "to",       nullptr};
static const char *const MODE_KEY_NAMES[] = {"description", "countdown", "time_limit", "respawn",  "assist_window",
                                             "win",         "lose",      "score",      "triggers", "turns",
                                             "schedule",    "rounds",    "for_each",   nullptr};
static const char *const COUNTER_USE_KEY_NAMES[] = {"description", "counter", "tag", nullptr};
static const char *const MODIFIER_KEY_NAMES[] = {"description", "add",       "multiply",  "divide", "compound",
                                                 "override",    "attribute", "each_tick", "follow", nullptr};
static const char *const STACKING_KEY_NAMES[] = {"description", "by",     "limit", "refresh", "reset_period",
                                                 "restart",     "expiry", "wins",  nullptr};
static const char *const FORCE_KEY_NAMES[] = {"description", "walk", "use", "target", nullptr};
static const char *const ELEMENT_GRANT_KEY_NAMES[] = {"description", "elements", "max_amount", "max_duration", "range",
                                                      "cooldown",    "damage",   "targets",    nullptr};
static const char *const SKILL_KEY_NAMES[] = {
    "description", "cooldown",  "charges",  "cooldown_tag", "cost",   "requires",       "blocked_by",
    "airborne",    "range",     "targets",  "tags",         "grants", "interrupted_by", "unblockable",
    "speed",       "known",     "channel",  "when",         "hold",   "recast",         "toggle",
    "combo",       "animation", "duration", "cancel",       "hits",   "actions",        nullptr};
static const char *const BOT_KEY_NAMES[] = {"description", "think", "approach", "keep_range", "sight", "only",
                                            "prefer",      "goals", "switch",   "priorities", nullptr};
static const char *const HIT_KEY_NAMES[] = {
    "description",  "multiplier",  "damage",    "element", "amount",   "duration", "icd",
    "damage_limit", "label",       "tags",      "effect",  "do",       "shape",    "sweep",
    "projectile",   "zone",        "telegraph", "bounce",  "reported", "targets",  "only",
    "max_targets",  "skip_target", "dead",      "objects", nullptr};
static const char *const AREA_KEY_NAMES[] = {
    "description", "effect",  "do",   "shape",       "sweep",       "projectile", "zone",    "telegraph", "bounce",
    "reported",    "targets", "only", "max_targets", "skip_target", "dead",       "objects", nullptr};
static const char *const PLACE_KEY_NAMES[] = {"description", "from", "offset", "within", "x", "y", "z", nullptr};
static const char *const VARIABLE_KEY_NAMES[] = {"description", "default", "keep", nullptr};
static const char *const BOUNDS_KEY_NAMES[] = {"description", "min", "max", nullptr};
static const char *const TURNS_KEY_NAMES[] = {"description", "order",   "by",           "only",
                                              "time_limit",  "refill",  "move_cost",    "skipped_by",
                                              "anytime",     "instant", "idle_timeout", nullptr};
static const char *const SCHEDULED_KEY_NAMES[] = {"description", "at", "every", "do", "for_each", nullptr};
static const char *const ROUNDS_KEY_NAMES[] = {"description", "wins", "limit", "pause", "keep", "do", nullptr};
static const char *const HOLD_KEY_NAMES[] = {"description", "min",  "grants",  "animation", "duration",
                                             "cancel",      "hits", "actions", nullptr};
static const char *const RECAST_KEY_NAMES[] = {"description", "of", "effect", "at_source", nullptr};
static const char *const COMBO_STEP_KEY_NAMES[] = {"description", "window", "animation", "duration",
                                                   "cancel",      "hits",   "actions",   nullptr};
static const char *const TIMELINE_HIT_KEY_NAMES[] = {
    "description", "when",        "at",           "repeat",    "multiplier", "damage",   "element", "amount",
    "duration",    "icd",         "damage_limit", "label",     "tags",       "effect",   "do",      "shape",
    "sweep",       "projectile",  "zone",         "telegraph", "bounce",     "reported", "targets", "only",
    "max_targets", "skip_target", "dead",         "objects",   nullptr};
static const char *const TIMELINE_ACTION_KEY_NAMES[] = {
    "description", "at",        "repeat",  "do",     "run",      "hit",       "area",     "apply",    "remove",
    "attach",      "drain",     "react",   "heal",   "change",   "cue",       "spawn",    "despawn",  "dash",
    "push",        "interrupt", "revive",  "threat", "end_turn", "set",       "recharge", "cooldown", "equip",
    "unequip",     "learn",     "forget",  "party",  "switch",   "teleport",  "face",     "mark",     "pick",
    "when",        "on",        "by",      "limit",  "delay",    "magnitude", "duration", "stacks",   "reset_period",
    "own",         "amount",    "decay",   "team",   "place",    "offset",    "then",     "attached", "to",
    "seconds",     "share",     "charges", nullptr};
static const char *const GOAL_KEY_NAMES[] = {"description", "tag", "path", "when", "range", "urgent", nullptr};
static const char *const PRIORITY_KEY_NAMES[] = {"description", "skill", "target",  "range", "when",
                                                 "prefer",      "aim",   "cancels", "hold",  nullptr};
static const char *const SHAPE_KEY_NAMES[] = {"description", "type",   "around", "toward", "offset",
                                              "range",       "radius", "size",   "angle",  nullptr};
static const char *const TIMED_DELIVERY_KEY_NAMES[] = {"description", "duration", "cue", nullptr};
static const char *const PROJECTILE_KEY_NAMES[] = {"description", "speed",  "range", "pierce", "homing",
                                                   "returns",     "on_end", "cue",   nullptr};
static const char *const ZONE_KEY_NAMES[] = {"description", "every", "duration", "cue", nullptr};
static const char *const BOUNCE_KEY_NAMES[] = {"description", "times", "range", nullptr};
static const char *const SHIFT_KEY_NAMES[] = {"description", "x", "y", "z", nullptr};
static const char *const REPEAT_KEY_NAMES[] = {"description", "every", "times", nullptr};

const char *const MAP_KEY_NAMES[] = {"effects",  "characters", "scripts",   "attributes", "counters",
                                     "places",   "constants",  "formulas",  "tables",     "modes",
                                     "for_each", "match",      "team",      "innate",     "skills",
                                     "cost",     "refill",     "move_cost", nullptr};

const KeySpec PACK_SPEC = {.known_keys = PACK_KEY_NAMES};

const KeySpec MODIFIER_ONE_OF[MODIFIER_KIND_COUNT] = {
    [MODIFY_ADD] = {.name = "add", .min = -1e12, .max = 1e12},
    [MODIFY_MULTIPLY] = {.name = "multiply", .min = -1e12, .max = 1e12},
    [MODIFY_DIVIDE] = {.name = "divide", .min = -1e12, .max = 1e12},
    [MODIFY_COMPOUND] = {.name = "compound", .min = -1e12, .max = 1e12},
    [MODIFY_OVERRIDE] = {.name = "override", .min = -1e12, .max = 1e12},
};

const KeySpec ACTION_ONE_OF[ACTION_TYPE_COUNT] = {
    [ACTION_DO] = {.name = "do",
                   .max = 256,
                   .item = &(const KeySpec){.known_keys = ACTION_KEY_NAMES},
                   .operand = OPERAND_CHILDREN,
                   .with = (const KeySpec *const[]){nullptr}},
    [ACTION_RUN] = {.name = "run", .operand = OPERAND_SCRIPT, .with = (const KeySpec *const[]){nullptr}},
    [ACTION_HIT] = {.name = "hit",
                    .known_keys = HIT_KEY_NAMES,
                    .operand = OPERAND_HIT,
                    .with = (const KeySpec *const[]){nullptr}},
    [ACTION_AREA] = {.name = "area",
                     .known_keys = AREA_KEY_NAMES,
                     .operand = OPERAND_AREA,
                     .with = (const KeySpec *const[]){nullptr}},
    [ACTION_APPLY] = {.name = "apply",
                      .operand = OPERAND_EFFECT,
                      .with = (const KeySpec *const[]){&ACTION_APPLY_KEYS.magnitude, &ACTION_APPLY_KEYS.duration,
                                                       &ACTION_APPLY_KEYS.stacks, &ACTION_APPLY_KEYS.reset_period,
                                                       nullptr}},
    [ACTION_REMOVE] = {.name = "remove",
                       .max = 256,
                       .item = &(const KeySpec){},
                       .operand = OPERAND_TAGS,
                       .with = (const KeySpec *const[]){&ACTION_REMOVE_KEYS.stacks, &ACTION_REMOVE_KEYS.own, nullptr}},
    [ACTION_ATTACH] = {.name = "attach",
                       .operand = OPERAND_ELEMENT,
                       .with =
                           (const KeySpec *const[]){&ACTION_ATTACH_KEYS.amount, &ACTION_ATTACH_KEYS.decay, nullptr}},
    [ACTION_DRAIN] = {.name = "drain",
                      .max = 64,
                      .item = &(const KeySpec){},
                      .operand = OPERAND_ELEMENTS,
                      .with = (const KeySpec *const[]){&ACTION_DRAIN_KEYS.amount, nullptr}},
    [ACTION_REACT] = {.name = "react", .operand = OPERAND_ELEMENT, .with = (const KeySpec *const[]){nullptr}},
    [ACTION_HEAL] = {.name = "heal", .max = 1e12, .operand = OPERAND_AMOUNT, .with = (const KeySpec *const[]){nullptr}},
    [ACTION_CHANGE] = {.name = "change",
                       .operand = OPERAND_QUANTITY,
                       .with = (const KeySpec *const[]){&ACTION_CHANGE_KEYS.amount, &ACTION_CHANGE_KEYS.team, nullptr}},
    [ACTION_CUE] = {.name = "cue",
                    .operand = OPERAND_TAG,
                    .with = (const KeySpec *const[]){&ACTION_CUE_KEYS.magnitude, &ACTION_CUE_KEYS.place, nullptr}},
    [ACTION_SPAWN] = {.name = "spawn",
                      .operand = OPERAND_CHARACTER,
                      .with = (const KeySpec *const[]){&ACTION_SPAWN_KEYS.place, &ACTION_SPAWN_KEYS.offset,
                                                       &ACTION_SPAWN_KEYS.then, &ACTION_SPAWN_KEYS.attached,
                                                       &ACTION_SPAWN_KEYS.team, nullptr}},
    [ACTION_DESPAWN] = {.name = "despawn", .operand = OPERAND_TRUE, .with = (const KeySpec *const[]){nullptr}},
    [ACTION_DASH] = {.name = "dash",
                     .min = -1e12,
                     .max = 1e12,
                     .operand = OPERAND_AMOUNT,
                     .with = (const KeySpec *const[]){&ACTION_DASH_KEYS.to, &ACTION_DASH_KEYS.duration, nullptr}},
    [ACTION_PUSH] = {.name = "push",
                     .min = -1e12,
                     .max = 1e12,
                     .operand = OPERAND_AMOUNT,
                     .with = (const KeySpec *const[]){&ACTION_PUSH_KEYS.to, &ACTION_PUSH_KEYS.duration, nullptr}},
    [ACTION_INTERRUPT] = {.name = "interrupt", .operand = OPERAND_TRUE, .with = (const KeySpec *const[]){nullptr}},
    [ACTION_REVIVE] = {.name = "revive",
                       .max = 1e12,
                       .operand = OPERAND_AMOUNT,
                       .with = (const KeySpec *const[]){nullptr}},
    [ACTION_THREAT] = {.name = "threat",
                       .min = -1e12,
                       .max = 1e12,
                       .operand = OPERAND_AMOUNT,
                       .with = (const KeySpec *const[]){nullptr}},
    [ACTION_END_TURN] = {.name = "end_turn", .operand = OPERAND_TRUE, .with = (const KeySpec *const[]){nullptr}},
    [ACTION_SET] = {.name = "set",
                    .operand = OPERAND_QUANTITY,
                    .with = (const KeySpec *const[]){&ACTION_SET_KEYS.to, &ACTION_SET_KEYS.team, nullptr}},
    [ACTION_RECHARGE] = {.name = "recharge",
                         .max = 128,
                         .item = &(const KeySpec){},
                         .operand = OPERAND_SKILLS,
                         .with = (const KeySpec *const[]){&ACTION_RECHARGE_KEYS.seconds, &ACTION_RECHARGE_KEYS.share,
                                                          &ACTION_RECHARGE_KEYS.charges, nullptr}},
    [ACTION_COOLDOWN] = {.name = "cooldown",
                         .max = 128,
                         .item = &(const KeySpec){},
                         .operand = OPERAND_SKILLS,
                         .with = (const KeySpec *const[]){&ACTION_COOLDOWN_KEYS.duration, nullptr}},
    [ACTION_EQUIP] = {.name = "equip", .operand = OPERAND_EFFECT, .with = (const KeySpec *const[]){nullptr}},
    [ACTION_UNEQUIP] = {.name = "unequip", .operand = OPERAND_EFFECT, .with = (const KeySpec *const[]){nullptr}},
    [ACTION_LEARN] = {.name = "learn",
                      .max = 128,
                      .item = &(const KeySpec){},
                      .operand = OPERAND_SKILLS,
                      .with = (const KeySpec *const[]){nullptr}},
    [ACTION_FORGET] = {.name = "forget",
                       .max = 128,
                       .item = &(const KeySpec){},
                       .operand = OPERAND_SKILLS,
                       .with = (const KeySpec *const[]){nullptr}},
    [ACTION_PARTY] = {.name = "party",
                      .max = 256,
                      .item = &(const KeySpec){.known_keys = ACTION_KEY_NAMES},
                      .operand = OPERAND_THEN,
                      .with = (const KeySpec *const[]){nullptr}},
    [ACTION_SWITCH] = {.name = "switch", .operand = OPERAND_TRUE, .with = (const KeySpec *const[]){nullptr}},
    [ACTION_TELEPORT] = {.name = "teleport",
                         .known_keys = PLACE_KEY_NAMES,
                         .operand = OPERAND_WHERE,
                         .with = (const KeySpec *const[]){nullptr}},
    [ACTION_FACE] = {.name = "face",
                     .known_keys = PLACE_KEY_NAMES,
                     .operand = OPERAND_WHERE,
                     .with = (const KeySpec *const[]){nullptr}},
    [ACTION_MARK] = {.name = "mark",
                     .operand = OPERAND_PLACE_NAME,
                     .with = (const KeySpec *const[]){&ACTION_MARK_KEYS.place, nullptr}},
    [ACTION_PICK] = {.name = "pick",
                     .max = 256,
                     .item = &(const KeySpec){.known_keys = ACTION_KEY_NAMES},
                     .operand = OPERAND_CHILDREN,
                     .with = (const KeySpec *const[]){nullptr}},
};

const struct CommonKeys COMMON_KEYS = {
    .description = {.name = "description"},
};

const struct PackKeys PACK_KEYS = {
    .schema = {.name = "$schema"},
    .extends = {.name = "extends"},
    .name = {.name = "name", .required = true},
    .data_version = {.name = "data_version", .min = 2, .max = 2},
    .up = {.name = "up", .choices = UP_AXIS_NAMES, .default_number = UP_Z},
    .friendly_fire = {.name = "friendly_fire", .default_number = false},
    .input_buffer = {.name = "input_buffer", .max = 86400, .default_number = 0},
    .elements = {.name = "elements", .max = 64, .item = &(const KeySpec){.known_keys = ELEMENT_KEY_NAMES}},
    .effects = {.name = "effects", .max = 4096, .item = &(const KeySpec){.known_keys = EFFECT_KEY_NAMES}},
    .characters = {.name = "characters",
                   .required = true,
                   .max = 4096,
                   .item = &(const KeySpec){.known_keys = CHARACTER_KEY_NAMES}},
    .scripts = {.name = "scripts",
                .max = 4096,
                .item = &(const KeySpec){.max = 256, .item = &(const KeySpec){.known_keys = ACTION_KEY_NAMES}}},
    .tags = {.name = "tags", .max = 4096, .item = &(const KeySpec){}},
    .attributes = {.name = "attributes", .max = 256, .item = &(const KeySpec){.known_keys = ATTRIBUTE_KEY_NAMES}},
    .switch_cooldown = {.name = "switch_cooldown", .max = 86400, .default_number = 0},
    .variables = {.name = "variables", .known_keys = VARIABLES_KEY_NAMES},
    .counters = {.name = "counters", .max = 4096, .item = &(const KeySpec){.known_keys = COUNTER_KEY_NAMES}},
    .places = {.name = "places",
               .max = 256,
               .item = &(const KeySpec){.min = -1e9, .max = 1e9, .known_keys = VECTOR_KEY_NAMES}},
    .constants = {.name = "constants", .max = 4096, .item = &(const KeySpec){.known_keys = CONSTANT_KEY_NAMES}},
    .formulas = {.name = "formulas", .max = 4096, .item = &(const KeySpec){.known_keys = NAMED_FORMULA_KEY_NAMES}},
    .tables = {.name = "tables", .max = 4096, .item = &(const KeySpec){.known_keys = TABLE_KEY_NAMES}},
    .damage = {.name = "damage", .min = -1e12, .max = 1e12, .default_text = "(hit.base + hit.bonus) * hit.multiplier"},
    .critical = {.name = "critical", .min = -1e12, .max = 1e12},
    .threat = {.name = "threat", .min = -1e12, .max = 1e12},
    .movement = {.name = "movement", .known_keys = MOVEMENT_KEY_NAMES},
    .element_defaults = {.name = "element_defaults", .known_keys = ELEMENT_DEFAULTS_KEY_NAMES},
    .reactions = {.name = "reactions", .max = 2048, .item = &(const KeySpec){.known_keys = REACTION_KEY_NAMES}},
    .reaction_defaults = {.name = "reaction_defaults", .known_keys = REACTION_DEFAULTS_KEY_NAMES},
    .triggers = {.name = "triggers", .max = 64, .item = &(const KeySpec){.known_keys = TRIGGER_KEY_NAMES}},
    .modes = {.name = "modes", .max = 256, .item = &(const KeySpec){.known_keys = MODE_KEY_NAMES}},
};

const struct TemplateKeys TEMPLATE_KEYS = {
    .for_each = {.name = "for_each", .max = 64, .item = &(const KeySpec){.max = 256}},
};

const struct MergedRowKeys MERGED_ROW_KEYS = {
    .remove = {.name = "remove"},
};

const struct AttributeKeys ATTRIBUTE_KEYS = {
    .min = {.name = "min", .min = -1e12, .max = 1e12},
    .max = {.name = "max", .min = -1e12, .max = 1e12},
    .default_ = {.name = "default", .min = -1e12, .max = 1e12},
    .keep = {.name = "keep", .default_number = false},
    .per_element = {.name = "per_element", .default_number = false},
};

const struct VariablesKeys VARIABLES_KEYS = {
    .match = {.name = "match", .max = 64, .item = &(const KeySpec){.known_keys = VARIABLE_KEY_NAMES}},
    .team = {.name = "team", .max = 64, .item = &(const KeySpec){.known_keys = VARIABLE_KEY_NAMES}},
};

const struct VariableKeys VARIABLE_KEYS = {
    .default_ = {.name = "default", .min = -1e12, .max = 1e12, .default_number = 0},
    .keep = {.name = "keep", .default_number = false},
};

const struct CounterKeys COUNTER_KEYS = {
    .window = {.name = "window", .required = true, .min = 0.001, .max = 86400},
    .renew = {.name = "renew", .default_number = false},
    .repeat = {.name = "repeat", .default_number = false},
    .per = {.name = "per", .choices = COUNTER_SCOPE_NAMES, .default_number = PER_PAIR},
    .sequence = {.name = "sequence", .max = 256, .item = &(const KeySpec){.max = 1e9, .default_number = 1}},
};

const struct CounterUseKeys COUNTER_USE_KEYS = {
    .counter = {.name = "counter", .required = true},
    .tag = {.name = "tag"},
};

const struct ConstantKeys CONSTANT_KEYS = {
    .value = {.name = "value", .required = true, .min = -1e12, .max = 1e12},
};

const struct NamedFormulaKeys NAMED_FORMULA_KEYS = {
    .formula = {.name = "formula", .required = true, .min = -1e12, .max = 1e12},
};

const struct TableKeys TABLE_KEYS = {
    .points = {.name = "points",
               .required = true,
               .min = 1,
               .max = 4096,
               .item = &(const KeySpec){.item = &(const KeySpec){.min = -1e12, .max = 1e12}}},
};

const struct VectorKeys VECTOR_KEYS = {
    .x = {.name = "x", .min = -1e9, .max = 1e9, .default_number = 0},
    .y = {.name = "y", .min = -1e9, .max = 1e9, .default_number = 0},
    .z = {.name = "z", .min = -1e9, .max = 1e9, .default_number = 0},
};

const struct ElementKeys ELEMENT_KEYS = {
    .tag = {.name = "tag", .required = true},
};

const struct ElementDefaultsKeys ELEMENT_DEFAULTS_KEYS = {
    .attaches = {.name = "attaches", .default_number = true},
    .duration = {.name = "duration", .min = 0.001, .max = 86400},
    .attach = {.name = "attach", .min = -1e12, .max = 1e12},
    .decay = {.name = "decay", .max = 1e9, .default_number = 0},
    .drain = {.name = "drain", .min = -1e12, .max = 1e12},
    .acceleration = {.name = "acceleration", .max = 1e9, .default_number = 0},
    .recovery = {.name = "recovery", .max = 1e9, .default_number = 0},
    .max_amount = {.name = "max_amount", .min = 0.000001, .max = 1e9},
    .refresh = {.name = "refresh", .choices = REFRESH_NAMES, .default_number = REFRESH_LARGER},
    .on_empty = {.name = "on_empty", .max = 256, .item = &(const KeySpec){.known_keys = ACTION_KEY_NAMES}},
    .status = {.name = "status", .default_number = false},
    .hidden = {.name = "hidden", .default_number = false},
};

const struct ReactionDefaultsKeys REACTION_DEFAULTS_KEYS = {
    .existing = {.name = "existing", .required = true, .max = 64, .item = &(const KeySpec){}},
    .applied = {.name = "applied", .required = true, .max = 64, .item = &(const KeySpec){}},
    .reaction = {.name = "reaction"},
    .silent = {.name = "silent", .default_number = false},
    .symmetric = {.name = "symmetric", .default_number = false},
    .when = {.name = "when", .min = -1e12, .max = 1e12},
    .limit = {.name = "limit", .known_keys = COUNTER_USE_KEY_NAMES},
    .consume = {.name = "consume", .max = 1e9, .default_number = 1},
    .consume_flat = {.name = "consume_flat", .max = 1e9},
    .also_consumes = {.name = "also_consumes", .max = 64, .item = &(const KeySpec){}},
    .in_turn = {.name = "in_turn", .default_number = false},
    .carry = {.name = "carry", .default_number = false},
    .attach = {.name = "attach", .default_number = false},
    .damage_multiplier = {.name = "damage_multiplier", .max = 1e9, .default_number = 1.5},
    .damage_bonus = {.name = "damage_bonus", .min = -1e12, .max = 1e12, .default_number = 0},
    .effect = {.name = "effect", .max = 256, .item = &(const KeySpec){}},
    .do_ = {.name = "do", .max = 256, .item = &(const KeySpec){.known_keys = ACTION_KEY_NAMES}},
    .cue = {.name = "cue"},
};

const struct EffectKeys EFFECT_KEYS = {
    .duration = {.name = "duration", .min = 0.001, .max = 86400},
    .keep = {.name = "keep", .default_number = false},
    .diminish = {.name = "diminish", .known_keys = COUNTER_USE_KEY_NAMES},
    .while_ = {.name = "while", .min = -1e12, .max = 1e12},
    .period = {.name = "period", .min = 0.01, .max = 86400},
    .first_tick = {.name = "first_tick", .max = 86400},
    .on_tick = {.name = "on_tick", .max = 256, .item = &(const KeySpec){.known_keys = ACTION_KEY_NAMES}},
    .magnitude = {.name = "magnitude", .min = -1e12, .max = 1e12, .default_number = 1},
    .modifiers = {.name = "modifiers", .max = 8, .item = &(const KeySpec){.known_keys = MODIFIER_KEY_NAMES}},
    .stacking = {.name = "stacking", .known_keys = STACKING_KEY_NAMES},
    .tags = {.name = "tags", .max = 4096, .item = &(const KeySpec){}},
    .grants = {.name = "grants", .max = 4096, .item = &(const KeySpec){}},
    .requires = {.name = "requires", .max = 256, .item = &(const KeySpec){}},
    .blocked_by = {.name = "blocked_by", .max = 256, .item = &(const KeySpec){}},
    .removes = {.name = "removes", .max = 256, .item = &(const KeySpec){}},
    .immune_to = {.name = "immune_to", .max = 256, .item = &(const KeySpec){}},
    .shield = {.name = "shield", .max = 1e12},
    .shield_efficiency = {.name = "shield_efficiency", .min = -1e12, .max = 1e12, .default_number = 1},
    .cue = {.name = "cue"},
    .on_field = {.name = "on_field", .default_number = false},
    .forces = {.name = "forces", .known_keys = FORCE_KEY_NAMES},
    .on_apply = {.name = "on_apply", .max = 256, .item = &(const KeySpec){.known_keys = ACTION_KEY_NAMES}},
    .on_expire = {.name = "on_expire", .max = 256, .item = &(const KeySpec){.known_keys = ACTION_KEY_NAMES}},
    .on_end = {.name = "on_end", .max = 256, .item = &(const KeySpec){.known_keys = ACTION_KEY_NAMES}},
    .triggers = {.name = "triggers", .max = 64, .item = &(const KeySpec){.known_keys = TRIGGER_KEY_NAMES}},
};

const struct ModifierKeys MODIFIER_KEYS = {
    .attribute = {.name = "attribute", .required = true},
    .each_tick = {.name = "each_tick"},
    .follow = {.name = "follow", .default_number = false},
};

const struct ForceKeys FORCE_KEYS = {
    .walk = {.name = "walk", .choices = FORCED_WALK_NAMES, .default_number = WALK_NONE},
    .use = {.name = "use", .max = 128, .item = &(const KeySpec){}},
    .target = {.name = "target", .default_number = false},
};

const struct StackingKeys STACKING_KEYS = {
    .by = {.name = "by", .choices = STACK_BY_NAMES, .default_number = STACK_BY_TARGET},
    .limit = {.name = "limit", .min = 1, .max = 1000, .default_number = 1},
    .refresh = {.name = "refresh", .default_number = true},
    .reset_period = {.name = "reset_period", .default_number = false},
    .restart = {.name = "restart", .default_number = false},
    .expiry = {.name = "expiry", .choices = STACK_EXPIRY_NAMES, .default_number = EXPIRE_ALL},
    .wins = {.name = "wins", .choices = STACK_WINNER_NAMES, .default_number = WINS_NEWEST},
};

const struct TriggerKeys TRIGGER_KEYS = {
    .on = {.name = "on", .required = true, .choices = TRIGGER_EVENT_NAMES},
    .match = {.name = "match", .max = 256, .item = &(const KeySpec){}},
    .by = {.name = "by", .choices = TRIGGER_ACTOR_NAMES, .default_number = TRIGGER_BY_BEARER},
    .when = {.name = "when", .min = -1e12, .max = 1e12},
    .limit = {.name = "limit", .known_keys = COUNTER_USE_KEY_NAMES},
    .do_ = {.name = "do", .max = 256, .item = &(const KeySpec){.known_keys = ACTION_KEY_NAMES}},
    .cancel = {.name = "cancel", .default_number = false},
    .reflect = {.name = "reflect", .default_number = false},
    .multiply = {.name = "multiply", .max = 1e9, .default_number = 1},
    .add = {.name = "add", .min = -1e12, .max = 1e12, .default_number = 0},
    .of = {.name = "of", .choices = RESCALED_NAMES, .default_number = RESCALE_DURATION},
};

const struct OnHealthBelowKeys ON_HEALTH_BELOW_KEYS = {
    .threshold = {.name = "threshold", .required = true, .max = 1},
};

const struct OnRiseKeys ON_RISE_KEYS = {
    .attribute = {.name = "attribute", .required = true},
    .to = {.name = "to", .min = -1e12, .max = 1e12},
};

const struct OnFallKeys ON_FALL_KEYS = {
    .attribute = {.name = "attribute", .required = true},
    .to = {.name = "to", .min = -1e12, .max = 1e12},
};

const struct ActionKeys ACTION_KEYS = {
    .when = {.name = "when", .min = -1e12, .max = 1e12},
    .on = {.name = "on", .choices = PARTY_NAMES},
    .by = {.name = "by", .choices = PARTY_NAMES, .default_number = PARTY_SOURCE},
    .limit = {.name = "limit", .known_keys = COUNTER_USE_KEY_NAMES},
    .delay = {.name = "delay", .max = 86400, .default_number = 0},
};

const struct ActionApplyKeys ACTION_APPLY_KEYS = {
    .magnitude = {.name = "magnitude", .min = -1e12, .max = 1e12, .operand = OPERAND_AMOUNT},
    .duration = {.name = "duration", .min = 0.001, .max = 86400, .operand = OPERAND_DURATION},
    .stacks = {.name = "stacks", .min = 1, .max = 1000, .default_number = 1, .operand = OPERAND_STACKS},
    .reset_period = {.name = "reset_period", .default_number = false, .operand = OPERAND_RESET_PERIOD},
};

const struct ActionRemoveKeys ACTION_REMOVE_KEYS = {
    .stacks = {.name = "stacks", .min = 1, .max = 1000, .default_number = 1000, .operand = OPERAND_STACKS},
    .own = {.name = "own", .default_number = false, .operand = OPERAND_OWN},
};

const struct ActionAttachKeys ACTION_ATTACH_KEYS = {
    .amount = {.name = "amount", .required = true, .min = -1e12, .max = 1e12, .operand = OPERAND_AMOUNT},
    .decay = {.name = "decay", .min = -1e12, .max = 1e12, .operand = OPERAND_DECAY},
};

const struct ActionDrainKeys ACTION_DRAIN_KEYS = {
    .amount = {.name = "amount", .required = true, .min = -1e12, .max = 1e12, .operand = OPERAND_AMOUNT},
};

const struct ActionChangeKeys ACTION_CHANGE_KEYS = {
    .amount = {.name = "amount", .required = true, .min = -1e12, .max = 1e12, .operand = OPERAND_AMOUNT},
    .team = {.name = "team", .operand = OPERAND_TEAM},
};

const struct ActionCueKeys ACTION_CUE_KEYS = {
    .magnitude = {.name = "magnitude", .min = -1e12, .max = 1e12, .operand = OPERAND_AMOUNT},
    .place = {.name = "place", .known_keys = PLACE_KEY_NAMES, .operand = OPERAND_WHERE},
};

const struct ActionSpawnKeys ACTION_SPAWN_KEYS = {
    .place = {.name = "place", .known_keys = PLACE_KEY_NAMES, .operand = OPERAND_WHERE},
    .offset = {.name = "offset", .min = -1e9, .max = 1e9, .known_keys = VECTOR_KEY_NAMES, .operand = OPERAND_OFFSET},
    .then = {.name = "then",
             .max = 256,
             .item = &(const KeySpec){.known_keys = ACTION_KEY_NAMES},
             .operand = OPERAND_THEN},
    .attached = {.name = "attached", .default_number = false, .operand = OPERAND_ATTACHED},
    .team = {.name = "team", .operand = OPERAND_TEAM},
};

const struct ActionDashKeys ACTION_DASH_KEYS = {
    .to = {.name = "to", .known_keys = PLACE_KEY_NAMES, .operand = OPERAND_WHERE},
    .duration = {.name = "duration", .max = 86400, .operand = OPERAND_DURATION},
};

const struct ActionPushKeys ACTION_PUSH_KEYS = {
    .to = {.name = "to", .known_keys = PLACE_KEY_NAMES, .operand = OPERAND_WHERE},
    .duration = {.name = "duration", .max = 86400, .operand = OPERAND_DURATION},
};

const struct ActionSetKeys ACTION_SET_KEYS = {
    .to = {.name = "to", .required = true, .min = -1e12, .max = 1e12, .operand = OPERAND_AMOUNT},
    .team = {.name = "team", .operand = OPERAND_TEAM},
};

const struct ActionRechargeKeys ACTION_RECHARGE_KEYS = {
    .seconds = {.name = "seconds", .min = -1e12, .max = 1e12, .operand = OPERAND_DURATION},
    .share = {.name = "share", .min = -1e12, .max = 1e12, .operand = OPERAND_AMOUNT},
    .charges = {.name = "charges", .min = -1e12, .max = 1e12, .operand = OPERAND_CHARGES},
};

const struct ActionCooldownKeys ACTION_COOLDOWN_KEYS = {
    .duration = {.name = "duration", .max = 86400, .operand = OPERAND_DURATION},
};

const struct ActionMarkKeys ACTION_MARK_KEYS = {
    .place = {.name = "place", .known_keys = PLACE_KEY_NAMES, .operand = OPERAND_WHERE},
};

const struct AreaKeys AREA_KEYS = {
    .effect = {.name = "effect", .max = 256, .item = &(const KeySpec){}},
    .do_ = {.name = "do", .max = 256, .item = &(const KeySpec){.known_keys = ACTION_KEY_NAMES}},
};

const struct HitKeys HIT_KEYS = {
    .multiplier = {.name = "multiplier", .max = 1e9},
    .damage = {.name = "damage", .max = 1e12, .default_number = 0},
    .element = {.name = "element"},
    .amount = {.name = "amount", .max = 1e9, .default_number = 1},
    .duration = {.name = "duration", .min = 0.001, .max = 86400},
    .icd = {.name = "icd", .known_keys = COUNTER_USE_KEY_NAMES},
    .damage_limit = {.name = "damage_limit", .known_keys = COUNTER_USE_KEY_NAMES},
    .label = {.name = "label"},
    .tags = {.name = "tags", .max = 4, .item = &(const KeySpec){}},
};

const struct ShapeKeys SHAPE_KEYS = {
    .type = {.name = "type", .required = true, .choices = SHAPE_TYPE_NAMES},
    .around = {.name = "around", .known_keys = PLACE_KEY_NAMES},
    .toward = {.name = "toward", .known_keys = PLACE_KEY_NAMES},
    .offset = {.name = "offset", .min = -1e9, .max = 1e9, .known_keys = VECTOR_KEY_NAMES},
};

const struct ShapeTargetKeys SHAPE_TARGET_KEYS = {
    .range = {.name = "range", .max = 1e9},
};

const struct ShapeSphereKeys SHAPE_SPHERE_KEYS = {
    .radius = {.name = "radius", .required = true, .max = 1e9},
};

const struct ShapeBoxKeys SHAPE_BOX_KEYS = {
    .size = {.name = "size", .required = true, .max = 1e9, .known_keys = VECTOR_KEY_NAMES},
};

const struct ShapeConeKeys SHAPE_CONE_KEYS = {
    .range = {.name = "range", .required = true, .max = 1e9},
    .angle = {.name = "angle", .required = true, .max = 360},
};

const struct ShapeRayKeys SHAPE_RAY_KEYS = {
    .range = {.name = "range", .required = true, .max = 1e9},
    .radius = {.name = "radius", .max = 1e9, .default_number = 0.5},
};

const struct TargetingKeys TARGETING_KEYS = {
    .shape = {.name = "shape", .known_keys = SHAPE_KEY_NAMES},
    .sweep = {.name = "sweep", .known_keys = TIMED_DELIVERY_KEY_NAMES},
    .projectile = {.name = "projectile", .known_keys = PROJECTILE_KEY_NAMES},
    .zone = {.name = "zone", .known_keys = ZONE_KEY_NAMES},
    .telegraph = {.name = "telegraph", .known_keys = TIMED_DELIVERY_KEY_NAMES},
    .bounce = {.name = "bounce", .known_keys = BOUNCE_KEY_NAMES},
    .reported = {.name = "reported", .default_number = false},
};

const struct FiltersKeys FILTERS_KEYS = {
    .targets = {.name = "targets", .max = 4, .item = &(const KeySpec){.choices = TARGET_GROUP_NAMES}},
    .only = {.name = "only", .min = -1e12, .max = 1e12},
    .max_targets = {.name = "max_targets", .min = 1, .max = 1536},
    .skip_target = {.name = "skip_target", .default_number = false},
    .dead = {.name = "dead", .default_number = false},
    .objects = {.name = "objects", .default_number = false},
};

const struct BounceKeys BOUNCE_KEYS = {
    .times = {.name = "times", .required = true, .max = 64},
    .range = {.name = "range", .required = true, .max = 1e9},
};

const struct DeliveryKeys DELIVERY_KEYS = {
    .cue = {.name = "cue"},
};

const struct TimedDeliveryKeys TIMED_DELIVERY_KEYS = {
    .duration = {.name = "duration", .required = true, .min = 0.001, .max = 86400},
};

const struct ZoneKeys ZONE_KEYS = {
    .every = {.name = "every", .required = true, .min = 0.01, .max = 86400},
};

const struct ProjectileKeys PROJECTILE_KEYS = {
    .speed = {.name = "speed", .required = true, .min = 0.001, .max = 1e9},
    .range = {.name = "range", .required = true, .max = 1e9},
    .pierce = {.name = "pierce", .max = 1024, .default_number = 0},
    .homing = {.name = "homing", .max = 9000, .default_number = 0},
    .returns = {.name = "returns", .default_number = false},
    .on_end = {.name = "on_end", .max = 256, .item = &(const KeySpec){.known_keys = ACTION_KEY_NAMES}},
};

const struct ShiftKeys SHIFT_KEYS = {
    .x = {.name = "x", .min = -1e9, .max = 1e9, .default_number = 0},
    .y = {.name = "y", .min = -1e9, .max = 1e9, .default_number = 0},
    .z = {.name = "z", .min = -1e9, .max = 1e9, .default_number = 0},
};

const struct PlaceKeys PLACE_KEYS = {
    .from = {.name = "from"},
    .offset = {.name = "offset", .known_keys = SHIFT_KEY_NAMES},
    .within = {.name = "within", .max = 1e9},
};

const struct CharacterKeys CHARACTER_KEYS = {
    .extends = {.name = "extends"},
    .attributes = {.name = "attributes", .max = 256, .item = &(const KeySpec){.min = -1e12, .max = 1e12}},
    .tags = {.name = "tags", .max = 4096, .item = &(const KeySpec){}},
    .effects = {.name = "effects", .max = 64, .item = &(const KeySpec){}},
    .innate = {.name = "innate", .max = 64, .item = &(const KeySpec){.min = 0.000001, .max = 1e9}},
    .blocked_by = {.name = "blocked_by", .max = 256, .item = &(const KeySpec){}},
    .interrupted_by = {.name = "interrupted_by", .max = 256, .item = &(const KeySpec){}},
    .rooted_by = {.name = "rooted_by", .max = 256, .item = &(const KeySpec){}},
    .immune_to = {.name = "immune_to", .max = 256, .item = &(const KeySpec){}},
    .applies = {.name = "applies", .known_keys = ELEMENT_GRANT_KEY_NAMES},
    .triggers = {.name = "triggers", .max = 64, .item = &(const KeySpec){.known_keys = TRIGGER_KEY_NAMES}},
    .skills = {.name = "skills", .max = 128, .item = &(const KeySpec){.known_keys = SKILL_KEY_NAMES}},
    .bot = {.name = "bot", .known_keys = BOT_KEY_NAMES},
    .lifetime = {.name = "lifetime", .min = 0.001, .max = 86400},
    .spawn_limit = {.name = "spawn_limit", .min = 1, .max = 512},
    .spawn_limit_per = {.name = "spawn_limit_per", .choices = SPAWN_SCOPE_NAMES, .default_number = SPAWNS_PER_TEAM},
    .passes = {.name = "passes", .min = -1e12, .max = 1e12},
    .neutral = {.name = "neutral", .default_number = false},
    .object = {.name = "object", .default_number = false},
    .barrier = {.name = "barrier", .max = 4, .item = &(const KeySpec){.choices = TARGET_GROUP_NAMES}},
};

const struct ElementGrantKeys ELEMENT_GRANT_KEYS = {
    .elements = {.name = "elements", .required = true, .max = 64, .item = &(const KeySpec){}},
    .max_amount = {.name = "max_amount", .min = 0.000001, .max = 1e9, .default_number = 1},
    .max_duration = {.name = "max_duration", .min = 0.001, .max = 86400},
    .range = {.name = "range", .max = 1e9},
    .cooldown = {.name = "cooldown", .max = 86400, .default_number = 0},
    .damage = {.name = "damage", .max = 1e12, .default_number = 0},
    .targets = {.name = "targets", .max = 4, .item = &(const KeySpec){.choices = TARGET_GROUP_NAMES}},
};

const struct SkillKeys SKILL_KEYS = {
    .cooldown = {.name = "cooldown", .max = 86400, .default_number = 0},
    .charges = {.name = "charges", .min = 1, .max = 1000, .default_number = 1},
    .cooldown_tag = {.name = "cooldown_tag"},
    .cost = {.name = "cost", .max = 8, .item = &(const KeySpec){.max = 1e12}},
    .requires = {.name = "requires", .max = 256, .item = &(const KeySpec){}},
    .blocked_by = {.name = "blocked_by", .max = 256, .item = &(const KeySpec){}},
    .airborne = {.name = "airborne"},
    .range = {.name = "range", .max = 1e9},
    .targets = {.name = "targets",
                .max = 4,
                .item = &(const KeySpec){.choices = TARGET_GROUP_NAMES, .default_number = TARGETS_ANY}},
    .tags = {.name = "tags", .max = 4096, .item = &(const KeySpec){}},
    .grants = {.name = "grants", .max = 4096, .item = &(const KeySpec){}},
    .interrupted_by = {.name = "interrupted_by", .max = 256, .item = &(const KeySpec){}},
    .unblockable = {.name = "unblockable", .default_number = false},
    .speed = {.name = "speed", .min = 0.01, .max = 100, .default_number = 1},
    .known = {.name = "known", .default_number = true},
    .channel = {.name = "channel", .default_number = false},
    .when = {.name = "when", .min = -1e12, .max = 1e12},
    .hold = {.name = "hold", .known_keys = HOLD_KEY_NAMES},
    .recast = {.name = "recast", .known_keys = RECAST_KEY_NAMES},
    .toggle = {.name = "toggle"},
    .combo = {.name = "combo", .min = 1, .max = 256, .item = &(const KeySpec){.known_keys = COMBO_STEP_KEY_NAMES}},
};

const struct StepKeys STEP_KEYS = {
    .animation = {.name = "animation", .max = 256},
    .duration = {.name = "duration", .max = 86400},
    .cancel = {.name = "cancel", .item = &(const KeySpec){.max = 86400}},
    .hits = {.name = "hits", .max = 256, .item = &(const KeySpec){.known_keys = TIMELINE_HIT_KEY_NAMES}},
    .actions = {.name = "actions", .max = 256, .item = &(const KeySpec){.known_keys = TIMELINE_ACTION_KEY_NAMES}},
};

const struct HoldKeys HOLD_KEYS = {
    .min = {.name = "min", .max = 86400, .default_number = 0},
    .grants = {.name = "grants", .max = 4096, .item = &(const KeySpec){}},
};

const struct RecastKeys RECAST_KEYS = {
    .of = {.name = "of", .required = true},
    .effect = {.name = "effect", .required = true},
    .at_source = {.name = "at_source", .default_number = false},
};

const struct ComboStepKeys COMBO_STEP_KEYS = {
    .window = {.name = "window", .item = &(const KeySpec){.max = 86400}},
};

const struct TimingKeys TIMING_KEYS = {
    .at = {.name = "at", .max = 86400, .default_number = 0},
    .repeat = {.name = "repeat", .known_keys = REPEAT_KEY_NAMES},
};

const struct RepeatKeys REPEAT_KEYS = {
    .every = {.name = "every", .required = true, .min = 0.01, .max = 86400},
    .times = {.name = "times", .required = true, .min = 1, .max = 256},
};

const struct TimelineHitKeys TIMELINE_HIT_KEYS = {
    .when = {.name = "when", .min = -1e12, .max = 1e12},
};

const struct ModeKeys MODE_KEYS = {
    .countdown = {.name = "countdown", .max = 86400, .default_number = 0},
    .time_limit = {.name = "time_limit", .min = 0.001, .max = 86400},
    .respawn = {.name = "respawn", .min = 0.01, .max = 86400},
    .assist_window = {.name = "assist_window", .max = 86400, .default_number = 10},
    .win = {.name = "win", .min = -1e12, .max = 1e12},
    .lose = {.name = "lose", .min = -1e12, .max = 1e12},
    .score = {.name = "score", .min = -1e12, .max = 1e12},
    .triggers = {.name = "triggers", .max = 64, .item = &(const KeySpec){.known_keys = TRIGGER_KEY_NAMES}},
    .turns = {.name = "turns", .known_keys = TURNS_KEY_NAMES},
    .schedule = {.name = "schedule", .max = 256, .item = &(const KeySpec){.known_keys = SCHEDULED_KEY_NAMES}},
    .rounds = {.name = "rounds", .known_keys = ROUNDS_KEY_NAMES},
};

const struct ScheduledKeys SCHEDULED_KEYS = {
    .at = {.name = "at", .max = 86400, .default_number = 0},
    .every = {.name = "every", .min = 0.01, .max = 86400},
    .do_ = {.name = "do", .required = true, .max = 256, .item = &(const KeySpec){.known_keys = ACTION_KEY_NAMES}},
};

const struct RoundsKeys ROUNDS_KEYS = {
    .wins = {.name = "wins", .required = true, .min = 1, .max = 256},
    .limit = {.name = "limit", .min = 1, .max = 512},
    .pause = {.name = "pause", .min = 0.01, .max = 86400, .default_number = 3},
    .keep = {.name = "keep", .max = 256, .item = &(const KeySpec){}},
    .do_ = {.name = "do", .max = 256, .item = &(const KeySpec){.known_keys = ACTION_KEY_NAMES}},
};

const struct MovementKeys MOVEMENT_KEYS = {
    .tolerance = {.name = "tolerance", .max = 100, .default_number = 0.1},
    .burst = {.name = "burst", .min = 0.001, .max = 86400, .default_number = 1.5},
    .bounds = {.name = "bounds", .known_keys = BOUNDS_KEY_NAMES},
    .max_air_time = {.name = "max_air_time", .max = 86400},
    .ground = {.name = "ground", .min = -1e9, .max = 1e9},
};

const struct BoundsKeys BOUNDS_KEYS = {
    .min = {.name = "min", .required = true, .min = -1e9, .max = 1e9, .known_keys = VECTOR_KEY_NAMES},
    .max = {.name = "max", .required = true, .min = -1e9, .max = 1e9, .known_keys = VECTOR_KEY_NAMES},
};

const struct BotKeys BOT_KEYS = {
    .think = {.name = "think", .min = 0.01, .max = 86400, .default_number = 0.25},
    .approach = {.name = "approach", .choices = BOT_TARGET_NAMES, .default_number = PICK_NEAREST},
    .keep_range = {.name = "keep_range", .max = 1e9},
    .sight = {.name = "sight", .max = 1e9},
    .only = {.name = "only", .min = -1e12, .max = 1e12},
    .prefer = {.name = "prefer", .min = -1e12, .max = 1e12},
    .goals = {.name = "goals", .max = 128, .item = &(const KeySpec){.known_keys = GOAL_KEY_NAMES}},
    .switch_ = {.name = "switch", .min = -1e12, .max = 1e12},
    .priorities = {.name = "priorities",
                   .required = true,
                   .max = 128,
                   .item = &(const KeySpec){.known_keys = PRIORITY_KEY_NAMES}},
};

const struct GoalKeys GOAL_KEYS = {
    .tag = {.name = "tag"},
    .path = {.name = "path",
             .min = 1,
             .max = 256,
             .item = &(const KeySpec){.min = -1e9, .max = 1e9, .known_keys = VECTOR_KEY_NAMES}},
    .when = {.name = "when", .min = -1e12, .max = 1e12},
    .range = {.name = "range", .max = 1e9, .default_number = 0},
    .urgent = {.name = "urgent", .default_number = false},
};

const struct PriorityKeys PRIORITY_KEYS = {
    .skill = {.name = "skill", .required = true},
    .target = {.name = "target", .choices = BOT_TARGET_NAMES},
    .range = {.name = "range", .max = 1e9},
    .when = {.name = "when", .min = -1e12, .max = 1e12},
    .prefer = {.name = "prefer", .min = -1e12, .max = 1e12},
    .aim = {.name = "aim", .choices = BOT_AIM_NAMES, .default_number = AIM_TOWARDS},
    .cancels = {.name = "cancels", .default_number = false},
    .hold = {.name = "hold", .max = 86400},
};

const struct TurnsKeys TURNS_KEYS = {
    .order = {.name = "order", .min = -1e12, .max = 1e12},
    .by = {.name = "by", .choices = TURNS_BY_NAMES, .default_number = TURNS_BY_ENTITY},
    .only = {.name = "only", .min = -1e12, .max = 1e12},
    .time_limit = {.name = "time_limit", .min = 0.01, .max = 86400},
    .refill = {.name = "refill", .max = 8, .item = &(const KeySpec){.min = -1e12, .max = 1e12}},
    .move_cost = {.name = "move_cost", .max = 8, .item = &(const KeySpec){.max = 1e12}},
    .skipped_by = {.name = "skipped_by", .max = 256, .item = &(const KeySpec){}},
    .anytime = {.name = "anytime", .max = 256, .item = &(const KeySpec){}},
    .instant = {.name = "instant", .default_number = false},
    .idle_timeout = {.name = "idle_timeout", .min = 0.001, .max = 2.592e6, .default_number = 604800},
};
