#include "engine/world/air_time.h"

#include "engine/core/events.h"
#include "engine/core/formulas.h"
#include "engine/core/timer_heap.h"
#include "engine/core/units.h"
#include "engine/entities/entity.h"
#include "engine/world/movement.h"

static int64_t landing_due_ms(Battle *battle, const Entity *entity) {
    const Formula *limit = &battle->rules->movement.max_air_time;
    if (entity->in_air_since_ms == NEVER || !limit->root)
        return NEVER;
    Context context = context_of(entity, entity);
    return entity->in_air_since_ms + seconds_to_ms(formula_evaluate(battle, limit, &context, 0));
}

bool air_time_exceeded(Battle *battle, const Entity *entity) {
    return battle->time_ms > landing_due_ms(battle, entity);
}

static double height_of(const Battle *battle, const Entity *entity) {
    return vec_dot(position_of(battle, entity), battle->rules->up);
}

static void put_on_ground(Battle *battle, Entity *entity) {
    double drop = height_of(battle, entity) - entity->floor_height;
    if (drop > EPSILON)
        move_to(battle, entity, MOTION_STILL, vec_along(position_of(battle, entity), battle->rules->up, -drop), 0);
    if (!entity->airborne)
        return;
    entity->airborne = false;
    event_emit(battle, MOVED_EVENT(.target = entity->id, .airborne = &entity->airborne));
}

/* A player who stops reporting must not hang out of reach. The wait allows for a landing report that is one burst late.
 */
static int64_t forced_landing_ms(Battle *battle, const Entity *entity) {
    int64_t due_ms = landing_due_ms(battle, entity);
    return due_ms == NEVER ? NEVER : due_ms + battle->rules->movement.burst_ms;
}

static void set_timer(Battle *battle, Entity *entity, int64_t due_ms) {
    entity->has_air_timer = due_ms != NEVER;
    if (entity->has_air_timer)
        timer_add(battle, TIMER_AIR_TIME, (int)slot_of(entity->handle), MAX(due_ms, battle->time_ms));
}

void air_time_report(Battle *battle, Entity *entity, bool in_air) {
    if (in_air && entity->in_air_since_ms == NEVER)
        entity->floor_height = MIN(height_of(battle, entity), battle->rules->movement.ground);
    entity->in_air_since_ms = in_air ? MIN(entity->in_air_since_ms, battle->time_ms) : NEVER;
    if (in_air && !entity->has_air_timer)
        set_timer(battle, entity, forced_landing_ms(battle, entity));
}

/* The air time keeps counting until the player reports a landing. Otherwise they could go straight up again. */
void air_time_enforce(Battle *battle, Entity *entity) {
    int64_t due_ms = entity_is_alive(entity) ? forced_landing_ms(battle, entity) : NEVER;
    if (due_ms <= battle->time_ms)
        put_on_ground(battle, entity);
    set_timer(battle, entity, due_ms > battle->time_ms ? due_ms : NEVER);
}

void air_time_cancel(Battle *battle, Entity *entity) {
    if (entity->in_air_since_ms == NEVER)
        return;
    entity->in_air_since_ms = NEVER;
    put_on_ground(battle, entity);
}
