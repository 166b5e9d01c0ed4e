/* What holds of every battle between commands. A restored one is run only if it holds there too. */
#pragma once

#include "engine/state.h"

/* Takes for granted that each index is within its table. */
bool battle_is_sound(const Battle *battle);
