/* Recasts and toggles: presses whose meaning depends on an effect of the caster. That effect is all of their state. */
#pragma once

#include "engine/skills/skill_input.h"

/* Turns a press into the first of its skill's recasts whose window is open, if there is one. */
void recast_redirect(const Battle *battle, const Entity *entity, SkillInput *input);
/* Refuses to start a recast outside its window. */
bool recast_check(const Battle *battle, const Entity *entity, const Skill *skill, int step, Problem *problem);

bool toggle_is_on(const Entity *entity, const Skill *skill);
void toggle_turn_off(Battle *battle, Entity *entity, const Skill *skill);

/* Call as a press starts the skill. A recast takes a stack of its window, and a toggle goes on. */
void press_change_effects(Battle *battle, Entity *entity, const Skill *skill);
