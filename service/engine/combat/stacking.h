/* What a further application does to an effect that the entity already has.
 *
 * One application of a stack is in force: the newest, or the strongest. Another that may outlast it waits in the
 * entity's `waiting_effects`, under the same instance, and resumes for the time that it has left. */
#pragma once

#include "engine/combat/effects.h"

/* The stack that `incoming` joins, or nullptr. */
ActiveEffect *stack_find(const Battle *battle, Entity *entity, const ActiveEffect *incoming);
void stack_join(Battle *battle, Entity *entity, ActiveEffect *active, ActiveEffect incoming, bool reset_period);
/* Puts the best waiting application in force, in place of the current one. False if none has time left. */
bool stack_resume(Battle *battle, Entity *entity, ActiveEffect *active);
/* Forgets the stack's waiting applications: all of them, or only those from `source` if that is not nullptr. */
void stack_drop_waiting(Entity *entity, const ActiveEffect *active, const Handle *source);
