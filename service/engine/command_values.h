/* The types of the fields of commands and setups. */
#pragma once

#include "base/list.h"
#include "base/vector.h"
#include <stdint.h>

typedef struct {
    bool given;
    bool value;
} MaybeBool;
typedef struct {
    bool given;
    double value;
} MaybeNumber;
typedef struct {
    bool given;
    int64_t value;
} MaybeInteger;
typedef struct {
    bool given;
    Vec3 value;
} MaybeVector;

typedef struct {
    const char *name;
    double value;
} NamedNumber;

typedef SPAN(NamedNumber) NamedNumbers;
typedef SPAN(const char *) Strings;
