#include "engine/combat/stacking.h"

#include "engine/combat/modifiers.h"
#include "engine/core/budget.h"
#include "engine/entities/entity.h"
#include "rules/period.h"

ActiveEffect *stack_find(const Battle *battle, Entity *entity, const ActiveEffect *incoming) {
    StackBy by = effect_rule(battle, incoming)->stack_by;
    if (by == STACK_BY_NONE)
        return nullptr;
    list_each (active, &entity->effects)
        if (active->effect == incoming->effect && (by == STACK_BY_TARGET || active->source == incoming->source))
            return active;
    return nullptr;
}

static bool takes_over(const Effect *effect, const ActiveEffect *newer, const ActiveEffect *older) {
    if (effect->stack_winner == WINS_NEWEST || newer->magnitude > older->magnitude)
        return true;
    return newer->magnitude == older->magnitude && (newer->source == older->source || newer->ends_ms >= older->ends_ms);
}

/* Where the strongest wins, one source's application may end early and leave another's. */
static bool are_independent(const Effect *effect, const ActiveEffect *a, const ActiveEffect *b) {
    return effect->stack_winner == WINS_STRONGEST && a->source != b->source;
}

static bool may_outlast(const Effect *effect, const ActiveEffect *loser, const ActiveEffect *winner) {
    return loser->ends_ms > winner->ends_ms || are_independent(effect, loser, winner);
}

static bool is_same_strength(const Effect *effect, const ActiveEffect *a, const ActiveEffect *b) {
    for (size_t i = 0; i < effect->modifiers.count; i++)
        if (a->modifiers[i] != b->modifiers[i])
            return false;
    return a->magnitude == b->magnitude && a->shield == b->shield;
}

/* The instance, the count and the ticks belong to the stack, and the rest to the application. */
static ActiveEffect in_stack(ActiveEffect application, const ActiveEffect *stack) {
    application.instance = stack->instance;
    application.stacks = stack->stacks;
    application.ticks = stack->ticks;
    application.next_tick_ms = stack->next_tick_ms;
    application.last_tick_ms = stack->last_tick_ms;
    application.tick_carry_ms = stack->tick_carry_ms;
    return application;
}

/* Drops the waiting applications that can no longer come into force, and gives whether `incoming` can. */
static bool prune_waiting(Battle *battle, Entity *entity, const ActiveEffect *incoming) {
    bool needed = true;
    budget_charge(battle, entity->waiting_effects.count);
    for (size_t i = entity->waiting_effects.count; i-- > 0;) {
        const ActiveEffect *waiting = &entity->waiting_effects.items[i];
        if (waiting->instance != incoming->instance)
            continue;
        const Effect *effect = effect_rule(battle, incoming);
        bool beaten = takes_over(effect, incoming, waiting);
        needed &= beaten || may_outlast(effect, incoming, waiting);
        if (waiting->ends_ms <= entity_clock_ms(battle, entity) || (beaten && !may_outlast(effect, waiting, incoming)))
            list_remove(&entity->waiting_effects, i, 1);
    }
    return needed;
}

/* Those that could resume only after an early end leave half of the room to those that are sure to. */
static void add_waiting(Battle *battle, Entity *entity, const ActiveEffect *loser, const ActiveEffect *winner) {
    const Effect *effect = effect_rule(battle, loser);
    bool sure = loser->ends_ms > winner->ends_ms;
    if (!may_outlast(effect, loser, winner))
        return;
    if (entity->waiting_effects.count < (sure ? LIMIT_EFFECTS : LIMIT_EFFECTS / 2))
        list_add(&entity->waiting_effects, *loser);
    else if (sure)
        chain_report_fault(battle, "too_many_effects", tag_name(battle->rules, effect->tag));
}

static int64_t stack_end_ms(const Entity *entity, const ActiveEffect *active) {
    int64_t end_ms = active->ends_ms;
    list_each (waiting, &entity->waiting_effects)
        if (waiting->instance == active->instance)
            end_ms = MAX(end_ms, waiting->ends_ms);
    return end_ms;
}

void stack_join(Battle *battle, Entity *entity, ActiveEffect *active, ActiveEffect incoming, bool reset_period) {
    const Effect *effect = effect_rule(battle, active);
    int limit = effect_field(battle, entity, &incoming, stack_limit);
    active->stacks = MIN(active->stacks + incoming.stacks, limit);
    if ((reset_period || effect->reset_period) && effect->period_ms) {
        active->tick_carry_ms = 0;
        active->last_tick_ms = entity_clock_ms(battle, entity);
        active->next_tick_ms = entity_clock_ms(battle, entity) +
                               round_carrying(effect_field(battle, entity, active, period_ms), &active->tick_carry_ms);
    }
    if (effect->restart) {
        incoming.instance = active->instance;
        incoming.stacks = active->stacks;
        *active = in_stack(*active, &incoming);
    }
    incoming = in_stack(incoming, active);
    if (!effect->refresh) {
        incoming.ends_ms = MIN(incoming.ends_ms, stack_end_ms(entity, active));
        incoming.duration_ms = active->duration_ms;
        incoming.duration_rest_ms = active->duration_rest_ms;
    }
    modifiers_capture(battle, entity, &incoming);
    if (is_same_strength(effect, &incoming, active) && !are_independent(effect, &incoming, active))
        incoming.ends_ms = MAX(incoming.ends_ms, active->ends_ms);
    bool needed = prune_waiting(battle, entity, &incoming);
    if (takes_over(effect, &incoming, active)) {
        add_waiting(battle, entity, active, &incoming);
        *active = incoming;
    } else if (needed) {
        add_waiting(battle, entity, &incoming, active);
    }
}

bool stack_resume(Battle *battle, Entity *entity, ActiveEffect *active) {
    const ActiveEffect *best = nullptr;
    list_each (waiting, &entity->waiting_effects)
        if (waiting->instance == active->instance && waiting->ends_ms > entity_clock_ms(battle, entity) &&
            (!best || takes_over(effect_rule(battle, active), waiting, best)))
            best = waiting;
    if (!best) {
        stack_drop_waiting(entity, active, nullptr);
        return false;
    }
    *active = in_stack(*best, active);
    size_t index = (size_t)(best - entity->waiting_effects.items);
    list_remove(&entity->waiting_effects, index, 1);
    return true;
}

void stack_drop_waiting(Entity *entity, const ActiveEffect *active, const Handle *source) {
    for (size_t i = entity->waiting_effects.count; i-- > 0;) {
        const ActiveEffect *waiting = &entity->waiting_effects.items[i];
        if (waiting->instance == active->instance && (!source || waiting->source == *source))
            list_remove(&entity->waiting_effects, i, 1);
    }
}
