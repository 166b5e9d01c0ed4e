/* Finds whom an action reaches. */
#include "engine/engine.h"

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

static void find_within(Battle *battle, const Action *action, const Context *context, Placement placement) {
    const Shape *shape = &action->reach.shape;
    const Entity *source = entity_of(battle, context->source);
    Entity *named = entity_of(battle, context->target);
    SPAN(Entity *) pool = {&named, named != nullptr};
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
        if (squared <= (bound + body) * (bound + body) && shape_touches(battle, shape, placement, to, body))
            list_add(&battle->candidates, (Candidate){entity, squared});
    }
    if (shape->type != SHAPE_TARGET)
        sort_from(battle, first);
}

void find_swept(Battle *battle, const Action *action, const Context *context, Vec3 from, Placement placement,
                int64_t since_ms) {
    const Shape *shape = &action->reach.shape;
    const Entity *source = entity_of(battle, context->source);
    Vec3 forward = level_facing(battle, placement.axis);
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
        double entry = shape_entry(battle, shape, forward, start, travel, body_of(entity));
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

/* Candidates are a stack, since landing on one may start another search. */
void land_within(Battle *battle, const Action *action, const Context *context, Placement placement) {
    size_t first = battle->candidates.count;
    find_within(battle, action, context, placement);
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
