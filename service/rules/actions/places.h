/* Compiles the pack's named places, and the places that actions and formulas refer to. */
#pragma once

#include "rules/compiler/object.h"

/* Runs before any formula or action is read. */
void read_places(PackValue places);

/* A name, or an object that starts from one. nullptr if left out. */
const Place *as_place(PackValue value, unsigned scope);
/* One of the pack's own places, as an index into Rules.places. */
int as_named_place(PackValue value);
/* Whether every pack has a place of this name. */
bool is_built_in_place(const char *name);
/* An Anchor, or -1 for a name that is no place. */
int anchor_named(const Compiler *compiler, const char *name);
/* The same, but it reports an unknown name. */
int find_anchor(PackValue place, const char *name);

/* Notes that the skill that is being read, if there is one, must be aimed so that it has this place. */
void skill_require_place(Compiler *compiler, const Place *place, bool in_timeline);
