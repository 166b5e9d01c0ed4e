/* Whether a node takes on more work. New matches are the first to be shed, so that running ones go on. */
#pragma once

#include "durability/retention.h"

typedef struct {
    Runtime *runtime;
    const RetentionSweeper *retention;
    int64_t max_matches;
    int64_t open_calls;
} Admission;

/* Every call passes both. One past the limit gets a problem. */
void admission_open_call(Admission *admission, Call *call);
void admission_close_call(Admission *admission, const Call *call);

bool admission_has_room_for_match(const Admission *admission, int64_t being_created, Problem *problem);
