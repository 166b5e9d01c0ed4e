#include "engine/core/chain.h"

#include "engine/combat/actions.h"
#include "engine/combat/effects.h"
#include "engine/combat/gauges.h"
#include "engine/combat/modifiers.h"
#include "engine/core/budget.h"
#include "engine/core/events.h"
#include "engine/entities/deadlines.h"
#include "engine/entities/entity.h"
#include "engine/entities/spawns.h"
#include "engine/skills/casts.h"
#include "engine/world/move_validation.h"

void chain_free(Chain *chain) {
    list_free(&chain->queue);
    list_free(&chain->dirty);
    list_free(&chain->changed);
}

void chain_report_fault(Battle *battle, const char *cause, const char *place) {
    if (battle->chain.fault_cause)
        return;
    battle->chain.fault_cause = cause;
    battle->chain.fault_place = place;
}

static void add_task(Battle *battle, const Action *action, const Context *context, bool conditions_met) {
    if (!action || !budget_take_step(battle, context, action->place))
        return;
    /* Filled in place, since list_push would copy the context twice. */
    list_reserve(&battle->chain.queue, battle->chain.queue.count + 1);
    PendingAction *pending = &battle->chain.queue.items[battle->chain.queue.count++];
    pending->action = action->index;
    pending->conditions_met = conditions_met;
    pending->context = *context;
    pending->context.depth++;
}

void chain_enqueue(Battle *battle, const Action *action, const Context *context) {
    add_task(battle, action, context, true);
}

void chain_enqueue_conditional(Battle *battle, const Action *action, const Context *context) {
    add_task(battle, action, context, false);
}

void chain_mark_dirty(Battle *battle, Entity *entity) {
    if (!entity->dirty)
        list_add(&battle->chain.dirty, entity);
    entity->dirty = true;
    if (battle->rules->has_following && !entity->changed) {
        list_add(&battle->chain.changed, entity);
        entity->changed = true;
    }
}

/* Reevaluating may mark more entities as dirty, but it only ever removes things, so the loop ends. */
static void reevaluate_dirty(Battle *battle) {
    for (size_t i = 0; i < battle->chain.dirty.count; i++) {
        if (battle->chain.changed.count > 0)
            modifiers_follow(battle);
        Entity *entity = battle->chain.dirty.items[i];
        entity->dirty = false;
        budget_charge(battle,
                      (entity->effects.count + (size_t)__builtin_popcountll(entity->attached)) * OPERATIONS_PER_ITEM);
        effects_reevaluate(battle, entity);
        gauges_reevaluate(battle, entity);
        cast_reevaluate(battle, entity);
        if (battle->rules->has_forces)
            forces_reevaluate(battle, entity);
        move_reevaluate(battle, entity);
        entity_schedule(battle, entity);
    }
    battle->chain.dirty.count = 0;
}

void chain_finish(Battle *battle) {
    reevaluate_dirty(battle);
    for (size_t i = 0; i < battle->chain.queue.count; i++) {
        PendingAction pending = battle->chain.queue.items[i];
        (pending.conditions_met ? action_perform : action_start)(battle, battle->rules->actions.items[pending.action],
                                                                 &pending.context);
        reevaluate_dirty(battle);
    }
    battle->chain.queue.count = 0;
    spawns_release_slots(battle);
    chain_emit_fault(battle);
    budget_start_chain(battle);
}

void chain_emit_fault(Battle *battle) {
    if (battle->chain.fault_cause)
        event_emit(battle, RULE_FAULT_EVENT(.cause = battle->chain.fault_cause, .place = battle->chain.fault_place));
    battle->chain.fault_cause = nullptr;
}

void chain_drop_queue(Battle *battle) {
    battle->chain.queue.count = 0;
}

void chain_discard(Battle *battle) {
    battle->chain.fault_cause = nullptr;
    budget_refund_chain(battle);
}
