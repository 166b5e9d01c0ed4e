/* Limits how long a player may stay off the ground, to the pack's `max_air_time`. */
#pragma once

#include "engine/battle.h"
#include "engine/core/handle.h"

/* Call for each accepted move, before the position changes. `in_air` is false for the backend's moves. */
void air_time_report(Battle *battle, Entity *entity, bool in_air);
bool air_time_exceeded(Battle *battle, const Entity *entity);
/* Runs a TIMER_AIR_TIME: puts an entity that has been up too long back on the ground. */
void air_time_enforce(Battle *battle, Entity *entity);
/* Ends the entity's jump, if it is in one. */
void air_time_cancel(Battle *battle, Entity *entity);
