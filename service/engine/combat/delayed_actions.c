#include "engine/combat/delayed_actions.h"

#include "engine/combat/actions.h"
#include "engine/core/chain.h"
#include "engine/core/slot_bitmap.h"
#include "engine/core/timer_heap.h"
#include "engine/entities/entity.h"
#include "engine/world/movement.h"

void delayed_actions_free(DelayedActions *delayed) {
    list_free(&delayed->slots);
    slot_bitmap_free(&delayed->used);
}

void delayed_actions_rebuild(DelayedActions *delayed) {
    for (size_t slot = 0; slot < delayed->slots.count; slot++)
        slot_bitmap_set(&delayed->used, slot, delayed->slots.items[slot].action >= 0);
}

void delayed_action_add(Battle *battle, const Action *action, const Context *context, int64_t delay_ms) {
    DelayedActions *delayed = &battle->delayed;
    int slot = slot_bitmap_take(&delayed->used, LIMIT_TIMERS);
    if (slot < 0) {
        chain_report_fault(battle, "too_many_timers", action->place);
        return;
    }
    if ((size_t)slot == delayed->slots.count)
        list_add(&delayed->slots, (PendingAction){});
    PendingAction *pending = &delayed->slots.items[slot];
    *pending = (PendingAction){action->index, true, *context};
    pending->context.depth = pending->context.rewind_ms = 0;
    const Entity *target = entity_of(battle, context->target);
    if (target)
        pending->context.target_position = position_of(battle, target);
    timer_add(battle, TIMER_ACTION, slot, battle->time_ms + delay_ms);
}

void delayed_action_cancel(Battle *battle, int slot) {
    battle->delayed.slots.items[slot].action = -1;
    slot_bitmap_set(&battle->delayed.used, (size_t)slot, false);
}

void delayed_action_run(Battle *battle, int slot) {
    DelayedActions *delayed = &battle->delayed;
    PendingAction pending = delayed->slots.items[slot];
    delayed_action_cancel(battle, slot);
    action_perform(battle, battle->rules->actions.items[pending.action], &pending.context);
}

Context *delayed_action_context(DelayedActions *delayed, int slot) {
    return &delayed->slots.items[slot].context;
}
