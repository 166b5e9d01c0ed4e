#include "match/cadence.h"

constexpr int EAGER_CALLS_A_SECOND = 1500;
constexpr int CALLS_A_SECOND_PER_MS = 4000;
constexpr int BUSY_GAP_MS = 3;
constexpr int LONGEST_GAP_MS = 4;
/* After a commit. It covers the long turns of a node that is behind. */
constexpr int BUSY_FOR_MS = 50;
/* One client that awaits each answer can be fast too, and waiting would only slow it. */
constexpr int MOST_LONELY = 8;
constexpr int CROWD = 8;
constexpr int EAGER_FOR_MS = 500;

void cadence_count_commit(Cadence *cadence, int64_t calls, int64_t now_ms) {
    int64_t excess = meter_add(&cadence->calls, calls, now_ms) - EAGER_CALLS_A_SECOND;
    cadence->lonely = cadence->gap_ms > 0 && calls <= 1 ? cadence->lonely + 1 : 0;
    if (cadence->lonely >= MOST_LONELY)
        cadence->eager_until_ms = now_ms + EAGER_FOR_MS;
    else if (calls >= CROWD)
        cadence->eager_until_ms = 0;
    bool eager = excess <= 0 || now_ms < cadence->eager_until_ms;
    cadence->gap_ms = eager ? 0 : MIN(1 + excess / CALLS_A_SECOND_PER_MS, LONGEST_GAP_MS);
    cadence->last_ms = now_ms;
}

bool cadence_is_busy(const Cadence *cadence, int64_t now_ms) {
    return cadence->gap_ms >= BUSY_GAP_MS && now_ms - cadence->last_ms <= BUSY_FOR_MS;
}
