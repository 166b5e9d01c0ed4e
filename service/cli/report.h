/* A tally as tables for people, or as JSON. */
#pragma once

#include "cli/tally.h"

void report_write_text(Buffer *out, const Tally *tally);
void report_write_json(Buffer *out, const Tally *tally);

typedef struct {
    double low, high;
} Interval;

/* Wilson's 95% interval, which stays accurate for few runs and for rates near 0 or 1. */
Interval win_rate_interval(int64_t wins, int64_t runs);
