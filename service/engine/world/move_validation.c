#include "engine/world/move_validation.h"

#include "engine/core/events.h"
#include "engine/core/units.h"
#include "engine/entities/entity.h"
#include "engine/entities/tags.h"
#include "engine/skills/casts.h"
#include "engine/turns/turns.h"
#include "engine/turns/walk_costs.h"
#include "engine/world/air_time.h"
#include "engine/world/movement.h"

/* A life starts with this much time's allowance, since a player's first reports may arrive together. */
constexpr int INITIAL_ALLOWANCE_MS = 500;

/* The tag that keeps an entity from walking, or TAG_NONE. */
static TagId immobilized_by(const Battle *battle, const Entity *entity) {
    const Character *character = character_of(battle, entity);
    TagId blocked = entity_matching_tag(entity, character->blocked_by);
    return blocked ? blocked : entity_matching_tag(entity, character->rooted_by);
}

static double top_speed(const Battle *battle, const Entity *entity) {
    return entity->attributes[ATTRIBUTE_SPEED] * (1 + battle->rules->movement.tolerance);
}

static double current_allowance(const Battle *battle, const Entity *entity) {
    double speed = top_speed(battle, entity),
           earned = entity->move_allowance +
                    (entity->immobile ? 0 : speed * ms_to_seconds(battle->time_ms - entity->move_allowance_ms));
    return MIN(earned, speed * ms_to_seconds(battle->rules->movement.burst_ms));
}

void move_allowance_update(Battle *battle, Entity *entity) {
    entity->move_allowance = current_allowance(battle, entity);
    entity->move_allowance_ms = battle->time_ms;
    if (entity_is_moving(battle, entity, MOTION_WALK))
        move_stop(battle, entity);
}

void move_allowance_reset(Battle *battle, Entity *entity) {
    entity->move_allowance = top_speed(battle, entity) * ms_to_seconds(INITIAL_ALLOWANCE_MS);
    entity->move_allowance_ms = battle->time_ms;
}

void move_reevaluate(Battle *battle, Entity *entity) {
    if (entity->life == LIFE_DEAD || entity->bot || entity->forced.instance)
        air_time_cancel(battle, entity);
    bool immobile = entity->attachment.carrier || immobilized_by(battle, entity) != TAG_NONE;
    if (immobile == entity->immobile)
        return;
    /* A player who was immobilized in mid-jump could not report a landing, and needs time to fall. */
    if (entity->in_air_since_ms != NEVER && !immobile)
        entity->in_air_since_ms = battle->time_ms;
    move_allowance_update(battle, entity);
    entity->immobile = immobile;
}

typedef struct {
    Vec3 position;
    double distance; /* horizontal */
    bool displaced, in_air;
} MoveReport;

/* In a countdown there are no turns yet, so players take their places as in real time. */
static bool walks_by_turns(const Battle *battle) {
    return battle->turns.rules && battle->phase == PHASE_RUNNING;
}

static double distance_outside(const Battle *battle, Vec3 position) {
    return vec_distance(position, clamp_to_bounds(battle, position));
}

static bool check_report(Battle *battle, const Entity *entity, MoveReport report, Problem *problem) {
    const Rules *rules = battle->rules;
    if (walks_by_turns(battle) && !turn_check(battle, entity, problem))
        return false;
    TagId blocker = report.displaced ? immobilized_by(battle, entity)
                                     : entity_matching_tag(entity, character_of(battle, entity)->blocked_by);
    if (!blocker && entity->forced.instance)
        blocker = forces_controlling_tag(battle, entity);
    if (blocker)
        return refuse(problem, PROBLEM_BLOCKED, "entity: %s cannot move while it has %s", entity->id,
                      tag_name(rules, blocker));
    if (report.displaced &&
        (entity_is_moving(battle, entity, MOTION_DASH) || entity_is_moving(battle, entity, MOTION_PUSH)))
        return refuse(problem, PROBLEM_LOCKED, "position: %s is in a dash or a push for another %.3f s", entity->id,
                      ms_to_seconds(entity->motion.end_ms - battle->time_ms));
    if (walks_by_turns(battle) && !walk_check(battle, entity, report.distance, problem))
        return false;
    if (!rules->movement.checked)
        return true;
    double outside = distance_outside(battle, report.position);
    if (outside > 0 && outside > distance_outside(battle, position_of(battle, entity)))
        return refuse(problem, PROBLEM_OUT_OF_BOUNDS, "position: outside the arena's bounds");
    if (!walks_by_turns(battle) && report.distance > current_allowance(battle, entity) + EPSILON)
        return refuse(problem, PROBLEM_TOO_FAST, "position: is %.6g away, but the speed of %s allows only %.6g",
                      report.distance, entity->id, current_allowance(battle, entity));
    if (report.in_air && air_time_exceeded(battle, entity))
        return refuse(problem, PROBLEM_AIR_TIME, "airborne: %s has been in the air for longer than the pack allows",
                      entity->id);
    return true;
}

bool move_apply_command(Battle *battle, Entity *entity, const Command *command, Problem *problem) {
    const Rules *rules = battle->rules;
    Vec3 from = position_of(battle, entity), facing = vec_unit(command->facing.value, entity->facing);
    bool airborne = command->airborne.given ? command->airborne.value : entity->airborne;
    MoveReport report = {.position = command->position.given ? command->position.value : from};
    report.distance = vec_length(vec_flat(vec_sub(report.position, from), rules->up));
    report.displaced = vec_distance(report.position, from) > 2 * EPSILON;
    report.in_air = airborne || vec_dot(report.position, rules->up) > rules->movement.ground;
    if (command->player && !check_report(battle, entity, report, problem)) {
        problem->has_position = true;
        problem->position = from;
        return false;
    }
    if (command->player) {
        move_allowance_update(battle, entity);
        entity->move_allowance = MAX(entity->move_allowance - report.distance, 0);
    }
    air_time_report(battle, entity, report.in_air && command->player);
    bool placed = command->position.given && (report.displaced || !command->player);
    if (placed)
        move_set_motion(battle, entity, MOTION_STILL, report.position, 0);
    /* The event holds only what changed, since it is by far the most common one. */
    bool facing_changed = vec_distance(facing, entity->facing) > 0, airborne_changed = airborne != entity->airborne;
    entity->facing = facing;
    entity->airborne = airborne;
    if (placed || facing_changed || airborne_changed)
        event_emit(battle, MOVED_EVENT(.target = entity->id, .position = placed ? &report.position : nullptr,
                                       .facing = facing_changed ? &facing : nullptr,
                                       .airborne = airborne_changed ? &airborne : nullptr));
    if (entity->attachment.carried.count > 0 && (placed || facing_changed))
        attachments_follow(battle, entity);
    if (report.displaced && entity->cast.id && cast_skill(battle, entity)->channel)
        cast_interrupt(battle, entity, "moved");
    if (command->player && report.displaced && walks_by_turns(battle))
        walk_pay(battle, entity, report.distance);
    return true;
}
