/* The times of a cast whose skill gives some as formulas, or has a `speed`. They are worked out once, as it starts. */
#pragma once

#include "engine/core/context.h"

typedef struct {
    SkillStep step; /* a copy of the pack's, with this cast's times */
    LIST(TimelineEntry) timeline;
} CastTiming;

/* Sets the entity's timing for the cast that it has just begun, of `step`, which `varies`. */
void cast_timing_resolve(Battle *battle, Entity *entity, const SkillStep *step);
/* Makes the entity's timing a copy of `step`, with an empty `timeline`. Fill that, and then call cast_timing_finish. */
CastTiming *cast_timing_reset(Entity *entity, const SkillStep *step);
void cast_timing_finish(CastTiming *timing);
void cast_timing_free(CastTiming *timing);
