/* Finds whom a shape touches. A body is a sphere of its radius, and touching the edge counts. */
#include "engine/engine.h"
#include "engine/space.h"

static const Vec3 FORWARD = {1, 0, 0};
enum { NARROWING_ROUNDS = 24 };

static Vec3 level(const Battle *battle, Vec3 facing) {
    return vec_unit(vec_flat(facing, battle->rules->up), FORWARD);
}

Vec3 turned(const Battle *battle, Vec3 offset, Vec3 facing) {
    Vec3 up = battle->rules->up, forward = level(battle, facing);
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

static bool reaches_objects(const Action *action) {
    return action->type == ACTION_HIT && !action->hit.spares_objects && !action->reach.max_targets &&
           action->reach.delivery.type != DELIVER_PROJECTILE;
}

bool may_reach(const Battle *battle, const Action *action, const Context *context, const Entity *source,
               const Entity *target) {
    const Reach *reach = &action->reach;
    if (target->life != (reach->dead ? LIFE_DEAD : LIFE_ALIVE) ||
        (reach->skip_target && target->handle == context->target))
        return false;
    if (!character_of(battle, target)->object)
        return relation_of(source, target) & reach->relations;
    return reach->shape.type == SHAPE_TARGET || (target != source && reaches_objects(action));
}

static int spared_team(const Action *action, const Entity *source) {
    return source && action->reach.relations == RELATION_ENEMY ? source->team : -1;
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

static bool touches(const Battle *battle, const Shape *shape, Placement placement, Vec3 to, double body) {
    switch (shape->type) {
    case SHAPE_BOX:
        return distance_to_box(unturned(battle, to, level(battle, placement.axis)), shape->half_size) <= body;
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

static int by_distance(const void *a, const void *b) {
    const Candidate *first = a, *second = b;
    if (first->distance != second->distance)
        return first->distance < second->distance ? -1 : 1;
    return first->entity->serial < second->entity->serial ? -1 : 1;
}

static void sort_from(Battle *battle, size_t first) {
    if (battle->candidates.count - first > 1)
        qsort(battle->candidates.items + first, battle->candidates.count - first, sizeof(Candidate), by_distance);
}

static double body_of(const Entity *entity) {
    return entity->attributes[ATTRIBUTE_RADIUS] + EPSILON;
}

void find_within(Battle *battle, const Action *action, const Context *context, Placement placement) {
    const Shape *shape = &action->reach.shape;
    const Entity *source = entity_of(battle, context->source);
    Entity *named = entity_of(battle, context->target);
    SPAN(Entity *) pool = {&named, named != NULL};
    double bound = shape_extent(shape);
    if (shape->type != SHAPE_TARGET) {
        space_find(battle, placement.origin, placement.origin, bound, spared_team(action, source));
        pool.items = battle->nearby.items;
        pool.count = battle->nearby.count;
    }
    size_t first = battle->candidates.count;
    list_each (slot, &pool) {
        Entity *entity = *slot;
        if (!may_reach(battle, action, context, source, entity))
            continue;
        Vec3 to =
            vec_sub(position_at(entity, battle->time_ms - (entity->handle == context->source ? 0 : context->rewind_ms)),
                    placement.origin);
        double squared = vec_dot(to, to), body = body_of(entity);
        if (squared <= (bound + body) * (bound + body) && touches(battle, shape, placement, to, body))
            list_add(&battle->candidates, (Candidate){entity, squared});
    }
    if (shape->type != SHAPE_TARGET)
        sort_from(battle, first);
}

/* These give how far along the way from `from` by `travel` a point first lies inside, from 0 to 1; or more than 1. */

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

void find_swept(Battle *battle, const Action *action, const Context *context, Vec3 from, Placement placement,
                int64_t since_ms) {
    const Shape *shape = &action->reach.shape;
    const Entity *source = entity_of(battle, context->source);
    Vec3 forward = level(battle, placement.axis);
    size_t first = battle->candidates.count;
    space_find(battle, from, placement.origin, shape_extent(shape), spared_team(action, source));
    list_each (slot, &battle->nearby) {
        Entity *entity = *slot;
        if (!may_reach(battle, action, context, source, entity))
            continue;
        /* Seen from the shape, so that two things that cross between steps still meet. A jump in place is no path. */
        int64_t now_ms = battle->time_ms - context->rewind_ms;
        Vec3 position = position_at(entity, now_ms), earlier = entity->motion.kind == MOTION_STILL
                                                                   ? position
                                                                   : position_at(entity, since_ms - context->rewind_ms);
        Vec3 start = vec_sub(earlier, from), travel = vec_sub(vec_sub(position, placement.origin), start);
        double entry = shape->type == SHAPE_SPHERE
                           ? entry_to_sphere(start, travel, shape->radius + body_of(entity))
                           : entry_to_box(unturned(battle, start, forward), unturned(battle, travel, forward),
                                          shape->half_size, body_of(entity));
        if (entry <= 1)
            list_add(&battle->candidates, (Candidate){entity, entry});
    }
    sort_from(battle, first);
}

bool passes_filter(Battle *battle, const Action *action, const Context *context, const Entity *target) {
    if (target->life != (action->reach.dead ? LIFE_DEAD : LIFE_ALIVE))
        return false;
    if (!action->reach.only.root)
        return true;
    Context trial = *context;
    trial.target = target->handle;
    return holds(battle, &action->reach.only, &trial);
}

void land_on_candidates(Battle *battle, const Action *action, const Context *context, size_t first) {
    int landed = 0, cap = action->reach.max_targets;
    for (size_t i = first, end = battle->candidates.count; i < end && (!cap || landed < cap); i++) {
        Entity *target = battle->candidates.items[i].entity;
        if (!passes_filter(battle, action, context, target))
            continue;
        landed++;
        action_land(battle, action, context, target);
    }
    battle->candidates.count = first;
}
