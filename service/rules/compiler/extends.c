#include "rules/compiler/extends.h"

#include "base/buffer.h"
#include "rules/compiler/up_axis.h"
#include "rules/generated/keys.h"

static json_t *merged(json_t *base, json_t *patch, bool keeps_nulls) {
    if (!json_is_object(patch))
        return json_incref(patch);
    json_t *result = json_is_object(base) ? json_copy(base) : json_object();
    const char *key;
    json_t *value;
    json_object_foreach (patch, key, value) {
        if (json_is_null(value) && !keeps_nulls)
            json_object_del(result, key);
        else
            json_object_set_new(result, key, merged(json_object_get(result, key), value, keeps_nulls));
    }
    return result;
}

json_t *json_merged(json_t *base, json_t *patch) {
    return merged(base, patch, false);
}

/* A character that extends another needs its nulls later, to remove what it inherits. */
static void restore_character_nulls(json_t *result, json_t *parent, json_t *child) {
    const char *key = PACK_KEYS.characters.name, *name;
    json_t *characters = json_object_get(result, key), *patch;
    json_object_foreach (json_object_get(child, key), name, patch)
        if (json_object_get(json_object_get(characters, name), CHARACTER_KEYS.extends.name))
            json_object_set_new(characters, name,
                                merged(json_object_get(json_object_get(parent, key), name), patch, true));
}

/* A null that removes nothing from the parent's row is kept if the list has a default for that key: it declines it. */
static json_t *merged_row(json_t *base, json_t *patch, json_t *defaults) {
    json_t *result = json_merged(base, patch), *value;
    const char *key;
    json_object_foreach (patch, key, value) {
        json_t *inherited = json_object_get(base, key);
        if (json_is_null(value) && (!inherited || json_is_null(inherited)) && json_object_get(defaults, key))
            json_object_set(result, key, value);
    }
    return result;
}

/* A list whose rows merge with the parent's. */
typedef struct {
    const KeySpec *key, *defaults;
    const KeySpec *identity[4]; /* rows are the same if these keys are equal */
    bool new_first;             /* the child's new rows go first, so that they win */
} MergedList;

static const MergedList ELEMENTS = {&PACK_KEYS.elements, &PACK_KEYS.element_defaults, {&ELEMENT_KEYS.tag}, false};
static const MergedList REACTIONS = {
    &PACK_KEYS.reactions,
    &PACK_KEYS.reaction_defaults,
    {&REACTION_DEFAULTS_KEYS.existing, &REACTION_DEFAULTS_KEYS.applied, &REACTION_DEFAULTS_KEYS.reaction},
    true};

/* Tags match in any case, and a lone value counts as a list of one. */
static char *row_identity(json_t *row, const KeySpec *const *keys) {
    Buffer text = {};
    for (; *keys; keys++) {
        json_t *value = json_object_get(row, (*keys)->name);
        value = json_array_size(value) == 1 ? json_array_get(value, 0) : value;
        put_json(&text, value ? value : json_null(), JSON_ENCODE_ANY);
    }
    char *identity = g_ascii_strdown(text.items, (gssize)text.count);
    list_free(&text);
    return identity;
}

char *reaction_identity(json_t *row) {
    return row_identity(row, REACTIONS.identity);
}

static json_t *to_array(json_t *json) {
    return !json ? json_array() : json_is_object(json) ? json_pack("[O]", json) : json_incref(json);
}

static json_t *with_place(Compiler *compiler, json_t *row, const char *place) {
    g_hash_table_insert(compiler->row_places, row, (gpointer)place);
    return row;
}

/* A child's row changes or removes the parent's first row with the same identity. Other rows are added. */
static void merge_rows(Compiler *compiler, json_t *result, json_t *parent, json_t *child, const MergedList *list) {
    json_auto_t *inherited = to_array(json_object_get(parent, list->key->name)),
                *own = to_array(json_object_get(child, list->key->name));
    if (!json_is_array(inherited) || !json_is_array(own) || json_array_size(own) > LIMIT_REACTIONS)
        return;
    json_auto_t *changed = json_copy(inherited), *added = json_array(), *survivors = json_array();
    g_autoptr(GHashTable) positions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    for (size_t at = json_array_size(inherited); at-- > 0;) {
        json_t *row = with_place(compiler, json_array_get(inherited, at),
                                 compiler_format(compiler, "%s[%zu] of the parent", list->key->name, at));
        g_hash_table_insert(positions, row_identity(row, list->identity), GSIZE_TO_POINTER(at + 1));
    }
    size_t index;
    json_t *row, *defaults = json_object_get(result, list->defaults->name);
    json_array_foreach (own, index, row) {
        g_autofree char *identity = row_identity(row, list->identity);
        size_t position = GPOINTER_TO_SIZE(g_hash_table_lookup(positions, identity));
        const char *place = compiler_format(compiler, "%s[%zu]", list->key->name, index);
        bool removes = json_is_true(json_object_get(row, MERGED_ROW_KEYS.remove.name));
        g_hash_table_remove(positions, identity);
        if (removes && !position)
            report_fault((PackValue){compiler, row, place}, "the parent has no such row to remove");
        json_t *base = position ? json_array_get(changed, position - 1) : nullptr;
        json_t *made = removes ? json_null() : with_place(compiler, merged_row(base, row, defaults), place);
        if (position)
            json_array_set_new(changed, position - 1, made);
        else if (!removes)
            json_array_append_new(added, made);
    }
    json_array_foreach (changed, index, row)
        if (!json_is_null(row))
            json_array_append(survivors, row);
    json_array_extend(list->new_first ? added : survivors, list->new_first ? survivors : added);
    json_object_set(result, list->key->name, list->new_first ? added : survivors);
}

static bool is_y_up(json_t *up) {
    return g_strcmp0(json_string_value(up), PACK_KEYS.up.choices[UP_Y]) == 0;
}

json_t *document_extend(Compiler *compiler, json_t *parent, json_t *child) {
    json_t *up = json_object_get(child, PACK_KEYS.up.name);
    if (up && is_y_up(up) != is_y_up(json_object_get(parent, PACK_KEYS.up.name)))
        parent = compiler_keep(compiler, document_exchange_y_and_z(parent));
    json_t *result = json_merged(parent, child);
    restore_character_nulls(result, parent, child);
    json_object_del(result, PACK_KEYS.extends.name);
    if (!json_object_get(child, PACK_KEYS.name.name))
        json_object_del(result, PACK_KEYS.name.name);
    merge_rows(compiler, result, parent, child, &ELEMENTS);
    merge_rows(compiler, result, parent, child, &REACTIONS);
    return result;
}
