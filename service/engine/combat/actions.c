/* Carries out the pack's actions. */
#include "engine/engine.h"

static Handle party_in(const Battle *battle, const Context *context, Party party) {
    if (party == PARTY_OWNER)
        return handle_of(entity_master(battle, entity_of(battle, context->source)));
    return party == PARTY_SOURCE ? context->source : context->target;
}

static void delay(Battle *battle, const Action *action, const Context *context) {
    int slot = occupancy_take(&battle->delayed_used, LIMIT_TIMERS);
    if (slot < 0) {
        report_fault(battle, "too_many_timers", action->place);
        return;
    }
    if ((size_t)slot == battle->delayed.count)
        list_add(&battle->delayed, (Task){});
    Task *task = &battle->delayed.items[slot];
    *task = (Task){action->number, true, *context};
    task->context.depth = task->context.rewind_ms = 0;
    const Entity *target = entity_of(battle, context->target);
    if (target)
        task->context.target_seen = position_of(battle, target);
    timer_add(battle, TIMER_ACTION, slot, battle->time_ms + action->delay_ms);
}

static void admit(Battle *battle, const Action *action, const Context *context) {
    if (counter_next(battle, action->limit, entity_of(battle, context->target), context->source) == 0)
        return;
    /* A hit must finish meeting the rows before another begins to. */
    bool waits =
        battle->reacting && (action->type == ACTION_HIT || action->type == ACTION_AREA || action->type == ACTION_REACT);
    (action->delay_ms > 0 ? delay : waits ? enqueue : action_perform)(battle, action, context);
}

void action_start(Battle *battle, const Action *action, const Context *context) {
    if (!action || !within_budget(battle, action->place) || !holds(battle, &action->when, context))
        return;
    if (action->by == PARTY_SOURCE && action->on == PARTY_TARGET) {
        admit(battle, action, context);
        return;
    }
    Context bound = *context;
    bound.source = party_in(battle, context, action->by);
    bound.target = party_in(battle, context, action->on);
    admit(battle, action, &bound);
}

void emit_cue(Battle *battle, const Context *context, TagId cue, double magnitude) {
    if (!cue)
        return;
    const Entity *target = entity_of(battle, context->target);
    Vec3 location = target ? position_of(battle, target) : context->target_seen;
    emit(battle, &(Event){EVENT_CUE, .cue = tag_name(battle->rules, cue), .source = id_of(battle, context->source),
                          .target = target ? target->id : nullptr, .location = &location, .magnitude = magnitude});
}

void action_land(Battle *battle, const Action *action, const Context *context, Entity *target) {
    if (!take_step(battle, context, action->place))
        return;
    Context landed = *context;
    landed.target = target->handle;
    landed.depth++;
    if (action->type == ACTION_HIT && !hit_land(battle, &landed, action, target))
        return;
    landed.rewind_ms = 0;
    action_start(battle, action->then, &landed);
}

static void reach_out(Battle *battle, const Action *action, const Context *context) {
    if (action->reach.delivery.type == DELIVER_AT_ONCE)
        land_within(battle, action, context, place_shape(battle, &action->reach.shape, context));
    else
        volume_launch(battle, action, context);
}

static void displace(Battle *battle, const Action *action, const Context *context, Entity *target, double distance) {
    const Entity *source = entity_of(battle, context->source);
    Vec3 up = battle->rules->up, from = position_of(battle, target);
    Vec3 direction = level_facing(battle, target->facing);
    if (action->type == ACTION_PUSH && source)
        direction = vec_unit(vec_flat(vec_sub(from, position_of(battle, source)), up),
                             vec_unit(vec_flat(source->facing, up), direction));
    move_to(battle, target, action->type == ACTION_PUSH ? MOTION_PUSH : MOTION_DASH,
            vec_along(from, direction, distance), milliseconds(evaluate(battle, &action->duration, context, 0)));
}

static void apply(Battle *battle, const Action *action, const Context *context, Entity *target, double magnitude) {
    int64_t duration_ms = milliseconds(evaluate(battle, &action->duration, context, 0));
    if (duration_ms > 0 || !action->duration.root)
        effect_apply(battle, context, target,
                     (Application){action->subject,
                                   action->stacks,
                                   {action->amount.root != nullptr, magnitude},
                                   duration_ms,
                                   action->reset_period});
}

static void attach(Battle *battle, const Action *action, const Context *context, Entity *target, double amount) {
    Context offer = context_of(nullptr, target);
    offer.source = context->source;
    offer.element = action->subject;
    /* What an entity gives itself passes its immunities, as an innate element does. */
    if (context->source == target->handle || !hit_is_resisted(battle, &offer, target))
        gauge_attach(battle, context, target,
                     (Attachment){action->subject, amount, amount, evaluate(battle, &action->decay, context, -1), 0});
}

static void act_on_living(Battle *battle, const Action *action, const Context *context, Entity *target) {
    double amount = evaluate(battle, &action->amount, context, 0);
    switch (action->type) {
    case ACTION_APPLY:
        apply(battle, action, context, target, amount);
        break;
    case ACTION_REMOVE:
        cleanse(battle, context, target, action->tags, action->stacks);
        break;
    case ACTION_ATTACH:
        attach(battle, action, context, target, MAX(amount, 0));
        break;
    case ACTION_DRAIN:
        list_each (element, &action->elements)
            gauge_take(battle, context, target, *element, amount, "drained");
        break;
    case ACTION_REACT:
        gauge_react(battle, context, target, action->subject);
        break;
    case ACTION_HEAL:
        health_gain(battle, context, target, amount);
        break;
    case ACTION_CHANGE:
        attribute_set(battle, context, target, action->subject, target->base[action->subject] + amount);
        break;
    case ACTION_DESPAWN:
        if (target->owner)
            entity_remove(battle, target, "despawned");
        break;
    case ACTION_DASH:
    case ACTION_PUSH:
        displace(battle, action, context, target, amount);
        break;
    case ACTION_INTERRUPT:
        cast_interrupt(battle, target, "interrupted");
        break;
    case ACTION_THREAT:
        add_threat(battle, target, entity_of(battle, context->source), amount);
        break;
    default:
        break;
    }
}

static void start_deeper(Battle *battle, const Action *action, const Context *context, Handle target) {
    Context deeper = *context;
    deeper.depth++;
    deeper.target = target;
    action_start(battle, action, &deeper);
}

void action_perform(Battle *battle, const Action *action, const Context *context) {
    if (!take_step(battle, context, action->place))
        return;
    Entity *target = entity_of(battle, context->target);
    int outer_depth = battle->depth;
    battle->depth = context->depth;
    switch (action->type) {
    case ACTION_GROUP:
        charge(battle, action->children.count * OPERATIONS_AN_ITEM);
        list_each (child, &action->children)
            action_start(battle, *child, context);
        break;
    case ACTION_RUN:
        start_deeper(battle, battle->rules->scripts.items[action->subject], context, context->target);
        break;
    case ACTION_HIT:
    case ACTION_AREA:
        reach_out(battle, action, context);
        break;
    case ACTION_CUE:
        emit_cue(battle, context, (TagId)action->subject, evaluate(battle, &action->amount, context, 0));
        break;
    case ACTION_SPAWN:
        if ((target = entity_spawn(battle, action, context)))
            start_deeper(battle, action->then, context, target->handle);
        break;
    case ACTION_REVIVE:
        if (target)
            revive(battle, target, entity_of(battle, context->source), evaluate(battle, &action->amount, context, 1));
        break;
    default:
        if (is_alive(target))
            act_on_living(battle, action, context, target);
    }
    battle->depth = outer_depth;
}
