/* Creating and removing entities. */
#pragma once

#include "engine/battle.h"
#include "engine/core/handle.h"

/* Appends a vacant slot to the battle. */
Entity *entity_allocate(Battle *battle);
void entity_free(Entity *entity);

/* Whether entity_add can take `setup`. `path` goes before the field's name in a refusal. */
bool entity_check_setup(const Battle *battle, const EntitySetup *setup, const char *path, Problem *problem);
/* Adds an entity to the roster, or brings back a removed one. `announce` emits entity_added. */
Entity *entity_add(Battle *battle, const EntitySetup *setup, bool announce);
/* Brings a removed entity of the roster back as it was first added, but for its `kept` attributes. */
void entity_restart(Battle *battle, Entity *entity, Indices kept);
/* Also removes what it has spawned, its parts, and the party that it leads. */
void entity_remove(Battle *battle, Entity *entity, const char *cause);

/* Turns a slot into a living entity. The caller has set its id, team and owner. */
void entity_init(Battle *battle, Entity *entity, int character, Vec3 position, Vec3 facing, NamedNumbers attributes);
/* Resets its cooldowns, gauges and tags to the character's. */
void entity_set_character(Battle *battle, Entity *entity, int character);
void entity_emit_added(Battle *battle, const Entity *entity);
/* Applies the character's starting elements and effects, at creation and after each revival. */
void entity_start_life(Battle *battle, Entity *entity);
/* The same after a death. Starting effects that outlast death are not applied again. */
void entity_start_next_life(Battle *battle, Entity *entity);
/* Ends the cast, movement, effects and elements of an entity that has died or been removed. */
void entity_clear_status(Battle *battle, Entity *entity, const char *cause);

constexpr char NEUTRAL_TEAM[] = "neutral";

/* -1 where there is no such team. */
int team_find(const Battle *battle, const char *name);
/* -1 where the battle has no room for another. */
int team_find_or_add(Battle *battle, const char *name);
