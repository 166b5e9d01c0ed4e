/* Tracks which slots of a list are in use. It always hands out the lowest free slot, so that a restored battle makes
 * the same choice as the original. */
#pragma once

#include "base/list.h"
#include <stdint.h>

typedef struct {
    LIST(uint64_t) words;
} SlotBitmap;

void slot_bitmap_free(SlotBitmap *bitmap);
void slot_bitmap_set(SlotBitmap *bitmap, size_t slot, bool used);
/* Marks the lowest free slot as used and returns it; -1 where none is under `limit`. */
int slot_bitmap_take(SlotBitmap *bitmap, size_t limit);
