/* Whom a bot uses a skill on, and whom it walks towards. */
#pragma once

#include "engine/battle.h"
#include "engine/core/handle.h"

/* One bot's decision. Within it, the best target of each kind is picked once. `best` starts as zeros. */
typedef struct {
    Battle *battle;
    Entity *entity;
    const Bot *bot;
    const Entity *forced_target; /* the only enemy that it notices, or nullptr */
    struct {
        bool picked;
        Entity *target;
        double least_gap; /* no target of this kind is nearer */
    } best[BOT_TARGET_COUNT];
} Decision;

/* The best of the targets that pass the conditions of the priority and of `skill`, or nullptr. */
Entity *bot_target_for_priority(Decision *decision, const BotPriority *priority, int skill);
/* The best of those that some priority could be used on, or else the best of all. It may be nullptr. */
Entity *bot_target_to_approach(Decision *decision);
