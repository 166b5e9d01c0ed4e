/* Records in requests. One table describes a record's fields, and reading, checking and writing follow from it. */
#pragma once

#include "base/buffer.h"
#include "base/problem.h"
#include "engine/command.h"
#include <stddef.h>

typedef enum {
    FIELD_ID,
    FIELD_TAG,
    FIELD_TEXT,
    FIELD_CHOICE,
    FIELD_BOOL,
    FIELD_NUMBER,
    FIELD_INTEGER,
    FIELD_TIME,     /* seconds, held as milliseconds */
    FIELD_DURATION, /* the same, but zero counts as absent */
    FIELD_POINT,
    FIELD_DIRECTION, /* zero counts as absent */
    FIELD_IDS,
    FIELD_TAGS,
    FIELD_NUMBERS, /* by name */
    FIELD_RECORDS,
    FIELD_JSON, /* borrowed as it stands */
} FieldKind;

typedef struct Field {
    const char *name;
    FieldKind kind;
    size_t offset;
    /* A record may have variants, such as a command's types: a bit for each in which the field may or must stand. */
    unsigned allowed, required;
    double min, max; /* of a number, or of a list's length */
    const char *const *choices;
    const struct Field *fields; /* of each of a list's records; a table ends with a field that has no name */
    size_t record_size;
} Field;

constexpr int ANY_VARIANT = 0x7FFFFFFF;

/* Owns what the records read from one text point to. Start from zero. */
typedef struct {
    json_t *json;
    GPtrArray *allocations;
} Reading;

/* The text must hold an object; an empty one counts as `{}`. */
[[nodiscard]] bool reading_open(Reading *reading, Slice text, Problem *problem);
void reading_close(Reading *reading);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, reading_close)

/* Whether a key names a field, without regard to case or underscores. */
bool names_field(const char *key, const char *name);
json_t *find_member(json_t *object, const char *name);

/* Fills a zeroed `record`. */
[[nodiscard]] bool record_read(Reading *reading, json_t *object, const Field *fields, unsigned variant, void *record,
                               Problem *problem);
/* Writes the members that are present, in one form that reads back to the same record. */
void record_write(Buffer *out, const Field *fields, unsigned variant, const void *record);
