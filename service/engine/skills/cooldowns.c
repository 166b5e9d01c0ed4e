#include "engine/skills/cooldowns.h"

#include "engine/core/budget.h"
#include "engine/core/events.h"
#include "engine/core/formulas.h"
#include "engine/core/units.h"
#include "engine/entities/entity.h"
#include "engine/skills/skill_queries.h"
#include "rules/period.h"

int64_t cooldown_wait_ms(const Battle *battle, const Entity *entity, const Skill *skill, int *charges) {
    const Cooldown *cooldown = &entity->cooldowns[skill->cooldown_slot];
    double left_ms = (double)(cooldown->full_ms - entity_clock_ms(battle, entity)) + cooldown->full_rest_ms,
           period_ms = (double)cooldown->period_ms + cooldown->period_rest_ms;
    /* A charge that is under half a millisecond away rounds to now. */
    int64_t missing = left_ms < 0.5 || cooldown->period_ms == 0 ? 0 : (int64_t)((left_ms - 0.5) / period_ms) + 1;
    if (charges)
        *charges = (int)MAX(skill->charges - missing, 0);
    double wait_ms = left_ms - (skill->charges - 1) * period_ms;
    return wait_ms > 0 ? llround(wait_ms) : 0;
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

/* For each skill that uses the slot, but `except`, which may be nullptr. */
static void emit_slot(Battle *battle, const Entity *entity, int slot, const Skill *except) {
    const Cooldown *cooldown = &entity->cooldowns[slot];
    list_each (skill, &character_of(battle, entity)->skills)
        if (skill->cooldown_slot == slot && skill != except)
            event_emit(battle, COOLDOWN_CHANGED_EVENT(.target = entity->id, .skill = skill->name,
                                                      .cooldown_ms = cooldown->period_ms,
                                                      .full_ms = cooldown->full_ms - entity_clock_ms(battle, entity),
                                                      .max_charges = skill->charges));
}

void cooldown_emit_changes(Battle *battle, const Entity *entity, const Skill *started) {
    emit_slot(battle, entity, started->cooldown_slot, started->charges > 1 ? nullptr : started);
}

/* How much a `recharge` action takes off. The parts add up. */
typedef struct {
    double seconds, share, charges;
} Recharge;

static Recharge recharge_of(Battle *battle, const Action *action, const Context *context) {
    bool resets = !action->duration.root && !action->amount.root && !action->charges.root;
    Recharge recharge = {.seconds = formula_evaluate(battle, &action->duration, context, 0)};
    recharge.share = formula_evaluate(battle, &action->amount, context, resets);
    recharge.charges = formula_evaluate(battle, &action->charges, context, 0);
    return recharge;
}

static Cooldown cooldown_of(int64_t now_ms, double left_ms, double period_ms) {
    return (Cooldown){now_ms + llround(left_ms), llround(period_ms), left_ms - round(left_ms),
                      period_ms - round(period_ms)};
}

static Cooldown recharged(int64_t now_ms, Cooldown cooldown, const Skill *skill, Recharge recharge) {
    if (cooldown.full_ms <= now_ms)
        return cooldown;
    double left_ms = (double)(cooldown.full_ms - now_ms) + cooldown.full_rest_ms,
           period_ms = (double)cooldown.period_ms + cooldown.period_rest_ms;
    double longest_ms = MAX(left_ms, 1000.0 * LIMIT_DURATION_SECONDS * skill->charges);
    left_ms -= recharge.seconds * 1000 + recharge.share * left_ms + recharge.charges * period_ms;
    return cooldown_of(now_ms, CLAMP(left_ms, 0, longest_ms), period_ms);
}

/* `wait_ms` is negative for the skill's own cooldown. */
static Cooldown emptied(Battle *battle, const Entity *entity, const Skill *skill, double wait_ms) {
    Context own = context_of(entity, entity);
    double period_ms = seconds_to_exact_ms(formula_value(battle, &skill->cooldown, &own));
    wait_ms = wait_ms < 0 ? period_ms : wait_ms;
    if (llround(wait_ms) <= cooldown_wait_ms(battle, entity, skill, nullptr))
        return entity->cooldowns[skill->cooldown_slot];
    period_ms = llround(period_ms) > 0 ? period_ms : wait_ms;
    return cooldown_of(entity_clock_ms(battle, entity), wait_ms + (skill->charges - 1) * period_ms, period_ms);
}

void cooldowns_change(Battle *battle, const Action *action, const Context *context, Entity *entity) {
    const Character *character = character_of(battle, entity);
    bool recharges = action->type == ACTION_RECHARGE, done[LIMIT_SKILLS + 1] = {};
    Recharge recharge = recharges ? recharge_of(battle, action, context) : (Recharge){};
    double wait_ms = recharges || !action->duration.root
                         ? -1
                         : seconds_to_exact_ms(formula_value(battle, &action->duration, context));
    budget_charge(battle, character->skills.count * OPERATIONS_PER_ITEM);
    list_each (skill, &character->skills) {
        if (done[skill->cooldown_slot] || !skill_matches_any(battle, skill, action->skills))
            continue;
        done[skill->cooldown_slot] = true;
        Cooldown *cooldown = &entity->cooldowns[skill->cooldown_slot],
                 changed = recharges ? recharged(entity_clock_ms(battle, entity), *cooldown, skill, recharge)
                                     : emptied(battle, entity, skill, wait_ms);
        bool shows = changed.full_ms != cooldown->full_ms || changed.period_ms != cooldown->period_ms;
        *cooldown = changed;
        if (!shows)
            continue;
        emit_slot(battle, entity, skill->cooldown_slot, nullptr);
        chain_mark_dirty(battle, entity);
    }
}
