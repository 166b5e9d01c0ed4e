/* Whether a player is off the ground, and for how long. */
#include "engine/engine.h"

static int64_t landing_due_ms(Battle *battle, const Entity *entity) {
    const Formula *limit = &battle->rules->movement.max_air_time;
    if (entity->aloft_since_ms == NEVER || !limit->root)
        return NEVER;
    Context context = context_of(entity, entity);
    return entity->aloft_since_ms + milliseconds(evaluate(battle, limit, &context, 0));
}

bool is_aloft_too_long(Battle *battle, const Entity *entity) {
    return battle->time_ms > landing_due_ms(battle, entity);
}

static double height_of(const Battle *battle, const Entity *entity) {
    return vec_dot(position_of(battle, entity), battle->rules->up);
}

static void bring_down(Battle *battle, Entity *entity) {
    double drop = height_of(battle, entity) - entity->floor_height;
    if (drop > EPSILON)
        move_to(battle, entity, MOTION_STILL, vec_along(position_of(battle, entity), battle->rules->up, -drop), 0);
    if (!entity->airborne)
        return;
    entity->airborne = false;
    emit(battle, &(Event){EVENT_MOVED, .target = entity->id, .airborne = &entity->airborne});
}

/* A player who stops reporting must not hang out of reach. The report of a landing may be a burst late. */
static int64_t drop_due_ms(Battle *battle, const Entity *entity) {
    int64_t due_ms = landing_due_ms(battle, entity);
    return due_ms == NEVER ? NEVER : due_ms + battle->rules->movement.burst_ms;
}

static void watch(Battle *battle, Entity *entity, int64_t due_ms) {
    entity->watched = due_ms != NEVER;
    if (entity->watched)
        timer_add(battle, TIMER_FOOTING, (int)slot_of(entity->handle), MAX(due_ms, battle->time_ms));
}

void footing_report(Battle *battle, Entity *entity, bool aloft) {
    if (aloft && entity->aloft_since_ms == NEVER)
        entity->floor_height = MIN(height_of(battle, entity), battle->rules->movement.ground);
    entity->aloft_since_ms = aloft ? MIN(entity->aloft_since_ms, battle->time_ms) : NEVER;
    if (aloft && !entity->watched)
        watch(battle, entity, drop_due_ms(battle, entity));
}

/* Its time in the air runs on until its player reports a landing, or it could go straight up again. */
void footing_check(Battle *battle, Entity *entity) {
    int64_t due_ms = is_alive(entity) ? drop_due_ms(battle, entity) : NEVER;
    if (due_ms <= battle->time_ms)
        bring_down(battle, entity);
    watch(battle, entity, due_ms > battle->time_ms ? due_ms : NEVER);
}

void footing_regain(Battle *battle, Entity *entity) {
    if (entity->aloft_since_ms == NEVER)
        return;
    entity->aloft_since_ms = NEVER;
    bring_down(battle, entity);
}
