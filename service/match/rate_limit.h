/* A leaky bucket: it allows `rate` a second, and twice that at once. A zeroed one is empty. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct {
    double level;
    int64_t level_ms;
} RateLimit;

static inline bool rate_limit_spend(RateLimit *limit, double cost, double rate, int64_t now_ms) {
    limit->level = MAX(0, limit->level - rate / 1000 * (double)(now_ms - limit->level_ms));
    limit->level_ms = now_ms;
    if (limit->level + MIN(cost, rate) > 2 * rate)
        return false;
    limit->level += cost;
    return true;
}
