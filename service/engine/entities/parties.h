/* A party: entities of the roster that share one player and one place. One is on the field, and carries the others (see
 * attachments.h). Its leader is the one whose id the player's token has. Any other entity is a party of one. */
#pragma once

#include "engine/core/context.h"

/* In the order of their slots. */
typedef struct {
    Entity *items[LIMIT_PARTY];
    size_t count;
} Members;

Members party_members(const Battle *battle, Entity *entity);
Entity *party_on_field(const Battle *battle, Entity *entity);
/* Whom `actor` reaches by aiming at `target`, which may be nullptr: only its own party can aim off the field. */
Entity *party_exposed(const Battle *battle, Entity *actor, Entity *target);

/* Checks the `party` of a setup that has one. `path` is put before a field's name. */
bool party_check_setup(const Battle *battle, const EntitySetup *setup, const char *path, Problem *problem);
/* Takes an entity that has just been initialized off the field, if it has a leader. */
void party_join(Battle *battle, Entity *entity);
bool party_is_valid(const Battle *battle, const Entity *entity);

/* Puts a member that is off the field on it, whatever the other is doing. It starts no cooldown. */
void party_switch(Battle *battle, Entity *incoming);
/* The same for a player or a bot, which may be refused. `problem` may be nullptr. */
bool party_request_switch(Battle *battle, Entity *outgoing, Entity *incoming, Problem *problem);
/* Call as the entity comes to life: it takes the field from a dead member. */
void party_relieve_dead(Battle *battle, Entity *entity);
/* Call once the entity has died or been removed: the next member that lives takes the field from it. */
void party_replace(Battle *battle, Entity *entity);
