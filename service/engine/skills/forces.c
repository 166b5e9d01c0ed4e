#include "engine/skills/forces.h"

#include "engine/core/budget.h"
#include "engine/core/formula_fields.h"
#include "engine/core/units.h"
#include "engine/entities/entity.h"
#include "engine/skills/recasts.h"
#include "engine/skills/skill_queries.h"
#include "engine/turns/turns.h"
#include "engine/world/movement.h"
#include "engine/world/walking.h"

constexpr int FORCED_DECISION_MS = 100;

static const Force *force_of(const Battle *battle, const ActiveEffect *active) {
    return &battle->rules->effects.items[active->effect].force;
}

static TagId tag_of(const Battle *battle, const ActiveEffect *active) {
    return active ? battle->rules->effects.items[active->effect].tag : TAG_NONE;
}

static bool takes_control(const Force *force) {
    return force->walk != WALK_NONE || force->skills.count > 0;
}

static bool sets_target(const Force *force) {
    return force->target;
}

static const ActiveEffect *newest(const Battle *battle, const Entity *entity, bool (*counts)(const Force *)) {
    for (size_t i = battle->rules->has_forces ? entity->effects.count : 0; i-- > 0;) {
        const ActiveEffect *active = &entity->effects.items[i];
        if (counts(force_of(battle, active)) && active->source != entity->handle && !active->origin.past &&
            entity_is_alive(entity_of(battle, active->source)))
            return active;
    }
    return nullptr;
}

TagId forces_controlling_tag(const Battle *battle, const Entity *entity) {
    return tag_of(battle, newest(battle, entity, takes_control));
}

Entity *forces_target(const Battle *battle, const Entity *entity) {
    const ActiveEffect *active = newest(battle, entity, sets_target);
    return active ? entity_of(battle, active->source) : nullptr;
}

bool forces_check_target(const Battle *battle, const Entity *entity, Handle target, Problem *problem) {
    const ActiveEffect *active = newest(battle, entity, sets_target);
    const Entity *named = active ? entity_of(battle, target) : nullptr;
    return !named || target == active->source || relation_of(entity, named) != RELATION_ENEMY ||
           refuse(problem, PROBLEM_BAD_TARGET, "target: must be %s while %s has %s", id_of(battle, active->source),
                  entity->id, tag_name(battle->rules, tag_of(battle, active)));
}

static bool permits(Battle *battle, const ActiveEffect *control, const Skill *skill, Handle target) {
    return skill->unblockable ||
           (target == control->source && skill_matches_any(battle, skill, force_of(battle, control)->skills));
}

bool forces_check_skill(Battle *battle, const Entity *entity, const Skill *skill, Handle target, Problem *problem) {
    const ActiveEffect *control = newest(battle, entity, takes_control);
    if (!control)
        return forces_check_target(battle, entity, target, problem);
    return permits(battle, control, skill, target) ||
           refuse(problem, PROBLEM_BLOCKED, "skill: %s is blocked while %s has %s", skill->name, entity->id,
                  tag_name(battle->rules, tag_of(battle, control)));
}

void forces_reevaluate(Battle *battle, Entity *entity) {
    const ActiveEffect *control = newest(battle, entity, takes_control);
    int64_t instance = control ? control->instance : 0;
    if (instance && entity->forced.due_ms == NEVER && turn_allows(battle, entity))
        entity->forced.due_ms = battle->time_ms;
    if (instance == entity->forced.instance)
        return;
    entity->forced = (ForcedControl){instance, battle->time_ms};
    if (entity_is_moving(battle, entity, MOTION_WALK))
        move_stop(battle, entity);
    if (control &&
        !(entity->cast.id && permits(battle, control, cast_skill(battle, entity), entity->cast.input.target)))
        cast_interrupt(battle, entity, tag_name(battle->rules, tag_of(battle, control)));
}

/* How near it walks to use the skill, which may be nullptr. */
static double reach_of(Battle *battle, const Entity *entity, const Entity *source, const Skill *skill) {
    const Bot *bot = &character_of(battle, entity)->bot;
    double range = skill ? field_of(battle, skill, range, context_of(entity, source)) : LIMIT_NUMBER;
    if (range < LIMIT_NUMBER)
        return range;
    return skill && bot->walks ? field_of(battle, bot, keep_range, context_of(entity, source))
                               : entity->attributes[ATTRIBUTE_RADIUS];
}

static bool try_skill(Battle *battle, Entity *entity, const Skill *skill, const Entity *source) {
    SkillInput input = {(int)(skill - character_of(battle, entity)->skills.items), .target = source->handle,
                        .hold_ms = {true, 0}};
    /* A press that is not yet due would be buffered, and might outlast the effect. */
    bool continues = entity->combo.skill == input.skill && battle->time_ms <= entity->combo.to_ms;
    return battle->phase == PHASE_RUNNING && !toggle_is_on(entity, skill) &&
           (continues ? battle->time_ms >= entity->combo.from_ms
                      : cooldown_wait_ms(battle, entity, skill, nullptr) == 0) &&
           skill_input_submit(battle, entity, input, nullptr, nullptr) != OUTCOME_REFUSED;
}

/* Gives whether it used a skill. */
static bool obey(Battle *battle, Entity *entity, const ActiveEffect *control) {
    const Force *force = force_of(battle, control);
    const Entity *source = entity_of(battle, control->source);
    const Character *character = character_of(battle, entity);
    const Skill *first = nullptr;
    double gap = distance_to_body(battle, entity, source, 0);
    budget_charge(battle, character->skills.count * OPERATIONS_PER_ITEM);
    list_each (skill, &character->skills) {
        if (!skill_matches_any(battle, skill, force->skills))
            continue;
        first = first ? first : skill;
        if ((force->walk != WALK_TOWARDS || gap <= reach_of(battle, entity, source, skill) + EPSILON) &&
            try_skill(battle, entity, skill, source))
            return true;
    }
    if (force->walk == WALK_AWAY)
        walk_away(battle, entity, position_of(battle, source));
    else if (force->walk == WALK_TOWARDS)
        walk_towards(battle, entity, position_of(battle, source), source->attributes[ATTRIBUTE_RADIUS],
                     reach_of(battle, entity, source, first));
    return false;
}

/* Like a bot, it ends its turn once it has nothing to do. */
static void obey_in_turn(Battle *battle, Entity *entity, const ActiveEffect *control) {
    double walked = entity->turn.walked;
    if (!turn_is_ready(battle, entity))
        return;
    if (entity->turn.decisions < LIMIT_TURN_BOT_DECISIONS && !entity->cast.id &&
        (obey(battle, entity, control) || entity->turn.walked > walked))
        turn_count_decision(battle, entity);
    else
        turn_finish(battle, entity, TURN_DONE);
}

void forces_decide(Battle *battle, Entity *entity) {
    bool may_act = turn_allows(battle, entity);
    entity->forced.due_ms = may_act ? battle->time_ms + FORCED_DECISION_MS : NEVER;
    const ActiveEffect *control = newest(battle, entity, takes_control);
    if (!control || !may_act || entity->queued.due_ms != NEVER)
        return;
    if (battle->turns.rules)
        obey_in_turn(battle, entity, control);
    else if (!entity->cast.id)
        obey(battle, entity, control);
}
