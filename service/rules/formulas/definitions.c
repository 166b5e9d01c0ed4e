/* What formulas can name: constants, other formulas and tables. */
#include "rules/formulas/formulas.h"

#include "rules/compiler/object.h"

/* A definition is its bare value, or an object that holds the value under `key` beside a description. */
static PackValue definition_value(PackValue value, const KeySpec *key) {
    if (!json_is_object(value.json))
        return (PackValue){value.compiler, value.json, value.place, key};
    PackObject object = object_open(value);
    PackValue inner = object_get(&object, key);
    object_close(&object);
    return inner;
}

static void declare_formula(PackValue value, const char *signature, bool constant) {
    Compiler *compiler = value.compiler;
    g_auto(GStrv) parts = g_strsplit_set(signature, "(,)", LIMIT_FORMULA_ARGUMENTS + 3);
    int count = (int)g_strv_length(parts);
    if (count == 0 || count == 2 || count > LIMIT_FORMULA_ARGUMENTS + 2 || (count > 1 && *parts[count - 1])) {
        report_fault(value, "must be named like \"name\" or \"name(a, b)\", with up to %d parameters",
                     LIMIT_FORMULA_ARGUMENTS);
        return;
    }
    NamedFormula named = {.value = value, .constant = constant};
    for (int i = 1; i < count - 1; i++) {
        const char *parameter = named.parameters[named.parameter_count++] =
            compiler_format(compiler, "%s", g_strstrip(parts[i]));
        if (!is_identifier(parameter))
            report_fault(value, "the parameter \"%s\" must be made of letters, digits and underscores", parameter);
        for (int earlier = 0; earlier < i - 1; earlier++)
            if (strcmp(named.parameters[earlier], parameter) == 0)
                report_fault(value, "two parameters are named \"%s\"", parameter);
    }
    const char *name = compiler_format(compiler, "%s", g_strstrip(parts[0]));
    if (!value.json || !check_formula_name(value, name))
        return;
    names_add(&compiler->formula_names, name);
    list_add(&compiler->formulas, named);
}

static LookupTable as_table(PackValue value) {
    LookupTable table;
    span_allocate(value.compiler, &table, value_item_count(value));
    if (table.count < (size_t)value.spec->min)
        report_fault(value, "must have at least one point");
    for (size_t i = 0; i < table.count; i++) {
        PackValue point = value_item(value, i);
        if (json_array_size(point.json) != 2) {
            report_fault(point, "must be a pair of numbers, [x, y]");
            continue;
        }
        table.items[i].x = as_number(value_item(point, 0));
        table.items[i].y = as_number(value_item(point, 1));
        if (i > 0 && table.items[i].x <= table.items[i - 1].x)
            report_fault(point, "x must rise from each point to the next");
    }
    return table;
}

void declare_formulas(PackValue constants, PackValue formulas, PackValue tables) {
    Compiler *compiler = constants.compiler;
    json_t *members = as_map(constants);
    members_each (name, members)
        declare_formula(definition_value(value_member(constants, name), &CONSTANT_KEYS.value), name, true);
    members = as_map(formulas);
    members_each (signature, members)
        declare_formula(definition_value(value_member(formulas, signature), &NAMED_FORMULA_KEYS.formula), signature,
                        false);
    members = as_map(tables);
    members_each (name, members) {
        PackValue table = value_member(tables, name);
        if (!check_formula_name(table, name))
            continue;
        LookupTable points = as_table(definition_value(table, &TABLE_KEYS.points));
        names_add(&compiler->table_names, name);
        list_add(&compiler->rules->tables, points);
    }
}
