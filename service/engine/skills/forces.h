/* Effects that force their bearer to walk, to use a skill or to keep to one target, be it a player's or a bot's.
 * Of several the newest counts, and one counts only while its source is another entity, in the life that applied it. */
#pragma once

#include "engine/battle.h"
#include "engine/core/handle.h"

/* The effect that has taken control of an entity. */
typedef struct {
    int64_t instance; /* 0: none has */
    int64_t due_ms;   /* of its next decision; NEVER while it waits for its turn */
} ForcedControl;

/* The tag of the effect that has taken control, or TAG_NONE. */
TagId forces_controlling_tag(const Battle *battle, const Entity *entity);
/* The only enemy that it may name as a target, or nullptr. */
Entity *forces_target(const Battle *battle, const Entity *entity);
/* Both refuse what a force forbids. `target` may be 0. */
bool forces_check_target(const Battle *battle, const Entity *entity, Handle target, Problem *problem);
bool forces_check_skill(Battle *battle, const Entity *entity, const Skill *skill, Handle target, Problem *problem);

/* Takes control or gives it back. */
void forces_reevaluate(Battle *battle, Entity *entity);
/* Makes the decision that is due. */
void forces_decide(Battle *battle, Entity *entity);
