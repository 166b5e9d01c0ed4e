/* Compares the events of a replayed match with those that were stored, perhaps by another release.
 * Types and fields that only one of the two releases has are ignored, and so is `seq`, which they shift. */
#pragma once

#include "wire/events.h"

typedef struct {
    json_t *stored;  /* borrowed */
    int64_t version; /* the oldest data version under which any of them was stored */
    size_t next;
} EventCheck;

typedef enum {
    EVENT_IS_STORED,
    EVENT_IS_NEW, /* its type is newer than the stored events */
    EVENT_DIFFERS,
} EventVerdict;

/* The next stored event, skipping types that this program lacks; nullptr after the last. */
json_t *event_check_expected(EventCheck *check);
/* Moves past the stored event if `played` is that one. */
EventVerdict event_check_compare(EventCheck *check, json_t *played);
