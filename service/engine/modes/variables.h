/* The variables of the match and of each team. */
#pragma once

#include "engine/core/context.h"

/* In place of a team, for the match's own variables. */
constexpr int NO_TEAM = -1;

/* Gives starting values to the match, and to teams that are new since the last call. */
void variables_grow(Battle *battle);
/* The first of a team's variables, or of the match's. */
double *variables_at(const Battle *battle, int team);
/* Emits the values of a team that has just begun to contend. */
void variables_announce(Battle *battle, int team);
/* Performs a `change` or a `set` of a variable. */
void variables_perform(Battle *battle, const Action *action, const Context *context);
/* Between rounds: returns all that are not kept to their starting values. */
void variables_reset(Battle *battle);
