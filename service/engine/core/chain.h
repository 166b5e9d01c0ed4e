/* A chain is everything that follows at once from one command or timer.
 *
 * Work that could re-enter the code that caused it (a trigger, an effect's actions, a reaction's hit) is queued, and
 * runs in order when the chain finishes. */
#pragma once

#include "engine/core/context.h"

typedef struct {
    LIST(PendingAction) queue;
    LIST(Entity *) dirty;
    LIST(Entity *) changed; /* the same, for modifiers_follow, which runs after every action */
    const char *fault_cause, *fault_place;
} Chain;

void chain_free(Chain *chain);

/* Queues an action whose conditions have been met. */
void chain_enqueue(Battle *battle, const Action *action, const Context *context);
/* Queues an action whose conditions are checked when its turn comes. `action` may be nullptr. */
void chain_enqueue_conditional(Battle *battle, const Action *action, const Context *context);

/* Call when an entity has changed. Before the next action, the `_reevaluate` functions update what depends on its
 * state: its effects' `while` conditions, its gauges' drain rates, its cast, whether it can move, and its timer. */
void chain_mark_dirty(Battle *battle, Entity *entity);

/* Records a fault of the pack. Only a chain's first is kept, and it is emitted when the chain finishes. */
void chain_report_fault(Battle *battle, const char *cause, const char *place);
/* Emits the recorded fault now, if there is one. */
void chain_emit_fault(Battle *battle);

/* Runs the queue until it is empty. */
void chain_finish(Battle *battle);
/* Forgets the queued actions. Call it only while the queue is not being run. */
void chain_drop_queue(Battle *battle);
/* For a refused command, which has queued nothing: forgets its fault and its steps. */
void chain_discard(Battle *battle);
