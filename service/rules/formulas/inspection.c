#include "rules/formulas/inspection.h"

bool formula_uses(const FormulaNode *node, FormulaOperation operation) {
    if (!node)
        return false;
    for (int i = 0; i < node->argument_count; i++)
        if (formula_uses(node->arguments[i], operation))
            return true;
    return node->operation == operation || formula_uses(node->body, operation);
}

bool formula_is_random(const FormulaNode *node) {
    return formula_uses(node, OP_CHANCE) || formula_uses(node, OP_RANDOM);
}

bool formula_reads_target(const FormulaNode *node) {
    if (!node)
        return false;
    for (int i = 0; i < node->argument_count; i++)
        if (formula_reads_target(node->arguments[i]))
            return true;
    return node->operation == OP_DISTANCE || node->operation == OP_ALLIED ||
           (node->name && g_str_has_prefix(node->name, "target.")) || formula_reads_target(node->body);
}
