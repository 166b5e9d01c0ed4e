#include "engine/entities/lives.h"

#include "engine/core/budget.h"
#include "engine/entities/entity.h"
#include "engine/world/movement.h"

void life_note_end(Battle *battle, Entity *entity) {
    entity->last_life.position = position_of(battle, entity);
    entity->last_life.timer_order = battle->timers.last_order;
}

static void detach_context(Context *context, const Entity *entity) {
    if (context->target == entity->handle)
        context->target = 0;
    if (context->former_target == entity->handle)
        context->former_target = 0;
    if (context->applier == entity->handle && !context->applier_past_team)
        context->applier_past_team = (int16_t)(entity->team + 1);
    if (context->source == entity->handle && !is_past_life(context, entity->handle)) {
        context->past = entity->handle;
        context->past_team = (int16_t)entity->team;
    }
}

static void detach_timers(Battle *battle, const Entity *entity, const Entity *reviver) {
    PendingTimers timers = timers_pending(&battle->timers);
    budget_charge(battle, timers.count);
    list_each (timer, &timers) {
        if (timer->kind != TIMER_ACTION)
            continue;
        Context *context = delayed_action_context(&battle->delayed, timer->slot);
        if (!reviver || context->source != reviver->handle || timer->order <= entity->last_life.timer_order)
            detach_context(context, entity);
    }
    list_each (volume, &battle->volumes.slots)
        if ((*volume)->instance)
            detach_context(&(*volume)->context, entity);
}

/* The entity's own queued actions, such as its other `death` triggers, belong with the one that revived it. */
static void detach_queued(Battle *battle, const Entity *entity, const Entity *reviver) {
    budget_charge(battle, battle->chain.queue.count);
    list_each (pending, &battle->chain.queue) {
        Context *context = &pending->context;
        if (context->target == entity->handle && context->source != entity->handle &&
            context->source != handle_of(reviver)) {
            context->target = 0;
            context->target_position = entity->last_life.position;
        }
    }
}

static void detach_other(Battle *battle, Entity *other, const Entity *entity, const Entity *reviver) {
    budget_charge(battle, other->attackers.count + other->effects.count);
    if (other->cast.input.target == entity->handle && other != reviver)
        other->cast.input.target = 0;
    if (other->queued.input.target == entity->handle && other != reviver)
        other->queued.input.target = 0;
    list_each (attacker, &other->attackers)
        if (attacker->source == entity->handle)
            attacker->threat = 0;
    list_each (active, &other->effects)
        active->origin.past |= active->source == entity->handle;
    list_each (waiting, &other->waiting_effects)
        waiting->origin.past |= waiting->source == entity->handle;
}

void life_begin_next(Battle *battle, Entity *entity, const Entity *reviver) {
    entity->last_life.next_ms = battle->time_ms;
    entity->marks.count = 0;
    detach_timers(battle, entity, reviver);
    detach_queued(battle, entity, reviver);
    list_each (other, &battle->entities)
        if (*other != entity && (*other)->life != LIFE_VACANT)
            detach_other(battle, *other, entity, reviver);
}
