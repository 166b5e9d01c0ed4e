/* Turns a parent pack whose `up` differs from its child's, so that what the child inherits keeps its shape. */
#pragma once

#include <jansson.h>

/* A copy of the pack, with y and z exchanged in every vector, and in every coordinate that a formula reads. */
json_t *document_exchange_y_and_z(json_t *pack);
