/* Actions that wait for their `delay`. Each holds a slot here, and has a TIMER_ACTION. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/slot_bitmap.h"

typedef struct {
    LIST(PendingAction) slots;
    SlotBitmap used; /* not saved */
} DelayedActions;

void delayed_actions_free(DelayedActions *delayed);
/* Call once the slots have been restored. */
void delayed_actions_rebuild(DelayedActions *delayed);

/* Reports a fault where too many are waiting. */
void delayed_action_add(Battle *battle, const Action *action, const Context *context, int64_t delay_ms);
/* Frees the slot. The caller has removed its timer. */
void delayed_action_cancel(Battle *battle, int slot);
/* Frees the slot and performs its action. */
void delayed_action_run(Battle *battle, int slot);
Context *delayed_action_context(DelayedActions *delayed, int slot);
