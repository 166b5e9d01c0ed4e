/* Each event's fields, as tables that code can walk. */
#pragma once

#include "engine/event.h"
#include <stddef.h>

typedef enum {
    EVENT_VALUE_TEXT,          /* const char * */
    EVENT_VALUE_INTEGER,       /* int64_t */
    EVENT_VALUE_SECONDS,       /* int64_t, in milliseconds */
    EVENT_VALUE_NUMBER,        /* double */
    EVENT_VALUE_VECTOR,        /* const Vec3 * */
    EVENT_VALUE_BOOL,          /* bool */
    EVENT_VALUE_OPTIONAL_BOOL, /* const bool * */
} EventValueKind;

typedef struct {
    const char *name;
    const char *json_key; /* with its comma, quotes and colon */
    size_t json_key_length;
    EventValueKind kind;
    size_t offset; /* in Event */
    bool required;
    int since; /* the data version that added it */
} EventField;

typedef struct {
    const char *name;
    const EventField *fields; /* ends with one that has no name */
    int since;
    const char *sentence; /* for the combat log */
} EventSpec;

extern const EventSpec EVENT_SPECS[EVENT_TYPE_COUNT];

static inline const void *event_value(const Event *event, const EventField *field) {
    return (const char *)event + field->offset;
}
