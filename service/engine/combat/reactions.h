/* Elemental reactions: matches a hit against the rows of the pack's reaction table. */
#pragma once

#include "engine/core/context.h"

constexpr int MAX_REACTION_CUES = 16;

typedef struct {
    bool attaches;  /* what is left of the hit's element may attach */
    TagId reaction; /* the last one that changed the damage */
    TagId cues[MAX_REACTION_CUES];
    size_t cue_count;
} ReactionResult;

/* Runs the matching rows, which consume gauges and change the hit's amount, multiplier and bonus. */
void reactions_resolve(Battle *battle, Context *hit, Entity *target, ReactionResult *result);
/* Call once the hit's damage is known, since that is the cues' magnitude. */
void reactions_emit_cues(Battle *battle, const Context *hit, const ReactionResult *result);
/* Makes an attached element react with the entity's others, as a hit with the same amount would. */
void reactions_resolve_attached(Battle *battle, const Context *context, Entity *entity, int element);
