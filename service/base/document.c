#include "base/document.h"

json_t *document_parse(Slice text, json_error_t *error) {
    size_t mark = text.length >= 3 && memcmp(text.bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    return json_loadb(text.bytes + mark, text.length - mark, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, error);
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
