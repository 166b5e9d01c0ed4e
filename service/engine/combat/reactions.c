#include "engine/combat/reactions.h"

#include "engine/combat/actions.h"
#include "engine/combat/counters.h"
#include "engine/combat/gauges.h"
#include "engine/combat/triggers.h"
#include "engine/core/budget.h"
#include "engine/core/events.h"
#include "engine/core/explanations.h"
#include "engine/core/formulas.h"
#include "engine/core/units.h"
#include "engine/entities/entity.h"

static int first_present(const Battle *battle, const Entity *target, const Reaction *row) {
    list_each (element, &row->drained)
        if ((row->existing & element_bit(*element)) && gauge_amount(battle, target, *element) >= EPSILON)
            return *element;
    return -1;
}

/* The hit spends the largest amount among gauges that are consumed together, or the sum of those consumed in turn. */
static double to_consume(const Battle *battle, const Entity *target, const Reaction *row, double wanted) {
    double consumed = 0;
    list_each (element, &row->drained) {
        double available = gauge_amount(battle, target, *element);
        consumed = row->in_turn ? consumed + available : MAX(consumed, available);
    }
    return MIN(consumed, wanted);
}

static void consume(Battle *battle, const Context *hit, Entity *target, const Reaction *row, double wanted) {
    list_each (element, &row->drained) {
        double taken = gauge_take(battle, hit, target, *element, wanted, "reaction");
        wanted -= row->in_turn ? taken : 0;
    }
}

static void explain_row(Battle *battle, const Context *hit, const Entity *target, const Reaction *row, int existing,
                        const char *verdict) {
    const Rules *rules = battle->rules;
    if (battle->observer.explain)
        explanation_emit(battle, 0, "%s (%s) %s: %s has %.6g %s, and the hit applies %.6g %s%s%s", row->place,
                         row->reaction ? tag_name(rules, row->reaction) : "silent", verdict, target->id,
                         gauge_amount(battle, target, existing), tag_name(rules, element_tag(rules, existing)),
                         hit->values[VALUE_HIT_AMOUNT],
                         hit->element < 0 ? "of no element" : tag_name(rules, element_tag(rules, hit->element)),
                         row->when.text ? "; when " : "", row->when.text ? row->when.text : "");
}

static void react(Battle *battle, Context *hit, Entity *target, const Reaction *row, int existing,
                  ReactionResult *result) {
    const Rules *rules = battle->rules;
    double *values = hit->values, wanted = row->flat ? row->consume : row->consume * values[VALUE_HIT_AMOUNT];
    values[VALUE_CONSUMED] = to_consume(battle, target, row, wanted);
    values[VALUE_SPENT] = row->flat || row->consume == 0 ? 0 : values[VALUE_CONSUMED] / row->consume;
    double left = values[VALUE_HIT_AMOUNT] - values[VALUE_SPENT];
    values[VALUE_HIT_AMOUNT] = left < EPSILON ? 0 : left;
    double multiplier = factor_evaluate(battle, nullptr, &row->multiplier, hit, "damage_multiplier", 1),
           bonus = factor_evaluate(battle, nullptr, &row->bonus, hit, "damage_bonus", row->bonus.default_value);
    values[VALUE_HIT_MULTIPLIER] = CLAMP(values[VALUE_HIT_MULTIPLIER] * multiplier, 0, LIMIT_NUMBER);
    values[VALUE_HIT_BONUS] += bonus;
    if (row->reaction && (multiplier != 1 || bonus != 0))
        result->reaction = row->reaction;
    result->attaches &= row->attach;
    if (row->cue && result->cue_count < MAX_REACTION_CUES)
        result->cues[result->cue_count++] = row->cue;

    Entity *source = entity_of(battle, hit->source);
    if (row->reaction) {
        event_emit(battle,
                   REACTION_EVENT(.source = source ? source->id : nullptr, .target = target->id,
                                  .reaction = tag_name(rules, row->reaction),
                                  .element = tag_name(rules, element_tag(rules, hit->element)),
                                  .existing = tag_name(rules, element_tag(rules, existing)), .multiplier = multiplier));
        if (source)
            entity_owner_or_self(battle, source)->statistics.reactions++;
    }
    consume(battle, hit, target, row, wanted);
    if (row->actions) {
        Context own = *hit;
        own.cast = own.rewind_ms = 0;
        own.cause = row->reaction;
        battle->hits_wait = true;
        action_start(battle, row->actions, &own);
        battle->hits_wait = false;
    }
    if (row->reaction) {
        triggers_fire(battle, ON_REACTION, source, target, hit, row->reaction);
        triggers_fire(battle, ON_REACTION_TAKEN, target, source, hit, row->reaction);
    }
}

void reactions_resolve(Battle *battle, Context *hit, Entity *target, ReactionResult *result) {
    *result = (ReactionResult){.attaches = true};
    int list = hit->values[VALUE_HIT_AMOUNT] > 0 ? hit->element + 1 : 0;
    const Reactions *rows = &battle->rules->reactions_by_element.items[list];
    size_t operations = rows->count;
    list_each (entry, rows) {
        const Reaction *row = *entry;
        if (!(row->existing & target->attached) || (hit->values[VALUE_HIT_AMOUNT] == 0 && row->applied))
            continue;
        if (!budget_check(battle, row->place))
            break;
        operations += row->drained.count + OPERATIONS_PER_ITEM;
        int existing = first_present(battle, target, row);
        if (existing < 0)
            continue;
        const char *skip_reason = !formula_is_true(battle, &row->when, hit) ? "is skipped by its condition"
                                  : counter_next(battle, row->limit, target, hit->source) == 0
                                      ? "is skipped by its limit"
                                      : nullptr;
        explain_row(battle, hit, target, row, existing, skip_reason ? skip_reason : "matches");
        if (skip_reason)
            continue;
        if (!budget_take_step(battle, hit, row->place))
            break;
        react(battle, hit, target, row, existing, result);
        if (!row->carry)
            break;
    }
    budget_charge(battle, operations);
}

void reactions_emit_cues(Battle *battle, const Context *hit, const ReactionResult *result) {
    for (size_t i = 0; i < result->cue_count; i++)
        cue_emit(battle, hit, result->cues[i], hit->values[VALUE_HIT_DAMAGE]);
}

void reactions_resolve_attached(Battle *battle, const Context *context, Entity *entity, int element) {
    if (gauge_amount(battle, entity, element) == 0)
        return;
    Context hit = context_of(nullptr, entity);
    hit.source = context->source;
    hit.past = context->past;
    hit.past_team = context->past_team;
    hit.depth = context->depth + 1;
    hit.element = element;
    hit.values[VALUE_HIT_MULTIPLIER] = 1;
    double available = hit.values[VALUE_HIT_AMOUNT] = gauge_amount(battle, entity, element);
    ReactionResult result;
    reactions_resolve(battle, &hit, entity, &result);
    gauge_take(battle, &hit, entity, element, available - hit.values[VALUE_HIT_AMOUNT], "reaction");
    reactions_emit_cues(battle, &hit, &result);
}
