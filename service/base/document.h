/* The one way in which text becomes JSON. */
#pragma once

#include "base/buffer.h"

#define NOT_TEXT "the bytes are neither UTF-8 text nor UTF-16 text with a byte-order mark"

/* As UTF-8 without a byte-order mark, which the caller frees. nullptr where NOT_TEXT holds. */
[[nodiscard]] char *document_decode(Slice bytes);

/* Honours a byte-order mark and refuses duplicate keys. nullptr, with `error` filled, where the text is not JSON. */
[[nodiscard]] json_t *document_parse(Slice text, json_error_t *error);

/* Whether `json` nests deeper than `depth` levels. */
bool document_too_deep(json_t *json, int depth);
