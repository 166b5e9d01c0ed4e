/* Files that the build puts into the program, named by folder and file: "rules/arena.json". */
#pragma once

#include "base/buffer.h"

typedef struct {
    const char *name, *start, *end;
} Asset;

/* Ends with one that has no name. */
extern const Asset ASSETS[];

static inline Slice asset_text(const Asset *asset) {
    return (Slice){asset->start, (size_t)(asset->end - asset->start)};
}

#define ASSET_BYTES(symbol, path)                                                                                      \
    __asm__(".pushsection .rodata\n" #symbol ":\n.incbin \"" path "\"\n" #symbol "_end:\n.popsection");                \
    extern const char symbol[] __attribute__((visibility("hidden"))),                                                  \
        symbol##_end[] __attribute__((visibility("hidden")))
