/* Tells an observer who asks how each number came about. */
#include "engine/engine.h"

#include <stdarg.h>

void explain(Battle *battle, int depth, const char *format, ...) {
    char text[2 * LIMIT_FORMULA_LENGTH];
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    battle->observer.explain(battle->observer.context, depth, text);
}

static void keep_note(void *notes, int depth, const char *text) {
    list_add((Notes *)notes, (Note){depth, g_strdup(text)});
}

double explained_factor(Battle *battle, Notes *notes, const Formula *formula, const Context *hit, const char *name,
                        double fallback) {
    Observer observer = battle->observer;
    if (notes)
        battle->observer = (Observer){nullptr, keep_note, notes};
    battle->explain_depth = 1;
    double value = evaluate(battle, formula, hit, fallback);
    battle->explain_depth = 0;
    if (formula->text)
        explain(battle, 0, "%s = %s = %.8g", name, formula->text, value);
    else if (value != fallback)
        explain(battle, 0, "%s = %.8g", name, value);
    battle->observer = observer;
    return value;
}
