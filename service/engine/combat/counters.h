/* Counters limit how often something happens, as internal cooldowns and diminishing returns do. Within a window of
 * time, each use gives the next number of the counter's sequence, and 0 after its end. */
#pragma once

#include "engine/battle.h"
#include "engine/core/handle.h"

typedef struct {
    CounterUse use;
    Handle source;
    int64_t ends_ms;
    size_t count;
} CounterWindow;

/* The slow path of counter_next. */
double counter_advance(Battle *battle, CounterUse use, Entity *target, Handle source);

/* 1 where there is no counter or no target. */
static inline double counter_next(Battle *battle, CounterUse use, Entity *target, Handle source) {
    return use.counter < 0 || !target ? 1 : counter_advance(battle, use, target, source);
}
