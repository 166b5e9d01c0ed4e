/* Everything that happens in a battle leaves it through here. */
#pragma once

#include "engine/battle.h"

/* Fills in the event's seq, time and command id, and passes it to the observer. */
void event_emit(Battle *battle, Event *event);
