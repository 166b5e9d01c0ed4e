/* Rounds: ending one, and resetting the battle for the next. A mode with no `rounds` plays one. */
#pragma once

#include "engine/battle.h"

typedef struct {
    int number;        /* from 1; it goes up when a countdown ends */
    int64_t starts_ms; /* when the countdown ends, or ended */
    bool paused;       /* the last round is over, and nothing has been reset yet */
} Round;

/* Call when the countdown ends. */
void round_start(Battle *battle);
/* Ends the battle, or begins the pause before the next round. `winner` is a team, or -1. With `walkover`, no other team
 * has anyone left to play on. */
void round_end(Battle *battle, int winner, EndCause cause, bool walkover);
/* Call when the pause ends. */
void round_reset(Battle *battle);
