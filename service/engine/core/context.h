/* What a formula or an action knows about why it runs: who did what to whom, and the hit or effect in progress. */
#pragma once

#include "engine/battle.h"
#include "engine/core/handle.h"

typedef struct {
    Handle source, target;
    Vec3 point;           /* where the skill was aimed */
    Vec3 target_position; /* used once the target has gone */
    int64_t cast;
    int character, skill;
    int rewind_ms, depth;
    int element;
    TagId cause; /* what new hits are credited to */
    TagId label; /* what the current hit is credited to */
    TagId tags[LIMIT_HIT_TAGS];
    double values[VALUE_COUNT];
} Context;

/* An action that will run later. */
typedef struct {
    int action;          /* an index into the pack's actions; -1 in a free slot */
    bool conditions_met; /* its `when` and `limit` have been checked already */
    Context context;
} PendingAction;
