/* Shapes that live on: sweeps, projectiles, zones and telegraphs. */
#include "engine/engine.h"

/* A homing projectile holds its course while its target is within this cosine, 2 degrees, which keeps events few. */
constexpr double ON_COURSE = 0.99939;

static const Action *action_of(const Battle *battle, const Volume *volume) {
    return battle->rules->actions.items[volume->action];
}

Event volume_event(const Battle *battle, const Volume *volume, Vec3 *size) {
    static const char *const SHAPES[] = {
        [SHAPE_SPHERE] = "sphere", [SHAPE_BOX] = "box", [SHAPE_CONE] = "cone", [SHAPE_RAY] = "ray"};
    static const bool TELEGRAPH = true;
    const Reach *reach = &action_of(battle, volume)->reach;
    const Delivery *delivery = &reach->delivery;
    const Context *context = &volume->context;
    *size = vec_scale(reach->shape.half_size, 2);
    return (Event){delivery->type == DELIVER_PROJECTILE ? EVENT_PROJECTILE_LAUNCHED : EVENT_ZONE_STARTED,
                   .instance = volume->instance,
                   .source = id_of(battle, context->source),
                   .target = delivery->homing ? id_of(battle, context->target) : nullptr,
                   .skill = context->cast ? skill_in(battle, context)->name : nullptr,
                   .cast = context->cast,
                   .cue = tag_name(battle->rules, delivery->cue),
                   .position = &volume->position,
                   .facing = &volume->direction,
                   .duration_ms = volume_end_ms(battle, volume) - battle->time_ms,
                   .speed = delivery->speed,
                   .shape = SHAPES[reach->shape.type],
                   .radius = reach->shape.radius,
                   .angle = reach->shape.angle,
                   .range = reach->shape.type == SHAPE_CONE || reach->shape.type == SHAPE_RAY ? reach->shape.range : 0,
                   .size = reach->shape.type == SHAPE_BOX ? size : nullptr,
                   .telegraph = delivery->type == DELIVER_TELEGRAPH ? &TELEGRAPH : nullptr};
}

static void tell(Battle *battle, const Volume *volume, EventType type) {
    Vec3 size;
    Event event = volume_event(battle, volume, &size);
    event.type = type;
    emit(battle, &event);
}

void volume_launch(Battle *battle, const Action *action, const Context *context) {
    const Delivery *delivery = &action->reach.delivery;
    int slot = occupancy_take(&battle->volumes_used, LIMIT_VOLUMES);
    if (slot < 0) {
        report_fault(battle, "too_many_volumes", action->place);
        return;
    }
    if ((size_t)slot == battle->volumes.count)
        list_add(&battle->volumes, g_new0(Volume, 1));
    Volume *volume = battle->volumes.items[slot];
    Placement placement = place_shape(battle, &action->reach.shape, context);
    volume->struck.count = 0;
    *volume = (Volume){++battle->last_instance, action->number,  *context,        placement.origin,
                       placement.axis,          battle->time_ms, battle->time_ms, volume->struck};
    volume->context.target_seen = placement.origin;
    /* Its targets see a projectile or a zone coming, so what the caster saw no longer counts. */
    if (delivery->type != DELIVER_SWEEP) {
        volume->context.rewind_ms = 0;
        tell(battle, volume, delivery->type == DELIVER_PROJECTILE ? EVENT_PROJECTILE_LAUNCHED : EVENT_ZONE_STARTED);
    }
    int64_t wait_ms = delivery->type == DELIVER_TELEGRAPH    ? delivery->duration_ms
                      : delivery->type == DELIVER_PROJECTILE ? MIN(VOLUME_STEP_MS, delivery->duration_ms)
                                                             : 0;
    if (wait_ms > 0)
        volume->context.depth = 0;
    timer_add(battle, TIMER_VOLUME, slot, battle->time_ms + wait_ms);
}

static int by_handle(const void *a, const void *b) {
    return (*(const Handle *)a > *(const Handle *)b) - (*(const Handle *)a < *(const Handle *)b);
}

static bool has_struck(const Volume *volume, const Entity *entity) {
    return volume->struck.count > 0 &&
           bsearch(&entity->handle, volume->struck.items, volume->struck.count, sizeof(Handle), by_handle);
}

static void note_struck(Volume *volume, Handle handle) {
    Handle *at = list_push(&volume->struck, handle);
    for (; at > volume->struck.items && at[-1] > handle; at--)
        at[0] = at[-1];
    *at = handle;
}

/* Moves a volume, and lands once on each that it meets. False once it has struck `cap` of them, where it then stops. */
static bool travel(Battle *battle, Volume *volume, Placement to, size_t cap) {
    const Action *action = action_of(battle, volume);
    size_t first = battle->candidates.count;
    Vec3 from = volume->position;
    find_swept(battle, action, &volume->context, from, to, volume->last_ms);
    volume->position = to.origin;
    for (size_t i = first, end = battle->candidates.count; i < end && volume->struck.count < cap; i++) {
        Candidate met = battle->candidates.items[i];
        if (has_struck(volume, met.entity) || !passes_filter(battle, action, &volume->context, met.entity))
            continue;
        note_struck(volume, met.entity->handle);
        if (volume->struck.count == cap)
            volume->position = vec_along(from, vec_sub(to.origin, from), met.distance);
        action_land(battle, action, &volume->context, met.entity);
    }
    battle->candidates.count = first;
    return volume->struck.count < cap;
}

static bool sweep(Battle *battle, Volume *volume) {
    const Action *action = action_of(battle, volume);
    const Entity *source = entity_of(battle, volume->context.source);
    if (!source || (volume->context.cast && source->cast.id != volume->context.cast))
        return false;
    size_t cap = action->reach.max_targets ? (size_t)action->reach.max_targets : SIZE_MAX;
    return travel(battle, volume, place_shape(battle, &action->reach.shape, &volume->context), cap);
}

static void steer(Battle *battle, Volume *volume, const Delivery *delivery) {
    const Entity *target = entity_of(battle, volume->context.target);
    if (!is_alive(target) || has_struck(volume, target))
        return;
    Vec3 heading = volume->direction,
         wanted = vec_unit(vec_sub(position_of(battle, target), volume->position), heading);
    double alike = vec_dot(heading, wanted);
    if (alike > MAX(ON_COURSE, delivery->cos_turn))
        return;
    Vec3 side =
        vec_unit(vec_along(wanted, heading, -alike), vec_unit(vec_cross(battle->rules->up, heading), (Vec3){1, 0, 0}));
    volume->direction =
        alike >= delivery->cos_turn
            ? wanted
            : vec_unit(vec_along(vec_scale(heading, delivery->cos_turn), side, delivery->sin_turn), heading);
    tell(battle, volume, EVENT_PROJECTILE_TURNED);
}

static bool fly(Battle *battle, Volume *volume, const Delivery *delivery) {
    double flown = delivery->speed * seconds(volume->last_ms - volume->start_ms),
           reached = delivery->speed * seconds(battle->time_ms - volume->start_ms);
    Placement to = {vec_along(volume->position, volume->direction, MIN(reached, delivery->range) - flown),
                    volume->direction};
    if (!travel(battle, volume, to, (size_t)delivery->pierce + 1))
        return false;
    if (delivery->homing && reached < delivery->range)
        steer(battle, volume, delivery);
    return true;
}

void volume_step(Battle *battle, int slot) {
    Volume *volume = battle->volumes.items[slot];
    const Delivery *delivery = &action_of(battle, volume)->reach.delivery;
    int64_t end_ms = volume_end_ms(battle, volume),
            wait_ms = delivery->type == DELIVER_ZONE ? delivery->every_ms : VOLUME_STEP_MS;
    bool lives = take_step(battle, &volume->context, action_of(battle, volume)->place);
    if (lives && delivery->type == DELIVER_SWEEP)
        lives = sweep(battle, volume);
    else if (lives && delivery->type == DELIVER_PROJECTILE)
        lives = fly(battle, volume, delivery);
    else if (lives && (delivery->type == DELIVER_TELEGRAPH || battle->time_ms < end_ms))
        land_within(battle, action_of(battle, volume), &volume->context,
                    (Placement){volume->position, volume->direction});
    volume->last_ms = battle->time_ms;
    volume->context.depth = 0;
    if (lives && battle->time_ms < end_ms) {
        timer_add(battle, TIMER_VOLUME, slot, MIN(battle->time_ms + wait_ms, end_ms));
        return;
    }
    if (delivery->type != DELIVER_SWEEP)
        tell(battle, volume, delivery->type == DELIVER_PROJECTILE ? EVENT_PROJECTILE_ENDED : EVENT_ZONE_ENDED);
    volume->instance = 0;
    occupancy_set(&battle->volumes_used, (size_t)slot, false);
}
