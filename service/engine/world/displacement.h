/* The actions that move or turn an entity. */
#pragma once

#include "engine/core/context.h"

/* A `dash` or a `push`. */
void displace(Battle *battle, const Action *action, const Context *context, Entity *target, double distance);
void turn_towards(Battle *battle, Entity *entity, Vec3 position);
