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
    FIELD_JSON, /* any JSON value, borrowed */
} FieldKind;

typedef struct Field {
    const char *name;
    FieldKind kind;
    uint32_t offset;
    bool required;
    double min, max; /* of a number, or of a list's length */
    const char *const *choices;
    const struct Field *fields; /* of each of a list's records; a table ends with a field that has no name */
    size_t record_size;
} Field;

/* A parsed request. It owns the strings and lists of the records that are read from it. Start from zero. */
typedef struct {
    json_t *json;
    GPtrArray *allocations;
} ParsedJson;

/* The text must hold an object; an empty one counts as `{}`. */
[[nodiscard]] bool parsed_json_load(ParsedJson *parsed, Slice text, Problem *problem);
void parsed_json_free(ParsedJson *parsed);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ParsedJson, parsed_json_free)

/* Whether a key names a field, without regard to case or underscores. */
bool key_matches(const char *key, const char *name);
json_t *find_field(json_t *object, const char *name);

/* Fills a zeroed `record`. A table may have 64 fields. */
[[nodiscard]] bool fields_read(ParsedJson *parsed, json_t *object, const Field *fields, void *record, Problem *problem);
/* The same for one variant of a record, such as one type of command. Game engines that keep all variants in one struct
 * send the other variants' fields too, so a key among `all_names` is ignored where its value is unset. */
[[nodiscard]] bool fields_read_variant(ParsedJson *parsed, json_t *object, const Field *fields,
                                       const char *const *all_names, void *record, Problem *problem);
/* Writes the fields that are present, in one form that reads back to the same record. */
void fields_write(Buffer *out, const Field *fields, const void *record);
