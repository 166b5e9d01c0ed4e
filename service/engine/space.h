/* Narrows a search to the entities that may be near a place. */
#pragma once

#include "engine/state.h"

/* Call after an entity's motion or radius has changed, and when its slot is filled or vacated. */
void space_update(Battle *battle, Entity *entity);

/* Fills `battle->nearby`, in slot order, with at least each entity whose body comes within `reach` of the line from
 * `from` to `to`: now, or as long ago as a search may look. It may leave out all but the objects of `spared_team`,
 * which is -1 for none. */
void space_find(Battle *battle, Vec3 from, Vec3 to, double reach, int spared_team);

/* No part of the shape is further from its origin than this. */
static inline double shape_extent(const Shape *shape) {
    return shape->type == SHAPE_BOX      ? vec_length(shape->half_size)
           : shape->type == SHAPE_SPHERE ? shape->radius
                                         : shape->range + shape->radius;
}
