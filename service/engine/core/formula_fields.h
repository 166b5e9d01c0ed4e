/* Works out the numbers that a pack gives as formulas. Each is held within its key's range, and a count is rounded
 * down. See rules/formula_fields.h. */
#pragma once

#include "engine/core/context.h"

/* The slow path of field_of. */
double field_evaluate(Battle *battle, FormulaFields fields, size_t offset, const Context *context, double constant);

/* One member of a struct of the rules. `context` is a Context, and is evaluated only if the struct has formulas. */
#define field_of(battle, record, member, context)                                                                      \
    (G_LIKELY((record)->fields.count == 0)                                                                             \
         ? (record)->member                                                                                            \
         : (typeof((record)->member))field_evaluate(battle, (record)->fields, offsetof(typeof(*(record)), member),     \
                                                    (const Context[]){context}, (double)(record)->member))

/* Sets all of them in `copy`, a copy of their struct. False if a count that must be at least 1 came out lower. */
bool fields_resolve(Battle *battle, FormulaFields fields, void *copy, const Context *context);
/* The same for an action, which is not to happen if this is false. */
bool action_resolve(Battle *battle, Action *copy, const Context *context);

/* For saving a copy. The number is in the struct's unit. */
double field_load(const FormulaField *field, const void *copy);
void field_store(const FormulaField *field, void *copy, double number);
