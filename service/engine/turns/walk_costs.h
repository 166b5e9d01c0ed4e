/* Walking in a turn. It costs the mode's `move_cost`; with none, an entity may walk as far as its speed. */
#pragma once

#include "engine/battle.h"
#include "engine/core/handle.h"

/* How much farther the entity can walk in this turn. */
double walk_reach(Battle *battle, const Entity *entity);
bool walk_check(Battle *battle, const Entity *entity, double distance, Problem *problem);
/* Call as the walk begins. Its `walk` triggers fire when it arrives. */
void walk_pay(Battle *battle, Entity *entity, double distance);
