/* Growable bytes, and JSON values written straight into them: building trees costs more than resolving a hit. */
#pragma once

#include "base/list.h"
#include "base/vector.h"
#include <jansson.h>
#include <stdint.h>

typedef LIST(char) Buffer;

/* Borrowed bytes. */
typedef struct {
    const char *bytes;
    size_t length;
} Slice;

/* Where the next `length` bytes may be written. The caller then adds to `count`. */
static inline char *buffer_room(Buffer *buffer, size_t length) {
    size_t needed = size_sum(buffer->count, length);
    if (G_UNLIKELY(needed > buffer->capacity))
        list_reserve(buffer, MAX(needed, 128));
    return buffer->items + buffer->count;
}

static inline void buffer_append(Buffer *buffer, const void *bytes, size_t length) {
    if (length == 0)
        return;
    memcpy(buffer_room(buffer, length), bytes, length);
    buffer->count += length;
}

static inline void buffer_put(Buffer *buffer, const char *text) {
    buffer_append(buffer, text, strlen(text));
}

static inline void buffer_put_slice(Buffer *buffer, Slice slice) {
    buffer_append(buffer, slice.bytes, slice.length);
}

/* Keeps its room for the next use, unless that is more than `kept_bytes`. */
static inline void buffer_empty(Buffer *buffer, size_t kept_bytes) {
    if (buffer->capacity > kept_bytes)
        list_free(buffer);
    buffer->count = 0;
}

static inline Slice buffer_from(const Buffer *buffer, size_t offset) {
    return offset < buffer->count ? (Slice){buffer->items + offset, buffer->count - offset} : (Slice){"", 0};
}

static inline Slice slice_of(const char *text) {
    return (Slice){text, strlen(text)};
}

static inline bool slice_equal(Slice a, Slice b) {
    return a.length == b.length && memcmp(a.bytes, b.bytes, a.length) == 0;
}

void buffer_printf(Buffer *buffer, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A comma, unless the buffer ends where an array or an object opens. */
void put_separator(Buffer *out);
/* A separator and a member's name, which must need no escaping. */
void put_key(Buffer *out, const char *name);
/* Any text as an ASCII JSON string; nullptr as null. */
void put_string(Buffer *out, const char *text);
void put_integer(Buffer *out, int64_t value);
/* To six decimals. */
void put_number(Buffer *out, double value);
void put_seconds(Buffer *out, int64_t time_ms);
void put_bool(Buffer *out, bool value);
void put_vector(Buffer *out, Vec3 vector);
/* `flags` are jansson's, on top of compact ASCII. */
void put_json(Buffer *out, const json_t *json, size_t flags);

/* A member of an object: `put_member(out, "seq", integer, 7)`. */
#define put_member(out, name, kind, value) (put_key(out, name), put_##kind(out, value))
