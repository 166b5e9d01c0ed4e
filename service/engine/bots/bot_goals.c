#include "engine/bots/bot_goals.h"

#include "engine/core/budget.h"
#include "engine/core/formula_fields.h"
#include "engine/core/formulas.h"
#include "engine/core/units.h"
#include "engine/entities/entity.h"
#include "engine/world/movement.h"
#include "engine/world/walking.h"

static bool applies_to(const Decision *decision, const BotGoal *goal, const Entity *target) {
    Context context = context_of(decision->entity, target);
    budget_charge(decision->battle, OPERATIONS_PER_STEP);
    return formula_is_true(decision->battle, &goal->when, &context);
}

static bool walk_to_tag(const Decision *decision, const BotGoal *goal) {
    Battle *battle = decision->battle;
    const Entity *nearest = nullptr;
    double least = 0;
    budget_charge(battle, battle->entities.count);
    list_each (slot, &battle->entities) {
        const Entity *other = *slot;
        if (other == decision->entity || !entity_is_alive(other) || other->tag_counts[goal->tag] == 0)
            continue;
        double gap = distance_to_body(battle, decision->entity, other, 0);
        if ((!nearest || gap < least) && applies_to(decision, goal, other)) {
            nearest = other;
            least = gap;
        }
    }
    if (nearest)
        walk_towards(battle, decision->entity, position_of(battle, nearest), nearest->attributes[ATTRIBUTE_RADIUS],
                     field_of(battle, goal, range, context_of(decision->entity, nearest)));
    return nearest != nullptr;
}

static double distance_to_segment(Vec3 point, Vec3 from, Vec3 to) {
    Vec3 axis = vec_unit(vec_sub(to, from), (Vec3){});
    double along = vec_dot(vec_sub(point, from), axis);
    return vec_distance(point, vec_along(from, axis, CLAMP(along, 0, vec_distance(from, to))));
}

/* Bots walk on the level, so a point counts at the bot's own height. */
static Vec3 level_with(const Battle *battle, Vec3 point, Vec3 position) {
    return vec_add(position, vec_flat(vec_sub(point, position), battle->rules->up));
}

/* It heads for the far end of the nearest segment, so after a chase it rejoins the lane without going back. */
static bool walk_path(const Decision *decision, const BotGoal *goal) {
    Battle *battle = decision->battle;
    Entity *entity = decision->entity;
    if (!applies_to(decision, goal, entity))
        return false;
    const Vec3 *points = goal->path.items;
    size_t last = goal->path.count - 1, next = 0;
    bool reversed = vec_distance(entity->spawn_position, points[last]) < vec_distance(entity->spawn_position, *points);
    Vec3 position = position_of(battle, entity), from = level_with(battle, points[reversed ? last : 0], position),
         place = from;
    double least = 0;
    budget_charge(battle, last * OPERATIONS_PER_ITEM);
    for (size_t i = 1; i <= last; i++) {
        Vec3 to = level_with(battle, points[reversed ? last - i : i], position);
        double distance = distance_to_segment(position, from, to);
        /* At a corner the later segment wins. */
        if (i == 1 || distance < least + EPSILON) {
            least = distance;
            place = to;
            next = i;
        }
        from = to;
    }
    walk_towards(battle, entity, place, 0,
                 next == last ? field_of(battle, goal, range, context_of(entity, entity)) : 0);
    return true;
}

bool bot_follow_goal(const Decision *decision, bool only_urgent) {
    list_each (goal, &decision->bot->goals)
        if ((goal->urgent || !only_urgent) && (goal->tag ? walk_to_tag : walk_path)(decision, goal))
            return true;
    return false;
}
