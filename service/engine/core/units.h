/* Packs give times in seconds, and the engine counts whole milliseconds. */
#pragma once

#include "rules/rules.h"

/* Amounts smaller than this are rounding error, and count as zero. */
constexpr double EPSILON = 1e-6;

static inline double ms_to_seconds(int64_t time_ms) {
    return (double)time_ms / 1000;
}

/* Not rounded, for what repeats: see rules/period.h. */
static inline double seconds_to_exact_ms(double duration) {
    return CLAMP(duration, 0, LIMIT_DURATION_SECONDS) * 1000;
}

static inline int64_t seconds_to_ms(double duration) {
    return llround(seconds_to_exact_ms(duration));
}
