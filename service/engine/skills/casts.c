#include "engine/skills/casts.h"

#include "engine/combat/actions.h"
#include "engine/combat/triggers.h"
#include "engine/core/chain.h"
#include "engine/core/events.h"
#include "engine/core/formula_fields.h"
#include "engine/core/formulas.h"
#include "engine/entities/attributes.h"
#include "engine/entities/entity.h"
#include "engine/entities/tags.h"
#include "engine/skills/cooldowns.h"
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

static void end_cast(Battle *battle, Entity *entity) {
    entity_count_tags(battle, entity, cast_skill(battle, entity)->grants, -1);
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

Context cast_context(const Entity *entity) {
    const Cast *cast = &entity->cast;
    return (Context){.source = entity->handle,
                     .target = cast->input.target,
                     .point = cast->point,
                     .target_position = cast->point,
                     .cast = cast->id,
                     .character = entity->character,
                     .skill = cast->input.skill,
                     .rewind_ms = cast->input.rewind_ms,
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
    turn_to_aim(battle, entity, skill);
    if (step->varies)
        cast_timing_resolve(battle, entity, step);
    step = cast_step(battle, entity);
    bool continues = (size_t)input.step + 1 < skill->steps.count;
    entity->combo.skill = input.skill;
    entity->combo.step = continues ? input.step + 1 : 0;
    entity->combo.from_ms = battle->time_ms + step->combo_window.from_ms;
    entity->combo.to_ms = continues ? battle->time_ms + step->combo_window.to_ms : -1;
    int64_t cooldown_ms = input.step == 0 ? cooldown_start(battle, entity, skill) : 0;
    Event *started = SKILL_STARTED_EVENT(.source = entity->id, .skill = skill->name, .animation = step->animation,
                                         .cast = entity->cast.id, .combo_step = skill->is_combo ? input.step + 1 : 0,
                                         .target = id_of(battle, input.target), .duration_ms = step->duration_ms,
                                         .cooldown_ms = cooldown_ms, .facing = &entity->facing,
                                         .point = skill->uses_point ? &entity->cast.point : nullptr);
    started->command = command;
    event_emit(battle, started);
    if (cooldown_ms > 0)
        cooldown_emit_changes(battle, entity, skill);
    Context own = context_of(entity, entity), context = cast_context(entity);
    /* Costs are evaluated before the skill grants its tags, so that they equal those that the input was checked
     * against. */
    double prices[LIMIT_MODIFIERS];
    size_t cost_count = input.step == 0 ? skill->costs.count : 0;
    for (size_t i = 0; i < cost_count; i++)
        prices[i] = formula_evaluate(battle, &skill->costs.items[i].amount, &own, 0);
    entity_count_tags(battle, entity, skill->grants, 1);
    for (size_t i = 0; i < cost_count; i++)
        attribute_set(battle, &own, entity, skill->costs.items[i].attribute,
                      entity->base[skill->costs.items[i].attribute] - prices[i]);
    triggers_fire(battle, ON_SKILL, entity, entity_of(battle, input.target), &context, TAG_NONE);
    chain_mark_dirty(battle, entity);
}

int64_t cast_due_ms(const Battle *battle, const Entity *entity) {
    const SkillStep *step = cast_step(battle, entity);
    size_t next = entity->cast.next_moment;
    return entity->cast.start_ms + (next < step->timeline.count ? step->timeline.items[next].at_ms : step->duration_ms);
}

bool cast_has_action_due(const Battle *battle, const Entity *entity) {
    return entity->cast.id && entity->cast.next_moment < cast_step(battle, entity)->timeline.count &&
           cast_due_ms(battle, entity) == battle->time_ms;
}

void cast_run_due(Battle *battle, Entity *entity) {
    if (!cast_has_action_due(battle, entity)) {
        end_cast(battle, entity);
        return;
    }
    Context context = cast_context(entity);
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
    Context context = cast_context(entity);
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
