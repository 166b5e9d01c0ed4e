/* The geometry of shapes. A body is a sphere of its radius, and touching the edge counts. */
#include "engine/engine.h"

static const Vec3 FORWARD = {1, 0, 0};
constexpr int NARROWING_ROUNDS = 24;

Vec3 level_facing(const Battle *battle, Vec3 facing) {
    return vec_unit(vec_flat(facing, battle->rules->up), FORWARD);
}

Vec3 turned(const Battle *battle, Vec3 offset, Vec3 facing) {
    Vec3 up = battle->rules->up, forward = level_facing(battle, facing);
    double side = vec_dot(offset, vec_cross(up, FORWARD));
    return vec_along(vec_along(vec_scale(forward, offset.x), vec_cross(up, forward), side), up, vec_dot(offset, up));
}

/* The reverse of `turned`, for a `forward` that is level already. */
static Vec3 unturned(const Battle *battle, Vec3 offset, Vec3 forward) {
    Vec3 up = battle->rules->up;
    double side = vec_dot(offset, vec_cross(up, forward));
    return vec_along(vec_along(vec_scale(FORWARD, vec_dot(offset, forward)), vec_cross(up, FORWARD), side), up,
                     vec_dot(offset, up));
}

Placement place_shape(const Battle *battle, const Shape *shape, const Context *context) {
    const Entity *source = entity_of(battle, context->source), *target = entity_of(battle, context->target);
    Placement placement = {context->target_seen, source ? source->facing : FORWARD};
    if (shape->around == AROUND_POINT && context->skill >= 0)
        placement.origin = context->point;
    else if (source && (shape->around == AROUND_SOURCE || shape->type == SHAPE_TARGET))
        placement.origin = position_of(battle, source);
    else if (target)
        placement.origin = position_at(target, battle->time_ms - context->rewind_ms);
    if (!vec_is_zero(shape->offset))
        placement.origin = vec_add(placement.origin, turned(battle, shape->offset, placement.axis));
    return placement;
}

static double outside(double coordinate, double half_size) {
    return MAX(fabs(coordinate) - half_size, 0);
}

static bool in_cone(const Shape *shape, Vec3 to, Vec3 axis, double distance, double body) {
    double along = vec_dot(to, axis), across = vec_length(vec_along(to, axis, -along));
    if (distance > shape->range + body)
        return false;
    if (distance <= body || along >= distance * shape->cos_half_angle)
        return true;
    bool beside_the_edge = along * shape->cos_half_angle + across * shape->sin_half_angle > 0;
    return beside_the_edge && across * shape->cos_half_angle - along * shape->sin_half_angle <= body;
}

static double distance_to_box(Vec3 point, Vec3 half) {
    return vec_length((Vec3){outside(point.x, half.x), outside(point.y, half.y), outside(point.z, half.z)});
}

bool shape_touches(const Battle *battle, const Shape *shape, Placement placement, Vec3 to, double body) {
    switch (shape->type) {
    case SHAPE_BOX:
        return distance_to_box(unturned(battle, to, level_facing(battle, placement.axis)), shape->half_size) <= body;
    case SHAPE_CONE:
        return in_cone(shape, to, placement.axis, vec_length(to), body);
    case SHAPE_RAY: {
        double along = vec_dot(to, placement.axis), across = vec_length(vec_along(to, placement.axis, -along));
        double half_range = shape->range / 2;
        return vec_length((Vec3){outside(along - half_range, half_range), outside(across, shape->radius), 0}) <= body;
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

static double entry_to_box(Vec3 from, Vec3 travel, Vec3 half_size, double body) {
    const double starts[] = {from.x, from.y, from.z}, moves[] = {travel.x, travel.y, travel.z},
                 halves[] = {half_size.x, half_size.y, half_size.z};
    double entry = 0, exit = 1;
    for (int axis = 0; axis < 3; axis++) {
        double half = halves[axis] + body;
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
    if (distance_to_box(vec_along(from, travel, entry), half_size) <= body + EPSILON)
        return entry;
    /* It has met the widened box at an edge, where a round body may still pass. Along a line the distance to a box
     * falls and then rises, so dropping the further third again and again finds its least. */
    for (int round = 0; round < NARROWING_ROUNDS; round++) {
        double third = (exit - entry) / 3;
        if (distance_to_box(vec_along(from, travel, entry + third), half_size) <=
            distance_to_box(vec_along(from, travel, exit - third), half_size))
            exit -= third;
        else
            entry += third;
    }
    return distance_to_box(vec_along(from, travel, entry), half_size) <= body ? entry : 2;
}

double shape_entry(const Battle *battle, const Shape *shape, Vec3 forward, Vec3 from, Vec3 travel, double body) {
    return shape->type == SHAPE_SPHERE ? entry_to_sphere(from, travel, shape->radius + body)
                                       : entry_to_box(unturned(battle, from, forward),
                                                      unturned(battle, travel, forward), shape->half_size, body);
}
