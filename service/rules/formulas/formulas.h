/* Compiles formulas. A `scope` is a set of Scope bits: the values that a formula may read where it stands. */
#pragma once

#include "rules/compiler/compiler.h"

/* A trigger's actions have these, but its conditions come too early for them. */
constexpr unsigned SCOPES_OF_OUTCOME = SCOPE_LOST | SCOPE_PREVENTED;

/* These two run before any other formula is read. */
void declare_formulas(PackValue constants, PackValue formulas, PackValue tables);
void compile_named_formulas(Compiler *compiler);
/* Whether a new constant, formula or table may have this name. Reports why not. */
bool check_formula_name(PackValue value, const char *name);

Formula as_formula(PackValue value, unsigned scope);
/* The value of a formula that reads nothing of a battle. Any other is a fault, and gives `fallback`. */
double as_constant(PackValue value, double fallback);
