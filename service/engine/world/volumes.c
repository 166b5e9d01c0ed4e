#include "engine/world/volumes.h"

#include "engine/combat/actions.h"
#include "engine/core/budget.h"
#include "engine/core/chain.h"
#include "engine/core/events.h"
#include "engine/core/slot_bitmap.h"
#include "engine/core/timer_heap.h"
#include "engine/core/units.h"
#include "engine/entities/entity.h"
#include "engine/world/movement.h"
#include "engine/world/projectiles.h"
#include "engine/world/shapes.h"
#include "engine/world/targets.h"
#include "rules/period.h"

void volumes_free(Volumes *volumes) {
    list_each (volume, &volumes->slots) {
        list_free(&(*volume)->already_hit);
        g_free((*volume)->resolved);
        g_free(*volume);
    }
    list_free(&volumes->slots);
    slot_bitmap_free(&volumes->used);
}

void volumes_rebuild(Volumes *volumes) {
    for (size_t slot = 0; slot < volumes->slots.count; slot++)
        slot_bitmap_set(&volumes->used, slot, volumes->slots.items[slot]->instance != 0);
}

const Action *volume_action(const Battle *battle, const Volume *volume) {
    const Action *action = battle->rules->actions.items[volume->action];
    return action->fields.count ? volume->resolved : action;
}

Action *volume_copy_action(Volume *volume, const Action *action) {
    if (!volume->resolved)
        volume->resolved = g_new(Action, 1);
    *volume->resolved = *action;
    return volume->resolved;
}

static int64_t end_ms_of(const Battle *battle, const Volume *volume) {
    return volume->start_ms + volume_action(battle, volume)->targeting.delivery.duration_ms * leg_stretch(volume->leg);
}

bool volume_counts_turns(const Battle *battle, const Volume *volume) {
    if (!battle->turns.rules || !volume->instance)
        return false;
    DeliveryType type = volume_action(battle, volume)->targeting.delivery.type;
    return type == DELIVER_ZONE || type == DELIVER_TELEGRAPH;
}

int64_t volume_clock_ms(const Battle *battle, const Volume *volume) {
    return volume_counts_turns(battle, volume) ? volume->start_ms + volume->age_ms : battle->time_ms;
}

void volume_age(Battle *battle, int slot) {
    Volume *volume = battle->volumes.slots.items[slot];
    const Delivery *delivery = &volume_action(battle, volume)->targeting.delivery;
    volume->age_ms += TURN_MS;
    int64_t now_ms = volume_clock_ms(battle, volume);
    if (now_ms >= end_ms_of(battle, volume) ||
        (delivery->type == DELIVER_ZONE &&
         now_ms >= volume->last_ms + period_wait_ms(delivery->every_ms, volume->last_ms - volume->start_ms)))
        timer_add(battle, TIMER_VOLUME, slot, battle->time_ms);
}

int64_t volume_end_ms(const Battle *battle, int slot) {
    return end_ms_of(battle, battle->volumes.slots.items[slot]);
}

Handle volume_source(const Battle *battle, int slot) {
    return battle->volumes.slots.items[slot]->context.source;
}

/* The event points to `size`, which this fills. */
static Event volume_event(const Battle *battle, const Volume *volume, const Vec3 *position, Vec3 *size) {
    static const char *const SHAPES[] = {
        [SHAPE_SPHERE] = "sphere", [SHAPE_BOX] = "box", [SHAPE_CONE] = "cone", [SHAPE_RAY] = "ray"};
    const Targeting *targeting = &volume_action(battle, volume)->targeting;
    const Delivery *delivery = &targeting->delivery;
    const Context *context = &volume->context;
    VolumeFields fields = {.instance = volume->instance,
                           .position = position,
                           .facing = &volume->direction,
                           .source = id_of(battle, context->source),
                           .skill = context->cast ? context_skill(battle, context)->name : nullptr,
                           .cast = context->cast,
                           .cue = tag_name(battle->rules, delivery->cue),
                           .duration_ms = MAX(end_ms_of(battle, volume) - volume_clock_ms(battle, volume), 0),
                           .radius = targeting->shape.radius};
    if (delivery->type == DELIVER_PROJECTILE)
        return *PROJECTILE_LAUNCHED_EVENT(.volume = fields, .speed = delivery->speed,
                                          .target = id_of(battle, projectile_quarry(volume, delivery)));
    *size = vec_scale(targeting->shape.half_size, 2);
    bool has_range = targeting->shape.type == SHAPE_CONE || targeting->shape.type == SHAPE_RAY;
    return *ZONE_STARTED_EVENT(.volume = fields, .shape = SHAPES[targeting->shape.type],
                               .range = has_range ? targeting->shape.range : 0, .angle = targeting->shape.angle,
                               .size = targeting->shape.type == SHAPE_BOX ? size : nullptr,
                               .telegraph = delivery->type == DELIVER_TELEGRAPH);
}

void volume_emit_start(Battle *battle, const Volume *volume) {
    Vec3 size;
    Event event = volume_event(battle, volume, &volume->position, &size);
    event_emit(battle, &event);
}

void volumes_describe(const Battle *battle, EventVisitor *visit, void *context) {
    list_each (slot, &battle->volumes.slots) {
        const Volume *volume = *slot;
        if (!volume->instance || volume_action(battle, volume)->targeting.delivery.type == DELIVER_SWEEP)
            continue;
        double speed = volume_action(battle, volume)->targeting.delivery.speed;
        Vec3 size, position = vec_along(volume->position, volume->direction,
                                        speed * (double)(battle->time_ms - volume->last_ms) / 1000);
        Event event = volume_event(battle, volume, &position, &size);
        visit(context, &event);
    }
}

void volume_launch(Battle *battle, const Action *action, const Context *context) {
    const Delivery *delivery = &action->targeting.delivery;
    int slot = slot_bitmap_take(&battle->volumes.used, LIMIT_VOLUMES);
    if (slot < 0) {
        chain_report_fault(battle, "too_many_volumes", action->place);
        return;
    }
    if ((size_t)slot == battle->volumes.slots.count)
        list_add(&battle->volumes.slots, g_new0(Volume, 1));
    Volume *volume = battle->volumes.slots.items[slot];
    Placement placement = shape_place(battle, &action->targeting.shape, context);
    const Entity *target = entity_of(battle, context->target);
    if (target && action->targeting.shape.type == SHAPE_TARGET)
        placement.axis = vec_unit(vec_sub(position_of(battle, target), placement.origin), placement.axis);
    HitSet already_hit = volume->already_hit;
    Action *resolved = volume->resolved;
    already_hit.count = 0;
    *volume = (Volume){.instance = ++battle->last_instance,
                       .action = action->index,
                       .position = placement.origin,
                       .direction = placement.axis,
                       .start_ms = battle->time_ms,
                       .last_ms = battle->time_ms,
                       .already_hit = already_hit,
                       .resolved = resolved};
    volume->context = *context;
    if (action->fields.count)
        volume_copy_action(volume, action);
    volume->context.target_position = placement.origin;
    volume->context.impact_kind = IMPACT_NONE;
    volume->context.impact_received = false;
    /* Targets can see a projectile or a zone coming and dodge it, so those get no lag compensation. */
    if (delivery->type != DELIVER_SWEEP) {
        volume->context.rewind_ms = 0;
        volume_emit_start(battle, volume);
    }
    int64_t wait_ms = delivery->type == DELIVER_TELEGRAPH    ? delivery->duration_ms
                      : delivery->type == DELIVER_PROJECTILE ? MIN(VOLUME_STEP_MS, delivery->duration_ms)
                                                             : 0;
    if (wait_ms > 0)
        volume->context.depth = 0;
    if (wait_ms == 0 || !volume_counts_turns(battle, volume))
        timer_add(battle, TIMER_VOLUME, slot, battle->time_ms + wait_ms);
}

Stop volume_travel(Battle *battle, Volume *volume, Placement to, size_t cap) {
    const Action *action = volume_action(battle, volume);
    Vec3 from = volume->position;
    CandidateRange found = targets_find_swept(battle, action, &volume->context, from, to, volume->last_ms);
    volume->position = to.origin;
    Stop stop = {};
    for (size_t i = found.first; i < found.end && !stop.entity; i++) {
        Candidate contact = candidate_at(&battle->candidates, i);
        Entity *entity = contact.entity;
        bool blocked = target_is_barrier(battle, action, &volume->context, entity);
        if (hit_set_has(&volume->already_hit, entity->handle) ||
            (!blocked && !target_passes_filter(battle, action, &volume->context, entity)))
            continue;
        hit_set_add(&volume->already_hit, entity->handle);
        battle->volumes.strike = (Strike){volume, entity->handle};
        /* A barrier feels a hit, but a hook that it stops must not drag it. */
        if (!blocked || action->type == ACTION_HIT)
            action_apply_to(battle, action, &volume->context, entity);
        bool reflected = battle->volumes.strike.reflected;
        battle->volumes.strike = (Strike){};
        if (blocked || reflected || volume->already_hit.count >= cap) {
            stop = (Stop){entity, blocked, reflected};
            volume->position = vec_along(from, vec_sub(to.origin, from), contact.distance);
        }
    }
    candidates_release(&battle->candidates, found);
    return stop;
}

static bool sweep(Battle *battle, Volume *volume) {
    const Action *action = volume_action(battle, volume);
    const Entity *source = entity_of(battle, volume->context.source);
    if (!source || is_past_life(&volume->context, source->handle) ||
        (volume->context.cast && source->cast.id != volume->context.cast))
        return false;
    size_t cap = action->targeting.max_targets ? (size_t)action->targeting.max_targets : SIZE_MAX;
    return !volume_travel(battle, volume, shape_place(battle, &action->targeting.shape, &volume->context), cap).entity;
}

void volume_step(Battle *battle, int slot) {
    Volume *volume = battle->volumes.slots.items[slot];
    const Delivery *delivery = &volume_action(battle, volume)->targeting.delivery;
    int64_t now_ms = volume_clock_ms(battle, volume), end_ms = end_ms_of(battle, volume),
            wait_ms = delivery->type == DELIVER_ZONE ? period_wait_ms(delivery->every_ms, now_ms - volume->start_ms)
                                                     : VOLUME_STEP_MS;
    bool active = budget_take_step(battle, &volume->context, volume_action(battle, volume)->place);
    if (active && delivery->type == DELIVER_SWEEP)
        active = sweep(battle, volume);
    else if (active && delivery->type == DELIVER_PROJECTILE)
        active = projectile_fly(battle, volume, now_ms >= end_ms);
    else if (active && (delivery->type == DELIVER_TELEGRAPH || now_ms < end_ms))
        targets_apply_in_shape(battle, volume_action(battle, volume), &volume->context,
                               (Placement){volume->position, volume->direction});
    end_ms = end_ms_of(battle, volume); /* a projectile may have begun another leg */
    volume->last_ms = now_ms;
    volume->context.depth = 0;
    if (active && now_ms < end_ms) {
        if (!volume_counts_turns(battle, volume))
            timer_add(battle, TIMER_VOLUME, slot, MIN(now_ms + wait_ms, end_ms));
        return;
    }
    volume_cancel(battle, slot);
    if (delivery->on_end)
        projectile_run_on_end(battle, volume, delivery->on_end);
}

void volume_emit_end(Battle *battle, const Volume *volume) {
    const Delivery *delivery = &volume_action(battle, volume)->targeting.delivery;
    if (delivery->type == DELIVER_PROJECTILE)
        event_emit(battle, PROJECTILE_ENDED_EVENT(.instance = volume->instance, .position = &volume->position,
                                                  .facing = &volume->direction));
    else if (delivery->type != DELIVER_SWEEP)
        event_emit(battle, ZONE_ENDED_EVENT(.instance = volume->instance));
}

void volume_cancel(Battle *battle, int slot) {
    Volume *volume = battle->volumes.slots.items[slot];
    volume_emit_end(battle, volume);
    volume->instance = 0;
    slot_bitmap_set(&battle->volumes.used, (size_t)slot, false);
}
