/* Effects on entities: applying, stacking, ticking and ending. */
#include "engine/engine.h"

static const Effect *rule_of(const Battle *battle, const ActiveEffect *active) {
    return &battle->rules->effects.items[active->effect];
}

void effect_count_tags(const Battle *battle, Entity *entity, const Effect *effect, int change) {
    count_tag(battle, entity, effect->tag, change);
    count_tags(battle, entity, effect->grants, change);
}

void effect_describe(const Battle *battle, const ActiveEffect *active, Context *context) {
    context->cause = rule_of(battle, active)->tag;
    context->values[VALUE_EFFECT_STACKS] = active->stacks;
    context->values[VALUE_EFFECT_MAGNITUDE] = active->magnitude;
    context->values[VALUE_EFFECT_TICK] = (double)active->ticks;
    context->values[VALUE_EFFECT_SINCE_TICK] = seconds(battle->time_ms - active->last_tick_ms);
}

static inline Context context_in(const Battle *battle, const Entity *entity, const ActiveEffect *active) {
    Context context = context_of(nullptr, entity);
    context.source = active->source;
    context.depth = battle->depth;
    effect_describe(battle, active, &context);
    return context;
}

static void enqueue_own(Battle *battle, const Action *action, const Entity *entity, const ActiveEffect *active) {
    if (!action)
        return;
    Context context = context_in(battle, entity, active);
    enqueue_checked(battle, action, &context);
}

Event effect_event(const Battle *battle, const Entity *entity, const ActiveEffect *active) {
    const Effect *effect = rule_of(battle, active);
    return (Event){EVENT_EFFECT_APPLIED,
                   .source = id_of(battle, active->source),
                   .target = entity->id,
                   .effect = tag_name(battle->rules, effect->tag),
                   .cue = tag_name(battle->rules, effect->cue),
                   .instance = active->instance,
                   .stacks = active->stacks,
                   .duration_ms = time_left_ms(battle, active->ends_ms),
                   .magnitude = active->magnitude,
                   .shield = active->shield};
}

static void tell(Battle *battle, EventType type, const Entity *entity, const ActiveEffect *active, const char *cause) {
    Event event = effect_event(battle, entity, active);
    event.type = type;
    event.cause = cause;
    emit(battle, &event);
}

/* Follows a change in one of the entity's effects. */
static void refresh_attributes(Battle *battle, Entity *entity, const Effect *effect) {
    charge(battle, effect->grants.count * OPERATIONS_AN_ITEM);
    list_each (modifier, &effect->modifiers)
        attribute_refresh(battle, entity, modifier->attribute);
    unsettle(battle, entity);
}

static bool effect_matches(Battle *battle, const Effect *effect, Tags queries) {
    const Rules *rules = battle->rules;
    if (queries.count == 0)
        return false;
    charge(battle, (effect->tags.count + effect->grants.count + 1) * queries.count);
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
        if (effect_matches(battle, effect, rule_of(battle, active)->immune_to))
            return true;
    return borne_tag(entity, effect->blocked_by) ||
           effect_matches(battle, effect, character_of(battle, entity)->immune_to);
}

/* Instant and periodic modifiers change base values for good. `active` is a copy, since the bearer may die. */
static void execute_modifiers(Battle *battle, Entity *entity, ActiveEffect active) {
    const Effect *effect = rule_of(battle, &active);
    Context context = context_in(battle, entity, &active);
    for (size_t i = 0; i < effect->modifiers.count; i++) {
        const Modifier *modifier = &effect->modifiers.items[i];
        attribute_set(battle, &context, entity, modifier->attribute,
                      modified(entity->base[modifier->attribute], modifier->kind, active.modifiers[i], active.stacks));
    }
}

/* Magnitudes are worked out once, when the effect is applied, so they keep the source's attributes of that time. */
static void capture(Battle *battle, const Entity *entity, ActiveEffect *active) {
    const Effect *effect = rule_of(battle, active);
    if (effect->modifiers.count == 0 && !effect->shield.root)
        return;
    Context context = context_in(battle, entity, active);
    for (size_t i = 0; i < effect->modifiers.count; i++)
        active->modifiers[i] = evaluate(battle, &effect->modifiers.items[i].value, &context, 0);
    double shield = evaluate(battle, &effect->shield, &context, 0);
    active->shield = MAX(shield, 0);
}

static ActiveEffect *find_stack(Entity *entity, const Effect *effect, const ActiveEffect *fresh) {
    if (effect->stack_by == STACK_NEVER)
        return nullptr;
    list_each (active, &entity->effects)
        if (active->effect == fresh->effect && (effect->stack_by == STACK_BY_TARGET || active->source == fresh->source))
            return active;
    return nullptr;
}

static void stack(Battle *battle, ActiveEffect *active, const ActiveEffect *fresh, bool reset_period) {
    const Effect *effect = rule_of(battle, active);
    active->stacks = MIN(active->stacks + fresh->stacks, effect->stack_limit);
    active->source = fresh->source;
    active->magnitude = fresh->magnitude;
    if (effect->refresh) {
        active->duration_ms = fresh->duration_ms;
        active->ends_ms = MAX(active->ends_ms, fresh->ends_ms);
    }
    if ((reset_period || effect->reset_period) && effect->period_ms) {
        active->last_tick_ms = battle->time_ms;
        active->next_tick_ms = battle->time_ms + effect->period_ms;
    }
}

static void hold(Battle *battle, Entity *entity, const ActiveEffect *fresh, bool reset_period) {
    const Effect *effect = rule_of(battle, fresh);
    ActiveEffect *active = find_stack(entity, effect, fresh);
    bool first = !active;
    if (active) {
        stack(battle, active, fresh, reset_period);
    } else if (entity->effects.count < LIMIT_EFFECTS) {
        active = list_push(&entity->effects, *fresh);
        active->instance = ++battle->last_instance;
        effect_count_tags(battle, entity, effect, 1);
    } else {
        report_fault(battle, "too_many_effects", tag_name(battle->rules, effect->tag));
        return;
    }
    capture(battle, entity, active);
    tell(battle, EVENT_EFFECT_APPLIED, entity, active, nullptr);
    if (first && effect->cue) {
        Vec3 location = position_of(battle, entity);
        emit(battle, &(Event){EVENT_CUE, .cue = tag_name(battle->rules, effect->cue),
                              .source = id_of(battle, active->source), .target = entity->id, .location = &location,
                              .magnitude = active->magnitude, .lasting = &first, .instance = active->instance});
    }
    refresh_attributes(battle, entity, effect);
    enqueue_own(battle, effect->on_apply, entity, active);
}

/* 0 where diminishing returns have left nothing. */
static int64_t duration_of(Battle *battle, Entity *entity, const ActiveEffect *fresh, int64_t asked_ms) {
    const Effect *effect = rule_of(battle, fresh);
    if (!asked_ms && effect->span == EFFECT_INFINITE)
        return NEVER;
    Context context = context_in(battle, entity, fresh);
    double duration = asked_ms ? seconds(asked_ms) : evaluate(battle, &effect->duration, &context, 0);
    return milliseconds(duration * counter_next(battle, effect->diminish, entity, fresh->source));
}

void effect_apply(Battle *battle, const Context *context, Entity *entity, Application application) {
    const Effect *effect = &battle->rules->effects.items[application.effect];
    charge(battle, effect->requires.count + effect->blocked_by.count + entity->effects.count);
    if (!is_alive(entity) || missing_tag(entity, effect->requires))
        return;
    ActiveEffect fresh = {.effect = application.effect,
                          .stacks = MIN(application.stacks, effect->stack_limit),
                          .source = context->source,
                          .last_tick_ms = battle->time_ms};
    bool immune = is_immune(battle, entity, effect);
    if (!immune)
        fresh.magnitude = application.magnitude.given ? application.magnitude.value
                                                      : evaluate(battle, &effect->magnitude, context, 1);
    if (immune || (effect->span != EFFECT_INSTANT &&
                   !(fresh.duration_ms = duration_of(battle, entity, &fresh, application.duration_ms)))) {
        emit(battle, &(Event){EVENT_IMMUNE, .source = id_of(battle, context->source), .target = entity->id,
                              .effect = tag_name(battle->rules, effect->tag)});
        return;
    }
    cleanse(battle, context, entity, effect->removes, LIMIT_STACKS);
    if (effect->span != EFFECT_INSTANT) {
        fresh.ends_ms = later(battle, fresh.duration_ms);
        fresh.next_tick_ms = effect->period_ms ? battle->time_ms + effect->first_tick_ms : NEVER;
        hold(battle, entity, &fresh, application.reset_period);
        return;
    }
    capture(battle, entity, &fresh);
    Context own = context_in(battle, entity, &fresh);
    emit_cue(battle, &own, effect->cue, fresh.magnitude);
    execute_modifiers(battle, entity, fresh);
    enqueue_checked(battle, effect->on_apply, &own);
}

void effect_tick(Battle *battle, Entity *entity, size_t index) {
    ActiveEffect *active = &entity->effects.items[index];
    const Effect *effect = rule_of(battle, active);
    active->ticks++;
    enqueue_own(battle, effect->on_tick, entity, active);
    active->last_tick_ms = battle->time_ms;
    active->next_tick_ms += effect->period_ms;
    if (effect->modifiers.count > 0)
        execute_modifiers(battle, entity, *active);
}

void effect_remove(Battle *battle, Entity *entity, size_t index, const char *cause) {
    ActiveEffect active = entity->effects.items[index];
    const Effect *effect = rule_of(battle, &active);
    list_remove(&entity->effects, index, 1);
    effect_count_tags(battle, entity, effect, -1);
    tell(battle, EVENT_EFFECT_REMOVED, entity, &active, cause);
    if (effect->cue)
        tell(battle, EVENT_CUE_ENDED, entity, &active, nullptr);
    refresh_attributes(battle, entity, effect);
    enqueue_own(battle, effect->on_end, entity, &active);
}

static void lose_stacks(Battle *battle, Entity *entity, size_t index, int stacks, const char *cause) {
    ActiveEffect *active = &entity->effects.items[index];
    if (active->stacks <= stacks) {
        effect_remove(battle, entity, index, cause);
        return;
    }
    active->stacks -= stacks;
    tell(battle, EVENT_EFFECT_CHANGED, entity, active, nullptr);
    refresh_attributes(battle, entity, rule_of(battle, active));
}

void effect_expire(Battle *battle, Entity *entity, size_t index) {
    ActiveEffect *active = &entity->effects.items[index];
    const Effect *effect = rule_of(battle, active);
    int lost = effect->expiry == EXPIRE_ONE ? 1 : active->stacks;
    if (lost == active->stacks)
        enqueue_own(battle, effect->on_expire, entity, active);
    active->ends_ms = later(battle, active->duration_ms);
    lose_stacks(battle, entity, index, lost, "expired");
}

void cleanse(Battle *battle, const Context *context, Entity *entity, Tags queries, int stacks) {
    if (queries.count == 0)
        return;
    charge(battle, (queries.count + entity->effects.count) * OPERATIONS_AN_ITEM);
    for (size_t i = entity->effects.count; i-- > 0;)
        if (effect_matches(battle, rule_of(battle, &entity->effects.items[i]), queries))
            lose_stacks(battle, entity, i, stacks, "removed");
    list_each (query, &queries)
        gauges_remove(battle, context, entity, battle->rules->tags.items[*query].elements, "removed");
}

void effects_settle(Battle *battle, Entity *entity) {
    for (size_t i = entity->effects.count; i-- > 0;) {
        const Formula *condition = &rule_of(battle, &entity->effects.items[i])->lasts_while;
        if (!condition->root)
            continue;
        Context context = context_in(battle, entity, &entity->effects.items[i]);
        if (!holds(battle, condition, &context))
            effect_remove(battle, entity, i, "lapsed");
    }
}

double shields_absorb(Battle *battle, const Context *hit, Entity *entity, double damage) {
    for (size_t i = 0; i < entity->effects.count && damage > 0; i++) {
        ActiveEffect *active = &entity->effects.items[i];
        if (active->shield <= 0)
            continue;
        const Effect *effect = rule_of(battle, active);
        Context context = *hit;
        effect_describe(battle, active, &context);
        double efficiency = evaluate(battle, &effect->shield_efficiency, &context, 1);
        if (efficiency < EPSILON)
            continue;
        double absorbed = MIN(damage, active->shield * efficiency);
        damage -= absorbed;
        active->shield -= absorbed / efficiency;
        if (active->shield >= EPSILON) {
            tell(battle, EVENT_EFFECT_CHANGED, entity, active, nullptr);
            continue;
        }
        fire(battle, ON_SHIELD_BROKEN, entity, entity_of(battle, hit->source), hit, effect->tag);
        effect_remove(battle, entity, i--, "broken");
    }
    return damage;
}
