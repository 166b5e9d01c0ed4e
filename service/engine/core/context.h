/* What a formula or an action knows about why it runs: who did what to whom, and the hit or effect in progress. */
#pragma once

#include "engine/battle.h"
#include "engine/core/handle.h"

/* What `Context.impact` holds. */
typedef enum : uint8_t {
    IMPACT_NONE = 0,   /* the source struck by itself, as in melee */
    IMPACT_CENTRE = 1, /* the centre of a blast */
    IMPACT_FLIGHT = 2, /* the direction of a projectile */
} ImpactKind;

typedef struct {
    Handle source, target;
    Vec3 point;           /* where the skill was aimed */
    Vec3 target_position; /* used once the target has gone */
    Vec3 impact;
    Handle former_target; /* if `turned` */
    Handle past;          /* who began this in a life that is over, or 0: see entities/lives.h */
    Handle applier;       /* of the effect whose action this is */
    int64_t cast;
    int character, skill;
    int rewind_ms, depth;
    int element;
    int held_ms; /* how long the skill was held */
    TagId cause; /* what new hits are credited to */
    TagId label; /* what the current hit is credited to */
    TagId tags[LIMIT_HIT_TAGS];
    int16_t past_team;
    int16_t applier_past_team; /* if the applier's life is over, its team then plus 1, or else 0 */
    ImpactKind impact_kind;
    bool impact_received; /* the source took that impact, so its own pushes ignore it */
    bool turned;          /* the action works on its own side, in place of whom or where it was aimed at */
    uint8_t bounces;      /* of the hit or projectile, so far */
    double values[VALUE_COUNT];
} Context;

/* The target, before any `on` turned the action to someone else. */
static inline Handle context_aimed(const Context *context) {
    return context->turned ? context->former_target : context->target;
}

/* Call where the applier becomes the source, so that it stands for the life that applied the effect. */
static inline void context_recall_applier(Context *context) {
    if (!context->applier_past_team)
        return;
    context->past = context->applier;
    context->past_team = (int16_t)(context->applier_past_team - 1);
}

/* An action that will run later. */
typedef struct {
    int action;          /* an index into the pack's actions; -1 in a free slot */
    bool conditions_met; /* its `when` and `limit` have been checked already */
    Context context;
} PendingAction;
