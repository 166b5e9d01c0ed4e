/* Damage, healing, threat, death and revival, with the statistics that they add to. */
#pragma once

#include "engine/core/context.h"

/* An entry of an entity's threat table, which bots and assists read. */
typedef struct {
    Handle source;
    double threat;
    int64_t last_hit_ms;
} Attacker;

/* Completes and emits `damage`, in which the caller has described the cause. Kills a target left with no health,
 * unless a trigger cancels that. Gives the health that it lost. */
double health_lose(Battle *battle, const Context *context, Entity *target, double amount, DamageEvent *damage);
void health_gain(Battle *battle, const Context *context, Entity *target, double amount);
/* To the threat of the context's source. Does nothing between teammates. */
void threat_add(Battle *battle, const Context *context, Entity *target, double threat);

/* The context's source is the killer. */
void entity_die(Battle *battle, const Context *context, Entity *entity);
/* With `fraction` of its maximum health. Does nothing unless it is dead. */
void entity_revive(Battle *battle, Entity *entity, const Entity *source, double fraction);
void entity_revive_with_health(Battle *battle, Entity *entity, double health);
/* Revives it where it first stood, with the attributes that it first had, but for those that outlast death. */
void entity_respawn(Battle *battle, Entity *entity);
