#include "engine/turns/order.h"

#include "engine/core/budget.h"
#include "engine/core/chain.h"
#include "engine/core/events.h"
#include "engine/core/formulas.h"
#include "engine/entities/entity.h"
#include "engine/world/volumes.h"

typedef struct {
    Entity *entity;
    double initiative;
} Contender;

static int by_initiative(const void *a, const void *b) {
    const Contender *first = a, *second = b;
    if (first->initiative != second->initiative)
        return first->initiative > second->initiative ? -1 : 1;
    return first->entity->serial < second->entity->serial ? -1 : 1;
}

/* No token is given out for a spawned entity, so one without a bot would hold the match up. */
static bool takes_turns(Battle *battle, const Entity *entity) {
    Context context = context_of(entity, entity);
    return !entity->forfeited && !character_of(battle, entity)->object && (!entity->owner || entity->bot) &&
           formula_is_true(battle, &battle->turns.rules->only, &context);
}

static void set_place(Battle *battle, Entity *entity, int place) {
    if (entity->turn.place != place)
        event_emit(battle, ORDER_CHANGED_EVENT(.target = entity->id, .place = place));
    entity->turn.place = place;
}

void order_assign_places(Battle *battle) {
    const TurnRules *rules = battle->turns.rules;
    g_autofree Contender *contenders = g_new(Contender, battle->entities.count + 1);
    g_autofree int *team_places = g_new0(int, battle->teams.count + 1);
    size_t count = 0;
    list_each (slot, &battle->entities) {
        if (!entity_is_present(*slot))
            continue;
        Context context = context_of(*slot, *slot);
        if (takes_turns(battle, *slot))
            contenders[count++] = (Contender){*slot, formula_evaluate(battle, &rules->order, &context, 0)};
        else
            set_place(battle, *slot, 0);
    }
    qsort(contenders, count, sizeof *contenders, by_initiative);
    budget_charge(battle, count * OPERATIONS_PER_ITEM);
    int places = 0;
    for (size_t i = 0; i < count; i++) {
        int *place = &team_places[contenders[i].entity->team];
        if (!*place || rules->by == TURNS_BY_ENTITY)
            *place = ++places;
        set_place(battle, contenders[i].entity, *place);
    }
}

static int place_of(const Entity *entity) {
    return entity_is_present(entity) ? entity->turn.place : 0;
}

int order_next_place(const Battle *battle, int place) {
    int next = 0;
    list_each (entity, &battle->entities)
        if (place_of(*entity) > place && (!next || place_of(*entity) < next))
            next = place_of(*entity);
    return next;
}

int order_counting_place(const Battle *battle, const Entity *source) {
    if (!entity_is_present(source))
        return 0;
    return source->turn.place ? source->turn.place : place_of(entity_of(battle, source->owner));
}

void entity_age(Battle *battle, Entity *entity) {
    entity->turn.clock_ms += TURN_MS;
    chain_mark_dirty(battle, entity);
}

void order_age_dependents(Battle *battle, int place) {
    list_each (entity, &battle->entities)
        if ((*entity)->life != LIFE_VACANT && !place_of(*entity) && order_counting_place(battle, *entity) == place)
            entity_age(battle, *entity);
    list_each (slot, &battle->volumes.slots)
        if (volume_counts_turns(battle, *slot) &&
            order_counting_place(battle, entity_of(battle, (*slot)->context.source)) == place)
            volume_age(battle, (int)(slot - battle->volumes.slots.items));
    budget_charge(battle, battle->entities.count + battle->volumes.slots.count);
}
