/* A cast is one use of a skill, or one step of a combo: its costs, its timeline of actions and its end. */
#pragma once

#include "engine/core/context.h"
#include "engine/skills/skill_input.h"

/* A hit that the backend's own physics detected. Each counts once for each target. */
typedef struct {
    int hit;
    Handle target;
} ReportedHit;

typedef struct {
    int64_t id; /* 0: not casting */
    SkillInput input;
    Vec3 point;
    int64_t start_ms;
    size_t next_moment; /* in the step's timeline */
    LIST(ReportedHit) reported;
} Cast;

/* Cancels the current cast, if there is one. The input has passed its checks. */
void cast_start(Battle *battle, Entity *entity, SkillInput input, const char *command);
/* Also ends the combo and drops any queued input. */
void cast_interrupt(Battle *battle, Entity *entity, const char *cause);
/* Interrupts the cast if the entity has died or gained an interrupting tag. */
void cast_reevaluate(Battle *battle, Entity *entity);
/* Whether it is casting, and an action of the timeline is due in this millisecond. */
bool cast_has_action_due(const Battle *battle, const Entity *entity);

bool cast_is_holding(const Battle *battle, const Entity *entity);
/* Whether it is in a hold that will not end by itself. */
bool cast_awaits_release(const Battle *battle, const Entity *entity);

/* The rest are only for an entity that is casting. */

const Skill *cast_skill(const Battle *battle, const Entity *entity);
const SkillStep *cast_step(const Battle *battle, const Entity *entity);
Context cast_context(const Battle *battle, const Entity *entity);
/* Adds `change` to the counts of the tags that the cast grants. */
void cast_count_tags(const Battle *battle, Entity *entity, int change);
/* LIMIT_DURATION_SECONDS if its timeline has no hit left. */
double cast_seconds_to_hit(Battle *battle, const Entity *entity);
/* The time of the timeline's next action, or of the cast's end. */
int64_t cast_due_ms(const Battle *battle, const Entity *entity);
/* Runs that action, or ends the cast. The end of a hold starts its release. */
void cast_run_due(Battle *battle, Entity *entity);
/* Applies the step's hit number `hit` to `target`, unless it has already, or the hit's own filters rule that out. */
void cast_apply_reported_hit(Battle *battle, Entity *entity, int hit, Entity *target);
