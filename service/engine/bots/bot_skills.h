/* A bot's presses and releases. */
#pragma once

#include "engine/bots/bot_targets.h"

/* Lets go of a hold or a toggle that no priority wants any more, and presses the first priority that it can. False if
 * it pressed none. */
bool bot_use_skills(Decision *decision);
