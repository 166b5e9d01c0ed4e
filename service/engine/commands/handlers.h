/* Gives each command its meaning: resolves its names, checks that its sender may do it, and calls the code that does.
 */
#pragma once

#include "engine/battle.h"

/* A refused command has changed nothing. After any other, the caller finishes the chain. */
Outcome command_run(Battle *battle, const Command *command, Problem *problem);
