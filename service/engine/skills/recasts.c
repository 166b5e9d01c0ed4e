#include "engine/skills/recasts.h"

#include "engine/entities/entity.h"

/* The oldest application, or nullptr. `effect` may be -1. */
static const ActiveEffect *find_effect(const Entity *entity, int effect) {
    for (size_t i = 0; effect >= 0 && i < entity->effects.count; i++)
        if (entity->effects.items[i].effect == effect)
            return &entity->effects.items[i];
    return nullptr;
}

static void take_stacks(Battle *battle, Entity *entity, const ActiveEffect *active, int stacks) {
    effect_lose_stacks(battle, entity, (size_t)(active - entity->effects.items), stacks, "removed");
}

static bool is_open(const Battle *battle, const Entity *entity, const Skill *recast, int index) {
    return find_effect(entity, recast->recast.effect) ||
           (entity->combo.skill == index && battle->time_ms <= entity->combo.to_ms);
}

void recast_redirect(const Battle *battle, const Entity *entity, SkillInput *input) {
    const Character *character = character_of(battle, entity);
    const Skill *skills = character->skills.items;
    for (int i = 0; skills[input->skill].has_recasts && i < (int)character->skills.count; i++) {
        if (skills[i].recast.of == input->skill && is_open(battle, entity, &skills[i], i)) {
            input->skill = i;
            break;
        }
    }
    const Recast *recast = &skills[input->skill].recast;
    const ActiveEffect *window = recast->at_source ? find_effect(entity, recast->effect) : nullptr;
    if (window)
        *input = (SkillInput){
            .skill = input->skill, .target = window->origin.past ? 0 : window->source, .hold_ms = input->hold_ms};
}

bool recast_check(const Battle *battle, const Entity *entity, const Skill *skill, int step, Problem *problem) {
    const Rules *rules = battle->rules;
    return skill->recast.effect < 0 || step != skill_first_step(skill) || find_effect(entity, skill->recast.effect) ||
           refuse(problem, PROBLEM_BLOCKED, "skill: %s is a recast, and requires %s to have %s", skill->name,
                  entity->id, tag_name(rules, rules->effects.items[skill->recast.effect].tag));
}

bool toggle_is_on(const Entity *entity, const Skill *skill) {
    return find_effect(entity, skill->toggle) != nullptr;
}

void toggle_turn_off(Battle *battle, Entity *entity, const Skill *skill) {
    for (const ActiveEffect *active; (active = find_effect(entity, skill->toggle));)
        take_stacks(battle, entity, active, LIMIT_STACKS);
}

void press_change_effects(Battle *battle, Entity *entity, const Skill *skill) {
    const ActiveEffect *window = find_effect(entity, skill->recast.effect);
    if (window)
        take_stacks(battle, entity, window, 1);
    if (skill->toggle < 0)
        return;
    Context context = context_of(entity, entity);
    effect_apply(battle, &context, entity, (EffectApplication){.effect = skill->toggle, .stacks = 1});
}
