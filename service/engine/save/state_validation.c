#include "engine/save/state_validation.h"

#include "engine/combat/gauges.h"
#include "engine/core/timer_heap.h"
#include "engine/core/units.h"
#include "engine/entities/attributes.h"
#include "engine/entities/entity.h"
#include "engine/entities/parties.h"
#include "engine/skills/skill_input.h"
#include "engine/world/motion.h"
#include "engine/world/volumes.h"

/* Larger than anything that play produces, and small enough that no sum or product in the engine overflows. */
constexpr double HUGE_NUMBER = 1e30;

static bool is_magnitude(double number) {
    return number >= 0 && number <= HUGE_NUMBER;
}

static bool are_bounded(const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!is_magnitude(fabs(numbers[i])))
            return false;
    return true;
}

static bool is_position(Vec3 position) {
    return is_magnitude(vec_length(position));
}

static bool is_direction(Vec3 direction) {
    return fabs(vec_length(direction) - 1) < EPSILON;
}

/* An aborted battle's time may have passed its deadlines, which no longer run. */
static bool is_overdue_at(const Battle *battle, int64_t due_ms, int64_t clock_ms) {
    return due_ms < clock_ms && battle->phase != PHASE_ENDED;
}

static bool is_overdue(const Battle *battle, int64_t due_ms) {
    return is_overdue_at(battle, due_ms, battle->time_ms);
}

static bool is_valid_context(const Battle *battle, const Context *context) {
    return (!context->past || (size_t)context->past_team < battle->teams.count) &&
           (size_t)context->applier_past_team <= battle->teams.count && is_position(context->impact) &&
           is_position(context->point) && is_position(context->target_position) &&
           are_bounded(context->values, VALUE_COUNT);
}

static bool is_valid_motion(const Battle *battle, const Motion *motion) {
    return is_position(motion->from) && is_position(motion->to) &&
           motion->start_ms <= MIN(motion->end_ms, battle->time_ms);
}

static bool is_valid_press(const SkillInput *input) {
    return is_position(input->aim.value) && is_position(input->point.value);
}

/* How long a skill was held must fit where it is saved. */
static bool has_valid_hold(const Battle *battle, const Entity *entity) {
    return !cast_is_holding(battle, entity) ||
           (entity->cast.start_ms <= battle->time_ms && !is_overdue(battle, cast_due_ms(battle, entity)));
}

static bool has_valid_body(const Battle *battle, const Entity *entity) {
    list_each (motion, &entity->motion_history)
        if (!is_valid_motion(battle, motion))
            return false;
    list_each (mark, &entity->marks)
        if (!is_position(mark->position))
            return false;
    return is_valid_motion(battle, &entity->motion) && is_position(entity->spawn_position) &&
           is_position(entity->last_life.position) && is_direction(entity->facing) &&
           is_direction(entity->spawn_facing) && is_magnitude(entity->move_allowance) &&
           entity->move_allowance_ms <= battle->time_ms && is_magnitude(fabs(entity->floor_height));
}

static bool has_valid_attributes(const Battle *battle, const Entity *entity) {
    const Rules *rules = battle->rules;
    for (size_t i = 0; i < rules->attributes.count; i++)
        if (entity->attributes[i] != attribute_clamp(battle, entity->attributes, (int)i, entity->attributes[i]))
            return false;
    return are_bounded(entity->attributes, 3 * rules->attributes.count) &&
           (entity->life == LIFE_REMOVED || entity_is_alive(entity) == (entity->attributes[ATTRIBUTE_HEALTH] > 0));
}

static bool has_valid_gauges(const Battle *battle, const Entity *entity) {
    for (size_t element = 0; element < battle->rules->elements.count; element++) {
        const Gauge *gauge = &entity->gauges[element];
        if (!is_magnitude(gauge->amount) || !is_magnitude(gauge->decay) || !is_magnitude(gauge->drain) ||
            !is_magnitude(gauge->gain) || gauge->since_ms > entity_clock_ms(battle, entity))
            return false;
    }
    return entity_is_alive(entity) || !entity->attached;
}

static bool is_valid_application(const Battle *battle, const ActiveEffect *active) {
    return is_magnitude(active->shield) && is_magnitude(fabs(active->magnitude)) &&
           are_bounded(active->modifiers, LIMIT_MODIFIERS) && active->duration_ms != 0 &&
           (size_t)active->origin.team <= battle->teams.count;
}

static bool has_stack_for(const Entity *entity, const ActiveEffect *waiting) {
    list_each (active, &entity->effects)
        if (active->instance == waiting->instance && active->effect != waiting->effect)
            return false;
    list_each (active, &entity->effects)
        if (active->instance == waiting->instance)
            return true;
    return false;
}

static bool has_valid_effects(const Battle *battle, const Entity *entity) {
    list_each (waiting, &entity->waiting_effects)
        if (!is_valid_application(battle, waiting) || !has_stack_for(entity, waiting))
            return false;
    list_each (active, &entity->effects)
        if (!entity_can_bear(entity, effect_rule(battle, active)) || !is_valid_application(battle, active) ||
            is_overdue_at(battle, MIN(active->ends_ms, active->next_tick_ms), entity_clock_ms(battle, entity)) ||
            (active->next_tick_ms != NEVER && !battle->rules->effects.items[active->effect].period_ms))
            return false;
    return true;
}

static bool is_valid_entity(const Battle *battle, const Entity *entity) {
    if (entity->life == LIFE_VACANT)
        return entity->timer_index < 0 && battle->teams.count > 0;
    const Entity *owner = entity_of(battle, entity->owner);
    return is_id(entity->id) && g_hash_table_lookup(battle->by_id, entity->id) == entity &&
           (entity_can_own(entity) || (owner ? entity_can_own(owner) : entity->life == LIFE_REMOVED)) &&
           attachment_is_valid(battle, entity) && is_position(entity->attachment.offset) &&
           party_is_valid(battle, entity) && has_valid_body(battle, entity) && has_valid_attributes(battle, entity) &&
           has_valid_gauges(battle, entity) && has_valid_effects(battle, entity) &&
           is_valid_press(&entity->queued.input) && is_valid_press(&entity->cast.input) &&
           is_position(entity->cast.point) && has_valid_hold(battle, entity) &&
           (entity->bot || entity->think_ms == NEVER) && is_magnitude(entity->turn.walked) &&
           (entity->queued.due_ms == NEVER || !*entity->queued.command || is_id(entity->queued.command));
}

static bool is_valid_volume(const Battle *battle, int slot) {
    const Volume *volume = battle->volumes.slots.items[slot];
    if (!volume->instance)
        return false;
    DeliveryType type = battle->rules->actions.items[volume->action]->targeting.delivery.type;
    return type != DELIVER_AT_ONCE && type != DELIVER_REPORTED && is_valid_context(battle, &volume->context) &&
           is_position(volume->position) && is_direction(volume->direction) && volume->start_ms <= volume->last_ms &&
           volume->last_ms <= volume_clock_ms(battle, volume) &&
           !is_overdue_at(battle, volume_end_ms(battle, slot), volume_clock_ms(battle, volume));
}

static bool is_valid_timer(const Battle *battle, size_t at) {
    const Timer *timer = &battle->timers.heap.items[at];
    if (is_overdue(battle, timer->due_ms) || (at > 0 && timer->due_ms < battle->timers.heap.items[(at - 1) / 2].due_ms))
        return false;
    switch (timer->kind) {
    case TIMER_ACTION:
        return battle->delayed.slots.items[timer->slot].action >= 0 &&
               is_valid_context(battle, &battle->delayed.slots.items[timer->slot].context);
    case TIMER_VOLUME:
        return is_valid_volume(battle, timer->slot);
    default:
        return true;
    }
}

/* Nothing has two timers, and every volume has one unless it counts turns. */
static bool has_valid_timers(const Battle *battle) {
    /* For each slot number, a bit for each kind of timer that it has. The mode uses slot 0. */
    size_t slots = battle->delayed.slots.count + battle->volumes.slots.count + battle->entities.count + 1;
    uint8_t *kinds = g_new0(uint8_t, slots);
    bool valid = true;
    for (size_t at = 0; at < battle->timers.heap.count && valid; at++) {
        const Timer *timer = &battle->timers.heap.items[at];
        valid = !(kinds[timer->slot] >> timer->kind & 1) && is_valid_timer(battle, at);
        kinds[timer->slot] |= 1 << timer->kind;
    }
    for (size_t slot = 0; slot < battle->volumes.slots.count && valid; slot++)
        valid = volume_counts_turns(battle, battle->volumes.slots.items[slot])
                    ? is_valid_volume(battle, (int)slot) &&
                          (battle->phase == PHASE_ENDED || !(kinds[slot] >> TIMER_VOLUME & 1))
                    : !battle->volumes.slots.items[slot]->instance || (kinds[slot] >> TIMER_VOLUME & 1);
    g_free(kinds);
    return valid;
}

bool battle_is_valid(const Battle *battle) {
    list_each (team, &battle->teams)
        if (!is_id(team->name))
            return false;
    list_each (entity, &battle->entities)
        if (!is_valid_entity(battle, *entity))
            return false;
    if (battle->phase == PHASE_RUNNING && (battle->round.paused || battle->round.starts_ms > battle->time_ms))
        return false;
    return are_bounded(battle->variables.items, battle->variables.count) && battle->roster_count <= LIMIT_ENTITIES &&
           !is_overdue(battle, battle->turns.due_ms) && has_valid_timers(battle);
}
