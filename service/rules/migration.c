#include "rules/migration.h"

#include "base/list.h"
#include "rules/generated/keys.h"

/* The last data version that changed what a pack's words mean. */
constexpr int MEANING_VERSION = 2;

typedef LIST(json_t *) JsonList;

static bool has_key(json_t *object, const KeySpec *key) {
    json_t *value = json_object_get(object, key->name);
    return value && !json_is_null(value);
}

/* Searches a whole effect, since its `for_each` may supply the modifiers. */
static void find_factors(json_t *json, JsonList *found) {
    if (has_key(json, &MODIFIER_KEYS.attribute) && !has_key(json, &MODIFIER_KEYS.each_tick) &&
        g_strcmp0(json_string_value(json_object_get(json, MODIFIER_KEYS.attribute.name)), "health") != 0 &&
        (has_key(json, &MODIFIER_ONE_OF[MODIFY_MULTIPLY]) || has_key(json, &MODIFIER_ONE_OF[MODIFY_DIVIDE]) ||
         has_key(json, &MODIFIER_ONE_OF[MODIFY_COMPOUND])))
        list_add(found, json);
    const char *key;
    size_t index;
    json_t *inner;
    json_object_foreach (json, key, inner)
        find_factors(inner, found);
    json_array_foreach (json, index, inner)
        find_factors(inner, found);
}

/* The modifiers that ran on each tick in data version 1, and are now held. */
static JsonList find_changed_modifiers(json_t *document, json_t *merged) {
    JsonList found = {};
    const char *name;
    json_t *effect;
    if (has_key(merged, &PACK_KEYS.data_version))
        return found;
    json_object_foreach (json_object_get(document, PACK_KEYS.effects.name), name, effect)
        if (has_key(json_object_get(json_object_get(merged, PACK_KEYS.effects.name), name), &EFFECT_KEYS.period))
            find_factors(effect, &found);
    return found;
}

static bool depends_on_version(json_t *document, json_t *merged) {
    JsonList found = find_changed_modifiers(document, merged);
    bool any = found.count > 0;
    list_free(&found);
    return any;
}

json_t *document_stamped(json_t *document) {
    if (!depends_on_version(document, document))
        return json_incref(document);
    json_t *copy = json_copy(document);
    json_object_set_new(copy, PACK_KEYS.data_version.name, json_integer(MEANING_VERSION));
    return copy;
}

json_t *document_migrated(json_t *document, json_t *merged) {
    if (!depends_on_version(document, merged))
        return json_incref(document);
    json_t *copy = json_deep_copy(document);
    JsonList found = find_changed_modifiers(copy, merged);
    list_each (modifier, &found)
        json_object_set_new(*modifier, MODIFIER_KEYS.each_tick.name, json_true());
    list_free(&found);
    return copy;
}
