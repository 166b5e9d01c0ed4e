/* Typed growable arrays. A zeroed list is empty. Pushing may move the items. */
#pragma once

#include <glib.h>
#include <stdckdint.h>
#include <stdlib.h>
#include <string.h>

#define LIST(Item)                                                                                                     \
    struct {                                                                                                           \
        Item *items;                                                                                                   \
        size_t count, capacity;                                                                                        \
    }

/* A fixed run of items that someone else owns. */
#define SPAN(Item)                                                                                                     \
    struct {                                                                                                           \
        Item *items;                                                                                                   \
        size_t count;                                                                                                  \
    }

/* A size that would overflow ends the program, as any allocation that cannot be met does. */
static inline size_t size_sum(size_t a, size_t b) {
    size_t sum;
    if (G_UNLIKELY(ckd_add(&sum, a, b)))
        g_error("a size overflows");
    return sum;
}

[[nodiscard]] static inline void *list_grown(void *items, size_t *capacity, size_t needed, size_t item_size) {
    if (needed <= *capacity)
        return items;
    *capacity = MAX(needed, MAX(size_sum(*capacity, *capacity), 4));
    return g_realloc_n(items, *capacity, item_size);
}

#define list_reserve(list, needed)                                                                                     \
    ((list)->items = list_grown((list)->items, &(list)->capacity, (needed), sizeof *(list)->items))
#define list_push(list, ...)                                                                                           \
    (list_reserve(list, (list)->count + 1), (list)->items[(list)->count] = (__VA_ARGS__),                              \
     &(list)->items[(list)->count++])
#define list_add(list, ...) ((void)list_push(list, __VA_ARGS__))
#define list_remove(list, index, length)                                                                               \
    (memmove((list)->items + (index), (list)->items + (index) + (length),                                              \
             ((list)->count - (index) - (length)) * sizeof *(list)->items),                                            \
     (list)->count -= (length))
#define list_sort(list, compare)                                                                                       \
    ((list)->count > 1 ? qsort((list)->items, (list)->count, sizeof *(list)->items, compare) : (void)0)
#define list_free(list) (g_free((list)->items), (void)(*(list) = (typeof(*(list))){}))

/* The body must not add to the list or remove from it. */
#define list_each(item, list) for (auto item = (list)->items; item && item < (list)->items + (list)->count; item++)
