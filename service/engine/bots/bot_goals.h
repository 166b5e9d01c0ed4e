/* Where a bot goes apart from its target: to an entity with a tag, or along a path. Goals keep no state. */
#pragma once

#include "engine/bots/bot_targets.h"

/* Walks to the first goal that applies, of all or of the urgent ones. False if none does. */
bool bot_follow_goal(const Decision *decision, bool only_urgent);
