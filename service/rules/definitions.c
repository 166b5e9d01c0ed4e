/* What formulas can name: constants, other formulas and tables. */
#include "rules/compiler.h"

/* A definition is its value, or an object that holds the value under `key` beside a description. */
static Value described(Value value, const char *key) {
    if (!json_is_object(value.json))
        return value;
    Record record = record_open(value);
    Value inner = required(&record, key);
    record_close(&record);
    return inner;
}

static void declare_formula(Value value, const char *signature) {
    Compiler *compiler = value.compiler;
    g_auto(GStrv) parts = g_strsplit_set(signature, "(,)", LIMIT_FORMULA_ARGUMENTS + 3);
    int count = (int)g_strv_length(parts);
    if (count == 0 || count == 2 || count > LIMIT_FORMULA_ARGUMENTS + 2 || (count > 1 && *parts[count - 1])) {
        fault(value, "must be named like \"name\" or \"name(a, b)\", with up to %d parameters",
              LIMIT_FORMULA_ARGUMENTS);
        return;
    }
    NamedFormula named = {.value = value};
    for (int i = 1; i < count - 1; i++) {
        const char *parameter = named.parameters[named.parameter_count++] =
            compiler_format(compiler, "%s", g_strstrip(parts[i]));
        if (!is_identifier(parameter))
            fault(value, "the parameter \"%s\" must be made of letters, digits and underscores", parameter);
        for (int earlier = 0; earlier < i - 1; earlier++)
            if (strcmp(named.parameters[earlier], parameter) == 0)
                fault(value, "two parameters are named \"%s\"", parameter);
    }
    const char *name = compiler_format(compiler, "%s", g_strstrip(parts[0]));
    if (!value.json || !check_formula_name(value, name))
        return;
    names_add(&compiler->formula_names, name);
    list_add(&compiler->formulas, named);
}

static Table as_table(Value value) {
    Table table;
    span_allocate(value.compiler, &table, item_count(value, LIMIT_DEFINITIONS));
    if (table.count == 0)
        fault(value, "must hold a point");
    for (size_t i = 0; i < table.count; i++) {
        Value point = item(value, i);
        if (json_array_size(point.json) != 2) {
            fault(point, "must be a pair of numbers, [x, y]");
            continue;
        }
        table.items[i].x = as_number(item(point, 0), -LIMIT_NUMBER, LIMIT_NUMBER, 0);
        table.items[i].y = as_number(item(point, 1), -LIMIT_NUMBER, LIMIT_NUMBER, 0);
        if (i > 0 && table.items[i].x <= table.items[i - 1].x)
            fault(point, "x must rise from each point to the next");
    }
    return table;
}

void declare_formulas(Value constants, Value formulas, Value tables) {
    Compiler *compiler = constants.compiler;
    json_t *members = as_members(constants, LIMIT_DEFINITIONS);
    members_each (name, members) {
        Value constant = described(member(constants, name), "value");
        if (constant.json && !json_is_number(constant.json))
            fault(constant, "a constant must be a number");
        declare_formula(constant, name);
    }
    members = as_members(formulas, LIMIT_DEFINITIONS);
    members_each (signature, members)
        declare_formula(described(member(formulas, signature), "formula"), signature);
    members = as_members(tables, LIMIT_DEFINITIONS);
    members_each (name, members) {
        Value table = member(tables, name);
        if (!check_formula_name(table, name))
            continue;
        names_add(&compiler->table_names, name);
        list_add(&compiler->rules->tables, as_table(described(table, "points")));
    }
}
