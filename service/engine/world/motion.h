/* A move in a straight line at a constant speed. Positions are computed from the time, so moving needs no ticks. */
#pragma once

#include "base/vector.h"
#include <stdint.h>

typedef enum : uint8_t {
    MOTION_STILL = 0,
    MOTION_WALK = 1,
    MOTION_DASH = 2,
    MOTION_PUSH = 3,
    MOTION_TELEPORT = 4, /* takes no time, so no Motion has it */
} MotionKind;

typedef struct {
    MotionKind kind;
    Vec3 from, to;
    int64_t start_ms, end_ms;
} Motion;

[[gnu::always_inline]] static inline Vec3 motion_position(const Motion *motion, int64_t time_ms) {
    if (time_ms >= motion->end_ms)
        return motion->to;
    if (time_ms <= motion->start_ms)
        return motion->from;
    double progress = (double)(time_ms - motion->start_ms) / (double)(motion->end_ms - motion->start_ms);
    return vec_along(motion->from, vec_sub(motion->to, motion->from), progress);
}
