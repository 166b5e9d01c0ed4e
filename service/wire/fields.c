#include "wire/fields.h"

#include "base/document.h"
#include "base/names.h"

/* A SPAN of any type. */
typedef SPAN(char) UntypedSpan;

/* Where a value is in the request. It is turned into text only for a refusal. */
typedef struct Path {
    const struct Path *parent;
    const char *name; /* nullptr for an item of a list */
    size_t index;
} Path;

typedef struct {
    ParsedJson *parsed;
    Problem *problem;
} ReadContext;

bool parsed_json_load(ParsedJson *parsed, Slice text, Problem *problem) {
    json_error_t error = {};
    parsed->json = text.length ? document_parse(text, &error) : json_object();
    if (!parsed->json)
        return refuse(problem, PROBLEM_MALFORMED, "body: not JSON at line %d, column %d: %s", error.line, error.column,
                      error.text);
    return json_is_object(parsed->json) || refuse(problem, PROBLEM_MALFORMED, "body: must be a JSON object");
}

void parsed_json_free(ParsedJson *parsed) {
    g_clear_pointer(&parsed->json, json_decref);
    g_clear_pointer(&parsed->allocations, g_ptr_array_unref);
}

static void *allocate(ParsedJson *parsed, size_t count, size_t size) {
    if (!parsed->allocations)
        parsed->allocations = g_ptr_array_new_with_free_func(g_free);
    void *items = g_malloc0_n(count, size);
    g_ptr_array_add(parsed->allocations, items);
    return items;
}

bool key_matches(const char *key, const char *name) {
    for (;; key++, name++) {
        while (*key == '_')
            key++;
        name += *name == '_';
        if ((*key >= 'A' && *key <= 'Z' ? *key - 'A' + 'a' : *key) != *name)
            return false;
        if (!*key)
            return true;
    }
}

json_t *find_field(json_t *object, const char *name) {
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value)
        if (key_matches(key, name))
            return value;
    return nullptr;
}

static void put_path(GString *text, const Path *path) {
    if (!path)
        return;
    put_path(text, path->parent);
    if (path->name)
        g_string_append_printf(text, "%s%.64s", path->parent ? "." : "", path->name);
    else
        g_string_append_printf(text, "[%zu]", path->index);
}

G_GNUC_PRINTF(4, 5)
static bool refuse_at(const ReadContext *context, const Path *path, ProblemCode code, const char *format, ...) {
    g_autoptr(GString) text = g_string_new(nullptr);
    put_path(text, path);
    g_string_append(text, ": ");
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(text, format, arguments);
    va_end(arguments);
    return refuse(context->problem, code, "%s", text->str);
}

#define invalid(context, path, ...) refuse_at(context, path, PROBLEM_INVALID_FIELD, __VA_ARGS__)

/* Unreal writes a gameplay tag as an object. */
static json_t *unwrap_tag(json_t *value) {
    json_t *name = json_object_size(value) == 1 ? find_field(value, "tag_name") : nullptr;
    return json_is_string(name) ? name : value;
}

static bool is_absent(json_t *value, bool required) {
    const char *text = json_string_value(value);
    return json_is_null(value) || (text && (!*text || (!required && strcmp(text, "None") == 0)));
}

/* What an engine writes for a number, flag, vector or list that was never set. */
static bool is_zero(json_t *value) {
    const char *key;
    json_t *inner;
    json_object_foreach (value, key, inner)
        if (!json_is_number(inner) || json_number_value(inner) != 0)
            return false;
    return !json_is_string(value) && !json_is_true(value) && json_number_value(value) == 0 && !json_array_size(value);
}

static bool read_text(const ReadContext *context, const Path *path, FieldKind kind, json_t *value, const char **text) {
    if (!(*text = json_string_value(value)))
        return invalid(context, path, "must be a string");
    if (kind == FIELD_ID && !is_id(*text))
        return invalid(context, path, "must be " ID_FORM);
    if (kind == FIELD_TAG && !is_tag(*text))
        return invalid(context, path, "must be " TAG_FORM);
    return json_string_length(value) <= LIMIT_TAG_LENGTH ||
           invalid(context, path, "must be at most %d bytes", LIMIT_TAG_LENGTH);
}

static bool read_choice(const ReadContext *context, const Path *path, const Field *field, json_t *value,
                        const char **text) {
    for (const char *const *choice = field->choices; *choice && json_is_string(value); choice++)
        if (key_matches(json_string_value(value), *text = *choice))
            return true;
    g_autofree char *all = g_strjoinv(", ", (char **)field->choices);
    return invalid(context, path, "must be one of %s", all);
}

/* Rounds as put_number does, so that a stored command reads back to exactly the one that ran. */
static bool read_number(const ReadContext *context, const Path *path, json_t *value, double min, double max,
                        double *number) {
    *number = json_number_value(value);
    if (!json_is_number(value) || *number < min || *number > max)
        return invalid(context, path, "must be a number from %.16g to %.16g", min, max);
    *number = fabs(*number) > LIMIT_COORDINATE ? round(*number) : (double)llround(*number * 1e6) / 1e6;
    return true;
}

static bool read_integer(const ReadContext *context, const Path *path, const Field *field, json_t *value,
                         MaybeInteger *out) {
    double number = json_number_value(value);
    if (!json_is_number(value) || number != floor(number) || number < field->min || number > field->max)
        return invalid(context, path, "must be a whole number from %.16g to %.16g", field->min, field->max);
    *out = (MaybeInteger){true, (int64_t)number};
    return true;
}

static bool read_time(const ReadContext *context, const Path *path, const Field *field, json_t *value,
                      MaybeInteger *out) {
    double seconds;
    if (!read_number(context, path, value, field->min, field->max, &seconds))
        return false;
    *out = (MaybeInteger){true, llround(seconds * 1000)};
    if (field->kind == FIELD_DURATION)
        *out = seconds > 0 ? (MaybeInteger){true, MAX(out->value, 1)} : (MaybeInteger){};
    return true;
}

static bool read_record(const ReadContext *context, const Path *path, json_t *object, const Field *fields,
                        const char *const *all_names, void *record);

static bool read_vector(const ReadContext *context, const Path *path, FieldKind kind, json_t *value, MaybeVector *out) {
#define AXIS(name, index)                                                                                              \
    {                                                                                                                  \
        name, FIELD_NUMBER, (index) * sizeof(MaybeNumber), .min = -LIMIT_COORDINATE, .max = LIMIT_COORDINATE           \
    }
    static const Field AXES[] = {AXIS("x", 0), AXIS("y", 1), AXIS("z", 2), {}};
    MaybeNumber axes[3] = {};
    if (!read_record(context, path, value, AXES, nullptr, axes))
        return false;
    out->value = (Vec3){axes[0].value, axes[1].value, axes[2].value};
    out->given = kind == FIELD_POINT ? axes[0].given || axes[1].given || axes[2].given : !vec_is_zero(out->value);
    return true;
}

static bool read_list(const ReadContext *context, const Path *path, const Field *field, json_t *list, void *place) {
    size_t count = json_array_size(list);
    if (!json_is_array(list))
        return invalid(context, path, "must be an array");
    if ((double)count < field->min || (double)count > field->max)
        return invalid(context, path, "has %zu items, and must have from %.0f to the limit of %.0f", count, field->min,
                       field->max);
    size_t size = field->fields ? field->record_size : sizeof(const char *);
    UntypedSpan span = {allocate(context->parsed, MAX(count, 1), size), count};
    memcpy(place, &span, sizeof span);
    for (size_t i = 0; i < count; i++) {
        Path inner = {path, nullptr, i};
        json_t *item = json_array_get(list, i);
        void *slot = span.items + i * size;
        if (field->fields
                ? !read_record(context, &inner, item, field->fields, nullptr, slot)
                : !read_text(context, &inner, field->kind == FIELD_IDS ? FIELD_ID : FIELD_TAG, unwrap_tag(item), slot))
            return false;
    }
    return true;
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const NamedNumber *)a)->name, ((const NamedNumber *)b)->name);
}

static bool read_numbers(const ReadContext *context, const Path *path, json_t *object, NamedNumbers *out) {
    if (!json_is_object(object) || json_object_size(object) > LIMIT_ATTRIBUTES)
        return invalid(context, path, "must be an object of up to %d numbers", LIMIT_ATTRIBUTES);
    out->items = allocate(context->parsed, json_object_size(object) + 1, sizeof *out->items);
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value) {
        if (is_absent(value, false))
            continue;
        NamedNumber *item = &out->items[out->count++];
        item->name = key;
        if (!read_number(context, &(Path){path, key}, value, -LIMIT_NUMBER, LIMIT_NUMBER, &item->value))
            return false;
    }
    /* The order of an object's keys is no part of a request. */
    qsort(out->items, out->count, sizeof *out->items, by_name);
    return true;
}

static bool read_field(const ReadContext *context, const Path *path, const Field *field, json_t *value, void *place) {
    switch (field->kind) {
    case FIELD_ID:
    case FIELD_TAG:
    case FIELD_TEXT:
        return read_text(context, path, field->kind, value, place);
    case FIELD_CHOICE:
        return read_choice(context, path, field, value, place);
    case FIELD_BOOL:
        *(MaybeBool *)place = (MaybeBool){true, json_is_true(value)};
        return json_is_boolean(value) || invalid(context, path, "must be true or false");
    case FIELD_NUMBER:
        ((MaybeNumber *)place)->given = true;
        return read_number(context, path, value, field->min, field->max, &((MaybeNumber *)place)->value);
    case FIELD_INTEGER:
        return read_integer(context, path, field, value, place);
    case FIELD_TIME:
    case FIELD_DURATION:
        return read_time(context, path, field, value, place);
    case FIELD_POINT:
    case FIELD_DIRECTION:
        return read_vector(context, path, field->kind, value, place);
    case FIELD_NUMBERS:
        return read_numbers(context, path, value, place);
    case FIELD_JSON:
        *(json_t **)place = value;
        return true;
    default:
        return read_list(context, path, field, value, place);
    }
}

static bool is_among(const char *key, const char *const *names) {
    for (; names && *names; names++)
        if (key_matches(key, *names))
            return true;
    return false;
}

static bool refuse_key(const ReadContext *context, const Path *path, const Field *fields) {
    Suggestion suggestion = {.wanted = path->name};
    for (; fields->name; fields++)
        suggestion_offer(&suggestion, fields->name);
    return refuse_at(context, path, PROBLEM_UNKNOWN_FIELD, "unknown field%s", suggestion_text(&suggestion));
}

static bool read_record(const ReadContext *context, const Path *path, json_t *object, const Field *fields,
                        const char *const *all_names, void *record) {
    if (!json_is_object(object))
        return invalid(context, path, "must be an object");
    uint64_t seen = 0;
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value) {
        const Field *field = fields;
        while (field->name && !key_matches(key, field->name))
            field++;
        value = unwrap_tag(value);
        if (!field->name && is_among(key, all_names) && (is_absent(value, false) || is_zero(value)))
            continue;
        if (!field->name)
            return refuse_key(context, &(Path){path, key}, fields);
        if (is_absent(value, field->required))
            continue;
        uint64_t bit = (uint64_t)1 << (field - fields);
        Path inner = {path, field->name};
        if (seen & bit)
            return invalid(context, &inner, "is given twice");
        seen |= bit;
        if (!read_field(context, &inner, field, value, (char *)record + field->offset))
            return false;
    }
    for (const Field *field = fields; field->name; field++)
        if (field->required && !(seen >> (field - fields) & 1))
            return refuse_at(context, &(Path){path, field->name}, PROBLEM_INVALID_FIELD, "is required");
    return true;
}

bool fields_read_variant(ParsedJson *parsed, json_t *object, const Field *fields, const char *const *all_names,
                         void *record, Problem *problem) {
    return read_record(&(ReadContext){parsed, problem}, nullptr, object, fields, all_names, record);
}

bool fields_read(ParsedJson *parsed, json_t *object, const Field *fields, void *record, Problem *problem) {
    return fields_read_variant(parsed, object, fields, nullptr, record, problem);
}

static void write_list(Buffer *out, const Field *field, const void *place) {
    UntypedSpan span;
    memcpy(&span, place, sizeof span);
    if (span.count == 0 && !(field->required && span.items))
        return;
    put_key(out, field->name);
    buffer_put(out, "[");
    for (size_t i = 0; i < span.count; i++) {
        put_separator(out);
        if (field->fields) {
            buffer_put(out, "{");
            fields_write(out, field->fields, span.items + i * field->record_size);
            buffer_put(out, "}");
        } else {
            put_string(out, ((const Strings *)place)->items[i]);
        }
    }
    buffer_put(out, "]");
}

static void write_numbers(Buffer *out, const char *name, const NamedNumbers *numbers) {
    if (numbers->count == 0)
        return;
    put_key(out, name);
    buffer_put(out, "{");
    list_each (number, numbers) {
        put_separator(out);
        put_string(out, number->name);
        buffer_put(out, ":");
        put_number(out, number->value);
    }
    buffer_put(out, "}");
}

#define put_given(Maybe, put)                                                                                          \
    if (((const Maybe *)place)->given)                                                                                 \
    put_key(out, field->name), put(out, ((const Maybe *)place)->value)

static void write_field(Buffer *out, const Field *field, const void *place) {
    switch (field->kind) {
    case FIELD_ID:
    case FIELD_TAG:
    case FIELD_TEXT:
    case FIELD_CHOICE:
        if (*(const char *const *)place)
            put_member(out, field->name, string, *(const char *const *)place);
        break;
    case FIELD_BOOL:
        put_given(MaybeBool, put_bool);
        break;
    case FIELD_NUMBER:
        put_given(MaybeNumber, put_number);
        break;
    case FIELD_INTEGER:
        put_given(MaybeInteger, put_integer);
        break;
    case FIELD_TIME:
    case FIELD_DURATION:
        put_given(MaybeInteger, put_seconds);
        break;
    case FIELD_POINT:
    case FIELD_DIRECTION:
        put_given(MaybeVector, put_vector);
        break;
    case FIELD_NUMBERS:
        write_numbers(out, field->name, place);
        break;
    case FIELD_JSON:
        break;
    default:
        write_list(out, field, place);
    }
}

void fields_write(Buffer *out, const Field *fields, const void *record) {
    for (; fields->name; fields++)
        write_field(out, fields, (const char *)record + fields->offset);
}
