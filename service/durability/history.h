/* A run of a match's events, written once as JSON and sliced by seq. A zeroed one is empty, and starts after 0. */
#pragma once

#include "base/buffer.h"

typedef struct {
    int64_t base; /* the seq before the first that it holds */
    Buffer text;  /* each event is followed by a comma */
    LIST(size_t) ends;
} History;

static inline int64_t history_head(const History *history) {
    return history->base + (int64_t)history->ends.count;
}

/* Counts what has been written to `text` as one event. */
void history_close_event(History *history);
/* Adds events that are joined by commas. */
void history_add(History *history, Slice events);

/* The events after `*after` up to `last`, joined by commas: as many as fit `max_bytes`, and at least one if there
 * are any. Moves `*after` past them. */
Slice history_take(const History *history, int64_t *after, int64_t last, size_t max_bytes);
Slice history_range(const History *history, int64_t after, int64_t last);

/* Forgets events up to and including `seq`. */
void history_trim(History *history, int64_t seq);
/* Forgets events after `seq`. */
void history_truncate(History *history, int64_t seq);
/* Gives back the room that a burst took. */
void history_shrink(History *history);
void history_reset(History *history, int64_t base);
