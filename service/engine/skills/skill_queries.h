/* Which skills a SkillQuery matches, and what formulas read about them. `query` is an index into the pack's queries. */
#pragma once

#include "engine/battle.h"
#include "engine/core/handle.h"

bool skill_matches(Battle *battle, const Skill *skill, int query);
bool skill_matches_any(Battle *battle, const Skill *skill, Indices queries);

typedef struct {
    int64_t wait_ms;
    int charges;
} Readiness;

/* The shortest wait and the most charges among the entity's skills that match. Both are 0 where none does. */
Readiness skills_readiness(Battle *battle, const Entity *entity, int query);
