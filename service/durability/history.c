#include "durability/history.h"

#include "base/limits.h"
#include "wire/events.h"

void history_close_event(History *history) {
    buffer_put(&history->text, ",");
    list_add(&history->ends, history->text.count);
}

void history_add(History *history, Slice events) {
    if (events.length == 0)
        return;
    const char *end = events.bytes + events.length;
    for (const char *at = events.bytes + 1; (at = memchr(at, '{', (size_t)(end - at))); at++)
        if ((size_t)(end - at) >= strlen(EVENT_OPENING) && memcmp(at, EVENT_OPENING, strlen(EVENT_OPENING)) == 0)
            list_add(&history->ends, history->text.count + (size_t)(at - events.bytes));
    buffer_put_slice(&history->text, events);
    history_close_event(history);
}

static size_t end_of(const History *history, int64_t seq) {
    return seq > history->base ? history->ends.items[seq - history->base - 1] : 0;
}

Slice history_range(const History *history, int64_t after, int64_t last) {
    if (after >= last)
        return slice_of("");
    g_assert(after >= history->base && last <= history_head(history));
    return (Slice){history->text.items + end_of(history, after), end_of(history, last) - end_of(history, after) - 1};
}

Slice history_take(const History *history, int64_t *after, int64_t last, size_t max_bytes) {
    int64_t first = *after;
    if (history_range(history, first, last).length > max_bytes) {
        size_t limit = end_of(history, first) + max_bytes;
        for (last = first + 1; last < history_head(history) && end_of(history, last + 1) <= limit;)
            last++;
    }
    *after = MAX(first, last);
    return history_range(history, first, last);
}

void history_reset(History *history, int64_t base) {
    list_free(&history->text);
    list_free(&history->ends);
    history->base = base;
}

void history_trim(History *history, int64_t seq) {
    seq = MIN(seq, history_head(history));
    if (seq <= history->base)
        return;
    size_t bytes = end_of(history, seq);
    list_remove(&history->text, 0, bytes);
    list_remove(&history->ends, 0, (size_t)(seq - history->base));
    list_each (end, &history->ends)
        *end -= bytes;
    history->base = seq;
}

void history_truncate(History *history, int64_t seq) {
    history->text.count = end_of(history, seq);
    history->ends.count = (size_t)(seq - history->base);
}

void history_shrink(History *history) {
    if (history->ends.count == 0) {
        history_reset(history, history->base);
    } else if (history->text.capacity > 4 * history->text.count + LIMIT_PAGE_BYTES) {
        history->text.items = g_realloc(history->text.items, history->text.capacity = history->text.count);
        history->ends.items = g_renew(size_t, history->ends.items, history->ends.capacity = history->ends.count);
    }
}
