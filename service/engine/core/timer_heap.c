#include "engine/core/timer_heap.h"

#include "engine/entities/entity.h"

constexpr int64_t ORDER_ENTITIES = (int64_t)1 << 62;

void timer_heap_free(TimerHeap *timers) {
    list_free(&timers->heap);
}

/* Branchless, because in a heap this branch would be mispredicted half of the time. */
static bool precedes(const Timer *a, const Timer *b) {
    return a->due_ms - (a->order < b->order) < b->due_ms;
}

static void put(Timer *heap, Entity *const *entities, size_t at, const Timer *timer) {
    heap[at] = *timer;
    if (timer->kind == TIMER_ENTITY)
        entities[timer->slot]->timer_index = (int)at;
}

/* Puts `timer` in the hole at `at`, or as far above it as it belongs. */
static inline void sift_up(Battle *battle, size_t at, Timer timer) {
    Timer *heap = battle->timers.heap.items;
    Entity *const *entities = battle->entities.items;
    for (; at > 0 && precedes(&timer, &heap[(at - 1) / 2]); at = (at - 1) / 2)
        put(heap, entities, at, &heap[(at - 1) / 2]);
    put(heap, entities, at, &timer);
}

/* Moves the hole at `at` down to a leaf, and returns that. What fills it comes from the bottom and seldom rises far, so
 * this takes half the comparisons of sifting down. */
static size_t sink_hole(Battle *battle, size_t at) {
    Timer *heap = battle->timers.heap.items;
    Entity *const *entities = battle->entities.items;
    size_t child, count = battle->timers.heap.count;
    for (; (child = 2 * at + 2) < count; at = child) {
        child -= precedes(&heap[child - 1], &heap[child]);
        put(heap, entities, at, &heap[child]);
    }
    if (child == count) {
        put(heap, entities, at, &heap[child - 1]);
        at = child - 1;
    }
    return at;
}

static Timer remove_at(Battle *battle, size_t at) {
    Timer timer = battle->timers.heap.items[at];
    if (timer.kind == TIMER_ENTITY)
        battle->entities.items[timer.slot]->timer_index = -1;
    if (at < --battle->timers.heap.count)
        sift_up(battle, sink_hole(battle, at), battle->timers.heap.items[battle->timers.heap.count]);
    return timer;
}

void timer_add(Battle *battle, TimerKind kind, int slot, int64_t due_ms) {
    int64_t order = kind == TIMER_MODE     ? INT64_MAX
                    : kind == TIMER_ENTITY ? ORDER_ENTITIES + battle->entities.items[slot]->serial
                                           : ++battle->timers.last_order;
    list_reserve(&battle->timers.heap, battle->timers.heap.count + 1);
    sift_up(battle, battle->timers.heap.count++, (Timer){due_ms, order, kind, slot});
}

void timer_set_entity(Battle *battle, Entity *entity, int64_t due_ms) {
    if (entity->timer_index >= 0 && battle->timers.heap.items[entity->timer_index].due_ms == due_ms)
        return;
    if (entity->timer_index >= 0)
        remove_at(battle, (size_t)entity->timer_index);
    if (due_ms != NEVER)
        timer_add(battle, TIMER_ENTITY, (int)slot_of(entity->handle), due_ms);
}

Timer timer_pop(Battle *battle) {
    return remove_at(battle, 0);
}

void timers_cancel(Battle *battle, TimerKind kind, void (*release)(Battle *battle, int slot)) {
    size_t count = battle->timers.heap.count;
    /* The heap is rebuilt in place: it never grows past the timer that is being read. */
    battle->timers.heap.count = 0;
    for (size_t at = 0; at < count; at++) {
        Timer timer = battle->timers.heap.items[at];
        if (timer.kind != kind)
            sift_up(battle, battle->timers.heap.count++, timer);
        else if (release)
            release(battle, timer.slot);
    }
}
