/* Runs a chain to its end, within its budget, and keeps each entity consistent between its steps. */
#include "engine/engine.h"

void emit(Battle *battle, Event *event) {
    event->seq = ++battle->seq;
    event->time_ms = battle->time_ms;
    if (!event->command)
        event->command = battle->command;
    battle->steps++;
    battle->observer.event(battle->observer.context, event);
}

void report_fault(Battle *battle, const char *cause, const char *place) {
    if (battle->fault_cause)
        return;
    battle->fault_cause = cause;
    battle->fault_place = place;
}

bool take_step(Battle *battle, const Context *context, const char *place) {
    if (!within_budget(battle, place))
        return false;
    if (context->depth > LIMIT_CHAIN_DEPTH) {
        report_fault(battle, "chain_depth", place);
        return false;
    }
    battle->steps++;
    return true;
}

static void add_task(Battle *battle, const Action *action, const Context *context, bool admitted) {
    if (action && take_step(battle, context, action->place))
        list_push(&battle->chain, (Task){action->number, admitted, *context})->context.depth++;
}

void enqueue(Battle *battle, const Action *action, const Context *context) {
    add_task(battle, action, context, true);
}

void enqueue_checked(Battle *battle, const Action *action, const Context *context) {
    add_task(battle, action, context, false);
}

void unsettle(Battle *battle, Entity *entity) {
    if (!entity->unsettled)
        list_add(&battle->unsettled, entity);
    entity->unsettled = true;
}

/* Settling only takes things away, so it cannot go on for ever. */
static void settle(Battle *battle) {
    for (size_t i = 0; i < battle->unsettled.count; i++) {
        Entity *entity = battle->unsettled.items[i];
        entity->unsettled = false;
        charge(battle, (entity->effects.count + (size_t)__builtin_popcountll(entity->attached)) * OPERATIONS_AN_ITEM);
        effects_settle(battle, entity);
        gauges_settle(battle, entity);
        cast_settle(battle, entity);
        movement_settle(battle, entity);
        entity_schedule(battle, entity);
    }
    battle->unsettled.count = 0;
}

void finish_chain(Battle *battle) {
    settle(battle);
    for (size_t i = 0; i < battle->chain.count; i++) {
        Task task = battle->chain.items[i];
        (task.admitted ? action_perform : action_start)(battle, battle->rules->actions.items[task.action],
                                                        &task.context);
        settle(battle);
    }
    battle->chain.count = 0;
    entities_release_departed(battle);
    tell_fault(battle);
    battle->chain_start = battle->steps;
}

void tell_fault(Battle *battle) {
    if (battle->fault_cause)
        emit(battle, &(Event){EVENT_RULE_FAULT, .cause = battle->fault_cause, .place = battle->fault_place});
    battle->fault_cause = nullptr;
}
