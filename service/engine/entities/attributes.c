/* An entity's attributes, as its effects leave them. */
#include "engine/engine.h"

static double bounded(double value) {
    return CLAMP(value, -LIMIT_NUMBER, LIMIT_NUMBER);
}

double modified(double base, ModifierKind kind, double value, int stacks) {
    double summed = 1 + (value - 1) * stacks;
    switch (kind) {
    case MODIFY_ADD:
        return bounded(base + value * stacks);
    case MODIFY_MULTIPLY:
        return bounded(base * summed);
    case MODIFY_DIVIDE:
        return fabs(summed) < EPSILON ? base : bounded(base / summed);
    case MODIFY_COMPOUND:
        for (; stacks > 0; stacks /= 2, value = bounded(value * value))
            base = stacks % 2 ? bounded(base * value) : base;
        return base;
    default:
        return value;
    }
}

/* As in the Gameplay Ability System: multipliers add up among themselves, and so do divisors. */
static double aggregate(const Battle *battle, const Entity *entity, int attribute) {
    double sum = entity->base[attribute], multiplier = 1, divisor = 1, compound = 1;
    const double *override = nullptr;
    list_each (active, &entity->effects) {
        const Effect *effect = &battle->rules->effects.items[active->effect];
        for (size_t i = 0; i < effect->modifiers.count && !effect->period_ms; i++) {
            const double *value = &active->modifiers[i];
            ModifierKind kind = effect->modifiers.items[i].kind;
            if (effect->modifiers.items[i].attribute != attribute)
                continue;
            if (kind == MODIFY_ADD)
                sum = modified(sum, kind, *value, active->stacks);
            else if (kind == MODIFY_COMPOUND)
                compound = modified(compound, kind, *value, active->stacks);
            else if (kind == MODIFY_OVERRIDE)
                override = value;
            else
                *(kind == MODIFY_MULTIPLY ? &multiplier : &divisor) += (*value - 1) * active->stacks;
        }
    }
    return override ? *override : modified(sum * multiplier, MODIFY_DIVIDE, divisor, 1) * compound;
}

double attribute_bounded(const Battle *battle, const double *values, int attribute, double value) {
    const Attribute *rule = &battle->rules->attributes.items[attribute];
    double max = rule->max_attribute < 0 ? rule->max : values[rule->max_attribute];
    return MAX(rule->min, MIN(value, max));
}

void attribute_refresh(Battle *battle, Entity *entity, int attribute) {
    const Rules *rules = battle->rules;
    charge(battle, entity->effects.count * LIMIT_MODIFIERS + rules->attributes.count);
    double value = attribute_bounded(battle, entity->attributes, attribute, aggregate(battle, entity, attribute));
    if (value == entity->attributes[attribute])
        return;
    if (attribute == ATTRIBUTE_SPEED)
        stride_settle(battle, entity);
    entity->attributes[attribute] = value;
    if (attribute == ATTRIBUTE_RADIUS)
        space_update(battle, entity);
    emit(battle, &(Event){EVENT_ATTRIBUTE_CHANGED, .target = entity->id,
                          .attribute = rules->attributes.items[attribute].name, .value = value});
    unsettle(battle, entity);
    for (int capped = 0; capped < (int)rules->attributes.count; capped++) {
        if (rules->attributes.items[capped].max_attribute != attribute)
            continue;
        entity->base[capped] = attribute_bounded(battle, entity->attributes, capped, entity->base[capped]);
        attribute_refresh(battle, entity, capped);
    }
}

void attribute_set(Battle *battle, const Context *context, Entity *entity, int attribute, double base) {
    double change = base - entity->base[attribute];
    if (!is_alive(entity))
        return;
    if (attribute != ATTRIBUTE_HEALTH) {
        entity->base[attribute] = attribute_bounded(battle, entity->attributes, attribute, base);
        attribute_refresh(battle, entity, attribute);
    } else if (change > 0) {
        health_gain(battle, context, entity, change);
    } else if (change < 0) {
        health_lose(battle, context, entity, -change, &(Event){.cause = tag_name(battle->rules, context->cause)});
    }
}
