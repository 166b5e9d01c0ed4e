/* Walks that the server plans, for a bot or for an entity that is forced to move. */
#pragma once

#include "engine/battle.h"
#include "engine/core/handle.h"

/* Walks straight at a body of `radius` at `place`, and stops within `range` of its edge. */
void walk_towards(Battle *battle, Entity *entity, Vec3 place, double radius, double range);
void walk_away(Battle *battle, Entity *entity, Vec3 place);
/* The level unit vector from the entity to `place`, or along its facing where that is the same spot. */
Vec3 level_direction_to(const Battle *battle, const Entity *entity, Vec3 place);
