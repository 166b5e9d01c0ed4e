/* How long a commit waits after the last one began. Most of a commit's cost is fixed, so under load a short wait that
 * gathers more calls into it pays. A zeroed one does not wait. */
#pragma once

#include "base/rate_meter.h"

typedef struct {
    RateMeter calls;
    int64_t gap_ms, last_ms;
    int64_t useless_waits, eager_until_ms; /* commits in a row that gathered nothing; no waiting until then */
} CommitBatching;

void commit_batching_count(CommitBatching *batching, int64_t calls, int64_t now_ms);
/* Whether the load is high enough for the longer waits. */
bool commit_batching_is_busy(const CommitBatching *batching, int64_t now_ms);

static inline int64_t commit_batching_next_ms(const CommitBatching *batching) {
    return batching->last_ms + batching->gap_ms;
}
