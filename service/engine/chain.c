/* Runs a chain to its end, within its budget, and keeps each entity consistent between its steps. */
#include "engine/engine.h"

#include <stdarg.h>

void emit(Battle *battle, Event *event) {
    event->seq = ++battle->seq;
    event->time_ms = battle->time_ms;
    if (!event->command)
        event->command = battle->command;
    battle->steps++;
    battle->observer.event(battle->observer.context, event);
}

void explain(Battle *battle, int depth, const char *format, ...) {
    char text[2 * LIMIT_FORMULA_LENGTH];
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    battle->observer.explain(battle->observer.context, depth, text);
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

/* In the order in which they run at one instant: an effect's last tick comes before anything runs out. */
typedef enum {
    DUE_CAST,
    DUE_TICK,
    DUE_EFFECT_END,
    DUE_GAUGE_END,
    DUE_EXPIRY,
    DUE_RESPAWN,
    DUE_QUEUED,
    DUE_THOUGHT
} DeadlineKind;

typedef struct {
    int64_t due_ms;
    DeadlineKind kind;
    size_t index;
} Deadline;

static void consider(Deadline *first, int64_t due_ms, DeadlineKind kind, size_t index) {
    if (due_ms < first->due_ms)
        *first = (Deadline){due_ms, kind, index};
}

static Deadline first_deadline(const Battle *battle, const Entity *entity) {
    Deadline first = {entity->cast.id ? cast_due(battle, entity) : NEVER, DUE_CAST, 0};
    for (size_t i = 0; i < entity->effects.count; i++)
        consider(&first, entity->effects.items[i].next_tick_ms, DUE_TICK, i);
    for (size_t i = 0; i < entity->effects.count; i++)
        consider(&first, entity->effects.items[i].ends_ms, DUE_EFFECT_END, i);
    int element;
    elements_each (element, entity->attached)
        consider(&first, entity->gauges[element].ends_ms, DUE_GAUGE_END, (size_t)element);
    consider(&first, entity->expires_ms, DUE_EXPIRY, 0);
    consider(&first, entity->respawn_ms, DUE_RESPAWN, 0);
    consider(&first, entity->queued.due_ms, DUE_QUEUED, 0);
    consider(&first, entity->think_ms, DUE_THOUGHT, 0);
    return first;
}

void entity_wake(Battle *battle, Entity *entity) {
    Deadline deadline = first_deadline(battle, entity);
    unsettle(battle, entity);
    switch (deadline.kind) {
    case DUE_CAST:
        if (entity->cast.id)
            cast_run_due(battle, entity);
        break;
    case DUE_TICK:
        effect_tick(battle, entity, deadline.index);
        break;
    case DUE_EFFECT_END:
        effect_expire(battle, entity, deadline.index);
        break;
    case DUE_GAUGE_END:
        gauge_expire(battle, entity, (int)deadline.index);
        break;
    case DUE_EXPIRY:
        entity_expire(battle, entity, "expired");
        break;
    case DUE_RESPAWN:
        respawn(battle, entity);
        break;
    case DUE_QUEUED:
        cast_start_queued(battle, entity);
        break;
    case DUE_THOUGHT:
        bot_think(battle, entity);
        break;
    }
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
        int64_t due_ms = first_deadline(battle, entity).due_ms;
        timer_set_entity(battle, entity, MAX(due_ms, battle->time_ms));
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
    battle->fault_cause = NULL;
}
