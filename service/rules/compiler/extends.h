/* Merges a pack with the parent that it extends. */
#pragma once

#include "rules/compiler/compiler.h"

/* A new document, which no longer has `extends`. */
json_t *document_extend(Compiler *compiler, json_t *parent, json_t *child);
