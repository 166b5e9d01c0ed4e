#include "engine/combat/triggers.h"

#include "engine/combat/counters.h"
#include "engine/combat/effects.h"
#include "engine/core/budget.h"
#include "engine/core/chain.h"
#include "engine/core/formula_fields.h"
#include "engine/core/formulas.h"
#include "engine/entities/entity.h"
#include "engine/entities/tags.h"
#include "engine/world/places.h"

static bool matches_change(Battle *battle, const Trigger *trigger, const Occurrence *occurrence) {
    if (trigger->attribute != occurrence->attribute)
        return false;
    if (!trigger->to.root)
        return true;
    Context context = context_of(occurrence->holder, occurrence->other ? occurrence->other : occurrence->holder);
    double to = formula_value(battle, &trigger->to, &context),
           after = occurrence->holder->attributes[occurrence->attribute];
    return trigger->on == ON_RISE ? occurrence->before < to && after >= to : occurrence->before > to && after <= to;
}

static bool matches(Battle *battle, const Trigger *trigger, const Occurrence *occurrence) {
    if (trigger->on == ON_HEALTH_BELOW) {
        double threshold = field_of(battle, trigger, threshold, context_of(occurrence->holder, occurrence->other));
        if (!(occurrence->fraction_after < threshold && occurrence->fraction_before >= threshold))
            return false;
    }
    if ((trigger->on == ON_RISE || trigger->on == ON_FALL) && !matches_change(battle, trigger, occurrence))
        return false;
    const Rules *rules = battle->rules;
    if (occurrence->effect && trigger->match.count > 0)
        return effect_matches(battle, occurrence->effect, trigger->match);
    budget_charge(battle, trigger->match.count * OPERATIONS_PER_ITEM);
    list_each (query, &trigger->match)
        if (occurrence->subject ? tag_matches(rules, occurrence->subject, *query)
                                : hit_has_tag(battle, occurrence->context, *query))
            return true;
    return trigger->match.count == 0;
}

bool trigger_accepts(Battle *battle, const Trigger *trigger, const Occurrence *occurrence, const ActiveEffect *active,
                     Context *context) {
    const Action *action = trigger->action;
    if (!budget_check(battle, action->place) || !matches(battle, trigger, occurrence))
        return false;
    *context = *occurrence->context;
    if (context->source != (active && trigger->by_applier ? active->source : occurrence->holder->handle))
        context_receive_impact(battle, context);
    context->source = occurrence->holder->handle;
    context->target = occurrence->other ? occurrence->other->handle : context->source;
    Handle other = context->target;
    if (active && trigger->by_applier) {
        context->target = context->source;
        context->source = active->source;
    }
    if (occurrence->other && is_past_life(context, other) && context->target == other && other != context->source) {
        context->target = 0;
        context->target_position = occurrence->other->last_life.position;
    }
    context->turned = occurrence->event == ON_SKILL && !occurrence->other;
    context->former_target = context->applier = 0;
    context->applier_past_team = 0;
    context->cast = 0;
    context->rewind_ms = 0;
    context->cause = TAG_NONE;
    if (active)
        effect_fill_context(battle, occurrence->holder, active, context);
    return formula_is_true(battle, &action->when, context) &&
           counter_next(battle, action->limit, occurrence->holder, other) != 0;
}

/* Lists the triggers in `listeners`, or fires them if that is nullptr. */
static void visit_among(Battle *battle, const Occurrence *occurrence, Triggers triggers, const ActiveEffect *active,
                        TriggerStage stage, Listeners *listeners) {
    budget_charge(battle, triggers.count * OPERATIONS_PER_ITEM);
    list_each (trigger, &triggers) {
        if (trigger->on != occurrence->event || trigger->stage != stage)
            continue;
        Context context;
        if (listeners)
            list_add(listeners, (Listener){trigger, active ? active->instance : 0});
        else if (trigger_accepts(battle, trigger, occurrence, active, &context))
            chain_enqueue(battle, trigger->action, &context);
    }
}

static void visit_all(Battle *battle, const Occurrence *occurrence, TriggerStage stage, Listeners *listeners) {
    const Rules *rules = battle->rules;
    const Triggers *own = &character_of(battle, occurrence->holder)->triggers;
    TriggerEvents bit = trigger_bit(occurrence->event);
    if (own->events & bit)
        visit_among(battle, occurrence, *own, nullptr, stage, listeners);
    list_each (active, &occurrence->holder->effects)
        if (rules->effects.items[active->effect].triggers.events & bit)
            visit_among(battle, occurrence, rules->effects.items[active->effect].triggers, active, stage, listeners);
    if (rules->triggers.events & bit)
        visit_among(battle, occurrence, rules->triggers, nullptr, stage, listeners);
    if (mode_of(battle) && mode_of(battle)->triggers.events & bit)
        visit_among(battle, occurrence, mode_of(battle)->triggers, nullptr, stage, listeners);
}

static void fire_all(Battle *battle, const Occurrence *occurrence) {
    visit_all(battle, occurrence, STAGE_OPENING, nullptr);
}

Listeners triggers_listening(Battle *battle, const Occurrence *occurrence, TriggerStage stage) {
    Listeners listeners = {};
    visit_all(battle, occurrence, stage, &listeners);
    return listeners;
}

void triggers_fire_matching(Battle *battle, TriggerEvent event, Entity *holder, const Entity *other,
                            const Context *context, TagId subject) {
    const Rules *rules = battle->rules;
    bool of_effect = event == ON_EFFECT_GIVEN || event == ON_EFFECT_GAINED || event == ON_EFFECT_LOST;
    fire_all(battle, &(Occurrence){event, holder, other, context, subject,
                                   of_effect ? &rules->effects.items[rules->tags.items[subject].effect] : nullptr});
}

void triggers_fire_health_below(Battle *battle, Entity *holder, const Context *context, double health_before) {
    if (!has_trigger(battle, holder, ON_HEALTH_BELOW))
        return;
    double max = holder->attributes[ATTRIBUTE_MAX_HEALTH];
    fire_all(battle, &(Occurrence){ON_HEALTH_BELOW, holder, entity_of(battle, context->source), context,
                                   .fraction_before = health_before / max, holder->attributes[ATTRIBUTE_HEALTH] / max});
}

void triggers_fire_rise_or_fall(Battle *battle, Entity *holder, const Context *cause, int attribute, double before) {
    double change = holder->attributes[attribute] - before;
    TriggerEvent event = change > 0 ? ON_RISE : ON_FALL;
    if (change == 0 || !entity_is_alive(holder) || !has_trigger(battle, holder, event))
        return;
    Context context = cause ? *cause : context_of(holder, holder);
    context.depth = MAX(context.depth, battle->action_depth);
    context.values[VALUE_AMOUNT] = fabs(change);
    fire_all(battle, &(Occurrence){event, holder, entity_of(battle, context.source), &context, .attribute = attribute,
                                   .before = before});
}
