/* What repeats keeps its period unrounded. Each repeat falls at its own rounded time, so rounding does not add up. */
#pragma once

#include <math.h>
#include <stdint.h>

/* `span_ms` in whole milliseconds. `carry_ms` holds what rounding has left over so far: at most half of one. */
static inline int64_t round_carrying(double span_ms, double *carry_ms) {
    double exact_ms = span_ms + *carry_ms;
    int64_t whole_ms = llround(exact_ms);
    *carry_ms = exact_ms - (double)whole_ms;
    return whole_ms;
}

/* The time from the repeat at `elapsed_ms` to the next, where the first was at 0. */
static inline int64_t period_wait_ms(double period_ms, int64_t elapsed_ms) {
    return llround((round((double)elapsed_ms / period_ms) + 1) * period_ms) - elapsed_ms;
}

/* The first repeat at or after `from_ms`, which is later than `first_ms`. */
static inline int64_t period_next_ms(double first_ms, double period_ms, int64_t from_ms) {
    double repeats = floor(((double)from_ms - first_ms) / period_ms);
    int64_t due_ms = llround(first_ms + repeats * period_ms);
    return due_ms >= from_ms ? due_ms : llround(first_ms + (repeats + 1) * period_ms);
}
