/* Decides whether a skill input starts a cast now, is queued (by the input buffer or a combo), or is refused. */
#pragma once

#include "engine/battle.h"
#include "engine/core/handle.h"

typedef struct {
    int skill, step;
    Handle target;
    MaybeVector aim, point;
    int rewind_ms;
    MaybeInteger hold_ms; /* in a hold, when it is to be released; in a release, how long it was held */
} SkillInput;

/* An entity queues one input at most. */
typedef struct {
    int64_t due_ms; /* NEVER: nothing is queued */
    SkillInput input;
    Id command;
} QueuedInput;

/* The combo's next step, and the window in which an input continues it. */
typedef struct {
    int skill, step;
    int64_t from_ms, to_ms; /* `to_ms` is -1 outside a combo */
} Combo;

static inline bool skill_input_is_at_point(const Skill *skill, const SkillInput *input) {
    return input->point.given && (skill->uses_point || (skill->reads_point && !input->target));
}

/* The step that a press starts, and that has the costs and the cooldown. */
static inline int skill_first_step(const Skill *skill) {
    return skill->is_held ? STEP_HOLD : 0;
}

/* If the input is queued, its later events carry the id `command`. That and `problem` may be nullptr. */
Outcome skill_input_submit(Battle *battle, Entity *entity, SkillInput input, const char *command, Problem *problem);
/* Whether the skill may be aimed at the input's target from where the entity is. */
bool skill_input_allows_target(Battle *battle, const Entity *entity, SkillInput input);
/* Whether the skill's `when` holds for the input's target or point. */
bool skill_condition_holds(Battle *battle, const Entity *entity, SkillInput input);
/* Checks the queued input again, and starts or drops it. */
void skill_input_start_queued(Battle *battle, Entity *entity);
/* Does nothing where no input is queued. */
void skill_input_drop_queued(Battle *battle, Entity *entity, const char *cause);
