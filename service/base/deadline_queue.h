/* A priority queue of things that are due at set times, earliest first. A zeroed queue is empty. */
#pragma once

#include "base/limits.h"
#include "base/list.h"

/* A member of the thing that is due. A zeroed one is in no queue. */
typedef struct {
    size_t place; /* from 1 */
} Deadline;

typedef struct {
    int64_t due_ms;
    Deadline *deadline;
} DeadlineEntry;

typedef LIST(DeadlineEntry) DeadlineQueue; /* a binary heap */

/* Replaces the time that it had. NEVER removes it. */
void deadline_set(DeadlineQueue *queue, Deadline *deadline, int64_t due_ms);
/* Removes and gives the earliest, if it is due by `now_ms`. */
Deadline *deadline_take_due(DeadlineQueue *queue, int64_t now_ms);

static inline int64_t deadline_due_ms(const DeadlineQueue *queue, const Deadline *deadline) {
    return deadline->place ? queue->items[deadline->place - 1].due_ms : NEVER;
}

static inline int64_t deadline_next_ms(const DeadlineQueue *queue) {
    return queue->count > 0 ? queue->items[0].due_ms : NEVER;
}
