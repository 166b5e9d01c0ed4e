/* Generated from proto/definitions by proto/generate/index.js. Do not edit. */
#pragma once

#include "base/vector.h"
#include <stdint.h>

/* An attached element. After t seconds the amount has fallen by `decay * t + acceleration * t * t / 2`. */
typedef struct {
    const char *target;
    const char *element;
    double amount;
    int64_t duration_ms;
    double decay;
    double acceleration;
} GaugeFields;

/* A lasting effect as it stands. */
typedef struct {
    const char *source;
    const char *target;
    const char *effect;
    int64_t instance;
    int64_t stacks;
    double magnitude;
    int64_t duration_ms;
    double shield;
    const char *cue;
} EffectStateFields;

/* What projectiles and zones have in common. */
typedef struct {
    int64_t instance;
    const Vec3 *position;
    const Vec3 *facing;
    const char *source;
    const char *skill;
    int64_t cast;
    const char *cue;
    int64_t duration_ms;
    double radius;
} VolumeFields;

/* A cast begins. */
typedef struct {
    const char *source;
    const char *skill;
    const char *animation;
    int64_t cast;
    int64_t combo_step;
    const char *target;
    int64_t duration_ms;
    int64_t cooldown_ms;
    const Vec3 *facing;
    const Vec3 *point;
    bool holding;
    int64_t held_ms;
} SkillStartedEvent;

/* One of a cast's hits lands. */
typedef struct {
    const char *source;
    const char *target;
    const char *skill;
    int64_t cast;
} SkillHitEvent;

/* A cast ends early. One that runs its time has no event. */
typedef struct {
    const char *source;
    const char *skill;
    int64_t cast;
    const char *cause;
} SkillInterruptedEvent;

/* A queued press will not start. */
typedef struct {
    const char *source;
    const char *skill;
    const char *cause;
} SkillDroppedEvent;

/* A rule changes a cooldown. It also follows `skill_started`, for each other skill on the same cooldown, and for a
 * skill with charges. */
typedef struct {
    const char *target;
    const char *skill;
    int64_t cooldown_ms;
    int64_t full_ms;
    int64_t max_charges;
} CooldownChangedEvent;

/* An element attaches or is topped up. */
typedef struct {
    const char *source;
    GaugeFields gauge;
} ElementAppliedEvent;

/* A gauge's rate of decay changes. */
typedef struct {
    GaugeFields gauge;
} ElementChangedEvent;

/* Some or all of a gauge is taken. */
typedef struct {
    GaugeFields gauge;
    double remaining;
    const char *cause;
} ElementRemovedEvent;

/* A hit matches one of the pack's reactions. */
typedef struct {
    const char *source;
    const char *target;
    const char *reaction;
    const char *existing;
    const char *element;
    double multiplier;
} ReactionEvent;

/* Something for clients to show or play. */
typedef struct {
    const char *source;
    const char *target;
    const char *cue;
    const Vec3 *location;
    double magnitude;
    bool lasting;
    int64_t instance;
} CueEvent;

/* A lasting cue stops. */
typedef struct {
    const char *target;
    const char *cue;
    int64_t instance;
} CueEndedEvent;

/* The target takes damage. There is one for each hit and target. */
typedef struct {
    const char *source;
    const char *target;
    double amount;
    double health;
    const char *element;
    const char *skill;
    int64_t cast;
    const char *reaction;
    const char *cause;
    double absorbed;
    bool critical;
    const char *part;
} DamageEvent;

/* Health is restored. */
typedef struct {
    const char *source;
    const char *target;
    double amount;
    double health;
    const char *cause;
} HealedEvent;

/* A hit or an effect is resisted. */
typedef struct {
    const char *source;
    const char *target;
    const char *element;
    const char *effect;
    int64_t cast;
} ImmuneEvent;

/* The target dies; the source is its killer. */
typedef struct {
    const char *source;
    const char *target;
    int64_t respawn_ms;
    const char *team;
    bool unscored;
} DiedEvent;

/* The target is alive again. */
typedef struct {
    const char *source;
    const char *target;
    double health;
} RevivedEvent;

/* A lasting effect begins, or is applied again. */
typedef struct {
    EffectStateFields state;
} EffectAppliedEvent;

/* An effect loses stacks or some of its shield. */
typedef struct {
    EffectStateFields state;
} EffectChangedEvent;

/* An effect ends. */
typedef struct {
    const char *source;
    const char *target;
    const char *effect;
    int64_t instance;
    const char *cause;
} EffectRemovedEvent;

/* An attribute changes. Health has this event only where a lower `max_health` cuts it. */
typedef struct {
    const char *target;
    const char *attribute;
    double value;
} AttributeChangedEvent;

/* An entity moves, turns, jumps or lands. Only what has changed is given. */
typedef struct {
    const char *target;
    const Vec3 *position;
    const Vec3 *facing;
    const bool *airborne;
    const Vec3 *destination;
    int64_t duration_ms;
    const char *cause;
} MovedEvent;

/* A projectile sets off along `facing`. */
typedef struct {
    VolumeFields volume;
    double speed;
    const char *target;
} ProjectileLaunchedEvent;

/* A homing projectile changes course. */
typedef struct {
    int64_t instance;
    const Vec3 *position;
    const Vec3 *facing;
} ProjectileTurnedEvent;

/* A projectile is spent. */
typedef struct {
    int64_t instance;
    const Vec3 *position;
    const Vec3 *facing;
} ProjectileEndedEvent;

/* A zone or a telegraph appears. */
typedef struct {
    VolumeFields volume;
    const char *shape;
    double range;
    double angle;
    const Vec3 *size;
    bool telegraph;
} ZoneStartedEvent;

/* A zone or a telegraph is gone. */
typedef struct {
    int64_t instance;
} ZoneEndedEvent;

/* The target joins; the source spawned it. `attribute_changed` follows for its other non-zero attributes. */
typedef struct {
    const char *source;
    const char *target;
    const char *character;
    const char *team;
    const Vec3 *position;
    const Vec3 *facing;
    double health;
    double max_health;
    bool bot;
    int64_t duration_ms;
    bool unscored;
    const char *carrier;
    const char *party;
} EntityAddedEvent;

/* An entity leaves. */
typedef struct {
    const char *target;
    const char *cause;
} EntityRemovedEvent;

/* A bot takes an entity over, or hands it back. */
typedef struct {
    const char *target;
    bool bot;
} BotChangedEvent;

/* An entity gives up. */
typedef struct {
    const char *target;
} ForfeitedEvent;

/* The source helped to kill the target. */
typedef struct {
    const char *source;
    const char *target;
} AssistEvent;

/* A mode's countdown ends. */
typedef struct {
    int64_t duration_ms;
} MatchStartedEvent;

/* The match ends. It is the last event. */
typedef struct {
    const char *winner;
    const char *cause;
} MatchEndedEvent;

/* A formula failed, or the pack asked for more than a limit allows and that part was skipped. */
typedef struct {
    const char *cause;
    const char *place;
} RuleFaultEvent;

/* Before a cycle's first turn, for each entity whose place in the order of turns changes. */
typedef struct {
    const char *target;
    int64_t place;
} OrderChangedEvent;

/* A cycle begins, in which each place in the order has one turn. */
typedef struct {
    int64_t cycle;
} CycleStartedEvent;

/* The target may act. */
typedef struct {
    const char *target;
    int64_t duration_ms;
} TurnStartedEvent;

/* The target's turn is over, and what lasts on it has one turn less. */
typedef struct {
    const char *target;
    const char *cause;
} TurnEndedEvent;

/* The target is dead or off the field when its turn comes. It counts as a turn that starts and ends. */
typedef struct {
    const char *target;
} TurnSkippedEvent;

/* A variable of the match or of a team changes. A team that joins late gets one for each. */
typedef struct {
    const char *team;
    const char *variable;
    double value;
} VariableChangedEvent;

/* A round's countdown ends. From the second round on, teams' `kills` and `deaths` start again from 0. */
typedef struct {
    int64_t round;
    int64_t duration_ms;
} RoundStartedEvent;

/* A round is decided. Unless it was the last, the match is in a countdown again. */
typedef struct {
    int64_t round;
    const char *winner;
    const char *cause;
    int64_t next_ms;
} RoundEndedEvent;

/* The target gains or loses one effect, tag or skill of its loadout. It also follows `entity_added`. */
typedef struct {
    const char *target;
    const char *effect;
    const char *tag;
    const char *skill;
    bool lost;
} LoadoutChangedEvent;

/* The target takes the field from the source, another member of its party. Its `moved` follows. */
typedef struct {
    const char *source;
    const char *target;
    int64_t cooldown_ms;
} SwitchedEvent;
