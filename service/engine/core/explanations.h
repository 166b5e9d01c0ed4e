/* Tells an observer that has an `explain` callback how each number was computed.
 *
 * A match with `explain` set stores these texts in its damage events, so rewording one changes stored events. */
#pragma once

#include "engine/core/context.h"
#include "engine/core/formulas.h"
#include "engine/core/state.h"

/* Call only where the observer has `explain`. */
void explanation_emit(Battle *battle, int depth, const char *format, ...) G_GNUC_PRINTF(3, 4);

typedef struct {
    int depth;
    char *text;
} ExplanationLine;

/* A hit's lines are collected and emitted just before its damage event, since other events come in between. */
typedef LIST(ExplanationLine) Explanation;

/* Adds a line to `explanation`, or emits it at once if that is nullptr. Does nothing unless the observer explains. */
#define explanation_add(battle, explanation, ...)                                                                      \
    (!(battle)->observer.explain ? (void)0                                                                             \
     : (explanation)             ? list_add(explanation, (ExplanationLine){0, g_strdup_printf(__VA_ARGS__)})           \
                                 : explanation_emit(battle, 0, __VA_ARGS__))

/* The slow path of factor_evaluate. */
double factor_evaluate_explained(Battle *battle, Explanation *explanation, const Formula *formula, const Context *hit,
                                 const char *name, double fallback);

/* Evaluates one factor of a hit's damage. Its lines are added to `explanation`, or emitted at once if that is nullptr.
 */
static inline double factor_evaluate(Battle *battle, Explanation *explanation, const Formula *formula,
                                     const Context *hit, const char *name, double fallback) {
    return G_UNLIKELY(battle->observer.explain)
               ? factor_evaluate_explained(battle, explanation, formula, hit, name, fallback)
               : formula_evaluate(battle, formula, hit, fallback);
}
