/* Files that the build puts into the program, named by folder and file: "rules/arena.json". */
#pragma once

#include "base/buffer.h"

typedef struct {
    const char *name;
    Slice text;
} Asset;

/* Ends with one that has no name. */
extern const Asset ASSETS[];
