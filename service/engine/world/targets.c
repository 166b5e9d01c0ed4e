#include "engine/world/targets.h"

#include "engine/combat/actions.h"
#include "engine/core/formulas.h"
#include "engine/core/units.h"
#include "engine/entities/entity.h"
#include "engine/world/broad_phase.h"
#include "engine/world/movement.h"
#include "engine/world/shapes.h"

void candidates_free(Candidates *candidates) {
    list_free(&candidates->stack);
}

static bool reaches_objects(const Action *action) {
    return action->type == ACTION_HIT && !action->hit.ignores_objects && !action->targeting.max_targets &&
           action->targeting.delivery.type != DELIVER_PROJECTILE;
}

bool target_is_eligible(const Battle *battle, const Action *action, const Context *context, const Entity *source,
                        const Entity *target) {
    const Targeting *targeting = &action->targeting;
    if (target->life != (targeting->dead ? LIFE_DEAD : LIFE_ALIVE) ||
        (targeting->skip_target && target->handle == context->target))
        return false;
    if (!character_of(battle, target)->object)
        return relation_of(source, target) & targeting->relations;
    return targeting->shape.type == SHAPE_TARGET || (target != source && reaches_objects(action));
}

static int ignored_team(const Action *action, const Entity *source) {
    return source && action->targeting.relations == RELATION_ENEMY ? source->team : -1;
}

static int by_distance(const void *a, const void *b) {
    const Candidate *first = a, *second = b;
    if (first->distance != second->distance)
        return first->distance < second->distance ? -1 : 1;
    return first->entity->serial < second->entity->serial ? -1 : 1;
}

static void sort_from(Battle *battle, size_t first) {
    if (battle->candidates.stack.count - first > 1)
        qsort(battle->candidates.stack.items + first, battle->candidates.stack.count - first, sizeof(Candidate),
              by_distance);
}

static double body_radius(const Entity *entity) {
    return entity->attributes[ATTRIBUTE_RADIUS] + EPSILON;
}

static void find_in_shape(Battle *battle, const Action *action, const Context *context, Placement placement) {
    const Shape *shape = &action->targeting.shape;
    const Entity *source = entity_of(battle, context->source);
    Entity *named = entity_of(battle, context->target);
    EntitySpan pool = {&named, named != nullptr};
    double bound = shape_extent(shape);
    if (shape->type != SHAPE_TARGET)
        pool = broad_phase_query(battle, placement.origin, placement.origin, bound, ignored_team(action, source));
    size_t first = battle->candidates.stack.count;
    list_each (slot, &pool) {
        Entity *entity = *slot;
        if (!target_is_eligible(battle, action, context, source, entity))
            continue;
        Vec3 to =
            vec_sub(position_at(entity, battle->time_ms - (entity->handle == context->source ? 0 : context->rewind_ms)),
                    placement.origin);
        double squared = vec_dot(to, to), radius = body_radius(entity);
        if (squared <= (bound + radius) * (bound + radius) && shape_overlaps(battle, shape, placement, to, radius))
            list_add(&battle->candidates.stack, (Candidate){entity, squared});
    }
    if (shape->type != SHAPE_TARGET)
        sort_from(battle, first);
}

CandidateRange targets_find_swept(Battle *battle, const Action *action, const Context *context, Vec3 from,
                                  Placement placement, int64_t since_ms) {
    const Shape *shape = &action->targeting.shape;
    const Entity *source = entity_of(battle, context->source);
    Vec3 forward = horizontal_facing(battle, placement.axis);
    size_t first = battle->candidates.stack.count;
    EntitySpan nearby =
        broad_phase_query(battle, from, placement.origin, shape_extent(shape), ignored_team(action, source));
    list_each (slot, &nearby) {
        Entity *entity = *slot;
        if (!target_is_eligible(battle, action, context, source, entity))
            continue;
        /* The entity's path is taken relative to the shape, so that two things that cross between steps still collide.
         * An entity that was placed at once has no path. */
        int64_t now_ms = battle->time_ms - context->rewind_ms;
        Vec3 position = position_at(entity, now_ms), earlier = entity->motion.kind == MOTION_STILL
                                                                   ? position
                                                                   : position_at(entity, since_ms - context->rewind_ms);
        Vec3 start = vec_sub(earlier, from), travel = vec_sub(vec_sub(position, placement.origin), start);
        double impact = shape_time_of_impact(battle, shape, forward, start, travel, body_radius(entity));
        if (impact <= 1)
            list_add(&battle->candidates.stack, (Candidate){entity, impact});
    }
    sort_from(battle, first);
    return (CandidateRange){first, battle->candidates.stack.count};
}

bool target_passes_filter(Battle *battle, const Action *action, const Context *context, const Entity *target) {
    if (target->life != (action->targeting.dead ? LIFE_DEAD : LIFE_ALIVE))
        return false;
    if (!action->targeting.only.root)
        return true;
    Context filtered = *context;
    filtered.target = target->handle;
    return formula_is_true(battle, &action->targeting.only, &filtered);
}

void targets_apply_in_shape(Battle *battle, const Action *action, const Context *context, Placement placement) {
    size_t first = battle->candidates.stack.count;
    find_in_shape(battle, action, context, placement);
    int hit_count = 0, cap = action->targeting.max_targets;
    for (size_t i = first, end = battle->candidates.stack.count; i < end && (!cap || hit_count < cap); i++) {
        Entity *target = battle->candidates.stack.items[i].entity;
        if (!target_passes_filter(battle, action, context, target))
            continue;
        hit_count++;
        action_apply_to(battle, action, context, target);
    }
    battle->candidates.stack.count = first;
}
