/* Finds the triggers that an event sets off, and queues their actions. */
#include "engine/engine.h"

typedef struct {
    TriggerEvent event;
    Entity *bearer;
    const Entity *other;
    const Context *context;
    TagId subject;
    double fraction_before, fraction_after;
} Firing;

static bool matches(Battle *battle, const Trigger *trigger, const Firing *firing) {
    if (trigger->on == ON_HEALTH_BELOW &&
        !(firing->fraction_after < trigger->threshold && firing->fraction_before >= trigger->threshold))
        return false;
    charge(battle, trigger->match.count * OPERATIONS_AN_ITEM);
    list_each (query, &trigger->match)
        if (firing->subject ? tag_matches(battle->rules, firing->subject, *query)
                            : hit_has(battle, firing->context, *query))
            return true;
    return trigger->match.count == 0;
}

static void fire_among(Battle *battle, const Firing *firing, Triggers triggers, const ActiveEffect *active) {
    if (!(triggers.events & 1U << firing->event))
        return;
    charge(battle, triggers.count * OPERATIONS_AN_ITEM);
    list_each (trigger, &triggers) {
        if (trigger->on != firing->event || !within_budget(battle, trigger->action->place) ||
            !matches(battle, trigger, firing))
            continue;
        Context context = *firing->context;
        context.source = firing->bearer->handle;
        context.target = firing->other ? firing->other->handle : context.source;
        Handle other = context.target;
        if (active && trigger->by_applier) {
            context.target = context.source;
            context.source = active->source;
        }
        context.cast = 0;
        context.rewind_ms = 0;
        context.cause = TAG_NONE;
        if (active)
            effect_describe(battle, active, &context);
        const Action *action = trigger->action;
        if (holds(battle, &action->when, &context) && counter_next(battle, action->limit, firing->bearer, other) != 0)
            enqueue(battle, action, &context);
    }
}

static void fire_all(Battle *battle, const Firing *firing) {
    const Rules *rules = battle->rules;
    fire_among(battle, firing, character_of(battle, firing->bearer)->triggers, nullptr);
    list_each (active, &firing->bearer->effects)
        fire_among(battle, firing, rules->effects.items[active->effect].triggers, active);
    fire_among(battle, firing, rules->triggers, nullptr);
    if (mode_of(battle))
        fire_among(battle, firing, mode_of(battle)->triggers, nullptr);
}

void fire_heeded(Battle *battle, TriggerEvent event, Entity *bearer, const Entity *other, const Context *context,
                 TagId subject) {
    fire_all(battle, &(Firing){event, bearer, other, context, subject, 0, 0});
}

void fire_health_below(Battle *battle, Entity *bearer, const Context *context, double health_before) {
    if (!may_heed(battle, bearer, ON_HEALTH_BELOW))
        return;
    double max = bearer->attributes[ATTRIBUTE_MAX_HEALTH];
    fire_all(battle, &(Firing){ON_HEALTH_BELOW, bearer, entity_of(battle, context->source), context, TAG_NONE,
                               health_before / max, bearer->attributes[ATTRIBUTE_HEALTH] / max});
}
