#include "durability/commit_batching.h"

constexpr int EAGER_CALLS_A_SECOND = 1500;
constexpr int CALLS_A_SECOND_PER_MS = 4000;
constexpr int BUSY_GAP_MS = 3;
constexpr int LONGEST_GAP_MS = 4;
/* After a commit. It covers the long turns of a node that is behind. */
constexpr int BUSY_FOR_MS = 50;
/* One client that awaits each answer can be fast too, and waiting would only slow it. */
constexpr int MAX_USELESS_WAITS = 8;
constexpr int WORTHWHILE_BATCH = 8;
constexpr int EAGER_FOR_MS = 500;

void commit_batching_count(CommitBatching *batching, int64_t calls, int64_t now_ms) {
    int64_t excess = rate_meter_add(&batching->calls, calls, now_ms) - EAGER_CALLS_A_SECOND;
    batching->useless_waits = batching->gap_ms > 0 && calls <= 1 ? batching->useless_waits + 1 : 0;
    if (batching->useless_waits >= MAX_USELESS_WAITS)
        batching->eager_until_ms = now_ms + EAGER_FOR_MS;
    else if (calls >= WORTHWHILE_BATCH)
        batching->eager_until_ms = 0;
    bool eager = excess <= 0 || now_ms < batching->eager_until_ms;
    batching->gap_ms = eager ? 0 : MIN(1 + excess / CALLS_A_SECOND_PER_MS, LONGEST_GAP_MS);
    batching->last_ms = now_ms;
}

bool commit_batching_is_busy(const CommitBatching *batching, int64_t now_ms) {
    return batching->gap_ms >= BUSY_GAP_MS && now_ms - batching->last_ms <= BUSY_FOR_MS;
}
