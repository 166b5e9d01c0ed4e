#include "engine/turns/walk_costs.h"

#include "engine/core/formulas.h"
#include "engine/core/units.h"
#include "engine/entities/attributes.h"
#include "engine/entities/entity.h"

static double price_of(Battle *battle, const Entity *entity, const Cost *cost) {
    Context context = context_of(entity, entity);
    double price = formula_evaluate(battle, &cost->amount, &context, 0);
    return MAX(price, 0);
}

/* `scarcest` is set to the cost that limits it, or to nullptr where its speed does. */
static double reach_of(Battle *battle, const Entity *entity, const Cost **scarcest) {
    const Costs *costs = &battle->turns.rules->move_cost;
    double speed = entity->attributes[ATTRIBUTE_SPEED];
    *scarcest = nullptr;
    if (costs->count == 0 || speed < EPSILON)
        return MAX(speed - entity->turn.walked, 0);
    double reach = LIMIT_COORDINATE;
    list_each (cost, costs) {
        /* As with a skill, a cost in health never kills. */
        double available = entity->base[cost->attribute] - (cost->attribute == ATTRIBUTE_HEALTH ? 2 * EPSILON : 0),
               price = price_of(battle, entity, cost);
        if (price > 0 && available < reach * price) {
            reach = MAX(available, 0) / price;
            *scarcest = cost;
        }
    }
    return reach;
}

double walk_reach(Battle *battle, const Entity *entity) {
    return reach_of(battle, entity, &(const Cost *){});
}

bool walk_check(Battle *battle, const Entity *entity, double distance, Problem *problem) {
    const Cost *cost;
    double reach = reach_of(battle, entity, &cost);
    if (distance <= reach + (reach > 0 ? EPSILON : 0))
        return true;
    if (!cost)
        return refuse(problem, PROBLEM_TOO_FAST,
                      "position: is %.6g away, but the speed of %s allows only %.6g more in this turn", distance,
                      entity->id, reach);
    return refuse(problem, PROBLEM_COST, "position: is %.6g away, but the %s of %s pays for only %.6g", distance,
                  battle->rules->attributes.items[cost->attribute].name, entity->id, reach);
}

void walk_pay(Battle *battle, Entity *entity, double distance) {
    const Costs *costs = &battle->turns.rules->move_cost;
    double reach = walk_reach(battle, entity), prices[LIMIT_MODIFIERS];
    distance = MIN(distance, reach);
    for (size_t i = 0; i < costs->count; i++)
        prices[i] = distance * price_of(battle, entity, &costs->items[i]);
    Context context = context_of(entity, entity);
    for (size_t i = 0; i < costs->count; i++)
        attribute_set(battle, &context, entity, costs->items[i].attribute,
                      entity->base[costs->items[i].attribute] - prices[i]);
    entity->turn.walked += distance;
    entity->turn.arriving = true;
}
