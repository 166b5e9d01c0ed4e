/* Where the places that rules speak of are. */
#pragma once

#include "engine/core/context.h"

/* One of the pack's places, which an entity has moved for itself. */
typedef struct {
    int place;
    Vec3 position;
} Mark;

Vec3 anchor_position(const Battle *battle, const Context *context, Anchor anchor);
Vec3 place_position(Battle *battle, const Place *place, const Context *context);
/* The action's `where`, or else where its target is. */
Vec3 action_position(Battle *battle, const Action *action, const Context *context);

/* A formula's `distance`: from the source to whom the action was aimed at, or else to the skill's point. */
double distance_to_aim(const Battle *battle, const Context *context);
/* In degrees about the up axis: 0 where `seen` is straight ahead of the entity `viewer`, and 180 behind it. */
double angle_to_anchor(const Battle *battle, const Context *context, Anchor viewer, Anchor seen);

/* Call before the context's source becomes the one who was struck. `impact` then goes on meaning the blow. */
void context_receive_impact(const Battle *battle, Context *context);

void mark_set(Entity *entity, int place, Vec3 position);
