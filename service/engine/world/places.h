/* Where the things that rules speak of are. */
#pragma once

#include "engine/core/context.h"

/* A formula's `distance`: from the source to whom the action was aimed at, or else to the skill's point. */
double distance_to_aim(const Battle *battle, const Context *context);
