/* The two ways in which a caster ends its own cast. `problem` may be nullptr. */
#pragma once

#include "engine/skills/skill_input.h"

/* Releases the skill that is held, or whose press is queued. `wanted` gives a new aim, and its skill is -1 for any. */
bool cast_release(Battle *battle, Entity *entity, SkillInput wanted, Problem *problem);
bool cast_cancel(Battle *battle, Entity *entity, Problem *problem);
/* For an entity that is casting. */
bool cast_can_be_cancelled(const Battle *battle, const Entity *entity);
