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
#include "engine/world/shapes.h"
#include "engine/world/targets.h"
#include "rules/period.h"

/* A homing projectile does not turn while its target is within 2 degrees of its course, which keeps events few. */
constexpr double ON_COURSE_COSINE = 0.99939;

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

static const Action *action_of(const Battle *battle, const Volume *volume) {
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
    return volume->start_ms + action_of(battle, volume)->targeting.delivery.duration_ms;
}

bool volume_counts_turns(const Battle *battle, const Volume *volume) {
    if (!battle->turns.rules || !volume->instance)
        return false;
    DeliveryType type = action_of(battle, volume)->targeting.delivery.type;
    return type == DELIVER_ZONE || type == DELIVER_TELEGRAPH;
}

int64_t volume_clock_ms(const Battle *battle, const Volume *volume) {
    return volume_counts_turns(battle, volume) ? volume->start_ms + volume->age_ms : battle->time_ms;
}

void volume_age(Battle *battle, int slot) {
    Volume *volume = battle->volumes.slots.items[slot];
    const Delivery *delivery = &action_of(battle, volume)->targeting.delivery;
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
    const Targeting *targeting = &action_of(battle, volume)->targeting;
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
                                          .target = delivery->homing ? id_of(battle, context->target) : nullptr);
    *size = vec_scale(targeting->shape.half_size, 2);
    bool has_range = targeting->shape.type == SHAPE_CONE || targeting->shape.type == SHAPE_RAY;
    return *ZONE_STARTED_EVENT(.volume = fields, .shape = SHAPES[targeting->shape.type],
                               .range = has_range ? targeting->shape.range : 0, .angle = targeting->shape.angle,
                               .size = targeting->shape.type == SHAPE_BOX ? size : nullptr,
                               .telegraph = delivery->type == DELIVER_TELEGRAPH);
}

void volumes_describe(const Battle *battle, EventVisitor *visit, void *context) {
    list_each (slot, &battle->volumes.slots) {
        const Volume *volume = *slot;
        if (!volume->instance || action_of(battle, volume)->targeting.delivery.type == DELIVER_SWEEP)
            continue;
        double speed = action_of(battle, volume)->targeting.delivery.speed;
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
    volume->already_hit.count = 0;
    *volume = (Volume){++battle->last_instance, action->index,       *context,
                       placement.origin,        placement.axis,      battle->time_ms,
                       battle->time_ms,         volume->already_hit, .resolved = volume->resolved};
    if (action->fields.count)
        volume_copy_action(volume, action);
    volume->context.target_position = placement.origin;
    volume->context.impact_kind = IMPACT_NONE;
    volume->context.impact_received = false;
    /* Targets can see a projectile or a zone coming and dodge it, so those get no lag compensation. */
    if (delivery->type != DELIVER_SWEEP) {
        volume->context.rewind_ms = 0;
        Vec3 size;
        Event event = volume_event(battle, volume, &volume->position, &size);
        event_emit(battle, &event);
    }
    int64_t wait_ms = delivery->type == DELIVER_TELEGRAPH    ? delivery->duration_ms
                      : delivery->type == DELIVER_PROJECTILE ? MIN(VOLUME_STEP_MS, delivery->duration_ms)
                                                             : 0;
    if (wait_ms > 0)
        volume->context.depth = 0;
    if (wait_ms == 0 || !volume_counts_turns(battle, volume))
        timer_add(battle, TIMER_VOLUME, slot, battle->time_ms + wait_ms);
}

static int by_handle(const void *a, const void *b) {
    return (*(const Handle *)a > *(const Handle *)b) - (*(const Handle *)a < *(const Handle *)b);
}

static bool has_hit(const Volume *volume, const Entity *entity) {
    return volume->already_hit.count > 0 &&
           bsearch(&entity->handle, volume->already_hit.items, volume->already_hit.count, sizeof(Handle), by_handle);
}

static void record_hit(Volume *volume, Handle handle) {
    Handle *at = list_push(&volume->already_hit, handle);
    for (; at > volume->already_hit.items && at[-1] > handle; at--)
        at[0] = at[-1];
    *at = handle;
}

/* Moves a volume, and applies its action once to each entity in its way. False once it has hit `cap` of them; it then
 * stops at the last. */
static bool travel(Battle *battle, Volume *volume, Placement to, size_t cap) {
    const Action *action = action_of(battle, volume);
    Vec3 from = volume->position;
    CandidateRange found = targets_find_swept(battle, action, &volume->context, from, to, volume->last_ms);
    volume->position = to.origin;
    for (size_t i = found.first; i < found.end && volume->already_hit.count < cap; i++) {
        Candidate contact = candidate_at(&battle->candidates, i);
        if (has_hit(volume, contact.entity) || !target_passes_filter(battle, action, &volume->context, contact.entity))
            continue;
        record_hit(volume, contact.entity->handle);
        if (volume->already_hit.count == cap)
            volume->position = vec_along(from, vec_sub(to.origin, from), contact.distance);
        action_apply_to(battle, action, &volume->context, contact.entity);
    }
    candidates_release(&battle->candidates, found);
    return volume->already_hit.count < cap;
}

static bool sweep(Battle *battle, Volume *volume) {
    const Action *action = action_of(battle, volume);
    const Entity *source = entity_of(battle, volume->context.source);
    if (!source || is_past_life(&volume->context, source->handle) ||
        (volume->context.cast && source->cast.id != volume->context.cast))
        return false;
    size_t cap = action->targeting.max_targets ? (size_t)action->targeting.max_targets : SIZE_MAX;
    return travel(battle, volume, shape_place(battle, &action->targeting.shape, &volume->context), cap);
}

static void steer(Battle *battle, Volume *volume, const Delivery *delivery) {
    const Entity *target = entity_of(battle, volume->context.target);
    if (!entity_is_alive(target) || has_hit(volume, target))
        return;
    Vec3 heading = volume->direction,
         wanted = vec_unit(vec_sub(position_of(battle, target), volume->position), heading);
    double cosine = vec_dot(heading, wanted);
    if (cosine > MAX(ON_COURSE_COSINE, delivery->cos_turn))
        return;
    Vec3 side =
        vec_unit(vec_along(wanted, heading, -cosine), vec_unit(vec_cross(battle->rules->up, heading), (Vec3){1, 0, 0}));
    volume->direction =
        cosine >= delivery->cos_turn
            ? wanted
            : vec_unit(vec_along(vec_scale(heading, delivery->cos_turn), side, delivery->sin_turn), heading);
    event_emit(battle, PROJECTILE_TURNED_EVENT(.instance = volume->instance, .position = &volume->position,
                                               .facing = &volume->direction));
}

static bool fly(Battle *battle, Volume *volume, const Delivery *delivery) {
    double flown = delivery->speed * ms_to_seconds(volume->last_ms - volume->start_ms),
           reached = delivery->speed * ms_to_seconds(battle->time_ms - volume->start_ms);
    Placement to = {vec_along(volume->position, volume->direction, MIN(reached, delivery->range) - flown),
                    volume->direction};
    volume->context.impact = volume->direction;
    volume->context.impact_kind = IMPACT_FLIGHT;
    if (!travel(battle, volume, to, (size_t)delivery->pierce + 1))
        return false;
    if (delivery->homing && reached < delivery->range)
        steer(battle, volume, delivery);
    return true;
}

void volume_step(Battle *battle, int slot) {
    Volume *volume = battle->volumes.slots.items[slot];
    const Delivery *delivery = &action_of(battle, volume)->targeting.delivery;
    int64_t now_ms = volume_clock_ms(battle, volume), end_ms = end_ms_of(battle, volume),
            wait_ms = delivery->type == DELIVER_ZONE ? period_wait_ms(delivery->every_ms, now_ms - volume->start_ms)
                                                     : VOLUME_STEP_MS;
    bool active = budget_take_step(battle, &volume->context, action_of(battle, volume)->place);
    if (active && delivery->type == DELIVER_SWEEP)
        active = sweep(battle, volume);
    else if (active && delivery->type == DELIVER_PROJECTILE)
        active = fly(battle, volume, delivery);
    else if (active && (delivery->type == DELIVER_TELEGRAPH || now_ms < end_ms))
        targets_apply_in_shape(battle, action_of(battle, volume), &volume->context,
                               (Placement){volume->position, volume->direction});
    volume->last_ms = now_ms;
    volume->context.depth = 0;
    if (active && now_ms < end_ms) {
        if (!volume_counts_turns(battle, volume))
            timer_add(battle, TIMER_VOLUME, slot, MIN(now_ms + wait_ms, end_ms));
        return;
    }
    volume_cancel(battle, slot);
}

void volume_cancel(Battle *battle, int slot) {
    Volume *volume = battle->volumes.slots.items[slot];
    const Delivery *delivery = &action_of(battle, volume)->targeting.delivery;
    if (delivery->type == DELIVER_PROJECTILE)
        event_emit(battle, PROJECTILE_ENDED_EVENT(.instance = volume->instance, .position = &volume->position,
                                                  .facing = &volume->direction));
    else if (delivery->type != DELIVER_SWEEP)
        event_emit(battle, ZONE_ENDED_EVENT(.instance = volume->instance));
    volume->instance = 0;
    slot_bitmap_set(&battle->volumes.used, (size_t)slot, false);
}
