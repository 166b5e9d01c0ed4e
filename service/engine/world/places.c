#include "engine/world/places.h"

#include "base/arithmetic.h"
#include "engine/core/formulas.h"
#include "engine/entities/entity.h"
#include "engine/world/movement.h"
#include "engine/world/shapes.h"

static const Entity *aimed_entity(const Battle *battle, const Context *context) {
    return entity_of(battle, context_aimed(context));
}

/* nullptr for an anchor that is no entity, or one that has gone. */
static const Entity *anchor_entity(const Battle *battle, const Context *context, Anchor anchor) {
    Entity *source = entity_of(battle, context->source);
    return anchor == AROUND_TARGET   ? aimed_entity(battle, context)
           : anchor == AROUND_SOURCE ? source
           : anchor == AROUND_OWNER  ? entity_owner_or_self(battle, source)
                                     : nullptr;
}

static Mark *mark_find(const Entity *entity, int place) {
    list_each (mark, &entity->marks)
        if (mark->place == place)
            return mark;
    return nullptr;
}

void mark_set(Entity *entity, int place, Vec3 position) {
    Mark *mark = mark_find(entity, place);
    *(mark ? mark : list_push(&entity->marks, (Mark){})) = (Mark){place, position};
}

static Vec3 named_position(const Battle *battle, Entity *source, int place) {
    const Mark *mark = source ? mark_find(source, place) : nullptr;
    if (source && !mark)
        mark = mark_find(entity_owner_or_self(battle, source), place);
    return mark ? mark->position : battle->rules->places.items[place];
}

/* The target stands in for an entity that there is not. */
static Vec3 entity_position(const Battle *battle, const Context *context, Anchor anchor) {
    const Entity *entity = anchor_entity(battle, context, anchor);
    if (!entity)
        entity = aimed_entity(battle, context);
    return entity ? position_in(battle, context, entity) : context->target_position;
}

static Vec3 impact_position(const Battle *battle, const Context *context) {
    if (context->impact_kind == IMPACT_CENTRE)
        return context->impact;
    bool at_target = context->impact_kind == IMPACT_FLIGHT && !context->impact_received;
    return entity_position(battle, context, at_target ? AROUND_TARGET : AROUND_SOURCE);
}

Vec3 anchor_position(const Battle *battle, const Context *context, Anchor anchor) {
    Entity *source = entity_of(battle, context->source);
    if (anchor >= AROUND_NAMED)
        return named_position(battle, source, anchor - AROUND_NAMED);
    if (anchor == AROUND_ORIGIN)
        return (Vec3){};
    if (anchor == AROUND_IMPACT)
        return impact_position(battle, context);
    if (anchor == AROUND_HOME && source)
        return source->spawn_position;
    if (anchor == AROUND_POINT && context->skill >= 0)
        return context->point;
    return entity_position(battle, context, anchor);
}

static Vec3 shift_value(Battle *battle, const Shift *shift, const Context *context) {
    Vec3 value;
    value.x = formula_value(battle, &shift->x, context);
    value.y = formula_value(battle, &shift->y, context);
    value.z = formula_value(battle, &shift->z, context);
    return value;
}

static double clamp_coordinate(double coordinate) {
    return CLAMP(coordinate, -LIMIT_COORDINATE, LIMIT_COORDINATE);
}

Vec3 place_position(Battle *battle, const Place *place, const Context *context) {
    const Entity *source = entity_of(battle, context->source), *viewer = anchor_entity(battle, context, place->from);
    Vec3 position = anchor_position(battle, context, place->from);
    Vec3 facing = viewer ? viewer->facing : source ? source->facing : (Vec3){};
    position = vec_add(position, offset_to_world(battle, shift_value(battle, &place->offset, context), facing));
    position = vec_add(position, shift_value(battle, &place->shift, context));
    if (place->within.root && source) {
        Vec3 from = position_in(battle, context, source), to = vec_sub(position, from);
        double reach = fmax(formula_value(battle, &place->within, context), 0);
        if (vec_length(to) > reach)
            position = vec_along(from, vec_unit(to, (Vec3){}), reach);
    }
    return (Vec3){clamp_coordinate(position.x), clamp_coordinate(position.y), clamp_coordinate(position.z)};
}

Vec3 action_position(Battle *battle, const Action *action, const Context *context) {
    if (action->where)
        return place_position(battle, action->where, context);
    const Entity *target = entity_of(battle, context->target);
    return target ? position_of(battle, target) : context->target_position;
}

double angle_to_anchor(const Battle *battle, const Context *context, Anchor viewer, Anchor seen) {
    const Entity *entity = anchor_entity(battle, context, viewer);
    if (!entity)
        return 0;
    Vec3 up = battle->rules->up, forward = horizontal_facing(battle, entity->facing);
    Vec3 to = seen == AROUND_IMPACT && context->impact_kind == IMPACT_FLIGHT
                  ? vec_scale(context->impact, -1)
                  : vec_sub(anchor_position(battle, context, seen), position_in(battle, context, entity));
    return degrees_off_axis(vec_dot(to, forward), vec_dot(to, vec_cross(up, forward)));
}

void context_receive_impact(const Battle *battle, Context *context) {
    if (context->impact_kind == IMPACT_NONE) {
        context->impact = entity_position(battle, context, AROUND_SOURCE);
        context->impact_kind = IMPACT_CENTRE;
    }
    context->impact_received = true;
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
