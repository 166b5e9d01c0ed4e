/* A battle's state: plain data, which only the engine changes. Others read it to describe the battle.
 * Enums with numbers are stored by them, so a number never changes. */
#pragma once

#include "engine/battle.h"

/* A slot, plus one, in the low 16 bits and that slot's generation above them. 0 is no one. */
typedef uint64_t Handle;
constexpr int HANDLE_GENERATION = 1 << 16;

/* What formulas and actions know about why they run. */
typedef struct {
    Handle source, target;
    Vec3 point;       /* the place that a skill was aimed at */
    Vec3 target_seen; /* stands in for a target that has since gone */
    int64_t cast;
    int character, skill;
    int rewind_ms, depth;
    int element;
    TagId cause; /* what new hits are credited to */
    TagId label; /* what the present hit is credited to */
    TagId tags[LIMIT_HIT_TAGS];
    double values[VALUE_COUNT];
} Context;

/* Values hold at `since_ms`, and later ones follow by formula. */
typedef struct {
    double amount;
    double decay;       /* its own rate, which outlives it where the element has a recovery */
    double drain, gain; /* the rate in force, and what that gains each second */
    int64_t since_ms, expires_ms, ends_ms;
} Gauge;

typedef struct {
    int effect, stacks;
    int64_t instance;
    Handle source;
    int64_t duration_ms, ends_ms, next_tick_ms, last_tick_ms, ticks;
    double magnitude, shield;
    double modifiers[LIMIT_MODIFIERS];
} ActiveEffect;

typedef struct {
    CounterUse use;
    Handle source;
    int64_t ends_ms;
    size_t count;
} CounterWindow;

/* Charges return one after another, and all are back at `full_ms`. */
typedef struct {
    int64_t full_ms, period_ms;
} Cooldown;

typedef enum : uint8_t { MOTION_STILL = 0, MOTION_WALK = 1, MOTION_DASH = 2, MOTION_PUSH = 3 } MotionKind;

typedef struct {
    MotionKind kind;
    Vec3 from, to;
    int64_t start_ms, end_ms;
} Motion;

typedef struct {
    int skill, step;
    Handle target;
    MaybeVector aim, point;
    int rewind_ms;
} Press;

typedef struct {
    int hit;
    Handle target;
} ReportedHit;

typedef struct {
    int64_t id; /* 0: not casting */
    Press press;
    Vec3 point;
    int64_t start_ms;
    size_t next_moment;
    LIST(ReportedHit) reported;
} Cast;

typedef struct {
    Handle source;
    double threat;
    int64_t last_hit_ms;
} Attacker;

typedef struct {
    double damage_dealt, damage_taken, healing;
    int64_t kills, deaths, assists, reactions;
} Statistics;

typedef enum : uint8_t {
    LIFE_ALIVE = 0,
    LIFE_DEAD = 1,
    LIFE_GONE = 2,   /* removed; one of the roster keeps its slot for its statistics */
    LIFE_VACANT = 3, /* the slot may be used again */
} Life;

typedef struct Entity {
    Id id;
    Handle handle;
    Handle owner; /* of one that was spawned */
    int64_t serial;
    int character, team;
    Life life;
    bool bot, forfeited, airborne;
    bool held; /* something keeps it from walking */

    Motion motion;
    LIST(Motion) trail; /* earlier motions, as far back as a command may rewind */
    Vec3 facing, home, home_facing;
    double stride; /* how far its player may yet move, at `stride_ms` */
    int64_t stride_ms, aloft_since_ms;
    double floor_height; /* where it last stood */

    double *initial, *base, *attributes;
    ElementSet attached;
    Gauge *gauges;
    LIST(ActiveEffect) effects;
    LIST(CounterWindow) windows;
    LIST(Attacker) attackers;
    Cooldown *cooldowns;

    Cast cast;
    struct {
        int skill, step;
        int64_t from_ms, to_ms;
    } combo;
    struct {
        int64_t due_ms;
        Press press;
        Id command;
    } queued;
    int64_t think_ms, expires_ms, respawn_ms;
    Statistics statistics;

    /* These follow from the rest, and are not saved. */
    uint32_t *tag_counts;
    int timer; /* its place in the heap, or -1 */
    bool unsettled;
    bool watched; /* a TIMER_FOOTING is set for its slot */
    uint64_t strips[2];
    int marked_team;         /* whose `slots` has its bit */
    struct Entity *teammate; /* the next of Team.players */
} Entity;

/* A shape that lives on after its action ran: a sweep, a projectile, a zone or a telegraph. */
typedef struct {
    int64_t instance; /* 0: a free slot */
    int action;
    Context context;
    Vec3 position, direction;
    int64_t start_ms, last_ms;
    LIST(Handle) struck; /* sorted, for a binary search */
} Volume;

typedef enum : uint8_t {
    TIMER_ACTION = 0,
    TIMER_VOLUME = 1,
    TIMER_FOOTING = 2,
    TIMER_ENTITY = 3,
    TIMER_MODE = 4
} TimerKind;

typedef struct {
    int64_t due_ms, order;
    TimerKind kind;
    int subject; /* an index: of a delayed task, a volume or an entity */
} Timer;

typedef struct {
    int action;    /* -1: a free slot */
    bool admitted; /* its conditions have been met */
    Context context;
} Task;

typedef struct {
    Id name;
    int64_t kills, deaths;
    uint64_t slots[(LIMIT_ENTITIES + LIMIT_SPAWNED + 63) / 64]; /* a bit for each member but objects: see space.c */
    Entity *players;                                            /* only while the match is judged */
} Team;

typedef enum : uint8_t { PHASE_COUNTDOWN = 0, PHASE_RUNNING = 1, PHASE_ENDED = 2 } Phase;

typedef struct {
    Entity *entity;
    double distance;
} Candidate;

constexpr int STRIP_COUNT = 64;

/* For 64 slots: on each level axis, those that cross each strip. See space.c. */
typedef struct {
    uint64_t used, slots[2][STRIP_COUNT];
} Strips;

/* A bit for each place of a list that is in use. */
typedef LIST(uint64_t) Occupancy;

struct Battle {
    const Rules *rules;
    Observer observer;
    int64_t time_ms, seq;
    int64_t last_cast, last_instance, last_serial, last_order;
    uint64_t random;
    bool manual_clock;
    int mode, winner;
    Phase phase;
    EndCause end_cause;
    int64_t budget_second, budget_steps;
    LIST(Entity *) entities;
    LIST(Team) teams;
    LIST(Volume *) volumes;
    LIST(Task) delayed;
    LIST(Timer) timers; /* a binary heap */

    /* These follow from the rest, or are empty between steps, and are not saved. */
    GHashTable *by_id;
    size_t roster_count;
    Occupancy volumes_used, delayed_used;
    const char *command;
    LIST(Task) chain;
    LIST(Entity *) unsettled;
    LIST(Entity *) departed;
    LIST(Candidate) candidates;
    LIST(Entity *) nearby;
    LIST(Strips) strips;
    double strip_width; /* 0 until the strips are first needed */
    Buffer scratch;
    int64_t steps, chain_start;
    const char *fault_cause, *fault_place;
    int depth; /* of the action being performed */
    bool reacting, to_judge;
    int explain_depth; /* above 0 while a formula's factors are told */
};

static inline size_t slot_of(Handle handle) {
    return (handle & (HANDLE_GENERATION - 1)) - 1;
}

static inline Entity *entity_of(const Battle *battle, Handle handle) {
    size_t slot = slot_of(handle);
    Entity *entity = slot < battle->entities.count ? battle->entities.items[slot] : nullptr;
    return entity && entity->handle == handle && entity->life != LIFE_VACANT ? entity : nullptr;
}

static inline const char *id_of(const Battle *battle, Handle handle) {
    const Entity *entity = entity_of(battle, handle);
    return entity ? entity->id : nullptr;
}

static inline const Character *character_of(const Battle *battle, const Entity *entity) {
    return &battle->rules->characters.items[entity->character];
}

/* How many of its attributes clients are given. Objects are many, and need only the built-in ones. */
static inline size_t shown_attributes(const Battle *battle, const Entity *entity) {
    return character_of(battle, entity)->object ? ATTRIBUTE_RADIUS + 1 : battle->rules->attributes.count;
}

static inline const Skill *cast_skill(const Battle *battle, const Entity *entity) {
    return &character_of(battle, entity)->skills.items[entity->cast.press.skill];
}

static inline const Step *cast_step(const Battle *battle, const Entity *entity) {
    return &cast_skill(battle, entity)->steps.items[entity->cast.press.step];
}

static inline const Mode *mode_of(const Battle *battle) {
    return battle->mode < 0 ? nullptr : &battle->rules->modes.items[battle->mode];
}

static inline int64_t volume_end_ms(const Battle *battle, const Volume *volume) {
    return volume->start_ms + battle->rules->actions.items[volume->action]->reach.delivery.duration_ms;
}

static inline bool is_present(const Entity *entity) {
    return entity && entity->life <= LIFE_DEAD;
}

static inline Vec3 motion_position(const Motion *motion, int64_t time_ms) {
    if (time_ms >= motion->end_ms)
        return motion->to;
    if (time_ms <= motion->start_ms)
        return motion->from;
    double progress = (double)(time_ms - motion->start_ms) / (double)(motion->end_ms - motion->start_ms);
    return vec_along(motion->from, vec_sub(motion->to, motion->from), progress);
}

static inline Vec3 position_of(const Battle *battle, const Entity *entity) {
    return motion_position(&entity->motion, battle->time_ms);
}

/* The events that would tell a newcomer of things as they stand now. Snapshots are made of these. */
Event gauge_event(const Battle *battle, const Entity *entity, int element);
Event effect_event(const Battle *battle, const Entity *entity, const ActiveEffect *active);
Event volume_event(const Battle *battle, const Volume *volume, Vec3 *size);

/* How long until `skill` has a charge, and how many it has. */
int64_t cooldown_wait_ms(const Battle *battle, const Entity *entity, const Skill *skill, int *charges);
