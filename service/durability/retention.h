/* Now and then, has the store drop what is no longer wanted, and asks whether it is short of space. */
#pragma once

#include "runtime/runtime.h"

typedef struct {
    Runtime *runtime;
    Retention retention;
    int64_t due_ms; /* NEVER while a pass is under way */
    bool short_of_space;
} RetentionSweeper;

/* Gives the time by which it must be called again. */
int64_t retention_work(RetentionSweeper *sweeper);
