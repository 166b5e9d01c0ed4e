/* Whom a hit or an area reaches: its shape, how the shape is delivered, and filters. */
#pragma once

#include "rules/compiler/object.h"

Targeting read_targeting(PackObject *object, unsigned scope, bool in_timeline);

/* A list of target groups, as Relation bits. */
unsigned as_relations(PackValue value);
unsigned as_relations_or(PackValue value, unsigned fallback);
/* Whom an attack reaches if the pack does not say. */
unsigned hostile_relations(const Rules *rules);

/* What it adds to the FormulaScope of its hit and of the actions on each target. */
unsigned targeting_scope(const Targeting *targeting);
