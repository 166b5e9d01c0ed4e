#include "rules/formulas/fields.h"

#include "rules/compiler/object.h"
#include "rules/formulas/formulas.h"

PackValue allow_formula(PackValue value, FormulaFields *fields, FieldSlot slot, unsigned scope) {
    if (!json_is_string(value.json))
        return value;
    size_t faults = value.compiler->faults->count;
    Formula formula = as_formula(value, scope);
    if (formula_is_constant(&formula) && value.compiler->faults->count == faults)
        return value;
    FormulaFields earlier = *fields;
    span_allocate(value.compiler, fields, earlier.count + 1);
    for (size_t i = 0; i < earlier.count; i++)
        fields->items[i] = earlier.items[i];
    fields->items[earlier.count] = (FormulaField){formula, slot, value.spec->min, value.spec->max};
    value.json = compiler_keep(value.compiler, json_real(value.spec->max));
    return value;
}

PackValue allow_action_formula(PackValue value, FieldSlot slot) {
    OpenAction open = value.compiler->open_action;
    return allow_formula(value, &open.action->fields, slot, open.scope);
}

Vec3 read_action_vector(PackValue value, size_t offset, double scale) {
    const KeySpec *const keys[] = {&VECTOR_KEYS.x, &VECTOR_KEYS.y, &VECTOR_KEYS.z};
    double components[G_N_ELEMENTS(keys)];
    PackObject object = object_open(value);
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        PackValue component = object_get(&object, keys[i]);
        component.spec = value.spec; /* for its range */
        FieldSlot slot = {offset + i * sizeof(double), FIELD_DOUBLE, scale};
        components[i] = scale * as_number_or(allow_action_formula(component, slot), keys[i]->default_number);
    }
    object_close(&object);
    return (Vec3){components[0], components[1], components[2]};
}
