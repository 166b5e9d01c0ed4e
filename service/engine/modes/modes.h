/* Game modes: the countdown, the time limit and who wins. */
#pragma once

#include "engine/battle.h"

/* Starts the countdown. A battle with no mode runs at once, and only a command ends it. */
void mode_begin(Battle *battle);
/* Runs the TIMER_MODE: ends a pause or a countdown, runs the schedule, and asks for a victory check. */
void mode_tick(Battle *battle);
/* Ends the round if the mode's conditions say so. */
void mode_check_victory(Battle *battle);
/* Links each team's players, so that checking many teams takes one pass over the entities. */
void mode_link_players(Battle *battle);
/* What a formula reads about a team, as of the last mode_link_players. */
double mode_team_value(Battle *battle, int team, FormulaOperation operation, TagId tag);

/* `winner` is a team, or -1. */
void battle_end(Battle *battle, int winner, EndCause cause);
