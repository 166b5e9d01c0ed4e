/* Which tags an entity or a hit has. An entity keeps a count for each tag, since several things may grant the same. */
#pragma once

#include "engine/core/context.h"

/* Adds `change` to the count of the tag and of each of its parents. */
void entity_count_tag(const Battle *battle, Entity *entity, TagId tag, int change);
void entity_count_tags(const Battle *battle, Entity *entity, Tags tags, int change);
/* The first of `queries` that the entity has, or TAG_NONE. */
TagId entity_matching_tag(const Entity *entity, Tags queries);
/* The first of `queries` that it lacks, or TAG_NONE. */
TagId entity_missing_tag(const Entity *entity, Tags queries);

/* A hit has its own tags, its label, its element and its skill's tags. */
bool hit_has_tag(Battle *battle, const Context *context, TagId query);
