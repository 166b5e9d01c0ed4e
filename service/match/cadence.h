/* How long a commit waits after the last one began. Most of a commit's cost is fixed, so company is worth a short wait
 * once calls come fast. A zeroed cadence does not wait. */
#pragma once

#include "match/metrics.h"

typedef struct {
    Meter calls;
    int64_t gap_ms, last_ms;
    int64_t lonely, eager_until_ms; /* commits in a row that waited in vain, and the rest that this earns */
} Cadence;

void cadence_count_commit(Cadence *cadence, int64_t calls, int64_t now_ms);
/* Whether calls come so fast that they are being gathered for the longer waits. */
bool cadence_is_busy(const Cadence *cadence, int64_t now_ms);

static inline int64_t cadence_next_ms(const Cadence *cadence) {
    return cadence->last_ms + cadence->gap_ms;
}
