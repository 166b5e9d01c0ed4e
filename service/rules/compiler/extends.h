/* Merges a pack with the parent that it extends. */
#pragma once

#include "rules/compiler/compiler.h"

/* A new document, which no longer has `extends`. */
json_t *document_extend(Compiler *compiler, json_t *parent, json_t *child);
/* A new value, by RFC 7386: objects merge, null removes, and anything else replaces. */
json_t *json_merged(json_t *base, json_t *patch);
