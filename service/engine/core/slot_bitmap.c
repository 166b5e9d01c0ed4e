/* Finds a free place in a list without looking at every item. It is always the lowest, so that a restored battle
 * chooses as the original would. */
#include "engine/engine.h"

void occupancy_set(Occupancy *occupancy, size_t place, bool used) {
    while (occupancy->count <= place / 64)
        list_add(occupancy, 0);
    uint64_t *word = &occupancy->items[place / 64], bit = (uint64_t)1 << place % 64;
    *word = used ? *word | bit : *word & ~bit;
}

int occupancy_take(Occupancy *occupancy, size_t limit) {
    size_t word = 0;
    while (word < occupancy->count && occupancy->items[word] == UINT64_MAX)
        word++;
    size_t place = 64 * word + (word < occupancy->count ? (size_t)__builtin_ctzll(~occupancy->items[word]) : 0);
    if (place >= limit)
        return -1;
    occupancy_set(occupancy, place, true);
    return (int)place;
}
