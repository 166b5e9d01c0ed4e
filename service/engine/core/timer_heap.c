/* The heap of what is due. Within one millisecond, actions and volumes run in the order in which they were set, then
 * entities' own deadlines from the oldest entity on, and last the mode. */
#include "engine/engine.h"

constexpr int64_t ORDER_ENTITIES = (int64_t)1 << 62;

/* Written without a branch, which in a heap would be guessed wrongly half of the time. */
static bool precedes(const Timer *a, const Timer *b) {
    return a->due_ms - (a->order < b->order) < b->due_ms;
}

static void put(Battle *battle, size_t at, Timer timer) {
    battle->timers.items[at] = timer;
    if (timer.kind == TIMER_ENTITY)
        battle->entities.items[timer.subject]->timer = (int)at;
}

/* Fills the hole at `at` with `timer`, wherever it then belongs. */
static void sift(Battle *battle, size_t at, Timer timer) {
    const Timer *heap = battle->timers.items;
    for (; at > 0 && precedes(&timer, &heap[(at - 1) / 2]); at = (at - 1) / 2)
        put(battle, at, heap[(at - 1) / 2]);
    for (size_t child; (child = 2 * at + 1) < battle->timers.count; at = child) {
        child += child + 1 < battle->timers.count && precedes(&heap[child + 1], &heap[child]);
        if (!precedes(&heap[child], &timer))
            break;
        put(battle, at, heap[child]);
    }
    put(battle, at, timer);
}

static Timer take_out(Battle *battle, size_t at) {
    Timer timer = battle->timers.items[at];
    if (timer.kind == TIMER_ENTITY)
        battle->entities.items[timer.subject]->timer = -1;
    if (at < --battle->timers.count)
        sift(battle, at, battle->timers.items[battle->timers.count]);
    return timer;
}

void timer_add(Battle *battle, TimerKind kind, int subject, int64_t due_ms) {
    int64_t order = kind == TIMER_MODE     ? INT64_MAX
                    : kind == TIMER_ENTITY ? ORDER_ENTITIES + battle->entities.items[subject]->serial
                                           : ++battle->last_order;
    Timer timer = {due_ms, order, kind, subject};
    list_add(&battle->timers, timer);
    sift(battle, battle->timers.count - 1, timer);
}

void timer_set_entity(Battle *battle, Entity *entity, int64_t due_ms) {
    if (entity->timer >= 0 && battle->timers.items[entity->timer].due_ms == due_ms)
        return;
    if (entity->timer >= 0)
        take_out(battle, (size_t)entity->timer);
    if (due_ms != NEVER)
        timer_add(battle, TIMER_ENTITY, (int)slot_of(entity->handle), due_ms);
}

Timer timer_pop(Battle *battle) {
    return take_out(battle, 0);
}
