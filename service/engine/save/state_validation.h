/* The invariants that hold between commands. A restored battle that breaks one is refused, since the rest of the engine
 * relies on them. */
#pragma once

#include "engine/battle.h"

/* Assumes that every index is within its table, which save.c checks as it reads. */
bool battle_is_valid(const Battle *battle);
