#include "engine/world/projectiles.h"

#include "engine/combat/actions.h"
#include "engine/core/events.h"
#include "engine/core/units.h"
#include "engine/entities/entity.h"
#include "engine/world/movement.h"
#include "engine/world/targets.h"

/* A homing projectile does not turn while its target is within 2 degrees of its course, which keeps events few. */
constexpr double ON_COURSE_COSINE = 0.99939;

Handle projectile_quarry(const Volume *volume, const Delivery *delivery) {
    const Context *context = &volume->context;
    if (volume->leg == LEG_RETURN)
        return is_past_life(context, context->source) ? 0 : context->source;
    return volume->leg == LEG_BOUNCE || delivery->homing ? context->target : 0;
}

static void steer(Battle *battle, Volume *volume, const Delivery *delivery) {
    const Entity *target = entity_of(battle, projectile_quarry(volume, delivery));
    if (!entity_is_alive(target) || hit_set_has(&volume->already_hit, target->handle))
        return;
    Vec3 heading = volume->direction,
         wanted = vec_unit(vec_sub(position_of(battle, target), volume->position), heading);
    double cos_turn = volume->leg == LEG_OUT ? delivery->cos_turn : -1;
    double cosine = vec_dot(heading, wanted);
    if (cosine > MAX(ON_COURSE_COSINE, cos_turn))
        return;
    Vec3 side =
        vec_unit(vec_along(wanted, heading, -cosine), vec_unit(vec_cross(battle->rules->up, heading), (Vec3){1, 0, 0}));
    volume->direction = cosine >= cos_turn
                            ? wanted
                            : vec_unit(vec_along(vec_scale(heading, cos_turn), side, delivery->sin_turn), heading);
    event_emit(battle, PROJECTILE_TURNED_EVENT(.instance = volume->instance, .position = &volume->position,
                                               .facing = &volume->direction));
}

/* nullptr unless it is still in the life that launched the projectile. */
static const Entity *living_source(const Battle *battle, const Context *context) {
    const Entity *source = entity_of(battle, context->source);
    return entity_is_alive(source) && !is_past_life(context, source->handle) ? source : nullptr;
}

/* With no `quarry`, it goes back the way it came. */
static void begin_leg(Battle *battle, Volume *volume, Leg leg, const Entity *quarry) {
    volume_emit_end(battle, volume);
    Vec3 back = vec_scale(volume->direction, -1);
    volume->direction = quarry ? vec_unit(vec_sub(position_of(battle, quarry), volume->position), back) : back;
    volume->instance = ++battle->last_instance;
    volume->leg = leg;
    volume->earlier_hits = (int)volume->already_hit.count;
    volume->start_ms = battle->time_ms;
    volume->context.bounces++;
    volume_emit_start(battle, volume);
}

static void send_back(Battle *battle, Volume *volume, const Entity *reflector) {
    Context *context = &volume->context;
    const Entity *attacker = living_source(battle, context);
    context->source = reflector->handle;
    context->target = handle_of(attacker);
    context->former_target = context->past = 0;
    context->turned = false;
    context->cast = 0;
    context->skill = -1;
    volume->already_hit.count = 0;
    begin_leg(battle, volume, LEG_OUT, attacker);
}

static bool bounce(Battle *battle, Volume *volume, const Entity *struck) {
    const Action *action = volume_action(battle, volume);
    if (volume->context.bounces >= action->targeting.bounce.times)
        return false;
    Context next = volume->context;
    next.bounces++;
    const Entity *target = target_of_bounce(battle, action, &next, position_of(battle, struck), &volume->already_hit);
    if (!target)
        return false;
    volume->context.target = target->handle;
    volume->context.turned = false;
    begin_leg(battle, volume, LEG_BOUNCE, target);
    return true;
}

/* It still touches whoever has just stopped it, and does not strike that one again. */
static bool turn_back(Battle *battle, Volume *volume, const Entity *struck) {
    const Entity *source = living_source(battle, &volume->context);
    if (!source)
        return false;
    volume->already_hit.count = 0;
    if (struck)
        hit_set_add(&volume->already_hit, struck->handle);
    begin_leg(battle, volume, LEG_RETURN, source);
    return true;
}

/* False if there is no next leg. */
static bool end_leg(Battle *battle, Volume *volume, const Delivery *delivery, Stop stop) {
    if (volume->context.bounces >= LIMIT_BOUNCES)
        return false;
    if (stop.entity && stop.reflected) {
        send_back(battle, volume, stop.entity);
        return true;
    }
    if (stop.blocked || volume->leg == LEG_RETURN)
        return false;
    return (stop.entity && bounce(battle, volume, stop.entity)) ||
           (delivery->returns && turn_back(battle, volume, stop.entity));
}

bool projectile_fly(Battle *battle, Volume *volume, bool last_step) {
    const Delivery *delivery = &volume_action(battle, volume)->targeting.delivery;
    double range = delivery->range * leg_stretch(volume->leg),
           flown = MIN(delivery->speed * ms_to_seconds(volume->last_ms - volume->start_ms), range),
           reached = MIN(delivery->speed * ms_to_seconds(battle->time_ms - volume->start_ms), range);
    Placement to = {vec_along(volume->position, volume->direction, reached - flown), volume->direction};
    bool returning = volume->leg == LEG_RETURN;
    const Entity *catcher = returning ? living_source(battle, &volume->context) : nullptr;
    if (catcher && vec_distance(position_of(battle, catcher), volume->position) <= reached - flown + EPSILON) {
        to.origin = position_of(battle, catcher);
        last_step = true;
    }
    volume->context.impact = volume->direction;
    volume->context.impact_kind = IMPACT_FLIGHT;
    size_t cap = returning ? SIZE_MAX : (size_t)volume->earlier_hits + (size_t)delivery->pierce + 1;
    Stop stop = volume_travel(battle, volume, to, cap);
    if (stop.entity || last_step)
        return end_leg(battle, volume, delivery, stop);
    if (reached < range && projectile_quarry(volume, delivery))
        steer(battle, volume, delivery);
    return true;
}

void projectile_run_on_end(Battle *battle, const Volume *volume, const Action *on_end) {
    Context context = volume->context;
    context.target = context.former_target = 0;
    context.turned = false;
    context.impact = context.target_position = volume->position;
    context.impact_kind = IMPACT_CENTRE;
    action_start(battle, on_end, &context);
}

bool projectile_is_striking(const Battle *battle, const Context *hit) {
    const Strike *strike = &battle->volumes.strike;
    return strike->volume && volume_action(battle, strike->volume)->targeting.delivery.type == DELIVER_PROJECTILE &&
           hit->target == strike->target && hit->depth == strike->volume->context.depth + 1;
}

void projectile_reflect(Battle *battle) {
    battle->volumes.strike.reflected = true;
}
