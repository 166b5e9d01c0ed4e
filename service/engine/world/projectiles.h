/* A projectile's flight: homing, bounces, the way back and reflection. */
#pragma once

#include "engine/world/volumes.h"

/* A multiple of the projectile's range. One that seeks someone gets more, since that one may be running away. */
static inline int leg_stretch(Leg leg) {
    return leg == LEG_OUT ? 1 : 2;
}

/* Whom it homes on, or 0. */
Handle projectile_quarry(const Volume *volume, const Delivery *delivery);
/* Flies one step, which may be the last of its leg, and may begin another leg. False once it is spent. */
bool projectile_fly(Battle *battle, Volume *volume, bool last_step);
/* For one that has just ended. Its slot is free, so the actions may use that. */
void projectile_run_on_end(Battle *battle, const Volume *volume, const Action *on_end);

/* Whether this is a projectile's own hit, and not one that it set off. */
bool projectile_is_striking(const Battle *battle, const Context *hit);
/* Sends that projectile back, once its hit has been cancelled. */
void projectile_reflect(Battle *battle);
