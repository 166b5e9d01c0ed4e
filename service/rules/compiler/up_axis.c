#include "rules/compiler/up_axis.h"

#include "rules/actions/places.h"
#include "rules/generated/keys.h"
#include <glib.h>

static const char *exchanged_key(const char *key) {
    return g_str_equal(key, VECTOR_KEYS.y.name)   ? VECTOR_KEYS.z.name
           : g_str_equal(key, VECTOR_KEYS.z.name) ? VECTOR_KEYS.y.name
                                                  : key;
}

/* `name` is a word of a formula. An attribute of the pack's wins over an entity's coordinate. */
static bool is_y_or_z(json_t *pack, const char *name) {
    const char *dot = strchr(name, '.');
    if (!dot || exchanged_key(dot + 1) == dot + 1)
        return false;
    g_autofree char *place = g_strndup(name, (size_t)(dot - name));
    return json_object_get(json_object_get(pack, PACK_KEYS.places.name), place) ||
           (is_built_in_place(place) && !json_object_get(json_object_get(pack, PACK_KEYS.attributes.name), dot + 1));
}

static json_t *exchanged_in_formula(json_t *pack, const char *formula) {
    g_autofree char *text = g_strdup(formula);
    for (char *at = text; *at;) {
        size_t length = strspn(at, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_.");
        g_autofree char *name = g_strndup(at, length);
        if (is_y_or_z(pack, name))
            at[length - 1] = *exchanged_key(name + length - 1);
        at += MAX(length, 1);
    }
    return json_string_nocheck(text);
}

/* Only coordinates are fixed keys named y and z. In a map the pack chooses the names, so those stay. */
static json_t *exchanged(json_t *pack, json_t *json, bool is_map) {
    if (json_is_string(json))
        return exchanged_in_formula(pack, json_string_value(json));
    if (!json_is_object(json) && !json_is_array(json))
        return json_incref(json);
    json_t *result = json_is_object(json) ? json_object() : json_array(), *inner;
    const char *key;
    size_t index;
    json_object_foreach (json, key, inner)
        json_object_set_new(result, is_map ? key : exchanged_key(key),
                            exchanged(pack, inner, !is_map && g_strv_contains(MAP_KEY_NAMES, key)));
    json_array_foreach (json, index, inner)
        json_array_append_new(result, exchanged(pack, inner, is_map));
    return result;
}

json_t *document_exchange_y_and_z(json_t *pack) {
    return exchanged(pack, pack, false);
}
