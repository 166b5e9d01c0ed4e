/* Generated from proto/definitions by proto/generate/index.js. Do not edit. */
#include "wire/event_specs.h"

#define FIELD(name, kind, member, since, required)                                                                     \
    {name, ",\"" name "\":", sizeof(name) + 3, kind, offsetof(Event, member), required, since}
#define REQUIRED(...) FIELD(__VA_ARGS__, true)
#define OPTIONAL(...) FIELD(__VA_ARGS__, false)

static const EventField SKILL_STARTED_FIELDS[] = {
    REQUIRED("source", EVENT_VALUE_TEXT, skill_started.source, 1),
    REQUIRED("skill", EVENT_VALUE_TEXT, skill_started.skill, 1),
    REQUIRED("animation", EVENT_VALUE_TEXT, skill_started.animation, 1),
    REQUIRED("cast", EVENT_VALUE_INTEGER, skill_started.cast, 1),
    OPTIONAL("combo_step", EVENT_VALUE_INTEGER, skill_started.combo_step, 1),
    OPTIONAL("target", EVENT_VALUE_TEXT, skill_started.target, 1),
    OPTIONAL("duration", EVENT_VALUE_SECONDS, skill_started.duration_ms, 1),
    OPTIONAL("cooldown", EVENT_VALUE_SECONDS, skill_started.cooldown_ms, 1),
    REQUIRED("facing", EVENT_VALUE_VECTOR, skill_started.facing, 1),
    OPTIONAL("point", EVENT_VALUE_VECTOR, skill_started.point, 1),
    OPTIONAL("holding", EVENT_VALUE_BOOL, skill_started.holding, 2),
    OPTIONAL("held", EVENT_VALUE_SECONDS, skill_started.held_ms, 2),
    {},
};

static const EventField SKILL_HIT_FIELDS[] = {
    REQUIRED("source", EVENT_VALUE_TEXT, skill_hit.source, 1),
    REQUIRED("target", EVENT_VALUE_TEXT, skill_hit.target, 1),
    REQUIRED("skill", EVENT_VALUE_TEXT, skill_hit.skill, 1),
    REQUIRED("cast", EVENT_VALUE_INTEGER, skill_hit.cast, 1),
    {},
};

static const EventField SKILL_INTERRUPTED_FIELDS[] = {
    REQUIRED("source", EVENT_VALUE_TEXT, skill_interrupted.source, 1),
    REQUIRED("skill", EVENT_VALUE_TEXT, skill_interrupted.skill, 1),
    REQUIRED("cast", EVENT_VALUE_INTEGER, skill_interrupted.cast, 1),
    REQUIRED("cause", EVENT_VALUE_TEXT, skill_interrupted.cause, 1),
    {},
};

static const EventField SKILL_DROPPED_FIELDS[] = {
    REQUIRED("source", EVENT_VALUE_TEXT, skill_dropped.source, 1),
    REQUIRED("skill", EVENT_VALUE_TEXT, skill_dropped.skill, 1),
    REQUIRED("cause", EVENT_VALUE_TEXT, skill_dropped.cause, 1),
    {},
};

static const EventField COOLDOWN_CHANGED_FIELDS[] = {
    REQUIRED("target", EVENT_VALUE_TEXT, cooldown_changed.target, 1),
    REQUIRED("skill", EVENT_VALUE_TEXT, cooldown_changed.skill, 1),
    REQUIRED("cooldown", EVENT_VALUE_SECONDS, cooldown_changed.cooldown_ms, 1),
    REQUIRED("full", EVENT_VALUE_SECONDS, cooldown_changed.full_ms, 1),
    REQUIRED("max_charges", EVENT_VALUE_INTEGER, cooldown_changed.max_charges, 1),
    {},
};

static const EventField ELEMENT_APPLIED_FIELDS[] = {
    OPTIONAL("source", EVENT_VALUE_TEXT, element_applied.source, 1),
    REQUIRED("target", EVENT_VALUE_TEXT, element_applied.gauge.target, 1),
    REQUIRED("element", EVENT_VALUE_TEXT, element_applied.gauge.element, 1),
    REQUIRED("amount", EVENT_VALUE_NUMBER, element_applied.gauge.amount, 1),
    OPTIONAL("duration", EVENT_VALUE_SECONDS, element_applied.gauge.duration_ms, 1),
    OPTIONAL("decay", EVENT_VALUE_NUMBER, element_applied.gauge.decay, 1),
    OPTIONAL("acceleration", EVENT_VALUE_NUMBER, element_applied.gauge.acceleration, 1),
    {},
};

static const EventField ELEMENT_CHANGED_FIELDS[] = {
    REQUIRED("target", EVENT_VALUE_TEXT, element_changed.gauge.target, 1),
    REQUIRED("element", EVENT_VALUE_TEXT, element_changed.gauge.element, 1),
    REQUIRED("amount", EVENT_VALUE_NUMBER, element_changed.gauge.amount, 1),
    OPTIONAL("duration", EVENT_VALUE_SECONDS, element_changed.gauge.duration_ms, 1),
    OPTIONAL("decay", EVENT_VALUE_NUMBER, element_changed.gauge.decay, 1),
    OPTIONAL("acceleration", EVENT_VALUE_NUMBER, element_changed.gauge.acceleration, 1),
    {},
};

static const EventField ELEMENT_REMOVED_FIELDS[] = {
    REQUIRED("target", EVENT_VALUE_TEXT, element_removed.gauge.target, 1),
    REQUIRED("element", EVENT_VALUE_TEXT, element_removed.gauge.element, 1),
    REQUIRED("amount", EVENT_VALUE_NUMBER, element_removed.gauge.amount, 1),
    OPTIONAL("duration", EVENT_VALUE_SECONDS, element_removed.gauge.duration_ms, 1),
    OPTIONAL("decay", EVENT_VALUE_NUMBER, element_removed.gauge.decay, 1),
    OPTIONAL("acceleration", EVENT_VALUE_NUMBER, element_removed.gauge.acceleration, 1),
    REQUIRED("remaining", EVENT_VALUE_NUMBER, element_removed.remaining, 1),
    REQUIRED("cause", EVENT_VALUE_TEXT, element_removed.cause, 1),
    {},
};

static const EventField REACTION_FIELDS[] = {
    REQUIRED("source", EVENT_VALUE_TEXT, reaction.source, 1),
    REQUIRED("target", EVENT_VALUE_TEXT, reaction.target, 1),
    REQUIRED("reaction", EVENT_VALUE_TEXT, reaction.reaction, 1),
    REQUIRED("existing", EVENT_VALUE_TEXT, reaction.existing, 1),
    OPTIONAL("element", EVENT_VALUE_TEXT, reaction.element, 1),
    REQUIRED("multiplier", EVENT_VALUE_NUMBER, reaction.multiplier, 1),
    {},
};

static const EventField CUE_FIELDS[] = {
    REQUIRED("source", EVENT_VALUE_TEXT, cue.source, 1),
    REQUIRED("target", EVENT_VALUE_TEXT, cue.target, 1),
    REQUIRED("cue", EVENT_VALUE_TEXT, cue.cue, 1),
    REQUIRED("location", EVENT_VALUE_VECTOR, cue.location, 1),
    REQUIRED("magnitude", EVENT_VALUE_NUMBER, cue.magnitude, 1),
    OPTIONAL("lasting", EVENT_VALUE_BOOL, cue.lasting, 1),
    OPTIONAL("instance", EVENT_VALUE_INTEGER, cue.instance, 1),
    {},
};

static const EventField CUE_ENDED_FIELDS[] = {
    REQUIRED("target", EVENT_VALUE_TEXT, cue_ended.target, 1),
    REQUIRED("cue", EVENT_VALUE_TEXT, cue_ended.cue, 1),
    REQUIRED("instance", EVENT_VALUE_INTEGER, cue_ended.instance, 1),
    {},
};

static const EventField DAMAGE_FIELDS[] = {
    REQUIRED("source", EVENT_VALUE_TEXT, damage.source, 1),
    REQUIRED("target", EVENT_VALUE_TEXT, damage.target, 1),
    REQUIRED("amount", EVENT_VALUE_NUMBER, damage.amount, 1),
    REQUIRED("health", EVENT_VALUE_NUMBER, damage.health, 1),
    OPTIONAL("element", EVENT_VALUE_TEXT, damage.element, 1),
    OPTIONAL("skill", EVENT_VALUE_TEXT, damage.skill, 1),
    OPTIONAL("cast", EVENT_VALUE_INTEGER, damage.cast, 1),
    OPTIONAL("reaction", EVENT_VALUE_TEXT, damage.reaction, 1),
    OPTIONAL("cause", EVENT_VALUE_TEXT, damage.cause, 1),
    OPTIONAL("absorbed", EVENT_VALUE_NUMBER, damage.absorbed, 1),
    OPTIONAL("critical", EVENT_VALUE_BOOL, damage.critical, 1),
    OPTIONAL("part", EVENT_VALUE_TEXT, damage.part, 2),
    {},
};

static const EventField HEALED_FIELDS[] = {
    REQUIRED("source", EVENT_VALUE_TEXT, healed.source, 1),   REQUIRED("target", EVENT_VALUE_TEXT, healed.target, 1),
    REQUIRED("amount", EVENT_VALUE_NUMBER, healed.amount, 1), REQUIRED("health", EVENT_VALUE_NUMBER, healed.health, 1),
    OPTIONAL("cause", EVENT_VALUE_TEXT, healed.cause, 1),     {},
};

static const EventField IMMUNE_FIELDS[] = {
    REQUIRED("source", EVENT_VALUE_TEXT, immune.source, 1),   REQUIRED("target", EVENT_VALUE_TEXT, immune.target, 1),
    OPTIONAL("element", EVENT_VALUE_TEXT, immune.element, 1), OPTIONAL("effect", EVENT_VALUE_TEXT, immune.effect, 1),
    OPTIONAL("cast", EVENT_VALUE_INTEGER, immune.cast, 1),    {},
};

static const EventField DIED_FIELDS[] = {
    REQUIRED("source", EVENT_VALUE_TEXT, died.source, 1),         REQUIRED("target", EVENT_VALUE_TEXT, died.target, 1),
    OPTIONAL("respawn", EVENT_VALUE_SECONDS, died.respawn_ms, 1), OPTIONAL("team", EVENT_VALUE_TEXT, died.team, 2),
    OPTIONAL("unscored", EVENT_VALUE_BOOL, died.unscored, 2),     {},
};

static const EventField REVIVED_FIELDS[] = {
    REQUIRED("source", EVENT_VALUE_TEXT, revived.source, 1),
    REQUIRED("target", EVENT_VALUE_TEXT, revived.target, 1),
    REQUIRED("health", EVENT_VALUE_NUMBER, revived.health, 1),
    {},
};

static const EventField EFFECT_APPLIED_FIELDS[] = {
    REQUIRED("source", EVENT_VALUE_TEXT, effect_applied.state.source, 1),
    REQUIRED("target", EVENT_VALUE_TEXT, effect_applied.state.target, 1),
    REQUIRED("effect", EVENT_VALUE_TEXT, effect_applied.state.effect, 1),
    REQUIRED("instance", EVENT_VALUE_INTEGER, effect_applied.state.instance, 1),
    REQUIRED("stacks", EVENT_VALUE_INTEGER, effect_applied.state.stacks, 1),
    REQUIRED("magnitude", EVENT_VALUE_NUMBER, effect_applied.state.magnitude, 1),
    OPTIONAL("duration", EVENT_VALUE_SECONDS, effect_applied.state.duration_ms, 1),
    OPTIONAL("shield", EVENT_VALUE_NUMBER, effect_applied.state.shield, 1),
    OPTIONAL("cue", EVENT_VALUE_TEXT, effect_applied.state.cue, 1),
    {},
};

static const EventField EFFECT_CHANGED_FIELDS[] = {
    REQUIRED("source", EVENT_VALUE_TEXT, effect_changed.state.source, 1),
    REQUIRED("target", EVENT_VALUE_TEXT, effect_changed.state.target, 1),
    REQUIRED("effect", EVENT_VALUE_TEXT, effect_changed.state.effect, 1),
    REQUIRED("instance", EVENT_VALUE_INTEGER, effect_changed.state.instance, 1),
    REQUIRED("stacks", EVENT_VALUE_INTEGER, effect_changed.state.stacks, 1),
    REQUIRED("magnitude", EVENT_VALUE_NUMBER, effect_changed.state.magnitude, 1),
    OPTIONAL("duration", EVENT_VALUE_SECONDS, effect_changed.state.duration_ms, 1),
    OPTIONAL("shield", EVENT_VALUE_NUMBER, effect_changed.state.shield, 1),
    OPTIONAL("cue", EVENT_VALUE_TEXT, effect_changed.state.cue, 1),
    {},
};

static const EventField EFFECT_REMOVED_FIELDS[] = {
    REQUIRED("source", EVENT_VALUE_TEXT, effect_removed.source, 1),
    REQUIRED("target", EVENT_VALUE_TEXT, effect_removed.target, 1),
    REQUIRED("effect", EVENT_VALUE_TEXT, effect_removed.effect, 1),
    REQUIRED("instance", EVENT_VALUE_INTEGER, effect_removed.instance, 1),
    REQUIRED("cause", EVENT_VALUE_TEXT, effect_removed.cause, 1),
    {},
};

static const EventField ATTRIBUTE_CHANGED_FIELDS[] = {
    REQUIRED("target", EVENT_VALUE_TEXT, attribute_changed.target, 1),
    REQUIRED("attribute", EVENT_VALUE_TEXT, attribute_changed.attribute, 1),
    REQUIRED("value", EVENT_VALUE_NUMBER, attribute_changed.value, 1),
    {},
};

static const EventField MOVED_FIELDS[] = {
    REQUIRED("target", EVENT_VALUE_TEXT, moved.target, 1),
    OPTIONAL("position", EVENT_VALUE_VECTOR, moved.position, 1),
    OPTIONAL("facing", EVENT_VALUE_VECTOR, moved.facing, 1),
    OPTIONAL("airborne", EVENT_VALUE_OPTIONAL_BOOL, moved.airborne, 1),
    OPTIONAL("destination", EVENT_VALUE_VECTOR, moved.destination, 1),
    OPTIONAL("duration", EVENT_VALUE_SECONDS, moved.duration_ms, 1),
    OPTIONAL("cause", EVENT_VALUE_TEXT, moved.cause, 1),
    {},
};

static const EventField PROJECTILE_LAUNCHED_FIELDS[] = {
    REQUIRED("instance", EVENT_VALUE_INTEGER, projectile_launched.volume.instance, 1),
    REQUIRED("position", EVENT_VALUE_VECTOR, projectile_launched.volume.position, 1),
    REQUIRED("facing", EVENT_VALUE_VECTOR, projectile_launched.volume.facing, 1),
    REQUIRED("source", EVENT_VALUE_TEXT, projectile_launched.volume.source, 1),
    OPTIONAL("skill", EVENT_VALUE_TEXT, projectile_launched.volume.skill, 1),
    OPTIONAL("cast", EVENT_VALUE_INTEGER, projectile_launched.volume.cast, 1),
    OPTIONAL("cue", EVENT_VALUE_TEXT, projectile_launched.volume.cue, 1),
    OPTIONAL("duration", EVENT_VALUE_SECONDS, projectile_launched.volume.duration_ms, 1),
    OPTIONAL("radius", EVENT_VALUE_NUMBER, projectile_launched.volume.radius, 1),
    REQUIRED("speed", EVENT_VALUE_NUMBER, projectile_launched.speed, 1),
    OPTIONAL("target", EVENT_VALUE_TEXT, projectile_launched.target, 1),
    {},
};

static const EventField PROJECTILE_TURNED_FIELDS[] = {
    REQUIRED("instance", EVENT_VALUE_INTEGER, projectile_turned.instance, 1),
    REQUIRED("position", EVENT_VALUE_VECTOR, projectile_turned.position, 1),
    REQUIRED("facing", EVENT_VALUE_VECTOR, projectile_turned.facing, 1),
    {},
};

static const EventField PROJECTILE_ENDED_FIELDS[] = {
    REQUIRED("instance", EVENT_VALUE_INTEGER, projectile_ended.instance, 1),
    REQUIRED("position", EVENT_VALUE_VECTOR, projectile_ended.position, 1),
    REQUIRED("facing", EVENT_VALUE_VECTOR, projectile_ended.facing, 1),
    {},
};

static const EventField ZONE_STARTED_FIELDS[] = {
    REQUIRED("instance", EVENT_VALUE_INTEGER, zone_started.volume.instance, 1),
    REQUIRED("position", EVENT_VALUE_VECTOR, zone_started.volume.position, 1),
    REQUIRED("facing", EVENT_VALUE_VECTOR, zone_started.volume.facing, 1),
    REQUIRED("source", EVENT_VALUE_TEXT, zone_started.volume.source, 1),
    OPTIONAL("skill", EVENT_VALUE_TEXT, zone_started.volume.skill, 1),
    OPTIONAL("cast", EVENT_VALUE_INTEGER, zone_started.volume.cast, 1),
    OPTIONAL("cue", EVENT_VALUE_TEXT, zone_started.volume.cue, 1),
    OPTIONAL("duration", EVENT_VALUE_SECONDS, zone_started.volume.duration_ms, 1),
    OPTIONAL("radius", EVENT_VALUE_NUMBER, zone_started.volume.radius, 1),
    REQUIRED("shape", EVENT_VALUE_TEXT, zone_started.shape, 1),
    OPTIONAL("range", EVENT_VALUE_NUMBER, zone_started.range, 1),
    OPTIONAL("angle", EVENT_VALUE_NUMBER, zone_started.angle, 1),
    OPTIONAL("size", EVENT_VALUE_VECTOR, zone_started.size, 1),
    OPTIONAL("telegraph", EVENT_VALUE_BOOL, zone_started.telegraph, 1),
    {},
};

static const EventField ZONE_ENDED_FIELDS[] = {
    REQUIRED("instance", EVENT_VALUE_INTEGER, zone_ended.instance, 1),
    {},
};

static const EventField ENTITY_ADDED_FIELDS[] = {
    REQUIRED("source", EVENT_VALUE_TEXT, entity_added.source, 1),
    REQUIRED("target", EVENT_VALUE_TEXT, entity_added.target, 1),
    REQUIRED("character", EVENT_VALUE_TEXT, entity_added.character, 1),
    REQUIRED("team", EVENT_VALUE_TEXT, entity_added.team, 1),
    REQUIRED("position", EVENT_VALUE_VECTOR, entity_added.position, 1),
    REQUIRED("facing", EVENT_VALUE_VECTOR, entity_added.facing, 1),
    REQUIRED("health", EVENT_VALUE_NUMBER, entity_added.health, 1),
    REQUIRED("max_health", EVENT_VALUE_NUMBER, entity_added.max_health, 1),
    OPTIONAL("bot", EVENT_VALUE_BOOL, entity_added.bot, 1),
    OPTIONAL("duration", EVENT_VALUE_SECONDS, entity_added.duration_ms, 1),
    OPTIONAL("unscored", EVENT_VALUE_BOOL, entity_added.unscored, 2),
    OPTIONAL("carrier", EVENT_VALUE_TEXT, entity_added.carrier, 2),
    OPTIONAL("party", EVENT_VALUE_TEXT, entity_added.party, 2),
    {},
};

static const EventField ENTITY_REMOVED_FIELDS[] = {
    REQUIRED("target", EVENT_VALUE_TEXT, entity_removed.target, 1),
    REQUIRED("cause", EVENT_VALUE_TEXT, entity_removed.cause, 1),
    {},
};

static const EventField BOT_CHANGED_FIELDS[] = {
    REQUIRED("target", EVENT_VALUE_TEXT, bot_changed.target, 1),
    REQUIRED("bot", EVENT_VALUE_BOOL, bot_changed.bot, 1),
    {},
};

static const EventField FORFEITED_FIELDS[] = {
    REQUIRED("target", EVENT_VALUE_TEXT, forfeited.target, 1),
    {},
};

static const EventField ASSIST_FIELDS[] = {
    REQUIRED("source", EVENT_VALUE_TEXT, assist.source, 1),
    REQUIRED("target", EVENT_VALUE_TEXT, assist.target, 1),
    {},
};

static const EventField MATCH_STARTED_FIELDS[] = {
    OPTIONAL("duration", EVENT_VALUE_SECONDS, match_started.duration_ms, 1),
    {},
};

static const EventField MATCH_ENDED_FIELDS[] = {
    REQUIRED("winner", EVENT_VALUE_TEXT, match_ended.winner, 1),
    REQUIRED("cause", EVENT_VALUE_TEXT, match_ended.cause, 1),
    {},
};

static const EventField RULE_FAULT_FIELDS[] = {
    REQUIRED("cause", EVENT_VALUE_TEXT, rule_fault.cause, 1),
    REQUIRED("place", EVENT_VALUE_TEXT, rule_fault.place, 1),
    {},
};

static const EventField ORDER_CHANGED_FIELDS[] = {
    REQUIRED("target", EVENT_VALUE_TEXT, order_changed.target, 1),
    OPTIONAL("place", EVENT_VALUE_INTEGER, order_changed.place, 1),
    {},
};

static const EventField CYCLE_STARTED_FIELDS[] = {
    REQUIRED("cycle", EVENT_VALUE_INTEGER, cycle_started.cycle, 1),
    {},
};

static const EventField TURN_STARTED_FIELDS[] = {
    REQUIRED("target", EVENT_VALUE_TEXT, turn_started.target, 1),
    OPTIONAL("duration", EVENT_VALUE_SECONDS, turn_started.duration_ms, 1),
    {},
};

static const EventField TURN_ENDED_FIELDS[] = {
    REQUIRED("target", EVENT_VALUE_TEXT, turn_ended.target, 1),
    REQUIRED("cause", EVENT_VALUE_TEXT, turn_ended.cause, 1),
    {},
};

static const EventField TURN_SKIPPED_FIELDS[] = {
    REQUIRED("target", EVENT_VALUE_TEXT, turn_skipped.target, 1),
    {},
};

static const EventField VARIABLE_CHANGED_FIELDS[] = {
    OPTIONAL("team", EVENT_VALUE_TEXT, variable_changed.team, 1),
    REQUIRED("variable", EVENT_VALUE_TEXT, variable_changed.variable, 1),
    REQUIRED("value", EVENT_VALUE_NUMBER, variable_changed.value, 1),
    {},
};

static const EventField ROUND_STARTED_FIELDS[] = {
    REQUIRED("round", EVENT_VALUE_INTEGER, round_started.round, 1),
    OPTIONAL("duration", EVENT_VALUE_SECONDS, round_started.duration_ms, 1),
    {},
};

static const EventField ROUND_ENDED_FIELDS[] = {
    REQUIRED("round", EVENT_VALUE_INTEGER, round_ended.round, 1),
    REQUIRED("winner", EVENT_VALUE_TEXT, round_ended.winner, 1),
    REQUIRED("cause", EVENT_VALUE_TEXT, round_ended.cause, 1),
    OPTIONAL("next", EVENT_VALUE_SECONDS, round_ended.next_ms, 1),
    {},
};

static const EventField LOADOUT_CHANGED_FIELDS[] = {
    REQUIRED("target", EVENT_VALUE_TEXT, loadout_changed.target, 1),
    OPTIONAL("effect", EVENT_VALUE_TEXT, loadout_changed.effect, 1),
    OPTIONAL("tag", EVENT_VALUE_TEXT, loadout_changed.tag, 1),
    OPTIONAL("skill", EVENT_VALUE_TEXT, loadout_changed.skill, 1),
    OPTIONAL("lost", EVENT_VALUE_BOOL, loadout_changed.lost, 1),
    {},
};

static const EventField SWITCHED_FIELDS[] = {
    REQUIRED("source", EVENT_VALUE_TEXT, switched.source, 1),
    REQUIRED("target", EVENT_VALUE_TEXT, switched.target, 1),
    OPTIONAL("cooldown", EVENT_VALUE_SECONDS, switched.cooldown_ms, 1),
    {},
};

const EventSpec EVENT_SPECS[EVENT_TYPE_COUNT] = {
    [EVENT_SKILL_STARTED] = {"skill_started", SKILL_STARTED_FIELDS, 1,
                             "{source} starts [to hold {holding}]{skill}[, held for {held} s][, step {combo_step}][, "
                             "on {target}][, at {point}]"},
    [EVENT_SKILL_HIT] = {"skill_hit", SKILL_HIT_FIELDS, 1, "[{source}|the world] hits {target} with {skill}"},
    [EVENT_SKILL_INTERRUPTED] = {"skill_interrupted", SKILL_INTERRUPTED_FIELDS, 1,
                                 "{source}'s {skill} is interrupted ({cause})"},
    [EVENT_SKILL_DROPPED] = {"skill_dropped", SKILL_DROPPED_FIELDS, 1,
                             "{source}'s queued {skill} is dropped ({cause})"},
    [EVENT_COOLDOWN_CHANGED] = {"cooldown_changed", COOLDOWN_CHANGED_FIELDS, 1,
                                "{target}'s {skill} is fully recharged in {full} {unit}"},
    [EVENT_ELEMENT_APPLIED] =
        {"element_applied", ELEMENT_APPLIED_FIELDS, 1,
         "{target} has {amount} {element}[ from {source}][, for {duration} {unit}][, draining {decay} a {one_unit}]"},
    [EVENT_ELEMENT_CHANGED] =
        {"element_changed", ELEMENT_CHANGED_FIELDS, 1,
         "{target} now has {amount} {element}[, for {duration} {unit}][, draining {decay} a {one_unit}]"},
    [EVENT_ELEMENT_REMOVED] = {"element_removed", ELEMENT_REMOVED_FIELDS, 1,
                               "{target} loses {amount} {element} ({cause}), leaving {remaining}"},
    [EVENT_REACTION] =
        {"reaction", REACTION_FIELDS, 1,
         "[{source}|the world] causes {reaction} on {target}: [{element}|a hit] meets {existing}, x{multiplier}"},
    [EVENT_CUE] = {"cue", CUE_FIELDS, 1, "cue {cue}[ begins{lasting}][ on {target}| at {location}]"},
    [EVENT_CUE_ENDED] = {"cue_ended", CUE_ENDED_FIELDS, 1, "cue {cue} ends on {target}"},
    [EVENT_DAMAGE] =
        {"damage", DAMAGE_FIELDS, 1,
         "[{source}|the world] deals {amount} [critical {critical}][{element} ]damage to {target}[ through {part}][ "
         "with {skill}][ by {cause}][ ({reaction})][, and a shield takes {absorbed}]; {health} left"},
    [EVENT_HEALED] = {"healed", HEALED_FIELDS, 1,
                      "[{source}|the world] heals {target} for {amount}[ by {cause}]; now {health}"},
    [EVENT_IMMUNE] = {"immune", IMMUNE_FIELDS, 1, "{target} is immune to [{effect}|{element}|a hit][ from {source}]"},
    [EVENT_DIED] = {"died", DIED_FIELDS, 1, "{target} dies[, killed by {source}][, and respawns in {respawn} {unit}]"},
    [EVENT_REVIVED] = {"revived", REVIVED_FIELDS, 1, "{target} is revived[ by {source}] with {health} health"},
    [EVENT_EFFECT_APPLIED] =
        {"effect_applied", EFFECT_APPLIED_FIELDS, 1,
         "{target} gains {effect}[ x{stacks}][, for {duration} {unit}][, with a shield of {shield}][, from {source}]"},
    [EVENT_EFFECT_CHANGED] =
        {"effect_changed", EFFECT_CHANGED_FIELDS, 1,
         "{target} now has {effect}[ x{stacks}][, for {duration} {unit}][, with a shield of {shield}]"},
    [EVENT_EFFECT_REMOVED] = {"effect_removed", EFFECT_REMOVED_FIELDS, 1, "{target} loses {effect} ({cause})"},
    [EVENT_ATTRIBUTE_CHANGED] = {"attribute_changed", ATTRIBUTE_CHANGED_FIELDS, 1,
                                 "{target}'s {attribute} is now {value}"},
    [EVENT_MOVED] = {"moved", MOVED_FIELDS, 1,
                     "{target} [moves to {destination} in {duration} s|is at {position}|faces {facing}|leaves the "
                     "ground{airborne}|lands][ ({cause})]"},
    [EVENT_PROJECTILE_LAUNCHED] =
        {"projectile_launched", PROJECTILE_LAUNCHED_FIELDS, 1,
         "[{source}|the world] launches projectile {instance}[ of {skill}] from {position}[, after {target}]"},
    [EVENT_PROJECTILE_TURNED] = {"projectile_turned", PROJECTILE_TURNED_FIELDS, 1,
                                 "projectile {instance} turns to {facing}"},
    [EVENT_PROJECTILE_ENDED] = {"projectile_ended", PROJECTILE_ENDED_FIELDS, 1,
                                "projectile {instance} ends at {position}"},
    [EVENT_ZONE_STARTED] = {"zone_started", ZONE_STARTED_FIELDS, 1,
                            "[{source}|the world] [marks{telegraph}|opens] zone {instance}[ of {skill}], a {shape} at "
                            "{position}[, for {duration} {unit}]"},
    [EVENT_ZONE_ENDED] = {"zone_ended", ZONE_ENDED_FIELDS, 1, "zone {instance} ends"},
    [EVENT_ENTITY_ADDED] = {"entity_added", ENTITY_ADDED_FIELDS, 1,
                            "{target} ({character}) joins {team} at {position}[, spawned by {source}]"},
    [EVENT_ENTITY_REMOVED] = {"entity_removed", ENTITY_REMOVED_FIELDS, 1, "{target} leaves ({cause})"},
    [EVENT_BOT_CHANGED] = {"bot_changed", BOT_CHANGED_FIELDS, 1, "[a bot{bot}|its player] takes over {target}"},
    [EVENT_FORFEITED] = {"forfeited", FORFEITED_FIELDS, 1, "{target} forfeits"},
    [EVENT_ASSIST] = {"assist", ASSIST_FIELDS, 1, "{source} assists in killing {target}"},
    [EVENT_MATCH_STARTED] = {"match_started", MATCH_STARTED_FIELDS, 1,
                             "the match starts[, with a limit of {duration} s]"},
    [EVENT_MATCH_ENDED] = {"match_ended", MATCH_ENDED_FIELDS, 1, "the match ends ({cause}): [{winner}|no one] wins"},
    [EVENT_RULE_FAULT] = {"rule_fault", RULE_FAULT_FIELDS, 1, "FAULT in the pack: {cause} at {place}"},
    [EVENT_ORDER_CHANGED] = {"order_changed", ORDER_CHANGED_FIELDS, 2,
                             "{target} [takes place {place} in|leaves] the order"},
    [EVENT_CYCLE_STARTED] = {"cycle_started", CYCLE_STARTED_FIELDS, 2, "cycle {cycle} begins"},
    [EVENT_TURN_STARTED] = {"turn_started", TURN_STARTED_FIELDS, 2,
                            "{target}'s turn starts[, with a limit of {duration} s]"},
    [EVENT_TURN_ENDED] = {"turn_ended", TURN_ENDED_FIELDS, 2, "{target}'s turn ends ({cause})"},
    [EVENT_TURN_SKIPPED] = {"turn_skipped", TURN_SKIPPED_FIELDS, 2, "{target} misses a turn"},
    [EVENT_VARIABLE_CHANGED] = {"variable_changed", VARIABLE_CHANGED_FIELDS, 2,
                                "[{team}|the match]'s {variable} is now {value}"},
    [EVENT_ROUND_STARTED] = {"round_started", ROUND_STARTED_FIELDS, 2,
                             "round {round} starts[, with a limit of {duration} s]"},
    [EVENT_ROUND_ENDED] = {"round_ended", ROUND_ENDED_FIELDS, 2,
                           "round {round} ends ({cause}): [{winner}|no one] wins[, and the next starts in {next} s]"},
    [EVENT_LOADOUT_CHANGED] = {"loadout_changed", LOADOUT_CHANGED_FIELDS, 2,
                               "{target} [gives up{lost}|takes up] [{effect}][{tag}][{skill}]"},
    [EVENT_SWITCHED] = {"switched", SWITCHED_FIELDS, 2, "{target} takes the field from {source}"},
};
