#include "engine/core/formula_fields.h"

#include "engine/core/explanations.h"
#include "engine/core/units.h"

static double fit(const FormulaField *field, double number) {
    FieldSlot slot = field->slot;
    number = CLAMP(number, field->min * slot.scale, field->max * slot.scale);
    return slot.type == FIELD_INT ? floor(number + EPSILON) : slot.type == FIELD_MS ? round(number) : number;
}

double field_load(const FormulaField *field, const void *copy) {
    const void *member = (const char *)copy + field->slot.offset;
    return field->slot.type == FIELD_INT  ? *(const int *)member
           : field->slot.type == FIELD_MS ? (double)*(const int64_t *)member
                                          : *(const double *)member;
}

void field_store(const FormulaField *field, void *copy, double number) {
    void *member = (char *)copy + field->slot.offset;
    number = fit(field, isnan(number) ? 0 : number);
    if (field->slot.type == FIELD_INT)
        *(int *)member = (int)number;
    else if (field->slot.type == FIELD_MS)
        *(int64_t *)member = (int64_t)number;
    else
        *(double *)member = number;
}

double field_evaluate(Battle *battle, FormulaFields fields, size_t offset, const Context *context, double constant) {
    list_each (field, &fields)
        if (field->slot.offset == offset)
            return fit(field, formula_value(battle, &field->formula, context) * field->slot.scale);
    return constant;
}

bool fields_resolve(Battle *battle, FormulaFields fields, void *copy, const Context *context) {
    bool happens = true;
    list_each (field, &fields) {
        double value = factor_evaluate(battle, nullptr, &field->formula, context, field->formula.place, 0);
        field_store(field, copy, value * field->slot.scale);
        happens &= field->slot.type != FIELD_INT || field->min < 1 || value + EPSILON >= 1;
    }
    return happens;
}

bool action_resolve(Battle *battle, Action *copy, const Context *context) {
    bool happens = fields_resolve(battle, copy->fields, copy, context);
    targeting_derive(&copy->targeting);
    return happens;
}
