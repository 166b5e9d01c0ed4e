/* Those whom a volume or a chain has reached already. */
#pragma once

#include "base/list.h"
#include "engine/core/handle.h"

typedef LIST(Handle) HitSet; /* sorted, for a binary search */

bool hit_set_has(const HitSet *set, Handle handle);
void hit_set_add(HitSet *set, Handle handle);
