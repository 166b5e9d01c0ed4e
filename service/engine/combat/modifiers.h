/* Works out the values of effects' modifiers, and runs those that change base values.
 *
 * An effect's formulas read attributes as they would be without any application of that effect, so that it cannot feed
 * on itself. A modifier that follows its inputs also leaves out the following modifiers that depend on it. */
#pragma once

#include "engine/combat/effects.h"

/* Evaluates a magnitude for `effect`. */
double magnitude_evaluate(Battle *battle, int effect, const Formula *magnitude, const Context *context);
/* Sets the modifiers and the shield of an application, from the attributes as they are now. */
void modifiers_capture(Battle *battle, const Entity *entity, ActiveEffect *active);
/* Runs the modifiers that are not held. `active` is a copy, since the entity may die and lose its effects. */
void modifiers_execute(Battle *battle, Entity *entity, ActiveEffect active);
/* Updates the following modifiers that read the entities in `Chain.changed`, and empties that. */
void modifiers_follow(Battle *battle);
