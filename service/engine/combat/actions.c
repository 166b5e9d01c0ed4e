#include "engine/combat/actions.h"

#include "base/random.h"
#include "engine/combat/counters.h"
#include "engine/combat/delayed_actions.h"
#include "engine/combat/effects.h"
#include "engine/combat/gauges.h"
#include "engine/combat/health.h"
#include "engine/combat/hits.h"
#include "engine/combat/modifiers.h"
#include "engine/combat/reactions.h"
#include "engine/core/budget.h"
#include "engine/core/chain.h"
#include "engine/core/events.h"
#include "engine/core/explanations.h"
#include "engine/core/formula_fields.h"
#include "engine/core/formulas.h"
#include "engine/core/units.h"
#include "engine/entities/attributes.h"
#include "engine/entities/entity.h"
#include "engine/entities/lifecycle.h"
#include "engine/entities/parties.h"
#include "engine/entities/spawns.h"
#include "engine/modes/variables.h"
#include "engine/skills/casts.h"
#include "engine/skills/cooldowns.h"
#include "engine/turns/turns.h"
#include "engine/world/displacement.h"
#include "engine/world/movement.h"
#include "engine/world/places.h"
#include "engine/world/shapes.h"
#include "engine/world/targets.h"
#include "engine/world/volumes.h"

static Handle party_handle(const Battle *battle, const Context *context, Party party) {
    if (party == PARTY_OWNER)
        return handle_of(entity_owner_or_self(battle, entity_of(battle, context->source)));
    if (party == PARTY_AIMED)
        return context_aimed(context);
    if (party == PARTY_APPLIER)
        return context->applier;
    return party == PARTY_SOURCE ? context->source : context->target;
}

static void schedule(Battle *battle, const Action *action, const Context *context) {
    if (counter_next(battle, action->limit, entity_of(battle, context->target), context->source) == 0)
        return;
    /* One hit must be resolved before another begins. */
    bool must_wait = battle->hits_wait &&
                     (action->type == ACTION_HIT || action->type == ACTION_AREA || action->type == ACTION_REACT);
    int64_t delay_ms = action->delay.root ? seconds_to_ms(formula_value(battle, &action->delay, context)) : 0;
    if (delay_ms > 0)
        delayed_action_add(battle, action, context, delay_ms);
    else
        (must_wait ? chain_enqueue : action_perform)(battle, action, context);
}

static void turn_to(const Battle *battle, Context *context, Handle target, bool life_is_over) {
    if (!context->turned)
        context->former_target = context->target;
    context->turned = true;
    context->target = target;
    if (!life_is_over && !is_past_life(context, target))
        return;
    const Entity *past = entity_of(battle, target);
    context->target = 0;
    if (past)
        context->target_position = past->last_life.position;
}

static bool may_start(Battle *battle, const Action *action, const Context *context) {
    return budget_check(battle, action->place) && formula_is_true(battle, &action->when, context);
}

static inline void start(Battle *battle, const Action *action, const Context *context) {
    if (action->by == PARTY_SOURCE && action->on == PARTY_TARGET) {
        schedule(battle, action, context);
        return;
    }
    Context bound = *context;
    bound.source = party_handle(battle, context, action->by);
    if (bound.source != context->source)
        bound.impact_kind = IMPACT_NONE;
    if (action->by == PARTY_APPLIER)
        context_recall_applier(&bound);
    if (action->on != PARTY_TARGET)
        turn_to(battle, &bound, party_handle(battle, context, action->on),
                action->on == PARTY_APPLIER && context->applier_past_team);
    schedule(battle, action, &bound);
}

void action_start(Battle *battle, const Action *action, const Context *context) {
    if (action && may_start(battle, action, context))
        start(battle, action, context);
}

/* Reservoir sampling, so that each `when` is worked out once. */
static void pick(Battle *battle, const Action *action, const Context *context) {
    const Action *chosen = nullptr;
    int eligible = 0;
    budget_charge(battle, action->children.count * OPERATIONS_PER_ITEM);
    list_each (child, &action->children)
        if (may_start(battle, *child, context) && ++eligible * random_fraction(&battle->random) < 1)
            chosen = *child;
    if (!chosen)
        return;
    if (battle->observer.explain)
        explanation_emit(battle, 0, "%s is chosen, as one of %d", chosen->place, eligible);
    start(battle, chosen, context);
}

static void cue_emit_at(Battle *battle, const Context *context, TagId cue, Vec3 location, double magnitude) {
    event_emit(battle,
               CUE_EVENT(.cue = tag_name(battle->rules, cue), .source = id_of(battle, context->source),
                         .target = id_of(battle, context->target), .location = &location, .magnitude = magnitude));
}

void cue_emit(Battle *battle, const Context *context, TagId cue, double magnitude) {
    if (!cue)
        return;
    const Entity *target = entity_of(battle, context->target);
    cue_emit_at(battle, context, cue, target ? position_of(battle, target) : context->target_position, magnitude);
}

void action_apply_to(Battle *battle, const Action *action, const Context *context, Entity *target) {
    if (!budget_take_step(battle, context, action->place))
        return;
    Context applied = *context;
    applied.target = target->handle;
    applied.turned = false;
    applied.depth++;
    if (action->type == ACTION_HIT && !hit_resolve_action(battle, &applied, action, target))
        return;
    applied.rewind_ms = 0;
    action_start(battle, action->then, &applied);
}

static void deliver(Battle *battle, const Action *action, const Context *context) {
    if (context->bounces && (action->targeting.bounce.given || action->targeting.delivery.returns)) {
        Context fresh = *context;
        fresh.bounces = 0;
        deliver(battle, action, &fresh);
        return;
    }
    if (action->targeting.delivery.type == DELIVER_AT_ONCE)
        targets_apply_in_shape(battle, action, context, shape_place(battle, &action->targeting.shape, context));
    else
        volume_launch(battle, action, context);
}

static void apply_effect(Battle *battle, const Action *action, const Context *context, Entity *target,
                         double magnitude) {
    double duration_ms = seconds_to_exact_ms(formula_evaluate(battle, &action->duration, context, 0));
    if (!action->duration.root || llround(duration_ms) > 0)
        effect_apply(battle, context, target,
                     (EffectApplication){action->subject,
                                         action->stacks,
                                         {action->amount.root != nullptr, magnitude},
                                         duration_ms,
                                         action->reset_period});
}

static void attach_element(Battle *battle, const Action *action, const Context *context, Entity *target,
                           double amount) {
    Context offer = context_of(nullptr, target);
    offer.source = context->source;
    offer.element = action->subject;
    /* Immunities do not block an element that an entity attaches to itself, just as they do not block innate ones. */
    if (context->source == target->handle || !hit_blocked_by_immunity(battle, &offer, target))
        gauge_attach(battle, context, target,
                     (GaugeAttachment){action->subject, amount, amount,
                                       formula_evaluate(battle, &action->decay, context, -1), 0});
}

static void perform_on_living(Battle *battle, const Action *action, const Context *context, Entity *target) {
    double amount = action->type == ACTION_APPLY ? magnitude_evaluate(battle, action->subject, &action->amount, context)
                                                 : formula_evaluate(battle, &action->amount, context, 0);
    switch (action->type) {
    case ACTION_APPLY:
        apply_effect(battle, action, context, target, amount);
        break;
    case ACTION_REMOVE:
        (action->own ? effects_remove_own : effects_cleanse)(battle, context, target, action->tags, action->stacks);
        break;
    case ACTION_ATTACH:
        attach_element(battle, action, context, target, MAX(amount, 0));
        break;
    case ACTION_DRAIN:
        list_each (element, &action->elements)
            gauge_take(battle, context, target, *element, amount, "drained");
        break;
    case ACTION_REACT:
        reactions_resolve_attached(battle, context, target, action->subject);
        break;
    case ACTION_HEAL:
        health_gain(battle, context, target, amount);
        break;
    case ACTION_CHANGE:
        attribute_set(battle, context, target, action->subject, target->base[action->subject] + amount);
        break;
    case ACTION_SET:
        attribute_set(battle, context, target, action->subject, amount);
        break;
    case ACTION_DESPAWN:
        if (target->owner)
            entity_remove(battle, target, "despawned");
        break;
    case ACTION_DASH:
    case ACTION_PUSH:
        displace(battle, action, context, target, amount);
        break;
    case ACTION_TELEPORT:
        move_to(battle, target, MOTION_TELEPORT, action_position(battle, action, context), 0);
        break;
    case ACTION_FACE:
        turn_towards(battle, target, action_position(battle, action, context));
        break;
    case ACTION_INTERRUPT:
        cast_interrupt(battle, target, "interrupted");
        break;
    case ACTION_SWITCH:
        party_switch(battle, target);
        break;
    case ACTION_EQUIP:
    case ACTION_UNEQUIP:
    case ACTION_LEARN:
    case ACTION_FORGET:
        loadout_perform(battle, action, context, target);
        break;
    case ACTION_THREAT:
        threat_add(battle, context, target, amount);
        break;
    case ACTION_END_TURN:
        turn_finish(battle, target, TURN_ACTION);
        break;
    /* action_perform runs these. With no default, the compiler names an action that has no case. */
    case ACTION_DO:
    case ACTION_PICK:
    case ACTION_RUN:
    case ACTION_HIT:
    case ACTION_AREA:
    case ACTION_CUE:
    case ACTION_SPAWN:
    case ACTION_PARTY:
    case ACTION_MARK:
    case ACTION_REVIVE:
    case ACTION_RECHARGE:
    case ACTION_COOLDOWN:
        break;
    }
}

/* Whether it works on what outlasts death. */
static bool reaches_dead(const Battle *battle, const Action *action, const Entity *target) {
    switch (action->type) {
    case ACTION_APPLY:
        return entity_can_bear(target, &battle->rules->effects.items[action->subject]);
    case ACTION_REMOVE:
        return target && target->effects.count > 0;
    case ACTION_CHANGE:
    case ACTION_SET:
        return attribute_can_change(battle, target, action->subject);
    case ACTION_EQUIP:
    case ACTION_UNEQUIP:
    case ACTION_LEARN:
    case ACTION_FORGET:
        return entity_is_present(target);
    default:
        return false;
    }
}

static void start_nested(Battle *battle, const Action *action, const Context *context, Handle target) {
    Context nested = *context;
    nested.depth++;
    nested.turned &= target == context->target;
    nested.target = target;
    action_start(battle, action, &nested);
}

static void run_on_party(Battle *battle, const Action *action, const Context *context, Entity *entity) {
    Members members = entity_is_present(entity) ? party_members(battle, entity) : (Members){};
    for (size_t i = 0; i < members.count; i++)
        start_nested(battle, action->then, context, members.items[i]->handle);
}

static void perform(Battle *battle, const Action *action, const Context *context) {
    Entity *target = entity_of(battle, context->target);
    int outer_depth = battle->action_depth;
    battle->action_depth = context->depth;
    switch (action->type) {
    case ACTION_DO:
        budget_charge(battle, action->children.count * OPERATIONS_PER_ITEM);
        list_each (child, &action->children)
            action_start(battle, *child, context);
        break;
    case ACTION_PICK:
        pick(battle, action, context);
        break;
    case ACTION_RUN:
        start_nested(battle, battle->rules->scripts.items[action->subject], context, context->target);
        break;
    case ACTION_HIT:
    case ACTION_AREA:
        deliver(battle, action, context);
        break;
    case ACTION_CUE:
        Vec3 location = action_position(battle, action, context);
        cue_emit_at(battle, context, (TagId)action->subject, location,
                    formula_evaluate(battle, &action->amount, context, 0));
        break;
    case ACTION_MARK:
        Entity *source = entity_of(battle, context->source);
        if (source && !is_past_life(context, source->handle))
            mark_set(source, action->subject, action_position(battle, action, context));
        break;
    case ACTION_SPAWN:
        if ((target = entity_spawn(battle, action, context)))
            start_nested(battle, action->then, context, target->handle);
        break;
    case ACTION_PARTY:
        run_on_party(battle, action, context, entity_owner_or_self(battle, target));
        break;
    case ACTION_REVIVE:
        if (target)
            entity_revive(battle, target, entity_of(battle, context->source),
                          formula_evaluate(battle, &action->amount, context, 1));
        break;
    case ACTION_RECHARGE:
    case ACTION_COOLDOWN:
        if (entity_is_present(target))
            cooldowns_change(battle, action, context, target);
        break;
    default:
        if (action->holder != HOLDER_ENTITY)
            variables_perform(battle, action, context);
        else if (entity_is_alive(target) || reaches_dead(battle, action, target))
            perform_on_living(battle, action, context, target);
    }
    if (battle->chain.changed.count > 0)
        modifiers_follow(battle);
    battle->action_depth = outer_depth;
}

/* Not inlined, which keeps the copy off the stack of actions that need none. */
[[gnu::noinline]] static void perform_resolved(Battle *battle, const Action *action, const Context *context) {
    Action copy = *action;
    if (action_resolve(battle, &copy, context))
        perform(battle, &copy, context);
}

void action_perform(Battle *battle, const Action *action, const Context *context) {
    if (budget_take_step(battle, context, action->place))
        (action->fields.count ? perform_resolved : perform)(battle, action, context);
}
