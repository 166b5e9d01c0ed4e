/* A skill in use: what it costs, its timeline and its end. */
#include "engine/engine.h"

int64_t cooldown_wait_ms(const Battle *battle, const Entity *entity, const Skill *skill, int *charges) {
    const Cooldown *cooldown = &entity->cooldowns[skill->cooldown_slot];
    int64_t left_ms = cooldown->full_ms - battle->time_ms;
    int64_t missing =
        left_ms <= 0 || cooldown->period_ms == 0 ? 0 : (left_ms + cooldown->period_ms - 1) / cooldown->period_ms;
    if (charges)
        *charges = (int)MAX(skill->charges - missing, 0);
    return MAX(left_ms - (skill->charges - 1) * cooldown->period_ms, 0);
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
    press_drop_queued(battle, entity, cause);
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

void cast_start(Battle *battle, Entity *entity, Press press, const char *command) {
    const Skill *skill = skill_of(battle, entity, press);
    const Step *step = &skill->steps.items[press.step];
    if (entity->cast.id)
        cast_interrupt(battle, entity, "cancelled");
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
                          .point = skill->uses_point ? &entity->cast.point : nullptr});
    if (cooldown_ms > 0)
        tell_cooldowns(battle, entity, skill);
    Context own = context_of(entity, entity), context = cast_context(entity);
    /* The prices are those that the press was checked against, which the skill's own tags must not change. */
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
