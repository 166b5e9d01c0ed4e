/* Whether a player could have got where they say. */
#include "engine/engine.h"

/* A newcomer's first reports may arrive together. */
constexpr int FIRST_STRIDE_MS = 500;

/* What keeps an entity from walking, or none. */
static TagId held_by(const Battle *battle, const Entity *entity) {
    const Character *character = character_of(battle, entity);
    TagId blocked = borne_tag(entity, character->blocked_by);
    return blocked ? blocked : borne_tag(entity, character->rooted_by);
}

static double top_speed(const Battle *battle, const Entity *entity) {
    return entity->attributes[ATTRIBUTE_SPEED] * (1 + battle->rules->movement.tolerance);
}

/* Distance is earned at the entity's speed and kept for a burst's time, so reports may arrive bunched. */
static double stride_now(const Battle *battle, const Entity *entity) {
    double speed = top_speed(battle, entity),
           earned = entity->stride + (entity->held ? 0 : speed * seconds(battle->time_ms - entity->stride_ms));
    return MIN(earned, speed * seconds(battle->rules->movement.burst_ms));
}

void stride_settle(Battle *battle, Entity *entity) {
    entity->stride = stride_now(battle, entity);
    entity->stride_ms = battle->time_ms;
    if (is_moving(battle, entity, MOTION_WALK))
        move_stop(battle, entity);
}

void stride_reset(Battle *battle, Entity *entity) {
    entity->stride = top_speed(battle, entity) * seconds(FIRST_STRIDE_MS);
    entity->stride_ms = battle->time_ms;
}

void movement_settle(Battle *battle, Entity *entity) {
    if (entity->life == LIFE_DEAD || entity->bot)
        footing_regain(battle, entity);
    bool held = held_by(battle, entity) != TAG_NONE;
    if (held == entity->held)
        return;
    /* One who was held in mid-jump could not report a landing, and needs time to fall. */
    if (entity->aloft_since_ms != NEVER && !held)
        entity->aloft_since_ms = battle->time_ms;
    stride_settle(battle, entity);
    entity->held = held;
}

typedef struct {
    Vec3 position;
    double stride;
    bool displaced, aloft;
} Report;

static bool check_report(Battle *battle, const Entity *entity, Report report, Problem *problem) {
    const Rules *rules = battle->rules;
    TagId held =
        report.displaced ? held_by(battle, entity) : borne_tag(entity, character_of(battle, entity)->blocked_by);
    if (held)
        return refuse(problem, PROBLEM_BLOCKED, "entity: %s cannot move while it has %s", entity->id,
                      tag_name(rules, held));
    if (report.displaced && (is_moving(battle, entity, MOTION_DASH) || is_moving(battle, entity, MOTION_PUSH)))
        return refuse(problem, PROBLEM_LOCKED, "position: the server moves %s for another %.3f s", entity->id,
                      seconds(entity->motion.end_ms - battle->time_ms));
    if (!rules->movement.checked)
        return true;
    Vec3 from = position_of(battle, entity);
    if (vec_distance(report.position, within_bounds(battle, report.position)) >
        vec_distance(from, within_bounds(battle, from)))
        return refuse(problem, PROBLEM_OUT_OF_BOUNDS, "position: outside the arena's bounds");
    if (report.stride > stride_now(battle, entity) + EPSILON)
        return refuse(problem, PROBLEM_TOO_FAST, "position: %.6g away, and at its speed %s can have gone %.6g",
                      report.stride, entity->id, stride_now(battle, entity));
    if (report.aloft && is_aloft_too_long(battle, entity))
        return refuse(problem, PROBLEM_AIR_TIME, "airborne: %s has been in the air for longer than the pack allows",
                      entity->id);
    return true;
}

bool move_report(Battle *battle, Entity *entity, const Command *command, Problem *problem) {
    const Rules *rules = battle->rules;
    Vec3 from = position_of(battle, entity), facing = vec_unit(command->facing.value, entity->facing);
    bool airborne = command->airborne.given ? command->airborne.value : entity->airborne;
    Report report = {.position = command->position.given ? command->position.value : from};
    report.stride = vec_length(vec_flat(vec_sub(report.position, from), rules->up));
    report.displaced = vec_distance(report.position, from) > 2 * EPSILON;
    report.aloft = airborne || vec_dot(report.position, rules->up) > rules->movement.ground;
    if (command->player && !check_report(battle, entity, report, problem)) {
        problem->has_position = true;
        problem->position = from;
        return false;
    }
    if (command->player) {
        stride_settle(battle, entity);
        entity->stride = MAX(entity->stride - report.stride, 0);
    }
    footing_report(battle, entity, report.aloft && command->player);
    bool placed = command->position.given && (report.displaced || !command->player);
    if (placed)
        set_motion(battle, entity, MOTION_STILL, report.position, 0);
    /* Only what changed is told: this is by far the commonest event. */
    bool turned_about = vec_distance(facing, entity->facing) > 0, leapt = airborne != entity->airborne;
    entity->facing = facing;
    entity->airborne = airborne;
    if (placed || turned_about || leapt)
        emit(battle, &(Event){EVENT_MOVED, .target = entity->id, .position = placed ? &report.position : nullptr,
                              .facing = turned_about ? &facing : nullptr, .airborne = leapt ? &airborne : nullptr});
    if (report.displaced && entity->cast.id && cast_skill(battle, entity)->channel)
        cast_interrupt(battle, entity, "moved");
    return true;
}
