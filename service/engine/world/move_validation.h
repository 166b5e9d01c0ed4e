/* Checks that a player could have reached the position that they report.
 *
 * The speed check is a token bucket: an entity earns an allowance of distance at its speed, up to the pack's `burst`,
 * so reports that the network has bunched together still pass. */
#pragma once

#include "engine/battle.h"
#include "engine/core/handle.h"

/* Runs a move command. The backend's moves are not checked. A refusal carries the entity's true position. */
bool move_apply_command(Battle *battle, Entity *entity, const Command *command, Problem *problem);
/* Updates whether the entity can walk, and ends the jump of one that no player controls any more. */
void move_reevaluate(Battle *battle, Entity *entity);

/* Call before an entity's speed changes. It credits the allowance earned so far, and stops a bot's walk. */
void move_allowance_update(Battle *battle, Entity *entity);
/* Gives the allowance that a life starts with. */
void move_allowance_reset(Battle *battle, Entity *entity);
