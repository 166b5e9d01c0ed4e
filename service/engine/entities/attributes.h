/* Attributes. Each has a base value, and a current value that includes the modifiers of the entity's effects. */
#pragma once

#include "engine/core/context.h"

/* The held modifiers to leave out of a value. */
typedef struct {
    int effect;                /* all of this effect's; -1 for none */
    const AttributeSet *feeds; /* those that follow one of these attributes; may be nullptr */
} Exclusion;

bool exclusion_covers(Exclusion exclusion, int effect, const Modifier *modifier);
/* The base value with the held modifiers, within the attribute's bounds. */
double attribute_compute(Battle *battle, const Entity *entity, int attribute, Exclusion exclusion);
/* Keeps `value` within the attribute's bounds. The maximum may be another of `values`. */
double attribute_clamp(const Battle *battle, const double *values, int attribute, double value);
/* Of the dead, only the attributes that outlast death can change. */
bool attribute_can_change(const Battle *battle, const Entity *entity, int attribute);
/* Recomputes the current value, and emits any change. */
void attribute_refresh(Battle *battle, Entity *entity, int attribute);
/* Sets the base value. For health this is damage or healing that nothing reduces. */
void attribute_set(Battle *battle, const Context *context, Entity *entity, int attribute, double base);
/* Clients get this many, from the first. Objects are numerous, so clients get only their built-in ones. */
size_t attribute_visible_count(const Battle *battle, const Entity *entity);

double modifier_apply(double base, ModifierKind kind, double value, int stacks);
