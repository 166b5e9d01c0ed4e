#include "engine/world/places.h"

#include "engine/entities/entity.h"
#include "engine/world/movement.h"

static const Entity *aimed_entity(const Battle *battle, const Context *context) {
    return entity_of(battle, context->turned ? context->former_target : context->target);
}

double distance_to_aim(const Battle *battle, const Context *context) {
    const Entity *source = entity_of(battle, context->source), *target = entity_of(battle, context->target);
    if (!source)
        return 0;
    if (!target || target == source)
        target = aimed_entity(battle, context);
    Vec3 from = position_in(battle, context, source);
    return target                ? vec_distance(from, position_in(battle, context, target))
           : context->skill >= 0 ? vec_distance(from, context->point)
                                 : 0;
}
