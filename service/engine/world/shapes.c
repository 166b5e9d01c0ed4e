#include "engine/world/shapes.h"

#include "engine/core/units.h"
#include "engine/entities/entity.h"
#include "engine/world/movement.h"
#include "engine/world/places.h"

static const Vec3 FORWARD = {1, 0, 0};
constexpr int TERNARY_SEARCH_ROUNDS = 24;

Vec3 horizontal_facing(const Battle *battle, Vec3 facing) {
    return vec_unit(vec_flat(facing, battle->rules->up), FORWARD);
}

Vec3 offset_to_world(const Battle *battle, Vec3 offset, Vec3 facing) {
    Vec3 up = battle->rules->up, forward = horizontal_facing(battle, facing);
    double side = vec_dot(offset, vec_cross(up, FORWARD));
    return vec_along(vec_along(vec_scale(forward, offset.x), vec_cross(up, forward), side), up, vec_dot(offset, up));
}

/* The inverse of offset_to_world, for a `forward` that is already horizontal. */
static Vec3 offset_to_local(const Battle *battle, Vec3 offset, Vec3 forward) {
    Vec3 up = battle->rules->up;
    double side = vec_dot(offset, vec_cross(up, forward));
    return vec_along(vec_along(vec_scale(FORWARD, vec_dot(offset, forward)), vec_cross(up, FORWARD), side), up,
                     vec_dot(offset, up));
}

/* A shape's target is the one that `on` has chosen. */
static Vec3 shape_point(Battle *battle, const Place *place, const Context *context) {
    Context bound = *context;
    bound.turned = false;
    return place_position(battle, place, &bound);
}

Placement shape_place(Battle *battle, const Shape *shape, const Context *context) {
    const Entity *source = entity_of(battle, context->source), *target = entity_of(battle, context->target);
    Placement placement = {context->target_position, source ? source->facing : FORWARD};
    if (shape->origin)
        placement.origin = shape_point(battle, shape->origin, context);
    else if (shape->around == AROUND_POINT && context->skill >= 0)
        placement.origin = context->point;
    else if (source && (shape->around == AROUND_SOURCE || shape->type == SHAPE_TARGET))
        placement.origin = position_in(battle, context, source);
    else if (target)
        placement.origin = position_at(target, battle->time_ms - context->rewind_ms);
    if (shape->toward)
        placement.axis =
            vec_unit(vec_sub(shape_point(battle, shape->toward, context), placement.origin), placement.axis);
    if (!vec_is_zero(shape->offset))
        placement.origin = vec_add(placement.origin, offset_to_world(battle, shape->offset, placement.axis));
    return placement;
}

static double distance_outside(double coordinate, double half_size) {
    return MAX(fabs(coordinate) - half_size, 0);
}

static bool in_cone(const Shape *shape, Vec3 to, Vec3 axis, double distance, double body_radius) {
    double along = vec_dot(to, axis), across = vec_length(vec_along(to, axis, -along));
    if (distance > shape->range + body_radius)
        return false;
    if (distance <= body_radius || along >= distance * shape->cos_half_angle)
        return true;
    bool beside_the_edge = along * shape->cos_half_angle + across * shape->sin_half_angle > 0;
    return beside_the_edge && across * shape->cos_half_angle - along * shape->sin_half_angle <= body_radius;
}

static double distance_to_box(Vec3 point, Vec3 half) {
    return vec_length((Vec3){distance_outside(point.x, half.x), distance_outside(point.y, half.y),
                             distance_outside(point.z, half.z)});
}

bool shape_overlaps(const Battle *battle, const Shape *shape, Placement placement, Vec3 to, double body_radius) {
    switch (shape->type) {
    case SHAPE_BOX:
        return distance_to_box(offset_to_local(battle, to, horizontal_facing(battle, placement.axis)),
                               shape->half_size) <= body_radius;
    case SHAPE_CONE:
        return in_cone(shape, to, placement.axis, vec_length(to), body_radius);
    case SHAPE_RAY: {
        double along = vec_dot(to, placement.axis), across = vec_length(vec_along(to, placement.axis, -along));
        double half_range = shape->range / 2;
        return vec_length((Vec3){distance_outside(along - half_range, half_range),
                                 distance_outside(across, shape->radius), 0}) <= body_radius;
    }
    default:
        return true;
    }
}

static double entry_to_sphere(Vec3 from, Vec3 travel, double radius) {
    double a = vec_dot(travel, travel), b = vec_dot(from, travel), c = vec_dot(from, from) - radius * radius;
    if (c <= 0)
        return 0;
    return b >= 0 || b * b < a * c ? 2 : c / (sqrt(b * b - a * c) - b);
}

static double entry_to_box(Vec3 from, Vec3 travel, Vec3 half_size, double body_radius) {
    const double starts[] = {from.x, from.y, from.z}, moves[] = {travel.x, travel.y, travel.z},
                 halves[] = {half_size.x, half_size.y, half_size.z};
    double entry = 0, exit = 1;
    for (int axis = 0; axis < 3; axis++) {
        double half = halves[axis] + body_radius;
        if (fabs(moves[axis]) < EPSILON) {
            if (fabs(starts[axis]) > half)
                return 2;
            continue;
        }
        double one = (-half - starts[axis]) / moves[axis], other = (half - starts[axis]) / moves[axis];
        entry = MAX(entry, MIN(one, other));
        exit = MIN(exit, MAX(one, other));
    }
    if (entry > exit)
        return 2;
    if (distance_to_box(vec_along(from, travel, entry), half_size) <= body_radius + EPSILON)
        return entry;
    /* The body has hit an edge of the expanded box, where a sphere may still pass. Along a line, the distance to a box
     * falls and then rises, so a ternary search finds its minimum. */
    for (int round = 0; round < TERNARY_SEARCH_ROUNDS; round++) {
        double third = (exit - entry) / 3;
        if (distance_to_box(vec_along(from, travel, entry + third), half_size) <=
            distance_to_box(vec_along(from, travel, exit - third), half_size))
            exit -= third;
        else
            entry += third;
    }
    return distance_to_box(vec_along(from, travel, entry), half_size) <= body_radius ? entry : 2;
}

double shape_time_of_impact(const Battle *battle, const Shape *shape, Vec3 forward, Vec3 from, Vec3 travel,
                            double body_radius) {
    return shape->type == SHAPE_SPHERE
               ? entry_to_sphere(from, travel, shape->radius + body_radius)
               : entry_to_box(offset_to_local(battle, from, forward), offset_to_local(battle, travel, forward),
                              shape->half_size, body_radius);
}
