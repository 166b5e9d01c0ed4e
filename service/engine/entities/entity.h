/* An entity's state, and the accessors that every subject uses. An Entity never moves in memory. */
#pragma once

#include "engine/combat/counters.h"
#include "engine/combat/effects.h"
#include "engine/combat/gauges.h"
#include "engine/combat/health.h"
#include "engine/core/context.h"
#include "engine/core/state.h"
#include "engine/entities/attachments.h"
#include "engine/entities/lives.h"
#include "engine/entities/loadouts.h"
#include "engine/skills/cast_timing.h"
#include "engine/skills/casts.h"
#include "engine/skills/cooldowns.h"
#include "engine/skills/forces.h"
#include "engine/skills/skill_input.h"
#include "engine/view.h"
#include "engine/world/motion.h"
#include "engine/world/places.h"

typedef enum : uint8_t {
    LIFE_ALIVE = 0,
    LIFE_DEAD = 1,
    LIFE_REMOVED = 2, /* an entity of the roster keeps its slot afterwards, for its statistics */
    LIFE_VACANT = 3,  /* the slot may be reused */
} Life;

struct Entity {
    Id id;
    Handle handle;
    Handle owner;   /* 0 unless it was spawned; HANDLE_MATCH if no entity owns it */
    int64_t serial; /* the order of creation, which breaks ties */
    int character, team;
    Life life;
    bool bot, forfeited, airborne;
    bool immobile; /* it has a tag that keeps it from walking */

    Motion motion;
    LIST(Motion) motion_history; /* as far back as a command may rewind */
    Vec3 facing, spawn_position, spawn_facing;
    double move_allowance; /* how far its player could still move it, at `move_allowance_ms` */
    int64_t move_allowance_ms, in_air_since_ms;
    double floor_height; /* where it last stood */

    double *initial, *base, *attributes; /* at its creation, before its effects' modifiers, and after them */
    ElementSet attached;
    Gauge *gauges; /* by element */
    LIST(ActiveEffect) effects;
    LIST(ActiveEffect) waiting_effects; /* see stacking.h */
    bool followed;                      /* a modifier on another entity may follow this one's state */
    LIST(CounterWindow) counter_windows;
    LIST(Attacker) attackers;
    LIST(Mark) marks;

    Cooldown *cooldowns; /* by the character's cooldown slots */
    Cast cast;
    CastTiming *timing; /* of a cast whose step `varies` */
    Combo combo;
    QueuedInput queued;
    ForcedControl forced;

    int64_t think_ms, expires_ms, respawn_ms; /* deadlines, or NEVER */
    Statistics statistics;
    Loadout loadout, issued_loadout; /* the second is without what rules have changed */
    Attachment attachment;
    Handle leader;           /* of the party that it has joined, or 0: see parties.h */
    int64_t switch_ready_ms; /* when it may leave the field */
    EntityTurn turn;
    LastLife last_life;

    /* The rest is derived from the above, and is not saved. */
    uint32_t *tag_counts;
    int timer_index;     /* of its TIMER_ENTITY in the heap, or -1 */
    bool dirty, changed; /* it is in the chain's list of that name */
    bool has_air_timer;
    Entity *next_player; /* in Team.players */
};

/* nullptr where the handle is 0 or stale. */
static inline Entity *entity_of(const Battle *battle, Handle handle) {
    size_t slot = slot_of(handle);
    if (slot >= battle->entities.count)
        return nullptr;
    Entity *entity = battle->entities.items[slot];
    return entity->handle == handle && entity->life != LIFE_VACANT ? entity : nullptr;
}

static inline Handle handle_of(const Entity *entity) {
    return entity ? entity->handle : 0;
}

static inline const char *id_of(const Battle *battle, Handle handle) {
    const Entity *entity = entity_of(battle, handle);
    return entity ? entity->id : nullptr;
}

static inline const Character *character_of(const Battle *battle, const Entity *entity) {
    return &battle->rules->characters.items[entity->character];
}

/* The clock of what lasts on an entity: its effects, elements, cooldowns, counters, attackers, lifetime and respawn.
 * It is the battle's, except in a mode with turns, where it counts the entity's turns. */
static inline int64_t entity_clock_ms(const Battle *battle, const Entity *entity) {
    return battle->turns.rules ? entity->turn.clock_ms : battle->time_ms;
}

/* time_after and time_left_ms, on that clock. */
static inline int64_t entity_clock_after(const Battle *battle, const Entity *entity, int64_t delay_ms) {
    return delay_ms == NEVER ? NEVER : entity_clock_ms(battle, entity) + delay_ms;
}

static inline int64_t entity_clock_left_ms(const Battle *battle, const Entity *entity, int64_t end_ms) {
    return end_ms == NEVER ? 0 : MAX(end_ms - entity_clock_ms(battle, entity), 0);
}

static inline bool entity_is_alive(const Entity *entity) {
    return entity && entity->life == LIFE_ALIVE;
}

/* Alive or dead, but not removed. */
static inline bool entity_is_present(const Entity *entity) {
    return entity && entity->life <= LIFE_DEAD;
}

/* The dead can have only the effects that outlast death. */
static inline bool entity_can_bear(const Entity *entity, const Effect *effect) {
    return effect->kept ? entity_is_present(entity) : entity_is_alive(entity);
}

static inline bool entity_is_off_field(const Entity *entity) {
    return entity->attachment.carrier && !entity->owner;
}

/* Whether it owns what it spawns. What another entity's spawn makes belongs to that entity. */
static inline bool entity_can_own(const Entity *entity) {
    return !entity->owner || entity->owner == HANDLE_MATCH;
}

/* Only contestants make up a team, score as a kill, and are in the result. */
static inline bool entity_is_contestant(const Battle *battle, const Entity *entity) {
    const Character *character = character_of(battle, entity);
    return entity->life != LIFE_VACANT && !entity->owner && !character->object && !character->neutral;
}

/* For events: it is no contestant, and has no owner from which a client could tell so. */
static inline bool entity_is_unscored(const Battle *battle, const Entity *entity) {
    return !entity_is_contestant(battle, entity) && !entity_of(battle, entity->owner);
}

/* Who is credited with what `entity` does. */
static inline Entity *entity_owner_or_self(const Battle *battle, Entity *entity) {
    Entity *owner = entity && entity->owner ? entity_of(battle, entity->owner) : nullptr;
    return owner ? owner : entity;
}

static inline Relation relation_of(const Entity *source, const Entity *target) {
    return source == target ? RELATION_SELF : source && source->team == target->team ? RELATION_ALLY : RELATION_ENEMY;
}

/* The side on which the context's source, which may be nullptr, began this. -1 for none. */
static inline int context_team(const Context *context, const Entity *source) {
    return is_past_life(context, context->source) ? context->past_team : source ? source->team : -1;
}

static inline Relation context_relation(const Context *context, const Entity *source, const Entity *target) {
    if (source == target || !is_past_life(context, context->source))
        return relation_of(source, target);
    return context->past_team == target->team ? RELATION_ALLY : RELATION_ENEMY;
}

/* With no skill and no element. Either entity may be nullptr. */
static inline Context context_of(const Entity *source, const Entity *target) {
    return (Context){.source = handle_of(source), .target = handle_of(target), .skill = -1, .element = -1};
}
