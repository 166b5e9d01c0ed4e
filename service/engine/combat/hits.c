#include "engine/combat/hits.h"

#include "engine/combat/counters.h"
#include "engine/combat/effects.h"
#include "engine/combat/gauges.h"
#include "engine/combat/health.h"
#include "engine/combat/interception.h"
#include "engine/combat/reactions.h"
#include "engine/combat/triggers.h"
#include "engine/core/budget.h"
#include "engine/core/events.h"
#include "engine/core/explanations.h"
#include "engine/core/formulas.h"
#include "engine/entities/entity.h"
#include "engine/entities/tags.h"

static void explanation_free(Explanation *explanation) {
    if (!explanation->items)
        return;
    list_each (line, explanation)
        g_free(line->text);
    list_free(explanation);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Explanation, explanation_free)

static bool matches_immunity(Battle *battle, const Context *hit, Tags immunities) {
    budget_charge(battle, immunities.count * OPERATIONS_PER_ITEM);
    for (size_t i = 0; i < immunities.count; i++)
        if (hit_has_tag(battle, hit, immunities.items[i]))
            return true;
    return false;
}

static bool is_immune(Battle *battle, const Context *hit, const Entity *target) {
    list_each (active, &target->effects)
        if (matches_immunity(battle, hit, battle->rules->effects.items[active->effect].immune_to))
            return true;
    return matches_immunity(battle, hit, character_of(battle, target)->immune_to);
}

static void emit_immune(Battle *battle, const Context *hit, const Entity *target) {
    event_emit(battle, IMMUNE_EVENT(.source = id_of(battle, hit->source), .target = target->id,
                                    .element = tag_name(battle->rules, element_tag(battle->rules, hit->element)),
                                    .cast = hit->cast));
}

bool hit_blocked_by_immunity(Battle *battle, const Context *hit, const Entity *target) {
    bool immune = is_immune(battle, hit, target);
    if (immune)
        emit_immune(battle, hit, target);
    return immune;
}

/* Negative for a hit that has no damage at all, and so emits no damage event. */
static double damage_of(Battle *battle, Context *hit, const HitRule *rule, Entity *target, Explanation *explanation) {
    const Rules *rules = battle->rules;
    if (!entity_is_alive(target) || (hit->values[VALUE_HIT_BASE] == 0 && hit->values[VALUE_HIT_BONUS] == 0))
        return -1;
    double allowed = counter_next(battle, rule->damage_limit, target, hit->source);
    if (allowed == 0) {
        if (battle->observer.explain)
            explanation_emit(battle, 0, "a hit deals no damage to %s: its damage_limit, %s, is used up", target->id,
                             rules->counters.items[rule->damage_limit.counter].name);
        return -1;
    }
    if (allowed != 1)
        explanation_add(battle, explanation, "damage_limit = %.8g", allowed);
    hit->values[VALUE_HIT_CRITICAL] = factor_evaluate(battle, explanation, &rules->critical, hit, "critical", 0) != 0;
    double damage = allowed * factor_evaluate(battle, explanation, &rules->damage, hit, "damage", 0);
    return CLAMP(damage, 0, LIMIT_NUMBER);
}

static void apply_icd(Battle *battle, Context *hit, CounterUse icd, Entity *target) {
    double share = hit->values[VALUE_HIT_AMOUNT] > 0 ? counter_next(battle, icd, target, hit->source) : 1;
    hit->values[VALUE_HIT_AMOUNT] *= share;
    if (share != 1 && battle->observer.explain)
        explanation_emit(battle, 0, "the hit on %s applies %.6g times its element's amount: its icd is %s", target->id,
                         share, battle->rules->counters.items[icd.counter].name);
}

/* Gives the health that the target lost. */
static double deal_damage(Battle *battle, const Context *hit, Entity *target, TagId reaction,
                          Explanation *explanation) {
    const Rules *rules = battle->rules;
    double damage = hit->values[VALUE_HIT_DAMAGE];
    threat_add(battle, hit, target, formula_evaluate(battle, &rules->threat, hit, damage));
    double taken = effects_absorb_damage(battle, hit, target, damage);
    if (taken != damage)
        explanation_add(battle, explanation, "absorbed by shields = %.8g", damage - taken);
    list_each (line, explanation)
        explanation_emit(battle, line->depth, "%s", line->text);
    return health_lose(battle, hit, target, taken,
                       &(DamageEvent){.skill = hit->cast ? context_skill(battle, hit)->name : nullptr,
                                      .cast = hit->cast,
                                      .element = tag_name(rules, element_tag(rules, hit->element)),
                                      .cause = tag_name(rules, hit->label),
                                      .reaction = tag_name(rules, reaction),
                                      .absorbed = damage - taken,
                                      .critical = hit->values[VALUE_HIT_CRITICAL] != 0});
}

static bool resolve(Battle *battle, Context *hit, const HitRule *rule, Entity *target, Explanation *explanation) {
    Entity *source = entity_of(battle, hit->source);
    double *values = hit->values;
    values[VALUE_HIT_MULTIPLIER] = 1;
    values[VALUE_HIT_BONUS] = values[VALUE_HIT_CRITICAL] = values[VALUE_HIT_DAMAGE] = values[VALUE_HIT_LOST] = 0;
    if (hit_blocked_by_immunity(battle, hit, target))
        return false;
    Interception interception = {ON_BEFORE_HIT, ON_BEFORE_HIT_TAKEN, hit, target, .explanation = explanation};
    bool intercepted = may_intercept(battle, &interception);
    if (intercepted && !interception_allows(battle, &interception)) {
        if (entity_is_alive(target))
            emit_immune(battle, hit, target);
        return false;
    }
    if (hit->cast)
        event_emit(battle, SKILL_HIT_EVENT(.source = source ? source->id : nullptr, .target = target->id,
                                           .skill = context_skill(battle, hit)->name, .cast = hit->cast));
    apply_icd(battle, hit, rule->icd, target);
    if (character_of(battle, target)->object) {
        values[VALUE_HIT_BASE] = 0;
        triggers_fire(battle, ON_HIT_TAKEN, target, source, hit, TAG_NONE);
        return false;
    }
    double applied_amount = values[VALUE_HIT_AMOUNT];
    ReactionResult reactions;
    reactions_resolve(battle, hit, target, &reactions);
    if (reactions.attaches && values[VALUE_HIT_AMOUNT] > 0 && battle->rules->elements.items[hit->element].attaches)
        gauge_attach(battle, hit, target,
                     (GaugeAttachment){hit->element, values[VALUE_HIT_AMOUNT], -1, -1, rule->duration_ms});
    values[VALUE_HIT_AMOUNT] = applied_amount;

    double damage = damage_of(battle, hit, rule, target, explanation);
    values[VALUE_HIT_DAMAGE] = MAX(damage, 0);
    if (intercepted && damage >= 0)
        values[VALUE_HIT_DAMAGE] = interception_rescale(battle, &interception, STAGE_AMOUNT, damage);
    reactions_emit_cues(battle, hit, &reactions);
    size_t first_queued = battle->chain.queue.count;
    triggers_fire(battle, ON_HIT, source, target, hit, TAG_NONE);
    triggers_fire(battle, ON_HIT_TAKEN, target, source, hit, TAG_NONE);
    if (damage < 0 || !entity_is_alive(target))
        return true;
    /* The triggers were tested while the target still had its health, but their actions are yet to run. */
    size_t end_queued = battle->chain.queue.count;
    values[VALUE_HIT_LOST] = deal_damage(battle, hit, target, reactions.reaction, explanation);
    for (size_t i = first_queued; i < end_queued; i++)
        battle->chain.queue.items[i].context.values[VALUE_HIT_LOST] = values[VALUE_HIT_LOST];
    return true;
}

bool hit_resolve(Battle *battle, Context *hit, const HitRule *rule, Entity *target) {
    g_auto(Explanation) explanation = {};
    return resolve(battle, hit, rule, target, &explanation);
}

static double base_damage(Battle *battle, const Context *hit, const Action *action, Explanation *explanation) {
    const HitRule *rule = &action->hit;
    const Entity *source = entity_of(battle, hit->source);
    double multiplier =
        factor_evaluate(battle, explanation, &rule->multiplier, hit, "multiplier", rule->damage.root ? 0 : 1);
    double flat = factor_evaluate(battle, explanation, &rule->damage, hit, "flat", rule->damage.default_value),
           attack = source ? source->attributes[ATTRIBUTE_ATTACK] : 0;
    double base = CLAMP(attack * multiplier + flat, 0, LIMIT_NUMBER);
    explanation_add(battle, explanation, "%s: hit.base = attack %.8g x multiplier %.8g + flat %.8g = %.8g",
                    action->place, attack, multiplier, flat, base);
    return base;
}

bool hit_resolve_action(Battle *battle, Context *hit, const Action *action, Entity *target) {
    const HitRule *rule = &action->hit;
    if (!entity_is_alive(target))
        return false;
    g_auto(Explanation) explanation = {};
    /* These formulas run before `hit` is overwritten, so they can read the hit that caused this one. */
    double amount = rule->element < 0 ? 0 : formula_value(battle, &rule->amount, hit);
    hit->values[VALUE_HIT_BASE] =
        character_of(battle, target)->object ? 0 : base_damage(battle, hit, action, &explanation);
    hit->values[VALUE_HIT_AMOUNT] = MAX(amount, 0);
    hit->element = rule->element;
    hit->label = rule->label ? rule->label : hit->cause;
    for (size_t i = 0; i < LIMIT_HIT_TAGS; i++)
        hit->tags[i] = i < rule->tags.count ? rule->tags.items[i] : TAG_NONE;
    if (!hit->cast)
        hit->skill = -1;
    return resolve(battle, hit, rule, target, &explanation);
}
