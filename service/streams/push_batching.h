/* When a match's events are pushed. Packets are the cost, so a quiet node pushes at once. Under load, each match's
 * events are batched for up to 27 ms, and batches are staggered so that they do not all go out together. Zeroed, it is
 * quiet. */
#pragma once

#include "base/rate_meter.h"
#include <stddef.h>

constexpr int PUSH_SLOTS = 64;

typedef struct {
    int64_t due_ms, packets;
} PushSlot;

typedef struct {
    RateMeter deliveries, packets;
    bool behind;                /* the node has more work than time */
    PushSlot slots[PUSH_SLOTS]; /* what is booked for each of the coming milliseconds */
} PushBatching;

/* What one match's last push was like. */
typedef struct {
    int64_t pushed_ms;
    int64_t age_ms; /* of the first events of its last hold, when they came */
} PushHistory;

void push_batching_count(PushBatching *batching, int64_t deliveries, int64_t now_ms);
/* Schedules a push to `streams` subscribers of events that are `age_ms` old, and gives the wait until it. */
int64_t push_batching_schedule(PushBatching *batching, PushHistory *pushes, int64_t streams, int64_t age_ms,
                               int64_t now_ms);
