#include "engine/world/movement.h"

#include "engine/core/events.h"
#include "engine/entities/entity.h"
#include "engine/world/broad_phase.h"

Vec3 position_rewound(const Entity *entity, int64_t time_ms) {
    const Motion *motion = &entity->motion;
    for (size_t i = entity->motion_history.count; i > 0 && motion->start_ms > time_ms; i--)
        motion = &entity->motion_history.items[i - 1];
    return motion_position(motion, time_ms);
}

double distance_to_body(const Battle *battle, const Entity *entity, const Entity *target, int rewind_ms) {
    return vec_distance(position_of(battle, entity), position_at(target, battle->time_ms - rewind_ms)) -
           target->attributes[ATTRIBUTE_RADIUS];
}

Vec3 clamp_to_bounds(const Battle *battle, Vec3 position) {
    const Movement *movement = &battle->rules->movement;
    return (Vec3){CLAMP(position.x, movement->min.x, movement->max.x),
                  CLAMP(position.y, movement->min.y, movement->max.y),
                  CLAMP(position.z, movement->min.z, movement->max.z)};
}

void move_set_motion(Battle *battle, Entity *entity, MotionKind kind, Vec3 destination, int64_t duration_ms) {
    int64_t horizon_ms = battle->time_ms - LIMIT_REWIND_MS - VOLUME_STEP_MS;
    if (entity->motion.start_ms < battle->time_ms || entity->motion_history.count == 0)
        list_add(&entity->motion_history, entity->motion);
    size_t stale = 0;
    while (stale + 1 < entity->motion_history.count && entity->motion_history.items[stale + 1].start_ms <= horizon_ms)
        stale++;
    if (stale > 0)
        list_remove(&entity->motion_history, 0, stale);
    Vec3 from = duration_ms ? position_of(battle, entity) : destination;
    entity->motion =
        (Motion){duration_ms ? kind : MOTION_STILL, from, destination, battle->time_ms, battle->time_ms + duration_ms};
    broad_phase_update(battle, entity);
}

void move_to(Battle *battle, Entity *entity, MotionKind kind, Vec3 destination, int64_t duration_ms) {
    static const char *const CAUSES[] = {
        [MOTION_DASH] = "dash", [MOTION_PUSH] = "push", [MOTION_TELEPORT] = "teleport"};
    if (entity->attachment.carrier)
        return;
    if (kind != MOTION_STILL) {
        /* An entity that the backend placed outside the bounds is not pulled back in. */
        Vec3 from = position_of(battle, entity);
        if (vec_distance(from, clamp_to_bounds(battle, from)) == 0 || vec_length(destination) > LIMIT_COORDINATE)
            destination = clamp_to_bounds(battle, destination);
    }
    move_set_motion(battle, entity, kind, destination, duration_ms);
    event_emit(battle, MOVED_EVENT(.target = entity->id, .position = &entity->motion.from, .facing = &entity->facing,
                                   .destination = duration_ms ? &entity->motion.to : nullptr,
                                   .duration_ms = duration_ms, .cause = CAUSES[kind]));
    attachments_follow(battle, entity);
}

void move_stop(Battle *battle, Entity *entity) {
    if (entity->motion.end_ms > battle->time_ms)
        move_to(battle, entity, MOTION_STILL, position_of(battle, entity), 0);
}
