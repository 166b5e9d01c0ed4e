/* Holds the events of a match that is played again against those that were stored, perhaps by another release.
 * Types and members that only one of the two releases has are no difference, and so neither is `seq`. */
#pragma once

#include "wire/events.h"

typedef struct {
    json_t *stored;  /* borrowed */
    int64_t version; /* the oldest data version under which any of them was stored */
    size_t next;
} EventCheck;

typedef enum {
    EVENT_IS_STORED,
    EVENT_IS_NEW, /* the stored ones could not have had it */
    EVENT_DIFFERS,
} EventVerdict;

/* The stored event that is due, past any of a type that this program lacks; nullptr after the last. */
json_t *event_check_due(EventCheck *check);
/* Moves past the stored event if `played` is that one. */
EventVerdict event_check_take(EventCheck *check, json_t *played);
