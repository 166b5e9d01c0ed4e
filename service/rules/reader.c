/* Walks a pack's JSON, and notes each fault with its place instead of stopping at the first. */
#include "rules/compiler.h"

#include <stdarg.h>

/* Names compared, times the length of what they are compared with. */
constexpr int SUGGESTION_BUDGET = 1000000;
constexpr int MAX_CAUSE_BYTES = 1500;

void *compiler_allocate(Compiler *compiler, size_t count, size_t size) {
    void *memory = g_malloc0_n(MAX(count, 1), size);
    g_ptr_array_add(compiler->rules->allocations, memory);
    return memory;
}

const char *compiler_format(Compiler *compiler, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(compiler->rules->allocations, text);
    return text;
}

json_t *compiler_keep(Compiler *compiler, json_t *json) {
    json_array_append_new(compiler->rules->written_out, json);
    return json;
}

char *fault_line(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    for (char *at = line; *at; at++)
        if (g_ascii_iscntrl(*at))
            *at = ' ';
    return g_utf8_make_valid(line, -1);
}

void fault(Value value, const char *format, ...) {
    Compiler *compiler = value.compiler;
    Faults *faults = compiler->faults;
    size_t count = faults->count - compiler->first_fault;
    if (count > LIMIT_PACK_FAULTS || compiler->work > LIMIT_PACK_VALUES)
        return;
    va_list arguments;
    va_start(arguments, format);
    char cause[MAX_CAUSE_BYTES];
    g_vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    g_autofree char *line = fault_line("%s: %s: %s", compiler->file, *value.place ? value.place : "top level", cause);
    /* A default, or a row with for_each, is read more than once. */
    for (size_t i = compiler->first_fault; i < faults->count; i++)
        if (strcmp(faults->items[i], line) == 0)
            return;
    list_add(faults, count < LIMIT_PACK_FAULTS
                         ? g_steal_pointer(&line)
                         : fault_line("%s: top level: there are more faults than these", compiler->file));
}

bool compiler_spend(Value value, size_t amount) {
    Compiler *compiler = value.compiler;
    if (compiler->work + amount > LIMIT_PACK_VALUES)
        fault(value, "the pack passes the limit of %d values", LIMIT_PACK_VALUES);
    compiler->work += amount;
    return compiler->work <= LIMIT_PACK_VALUES;
}

size_t affordable(Value value, const char *wanted, size_t count) {
    value.compiler->suggesting += count * (strnlen(wanted, LIMIT_TAG_LENGTH) + 1);
    return value.compiler->suggesting <= SUGGESTION_BUDGET ? count : 0;
}

static const char *type_name(json_t *json) {
    static const char *const NAMES[] = {[JSON_OBJECT] = "an object", [JSON_ARRAY] = "a list",  [JSON_STRING] = "text",
                                        [JSON_INTEGER] = "a number", [JSON_REAL] = "a number", [JSON_TRUE] = "true",
                                        [JSON_FALSE] = "false",      [JSON_NULL] = "null"};
    return NAMES[json_typeof(json)];
}

/* Whether the value is there and of the right type. */
static bool expect(Value value, bool right_type, const char *wanted) {
    if (value.json && !right_type)
        fault(value, "must be %s, not %s", wanted, type_name(value.json));
    return value.json && right_type;
}

static const char *member_place(Value object, const char *key) {
    return compiler_format(object.compiler, "%s%s%.*s", object.place, *object.place ? "." : "", LIMIT_TAG_LENGTH, key);
}

Value member(Value object, const char *key) {
    json_t *json = json_object_get(object.json, key);
    if (!json || json_is_null(json) || !compiler_spend(object, 1))
        return (Value){object.compiler, nullptr, object.place};
    return (Value){object.compiler, json, member_place(object, key)};
}

Record record_open(Value value) {
    if (!expect(value, json_is_object(value.json), "an object"))
        value.json = nullptr;
    Record record = {.value = value, .defaults = {value.compiler, nullptr, value.place}};
    as_text(optional(&record, "description"), nullptr);
    return record;
}

Value optional(Record *record, const char *key) {
    g_assert(record->known_count < G_N_ELEMENTS(record->known));
    record->known[record->known_count++] = key;
    bool inherits = json_object_get(record->defaults.json, key) && !json_object_get(record->value.json, key);
    return member(inherits ? record->defaults : record->value, key);
}

Value required(Record *record, const char *key) {
    Value value = optional(record, key);
    if (!value.json && record->value.json)
        fault(record->value, "\"%s\" is missing", key);
    return value;
}

static void check_key(Record *record, Value holder, const char *key) {
    for (size_t i = 0; i < record->known_count; i++)
        if (strcmp(record->known[i], key) == 0)
            return;
    if (!compiler_spend(holder, 1))
        return;
    Suggestion suggestion = {.wanted = key};
    for (size_t i = 0, count = affordable(holder, key, record->known_count); i < count; i++)
        suggestion_offer(&suggestion, record->known[i]);
    holder.place = member_place(holder, key);
    fault(holder, "unknown key%s", suggestion_text(&suggestion));
}

void record_close(Record *record) {
    Value holder = record->value.json ? record->value : record->defaults;
    members_each (key, holder.json)
        check_key(record, holder, key);
}

Record record_of_defaults(Value defaults) {
    Record record = record_open(defaults);
    record.defaults = record.value;
    record.value.json = nullptr;
    return record;
}

static bool within_limit(Value value, size_t count, size_t limit) {
    if (count > limit)
        fault(value, "has %zu entries, and the limit is %zu", count, limit);
    return count <= limit && compiler_spend(value, count);
}

json_t *as_members(Value value, size_t limit) {
    if (!expect(value, json_is_object(value.json), "an object") ||
        !within_limit(value, json_object_size(value.json), limit))
        return nullptr;
    json_t *members = value.json;
    members_each (name, value.json) {
        if (!json_is_null(json_object_get(value.json, name)))
            continue;
        if (members == value.json)
            members = compiler_keep(value.compiler, json_copy(value.json));
        json_object_del(members, name);
    }
    return members;
}

size_t item_count(Value list, size_t limit) {
    size_t count = json_is_array(list.json) ? json_array_size(list.json) : list.json != nullptr;
    return within_limit(list, count, limit) ? count : 0;
}

Value item(Value list, size_t index) {
    if (!json_is_array(list.json))
        return list;
    json_t *json = json_array_get(list.json, index);
    const char *moved = g_hash_table_lookup(list.compiler->row_places, json);
    return (Value){list.compiler, json, moved ? moved : compiler_format(list.compiler, "%s[%zu]", list.place, index)};
}

double as_number(Value value, double min, double max, double fallback) {
    if (!expect(value, json_is_number(value.json), "a number"))
        return fallback;
    double number = json_number_value(value.json);
    if (number >= min && number <= max)
        return number;
    fault(value, "must be from %.15g to %.15g, not %.15g", min, max, number);
    return fallback;
}

int as_integer(Value value, int min, int max, int fallback) {
    double number = as_number(value, min, max, fallback);
    if (number != floor(number))
        fault(value, "must be a whole number, not %.15g", number);
    return (int)number;
}

int64_t as_time(Value value, int64_t min_ms, int64_t fallback_ms) {
    double seconds = as_number(value, (double)min_ms / 1000, LIMIT_DURATION_SECONDS, -1);
    return seconds < 0 ? fallback_ms : llround(seconds * 1000);
}

bool as_bool(Value value, bool fallback) {
    return expect(value, json_is_boolean(value.json), "true or false") ? json_is_true(value.json) : fallback;
}

const char *as_text(Value value, const char *fallback) {
    return expect(value, json_is_string(value.json), "text") ? json_string_value(value.json) : fallback;
}

Vec3 as_vector(Value value, double min) {
    Record record = record_open(value);
    Vec3 vector;
    vector.x = as_number(optional(&record, "x"), min, LIMIT_COORDINATE, 0);
    vector.y = as_number(optional(&record, "y"), min, LIMIT_COORDINATE, 0);
    vector.z = as_number(optional(&record, "z"), min, LIMIT_COORDINATE, 0);
    record_close(&record);
    return vector;
}

int as_choice(Value value, const char *const *choices, int fallback) {
    const char *text = as_text(value, nullptr);
    if (!text)
        return fallback;
    Suggestion suggestion = {.wanted = text};
    for (int i = 0; choices[i]; i++) {
        if (strcmp(choices[i], text) == 0)
            return i;
    }
    for (size_t i = 0, count = affordable(value, text, g_strv_length((char **)choices)); i < count; i++)
        suggestion_offer(&suggestion, choices[i]);
    g_autofree char *all = g_strjoinv(", ", (char **)choices);
    fault(value, "\"%s\" is not one of %s%s", text, all, suggestion_text(&suggestion));
    return fallback;
}

int find_name(Value value, const char *name, const Names *names, const char *kind) {
    int found = name ? names_find(names, name) : -1;
    if (name && found < 0) {
        Suggestion suggestion = {.wanted = name};
        if (affordable(value, name, names->list.count))
            names_offer(names, &suggestion);
        fault(value, "unknown %s \"%s\"%s", kind, name, suggestion_text(&suggestion));
    }
    return found;
}

int as_name(Value value, const Names *names, const char *kind) {
    return find_name(value, as_text(value, nullptr), names, kind);
}
