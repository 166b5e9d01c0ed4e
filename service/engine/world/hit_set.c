#include "engine/world/hit_set.h"

#include <stdlib.h>

static int by_handle(const void *a, const void *b) {
    return (*(const Handle *)a > *(const Handle *)b) - (*(const Handle *)a < *(const Handle *)b);
}

bool hit_set_has(const HitSet *set, Handle handle) {
    return set->count > 0 && bsearch(&handle, set->items, set->count, sizeof(Handle), by_handle);
}

void hit_set_add(HitSet *set, Handle handle) {
    Handle *at = list_push(set, handle);
    for (; at > set->items && at[-1] > handle; at--)
        at[0] = at[-1];
    *at = handle;
}
