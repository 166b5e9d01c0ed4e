#include "engine/skills/cooldowns.h"

#include "engine/core/events.h"
#include "engine/core/formulas.h"
#include "engine/core/units.h"
#include "engine/entities/entity.h"
#include "rules/period.h"

int64_t cooldown_wait_ms(const Battle *battle, const Entity *entity, const Skill *skill, int *charges) {
    const Cooldown *cooldown = &entity->cooldowns[skill->cooldown_slot];
    double left_ms = (double)(cooldown->full_ms - entity_clock_ms(battle, entity)) + cooldown->full_rest_ms,
           period_ms = (double)cooldown->period_ms + cooldown->period_rest_ms;
    /* A charge that is under half a millisecond away rounds to now. */
    int64_t missing = left_ms < 0.5 || cooldown->period_ms == 0 ? 0 : (int64_t)((left_ms - 0.5) / period_ms) + 1;
    if (charges)
        *charges = (int)MAX(skill->charges - missing, 0);
    return llround(MAX(left_ms - (skill->charges - 1) * period_ms, 0));
}

int64_t cooldown_start(Battle *battle, Entity *entity, const Skill *skill) {
    Context context = context_of(entity, entity);
    Cooldown *cooldown = &entity->cooldowns[skill->cooldown_slot];
    double exact_ms = seconds_to_exact_ms(formula_value(battle, &skill->cooldown, &context));
    int64_t period_ms = llround(exact_ms);
    if (period_ms == 0)
        return 0;
    if (cooldown->full_ms <= entity_clock_ms(battle, entity))
        *cooldown = (Cooldown){.full_ms = entity_clock_ms(battle, entity)};
    cooldown->full_ms += round_carrying(exact_ms, &cooldown->full_rest_ms);
    cooldown->period_ms = period_ms;
    cooldown->period_rest_ms = exact_ms - (double)period_ms;
    return period_ms;
}

void cooldown_emit_changes(Battle *battle, const Entity *entity, const Skill *started) {
    const Cooldown *cooldown = &entity->cooldowns[started->cooldown_slot];
    list_each (skill, &character_of(battle, entity)->skills)
        if (skill->cooldown_slot == started->cooldown_slot && (skill != started || skill->charges > 1))
            event_emit(battle, COOLDOWN_CHANGED_EVENT(.target = entity->id, .skill = skill->name,
                                                      .cooldown_ms = cooldown->period_ms,
                                                      .full_ms = cooldown->full_ms - entity_clock_ms(battle, entity),
                                                      .max_charges = skill->charges));
}
