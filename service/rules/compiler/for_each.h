/* Expands `for_each` templates in a list or a map. */
#pragma once

#include "rules/compiler/compiler.h"

typedef SPAN(PackValue) Rows;

typedef struct {
    const char *name;
    PackValue value;
} NamedRow;

typedef SPAN(NamedRow) NamedRows;

Rows as_rows(PackValue list);
/* Placeholders in the names are filled in too. */
NamedRows as_named_rows(PackValue map);
