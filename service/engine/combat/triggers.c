#include "engine/combat/triggers.h"

#include "engine/combat/counters.h"
#include "engine/combat/effects.h"
#include "engine/core/budget.h"
#include "engine/core/chain.h"
#include "engine/core/formula_fields.h"
#include "engine/core/formulas.h"
#include "engine/entities/entity.h"
#include "engine/entities/tags.h"

typedef struct {
    TriggerEvent event;
    Entity *holder;
    const Entity *other;
    const Context *context;
    TagId subject;
    double fraction_before, fraction_after;
    int attribute; /* of a rise or a fall, and its former value */
    double before;
} Occurrence;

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
    if (trigger->on == ON_EFFECT_GIVEN || trigger->on == ON_EFFECT_GAINED || trigger->on == ON_EFFECT_LOST)
        return trigger->match.count == 0 ||
               effect_matches(battle, &rules->effects.items[rules->tags.items[occurrence->subject].effect],
                              trigger->match);
    budget_charge(battle, trigger->match.count * OPERATIONS_PER_ITEM);
    list_each (query, &trigger->match)
        if (occurrence->subject ? tag_matches(rules, occurrence->subject, *query)
                                : hit_has_tag(battle, occurrence->context, *query))
            return true;
    return trigger->match.count == 0;
}

static void fire_among(Battle *battle, const Occurrence *occurrence, Triggers triggers, const ActiveEffect *active) {
    if (!(triggers.events & 1U << occurrence->event))
        return;
    budget_charge(battle, triggers.count * OPERATIONS_PER_ITEM);
    list_each (trigger, &triggers) {
        if (trigger->on != occurrence->event || !budget_check(battle, trigger->action->place) ||
            !matches(battle, trigger, occurrence))
            continue;
        Context context = *occurrence->context;
        context.source = occurrence->holder->handle;
        context.target = occurrence->other ? occurrence->other->handle : context.source;
        Handle other = context.target;
        if (active && trigger->by_applier) {
            context.target = context.source;
            context.source = active->source;
        }
        if (occurrence->other && is_past_life(&context, other) && context.target == other && other != context.source) {
            context.target = 0;
            context.target_position = occurrence->other->last_life.position;
        }
        if (context.source != occurrence->context->source)
            context.impact_kind = IMPACT_NONE;
        context.turned = occurrence->event == ON_SKILL && !occurrence->other;
        context.former_target = 0;
        context.cast = 0;
        context.rewind_ms = 0;
        context.cause = TAG_NONE;
        if (active)
            effect_fill_context(battle, occurrence->holder, active, &context);
        const Action *action = trigger->action;
        if (formula_is_true(battle, &action->when, &context) &&
            counter_next(battle, action->limit, occurrence->holder, other) != 0)
            chain_enqueue(battle, action, &context);
    }
}

static void fire_all(Battle *battle, const Occurrence *occurrence) {
    const Rules *rules = battle->rules;
    fire_among(battle, occurrence, character_of(battle, occurrence->holder)->triggers, nullptr);
    list_each (active, &occurrence->holder->effects)
        fire_among(battle, occurrence, rules->effects.items[active->effect].triggers, active);
    fire_among(battle, occurrence, rules->triggers, nullptr);
    if (mode_of(battle))
        fire_among(battle, occurrence, mode_of(battle)->triggers, nullptr);
}

void triggers_fire_matching(Battle *battle, TriggerEvent event, Entity *holder, const Entity *other,
                            const Context *context, TagId subject) {
    fire_all(battle, &(Occurrence){event, holder, other, context, subject, 0, 0});
}

void triggers_fire_health_below(Battle *battle, Entity *holder, const Context *context, double health_before) {
    if (!has_trigger(battle, holder, ON_HEALTH_BELOW))
        return;
    double max = holder->attributes[ATTRIBUTE_MAX_HEALTH];
    fire_all(battle, &(Occurrence){ON_HEALTH_BELOW, holder, entity_of(battle, context->source), context, TAG_NONE,
                                   health_before / max, holder->attributes[ATTRIBUTE_HEALTH] / max});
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
