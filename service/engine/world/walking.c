#include "engine/world/walking.h"

#include "engine/core/units.h"
#include "engine/entities/entity.h"
#include "engine/turns/walk_costs.h"
#include "engine/world/movement.h"
#include "engine/world/shapes.h"

/* A walk is replanned only when its destination has moved by this share of the distance left, which keeps events few.
 */
constexpr double REPLAN_SHARE = 0.25;
/* A walk stops at this share of its range, so that a target's small step does not start it again. */
constexpr double RANGE_MARGIN = 0.8;
/* The last crumbs of a turn's points are not spent on a step this short. */
constexpr double MIN_TURN_WALK = 0.01;

/* How far ahead a walk with no goal is planned. */
constexpr double FLIGHT_SECONDS = 2;

static bool can_walk(const Battle *battle, const Entity *entity) {
    return entity->attributes[ATTRIBUTE_SPEED] >= EPSILON && !entity->immobile &&
           !entity_is_moving(battle, entity, MOTION_DASH) && !entity_is_moving(battle, entity, MOTION_PUSH);
}

static void walk_along(Battle *battle, Entity *entity, Vec3 direction, double distance) {
    double speed = entity->attributes[ATTRIBUTE_SPEED];
    distance = MIN(distance, speed * LIMIT_DURATION_SECONDS);
    if (battle->turns.rules && (distance = fmin(distance, walk_reach(battle, entity))) < MIN_TURN_WALK)
        return;
    Vec3 from = position_of(battle, entity), destination = vec_along(from, direction, distance);
    if (vec_is_zero(direction) || (entity_is_moving(battle, entity, MOTION_WALK) &&
                                   vec_distance(destination, entity->motion.to) < REPLAN_SHARE * distance))
        return;
    entity->facing = direction;
    move_to(battle, entity, MOTION_WALK, destination, 1 + seconds_to_ms(distance / speed));
    if (battle->turns.rules)
        walk_pay(battle, entity, vec_distance(from, entity->motion.to));
}

void walk_towards(Battle *battle, Entity *entity, Vec3 place, double radius, double range) {
    if (!can_walk(battle, entity))
        return;
    Vec3 to = vec_sub(place, position_of(battle, entity));
    double gap = vec_length(to) - radius;
    if (gap <= MAX(range, EPSILON))
        move_stop(battle, entity);
    else
        walk_along(battle, entity, vec_unit(vec_flat(to, battle->rules->up), (Vec3){}), gap - RANGE_MARGIN * range);
}

Vec3 level_direction_to(const Battle *battle, const Entity *entity, Vec3 place) {
    return vec_unit(vec_flat(vec_sub(place, position_of(battle, entity)), battle->rules->up),
                    horizontal_facing(battle, entity->facing));
}

void walk_away(Battle *battle, Entity *entity, Vec3 place) {
    if (can_walk(battle, entity))
        walk_along(battle, entity, vec_scale(level_direction_to(battle, entity, place), -1),
                   entity->attributes[ATTRIBUTE_SPEED] * FLIGHT_SECONDS);
}
