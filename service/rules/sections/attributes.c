/* The pack's attributes: the built-in ones and those that it declares. */
#include "rules/sections/sections.h"

#include "rules/compiler/object.h"
#include "rules/formulas/formulas.h"

static const Attribute BUILT_IN[] = {
    [ATTRIBUTE_HEALTH] = {"health", 0, 0, LIMIT_NUMBER, ATTRIBUTE_MAX_HEALTH, true, false},
    [ATTRIBUTE_MAX_HEALTH] = {"max_health", 100, MIN_STARTING_HEALTH, LIMIT_NUMBER, -1, false, false},
    [ATTRIBUTE_ATTACK] = {"attack", 0, 0, LIMIT_NUMBER, -1, false, false},
    [ATTRIBUTE_SPEED] = {"speed", 0, 0, LIMIT_COORDINATE, -1, false, false},
    [ATTRIBUTE_RADIUS] = {"radius", 0, 0, LIMIT_COORDINATE, -1, false, false},
};

static void add_attribute(PackValue place, Attribute attribute) {
    Rules *rules = place.compiler->rules;
    if (rules->attributes.count >= LIMIT_ATTRIBUTES) {
        report_fault(place,
                     "the pack exceeds the limit of %d attributes, counting one for each element where an attribute is "
                     "per_element",
                     LIMIT_ATTRIBUTES);
        return;
    }
    names_add(&rules->attribute_names, attribute.name);
    list_add(&rules->attributes, attribute);
}

static void declare_attribute(PackValue value, const char *name) {
    Compiler *compiler = value.compiler;
    if (!is_identifier(name))
        report_fault(value, "an attribute's name must be made of letters, digits and underscores");
    Attribute attribute = {.name = name, .min = -LIMIT_NUMBER, .max = LIMIT_NUMBER, .max_attribute = -1};
    attribute.per_element = json_is_true(json_object_get(value.json, ATTRIBUTE_KEYS.per_element.name));
    add_attribute(value, attribute);
    if (!attribute.per_element)
        return;
    attribute.per_element = false;
    list_each (element, &compiler->rules->elements) {
        attribute.name = compiler_format(compiler, "%s:%s", name, compiler->rules->tags.items[element->tag].name);
        add_attribute(value, attribute);
    }
}

/* Whether a text is meant as an attribute, and not as a formula. */
static bool names_attribute(PackValue value) {
    const char *text = json_string_value(value.json);
    return text && (names_find(&value.compiler->rules->attribute_names, text) >= 0 ||
                    (is_identifier(text) && names_find(&value.compiler->formula_names, text) < 0));
}

static void read_attribute(PackValue value, int index) {
    Attribute *attribute = &value.compiler->rules->attributes.items[index];
    if (index == ATTRIBUTE_HEALTH) {
        report_fault(value, "health runs from 0 to max_health, and takes no settings");
        return;
    }
    if (!json_is_object(value.json)) {
        attribute->initial = as_number_within(value, attribute->min, attribute->max, attribute->initial);
        return;
    }
    PackObject object = object_open(value);
    attribute->min =
        as_number_within(object_get(&object, &ATTRIBUTE_KEYS.min), attribute->min, attribute->max, attribute->min);
    PackValue max = object_get(&object, &ATTRIBUTE_KEYS.max), initial = object_get(&object, &ATTRIBUTE_KEYS.default_),
              per_element = object_get(&object, &ATTRIBUTE_KEYS.per_element);
    if (names_attribute(max))
        attribute->max_attribute = find_attribute(max, json_string_value(max.json));
    else
        attribute->max = as_number_within(max, attribute->min, attribute->max, attribute->max);
    attribute->starts_full = attribute->max_attribute >= 0 && !initial.json;
    attribute->initial = as_number_within(initial, attribute->min, attribute->max,
                                          CLAMP(attribute->initial, attribute->min, attribute->max));
    bool kept = as_bool(object_get(&object, &ATTRIBUTE_KEYS.keep));
    const Rules *rules = value.compiler->rules;
    size_t last = (size_t)index + (attribute->per_element ? rules->elements.count : 0);
    for (size_t i = (size_t)index; i <= last && i < rules->attributes.count; i++)
        rules->attributes.items[i].kept = kept;
    if (as_bool(per_element) && index < (int)G_N_ELEMENTS(BUILT_IN))
        report_fault(per_element, "a built-in attribute cannot be per_element");
    object_close(&object);
}

void read_attributes(PackValue attributes) {
    Rules *rules = attributes.compiler->rules;
    for (size_t i = 0; i < G_N_ELEMENTS(BUILT_IN); i++)
        add_attribute(attributes, BUILT_IN[i]);
    json_t *members = as_map(attributes);
    members_each (name, members)
        if (names_find(&rules->attribute_names, name) < 0)
            declare_attribute(value_member(attributes, name), name);
    members_each (name, members) {
        int index = names_find(&rules->attribute_names, name);
        if (index >= 0)
            read_attribute(value_member(attributes, name), index);
    }
    list_each (attribute, &rules->attributes) {
        if (attribute->max_attribute >= 0 && rules->attributes.items[attribute->max_attribute].max_attribute >= 0)
            report_fault(attributes, "%s is the max of %s, so its own max must be a number",
                         rules->attributes.items[attribute->max_attribute].name, attribute->name);
    }
}

int find_attribute(PackValue place, const char *name) {
    return find_name(place, name, &place.compiler->rules->attribute_names, "attribute");
}

static bool reads_own_attribute(const FormulaNode *node, int attribute) {
    if (node->operation == OP_ATTRIBUTE || node->operation == OP_ELEMENTAL_ATTRIBUTE)
        return node->index == attribute && node->party != PARTY_OWNER;
    for (int i = 0; i < node->argument_count; i++)
        if (reads_own_attribute(node->arguments[i], attribute))
            return true;
    return node->body && reads_own_attribute(node->body, attribute);
}

/* Whether formula `at` reads the attribute of another of them. */
static bool reads_another(PackValue place, const InitialFormula *formulas, size_t count, size_t at) {
    for (size_t other = 0; other < count; other++)
        if (other != at && compiler_count_work(place, 1 + formulas[at].formula.operations / 32) &&
            reads_own_attribute(formulas[at].formula.root, formulas[other].attribute))
            return true;
    return false;
}

static void order_by_dependency(PackValue place, InitialFormula *formulas, size_t count) {
    for (; count > 0; formulas++, count--) {
        size_t ready = 0;
        while (ready < count && reads_another(place, formulas, count, ready))
            ready++;
        if (ready == count) {
            report_fault(place, "some of these formulas read each other, so none of them can come first");
            return;
        }
        InitialFormula first = formulas[ready];
        memmove(formulas + 1, formulas, ready * sizeof first);
        formulas[0] = first;
    }
}

void read_starting_attributes(Character *character, PackValue value) {
    json_t *members = as_map(value);
    auto numbers = &character->attributes;
    auto formulas = &character->attribute_formulas;
    numbers->items = compiler_allocate(value.compiler, json_object_size(members), sizeof(InitialValue));
    formulas->items = compiler_allocate(value.compiler, json_object_size(members), sizeof(InitialFormula));
    members_each (name, members) {
        PackValue number = value_member(value, name);
        int index = find_attribute(number, name);
        if (index < 0)
            continue;
        const Attribute *attribute = &value.compiler->rules->attributes.items[index];
        Formula formula = json_is_string(number.json) ? as_formula(number, SCOPE_RANDOM) : (Formula){};
        if (formula.root && !formula_is_constant(&formula))
            formulas->items[formulas->count++] = (InitialFormula){index, formula};
        else
            numbers->items[numbers->count++] = (InitialValue){
                index, as_number_within(number, index == ATTRIBUTE_HEALTH ? MIN_STARTING_HEALTH : attribute->min,
                                        attribute->max, 1)};
    }
    order_by_dependency(value, formulas->items, formulas->count);
}

Costs as_costs(PackValue value, unsigned scope) {
    json_t *members = as_map(value);
    Costs costs;
    span_allocate(value.compiler, &costs, json_object_size(members));
    Cost *cost = costs.items;
    members_each (name, members) {
        PackValue amount = value_member(value, name);
        cost->attribute = find_attribute(amount, name);
        cost++->amount = as_formula(amount, scope);
    }
    return costs;
}
