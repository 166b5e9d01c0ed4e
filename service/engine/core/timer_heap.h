/* Everything that is due later, earliest first. Within one millisecond, timers run in the order in which they were
 * added, except that entities' own come after those, oldest entity first, and the mode's comes last. */
#pragma once

#include "engine/battle.h"
#include "engine/core/handle.h"

typedef enum : uint8_t {
    TIMER_ACTION = 0,
    TIMER_VOLUME = 1,
    TIMER_AIR_TIME = 2,
    TIMER_ENTITY = 3,
    TIMER_MODE = 4
} TimerKind;

typedef struct {
    int64_t due_ms, order;
    TimerKind kind;
    int slot; /* of a delayed action, a volume or an entity, by `kind` */
} Timer;

typedef struct {
    LIST(Timer) heap;
    int64_t last_order;
} TimerHeap;

void timer_heap_free(TimerHeap *timers);

void timer_add(Battle *battle, TimerKind kind, int slot, int64_t due_ms);
/* Moves the entity's one TIMER_ENTITY. NEVER removes it. */
void timer_set_entity(Battle *battle, Entity *entity, int64_t due_ms);
/* Removes all of a kind other than TIMER_ENTITY. `release` may be nullptr, and must not touch the heap. */
void timers_cancel(Battle *battle, TimerKind kind, void (*release)(Battle *battle, int slot));
/* Removes and returns the earliest timer. There must be one. */
Timer timer_pop(Battle *battle);

/* NEVER where there is no timer. */
static inline int64_t timer_next_due(const TimerHeap *timers) {
    return timers->heap.count > 0 ? timers->heap.items[0].due_ms : NEVER;
}

typedef SPAN(const Timer) PendingTimers;
/* In no useful order, and valid until the heap changes. */
static inline PendingTimers timers_pending(const TimerHeap *timers) {
    return (PendingTimers){timers->heap.items, timers->heap.count};
}
