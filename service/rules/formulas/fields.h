/* Lets a key that takes a number take any formula. See rules/formula_fields.h. */
#pragma once

#include "rules/compiler/compiler.h"

/* If `value` reads the battle, adds it to `fields` and gives a stand-in: the greatest number that its key takes. Any
 * other value is given back as it is. Either way, read the result as a number. */
PackValue allow_formula(PackValue value, FormulaFields *fields, FieldSlot slot, unsigned scope);

/* For a member of `record`, which has `fields`. The engine reads it with field_of. */
#define record_field(value, record, member, scope)                                                                     \
    allow_formula(value, &(record)->fields, FIELD_SLOT(typeof(*(record)), member), scope)

/* For a member of the action that is being read. The engine works it out as the action starts. */
#define action_field(value, member) allow_action_formula(value, FIELD_SLOT(Action, member))
PackValue allow_action_formula(PackValue value, FieldSlot slot);
/* The same for a Vec3, whose components are multiplied by `scale`. */
#define as_action_vector(value, member, scale) read_action_vector(value, offsetof(Action, member), scale)
Vec3 read_action_vector(PackValue value, size_t offset, double scale);
