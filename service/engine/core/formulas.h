/* Evaluates the pack's formulas. One with no finite result gives 0 and reports a fault. */
#pragma once

#include "engine/core/context.h"

/* The slow path of formula_evaluate. */
double formula_evaluate_tree(Battle *battle, const Formula *formula, const Context *context);

/* Gives `fallback` where the pack left the formula out. */
static inline double formula_evaluate(Battle *battle, const Formula *formula, const Context *context, double fallback) {
    return !formula->root                          ? fallback
           : formula->root->operation == OP_NUMBER ? formula->root->number
                                                   : formula_evaluate_tree(battle, formula, context);
}

/* The same for a key that has a default in proto/pack. */
static inline double formula_value(Battle *battle, const Formula *formula, const Context *context) {
    return formula_evaluate(battle, formula, context, formula->default_value);
}

/* A condition that the pack left out is true. */
static inline bool formula_is_true(Battle *battle, const Formula *condition, const Context *context) {
    return formula_evaluate(battle, condition, context, 1) != 0;
}

/* For a mode's `win`, `lose` and `score`. One that was left out gives 0. */
double formula_evaluate_for_team(Battle *battle, const Formula *formula, int team);
