/* Whether a player is off the ground, and for how long. */
#pragma once

#include "engine/state.h"

/* Notes a report of where an entity stands, once it has been accepted. Only a player's time in the air is counted. */
void footing_report(Battle *battle, Entity *entity, bool aloft);
/* Puts one that has stayed up too long back down. */
void footing_check(Battle *battle, Entity *entity);
/* Ends the jump of one whose player no longer moves it. */
void footing_regain(Battle *battle, Entity *entity);
