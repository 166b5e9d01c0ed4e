/* The narrow phase: tests of hit shapes against bodies. A body is a sphere, and touching its edge counts. */
#pragma once

#include "engine/core/context.h"

typedef struct {
    Vec3 origin, axis;
} Placement;

/* Where an action's shape goes in the world. */
Placement shape_place(Battle *battle, const Shape *shape, const Context *context);

/* `facing` as a unit vector with no part along the up axis. */
Vec3 horizontal_facing(const Battle *battle, Vec3 facing);
/* Rotates `offset`, which is given for an entity that faces +x, about the up axis to `facing`. */
Vec3 offset_to_world(const Battle *battle, Vec3 offset, Vec3 facing);

/* No part of the shape is further from its origin than this. */
static inline double shape_extent(const Shape *shape) {
    return shape->type == SHAPE_BOX      ? vec_length(shape->half_size)
           : shape->type == SHAPE_SPHERE ? shape->radius
                                         : shape->range + shape->radius;
}

/* For a body at offset `to` from the shape's origin. The caller has checked that it is within the shape's extent. */
bool shape_overlaps(const Battle *battle, const Shape *shape, Placement placement, Vec3 to, double body_radius);
/* For a body that starts at offset `from` and moves by `travel`: the fraction of the way at which it first touches a
 * sphere or a box, or more than 1 if it never does. */
double shape_time_of_impact(const Battle *battle, const Shape *shape, Vec3 forward, Vec3 from, Vec3 travel,
                            double body_radius);
