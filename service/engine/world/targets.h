/* Target selection: which entities an action's shape and filters pick, and in what order. */
#pragma once

#include "engine/core/context.h"
#include "engine/world/hit_set.h"
#include "engine/world/shapes.h"

typedef struct {
    Entity *entity;
    double distance; /* squared, from a still shape's origin; or the fraction of a swept shape's way */
} Candidate;

/* A stack, since applying an action to one target may start another search. */
typedef struct {
    LIST(Candidate) stack;
} Candidates;

/* One search's part of that stack. */
typedef struct {
    size_t first, end;
} CandidateRange;

void candidates_free(Candidates *candidates);

static inline Candidate candidate_at(const Candidates *candidates, size_t index) {
    return candidates->stack.items[index];
}

static inline void candidates_release(Candidates *candidates, CandidateRange range) {
    candidates->stack.count = range.first;
}

/* Whether the target's life, team and kind suit the action. It evaluates no formula. */
bool target_is_eligible(const Battle *battle, const Action *action, const Context *context, const Entity *source,
                        const Entity *target);
/* Whether it stops the action's projectile, whatever that one's filters say. */
bool target_is_barrier(const Battle *battle, const Action *action, const Context *context, const Entity *target);
/* The nearest to `from` that the action may bounce to, or nullptr. */
Entity *target_of_bounce(Battle *battle, const Action *action, const Context *context, Vec3 from,
                         const HitSet *reached);
/* The last check before the action is applied: its `only` condition, and that the target has not died meanwhile. */
bool target_passes_filter(Battle *battle, const Action *action, const Context *context, const Entity *target);

/* Applies the action to the targets in its shape, nearest first. */
void targets_apply_in_shape(Battle *battle, const Action *action, const Context *context, Placement placement);
/* The eligible entities that the shape touched as it moved from `from` since `since_ms`, in the order of contact. The
 * caller releases the range. */
CandidateRange targets_find_swept(Battle *battle, const Action *action, const Context *context, Vec3 from,
                                  Placement placement, int64_t since_ms);
