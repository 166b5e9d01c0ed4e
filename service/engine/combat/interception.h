/* Runs the `before_` triggers, which may cancel or rescale what is about to happen.
 *
 * Unlike those of other triggers, their actions run at once, so a ward that is used up cannot stop a second hit of the
 * same chain. Those actions may change or kill either party, so check the target again afterwards. */
#pragma once

#include "engine/combat/triggers.h"
#include "engine/core/explanations.h"

/* Something that the context's source is about to do to `target`. */
typedef struct {
    TriggerEvent dealt, taken; /* the source's triggers run first */
    const Context *context;
    Entity *target;
    TagId subject; /* for `match`, as in an Occurrence */
    const Effect *effect;
    Explanation *explanation; /* may be nullptr */
} Interception;

static inline bool may_intercept(const Battle *battle, const Interception *interception) {
    return battle->rules->trigger_events & (trigger_bit(interception->dealt) | trigger_bit(interception->taken));
}

/* Runs the triggers that rescale nothing, until one cancels it. False if one did, or if the target is dead now. */
bool interception_allows(Battle *battle, const Interception *interception);
/* Passes `amount` through the triggers of `stage`. */
double interception_rescale(Battle *battle, const Interception *interception, TriggerStage stage, double amount);

/* A trigger that has accepted an occurrence. */
typedef struct Interceptor {
    const Trigger *trigger;
    const Entity *holder;
    Context context;
    const struct Interceptor *outer; /* the one whose actions set it off */
} Interceptor;

/* Finds the first trigger that cancels the death of `entity`. The caller leaves it alive, and then runs `found`. */
bool interception_find_death_ward(Battle *battle, const Context *context, Entity *entity, Interceptor *found);
void interceptor_run(Battle *battle, Interceptor *interceptor);
