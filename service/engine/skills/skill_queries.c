#include "engine/skills/skill_queries.h"

#include "engine/core/budget.h"
#include "engine/entities/entity.h"

bool skill_matches(Battle *battle, const Skill *skill, int query) {
    const Rules *rules = battle->rules;
    const SkillQuery *wanted = &rules->skill_queries.items[query];
    budget_charge(battle, skill->tags.count);
    list_each (tag, &skill->tags)
        if (tag_matches(rules, *tag, wanted->tag))
            return true;
    return tag_matches(rules, skill->cooldown_tag, wanted->tag) || strcmp(skill->name, wanted->name) == 0;
}

bool skill_matches_any(Battle *battle, const Skill *skill, Indices queries) {
    budget_charge(battle, queries.count * (skill->tags.count + OPERATIONS_PER_ITEM));
    list_each (query, &queries)
        if (skill_matches(battle, skill, *query))
            return true;
    return false;
}

Readiness skills_readiness(Battle *battle, const Entity *entity, int query) {
    const Character *character = character_of(battle, entity);
    Readiness best = {NEVER};
    budget_charge(battle, character->skills.count * OPERATIONS_PER_ITEM);
    list_each (skill, &character->skills) {
        if (!skill_matches(battle, skill, query))
            continue;
        int charges;
        int64_t wait_ms = cooldown_wait_ms(battle, entity, skill, &charges);
        best = (Readiness){MIN(best.wait_ms, wait_ms), MAX(best.charges, charges)};
    }
    return best.wait_ms == NEVER ? (Readiness){} : best;
}
