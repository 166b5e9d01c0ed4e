/* Entities that actions spawn. Each belongs to an entity or to the match, and its slot is reused after it has gone. */
#pragma once

#include "engine/core/context.h"

typedef struct {
    LIST(Entity *) to_release; /* removed during this chain */
    Buffer name;               /* reused, to spare an allocation for each spawn */
} Spawns;

void spawns_free(Spawns *spawns);

/* nullptr where the owner has gone or the battle is full. */
Entity *entity_spawn(Battle *battle, const Action *action, const Context *context);
/* Ends a spawned entity's lifetime. For one that is already removed, tries again to release its slot. */
void entity_expire(Battle *battle, Entity *entity, const char *cause);

/* Call when a spawned entity is removed. Its slot stays readable until the chain ends. */
void spawns_queue_release(Battle *battle, Entity *entity);
/* Vacates the queued slots. One that a projectile, a delayed action or a timed effect still refers to is kept until
 * that ends, since they need its team and attributes. */
void spawns_release_slots(Battle *battle);
