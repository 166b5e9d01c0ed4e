/* Now and then, has the store drop what is no longer wanted, and reports on its space. */
#pragma once

#include "runtime/runtime.h"

typedef struct {
    Runtime *runtime;
    Retention retention;
    int64_t due_ms; /* NEVER while a pass is under way */
    bool short_of_space;
    int64_t unlogged_removals, removed_age_ms, next_log_ms; /* of histories that went early */
} RetentionSweeper;

/* Gives the time by which it must be called again. */
int64_t retention_work(RetentionSweeper *sweeper);
