#include "engine/combat/modifiers.h"

#include "engine/core/budget.h"
#include "engine/core/formulas.h"
#include "engine/entities/attributes.h"
#include "engine/entities/entity.h"

typedef struct {
    double *attribute;
    double value;
} RealValue;

/* Attributes are overwritten while a formula is evaluated, which costs other formulas nothing. */
typedef LIST(RealValue) RealValues;

static void exclude_from(Battle *battle, Entity *entity, Exclusion exclusion, RealValues *real) {
    const Effect *effects = battle->rules->effects.items;
    if (!entity || (!exclusion.feeds && entity->tag_counts[effects[exclusion.effect].tag] == 0))
        return;
    budget_charge(battle, entity->effects.count * LIMIT_MODIFIERS);
    list_each (active, &entity->effects) {
        list_each (modifier, &effects[active->effect].modifiers) {
            if (!modifier->held || !exclusion_covers(exclusion, active->effect, modifier))
                continue;
            double *attribute = &entity->attributes[modifier->attribute];
            list_add(real, (RealValue){attribute, *attribute});
            *attribute = attribute_compute(battle, entity, modifier->attribute, exclusion);
        }
    }
}

static double evaluate_without(Battle *battle, const Formula *formula, const Context *context, Exclusion exclusion) {
    if (!formula->root || formula->root->operation == OP_NUMBER)
        return formula_value(battle, formula, context);
    RealValues real = {};
    Entity *target = entity_of(battle, context->target), *source = entity_of(battle, context->source),
           *owner = entity_owner_or_self(battle, source);
    exclude_from(battle, target, exclusion, &real);
    if (source != target)
        exclude_from(battle, source, exclusion, &real);
    if (owner != source && owner != target)
        exclude_from(battle, owner, exclusion, &real);
    double value = formula_value(battle, formula, context);
    for (size_t i = real.count; i-- > 0;)
        *real.items[i].attribute = real.items[i].value;
    list_free(&real);
    return value;
}

double magnitude_evaluate(Battle *battle, int effect, const Formula *magnitude, const Context *context) {
    return evaluate_without(battle, magnitude, context, (Exclusion){effect, nullptr});
}

static double evaluate_modifier(Battle *battle, int effect, const Modifier *modifier, const Context *context) {
    return evaluate_without(battle, &modifier->value, context,
                            (Exclusion){effect, modifier->following ? &modifier->following->feeds : nullptr});
}

void modifiers_capture(Battle *battle, const Entity *entity, ActiveEffect *active) {
    const Effect *effect = effect_rule(battle, active);
    if (effect->modifiers.count == 0 && !effect->shield.root)
        return;
    Context *context = effect_context(battle, entity, active);
    for (size_t i = 0; i < effect->modifiers.count; i++)
        active->modifiers[i] = evaluate_modifier(battle, active->effect, &effect->modifiers.items[i], context);
    double shield = magnitude_evaluate(battle, active->effect, &effect->shield, context);
    active->shield = MAX(shield, 0);
}

/* Whether a modifier after `index` changes the same attribute, or its maximum. */
static bool is_changed_later(const Battle *battle, const Effect *effect, size_t index) {
    int attribute = effect->modifiers.items[index].attribute;
    for (size_t i = index + 1; i < effect->modifiers.count; i++) {
        const Modifier *later = &effect->modifiers.items[i];
        if (!later->held && (later->attribute == attribute ||
                             later->attribute == battle->rules->attributes.items[attribute].max_attribute))
            return true;
    }
    return false;
}

/* Bounds apply to the outcome of all the modifiers, so a value that is out of bounds waits for those that follow. */
void modifiers_execute(Battle *battle, Entity *entity, ActiveEffect active) {
    const Effect *effect = effect_rule(battle, &active);
    const Modifier *modifiers = effect->modifiers.items;
    if (effect->modifiers.count == 0)
        return;
    Context *context = effect_context(battle, entity, &active);
    MaybeNumber waiting[LIMIT_MODIFIERS] = {};
    for (size_t i = 0; i < effect->modifiers.count; i++) {
        int attribute = modifiers[i].attribute;
        if (modifiers[i].held)
            continue;
        double base = entity->base[attribute];
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (waiting[earlier].given && modifiers[earlier].attribute == attribute) {
                base = waiting[earlier].value;
                waiting[earlier].given = false;
            }
        }
        double value = modifiers[i].following ? evaluate_modifier(battle, active.effect, &modifiers[i], context)
                                              : active.modifiers[i];
        base = modifier_apply(base, modifiers[i].kind, value, active.stacks);
        bool in_bounds = base == attribute_clamp(battle, entity->attributes, attribute, base) &&
                         (attribute != ATTRIBUTE_HEALTH || base > 0);
        if (!in_bounds && is_changed_later(battle, effect, i))
            waiting[i] = (MaybeNumber){true, base};
        else
            attribute_set(battle, context, entity, attribute, base);
    }
    for (size_t i = 0; i < effect->modifiers.count; i++)
        if (waiting[i].given)
            attribute_set(battle, context, entity, modifiers[i].attribute, waiting[i].value);
}

static void follow_inputs(Battle *battle, Entity *bearer, ActiveEffect *active) {
    const Effect *effect = effect_rule(battle, active);
    for (size_t i = 0; i < effect->modifiers.count; i++) {
        const Modifier *modifier = &effect->modifiers.items[i];
        if (!modifier->following || !modifier->held || !budget_check(battle, modifier->value.place))
            continue;
        Entity *source = entity_of(battle, active->source), *owner = entity_owner_or_self(battle, source);
        if (source && modifier->following->reads_source) {
            source->followed |= source != bearer;
            owner->followed |= owner != bearer;
        }
        Context *context = effect_context(battle, bearer, active);
        double value = evaluate_modifier(battle, active->effect, modifier, context);
        if (value == active->modifiers[i])
            continue;
        active->modifiers[i] = value;
        attribute_refresh(battle, bearer, modifier->attribute);
    }
}

/* For the effects that `changed`, or something that it spawned, has put on others. */
static void follow_source(Battle *battle, Entity *changed) {
    size_t examined = battle->entities.count;
    changed->followed = false;
    list_each (slot, &battle->entities) {
        if (*slot == changed)
            continue;
        examined += (*slot)->effects.count;
        list_each (active, &(*slot)->effects)
            if (active->source == changed->handle ||
                entity_owner_or_self(battle, entity_of(battle, active->source)) == changed)
                follow_inputs(battle, *slot, active);
    }
    budget_charge(battle, examined);
}

/* A change adds to the list. That ends, since no modifier depends on itself; a loop through a maximum is ended by the
 * chain's budget. */
void modifiers_follow(Battle *battle) {
    for (size_t i = 0; i < battle->chain.changed.count; i++) {
        Entity *entity = battle->chain.changed.items[i];
        entity->changed = false;
        budget_charge(battle, entity->effects.count * LIMIT_MODIFIERS);
        list_each (active, &entity->effects)
            follow_inputs(battle, entity, active);
        if (entity->followed)
            follow_source(battle, entity);
    }
    battle->chain.changed.count = 0;
}
