#include "wire/events.h"

#include "base/limits.h"
#include "base/version.h"

const char *event_type_name(EventType type) {
    return EVENT_SPECS[type].name;
}

int event_type_named(const char *name) {
    for (int type = 0; name && type < EVENT_TYPE_COUNT; type++)
        if (strcmp(EVENT_SPECS[type].name, name) == 0)
            return type;
    return -1;
}

int event_type_since(EventType type) {
    return EVENT_SPECS[type].since;
}

int event_field_since(EventType type, const char *name) {
    if (g_strv_contains((const char *[]){"time", "type", "command", nullptr}, name))
        return FIRST_DATA_VERSION;
    for (const EventField *field = EVENT_SPECS[type].fields; field->name; field++)
        if (strcmp(field->name, name) == 0)
            return field->since;
    return 0;
}

static bool is_present(const EventField *field, const void *value) {
    switch (field->kind) {
    case EVENT_VALUE_TEXT:
        return field->required || *(const char *const *)value;
    case EVENT_VALUE_INTEGER:
    case EVENT_VALUE_SECONDS:
        return field->required || *(const int64_t *)value != 0;
    case EVENT_VALUE_NUMBER:
        return field->required || *(const double *)value != 0;
    case EVENT_VALUE_BOOL:
        return field->required || *(const bool *)value;
    case EVENT_VALUE_VECTOR:
        return *(const Vec3 *const *)value != nullptr;
    case EVENT_VALUE_OPTIONAL_BOOL:
        return *(const bool *const *)value != nullptr;
    }
    unreachable();
}

static void write_value(Buffer *out, EventValueKind kind, const void *value) {
    switch (kind) {
    case EVENT_VALUE_TEXT:
        put_string(out, *(const char *const *)value);
        break;
    case EVENT_VALUE_INTEGER:
        put_integer(out, *(const int64_t *)value);
        break;
    case EVENT_VALUE_SECONDS:
        put_seconds(out, *(const int64_t *)value);
        break;
    case EVENT_VALUE_NUMBER:
        put_number(out, *(const double *)value);
        break;
    case EVENT_VALUE_BOOL:
        put_bool(out, *(const bool *)value);
        break;
    case EVENT_VALUE_VECTOR:
        put_vector(out, **(const Vec3 *const *)value);
        break;
    case EVENT_VALUE_OPTIONAL_BOOL:
        put_bool(out, **(const bool *const *)value);
        break;
    }
}

void event_write_fields(Buffer *out, const Event *event) {
    size_t skip = out->items[out->count - 1] == '{'; /* the first key needs no comma */
    for (const EventField *field = EVENT_SPECS[event->type].fields; field->name; field++) {
        const void *value = event_value(event, field);
        if (!is_present(field, value))
            continue;
        buffer_append(out, field->json_key + skip, field->json_key_length - skip);
        write_value(out, field->kind, value);
        skip = 0;
    }
}

void event_write(Buffer *out, const Event *event, const char *factors) {
    buffer_put(out, EVENT_OPENING);
    put_integer(out, event->seq);
    buffer_put(out, ",\"time\":");
    put_seconds(out, event->time_ms);
    buffer_put(out, ",\"type\":\"");
    buffer_put(out, EVENT_SPECS[event->type].name);
    buffer_put(out, "\"");
    if (event->command) {
        buffer_put(out, ",\"command\":");
        put_string(out, event->command);
    }
    event_write_fields(out, event);
    if (factors)
        put_member(out, "factors", string, factors);
    buffer_put(out, "}");
}

void factors_add(Factors *factors, int depth, const char *text) {
    /* Past the limit only the outermost are kept, since they give the results. */
    if (factors->lines.count < (depth > 0 ? LIMIT_FACTOR_LINES : 2 * LIMIT_FACTOR_LINES))
        list_add(&factors->lines, (struct FactorLine){depth, g_strdup(text)});
}

/* Writes the lines from `first` up to `end`, each above the deeper ones that came just before it. */
static void put_factors(GString *text, const struct FactorLine *first, const struct FactorLine *end) {
    while (first < end) {
        const struct FactorLine *head = first;
        for (const struct FactorLine *line = first; line < end; line++)
            head = line->depth < head->depth ? line : head;
        if (text->len + strlen(head->text) + 2 * (size_t)head->depth < LIMIT_FACTOR_BYTES)
            g_string_append_printf(text, "%s%*s%s", text->len ? "\n" : "", 2 * head->depth, "", head->text);
        put_factors(text, first, head);
        first = head + 1;
    }
}

char *factors_take(Factors *factors) {
    if (factors->lines.count == 0)
        return nullptr;
    GString *text = g_string_new(nullptr);
    put_factors(text, factors->lines.items, factors->lines.items + factors->lines.count);
    list_each (line, &factors->lines)
        g_free(line->text);
    list_free(&factors->lines);
    return g_string_free(text, false);
}
