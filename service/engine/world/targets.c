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
    if (action->targeting.objects)
        return true;
    return action->type == ACTION_HIT && !action->hit.ignores_objects && !action->targeting.max_targets &&
           action->targeting.delivery.type != DELIVER_PROJECTILE;
}

bool target_is_barrier(const Battle *battle, const Action *action, const Context *context, const Entity *target) {
    unsigned stopped = character_of(battle, target)->barrier;
    return stopped && action->targeting.delivery.type == DELIVER_PROJECTILE && entity_is_alive(target) &&
           !entity_is_off_field(target) &&
           context_relation(context, entity_of(battle, context->source), target) & stopped;
}

/* What target_is_eligible asks of an entity. A search works it out once. */
typedef struct {
    Handle source, skipped;
    Life life;
    int team, rewind_ms;
    unsigned relations;
    bool named, objects;
} Eligibility;

static inline Eligibility eligibility_of(const Action *action, const Context *context, const Entity *source) {
    const Targeting *targeting = &action->targeting;
    return (Eligibility){.source = handle_of(source),
                         .life = targeting->dead ? LIFE_DEAD : LIFE_ALIVE,
                         .skipped = targeting->skip_target ? context->target : 0,
                         .team = context_team(context, source),
                         .rewind_ms = context->rewind_ms,
                         .relations = targeting->relations,
                         .named = targeting->shape.type == SHAPE_TARGET,
                         .objects = reaches_objects(action)};
}

static inline bool is_eligible(const Battle *battle, const Eligibility *wanted, const Entity *target) {
    bool self = target->handle == wanted->source;
    Relation relation = self ? RELATION_SELF : target->team == wanted->team ? RELATION_ALLY : RELATION_ENEMY;
    return target->life == wanted->life &&
           (character_of(battle, target)->object ? wanted->named || (wanted->objects && !self)
                                                 : relation & wanted->relations) &&
           target->handle != wanted->skipped && (!entity_is_off_field(target) || wanted->named) &&
           (!wanted->rewind_ms || self || life_is_seen(battle, target, wanted->rewind_ms));
}

bool target_is_eligible(const Battle *battle, const Action *action, const Context *context, const Entity *source,
                        const Entity *target) {
    Eligibility wanted = eligibility_of(action, context, source);
    return is_eligible(battle, &wanted, target);
}

static int ignored_team(const Eligibility *wanted) {
    return wanted->relations == RELATION_ENEMY ? wanted->team : -1;
}

static int by_distance(const void *a, const void *b) {
    const Candidate *first = a, *second = b;
    if (first->distance != second->distance)
        return first->distance < second->distance ? -1 : 1;
    return first->entity->serial < second->entity->serial ? -1 : 1;
}

static void sort_from(Battle *battle, size_t first) {
    /* Up to this many, an insertion sort is faster. */
    constexpr size_t FEW = 12;
    size_t count = battle->candidates.stack.count - first;
    if (count < 2)
        return;
    Candidate *found = battle->candidates.stack.items + first;
    if (count > FEW) {
        qsort(found, count, sizeof *found, by_distance);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        Candidate next = found[i];
        size_t at = i;
        for (; at > 0 && by_distance(&next, &found[at - 1]) < 0; at--)
            found[at] = found[at - 1];
        found[at] = next;
    }
}

static double body_radius(const Entity *entity) {
    return entity->attributes[ATTRIBUTE_RADIUS] + EPSILON;
}

static void find_in_shape(Battle *battle, const Action *action, const Context *context, const Shape *shape,
                          Placement placement) {
    Eligibility wanted = eligibility_of(action, context, entity_of(battle, context->source));
    Entity *named = entity_of(battle, context->target);
    EntitySpan pool = {&named, named != nullptr};
    double bound = shape_extent(shape);
    if (shape->type != SHAPE_TARGET)
        pool = broad_phase_query(battle, placement.origin, placement.origin, bound, ignored_team(&wanted));
    size_t first = battle->candidates.stack.count;
    list_each (slot, &pool) {
        Entity *entity = *slot;
        if (!is_eligible(battle, &wanted, entity))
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

/* A projectile with a `target` shape is a point that passes all but its target. */
static bool is_in_the_way(const Action *action, const Context *context, const Entity *entity) {
    return action->targeting.shape.type != SHAPE_TARGET ||
           (entity->handle == context->target && !entity_is_off_field(entity));
}

CandidateRange targets_find_swept(Battle *battle, const Action *action, const Context *context, Vec3 from,
                                  Placement placement, int64_t since_ms) {
    static const Shape POINT = {SHAPE_SPHERE};
    const Shape *shape = action->targeting.shape.type == SHAPE_TARGET ? &POINT : &action->targeting.shape;
    Eligibility wanted = eligibility_of(action, context, entity_of(battle, context->source));
    Vec3 forward = shape->type == SHAPE_SPHERE ? (Vec3){} : horizontal_facing(battle, placement.axis);
    size_t first = battle->candidates.stack.count;
    EntitySpan nearby = broad_phase_query(battle, from, placement.origin, shape_extent(shape), ignored_team(&wanted));
    list_each (slot, &nearby) {
        Entity *entity = *slot;
        if (!(is_eligible(battle, &wanted, entity) && is_in_the_way(action, context, entity)) &&
            !(character_of(battle, entity)->barrier && target_is_barrier(battle, action, context, entity)))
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
    filtered.turned = false;
    return formula_is_true(battle, &action->targeting.only, &filtered);
}

static bool carries_bounce(const Battle *battle, const Action *action, const Entity *entity) {
    return !entity_is_off_field(entity) && (action->targeting.objects || !character_of(battle, entity)->object);
}

Entity *target_of_bounce(Battle *battle, const Action *action, const Context *context, Vec3 from,
                         const HitSet *reached) {
    size_t first = battle->candidates.stack.count;
    find_in_shape(battle, action, context, &(Shape){SHAPE_SPHERE, .radius = action->targeting.bounce.range},
                  (Placement){from});
    Entity *next = nullptr;
    for (size_t i = first, end = battle->candidates.stack.count; i < end && !next; i++) {
        Entity *entity = candidate_at(&battle->candidates, i).entity;
        if (!hit_set_has(reached, entity->handle) && carries_bounce(battle, action, entity) &&
            target_passes_filter(battle, action, context, entity))
            next = entity;
    }
    battle->candidates.stack.count = first;
    return next;
}

/* Goes on from the last of those `reached`, which stood at `from`. Each bounce is a blow from the target before. */
static void bounce_at_once(Battle *battle, const Action *action, Context context, Vec3 from, HitSet *reached) {
    context.rewind_ms = 0;
    context.impact_kind = IMPACT_CENTRE;
    context.impact_received = false;
    while (context.bounces++ < action->targeting.bounce.times) {
        context.impact = from;
        Entity *next = target_of_bounce(battle, action, &context, from, reached);
        if (!next)
            return;
        hit_set_add(reached, next->handle);
        from = position_of(battle, next);
        action_apply_to(battle, action, &context, next);
    }
}

/* A shape that stays with its source is melee, and any other is a blast. */
static bool is_blast(const Targeting *targeting, const Context *context) {
    Anchor around = targeting->shape.around;
    return targeting->delivery.type != DELIVER_AT_ONCE ||
           (around != AROUND_SOURCE && (around != AROUND_TARGET || context->target != context->source));
}

void targets_apply_in_shape(Battle *battle, const Action *action, const Context *context, Placement placement) {
    size_t first = battle->candidates.stack.count;
    find_in_shape(battle, action, context, &action->targeting.shape, placement);
    if (battle->candidates.stack.count == first)
        return;
    __attribute__((uninitialized)) Context placed;
    const Context *outer = context;
    if (action->targeting.shape.type != SHAPE_TARGET) {
        placed = *context;
        placed.impact = placement.origin;
        placed.impact_kind = is_blast(&action->targeting, context) ? IMPACT_CENTRE : IMPACT_NONE;
        placed.impact_received = false;
        context = &placed;
    }
    HitSet reached = {};
    Vec3 last_position = {};
    int hit_count = 0, cap = action->targeting.max_targets;
    for (size_t i = first, end = battle->candidates.stack.count; i < end && (!cap || hit_count < cap); i++) {
        Candidate candidate = candidate_at(&battle->candidates, i);
        Entity *target = candidate.entity;
        if (!target_passes_filter(battle, action, context, target))
            continue;
        hit_count++;
        if (action->targeting.bounce.times && carries_bounce(battle, action, target)) {
            hit_set_add(&reached, target->handle);
            last_position = position_of(battle, target);
        }
        /* One at the very centre has no way out, so it goes the way of the projectile that set the blast off. */
        bool at_centre =
            candidate.distance == 0 && context->impact_kind == IMPACT_CENTRE && outer->impact_kind == IMPACT_FLIGHT;
        action_apply_to(battle, action, at_centre ? outer : context, target);
    }
    battle->candidates.stack.count = first;
    if (reached.count > 0) {
        bounce_at_once(battle, action, *context, last_position, &reached);
        list_free(&reached);
    }
}
