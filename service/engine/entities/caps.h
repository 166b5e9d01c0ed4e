/* An attribute whose maximum is another, as health's is max_health, is always within it. So that the order of changes
 * within one instant does not matter, what a falling maximum cuts off comes back if it rises again in that instant. */
#pragma once

#include "engine/battle.h"
#include "engine/core/handle.h"

typedef struct {
    Handle entity;
    int attribute;
    double excess; /* what the maximum has cut off */
    double share;  /* of the maximum, with which a life began; 0 for none */
} CapCarry;

/* Emptied at the end of each instant. */
typedef LIST(CapCarry) CapCarries;

/* For a life that begins now, whose starting effects may yet change the attribute's maximum. */
void cap_carry(Battle *battle, const Entity *entity, int attribute, double excess, double share);
/* The attribute's base value for a life that begins now. Starting effects may yet make room for more. */
double cap_starting_base(Battle *battle, const Entity *entity, int attribute);
/* Call when the attribute's maximum has changed from `old_max`. Updates its base value. */
void cap_follow_max(Battle *battle, Entity *entity, int attribute, double old_max);
