#include "engine/combat/gauges.h"

#include "engine/combat/triggers.h"
#include "engine/core/chain.h"
#include "engine/core/events.h"
#include "engine/core/formulas.h"
#include "engine/core/units.h"
#include "engine/entities/entity.h"
#include "engine/entities/tags.h"

static const Element *rule_of(const Battle *battle, int element) {
    return &battle->rules->elements.items[element];
}

static double seconds_since_rebase(const Battle *battle, const Entity *entity, const Gauge *gauge) {
    return ms_to_seconds(entity_clock_ms(battle, entity) - gauge->since_ms);
}

double gauge_amount(const Battle *battle, const Entity *entity, int element) {
    const Gauge *gauge = &entity->gauges[element];
    if (!(entity->attached & element_bit(element)))
        return 0;
    double elapsed = seconds_since_rebase(battle, entity, gauge),
           amount = gauge->amount - (gauge->drain + gauge->gain * elapsed / 2) * elapsed;
    return MAX(amount, 0);
}

double gauge_decay(const Battle *battle, const Entity *entity, int element) {
    const Gauge *gauge = &entity->gauges[element];
    return gauge->decay + rule_of(battle, element)->acceleration * seconds_since_rebase(battle, entity, gauge);
}

GaugeFields gauge_fields(const Battle *battle, const Entity *entity, int element) {
    const Gauge *gauge = &entity->gauges[element];
    return (GaugeFields){.target = entity->id,
                         .element = tag_name(battle->rules, rule_of(battle, element)->tag),
                         .amount = gauge_amount(battle, entity, element),
                         .duration_ms = entity_clock_left_ms(battle, entity, gauge->ends_ms),
                         .decay = gauge->drain + gauge->gain * seconds_since_rebase(battle, entity, gauge),
                         .acceleration = gauge->gain};
}

/* Brings the gauge's stored values up to the present time. */
static void rebase(const Battle *battle, Entity *entity, int element) {
    Gauge *gauge = &entity->gauges[element];
    gauge->amount = gauge_amount(battle, entity, element);
    gauge->decay = gauge_decay(battle, entity, element);
    gauge->since_ms = entity_clock_ms(battle, entity);
}

static double drain_at(Battle *battle, const Entity *entity, const Element *rule, double decay) {
    if (!rule->drain.root)
        return decay;
    Context context = context_of(entity, entity);
    context.values[VALUE_DECAY] = decay;
    double drain = formula_evaluate(battle, &rule->drain, &context, decay);
    return MAX(drain, 0);
}

/* Computes the drain rate and the end time of a gauge that has just been rebased. */
static void update_drain(Battle *battle, Entity *entity, int element) {
    const Element *rule = rule_of(battle, element);
    Gauge *gauge = &entity->gauges[element];
    gauge->drain = drain_at(battle, entity, rule, gauge->decay);
    gauge->gain =
        rule->acceleration > 0 ? drain_at(battle, entity, rule, gauge->decay + rule->acceleration) - gauge->drain : 0;
    gauge->gain = MAX(gauge->gain, 0);
    double last_drain =
        gauge->gain > 0 ? sqrt(gauge->drain * gauge->drain + 2 * gauge->gain * gauge->amount) : gauge->drain;
    double mean_drain = (gauge->drain + last_drain) / 2;
    gauge->ends_ms = gauge->expires_ms;
    if (mean_drain * LIMIT_COORDINATE > gauge->amount) {
        int64_t empty_ms = entity_clock_ms(battle, entity) + (int64_t)ceil(gauge->amount / mean_drain * 1000 - EPSILON);
        gauge->ends_ms = MIN(gauge->ends_ms, empty_ms);
    }
    chain_mark_dirty(battle, entity);
}

static void start_gauge(Battle *battle, Entity *entity, const GaugeAttachment *attachment, int64_t expires_ms) {
    const Element *rule = rule_of(battle, attachment->element);
    Gauge *gauge = &entity->gauges[attachment->element];
    double remembered =
        rule->recovery > 0 ? gauge->decay - rule->recovery * seconds_since_rebase(battle, entity, gauge) : 0;
    *gauge = (Gauge){.amount = attachment->amount,
                     .decay = MAX(attachment->decay, remembered),
                     .since_ms = entity_clock_ms(battle, entity),
                     .expires_ms = expires_ms};
    entity->attached |= element_bit(attachment->element);
    entity_count_tag(battle, entity, rule->tag, 1);
}

static void refresh_gauge(Gauge *gauge, Refresh policy, const GaugeAttachment *attachment, int64_t expires_ms) {
    if (policy == REFRESH_IF_STRONGER && attachment->amount < gauge->amount)
        return;
    if (policy == REFRESH_IF_STRONGER || policy == REFRESH_REPLACE) {
        gauge->amount = attachment->amount;
        gauge->decay = attachment->decay;
        gauge->expires_ms = expires_ms;
    } else {
        gauge->amount =
            policy == REFRESH_ADD ? gauge->amount + attachment->amount : MAX(gauge->amount, attachment->amount);
        gauge->expires_ms = MAX(gauge->expires_ms, expires_ms);
    }
}

void gauge_attach(Battle *battle, const Context *context, Entity *entity, GaugeAttachment attachment) {
    int element = attachment.element;
    const Element *rule = rule_of(battle, element);
    Gauge *gauge = &entity->gauges[element];
    if (!entity_is_alive(entity))
        return;
    Context offer = {.source = context->source,
                     .target = entity->handle,
                     .skill = -1,
                     .element = element,
                     .values[VALUE_AMOUNT] = attachment.offered};
    if (attachment.amount < 0)
        attachment.amount = formula_evaluate(battle, &rule->attach, &offer, attachment.offered);
    if (attachment.amount < EPSILON)
        return;
    if (attachment.decay < 0)
        attachment.decay = formula_value(battle, &rule->decay, &offer);
    attachment.decay = MAX(attachment.decay, 0);
    int64_t expires_ms =
        entity_clock_after(battle, entity, attachment.duration_ms ? attachment.duration_ms : rule->duration_ms);
    if (entity->attached & element_bit(element)) {
        rebase(battle, entity, element);
        refresh_gauge(gauge, rule->refresh, &attachment, expires_ms);
    } else {
        start_gauge(battle, entity, &attachment, expires_ms);
    }
    gauge->amount = MIN(gauge->amount, rule->max_amount);
    update_drain(battle, entity, element);
    if (!rule_of(battle, element)->hidden)
        event_emit(battle, ELEMENT_APPLIED_EVENT(.source = id_of(battle, context->source),
                                                 .gauge = gauge_fields(battle, entity, element)));
}

double gauge_take(Battle *battle, const Context *context, Entity *entity, int element, double amount,
                  const char *cause) {
    const Element *rule = rule_of(battle, element);
    Gauge *gauge = &entity->gauges[element];
    if (!(entity->attached & element_bit(element)) || amount <= 0)
        return 0;
    rebase(battle, entity, element);
    bool emptied = gauge->amount - amount < EPSILON;
    double taken = emptied ? gauge->amount : amount;
    gauge->amount -= taken;
    if (emptied) {
        entity->attached &= ~element_bit(element);
        entity_count_tag(battle, entity, rule->tag, -1);
        chain_mark_dirty(battle, entity);
        *gauge = (Gauge){.decay = gauge->decay, .since_ms = entity_clock_ms(battle, entity), .ends_ms = NEVER};
    } else {
        update_drain(battle, entity, element);
    }
    if (!rule->hidden) {
        GaugeFields fields = gauge_fields(battle, entity, element);
        fields.amount = taken;
        event_emit(battle, ELEMENT_REMOVED_EVENT(.gauge = fields, .remaining = gauge->amount, .cause = cause));
    }
    if (emptied && rule->on_empty && entity_is_alive(entity)) {
        Context own = context_of(entity, entity);
        own.depth = context->depth;
        chain_enqueue_conditional(battle, rule->on_empty, &own);
    }
    return taken;
}

void gauges_remove(Battle *battle, const Context *context, Entity *entity, ElementSet elements, const char *cause) {
    int element;
    elements_each (element, entity->attached & elements)
        gauge_take(battle, context, entity, element, LIMIT_NUMBER, cause);
}

void gauge_expire(Battle *battle, Entity *entity, int element) {
    Context context = context_of(entity, entity);
    gauges_remove(battle, &context, entity, element_bit(element), "expired");
    triggers_fire(battle, ON_ELEMENT_EXPIRED, entity, entity, &context, rule_of(battle, element)->tag);
}

void gauges_reevaluate(Battle *battle, Entity *entity) {
    int element;
    elements_each (element, entity->attached) {
        const Element *rule = rule_of(battle, element);
        Gauge *gauge = &entity->gauges[element];
        if (!rule->drain.root || drain_at(battle, entity, rule, gauge->decay) == gauge->drain)
            continue;
        /* Drains may depend on each other, so this change must not queue the entity again. Setting the flag prevents
         * that. */
        bool was_dirty = entity->dirty;
        entity->dirty = true;
        rebase(battle, entity, element);
        update_drain(battle, entity, element);
        entity->dirty = was_dirty;
        if (!rule_of(battle, element)->hidden)
            event_emit(battle, ELEMENT_CHANGED_EVENT(.gauge = gauge_fields(battle, entity, element)));
    }
}
