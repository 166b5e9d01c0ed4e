#include "engine/entities/attributes.h"

#include "engine/combat/health.h"
#include "engine/combat/triggers.h"
#include "engine/core/budget.h"
#include "engine/core/chain.h"
#include "engine/core/events.h"
#include "engine/core/units.h"
#include "engine/entities/caps.h"
#include "engine/entities/entity.h"
#include "engine/world/broad_phase.h"
#include "engine/world/move_validation.h"

static double clamp_number(double value) {
    return CLAMP(value, -LIMIT_NUMBER, LIMIT_NUMBER);
}

double modifier_apply(double base, ModifierKind kind, double value, int stacks) {
    double summed = 1 + (value - 1) * stacks;
    switch (kind) {
    case MODIFY_ADD:
        return clamp_number(base + value * stacks);
    case MODIFY_MULTIPLY:
        return clamp_number(base * summed);
    case MODIFY_DIVIDE:
        return fabs(summed) < EPSILON ? base : clamp_number(base / summed);
    case MODIFY_COMPOUND:
        for (; stacks > 0; stacks /= 2, value = clamp_number(value * value))
            base = stacks % 2 ? clamp_number(base * value) : base;
        return base;
    default:
        return value;
    }
}

bool exclusion_covers(Exclusion exclusion, int effect, const Modifier *modifier) {
    for (size_t i = 0; exclusion.feeds && modifier->following && i < G_N_ELEMENTS(exclusion.feeds->words); i++)
        if (exclusion.feeds->words[i] & modifier->following->reads.words[i])
            return true;
    return effect == exclusion.effect;
}

/* As in the Gameplay Ability System: multipliers add up among themselves, and so do divisors. */
static double aggregate(const Battle *battle, const Entity *entity, int attribute, Exclusion exclusion) {
    double sum = entity->base[attribute], multiplier = 1, divisor = 1, compound = 1;
    const double *override = nullptr;
    list_each (active, &entity->effects) {
        const Effect *effect = &battle->rules->effects.items[active->effect];
        for (size_t i = 0; i < effect->modifiers.count; i++) {
            const Modifier *modifier = &effect->modifiers.items[i];
            const double *value = &active->modifiers[i];
            ModifierKind kind = modifier->kind;
            if (modifier->attribute != attribute || !modifier->held ||
                exclusion_covers(exclusion, active->effect, modifier))
                continue;
            if (kind == MODIFY_ADD)
                sum = modifier_apply(sum, kind, *value, active->stacks);
            else if (kind == MODIFY_COMPOUND)
                compound = modifier_apply(compound, kind, *value, active->stacks);
            else if (kind == MODIFY_OVERRIDE)
                override = value;
            else
                *(kind == MODIFY_MULTIPLY ? &multiplier : &divisor) += (*value - 1) * active->stacks;
        }
    }
    return override ? *override : modifier_apply(sum * multiplier, MODIFY_DIVIDE, divisor, 1) * compound;
}

double attribute_clamp(const Battle *battle, const double *values, int attribute, double value) {
    const Attribute *rule = &battle->rules->attributes.items[attribute];
    double max = rule->max_attribute < 0 ? rule->max : values[rule->max_attribute];
    return MAX(rule->min, MIN(value, max));
}

double attribute_compute(Battle *battle, const Entity *entity, int attribute, Exclusion exclusion) {
    budget_charge(battle, entity->effects.count * LIMIT_MODIFIERS + battle->rules->attributes.count);
    return attribute_clamp(battle, entity->attributes, attribute, aggregate(battle, entity, attribute, exclusion));
}

static void refresh(Battle *battle, const Context *cause, Entity *entity, int attribute) {
    const Rules *rules = battle->rules;
    double before = entity->attributes[attribute],
           value = attribute_compute(battle, entity, attribute, (Exclusion){-1, nullptr});
    if (value == before)
        return;
    if (attribute == ATTRIBUTE_SPEED)
        move_allowance_update(battle, entity);
    entity->attributes[attribute] = value;
    if (attribute == ATTRIBUTE_RADIUS)
        broad_phase_update(battle, entity);
    event_emit(battle, ATTRIBUTE_CHANGED_EVENT(.target = entity->id,
                                               .attribute = rules->attributes.items[attribute].name, .value = value));
    chain_mark_dirty(battle, entity);
    triggers_fire_change(battle, entity, cause, attribute, before);
    for (int capped = 0; capped < (int)rules->attributes.count; capped++) {
        if (rules->attributes.items[capped].max_attribute != attribute)
            continue;
        cap_follow_max(battle, entity, capped, before);
        refresh(battle, cause, entity, capped);
    }
}

void attribute_refresh(Battle *battle, Entity *entity, int attribute) {
    refresh(battle, nullptr, entity, attribute);
}

bool attribute_can_change(const Battle *battle, const Entity *entity, int attribute) {
    return battle->rules->attributes.items[attribute].kept ? entity_is_present(entity) : entity_is_alive(entity);
}

void attribute_set(Battle *battle, const Context *context, Entity *entity, int attribute, double base) {
    double change = base - entity->base[attribute];
    if (!attribute_can_change(battle, entity, attribute))
        return;
    if (attribute != ATTRIBUTE_HEALTH) {
        entity->base[attribute] = attribute_clamp(battle, entity->attributes, attribute, base);
        refresh(battle, context, entity, attribute);
    } else if (change > 0) {
        health_gain(battle, context, entity, change);
    } else if (change < 0) {
        health_lose(battle, context, entity, -change, &(DamageEvent){.cause = tag_name(battle->rules, context->cause)});
    }
}

size_t attribute_visible_count(const Battle *battle, const Entity *entity) {
    return character_of(battle, entity)->object ? ATTRIBUTE_RADIUS + 1 : battle->rules->attributes.count;
}
