/* Finds what a command names. A refusal names the command's `field`, and suggests the closest known name. */
#pragma once

#include "engine/battle.h"
#include "engine/core/handle.h"

/* Refuses a `name` that is not among `names`. Always false. */
bool lookup_refuse_unknown(Problem *problem, const char *field, const char *kind, const char *name, const Names *names);
/* A nullptr `id` finds no entity, and is not refused. */
bool lookup_entity(const Battle *battle, const char *field, const char *id, Entity **found, Problem *problem);

typedef enum { ANY_TAG, ELEMENT_TAG, EFFECT_TAG } TagKind;
/* TAG_NONE where it is refused. */
TagId lookup_tag(const Rules *rules, const char *field, const char *name, TagKind kind, Problem *problem);
