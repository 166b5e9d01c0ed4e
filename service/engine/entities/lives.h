/* Keeps an entity's lives apart. An entity of the roster has the same handle after it is revived or added again, so at
 * that moment everything that holds the handle is told: what was aimed at it loses its target, and what it began keeps
 * the side and the place that it had. */
#pragma once

#include "engine/core/context.h"

typedef struct {
    Vec3 position;       /* where it ended */
    int64_t timer_order; /* later timers were set after it ended */
    int64_t next_ms;     /* when the present life began; 0 for a first life */
} LastLife;

/* Call when the entity dies or is removed. */
void life_note_end(Battle *battle, Entity *entity);
/* Call when its next life begins, before its team changes. What `reviver`, which may be nullptr, has aimed at the dead
 * body is meant for the new life, and goes on. */
void life_begin_next(Battle *battle, Entity *entity, const Entity *reviver);

/* Whether, for this context, the handle stands for a life that is over. */
static inline bool is_past_life(const Context *context, Handle handle) {
    return context->past && context->past == handle;
}
