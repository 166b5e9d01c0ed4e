/* Where entities are, where they recently were (for lag compensation), and the moves that the server makes. */
#pragma once

#include "engine/entities/entity.h"
#include "engine/world/motion.h"

static inline Vec3 position_of(const Battle *battle, const Entity *entity) {
    return motion_position(&entity->motion, battle->time_ms);
}

/* The slow path of position_at. */
Vec3 position_rewound(const Entity *entity, int64_t time_ms);

/* `time_ms` may be as far back as a command may rewind. */
static inline Vec3 position_at(const Entity *entity, int64_t time_ms) {
    return time_ms >= entity->motion.start_ms ? motion_position(&entity->motion, time_ms)
                                              : position_rewound(entity, time_ms);
}

/* For what the entity began in a life that is over, it is still where that life ended. */
static inline Vec3 position_in(const Battle *battle, const Context *context, const Entity *entity) {
    return is_past_life(context, entity->handle) ? entity->last_life.position : position_of(battle, entity);
}

/* Whether one who sees `rewind_ms` into the past sees the entity's present life. */
static inline bool life_is_seen(const Battle *battle, const Entity *entity, int rewind_ms) {
    return !entity->last_life.next_ms || battle->time_ms - rewind_ms >= entity->last_life.next_ms;
}

static inline bool entity_is_moving(const Battle *battle, const Entity *entity, MotionKind kind) {
    return entity->motion.kind == kind && entity->motion.end_ms > battle->time_ms;
}

/* From the entity's centre to the edge of the target's body, where that was `rewind_ms` ago. */
double distance_to_body(const Battle *battle, const Entity *entity, const Entity *target, int rewind_ms);
Vec3 clamp_to_bounds(const Battle *battle, Vec3 position);

/* Starts a move and emits it. A duration of 0 places the entity at once. One that is carried stays as it is. */
void move_to(Battle *battle, Entity *entity, MotionKind kind, Vec3 destination, int64_t duration_ms);
/* Like move_to, but emits nothing and ignores the arena's bounds. */
void move_set_motion(Battle *battle, Entity *entity, MotionKind kind, Vec3 destination, int64_t duration_ms);
void move_stop(Battle *battle, Entity *entity);
