#include "engine/skills/cast_endings.h"

#include "engine/core/chain.h"
#include "engine/entities/entity.h"

static bool is_released_by(const Battle *battle, const Entity *entity, const SkillInput *press, int wanted) {
    const Skill *skill = &character_of(battle, entity)->skills.items[press->skill];
    return skill->is_held && (wanted < 0 || wanted == press->skill || wanted == skill->recast.of);
}

/* A key that goes up must always release, so a target or a point that the skill may not use is ignored. */
static void aim_again(Battle *battle, const Entity *entity, SkillInput *press, SkillInput wanted) {
    if (cast_skill(battle, entity)->recast.at_source)
        return;
    SkillInput aimed = *press;
    aimed.target = wanted.target ? wanted.target : press->target;
    aimed.point = wanted.point;
    aimed.rewind_ms = wanted.rewind_ms;
    bool moves = (wanted.target || wanted.point.given) && skill_input_allows_target(battle, entity, aimed);
    if (moves)
        *press = aimed;
    if (moves || wanted.aim.given)
        press->aim = wanted.aim;
    else if (press->aim.given)
        press->aim.value = entity->facing;
}

bool cast_release(Battle *battle, Entity *entity, SkillInput wanted, Problem *problem) {
    Cast *cast = &entity->cast;
    if (cast_is_holding(battle, entity) && is_released_by(battle, entity, &cast->input, wanted.skill)) {
        int64_t held_ms = battle->time_ms - cast->start_ms;
        /* Clients know the hold's target, and no event would tell them of another while it goes on. */
        if (held_ms < cast_step(battle, entity)->min_hold_ms)
            wanted.target = 0;
        aim_again(battle, entity, &cast->input, wanted);
        cast->input.hold_ms = (MaybeInteger){true, held_ms};
        chain_mark_dirty(battle, entity);
        return true;
    }
    if (entity->queued.due_ms == NEVER || !is_released_by(battle, entity, &entity->queued.input, wanted.skill))
        return refuse(problem, PROBLEM_CAST_OVER, "entity: %s is not holding %s", entity->id,
                      wanted.skill < 0 ? "a skill" : character_of(battle, entity)->skills.items[wanted.skill].name);
    entity->queued.input.hold_ms = (MaybeInteger){true, 0};
    return true;
}

bool cast_can_be_cancelled(const Battle *battle, const Entity *entity) {
    TimeWindow window = cast_step(battle, entity)->cancel_window;
    int64_t elapsed_ms = battle->time_ms - entity->cast.start_ms;
    return cast_skill(battle, entity)->channel || (elapsed_ms >= window.from_ms && elapsed_ms <= window.to_ms);
}

bool cast_cancel(Battle *battle, Entity *entity, Problem *problem) {
    if (entity->cast.id && cast_can_be_cancelled(battle, entity) && !entity->forced.instance) {
        cast_interrupt(battle, entity, "cancelled");
        return true;
    }
    if (entity->queued.due_ms != NEVER) {
        skill_input_drop_queued(battle, entity, "cancelled");
        chain_mark_dirty(battle, entity);
        return true;
    }
    return entity->cast.id ? refuse(problem, PROBLEM_LOCKED, "entity: %s cannot cancel %s now", entity->id,
                                    cast_skill(battle, entity)->name)
                           : refuse(problem, PROBLEM_CAST_OVER, "entity: %s has no cast to cancel", entity->id);
}
