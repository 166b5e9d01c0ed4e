/* Questions about a compiled formula. */
#pragma once

#include "rules/formula.h"

/* Whether the tree, which may be nullptr, has that operation, in the formulas that it names too. */
bool formula_uses(const FormulaNode *node, FormulaOperation operation);
bool formula_is_random(const FormulaNode *node);
/* Whether its value may differ from one target to another. */
bool formula_reads_target(const FormulaNode *node);
