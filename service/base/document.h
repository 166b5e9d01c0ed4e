/* The one way in which text becomes JSON. */
#pragma once

#include "base/buffer.h"

/* Skips a byte-order mark and refuses duplicate keys. NULL, with `error` filled, where the text is not JSON. */
json_t *document_parse(Slice text, json_error_t *error);

/* Whether `json` nests deeper than `depth` levels. */
bool document_too_deep(json_t *json, int depth);
