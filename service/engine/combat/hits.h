/* Resolves one hit on one target, in this order: immunity, reactions, attaching its element, triggers, damage. */
#pragma once

#include "engine/core/context.h"

/* `hit` holds the source, target, element, tags, amount and base damage. False where the target is immune or is an
 * object. */
bool hit_resolve(Battle *battle, Context *hit, const HitRule *rule, Entity *target);
/* The same, but fills in `hit` from a hit action first. */
bool hit_resolve_action(Battle *battle, Context *hit, const Action *action, Entity *target);
/* Emits `immune` where it returns true. */
bool hit_blocked_by_immunity(Battle *battle, const Context *hit, const Entity *target);
