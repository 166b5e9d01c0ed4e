#include "engine/skills/casts.h"

#include "engine/combat/actions.h"
#include "engine/combat/triggers.h"
#include "engine/core/budget.h"
#include "engine/core/chain.h"
#include "engine/core/events.h"
#include "engine/core/formula_fields.h"
#include "engine/core/formulas.h"
#include "engine/core/units.h"
#include "engine/entities/attributes.h"
#include "engine/entities/entity.h"
#include "engine/entities/parties.h"
#include "engine/entities/tags.h"
#include "engine/skills/cooldowns.h"
#include "engine/skills/recasts.h"
#include "engine/skills/skill_input.h"
#include "engine/world/movement.h"
#include "engine/world/targets.h"

const Skill *cast_skill(const Battle *battle, const Entity *entity) {
    return &character_of(battle, entity)->skills.items[entity->cast.input.skill];
}

const SkillStep *cast_step(const Battle *battle, const Entity *entity) {
    const SkillStep *step = &cast_skill(battle, entity)->steps.items[entity->cast.input.step];
    return step->varies ? &entity->timing->step : step;
}

bool cast_is_holding(const Battle *battle, const Entity *entity) {
    return entity->cast.id && entity->cast.input.step == STEP_HOLD && cast_skill(battle, entity)->is_held;
}

bool cast_awaits_release(const Battle *battle, const Entity *entity) {
    return cast_is_holding(battle, entity) && !entity->cast.input.hold_ms.given &&
           cast_skill(battle, entity)->holds_until_released;
}

void cast_count_tags(const Battle *battle, Entity *entity, int change) {
    entity_count_tags(battle, entity, cast_skill(battle, entity)->grants, change);
    entity_count_tags(battle, entity, cast_step(battle, entity)->grants, change);
}

static void end_cast(Battle *battle, Entity *entity) {
    cast_count_tags(battle, entity, -1);
    entity->cast.id = 0;
    entity->cast.reported.count = 0;
    chain_mark_dirty(battle, entity);
}

void cast_interrupt(Battle *battle, Entity *entity, const char *cause) {
    entity->combo.to_ms = -1;
    if (entity->cast.id) {
        event_emit(battle, SKILL_INTERRUPTED_EVENT(.source = entity->id, .skill = cast_skill(battle, entity)->name,
                                                   .cast = entity->cast.id, .cause = cause));
        end_cast(battle, entity);
        if (entity_is_moving(battle, entity, MOTION_DASH))
            move_stop(battle, entity);
    }
    skill_input_drop_queued(battle, entity, cause);
    chain_mark_dirty(battle, entity);
}

Context cast_context(const Battle *battle, const Entity *entity) {
    const Cast *cast = &entity->cast;
    int64_t held_ms = cast_is_holding(battle, entity) ? battle->time_ms - cast->start_ms : cast->input.hold_ms.value;
    return (Context){.source = entity->handle,
                     .target = cast->input.target,
                     .point = cast->point,
                     .target_position = cast->point,
                     .cast = cast->id,
                     .character = entity->character,
                     .skill = cast->input.skill,
                     .rewind_ms = cast->input.rewind_ms,
                     .held_ms = (int)held_ms,
                     .element = -1};
}

static void turn_to_aim(Battle *battle, Entity *entity, const Skill *skill) {
    Cast *cast = &entity->cast;
    const Entity *target = entity_of(battle, cast->input.target);
    Vec3 from = position_of(battle, entity);
    cast->point = skill_input_is_at_point(skill, &cast->input) ? cast->input.point.value
                  : target ? position_at(target, battle->time_ms - cast->input.rewind_ms)
                           : from;
    entity->facing =
        vec_unit(cast->input.aim.given ? cast->input.aim.value : vec_sub(cast->point, from), entity->facing);
}

void cast_start(Battle *battle, Entity *entity, SkillInput input, const char *command) {
    const Skill *skill = &character_of(battle, entity)->skills.items[input.skill];
    const SkillStep *step = &skill->steps.items[input.step];
    if (entity->cast.id)
        cast_interrupt(battle, entity, "cancelled");
    if (entity_is_moving(battle, entity, MOTION_WALK))
        move_stop(battle, entity);
    entity->cast = (Cast){
        .id = ++battle->last_cast, .input = input, .start_ms = battle->time_ms, .reported = entity->cast.reported};
    Vec3 facing = entity->facing;
    turn_to_aim(battle, entity, skill);
    if (entity->attachment.carried.count > 0 && vec_distance(facing, entity->facing) > 0)
        attachments_follow(battle, entity);
    if (step->varies)
        cast_timing_resolve(battle, entity, step);
    step = cast_step(battle, entity);
    bool pressed = input.step == skill_first_step(skill), holding = skill->is_held && pressed,
         continues = skill->is_combo && (size_t)input.step + 1 < skill->steps.count;
    entity->combo.skill = input.skill;
    entity->combo.step = continues ? input.step + 1 : 0;
    entity->combo.from_ms = battle->time_ms + step->combo_window.from_ms;
    entity->combo.to_ms = continues ? battle->time_ms + step->combo_window.to_ms : -1;
    int64_t cooldown_ms = pressed ? cooldown_start(battle, entity, skill) : 0;
    Event *started = SKILL_STARTED_EVENT(.source = entity->id, .skill = skill->name, .animation = step->animation,
                                         .cast = entity->cast.id, .combo_step = skill->is_combo ? input.step + 1 : 0,
                                         .target = id_of(battle, input.target), .duration_ms = step->duration_ms,
                                         .cooldown_ms = cooldown_ms, .facing = &entity->facing,
                                         .point = skill->uses_point ? &entity->cast.point : nullptr);
    started->skill_started.holding = holding;
    started->skill_started.held_ms = holding ? 0 : input.hold_ms.value;
    started->command = command;
    event_emit(battle, started);
    if (cooldown_ms > 0)
        cooldown_emit_changes(battle, entity, skill);
    Context own = context_of(entity, entity), context = cast_context(battle, entity);
    /* Costs are evaluated before the skill grants its tags, so that they equal those that the input was checked
     * against. */
    double prices[LIMIT_MODIFIERS];
    size_t cost_count = pressed ? skill->costs.count : 0;
    for (size_t i = 0; i < cost_count; i++)
        prices[i] = formula_evaluate(battle, &skill->costs.items[i].amount, &own, 0);
    cast_count_tags(battle, entity, 1);
    for (size_t i = 0; i < cost_count; i++)
        attribute_set(battle, &own, entity, skill->costs.items[i].attribute,
                      entity->base[skill->costs.items[i].attribute] - prices[i]);
    if (pressed)
        press_change_effects(battle, entity, skill);
    if (pressed || skill->is_combo)
        triggers_fire(battle, ON_SKILL, entity, entity_of(battle, input.target), &context, TAG_NONE);
    chain_mark_dirty(battle, entity);
}

/* NEVER past the timeline's last. */
static int64_t moment_ms(const Battle *battle, const Entity *entity, size_t moment) {
    const SkillStep *step = cast_step(battle, entity);
    return moment < step->timeline.count ? entity->cast.start_ms + step->timeline.items[moment].at_ms : NEVER;
}

static int64_t end_ms(const Battle *battle, const Entity *entity) {
    const Cast *cast = &entity->cast;
    int64_t duration_ms = cast_step(battle, entity)->duration_ms;
    if (cast->input.hold_ms.given && cast_is_holding(battle, entity))
        duration_ms = MIN(duration_ms, MAX(cast->input.hold_ms.value, cast_step(battle, entity)->min_hold_ms));
    return cast->start_ms + duration_ms;
}

int64_t cast_due_ms(const Battle *battle, const Entity *entity) {
    int64_t action_ms = moment_ms(battle, entity, entity->cast.next_moment), last_ms = end_ms(battle, entity);
    return MIN(action_ms, last_ms);
}

bool cast_has_action_due(const Battle *battle, const Entity *entity) {
    return entity->cast.id && moment_ms(battle, entity, entity->cast.next_moment) == battle->time_ms;
}

double cast_seconds_to_hit(Battle *battle, const Entity *entity) {
    const SkillStep *step = cast_step(battle, entity);
    size_t moment = entity->cast.next_moment;
    while (moment < step->timeline.count && step->timeline.items[moment].action->type != ACTION_HIT)
        moment++;
    budget_charge(battle, moment - entity->cast.next_moment);
    int64_t hit_ms = moment_ms(battle, entity, moment);
    return hit_ms == NEVER ? LIMIT_DURATION_SECONDS : ms_to_seconds(hit_ms - battle->time_ms);
}

static void start_release(Battle *battle, Entity *entity) {
    SkillInput input = entity->cast.input;
    /* A player who aims may have turned during the hold. */
    if (input.aim.given && !input.hold_ms.given)
        input.aim.value = entity->facing;
    input.step = STEP_RELEASE;
    input.hold_ms = (MaybeInteger){true, battle->time_ms - entity->cast.start_ms};
    end_cast(battle, entity);
    cast_start(battle, entity, input, nullptr);
}

void cast_run_due(Battle *battle, Entity *entity) {
    if (!cast_has_action_due(battle, entity)) {
        (cast_is_holding(battle, entity) ? start_release : end_cast)(battle, entity);
        return;
    }
    Context context = cast_context(battle, entity);
    Entity *target = entity_of(battle, context.target);
    if (target && entity_is_off_field(target))
        context.target = party_exposed(battle, entity, target)->handle;
    action_start(battle, cast_step(battle, entity)->timeline.items[entity->cast.next_moment++].action, &context);
}

void cast_reevaluate(Battle *battle, Entity *entity) {
    if (!entity->cast.id)
        return;
    const Skill *skill = cast_skill(battle, entity);
    TagId tag = entity_matching_tag(entity, skill->interrupted_by);
    if (!tag && !skill->unblockable)
        tag = entity_matching_tag(entity, character_of(battle, entity)->interrupted_by);
    if (!entity_is_alive(entity) && !cast_has_action_due(battle, entity))
        cast_interrupt(battle, entity, "died");
    else if (tag)
        cast_interrupt(battle, entity, tag_name(battle->rules, tag));
}

void cast_apply_reported_hit(Battle *battle, Entity *entity, int hit, Entity *target) {
    Action copy = *cast_step(battle, entity)->hits.items[hit], *action = &copy;
    Context context = cast_context(battle, entity);
    if (!action_resolve(battle, action, &context))
        return;
    int hit_count = 0;
    list_each (reported, &entity->cast.reported) {
        if (reported->hit == hit && reported->target == target->handle)
            return;
        hit_count += reported->hit == hit;
    }
    if ((action->targeting.max_targets && hit_count >= action->targeting.max_targets) ||
        !target_is_eligible(battle, action, &context, entity, target) ||
        !formula_is_true(battle, &action->when, &context) || !target_passes_filter(battle, action, &context, target))
        return;
    list_add(&entity->cast.reported, (ReportedHit){hit, target->handle});
    action_apply_to(battle, action, &context, target);
}
