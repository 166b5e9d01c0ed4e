/* Bots. At each decision a bot uses the first of its priorities that it can, or else walks to a target or a goal. */
#pragma once

#include "engine/battle.h"
#include "engine/core/handle.h"

/* Hands the entity to its bot or back to its player, and schedules a bot's next decision. */
void bot_set(Battle *battle, Entity *entity, bool bot);
void bot_think(Battle *battle, Entity *entity);
