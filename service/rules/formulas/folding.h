#pragma once

#include "rules/rules.h"

/* `root` must read nothing of a battle. Gives the cause of the fault that the engine would report, or nullptr. */
const char *formula_fold(const Rules *rules, const FormulaNode *root, double *value);
