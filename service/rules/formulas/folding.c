/* Works out formulas that read nothing of a battle, when the pack is compiled. */
#include "rules/formulas/folding.h"

#include "base/arithmetic.h"

typedef struct {
    const Rules *rules;
    const double *parameters;
    const char *fault;
} Folding;

static double fold(Folding *folding, const FormulaNode *node);

#define OPERAND(index) fold(folding, node->arguments[index])
#define FAIL(cause) (folding->fault = (cause), 0)
#define X(id, name, operands, result)                                                                                  \
    static double fold_##id(Folding *folding, const FormulaNode *node) {                                               \
        [[maybe_unused]] double a = OPERAND(0), b = (operands) == 2 ? OPERAND(1) : 0;                                  \
        return result;                                                                                                 \
    }
FORMULA_ARITHMETIC(X)
#undef X

static double fold_call(Folding *folding, const FormulaNode *node) {
    double arguments[LIMIT_FORMULA_ARGUMENTS];
    for (int i = 0; i < node->argument_count; i++)
        arguments[i] = OPERAND(i);
    const double *outer = folding->parameters;
    folding->parameters = arguments;
    double value = fold(folding, node->body);
    folding->parameters = outer;
    return value;
}

static double fold(Folding *folding, const FormulaNode *node) {
    switch (node->operation) {
#define X(id, name, operands, result)                                                                                  \
    case OP_##id:                                                                                                      \
        return fold_##id(folding, node);
        FORMULA_ARITHMETIC(X)
#undef X
    case OP_PARAMETER:
        /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a parameter occurs only inside a call. */
        return folding->parameters[node->index];
    case OP_TABLE:
        return table_look_up(&folding->rules->tables.items[node->index], OPERAND(0));
    case OP_NAMED:
    case OP_CALL:
        return fold_call(folding, node);
    default:
        return node->number;
    }
}

const char *formula_fold(const Rules *rules, const FormulaNode *root, double *value) {
    Folding folding = {rules};
    double result = fold(&folding, root);
    *value = CLAMP(result, -LIMIT_NUMBER, LIMIT_NUMBER);
    return folding.fault || isfinite(result) ? folding.fault : "overflow";
}
