/* A mode's own actions. What is due follows from the time alone, so nothing is saved. */
#pragma once

#include "engine/battle.h"

/* Runs it as a chain of its own, with the match as its source and target. `action` may be nullptr. */
void mode_action_run(Battle *battle, const Action *action);
/* Runs the entries that are due now. Gives the time at which the next is due, or NEVER. */
int64_t schedule_run(Battle *battle);
/* In place of that, in a mode with turns, where entries count cycles: runs those that are due as this one starts. */
void schedule_run_cycle(Battle *battle);
