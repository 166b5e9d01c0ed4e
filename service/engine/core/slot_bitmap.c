#include "engine/core/slot_bitmap.h"

void slot_bitmap_free(SlotBitmap *bitmap) {
    list_free(&bitmap->words);
}

void slot_bitmap_set(SlotBitmap *bitmap, size_t slot, bool used) {
    uint64_t *words = list_reserve(&bitmap->words, slot / 64 + 1);
    while (bitmap->words.count <= slot / 64)
        words[bitmap->words.count++] = 0;
    uint64_t *word = &words[slot / 64], bit = (uint64_t)1 << slot % 64;
    *word = used ? *word | bit : *word & ~bit;
}

int slot_bitmap_take(SlotBitmap *bitmap, size_t limit) {
    const uint64_t *words = bitmap->words.items;
    size_t word = 0;
    while (word < bitmap->words.count && words[word] == UINT64_MAX)
        word++;
    size_t slot = 64 * word + (word < bitmap->words.count ? (size_t)__builtin_ctzll(~words[word]) : 0);
    if (slot >= limit)
        return -1;
    slot_bitmap_set(bitmap, slot, true);
    return (int)slot;
}
