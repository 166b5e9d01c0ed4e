/* Compiles actions. They are numbered in the order in which they are read, and saved battles hold those numbers. */
#pragma once

#include "rules/compiler/object.h"

/* One action or a list; nullptr if left out. */
const Action *as_actions(PackValue value, unsigned scope);
/* Applies each effect of a list, and then runs `actions`. */
const Action *as_effects_then_actions(PackValue effects, PackValue actions, unsigned scope);
/* A trigger's `do`, under its `when` and `limit`. */
const Action *read_trigger_actions(PackObject *object, PackValue actions, unsigned scope);

/* These two read from an object that also has the keys of a timeline's entry. */
const Action *read_timeline_hit(PackObject *object);
const Action *read_action(PackObject *object, unsigned scope, bool in_timeline);
