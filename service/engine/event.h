/* What a battle tells the world. wire/events.c says which fields each type has. */
#pragma once

#include "base/vector.h"
#include <stdint.h>

typedef enum {
    EVENT_SKILL_STARTED,
    EVENT_SKILL_HIT,
    EVENT_SKILL_INTERRUPTED,
    EVENT_SKILL_DROPPED,
    EVENT_COOLDOWN_CHANGED,
    EVENT_ELEMENT_APPLIED,
    EVENT_ELEMENT_CHANGED,
    EVENT_ELEMENT_REMOVED,
    EVENT_REACTION,
    EVENT_CUE,
    EVENT_CUE_ENDED,
    EVENT_DAMAGE,
    EVENT_HEALED,
    EVENT_IMMUNE,
    EVENT_DIED,
    EVENT_REVIVED,
    EVENT_EFFECT_APPLIED,
    EVENT_EFFECT_CHANGED,
    EVENT_EFFECT_REMOVED,
    EVENT_ATTRIBUTE_CHANGED,
    EVENT_MOVED,
    EVENT_PROJECTILE_LAUNCHED,
    EVENT_PROJECTILE_TURNED,
    EVENT_PROJECTILE_ENDED,
    EVENT_ZONE_STARTED,
    EVENT_ZONE_ENDED,
    EVENT_ENTITY_ADDED,
    EVENT_ENTITY_REMOVED,
    EVENT_BOT_CHANGED,
    EVENT_FORFEITED,
    EVENT_ASSIST,
    EVENT_MATCH_STARTED,
    EVENT_MATCH_ENDED,
    EVENT_RULE_FAULT,
    EVENT_TYPE_COUNT
} EventType;

/* Fields that no one type has together share a place, since an event is cleared for every step of every hit.
 * Pointers last only as long as the observer's call. */
typedef struct {
    EventType type;
    int64_t seq, time_ms;
    const char *command, *source, *target, *cause;
    union {
        const char *skill, *effect, *attribute, *character, *winner, *place;
    };
    union {
        const char *element, *animation, *team, *shape;
    };
    union {
        const char *reaction, *cue;
    };
    const char *existing;
    int64_t cast, instance, duration_ms;
    union {
        int64_t combo_step, stacks, max_charges;
    };
    int64_t cooldown_ms;
    union {
        double amount, magnitude, value, radius;
    };
    union {
        double health, remaining, multiplier, shield, range;
    };
    union {
        double absorbed, decay, speed, max_health;
    };
    union {
        double acceleration, angle;
    };
    union {
        const Vec3 *location, *position;
    };
    const Vec3 *facing;
    union {
        const Vec3 *destination, *size, *point;
    };
    union {
        const bool *airborne, *critical, *lasting, *telegraph, *bot;
    };
} Event;

typedef struct {
    void (*event)(void *context, const Event *event);
    /* Optional. A factor comes after the deeper ones that it was made from, and before the event that it explains. */
    void (*explain)(void *context, int depth, const char *text);
    void *context;
} Observer;
