/* Who takes turns, in which order, and when the clocks of the rest move. */
#pragma once

#include "engine/battle.h"
#include "engine/core/handle.h"

/* Gives each entity its place for a new cycle. */
void order_assign_places(Battle *battle);
/* The first place after `place` that someone still holds, or 0. */
int order_next_place(const Battle *battle, int place);

/* The place as whose turn starts a zone of `source`, or `source` itself if it takes no turns, grows one turn older:
 * the source's own, or else its owner's. With 0 it grows older as each cycle starts. */
int order_counting_place(const Battle *battle, const Entity *source);
/* Moves the clocks of the zones, and of the entities without turns, that go by `place`. */
void order_age_dependents(Battle *battle, int place);
/* Moves the entity's clock by one turn. */
void entity_age(Battle *battle, Entity *entity);
