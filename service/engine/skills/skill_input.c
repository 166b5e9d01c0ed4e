/* Whether a press of a skill starts it, waits in the buffer or the combo, or is refused. */
#include "engine/engine.h"

static bool check_caster(Battle *battle, const Entity *entity, const Skill *skill, Problem *problem) {
    const Rules *rules = battle->rules;
    TagId tag = borne_tag(entity, skill->blocked_by);
    if (!tag && !skill->unblockable)
        tag = borne_tag(entity, character_of(battle, entity)->blocked_by);
    if (tag)
        return refuse(problem, PROBLEM_BLOCKED, "skill: %s is blocked while %s has %s", skill->name, entity->id,
                      tag_name(rules, tag));
    if ((tag = missing_tag(entity, skill->requires)))
        return refuse(problem, PROBLEM_BLOCKED, "skill: %s needs %s to have %s", skill->name, entity->id,
                      tag_name(rules, tag));
    if (skill->stance == STANCE_AIRBORNE && (!entity->airborne || is_aloft_too_long(battle, entity)))
        return refuse(problem, PROBLEM_NOT_AIRBORNE, "skill: %s can only be used in the air", skill->name);
    if (skill->stance == STANCE_GROUNDED && entity->airborne)
        return refuse(problem, PROBLEM_AIRBORNE, "skill: %s can only be used on the ground", skill->name);
    return true;
}

static bool check_target(const Battle *battle, const Entity *entity, const Skill *skill, Press press,
                         Problem *problem) {
    const Entity *target = entity_of(battle, press.target);
    if (!is_present(target) && (skill->needs_target || (skill->uses_point && !press.point.given)))
        return refuse(problem, PROBLEM_INVALID_FIELD, "%s: %s needs one", skill->needs_target ? "target" : "point",
                      skill->name);
    if (skill->needs_target && is_alive(target) == skill->targets_dead)
        return refuse(problem, skill->targets_dead ? PROBLEM_BAD_TARGET : PROBLEM_DEAD, "target: %s is %s", target->id,
                      is_alive(target) ? "alive" : "dead");
    if (target && !(relation_of(entity, target) & skill->target_relations))
        return refuse(problem, PROBLEM_BAD_TARGET, "target: %s cannot be aimed at %s", skill->name, target->id);
    bool at_point = skill->uses_point && press.point.given;
    double to_point = at_point ? vec_distance(position_of(battle, entity), press.point.value) : 0;
    double to_target =
        target && (skill->needs_target || !at_point) ? gap_to(battle, entity, target, press.rewind_ms) : 0;
    if (MAX(to_point, to_target) > skill->range + EPSILON)
        return refuse(problem, PROBLEM_OUT_OF_RANGE, "%s: %.6g away, and %s reaches %.6g",
                      to_point > to_target ? "point" : "target", MAX(to_point, to_target), skill->name, skill->range);
    return true;
}

static bool check_costs(Battle *battle, const Entity *entity, const Skill *skill, Problem *problem) {
    Context context = context_of(entity, entity);
    list_each (cost, &skill->costs) {
        double price = evaluate(battle, &cost->amount, &context, 0), held = entity->base[cost->attribute];
        if (cost->attribute == ATTRIBUTE_HEALTH ? price > held - 2 * EPSILON : price > held + EPSILON)
            return refuse(problem, PROBLEM_COST, "skill: %s costs %.6g %s, and %s has %.6g", skill->name, price,
                          battle->rules->attributes.items[cost->attribute].name, entity->id, held);
    }
    return true;
}

/* A combo is paid for at its first step. */
static bool check(Battle *battle, const Entity *entity, Press press, Problem *problem) {
    const Skill *skill = skill_of(battle, entity, press);
    return check_target(battle, entity, skill, press, problem) && check_caster(battle, entity, skill, problem) &&
           (press.step > 0 || check_costs(battle, entity, skill, problem));
}

static const char *queued_command(const Entity *entity) {
    return *entity->queued.command ? entity->queued.command : nullptr;
}

void press_drop_queued(Battle *battle, Entity *entity, const char *cause) {
    if (entity->queued.due_ms == NEVER)
        return;
    entity->queued.due_ms = NEVER;
    /* The event answers for the queued press, not for whichever command is running. */
    const char *running = battle->command;
    battle->command = queued_command(entity);
    emit(battle, &(Event){EVENT_SKILL_DROPPED, .source = entity->id,
                          .skill = skill_of(battle, entity, entity->queued.press)->name, .cause = cause});
    battle->command = running;
}

/* How long the present cast keeps `press` from starting. */
static int64_t lock_wait_ms(const Battle *battle, const Entity *entity, Press press) {
    if (!entity->cast.id)
        return 0;
    const Step *step = cast_step(battle, entity);
    int64_t elapsed_ms = battle->time_ms - entity->cast.start_ms;
    bool cancels = press.skill != entity->cast.press.skill && elapsed_ms <= step->cancel_window.to_ms;
    return MAX((cancels ? MIN(step->cancel_window.from_ms, step->duration_ms) : step->duration_ms) - elapsed_ms, 0);
}

static Outcome refuse_early(const Battle *battle, const Entity *entity, const Skill *skill, int64_t lock_ms,
                            int64_t cooldown_ms, Problem *problem) {
    if (lock_ms > 0)
        refuse(problem, PROBLEM_LOCKED, "skill: %s is using %s for another %.3f s", entity->id,
               (entity->cast.id ? cast_skill(battle, entity) : skill)->name, seconds(lock_ms));
    else
        refuse(problem, PROBLEM_COOLDOWN, "skill: %s is on cooldown for another %.3f s", skill->name,
               seconds(cooldown_ms));
    return OUTCOME_REFUSED;
}

Outcome press_skill(Battle *battle, Entity *entity, Press press, const char *command, Problem *problem) {
    const Skill *skill = skill_of(battle, entity, press);
    int64_t now_ms = battle->time_ms;
    bool continues = entity->combo.skill == press.skill && now_ms <= entity->combo.to_ms,
         in_window = continues && now_ms >= entity->combo.from_ms;
    press.step = continues ? entity->combo.step : 0;
    /* A press before the window waits for it as for a lock, and so never starts the combo again. */
    int64_t lock_ms = MAX(lock_wait_ms(battle, entity, press), continues ? entity->combo.from_ms - now_ms : 0),
            cooldown_ms = continues ? 0 : cooldown_wait_ms(battle, entity, skill, nullptr);
    int64_t wait_ms = MAX(lock_ms, cooldown_ms), buffer_ms = entity->bot ? 0 : battle->rules->input_buffer_ms;
    bool waiting = entity->queued.due_ms != NEVER && entity->queued.press.skill == press.skill;
    bool early = wait_ms > 0 && (waiting || (!in_window && wait_ms > buffer_ms));
    /* A bot tries many skills for each that it uses, and needs no reasons. */
    if (early && !problem)
        return OUTCOME_REFUSED;
    Problem unheard;
    problem = problem ? problem : &unheard;
    if (!check_target(battle, entity, skill, press, problem) || !check_caster(battle, entity, skill, problem))
        return OUTCOME_REFUSED;
    if (early)
        return refuse_early(battle, entity, skill, lock_ms > buffer_ms || cooldown_ms == 0 ? lock_ms : 0, cooldown_ms,
                            problem);
    if (press.step == 0 && !check_costs(battle, entity, skill, problem))
        return OUTCOME_REFUSED;
    press_drop_queued(battle, entity, "replaced");
    if (wait_ms == 0) {
        cast_start(battle, entity, press, nullptr);
        return OUTCOME_DONE;
    }
    entity->queued.due_ms = now_ms + wait_ms;
    entity->queued.press = press;
    g_strlcpy(entity->queued.command, command ? command : "", sizeof entity->queued.command);
    unsettle(battle, entity);
    return OUTCOME_QUEUED;
}

void press_start_queued(Battle *battle, Entity *entity) {
    Problem problem;
    if (!check(battle, entity, entity->queued.press, &problem)) {
        press_drop_queued(battle, entity,
                          problem_code_name(problem.code == PROBLEM_INVALID_FIELD ? PROBLEM_BAD_TARGET : problem.code));
        return;
    }
    entity->queued.due_ms = NEVER;
    cast_start(battle, entity, entity->queued.press, queued_command(entity));
}
