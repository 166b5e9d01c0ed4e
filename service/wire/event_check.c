#include "wire/event_check.h"

static int type_of(json_t *event) {
    return event_type_named(json_string_value(json_object_get(event, "type")));
}

/* By value, since a tool that a replay has passed through may write 1 as 1.0. */
static bool same_value(json_t *a, json_t *b) {
    if (json_is_number(a) && json_is_number(b))
        return json_number_value(a) == json_number_value(b);
    if (!json_is_object(a) || !json_is_object(b))
        return json_equal(a, b);
    const char *key;
    json_t *value;
    json_object_foreach (a, key, value)
        if (!same_value(value, json_object_get(b, key)))
            return false;
    return json_object_size(a) == json_object_size(b);
}

static bool same_event(json_t *played, json_t *stored, int64_t version) {
    EventType type = type_of(played);
    const char *key;
    json_t *value;
    json_object_foreach (stored, key, value)
        if (event_field_since(type, key) && !same_value(value, json_object_get(played, key)))
            return false;
    json_object_foreach (played, key, value) {
        int since = event_field_since(type, key);
        if (since && since <= version && !json_object_get(stored, key))
            return false;
    }
    return true;
}

json_t *event_check_expected(EventCheck *check) {
    json_t *event;
    while ((event = json_array_get(check->stored, check->next)) && json_is_string(json_object_get(event, "type")) &&
           type_of(event) < 0)
        check->next++;
    return event;
}

EventVerdict event_check_compare(EventCheck *check, json_t *played) {
    if (!same_event(played, event_check_expected(check), check->version))
        return event_type_since(type_of(played)) > check->version ? EVENT_IS_NEW : EVENT_DIFFERS;
    check->next++;
    return EVENT_IS_STORED;
}
