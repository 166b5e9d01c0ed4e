/* Compiled places: where an action happens, or what it is aimed at. */
#pragma once

#include "base/vector.h"
#include "rules/formula.h"

/* What a place starts from. The pack's own places are numbered from AROUND_NAMED on. */
typedef enum : int {
    AROUND_TARGET,
    AROUND_SOURCE,
    AROUND_OWNER,
    AROUND_POINT,
    AROUND_IMPACT,
    AROUND_HOME,
    AROUND_ORIGIN,
    AROUND_NAMED,
} Anchor;

typedef struct {
    Formula x, y, z;
} Shift;

typedef struct {
    Anchor from;
    Shift offset; /* turns with a facing */
    Shift shift;  /* along the arena's axes */
    Formula within;
} Place;
