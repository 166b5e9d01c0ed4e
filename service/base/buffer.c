#include "base/buffer.h"

#include "base/limits.h"
#include <stdarg.h>

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    buffer_put(buffer, text);
}

void put_separator(Buffer *out) {
    if (out->count > 0 && out->items[out->count - 1] != '{' && out->items[out->count - 1] != '[')
        buffer_put(out, ",");
}

void put_key(Buffer *out, const char *name) {
    put_separator(out);
    size_t length = strlen(name);
    char *key = buffer_room(out, length + 3);
    out->count += length + 3;
    memcpy(key + 1, name, length + 1);
    key[0] = key[length + 1] = '"';
    key[length + 2] = ':';
}

static int append_dumped(const char *bytes, size_t length, void *out) {
    buffer_append(out, bytes, length);
    return 0;
}

void put_json(Buffer *out, const json_t *json, size_t flags) {
    json_dump_callback(json, append_dumped, out, JSON_COMPACT | JSON_ENSURE_ASCII | JSON_ENCODE_ANY | flags);
}

static const bool IS_PLAIN[256] = {[' ' ... '!'] = true, ['#' ... '['] = true, [']' ... '~'] = true};

void put_string(Buffer *out, const char *text) {
    if (!text) {
        buffer_put(out, "null");
        return;
    }
    size_t length = strlen(text), plain = 0;
    char *quoted = buffer_room(out, length + 2);
    for (; IS_PLAIN[(unsigned char)text[plain]]; plain++)
        quoted[plain + 1] = text[plain];
    if (plain == length) {
        quoted[0] = quoted[length + 1] = '"';
        out->count += length + 2;
        return;
    }
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    json_auto_t *json = json_string(valid);
    put_json(out, json, 0);
}

static int count_digits(uint64_t value) {
    int count = 1;
    for (uint64_t bound = 10; value >= bound; bound *= 10)
        count++;
    return count;
}

/* Writes `scaled / 10^decimals` without trailing zeros. */
static void put_decimal(Buffer *out, int64_t scaled, int decimals) {
    uint64_t rest = scaled < 0 ? -(uint64_t)scaled : (uint64_t)scaled;
    for (; decimals > 0 && rest % 10 == 0; decimals--)
        rest /= 10;
    size_t length = (size_t)MAX(count_digits(rest), decimals + 1) + (decimals > 0) + (scaled < 0);
    char *start = buffer_room(out, length), *at = start + length;
    out->count += length;
    *start = '-';
    do {
        *--at = (char)('0' + rest % 10);
        rest /= 10;
        if (--decimals == 0)
            *--at = '.';
    } while (rest > 0 || decimals >= 0);
}

void put_integer(Buffer *out, int64_t value) {
    put_decimal(out, value, 0);
}

void put_number(Buffer *out, double value) {
    value = CLAMP(value, -LIMIT_NUMBER, LIMIT_NUMBER);
    int64_t whole = (int64_t)value;
    if (value == (double)whole)
        put_integer(out, whole);
    else
        put_decimal(out, whole * 1000000 + llround((value - (double)whole) * 1e6), 6);
}

void put_seconds(Buffer *out, int64_t time_ms) {
    put_decimal(out, time_ms, 3);
}

void put_bool(Buffer *out, bool value) {
    buffer_put(out, value ? "true" : "false");
}

void put_vector(Buffer *out, Vec3 vector) {
    buffer_put(out, "{\"x\":");
    put_number(out, vector.x);
    buffer_put(out, ",\"y\":");
    put_number(out, vector.y);
    buffer_put(out, ",\"z\":");
    put_number(out, vector.z);
    buffer_put(out, "}");
}
