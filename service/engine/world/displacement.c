#include "engine/world/displacement.h"

#include "engine/core/events.h"
#include "engine/core/formulas.h"
#include "engine/core/units.h"
#include "engine/entities/entity.h"
#include "engine/world/movement.h"
#include "engine/world/places.h"
#include "engine/world/shapes.h"

/* Each choice falls back on the one before it where it gives no direction. */
static Vec3 push_direction(const Battle *battle, const Context *context, Vec3 from, bool pulls, Vec3 direction) {
    const Entity *source = entity_of(battle, context->source);
    Vec3 up = battle->rules->up;
    if (source)
        direction = vec_unit(vec_flat(vec_sub(from, position_in(battle, context, source)), up),
                             vec_unit(vec_flat(source->facing, up), direction));
    if (pulls || context->impact_received || context->impact_kind == IMPACT_NONE)
        return direction;
    Vec3 away = context->impact_kind == IMPACT_FLIGHT ? context->impact : vec_sub(from, context->impact);
    return vec_unit(vec_flat(away, up), direction);
}

void displace(Battle *battle, const Action *action, const Context *context, Entity *target, double distance) {
    Vec3 from = position_of(battle, target), direction = horizontal_facing(battle, target->facing);
    if (action->where) {
        Vec3 to = vec_flat(vec_sub(place_position(battle, action->where, context), from), battle->rules->up);
        direction = vec_unit(to, direction);
        distance = MIN(distance, vec_length(to));
    } else if (action->type == ACTION_PUSH) {
        direction = push_direction(battle, context, from, distance < 0, direction);
    }
    move_to(battle, target, action->type == ACTION_PUSH ? MOTION_PUSH : MOTION_DASH,
            vec_along(from, direction, distance),
            seconds_to_ms(formula_evaluate(battle, &action->duration, context, 0)));
}

void turn_towards(Battle *battle, Entity *entity, Vec3 position) {
    Vec3 facing = vec_unit(vec_sub(position, position_of(battle, entity)), entity->facing);
    if (vec_distance(facing, entity->facing) == 0)
        return;
    entity->facing = facing;
    event_emit(battle, MOVED_EVENT(.target = entity->id, .facing = &entity->facing));
    attachments_follow(battle, entity);
}
