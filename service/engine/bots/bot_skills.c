#include "engine/bots/bot_skills.h"

#include "base/random.h"
#include "engine/core/budget.h"
#include "engine/core/formulas.h"
#include "engine/core/units.h"
#include "engine/entities/entity.h"
#include "engine/skills/cast_endings.h"
#include "engine/skills/recasts.h"
#include "engine/world/movement.h"
#include "engine/world/walking.h"

static const Skill *skill_at(const Decision *decision, int index) {
    return &character_of(decision->battle, decision->entity)->skills.items[index];
}

static bool has_priority_for(const Decision *decision, int skill) {
    budget_charge(decision->battle, decision->bot->priorities.count);
    list_each (priority, &decision->bot->priorities)
        if (priority->skill == skill)
            return true;
    return false;
}

/* With `open_ended`, a priority that has no `when` does not count, since it would never let go. */
static bool is_wanted(Decision *decision, int skill, bool open_ended) {
    budget_charge(decision->battle, decision->bot->priorities.count);
    list_each (priority, &decision->bot->priorities)
        if (priority->skill == skill && (priority->when.root || !open_ended) &&
            bot_target_for_priority(decision, priority, skill))
            return true;
    return false;
}

static void let_go(Decision *decision) {
    Battle *battle = decision->battle;
    Entity *entity = decision->entity;
    if (cast_awaits_release(battle, entity) && !is_wanted(decision, entity->cast.input.skill, true))
        cast_release(battle, entity, (SkillInput){.skill = -1}, nullptr);
    if (!decision->bot->uses_toggles)
        return;
    list_each (priority, &decision->bot->priorities)
        if (toggle_is_on(entity, skill_at(decision, priority->skill)) && !is_wanted(decision, priority->skill, false))
            toggle_turn_off(battle, entity, skill_at(decision, priority->skill));
}

/* During a cast, a bot only continues its combo or uses a priority that `cancels`. */
static bool is_worth_trying(const Decision *decision, const BotPriority *priority, int skill) {
    const Entity *entity = decision->entity;
    bool in_combo = entity->combo.to_ms >= decision->battle->time_ms;
    if (in_combo && skill == entity->combo.skill)
        return true;
    return (!entity->cast.id || priority->cancels) &&
           (in_combo || cooldown_wait_ms(decision->battle, entity, skill_at(decision, skill), nullptr) == 0) &&
           !(decision->bot->uses_toggles && toggle_is_on(entity, skill_at(decision, skill)));
}

static MaybeVector aim_of(Battle *battle, const Entity *entity, const Entity *target, BotAim aim) {
    if (aim == AIM_TOWARDS)
        return (MaybeVector){};
    Vec3 ahead = level_direction_to(battle, entity, position_of(battle, target));
    if (aim == AIM_AWAY)
        return (MaybeVector){true, vec_scale(ahead, -1)};
    return (MaybeVector){
        true, vec_scale(vec_cross(battle->rules->up, ahead), random_fraction(&battle->random) < 0.5 ? 1 : -1)};
}

static bool try_priority(Decision *decision, const BotPriority *priority) {
    Battle *battle = decision->battle;
    Entity *entity = decision->entity;
    SkillInput input = {.skill = priority->skill};
    if (skill_at(decision, input.skill)->has_recasts) {
        /* A recast with priorities of its own waits for them. */
        recast_redirect(battle, entity, &input);
        if (input.skill != priority->skill && has_priority_for(decision, input.skill))
            return false;
    }
    const Entity *target = is_worth_trying(decision, priority, input.skill)
                               ? bot_target_for_priority(decision, priority, input.skill)
                               : nullptr;
    if (!target)
        return false;
    input.target = target->handle;
    input.aim = aim_of(battle, entity, target, priority->aim);
    if (priority->hold.root) {
        Context context = context_of(entity, target);
        input.hold_ms = (MaybeInteger){true, seconds_to_ms(formula_value(battle, &priority->hold, &context))};
    }
    return skill_input_submit(battle, entity, input, nullptr, nullptr) != OUTCOME_REFUSED;
}

bool bot_use_skills(Decision *decision) {
    let_go(decision);
    list_each (priority, &decision->bot->priorities)
        if (try_priority(decision, priority))
            return true;
    return false;
}
