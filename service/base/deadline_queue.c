#include "base/deadline_queue.h"

static void put(DeadlineQueue *queue, size_t place, DeadlineEntry entry) {
    queue->items[place - 1] = entry;
    entry.deadline->place = place;
}

/* Fills the gap at `place`, moving it up or down to where `entry` belongs. */
static void sift(DeadlineQueue *queue, size_t place, DeadlineEntry entry) {
    const DeadlineEntry *items = queue->items;
    for (; place > 1 && items[place / 2 - 1].due_ms > entry.due_ms; place /= 2)
        put(queue, place, items[place / 2 - 1]);
    for (size_t child; (child = 2 * place) <= queue->count; place = child) {
        child += child < queue->count && items[child].due_ms < items[child - 1].due_ms;
        if (items[child - 1].due_ms >= entry.due_ms)
            break;
        put(queue, place, items[child - 1]);
    }
    put(queue, place, entry);
}

void deadline_set(DeadlineQueue *queue, Deadline *deadline, int64_t due_ms) {
    size_t place = deadline->place;
    if (due_ms != NEVER) {
        if (!place)
            list_add(queue, (DeadlineEntry){});
        sift(queue, place ? place : queue->count, (DeadlineEntry){due_ms, deadline});
    } else if (place) {
        deadline->place = 0;
        if (place <= --queue->count)
            sift(queue, place, queue->items[queue->count]);
    }
}

Deadline *deadline_take_due(DeadlineQueue *queue, int64_t now_ms) {
    if (queue->count == 0 || deadline_next_ms(queue) > now_ms)
        return nullptr;
    Deadline *deadline = queue->items[0].deadline;
    deadline_set(queue, deadline, NEVER);
    return deadline;
}
