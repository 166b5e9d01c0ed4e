/* Numbers of a pack that a formula gives in play. The struct that holds such a number keeps a stand-in for it, and
 * lists the formula in its `fields`. A number or a formula of constants needs no entry, and so costs nothing. */
#pragma once

#include "rules/formula.h"

typedef enum { FIELD_DOUBLE, FIELD_INT, FIELD_MS } FieldType;

typedef struct {
    size_t offset; /* in the struct */
    FieldType type;
    double scale; /* from the pack's unit to the struct's */
} FieldSlot;

typedef struct {
    Formula formula;
    FieldSlot slot;
    double min, max; /* the range of its key */
} FormulaField;

typedef SPAN(FormulaField) FormulaFields;

/* A member whose name ends in _ms is a time, which the pack gives in seconds. Every int64_t is such a one. */
#define FIELD_TYPE(member) _Generic(member, double: FIELD_DOUBLE, int: FIELD_INT, int64_t: FIELD_MS)
#define FIELD_SLOT(Struct, member)                                                                                     \
    ((FieldSlot){offsetof(Struct, member), FIELD_TYPE((Struct){}.member), g_str_has_suffix(#member, "_ms") ? 1000 : 1})
