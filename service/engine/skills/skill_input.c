#include "engine/skills/skill_input.h"

#include "engine/core/chain.h"
#include "engine/core/events.h"
#include "engine/core/formula_fields.h"
#include "engine/core/formulas.h"
#include "engine/core/units.h"
#include "engine/entities/entity.h"
#include "engine/entities/tags.h"
#include "engine/skills/casts.h"
#include "engine/skills/cooldowns.h"
#include "engine/skills/forces.h"
#include "engine/skills/recasts.h"
#include "engine/world/air_time.h"
#include "engine/world/movement.h"

static const Skill *skill_of(const Battle *battle, const Entity *entity, SkillInput input) {
    return &character_of(battle, entity)->skills.items[input.skill];
}

static bool check_caster(Battle *battle, const Entity *entity, const Skill *skill, Problem *problem) {
    const Rules *rules = battle->rules;
    if (entity_is_off_field(entity))
        return refuse(problem, PROBLEM_BLOCKED, "entity: %s is off the field", entity->id);
    if (entity->loadout.count > 0 && !loadout_knows(battle, entity, skill))
        return refuse(problem, PROBLEM_BLOCKED, "skill: %s does not know %s", entity->id, skill->name);
    TagId tag = entity_matching_tag(entity, skill->blocked_by);
    if (!tag && !skill->unblockable)
        tag = entity_matching_tag(entity, character_of(battle, entity)->blocked_by);
    if (tag)
        return refuse(problem, PROBLEM_BLOCKED, "skill: %s is blocked while %s has %s", skill->name, entity->id,
                      tag_name(rules, tag));
    if ((tag = entity_missing_tag(entity, skill->requires)))
        return refuse(problem, PROBLEM_BLOCKED, "skill: %s requires %s to have %s", skill->name, entity->id,
                      tag_name(rules, tag));
    if (skill->stance == STANCE_AIRBORNE && (!entity->airborne || air_time_exceeded(battle, entity)))
        return refuse(problem, PROBLEM_NOT_AIRBORNE, "skill: %s can only be used in the air", skill->name);
    if (skill->stance == STANCE_GROUNDED && entity->airborne)
        return refuse(problem, PROBLEM_AIRBORNE, "skill: %s can only be used on the ground", skill->name);
    return true;
}

static bool check_target(Battle *battle, const Entity *entity, const Skill *skill, SkillInput input, Problem *problem) {
    const Entity *target = entity_of(battle, input.target);
    if (!entity_is_present(target) && (skill->needs_target || (skill->uses_point && !input.point.given)))
        return refuse(problem, PROBLEM_INVALID_FIELD, "%s: required for the skill %s",
                      skill->needs_target ? "target" : "point", skill->name);
    if (skill->needs_target && entity_is_alive(target) == skill->targets_dead)
        return refuse(problem, skill->targets_dead ? PROBLEM_BAD_TARGET : PROBLEM_DEAD, "target: %s is %s", target->id,
                      entity_is_alive(target) ? "alive" : "dead");
    if (target && !(relation_of(entity, target) & skill->target_relations))
        return refuse(problem, PROBLEM_BAD_TARGET, "target: %s cannot be aimed at %s", skill->name, target->id);
    bool at_point = skill_input_is_at_point(skill, &input);
    double to_point = at_point ? vec_distance(position_of(battle, entity), input.point.value) : 0;
    double to_target =
        target && (skill->needs_target || !at_point) ? distance_to_body(battle, entity, target, input.rewind_ms) : 0;
    double range = field_of(battle, skill, range, context_of(entity, target));
    if (MAX(to_point, to_target) > range + EPSILON)
        return refuse(problem, PROBLEM_OUT_OF_RANGE, "%s: is %.6g away, but the range of %s is %.6g",
                      to_point > to_target ? "point" : "target", MAX(to_point, to_target), skill->name, range);
    return true;
}

bool skill_condition_holds(Battle *battle, const Entity *entity, SkillInput input) {
    const Skill *skill = skill_of(battle, entity, input);
    if (!skill->when.root)
        return true;
    Context context = context_of(entity, entity_of(battle, input.target));
    context.point = context.target_position = input.point.given ? input.point.value : position_of(battle, entity);
    context.character = entity->character;
    context.skill = input.skill;
    return formula_is_true(battle, &skill->when, &context);
}

static bool check_conditions(Battle *battle, const Entity *entity, const Skill *skill, SkillInput input,
                             Problem *problem) {
    return forces_check_skill(battle, entity, skill, input.target, problem) &&
           (skill_condition_holds(battle, entity, input) ||
            refuse(problem, PROBLEM_CONDITION, "skill: %s can only be used when %s", skill->name,
                   skill->when.text ? skill->when.text : "0"));
}

bool skill_input_allows_target(Battle *battle, const Entity *entity, SkillInput input) {
    const Skill *skill = skill_of(battle, entity, input);
    return check_target(battle, entity, skill, input, nullptr) &&
           check_conditions(battle, entity, skill, input, nullptr);
}

static bool check_costs(Battle *battle, const Entity *entity, const Skill *skill, Problem *problem) {
    if (skill->costs.count == 0)
        return true;
    Context context = context_of(entity, entity);
    list_each (cost, &skill->costs) {
        double price = formula_evaluate(battle, &cost->amount, &context, 0), available = entity->base[cost->attribute];
        if (cost->attribute == ATTRIBUTE_HEALTH ? price > available - 2 * EPSILON : price > available + EPSILON)
            return refuse(problem, PROBLEM_COST, "skill: %s costs %.6g %s, but %s has %.6g", skill->name, price,
                          battle->rules->attributes.items[cost->attribute].name, entity->id, available);
    }
    return true;
}

/* Only a combo's first step has costs. */
static bool check_input(Battle *battle, const Entity *entity, SkillInput input, Problem *problem) {
    const Skill *skill = skill_of(battle, entity, input);
    return recast_check(battle, entity, skill, input.step, problem) &&
           check_target(battle, entity, skill, input, problem) && check_caster(battle, entity, skill, problem) &&
           check_conditions(battle, entity, skill, input, problem) &&
           (input.step != skill_first_step(skill) || check_costs(battle, entity, skill, problem));
}

static const char *queued_command(const Entity *entity) {
    return *entity->queued.command ? entity->queued.command : nullptr;
}

void skill_input_drop_queued(Battle *battle, Entity *entity, const char *cause) {
    if (entity->queued.due_ms == NEVER)
        return;
    entity->queued.due_ms = NEVER;
    /* The event carries the id of the command that queued the input, not of the one that is running. */
    const char *running = battle->command_id;
    battle->command_id = queued_command(entity);
    event_emit(battle,
               SKILL_DROPPED_EVENT(.source = entity->id, .skill = skill_of(battle, entity, entity->queued.input)->name,
                                   .cause = cause));
    battle->command_id = running;
}

/* How long the current cast keeps `input` from starting. */
static int64_t lock_wait_ms(const Battle *battle, const Entity *entity, SkillInput input) {
    if (!entity->cast.id)
        return 0;
    const SkillStep *step = cast_step(battle, entity);
    int64_t elapsed_ms = battle->time_ms - entity->cast.start_ms;
    bool cancels = input.skill != entity->cast.input.skill && elapsed_ms <= step->cancel_window.to_ms;
    /* A hold's end starts another cast, so there is nothing to wait for. */
    if (!cancels && cast_is_holding(battle, entity))
        return NEVER;
    return MAX((cancels ? MIN(step->cancel_window.from_ms, step->duration_ms) : step->duration_ms) - elapsed_ms, 0);
}

static Outcome refuse_early(const Battle *battle, const Entity *entity, const Skill *skill, int64_t lock_ms,
                            int64_t cooldown_ms, Problem *problem) {
    if (battle->turns.rules && cooldown_ms > 0)
        refuse(problem, PROBLEM_COOLDOWN, "skill: %s is on cooldown until %.0f more of the turns of %s have ended",
               skill->name, ceil(ms_to_seconds(cooldown_ms)), entity->id);
    else if (lock_ms == NEVER)
        refuse(problem, PROBLEM_LOCKED, "skill: %s is holding %s", entity->id, cast_skill(battle, entity)->name);
    else if (lock_ms > 0)
        refuse(problem, PROBLEM_LOCKED, "skill: %s is using %s for another %.3f s", entity->id,
               (entity->cast.id ? cast_skill(battle, entity) : skill)->name, ms_to_seconds(lock_ms));
    else
        refuse(problem, PROBLEM_COOLDOWN, "skill: %s is on cooldown for another %.3f s", skill->name,
               ms_to_seconds(cooldown_ms));
    return OUTCOME_REFUSED;
}

Outcome skill_input_submit(Battle *battle, Entity *entity, SkillInput input, const char *command, Problem *problem) {
    recast_redirect(battle, entity, &input);
    const Skill *skill = skill_of(battle, entity, input);
    if (toggle_is_on(entity, skill)) {
        toggle_turn_off(battle, entity, skill);
        return OUTCOME_DONE;
    }
    if (!skill->is_held)
        input.hold_ms = (MaybeInteger){};
    int64_t now_ms = battle->time_ms;
    bool continues = entity->combo.skill == input.skill && now_ms <= entity->combo.to_ms,
         in_window = continues && now_ms >= entity->combo.from_ms;
    input.step = continues ? entity->combo.step : skill_first_step(skill);
    /* An input that comes before the combo window waits for it to open, instead of restarting the combo. */
    int64_t lock_ms = MAX(lock_wait_ms(battle, entity, input), continues ? entity->combo.from_ms - now_ms : 0),
            cooldown_ms = continues ? 0 : cooldown_wait_ms(battle, entity, skill, nullptr);
    int64_t wait_ms = MAX(lock_ms, cooldown_ms), buffer_ms = entity->bot ? 0 : battle->rules->input_buffer_ms;
    bool waiting = entity->queued.due_ms != NEVER && entity->queued.input.skill == input.skill;
    /* Waiting does not bring a cooldown that counts turns any nearer. */
    bool early =
        (wait_ms > 0 && (waiting || (!in_window && wait_ms > buffer_ms))) || (battle->turns.rules && cooldown_ms > 0);
    /* A bot tries many skills for each that it uses, and does not read why one is refused. */
    if (early && !problem)
        return OUTCOME_REFUSED;
    if (!recast_check(battle, entity, skill, input.step, problem) ||
        !check_target(battle, entity, skill, input, problem) || !check_caster(battle, entity, skill, problem))
        return OUTCOME_REFUSED;
    if (early)
        return refuse_early(battle, entity, skill, lock_ms > buffer_ms || cooldown_ms == 0 ? lock_ms : 0, cooldown_ms,
                            problem);
    if (!check_conditions(battle, entity, skill, input, problem) ||
        (input.step == skill_first_step(skill) && !check_costs(battle, entity, skill, problem)))
        return OUTCOME_REFUSED;
    skill_input_drop_queued(battle, entity, "replaced");
    if (wait_ms == 0) {
        cast_start(battle, entity, input, nullptr);
        return OUTCOME_DONE;
    }
    entity->queued.due_ms = now_ms + wait_ms;
    entity->queued.input = input;
    g_strlcpy(entity->queued.command, command ? command : "", sizeof entity->queued.command);
    chain_mark_dirty(battle, entity);
    return OUTCOME_QUEUED;
}

/* While the input waited, a rule may have lengthened its cooldown, or a release may have started another cast. */
static bool check_still_due(const Battle *battle, const Entity *entity, SkillInput input, Problem *problem) {
    const Skill *skill = skill_of(battle, entity, input);
    int64_t lock_ms = lock_wait_ms(battle, entity, input),
            cooldown_ms = input.step == skill_first_step(skill) ? cooldown_wait_ms(battle, entity, skill, nullptr) : 0;
    return MAX(lock_ms, cooldown_ms) == 0 ||
           refuse_early(battle, entity, skill, lock_ms, cooldown_ms, problem) != OUTCOME_REFUSED;
}

void skill_input_start_queued(Battle *battle, Entity *entity) {
    Problem problem;
    if (!check_input(battle, entity, entity->queued.input, &problem) ||
        !check_still_due(battle, entity, entity->queued.input, &problem)) {
        skill_input_drop_queued(
            battle, entity,
            problem_code_name(problem.code == PROBLEM_INVALID_FIELD ? PROBLEM_BAD_TARGET : problem.code));
        return;
    }
    entity->queued.due_ms = NEVER;
    cast_start(battle, entity, entity->queued.input, queued_command(entity));
}
