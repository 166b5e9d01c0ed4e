/* Walks that the server plans, for a bot or for an entity that is forced to move. */
#pragma once

#include "engine/battle.h"
#include "engine/core/handle.h"

/* Walks straight at a body of `radius` at `place`, and stops within `range` of its edge. */
void walk_towards(Battle *battle, Entity *entity, Vec3 place, double radius, double range);
