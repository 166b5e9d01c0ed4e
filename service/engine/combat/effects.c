#include "engine/combat/effects.h"

#include "engine/combat/actions.h"
#include "engine/combat/counters.h"
#include "engine/combat/gauges.h"
#include "engine/combat/interception.h"
#include "engine/combat/modifiers.h"
#include "engine/combat/stacking.h"
#include "engine/combat/triggers.h"
#include "engine/core/budget.h"
#include "engine/core/chain.h"
#include "engine/core/events.h"
#include "engine/core/formula_fields.h"
#include "engine/core/formulas.h"
#include "engine/core/units.h"
#include "engine/entities/attributes.h"
#include "engine/entities/entity.h"
#include "engine/entities/tags.h"
#include "engine/world/movement.h"
#include "rules/period.h"

const Effect *effect_rule(const Battle *battle, const ActiveEffect *active) {
    return &battle->rules->effects.items[active->effect];
}

void effect_count_tags(const Battle *battle, Entity *entity, const Effect *effect, int change) {
    entity_count_tag(battle, entity, effect->tag, change);
    entity_count_tags(battle, entity, effect->grants, change);
}

void effect_fill_context(const Battle *battle, const Entity *entity, const ActiveEffect *active, Context *context) {
    context->applier = active->source;
    context->applier_past_team =
        active->origin.past || !entity_of(battle, active->source) ? (int16_t)active->origin.team : 0;
    if (context->source == active->source)
        context_recall_applier(context);
    context->cause = effect_rule(battle, active)->tag;
    context->values[VALUE_EFFECT_STACKS] = active->stacks;
    context->values[VALUE_EFFECT_MAGNITUDE] = active->magnitude;
    context->values[VALUE_EFFECT_TICK] = (double)active->ticks;
    context->values[VALUE_EFFECT_SINCE_TICK] = ms_to_seconds(entity_clock_ms(battle, entity) - active->last_tick_ms);
}

Context *effect_context_init(Context *zeroed, const Battle *battle, const Entity *entity, const ActiveEffect *active) {
    zeroed->source = active->source;
    zeroed->target = entity->handle;
    zeroed->skill = zeroed->element = -1;
    zeroed->depth = battle->action_depth;
    effect_fill_context(battle, entity, active, zeroed);
    return zeroed;
}

static void enqueue_effect_action(Battle *battle, const Action *action, const Entity *entity,
                                  const ActiveEffect *active) {
    if (!action)
        return;
    Context *context = effect_context(battle, entity, active);
    chain_enqueue_conditional(battle, action, context);
}

EffectStateFields effect_fields(const Battle *battle, const Entity *entity, const ActiveEffect *active) {
    const Effect *effect = effect_rule(battle, active);
    return (EffectStateFields){.source = id_of(battle, active->source),
                               .target = entity->id,
                               .effect = tag_name(battle->rules, effect->tag),
                               .cue = tag_name(battle->rules, effect->cue),
                               .instance = active->instance,
                               .stacks = active->stacks,
                               .duration_ms = entity_clock_left_ms(battle, entity, active->ends_ms),
                               .magnitude = active->magnitude,
                               .shield = active->shield};
}

/* Call after one of the entity's effects has changed. */
static void refresh_attributes(Battle *battle, Entity *entity, const Effect *effect) {
    budget_charge(battle, effect->grants.count * OPERATIONS_PER_ITEM);
    list_each (modifier, &effect->modifiers)
        attribute_refresh(battle, entity, modifier->attribute);
    chain_mark_dirty(battle, entity);
}

bool effect_matches(Battle *battle, const Effect *effect, Tags queries) {
    const Rules *rules = battle->rules;
    if (queries.count == 0)
        return false;
    budget_charge(battle, (effect->tags.count + effect->grants.count + 1) * queries.count);
    list_each (tag, &effect->tags)
        if (tag_matches_any(rules, *tag, queries))
            return true;
    list_each (tag, &effect->grants)
        if (tag_matches_any(rules, *tag, queries))
            return true;
    return tag_matches_any(rules, effect->tag, queries);
}

static bool is_immune(Battle *battle, const Entity *entity, const Effect *effect) {
    list_each (active, &entity->effects)
        if (effect_matches(battle, effect, effect_rule(battle, active)->immune_to))
            return true;
    return entity_matching_tag(entity, effect->blocked_by) ||
           effect_matches(battle, effect, character_of(battle, entity)->immune_to);
}

/* A push in `on_apply` goes the way of whatever brought the effect. */
static void enqueue_on_apply(Battle *battle, const Context *cause, const Entity *entity, const ActiveEffect *active) {
    if (!effect_rule(battle, active)->on_apply)
        return;
    Context *context = effect_context(battle, entity, active);
    context->impact = cause->impact;
    context->impact_kind = cause->impact_kind;
    context->impact_received = cause->impact_received;
    chain_enqueue_conditional(battle, effect_rule(battle, active)->on_apply, context);
}

static void react_to_application(Battle *battle, const Context *cause, Entity *entity, const ActiveEffect *active) {
    enqueue_on_apply(battle, cause, entity, active);
    Entity *source = entity_of(battle, cause->source);
    TagId tag = effect_rule(battle, active)->tag;
    triggers_fire(battle, ON_EFFECT_GIVEN, source, entity, cause, tag);
    triggers_fire(battle, ON_EFFECT_GAINED, entity, source, cause, tag);
}

static void put_in_force(Battle *battle, Entity *entity, const ActiveEffect *active, bool first) {
    const Effect *effect = effect_rule(battle, active);
    event_emit(battle, EFFECT_APPLIED_EVENT(.state = effect_fields(battle, entity, active)));
    if (first && effect->cue) {
        Vec3 location = position_of(battle, entity);
        event_emit(battle,
                   CUE_EVENT(.cue = tag_name(battle->rules, effect->cue), .source = id_of(battle, active->source),
                             .target = entity->id, .location = &location, .magnitude = active->magnitude,
                             .lasting = true, .instance = active->instance));
    }
    refresh_attributes(battle, entity, effect);
}

static void add_or_stack(Battle *battle, const Context *cause, Entity *entity, const ActiveEffect *incoming,
                         bool reset_period) {
    const Effect *effect = effect_rule(battle, incoming);
    ActiveEffect *active = stack_find(battle, entity, incoming);
    bool first = !active;
    if (active) {
        stack_join(battle, entity, active, *incoming, reset_period);
    } else if (entity->effects.count < LIMIT_EFFECTS) {
        active = list_push(&entity->effects, *incoming);
        active->instance = ++battle->last_instance;
        effect_count_tags(battle, entity, effect, 1);
        modifiers_capture(battle, entity, active);
    } else {
        chain_report_fault(battle, "too_many_effects", tag_name(battle->rules, effect->tag));
        return;
    }
    put_in_force(battle, entity, active, first);
    react_to_application(battle, cause, entity, active);
}

/* 0 where diminishing returns or triggers have reduced it to nothing. Sets `duration_rest_ms`. */
static int64_t duration_of(Battle *battle, const Interception *interception, ActiveEffect *incoming,
                           double requested_ms) {
    Entity *entity = interception->target;
    const Effect *effect = effect_rule(battle, incoming);
    if (requested_ms == 0 && effect->duration_policy == EFFECT_INFINITE)
        return NEVER;
    Context *context = effect_context(battle, entity, incoming);
    double duration = requested_ms > 0 ? requested_ms / 1000 : formula_evaluate(battle, &effect->duration, context, 0);
    duration *= counter_next(battle, effect->diminish, entity, incoming->source);
    if (duration > 0 && may_intercept(battle, interception))
        duration = interception_rescale(battle, interception, STAGE_AMOUNT, duration);
    return round_carrying(seconds_to_exact_ms(duration), &incoming->duration_rest_ms);
}

void effect_apply(Battle *battle, const Context *context, Entity *entity, EffectApplication application) {
    const Effect *effect = &battle->rules->effects.items[application.effect];
    budget_charge(battle, effect->requires.count + effect->blocked_by.count + entity->effects.count);
    if (!entity_can_bear(entity, effect) || entity_missing_tag(entity, effect->requires))
        return;
    int stack_limit = field_of(battle, effect, stack_limit, context_of(entity_of(battle, context->source), entity));
    ActiveEffect incoming = {.effect = application.effect,
                             .stacks = MIN(application.stacks, stack_limit),
                             .source = context->source,
                             .origin = {(int16_t)(context_team(context, entity_of(battle, context->source)) + 1),
                                        is_past_life(context, context->source)},
                             .last_tick_ms = entity_clock_ms(battle, entity)};
    Interception interception = {ON_BEFORE_EFFECT, ON_BEFORE_EFFECT_TAKEN, context, entity, .effect = effect};
    bool intercepted = may_intercept(battle, &interception) && entity_is_alive(entity),
         immune = is_immune(battle, entity, effect) || (intercepted && !interception_allows(battle, &interception));
    if (!immune)
        incoming.magnitude = application.magnitude.given
                                 ? application.magnitude.value
                                 : magnitude_evaluate(battle, application.effect, &effect->magnitude, context);
    if (!immune && intercepted)
        incoming.magnitude = interception_rescale(battle, &interception, STAGE_MAGNITUDE, incoming.magnitude);
    if (!immune && effect->duration_policy != EFFECT_INSTANT) {
        incoming.duration_ms = duration_of(battle, &interception, &incoming, application.duration_ms);
        immune = incoming.duration_ms == 0;
    }
    if (!entity_can_bear(entity, effect))
        return;
    if (immune) {
        event_emit(battle, IMMUNE_EVENT(.source = id_of(battle, context->source), .target = entity->id,
                                        .effect = tag_name(battle->rules, effect->tag)));
        return;
    }
    effects_cleanse(battle, context, entity, effect->removes, LIMIT_STACKS);
    if (effect->duration_policy != EFFECT_INSTANT) {
        incoming.ends_ms = entity_clock_after(battle, entity, incoming.duration_ms);
        incoming.next_tick_ms =
            effect->period_ms
                ? entity_clock_ms(battle, entity) +
                      round_carrying(effect_field(battle, entity, &incoming, first_tick_ms), &incoming.tick_carry_ms)
                : NEVER;
        incoming.end_carry_ms = incoming.duration_rest_ms;
        add_or_stack(battle, context, entity, &incoming, application.reset_period);
        return;
    }
    modifiers_capture(battle, entity, &incoming);
    Context *own = effect_context(battle, entity, &incoming);
    cue_emit(battle, own, effect->cue, incoming.magnitude);
    modifiers_execute(battle, entity, incoming);
    react_to_application(battle, context, entity, &incoming);
}

void effect_tick(Battle *battle, Entity *entity, size_t index) {
    ActiveEffect *active = &entity->effects.items[index];
    const Effect *effect = effect_rule(battle, active);
    active->ticks++;
    if (entity_is_alive(entity))
        enqueue_effect_action(battle, effect->on_tick, entity, active);
    active->last_tick_ms = entity_clock_ms(battle, entity);
    active->next_tick_ms += round_carrying(effect_field(battle, entity, active, period_ms), &active->tick_carry_ms);
    if (effect->modifiers.count > 0)
        modifiers_execute(battle, entity, *active);
}

static ActiveEffect take_off(Battle *battle, Entity *entity, size_t index, const char *cause) {
    ActiveEffect active = entity->effects.items[index];
    const Effect *effect = effect_rule(battle, &active);
    list_remove(&entity->effects, index, 1);
    stack_drop_waiting(entity, &active, nullptr);
    effect_count_tags(battle, entity, effect, -1);
    event_emit(battle, EFFECT_REMOVED_EVENT(.source = id_of(battle, active.source), .target = entity->id,
                                            .effect = tag_name(battle->rules, effect->tag), .instance = active.instance,
                                            .cause = cause));
    if (effect->cue)
        event_emit(battle, CUE_ENDED_EVENT(.target = entity->id, .cue = tag_name(battle->rules, effect->cue),
                                           .instance = active.instance));
    refresh_attributes(battle, entity, effect);
    return active;
}

void effects_hand_over(Battle *battle, Entity *from, Entity *to) {
    int64_t shift_ms = entity_clock_ms(battle, to) - entity_clock_ms(battle, from);
    for (size_t i = from->effects.count; i-- > 0;) {
        const Effect *effect = effect_rule(battle, &from->effects.items[i]);
        if (!effect->on_field || !entity_can_bear(to, effect) || to->effects.count >= LIMIT_EFFECTS ||
            stack_find(battle, to, &from->effects.items[i]))
            continue;
        ActiveEffect *active = list_push(&to->effects, take_off(battle, from, i, "switched"));
        active->instance = ++battle->last_instance;
        active->ends_ms += active->ends_ms == NEVER ? 0 : shift_ms;
        active->next_tick_ms += active->next_tick_ms == NEVER ? 0 : shift_ms;
        active->last_tick_ms = MAX(active->last_tick_ms + shift_ms, 0);
        effect_count_tags(battle, to, effect, 1);
        put_in_force(battle, to, active, true);
    }
}

void effect_remove(Battle *battle, Entity *entity, size_t index, const char *cause) {
    ActiveEffect active = take_off(battle, entity, index, cause);
    const Effect *effect = effect_rule(battle, &active);
    enqueue_effect_action(battle, effect->on_end, entity, &active);
    if (has_trigger(battle, entity, ON_EFFECT_LOST)) {
        Context *context = effect_context(battle, entity, &active);
        triggers_fire(battle, ON_EFFECT_LOST, entity, entity_of(battle, active.source), context, effect->tag);
    }
}

static void announce_change(Battle *battle, Entity *entity, const ActiveEffect *active) {
    event_emit(battle, EFFECT_CHANGED_EVENT(.state = effect_fields(battle, entity, active)));
    refresh_attributes(battle, entity, effect_rule(battle, active));
}

/* Ends the application that is in force, if another is waiting to take its place. */
static bool give_way(Battle *battle, Entity *entity, ActiveEffect *active) {
    if (!stack_resume(battle, entity, active))
        return false;
    announce_change(battle, entity, active);
    return true;
}

void effect_lose_stacks(Battle *battle, Entity *entity, size_t index, int stacks, const char *cause) {
    ActiveEffect *active = &entity->effects.items[index];
    if (active->stacks <= stacks) {
        effect_remove(battle, entity, index, cause);
        return;
    }
    active->stacks -= stacks;
    announce_change(battle, entity, active);
}

void effect_expire(Battle *battle, Entity *entity, size_t index) {
    ActiveEffect *active = &entity->effects.items[index];
    const Effect *effect = effect_rule(battle, active);
    if (give_way(battle, entity, active))
        return;
    int lost = effect->expiry == EXPIRE_ONE ? 1 : active->stacks;
    if (lost == active->stacks)
        enqueue_effect_action(battle, effect->on_expire, entity, active);
    /* At least 1 ms, or a duration under that could round to nothing. */
    int64_t again_ms =
        active->duration_ms == NEVER
            ? NEVER
            : round_carrying(MAX((double)active->duration_ms + active->duration_rest_ms, 1), &active->end_carry_ms);
    active->ends_ms = entity_clock_after(battle, entity, again_ms);
    effect_lose_stacks(battle, entity, index, lost, "expired");
}

void effects_cleanse(Battle *battle, const Context *context, Entity *entity, Tags queries, int stacks) {
    if (queries.count == 0)
        return;
    budget_charge(battle, (queries.count + entity->effects.count) * OPERATIONS_PER_ITEM);
    for (size_t i = entity->effects.count; i-- > 0;)
        if (effect_matches(battle, effect_rule(battle, &entity->effects.items[i]), queries))
            effect_lose_stacks(battle, entity, i, stacks, "removed");
    list_each (query, &queries)
        gauges_remove(battle, context, entity, battle->rules->tags.items[*query].elements, "removed");
}

void effects_remove_own(Battle *battle, const Context *context, Entity *entity, Tags queries, int stacks) {
    for (size_t i = entity->effects.count; i-- > 0;) {
        ActiveEffect *active = &entity->effects.items[i];
        budget_charge(battle, OPERATIONS_PER_ITEM + entity->waiting_effects.count);
        if (!effect_matches(battle, effect_rule(battle, active), queries))
            continue;
        bool whole = stacks >= active->stacks;
        if (whole)
            stack_drop_waiting(entity, active, &context->source);
        if (active->source == context->source && !(whole && give_way(battle, entity, active)))
            effect_lose_stacks(battle, entity, i, stacks, "removed");
    }
}

void effects_reevaluate(Battle *battle, Entity *entity) {
    for (size_t i = entity->effects.count; i-- > 0;) {
        const Formula *condition = &effect_rule(battle, &entity->effects.items[i])->lasts_while;
        if (!condition->root)
            continue;
        Context *context = effect_context(battle, entity, &entity->effects.items[i]);
        if (!formula_is_true(battle, condition, context) && !give_way(battle, entity, &entity->effects.items[i]))
            effect_remove(battle, entity, i, "lapsed");
    }
}

double effects_absorb_damage(Battle *battle, const Context *hit, Entity *entity, double damage) {
    for (size_t i = 0; i < entity->effects.count && damage > 0; i++) {
        ActiveEffect *active = &entity->effects.items[i];
        if (active->shield <= 0)
            continue;
        const Effect *effect = effect_rule(battle, active);
        Context context = *hit;
        effect_fill_context(battle, entity, active, &context);
        double efficiency = formula_value(battle, &effect->shield_efficiency, &context);
        if (efficiency < EPSILON)
            continue;
        double absorbed = MIN(damage, active->shield * efficiency);
        damage -= absorbed;
        active->shield -= absorbed / efficiency;
        if (active->shield >= EPSILON) {
            event_emit(battle, EFFECT_CHANGED_EVENT(.state = effect_fields(battle, entity, active)));
            continue;
        }
        triggers_fire(battle, ON_SHIELD_BROKEN, entity, entity_of(battle, hit->source), hit, effect->tag);
        if (effect->stack_winner != WINS_STRONGEST || !give_way(battle, entity, active))
            effect_remove(battle, entity, i, "broken");
        i--;
    }
    return damage;
}
