#include "engine/soundness.h"

#include "engine/engine.h"

/* Past anything that play gives, and small enough that no sum or product in the engine overflows. */
constexpr double HUGE_NUMBER = 1e30;

static bool is_size(double number) {
    return number >= 0 && number <= HUGE_NUMBER;
}

static bool are_numbers(const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!is_size(fabs(numbers[i])))
            return false;
    return true;
}

static bool is_place(Vec3 place) {
    return is_size(vec_length(place));
}

static bool is_direction(Vec3 direction) {
    return fabs(vec_length(direction) - 1) < EPSILON;
}

/* An aborted battle's time may have passed its deadlines, which no longer run. */
static bool is_overdue(const Battle *battle, int64_t due_ms) {
    return due_ms < battle->time_ms && battle->phase != PHASE_ENDED;
}

static bool is_sound_context(const Context *context) {
    return is_place(context->point) && is_place(context->target_seen) && are_numbers(context->values, VALUE_COUNT);
}

static bool is_sound_motion(const Battle *battle, const Motion *motion) {
    return is_place(motion->from) && is_place(motion->to) && motion->start_ms <= MIN(motion->end_ms, battle->time_ms);
}

static bool is_sound_press(const Press *press) {
    return is_place(press->aim.value) && is_place(press->point.value);
}

static bool has_sound_body(const Battle *battle, const Entity *entity) {
    list_each (motion, &entity->trail)
        if (!is_sound_motion(battle, motion))
            return false;
    return is_sound_motion(battle, &entity->motion) && is_place(entity->home) && is_direction(entity->facing) &&
           is_direction(entity->home_facing) && is_size(entity->stride) && entity->stride_ms <= battle->time_ms &&
           is_size(fabs(entity->floor_height));
}

static bool has_sound_attributes(const Battle *battle, const Entity *entity) {
    const Rules *rules = battle->rules;
    for (size_t i = 0; i < rules->attributes.count; i++)
        if (entity->attributes[i] != attribute_bounded(battle, entity->attributes, (int)i, entity->attributes[i]))
            return false;
    return are_numbers(entity->attributes, 3 * rules->attributes.count) &&
           (entity->life == LIFE_GONE || is_alive(entity) == (entity->attributes[ATTRIBUTE_HEALTH] > 0));
}

static bool has_sound_gauges(const Battle *battle, const Entity *entity) {
    for (size_t element = 0; element < battle->rules->elements.count; element++) {
        const Gauge *gauge = &entity->gauges[element];
        if (!is_size(gauge->amount) || !is_size(gauge->decay) || !is_size(gauge->drain) || !is_size(gauge->gain) ||
            gauge->since_ms > battle->time_ms)
            return false;
    }
    return is_alive(entity) || !entity->attached;
}

static bool has_sound_effects(const Battle *battle, const Entity *entity) {
    list_each (active, &entity->effects)
        if (!is_alive(entity) || !is_size(active->shield) || !is_size(fabs(active->magnitude)) ||
            !are_numbers(active->modifiers, LIMIT_MODIFIERS) || active->duration_ms == 0 ||
            is_overdue(battle, MIN(active->ends_ms, active->next_tick_ms)) ||
            (active->next_tick_ms != NEVER && !battle->rules->effects.items[active->effect].period_ms))
            return false;
    return true;
}

static bool is_sound_entity(const Battle *battle, const Entity *entity) {
    if (entity->life == LIFE_VACANT)
        return entity->timer < 0 && battle->teams.count > 0;
    const Entity *owner = entity_of(battle, entity->owner);
    return is_id(entity->id) && g_hash_table_lookup(battle->by_id, entity->id) == entity &&
           (!entity->owner || (owner && !owner->owner)) && has_sound_body(battle, entity) &&
           has_sound_attributes(battle, entity) && has_sound_gauges(battle, entity) &&
           has_sound_effects(battle, entity) && is_sound_press(&entity->queued.press) &&
           is_sound_press(&entity->cast.press) && is_place(entity->cast.point) &&
           (entity->bot || entity->think_ms == NEVER) &&
           (entity->queued.due_ms == NEVER || !*entity->queued.command || is_id(entity->queued.command));
}

static bool is_sound_volume(const Battle *battle, const Volume *volume) {
    if (!volume->instance)
        return false;
    DeliveryType type = battle->rules->actions.items[volume->action]->reach.delivery.type;
    return type != DELIVER_AT_ONCE && type != DELIVER_REPORTED && is_sound_context(&volume->context) &&
           is_place(volume->position) && is_direction(volume->direction) && volume->start_ms <= volume->last_ms &&
           volume->last_ms <= battle->time_ms && !is_overdue(battle, volume_end_ms(battle, volume));
}

static bool is_sound_timer(const Battle *battle, size_t at) {
    const Timer *timer = &battle->timers.items[at];
    if (is_overdue(battle, timer->due_ms) || (at > 0 && timer->due_ms < battle->timers.items[(at - 1) / 2].due_ms))
        return false;
    switch (timer->kind) {
    case TIMER_ACTION:
        return battle->delayed.items[timer->subject].action >= 0 &&
               is_sound_context(&battle->delayed.items[timer->subject].context);
    case TIMER_VOLUME:
        return is_sound_volume(battle, battle->volumes.items[timer->subject]);
    default:
        return true;
    }
}

/* Nothing has two timers, and every volume has one. */
static bool has_sound_timers(const Battle *battle) {
    size_t most = MAX(MAX(battle->delayed.count, battle->volumes.count), MAX(battle->entities.count, 1));
    uint8_t *kinds = g_new0(uint8_t, most);
    bool sound = true;
    for (size_t at = 0; at < battle->timers.count && sound; at++) {
        const Timer *timer = &battle->timers.items[at];
        sound = !(kinds[timer->subject] >> timer->kind & 1) && is_sound_timer(battle, at);
        kinds[timer->subject] |= 1 << timer->kind;
    }
    for (size_t slot = 0; slot < battle->volumes.count && sound; slot++)
        sound = !battle->volumes.items[slot]->instance || (kinds[slot] >> TIMER_VOLUME & 1);
    g_free(kinds);
    return sound;
}

bool battle_is_sound(const Battle *battle) {
    list_each (team, &battle->teams)
        if (!is_id(team->name))
            return false;
    list_each (entity, &battle->entities)
        if (!is_sound_entity(battle, *entity))
            return false;
    return battle->roster_count <= LIMIT_ENTITIES && has_sound_timers(battle);
}
