#include "rules/compiler/object.h"

/* The key's position among the object's known keys, or -1. */
static int known_key_index(const PackObject *object, const char *name) {
    const char *const *known = object->value.spec->known_keys;
    for (int i = 0; known[i]; i++)
        if (strcmp(known[i], name) == 0)
            return i;
    return -1;
}

static PackValue read_key(PackObject *object, const KeySpec *key, bool required) {
    bool own = json_object_get(object->value.json, key->name);
    bool inherited = !own && json_object_get(object->defaults.json, key->name);
    int index = own || inherited ? known_key_index(object, key->name) : -1;
    if (index >= 0)
        object->was_read[index] = true;
    PackValue value = value_peek(inherited ? object->defaults : object->value, key);
    if (required && !value.json && object->value.json)
        report_fault(object->value, "\"%s\" is missing", key->name);
    return value;
}

PackValue object_get(PackObject *object, const KeySpec *key) {
    return read_key(object, key, key->required);
}

PackValue object_require(PackObject *object, const KeySpec *key) {
    return read_key(object, key, true);
}

PackObject object_open(PackValue value) {
    if (!value_has_type(value, json_is_object(value.json), "an object"))
        value.json = nullptr;
    PackObject object = {.value = value, .opened = value, .defaults = {value.compiler, nullptr, value.place}};
    as_text(object_get(&object, &COMMON_KEYS.description));
    return object;
}

PackObject object_open_defaults(PackValue defaults) {
    PackObject object = object_open(defaults);
    object.defaults = object.value;
    object.value.json = nullptr;
    return object;
}

static void check_key(const PackObject *object, const char *name) {
    PackValue holder = object->opened;
    int index = known_key_index(object, name);
    if ((index >= 0 && object->was_read[index]) || !compiler_count_work(holder, 1))
        return;
    holder.place = member_place(holder, name);
    if (index >= 0) {
        report_fault(holder, "this key does not apply here");
        return;
    }
    const char *const *known = object->value.spec->known_keys;
    Suggestion suggestion = {.wanted = name};
    for (size_t i = 0, count = compiler_suggestion_allowance(holder, name, g_strv_length((char **)known)); i < count;
         i++)
        suggestion_offer(&suggestion, known[i]);
    report_fault(holder, "unknown key%s", suggestion_text(&suggestion));
}

void object_close(PackObject *object) {
    members_each (name, object->opened.json)
        check_key(object, name);
}

void report_not_exactly_one(const PackObject *object, const char *what, const KeySpec *keys, size_t count) {
    if (!object->value.json)
        return;
    g_autoptr(GString) names = g_string_new(nullptr);
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "", keys[i].name);
    report_fault(object->value, "%s must have exactly one of %s", what, names->str);
}

/* The range is that of the vector's own key. */
static double read_component(PackObject *object, const KeySpec *key) {
    const KeySpec *range = object->value.spec;
    return as_number_within(object_get(object, key), range->min, range->max, key->default_number);
}

Vec3 as_vector(PackValue value) {
    PackObject object = object_open(value);
    Vec3 vector;
    vector.x = read_component(&object, &VECTOR_KEYS.x);
    vector.y = read_component(&object, &VECTOR_KEYS.y);
    vector.z = read_component(&object, &VECTOR_KEYS.z);
    object_close(&object);
    return vector;
}
