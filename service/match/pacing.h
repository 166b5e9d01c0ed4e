/* When a match's events are pushed. Packets are the cost, so a quiet node pushes at once, and a busy one lets each
 * match's events gather. A zeroed Pacing is quiet. */
#pragma once

#include "match/metrics.h"
#include <stddef.h>

constexpr int PACING_SLOTS = 64;

typedef struct {
    int64_t due_ms, packets;
} PacingSlot;

typedef struct {
    Meter deliveries, packets;
    bool behind;                    /* the node has more work than time */
    PacingSlot slots[PACING_SLOTS]; /* what is booked for each of the coming milliseconds */
} Pacing;

/* One match's part in it. */
typedef struct {
    int64_t pushed_ms;
    int64_t age_ms; /* of the first events of its last hold, when they came */
} Pace;

void pacing_count(Pacing *pacing, int64_t deliveries, int64_t now_ms);
/* Books a push to `streams` subscribers of events that are `age_ms` old, and gives the wait until it. */
int64_t pacing_book(Pacing *pacing, Pace *pace, int64_t streams, int64_t age_ms, int64_t now_ms);
