/* Skills: whether a press may start one, combos and buffered presses, and the timeline that follows. */
#include "engine/engine.h"

static const Skill *skill_of(const Battle *battle, const Entity *entity, Press press) {
    return &character_of(battle, entity)->skills.items[press.skill];
}

int64_t cooldown_wait_ms(const Battle *battle, const Entity *entity, const Skill *skill, int *charges) {
    const Cooldown *cooldown = &entity->cooldowns[skill->cooldown_slot];
    int64_t left_ms = cooldown->full_ms - battle->time_ms;
    int64_t missing =
        left_ms <= 0 || cooldown->period_ms == 0 ? 0 : (left_ms + cooldown->period_ms - 1) / cooldown->period_ms;
    if (charges)
        *charges = (int)MAX(skill->charges - missing, 0);
    return MAX(left_ms - (skill->charges - 1) * cooldown->period_ms, 0);
}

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
    Vec3 from = position_of(battle, entity);
    double to_point = at_point ? vec_distance(from, press.point.value) : 0;
    double to_target = target && (skill->needs_target || !at_point)
                           ? vec_distance(from, position_at(target, battle->time_ms - press.rewind_ms)) -
                                 target->attributes[ATTRIBUTE_RADIUS]
                           : 0;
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

static void drop_queued(Battle *battle, Entity *entity, const char *cause) {
    if (entity->queued.due_ms == NEVER)
        return;
    entity->queued.due_ms = NEVER;
    /* The event answers for the queued press, not for whichever command is running. */
    const char *running = battle->command;
    battle->command = *entity->queued.command ? entity->queued.command : NULL;
    emit(battle, &(Event){EVENT_SKILL_DROPPED, .source = entity->id,
                          .skill = skill_of(battle, entity, entity->queued.press)->name, .cause = cause});
    battle->command = running;
}

static void finish(Battle *battle, Entity *entity) {
    count_tags(battle, entity, cast_skill(battle, entity)->grants, -1);
    entity->cast.id = 0;
    entity->cast.reported.count = 0;
    unsettle(battle, entity);
}

void cast_interrupt(Battle *battle, Entity *entity, const char *cause) {
    entity->combo.to_ms = -1;
    if (entity->cast.id) {
        emit(battle, &(Event){EVENT_SKILL_INTERRUPTED, .source = entity->id, .skill = cast_skill(battle, entity)->name,
                              .cast = entity->cast.id, .cause = cause});
        finish(battle, entity);
        if (is_moving(battle, entity, MOTION_DASH))
            move_stop(battle, entity);
    }
    drop_queued(battle, entity, cause);
    unsettle(battle, entity);
}

Context cast_context(const Entity *entity) {
    const Cast *cast = &entity->cast;
    return (Context){.source = entity->handle,
                     .target = cast->press.target,
                     .point = cast->point,
                     .target_seen = cast->point,
                     .cast = cast->id,
                     .character = entity->character,
                     .skill = cast->press.skill,
                     .rewind_ms = cast->press.rewind_ms,
                     .element = -1};
}

static int64_t start_cooldown(Battle *battle, Entity *entity, const Skill *skill) {
    Context context = context_of(entity, entity);
    Cooldown *cooldown = &entity->cooldowns[skill->cooldown_slot];
    int64_t period_ms = milliseconds(evaluate(battle, &skill->cooldown, &context, 0));
    if (period_ms > 0)
        *cooldown = (Cooldown){MAX(cooldown->full_ms, battle->time_ms) + period_ms, period_ms};
    return period_ms;
}

/* Tells what skill_started cannot: of charges, and of the skills that share the cooldown. */
static void tell_cooldowns(Battle *battle, const Entity *entity, const Skill *started) {
    const Cooldown *cooldown = &entity->cooldowns[started->cooldown_slot];
    list_each (skill, &character_of(battle, entity)->skills)
        if (skill->cooldown_slot == started->cooldown_slot && (skill != started || skill->charges > 1))
            emit(battle, &(Event){EVENT_COOLDOWN_CHANGED, .target = entity->id, .skill = skill->name,
                                  .cooldown_ms = cooldown->period_ms,
                                  .duration_ms = cooldown->full_ms - battle->time_ms, .max_charges = skill->charges});
}

static void turn_to_aim(Battle *battle, Entity *entity, const Skill *skill) {
    Cast *cast = &entity->cast;
    const Entity *target = entity_of(battle, cast->press.target);
    Vec3 from = position_of(battle, entity);
    cast->point = skill->uses_point && cast->press.point.given ? cast->press.point.value
                  : target ? position_at(target, battle->time_ms - cast->press.rewind_ms)
                           : from;
    entity->facing =
        vec_unit(cast->press.aim.given ? cast->press.aim.value : vec_sub(cast->point, from), entity->facing);
}

static void start(Battle *battle, Entity *entity, Press press, const char *command) {
    const Skill *skill = skill_of(battle, entity, press);
    const Step *step = &skill->steps.items[press.step];
    if (is_moving(battle, entity, MOTION_WALK))
        move_stop(battle, entity);
    entity->cast = (Cast){
        .id = ++battle->last_cast, .press = press, .start_ms = battle->time_ms, .reported = entity->cast.reported};
    turn_to_aim(battle, entity, skill);
    bool continues = (size_t)press.step + 1 < skill->steps.count;
    entity->combo.skill = press.skill;
    entity->combo.step = continues ? press.step + 1 : 0;
    entity->combo.from_ms = battle->time_ms + step->combo_window.from_ms;
    entity->combo.to_ms = continues ? battle->time_ms + step->combo_window.to_ms : -1;
    int64_t cooldown_ms = press.step == 0 ? start_cooldown(battle, entity, skill) : 0;
    emit(battle, &(Event){EVENT_SKILL_STARTED, .command = command, .source = entity->id, .skill = skill->name,
                          .animation = step->animation, .cast = entity->cast.id,
                          .combo_step = skill->is_combo ? press.step + 1 : 0, .target = id_of(battle, press.target),
                          .duration_ms = step->duration_ms, .cooldown_ms = cooldown_ms, .facing = &entity->facing,
                          .point = skill->uses_point ? &entity->cast.point : NULL});
    if (cooldown_ms > 0)
        tell_cooldowns(battle, entity, skill);
    Context own = context_of(entity, entity), context = cast_context(entity);
    double prices[LIMIT_MODIFIERS];
    size_t cost_count = press.step == 0 ? skill->costs.count : 0;
    for (size_t i = 0; i < cost_count; i++)
        prices[i] = evaluate(battle, &skill->costs.items[i].amount, &own, 0);
    count_tags(battle, entity, skill->grants, 1);
    for (size_t i = 0; i < cost_count; i++)
        attribute_set(battle, &own, entity, skill->costs.items[i].attribute,
                      entity->base[skill->costs.items[i].attribute] - prices[i]);
    fire(battle, ON_SKILL, entity, entity_of(battle, press.target), &context, TAG_NONE);
    unsettle(battle, entity);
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

Outcome cast_press(Battle *battle, Entity *entity, Press press, const char *command, Problem *problem) {
    const Skill *skill = skill_of(battle, entity, press);
    int64_t now_ms = battle->time_ms;
    bool continues = entity->combo.skill == press.skill && now_ms <= entity->combo.to_ms,
         in_window = continues && now_ms >= entity->combo.from_ms;
    press.step = continues ? entity->combo.step : 0;
    /* A press before the window waits for it as for a lock, and so never starts the combo again. */
    int64_t lock_ms = MAX(lock_wait_ms(battle, entity, press), continues ? entity->combo.from_ms - now_ms : 0),
            cooldown_ms = continues ? 0 : cooldown_wait_ms(battle, entity, skill, NULL);
    int64_t wait_ms = MAX(lock_ms, cooldown_ms), buffer_ms = entity->bot ? 0 : battle->rules->input_buffer_ms;
    bool waiting = entity->queued.due_ms != NEVER && entity->queued.press.skill == press.skill;
    bool early = wait_ms > 0 && (waiting || (!in_window && wait_ms > buffer_ms));
    /* A bot tries many skills for each that it uses, and needs no reasons. */
    if (early && !problem)
        return OUTCOME_REFUSED;
    Problem unheard;
    if (!check_target(battle, entity, skill, press, problem ? problem : &unheard) ||
        !check_caster(battle, entity, skill, problem ? problem : &unheard))
        return OUTCOME_REFUSED;
    if (early)
        return refuse_early(battle, entity, skill, lock_ms > buffer_ms || cooldown_ms == 0 ? lock_ms : 0, cooldown_ms,
                            problem);
    if (press.step == 0 && !check_costs(battle, entity, skill, problem ? problem : &unheard))
        return OUTCOME_REFUSED;
    drop_queued(battle, entity, "replaced");
    if (wait_ms == 0) {
        if (entity->cast.id)
            cast_interrupt(battle, entity, "cancelled");
        start(battle, entity, press, NULL);
        return OUTCOME_DONE;
    }
    entity->queued.due_ms = now_ms + wait_ms;
    entity->queued.press = press;
    g_strlcpy(entity->queued.command, command ? command : "", sizeof entity->queued.command);
    unsettle(battle, entity);
    return OUTCOME_QUEUED;
}

void cast_start_queued(Battle *battle, Entity *entity) {
    Problem problem;
    if (!check(battle, entity, entity->queued.press, &problem)) {
        drop_queued(battle, entity,
                    problem.code == PROBLEM_INVALID_FIELD ? problem_name(PROBLEM_BAD_TARGET)
                                                          : problem_name(problem.code));
        return;
    }
    entity->queued.due_ms = NEVER;
    if (entity->cast.id)
        cast_interrupt(battle, entity, "cancelled");
    start(battle, entity, entity->queued.press, *entity->queued.command ? entity->queued.command : NULL);
}

int64_t cast_due(const Battle *battle, const Entity *entity) {
    const Step *step = cast_step(battle, entity);
    size_t next = entity->cast.next_moment;
    return entity->cast.start_ms + (next < step->timeline.count ? step->timeline.items[next].at_ms : step->duration_ms);
}

bool cast_strikes_now(const Battle *battle, const Entity *entity) {
    return entity->cast.id && entity->cast.next_moment < cast_step(battle, entity)->timeline.count &&
           cast_due(battle, entity) == battle->time_ms;
}

void cast_run_due(Battle *battle, Entity *entity) {
    if (!cast_strikes_now(battle, entity)) {
        finish(battle, entity);
        return;
    }
    Context context = cast_context(entity);
    action_start(battle, cast_step(battle, entity)->timeline.items[entity->cast.next_moment++].action, &context);
}

void cast_settle(Battle *battle, Entity *entity) {
    if (!entity->cast.id)
        return;
    const Skill *skill = cast_skill(battle, entity);
    TagId tag = borne_tag(entity, skill->interrupted_by);
    if (!tag && !skill->unblockable)
        tag = borne_tag(entity, character_of(battle, entity)->interrupted_by);
    if (!is_alive(entity) && !cast_strikes_now(battle, entity))
        cast_interrupt(battle, entity, "died");
    else if (tag)
        cast_interrupt(battle, entity, tag_name(battle->rules, tag));
}
