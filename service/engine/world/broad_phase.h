/* The broad phase: narrows a search to the entities that may be near a place. */
#pragma once

#include "engine/battle.h"
#include "engine/core/handle.h"

typedef struct GridBlock GridBlock;
typedef struct TeamMask TeamMask;

typedef struct {
    double cell_width; /* 0 until the grid is first needed */
    LIST(GridBlock) blocks;
    LIST(TeamMask) teams;
    LIST(Entity *) results;
} BroadPhase;

void broad_phase_free(BroadPhase *grid);

/* Call after an entity's motion or radius has changed, and when its slot is filled or vacated. */
void broad_phase_update(Battle *battle, const Entity *entity);

typedef SPAN(Entity *) EntitySpan;
/* Gives, in slot order, at least every entity whose body comes within `reach` of the line from `from` to `to`, now or
 * as far back as a command may rewind. It may leave out the members of `ignored_team` (-1 for none), but not its
 * objects. The result is valid until the next query or the next new entity. */
EntitySpan broad_phase_query(Battle *battle, Vec3 from, Vec3 to, double reach, int ignored_team);
