/* How saved state refers to an entity. A handle to an entity that has gone finds nothing, even once its slot is reused.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct Entity Entity;

/* The slot plus one in the low 16 bits, and that slot's generation above them. 0 is no entity. */
typedef uint64_t Handle;
constexpr int HANDLE_GENERATION = 1 << 16;
/* The match itself, which is the source and target of a mode's actions and owns what they spawn. It finds no entity. */
constexpr Handle HANDLE_MATCH = HANDLE_GENERATION;

static inline size_t slot_of(Handle handle) {
    return (handle & (HANDLE_GENERATION - 1)) - 1;
}
