/* Carries out the pack's actions. */
#pragma once

#include "engine/core/context.h"

/* Checks the action's conditions, then performs it now or after its delay. `action` may be nullptr. */
void action_start(Battle *battle, const Action *action, const Context *context);
/* Performs it now, with no check of its conditions. */
void action_perform(Battle *battle, const Action *action, const Context *context);
/* Applies a hit or an area action to one of its targets. */
void action_apply_to(Battle *battle, const Action *action, const Context *context, Entity *target);

/* At the context's target. Does nothing for TAG_NONE. */
void cue_emit(Battle *battle, const Context *context, TagId cue, double magnitude);
