#include "engine/core/explanations.h"

#include "engine/core/formulas.h"
#include "engine/core/state.h"
#include <stdarg.h>

void explanation_emit(Battle *battle, int depth, const char *format, ...) {
    char text[2 * LIMIT_FORMULA_LENGTH];
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    battle->observer.explain(battle->observer.context, depth, text);
}

static void collect_line(void *explanation, int depth, const char *text) {
    list_add((Explanation *)explanation, (ExplanationLine){depth, g_strdup(text)});
}

double factor_evaluate_explained(Battle *battle, Explanation *explanation, const Formula *formula, const Context *hit,
                                 const char *name, double fallback) {
    Observer observer = battle->observer;
    if (explanation)
        battle->observer = (Observer){nullptr, collect_line, explanation};
    battle->explain_depth = 1;
    double value = formula_evaluate(battle, formula, hit, fallback);
    battle->explain_depth = 0;
    if (formula->text)
        explanation_emit(battle, 0, "%s = %s = %.8g", name, formula->text, value);
    else if (value != fallback)
        explanation_emit(battle, 0, "%s = %.8g", name, value);
    battle->observer = observer;
    return value;
}
