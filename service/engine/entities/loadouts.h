/* How an entity differs from its character, from one life to the next: effects, tags, and skills that it lacks. */
#pragma once

#include "engine/core/context.h"
#include "engine/view.h"

typedef struct {
    LoadoutKind kind;
    int index; /* of the effect, the tag, or the character's skill */
} LoadoutEntry;

/* In the order of adding. Only an effect can be in it twice. */
typedef LIST(LoadoutEntry) Loadout;

/* As a setup or a command gives them. */
typedef struct {
    Strings effects, tags, skills;
} LoadoutNames;

/* `entity` is the one that is to get them, or nullptr where its room does not matter. */
bool loadout_check(const Battle *battle, const Character *character, const Entity *entity, LoadoutNames names,
                   const char *path, Problem *problem);
/* Call after entity_init. Sets the loadout that it is issued, and emits nothing. With no `skills`, it knows those that
 * its character does. */
void loadout_issue(Battle *battle, Entity *entity, LoadoutNames names);
/* Call after entity_init. Returns to the loadout that it was issued, and emits nothing. */
void loadout_reset(Battle *battle, Entity *entity);
/* For an entity whose tags have just been counted from nothing. */
void loadout_count_tags(const Battle *battle, Entity *entity);
void loadout_announce(Battle *battle, const Entity *entity);
/* Applies its effects, but those that outlast death only in the `first` life. */
void loadout_start_life(Battle *battle, const Context *context, Entity *entity, bool first);

/* For the backend's commands, which change the issued loadout too. */
void loadout_change(Battle *battle, Entity *entity, LoadoutNames names, bool gains);
/* Performs an `equip`, an `unequip`, a `learn` or a `forget`. */
void loadout_perform(Battle *battle, const Action *action, const Context *context, Entity *entity);

/* A recast is known with the skill whose press it follows. */
bool loadout_knows(const Battle *battle, const Entity *entity, const Skill *skill);
/* Whether it knows a skill that matches one of the pack's skill queries. */
bool loadout_knows_any(Battle *battle, const Entity *entity, int query);
const char *loadout_entry_name(const Battle *battle, const Entity *entity, LoadoutEntry entry);
