/* A seeded sequence (SplitMix64) whose whole state is one integer. Not for secrets. */
#pragma once

#include <stdint.h>

static inline uint64_t random_next(uint64_t *state) {
    uint64_t mixed = *state += 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBU;
    return mixed ^ (mixed >> 31);
}

/* From 0 up to, but not including, `bound`. Slightly uneven for a huge bound. */
static inline int64_t random_below(uint64_t *state, int64_t bound) {
    return (int64_t)(random_next(state) % (uint64_t)bound);
}

/* From 0 up to, but not including, 1. */
static inline double random_fraction(uint64_t *state) {
    return (double)(random_next(state) >> 11) / 9007199254740992.0;
}
