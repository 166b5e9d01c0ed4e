#include "rules/compiler/value.h"

#include "rules/formulas/formulas.h"

static const char *type_name(json_t *json) {
    static const char *const NAMES[] = {[JSON_OBJECT] = "an object", [JSON_ARRAY] = "a list",  [JSON_STRING] = "text",
                                        [JSON_INTEGER] = "a number", [JSON_REAL] = "a number", [JSON_TRUE] = "true",
                                        [JSON_FALSE] = "false",      [JSON_NULL] = "null"};
    return NAMES[json_typeof(json)];
}

bool value_has_type(PackValue value, bool right_type, const char *wanted) {
    if (value.json && !right_type)
        report_fault(value, "must be %s, not %s", wanted, type_name(value.json));
    return value.json && right_type;
}

const char *member_place(PackValue object, const char *name) {
    return compiler_format(object.compiler, "%s%s%.*s", object.place, *object.place ? "." : "", LIMIT_TAG_LENGTH, name);
}

static PackValue child_value(PackValue object, const char *name, const KeySpec *spec) {
    json_t *json = json_object_get(object.json, name);
    if (!json || json_is_null(json) || !compiler_count_work(object, 1))
        return (PackValue){object.compiler, nullptr, object.place, spec};
    return (PackValue){object.compiler, json, member_place(object, name), spec};
}

PackValue value_peek(PackValue object, const KeySpec *key) {
    return child_value(object, key->name, key);
}

PackValue value_member(PackValue map, const char *name) {
    return child_value(map, name, map.spec->item);
}

static bool within_limit(PackValue value, size_t count) {
    size_t limit = (size_t)value.spec->max;
    if (count > limit)
        report_fault(value, "has %zu entries, and the limit is %zu", count, limit);
    return count <= limit && compiler_count_work(value, count);
}

json_t *as_map(PackValue map) {
    if (!value_has_type(map, json_is_object(map.json), "an object") || !within_limit(map, json_object_size(map.json)))
        return nullptr;
    json_t *members = map.json;
    members_each (name, map.json) {
        if (!json_is_null(json_object_get(map.json, name)))
            continue;
        if (members == map.json)
            members = compiler_keep(map.compiler, json_copy(map.json));
        json_object_del(members, name);
    }
    return members;
}

size_t value_item_count(PackValue list) {
    size_t count = json_is_array(list.json) ? json_array_size(list.json) : list.json != nullptr;
    return within_limit(list, count) ? count : 0;
}

PackValue value_item(PackValue list, size_t index) {
    if (!json_is_array(list.json))
        return (PackValue){list.compiler, list.json, list.place, list.spec->item};
    json_t *json = json_array_get(list.json, index);
    const char *place = g_hash_table_lookup(list.compiler->row_places, json);
    if (!place)
        place = compiler_format(list.compiler, "%s[%zu]", list.place, index);
    return (PackValue){list.compiler, json, place, list.spec->item};
}

double as_number_within(PackValue value, double min, double max, double fallback) {
    bool is_formula = json_is_string(value.json);
    if (!value_has_type(value, is_formula || json_is_number(value.json), "a number"))
        return fallback;
    double number = is_formula ? as_constant(value, NAN) : json_number_value(value.json);
    if (isnan(number))
        return fallback;
    if (number >= min && number <= max)
        return number;
    report_fault(value, "must be from %.15g to %.15g, not %.15g", min, max, number);
    return fallback;
}

double as_number_or(PackValue value, double fallback) {
    return as_number_within(value, value.spec->min, value.spec->max, fallback);
}

double as_number(PackValue value) {
    return as_number_or(value, value.spec->default_number);
}

int as_integer_or(PackValue value, int fallback) {
    double number = as_number_or(value, fallback);
    if (number != floor(number))
        report_fault(value, "must be a whole number, not %.15g", number);
    return (int)number;
}

int as_integer(PackValue value) {
    return as_integer_or(value, (int)value.spec->default_number);
}

double as_exact_time(PackValue value) {
    return as_number(value) * 1000;
}

int64_t as_time_or(PackValue value, int64_t fallback_ms) {
    double seconds = as_number_or(value, -1);
    return seconds < 0 ? fallback_ms : llround(seconds * 1000);
}

int64_t as_time(PackValue value) {
    return llround(as_number(value) * 1000);
}

bool as_bool(PackValue value) {
    bool given = value_has_type(value, json_is_boolean(value.json), "true or false");
    return given ? json_is_true(value.json) : value.spec->default_number != 0;
}

const char *as_text(PackValue value) {
    return value_has_type(value, json_is_string(value.json), "text") ? json_string_value(value.json)
                                                                     : value.spec->default_text;
}

int as_choice_or(PackValue value, int fallback) {
    const char *const *choices = value.spec->choices;
    const char *text = as_text(value);
    if (!text)
        return fallback;
    Suggestion suggestion = {.wanted = text};
    for (int i = 0; choices[i]; i++) {
        if (strcmp(choices[i], text) == 0)
            return i;
    }
    for (size_t i = 0, count = compiler_suggestion_allowance(value, text, g_strv_length((char **)choices)); i < count;
         i++)
        suggestion_offer(&suggestion, choices[i]);
    g_autofree char *all = g_strjoinv(", ", (char **)choices);
    report_fault(value, "\"%s\" is not one of %s%s", text, all, suggestion_text(&suggestion));
    return fallback;
}

int as_choice(PackValue value) {
    return as_choice_or(value, (int)value.spec->default_number);
}

int find_name(PackValue place, const char *name, const Names *names, const char *kind) {
    int found = name ? names_find(names, name) : -1;
    if (name && found < 0) {
        Suggestion suggestion = {.wanted = name};
        if (compiler_suggestion_allowance(place, name, names->list.count))
            names_offer(names, &suggestion);
        report_fault(place, "unknown %s \"%s\"%s", kind, name, suggestion_text(&suggestion));
    }
    return found;
}

int as_name(PackValue value, const Names *names, const char *kind) {
    return find_name(value, as_text(value), names, kind);
}
