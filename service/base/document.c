#include "base/document.h"

static size_t mark_length(Slice bytes, const char *mark) {
    return bytes.length >= strlen(mark) && memcmp(bytes.bytes, mark, strlen(mark)) == 0 ? strlen(mark) : 0;
}

char *document_decode(Slice bytes) {
    const char *encoding = mark_length(bytes, "\xFF\xFE") || mark_length(bytes, "\xFE\xFF") ? "UTF-16" : "UTF-8";
    size_t skipped = mark_length(bytes, "\xEF\xBB\xBF"), length = 0;
    g_autofree char *text = g_convert(bytes.bytes + skipped, (gssize)(bytes.length - skipped), "UTF-8", encoding,
                                      nullptr, &length, nullptr);
    return text && g_utf8_validate_len(text, length, nullptr) ? g_steal_pointer(&text) : nullptr;
}

json_t *document_parse(Slice text, json_error_t *error) {
    /* JSON starts with ASCII, so only a text with a mark pays for decoding. */
    g_autofree char *decoded = text.length && (unsigned char)text.bytes[0] >= 0x80 ? document_decode(text) : nullptr;
    if (decoded)
        text = slice_of(decoded);
    return json_loadb(text.bytes, text.length, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, error);
}

bool document_too_deep(json_t *json, int depth) {
    if (depth < 0)
        return true;
    const char *key;
    size_t index;
    json_t *inner;
    json_object_foreach (json, key, inner)
        if (document_too_deep(inner, depth - 1))
            return true;
    json_array_foreach (json, index, inner)
        if (document_too_deep(inner, depth - 1))
            return true;
    return false;
}
