/* A busy node touches more memory than the processor's caches hold, and waiting for one line after another would be
 * most of its time. Lines that are asked for together arrive together. */
#pragma once

#include <stddef.h>

constexpr int CACHE_LINE_BYTES = 64;

/* Only a hint: `length` may pass the end of what is there. */
static inline void prefetch_present(const void *start, size_t length) {
    for (size_t offset = 0; offset < length + CACHE_LINE_BYTES - 1; offset += CACHE_LINE_BYTES)
        __builtin_prefetch((const char *)start + offset);
    /* GCC would drop a call to a function that only prefetches. */
    __asm__ volatile("");
}

/* `start` may be nullptr. */
static inline void prefetch(const void *start, size_t length) {
    if (start)
        prefetch_present(start, length);
}

#define prefetch_whole(pointer) prefetch(pointer, sizeof *(pointer))
/* Where the next `bytes` that are added to a list will go. */
#define prefetch_end(list, bytes) prefetch((list)->items ? (list)->items + (list)->count : nullptr, bytes)
/* What was last added to a list. */
#define prefetch_last(list, bytes)                                                                                     \
    prefetch((list)->items ? (list)->items + (list)->count - MIN((list)->count, (bytes) / sizeof *(list)->items)       \
                           : nullptr,                                                                                  \
             bytes)
