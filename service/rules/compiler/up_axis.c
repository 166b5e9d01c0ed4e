#include "rules/compiler/up_axis.h"

#include "rules/generated/keys.h"
#include <glib.h>

static const char *exchanged_key(const char *key) {
    return g_str_equal(key, VECTOR_KEYS.y.name)   ? VECTOR_KEYS.z.name
           : g_str_equal(key, VECTOR_KEYS.z.name) ? VECTOR_KEYS.y.name
                                                  : key;
}

/* Only coordinates are fixed keys named y and z. In a map the pack chooses the names, so those stay. */
static json_t *exchanged(json_t *json, bool is_map) {
    if (!json_is_object(json) && !json_is_array(json))
        return json_incref(json);
    json_t *result = json_is_object(json) ? json_object() : json_array(), *inner;
    const char *key;
    size_t index;
    json_object_foreach (json, key, inner)
        json_object_set_new(result, is_map ? key : exchanged_key(key),
                            exchanged(inner, !is_map && g_strv_contains(MAP_KEY_NAMES, key)));
    json_array_foreach (json, index, inner)
        json_array_append_new(result, exchanged(inner, is_map));
    return result;
}

json_t *document_exchange_y_and_z(json_t *pack) {
    return exchanged(pack, false);
}
