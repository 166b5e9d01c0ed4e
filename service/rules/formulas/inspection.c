#include "rules/formulas/inspection.h"

bool formula_uses(const FormulaNode *node, FormulaOperation operation) {
    if (!node)
        return false;
    for (int i = 0; i < node->argument_count; i++)
        if (formula_uses(node->arguments[i], operation))
            return true;
    return node->operation == operation || formula_uses(node->body, operation);
}
