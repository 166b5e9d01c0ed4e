/* An entity has many deadlines (its cast, effects, gauges, lifetime, respawn, queued input and bot) and one timer. */
#pragma once

#include "engine/battle.h"
#include "engine/core/handle.h"

/* Sets the entity's timer for its earliest deadline. */
void entity_schedule(Battle *battle, Entity *entity);
/* Runs that deadline. */
void entity_run_deadline(Battle *battle, Entity *entity);
