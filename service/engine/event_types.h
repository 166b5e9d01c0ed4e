/* Generated from proto/definitions by proto/generate/index.js. Do not edit. */
#pragma once

#include "engine/event_fields.h"

typedef enum {
    EVENT_SKILL_STARTED = 0,
    EVENT_SKILL_HIT = 1,
    EVENT_SKILL_INTERRUPTED = 2,
    EVENT_SKILL_DROPPED = 3,
    EVENT_COOLDOWN_CHANGED = 4,
    EVENT_ELEMENT_APPLIED = 5,
    EVENT_ELEMENT_CHANGED = 6,
    EVENT_ELEMENT_REMOVED = 7,
    EVENT_REACTION = 8,
    EVENT_CUE = 9,
    EVENT_CUE_ENDED = 10,
    EVENT_DAMAGE = 11,
    EVENT_HEALED = 12,
    EVENT_IMMUNE = 13,
    EVENT_DIED = 14,
    EVENT_REVIVED = 15,
    EVENT_EFFECT_APPLIED = 16,
    EVENT_EFFECT_CHANGED = 17,
    EVENT_EFFECT_REMOVED = 18,
    EVENT_ATTRIBUTE_CHANGED = 19,
    EVENT_MOVED = 20,
    EVENT_PROJECTILE_LAUNCHED = 21,
    EVENT_PROJECTILE_TURNED = 22,
    EVENT_PROJECTILE_ENDED = 23,
    EVENT_ZONE_STARTED = 24,
    EVENT_ZONE_ENDED = 25,
    EVENT_ENTITY_ADDED = 26,
    EVENT_ENTITY_REMOVED = 27,
    EVENT_BOT_CHANGED = 28,
    EVENT_FORFEITED = 29,
    EVENT_ASSIST = 30,
    EVENT_MATCH_STARTED = 31,
    EVENT_MATCH_ENDED = 32,
    EVENT_RULE_FAULT = 33,
    EVENT_ORDER_CHANGED = 34,
    EVENT_CYCLE_STARTED = 35,
    EVENT_TURN_STARTED = 36,
    EVENT_TURN_ENDED = 37,
    EVENT_TURN_SKIPPED = 38,
    EVENT_VARIABLE_CHANGED = 39,
    EVENT_ROUND_STARTED = 40,
    EVENT_ROUND_ENDED = 41,
    EVENT_LOADOUT_CHANGED = 42,
    EVENT_SWITCHED = 43,
    EVENT_TYPE_COUNT
} EventType;

/* An optional field that is zero or nullptr is left out. Pointers last only as long as the observer's call. */
typedef struct {
    EventType type;
    int64_t seq, time_ms;
    const char *command;
    union {
        SkillStartedEvent skill_started;
        SkillHitEvent skill_hit;
        SkillInterruptedEvent skill_interrupted;
        SkillDroppedEvent skill_dropped;
        CooldownChangedEvent cooldown_changed;
        ElementAppliedEvent element_applied;
        ElementChangedEvent element_changed;
        ElementRemovedEvent element_removed;
        ReactionEvent reaction;
        CueEvent cue;
        CueEndedEvent cue_ended;
        DamageEvent damage;
        HealedEvent healed;
        ImmuneEvent immune;
        DiedEvent died;
        RevivedEvent revived;
        EffectAppliedEvent effect_applied;
        EffectChangedEvent effect_changed;
        EffectRemovedEvent effect_removed;
        AttributeChangedEvent attribute_changed;
        MovedEvent moved;
        ProjectileLaunchedEvent projectile_launched;
        ProjectileTurnedEvent projectile_turned;
        ProjectileEndedEvent projectile_ended;
        ZoneStartedEvent zone_started;
        ZoneEndedEvent zone_ended;
        EntityAddedEvent entity_added;
        EntityRemovedEvent entity_removed;
        BotChangedEvent bot_changed;
        ForfeitedEvent forfeited;
        AssistEvent assist;
        MatchStartedEvent match_started;
        MatchEndedEvent match_ended;
        RuleFaultEvent rule_fault;
        OrderChangedEvent order_changed;
        CycleStartedEvent cycle_started;
        TurnStartedEvent turn_started;
        TurnEndedEvent turn_ended;
        TurnSkippedEvent turn_skipped;
        VariableChangedEvent variable_changed;
        RoundStartedEvent round_started;
        RoundEndedEvent round_ended;
        LoadoutChangedEvent loadout_changed;
        SwitchedEvent switched;
    };
} Event;

/* Each gives a pointer to an event that lasts to the end of the block. A field of another type does not compile. */
#define SKILL_STARTED_EVENT(...) (&(Event){EVENT_SKILL_STARTED, .skill_started = {__VA_ARGS__}})
#define SKILL_HIT_EVENT(...) (&(Event){EVENT_SKILL_HIT, .skill_hit = {__VA_ARGS__}})
#define SKILL_INTERRUPTED_EVENT(...) (&(Event){EVENT_SKILL_INTERRUPTED, .skill_interrupted = {__VA_ARGS__}})
#define SKILL_DROPPED_EVENT(...) (&(Event){EVENT_SKILL_DROPPED, .skill_dropped = {__VA_ARGS__}})
#define COOLDOWN_CHANGED_EVENT(...) (&(Event){EVENT_COOLDOWN_CHANGED, .cooldown_changed = {__VA_ARGS__}})
#define ELEMENT_APPLIED_EVENT(...) (&(Event){EVENT_ELEMENT_APPLIED, .element_applied = {__VA_ARGS__}})
#define ELEMENT_CHANGED_EVENT(...) (&(Event){EVENT_ELEMENT_CHANGED, .element_changed = {__VA_ARGS__}})
#define ELEMENT_REMOVED_EVENT(...) (&(Event){EVENT_ELEMENT_REMOVED, .element_removed = {__VA_ARGS__}})
#define REACTION_EVENT(...) (&(Event){EVENT_REACTION, .reaction = {__VA_ARGS__}})
#define CUE_EVENT(...) (&(Event){EVENT_CUE, .cue = {__VA_ARGS__}})
#define CUE_ENDED_EVENT(...) (&(Event){EVENT_CUE_ENDED, .cue_ended = {__VA_ARGS__}})
#define DAMAGE_EVENT(...) (&(Event){EVENT_DAMAGE, .damage = {__VA_ARGS__}})
#define HEALED_EVENT(...) (&(Event){EVENT_HEALED, .healed = {__VA_ARGS__}})
#define IMMUNE_EVENT(...) (&(Event){EVENT_IMMUNE, .immune = {__VA_ARGS__}})
#define DIED_EVENT(...) (&(Event){EVENT_DIED, .died = {__VA_ARGS__}})
#define REVIVED_EVENT(...) (&(Event){EVENT_REVIVED, .revived = {__VA_ARGS__}})
#define EFFECT_APPLIED_EVENT(...) (&(Event){EVENT_EFFECT_APPLIED, .effect_applied = {__VA_ARGS__}})
#define EFFECT_CHANGED_EVENT(...) (&(Event){EVENT_EFFECT_CHANGED, .effect_changed = {__VA_ARGS__}})
#define EFFECT_REMOVED_EVENT(...) (&(Event){EVENT_EFFECT_REMOVED, .effect_removed = {__VA_ARGS__}})
#define ATTRIBUTE_CHANGED_EVENT(...) (&(Event){EVENT_ATTRIBUTE_CHANGED, .attribute_changed = {__VA_ARGS__}})
#define MOVED_EVENT(...) (&(Event){EVENT_MOVED, .moved = {__VA_ARGS__}})
#define PROJECTILE_LAUNCHED_EVENT(...) (&(Event){EVENT_PROJECTILE_LAUNCHED, .projectile_launched = {__VA_ARGS__}})
#define PROJECTILE_TURNED_EVENT(...) (&(Event){EVENT_PROJECTILE_TURNED, .projectile_turned = {__VA_ARGS__}})
#define PROJECTILE_ENDED_EVENT(...) (&(Event){EVENT_PROJECTILE_ENDED, .projectile_ended = {__VA_ARGS__}})
#define ZONE_STARTED_EVENT(...) (&(Event){EVENT_ZONE_STARTED, .zone_started = {__VA_ARGS__}})
#define ZONE_ENDED_EVENT(...) (&(Event){EVENT_ZONE_ENDED, .zone_ended = {__VA_ARGS__}})
#define ENTITY_ADDED_EVENT(...) (&(Event){EVENT_ENTITY_ADDED, .entity_added = {__VA_ARGS__}})
#define ENTITY_REMOVED_EVENT(...) (&(Event){EVENT_ENTITY_REMOVED, .entity_removed = {__VA_ARGS__}})
#define BOT_CHANGED_EVENT(...) (&(Event){EVENT_BOT_CHANGED, .bot_changed = {__VA_ARGS__}})
#define FORFEITED_EVENT(...) (&(Event){EVENT_FORFEITED, .forfeited = {__VA_ARGS__}})
#define ASSIST_EVENT(...) (&(Event){EVENT_ASSIST, .assist = {__VA_ARGS__}})
#define MATCH_STARTED_EVENT(...) (&(Event){EVENT_MATCH_STARTED, .match_started = {__VA_ARGS__}})
#define MATCH_ENDED_EVENT(...) (&(Event){EVENT_MATCH_ENDED, .match_ended = {__VA_ARGS__}})
#define RULE_FAULT_EVENT(...) (&(Event){EVENT_RULE_FAULT, .rule_fault = {__VA_ARGS__}})
#define ORDER_CHANGED_EVENT(...) (&(Event){EVENT_ORDER_CHANGED, .order_changed = {__VA_ARGS__}})
#define CYCLE_STARTED_EVENT(...) (&(Event){EVENT_CYCLE_STARTED, .cycle_started = {__VA_ARGS__}})
#define TURN_STARTED_EVENT(...) (&(Event){EVENT_TURN_STARTED, .turn_started = {__VA_ARGS__}})
#define TURN_ENDED_EVENT(...) (&(Event){EVENT_TURN_ENDED, .turn_ended = {__VA_ARGS__}})
#define TURN_SKIPPED_EVENT(...) (&(Event){EVENT_TURN_SKIPPED, .turn_skipped = {__VA_ARGS__}})
#define VARIABLE_CHANGED_EVENT(...) (&(Event){EVENT_VARIABLE_CHANGED, .variable_changed = {__VA_ARGS__}})
#define ROUND_STARTED_EVENT(...) (&(Event){EVENT_ROUND_STARTED, .round_started = {__VA_ARGS__}})
#define ROUND_ENDED_EVENT(...) (&(Event){EVENT_ROUND_ENDED, .round_ended = {__VA_ARGS__}})
#define LOADOUT_CHANGED_EVENT(...) (&(Event){EVENT_LOADOUT_CHANGED, .loadout_changed = {__VA_ARGS__}})
#define SWITCHED_EVENT(...) (&(Event){EVENT_SWITCHED, .switched = {__VA_ARGS__}})
