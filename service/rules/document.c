/* Rewrites of a pack's JSON before it is read: `extends` and `for_each`. */
#include "rules/compiler.h"

#include "base/buffer.h"

/* RFC 7386: objects merge, null removes, and anything else replaces. */
static json_t *merged(json_t *base, json_t *patch) {
    if (!json_is_object(patch))
        return json_incref(patch);
    json_t *result = json_is_object(base) ? json_copy(base) : json_object();
    const char *key;
    json_t *value;
    json_object_foreach (patch, key, value) {
        if (json_is_null(value))
            json_object_del(result, key);
        else
            json_object_set_new(result, key, merged(json_object_get(result, key), value));
    }
    return result;
}

/* A null that has nothing of the parent's to remove stays, where it declines a default. */
static json_t *merged_row(json_t *base, json_t *patch, json_t *defaults) {
    json_t *result = merged(base, patch), *value;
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
    const char *name, *defaults;
    const char *identity[4]; /* the keys by which a row is known */
    bool new_first;          /* so that new rows win */
} MergedList;

static const MergedList ELEMENTS = {"elements", "element_defaults", {"tag"}, false};
static const MergedList REACTIONS = {"reactions", "reaction_defaults", {"existing", "applied", "reaction"}, true};

/* Tags match in any case, and a lone value counts as a list of one. */
static char *row_identity(json_t *row, const char *const *keys) {
    Buffer text = {};
    for (; *keys; keys++) {
        json_t *value = json_object_get(row, *keys);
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

static json_t *as_list(json_t *json) {
    return !json ? json_array() : json_is_object(json) ? json_pack("[O]", json) : json_incref(json);
}

static json_t *placed(Compiler *compiler, json_t *row, const char *place) {
    g_hash_table_insert(compiler->row_places, row, (gpointer)place);
    return row;
}

/* A child's row changes the parent's first of the same identity, or removes it. */
static void merge_rows(Compiler *compiler, json_t *result, json_t *parent, json_t *child, const MergedList *list) {
    json_auto_t *inherited = as_list(json_object_get(parent, list->name)),
                *own = as_list(json_object_get(child, list->name));
    if (!json_is_array(inherited) || !json_is_array(own) || json_array_size(own) > LIMIT_REACTIONS)
        return;
    json_auto_t *changed = json_copy(inherited), *added = json_array(), *survivors = json_array();
    g_autoptr(GHashTable) positions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    for (size_t at = json_array_size(inherited); at-- > 0;) {
        json_t *row = placed(compiler, json_array_get(inherited, at),
                             compiler_format(compiler, "%s[%zu] of the parent", list->name, at));
        g_hash_table_insert(positions, row_identity(row, list->identity), GSIZE_TO_POINTER(at + 1));
    }
    size_t index;
    json_t *row, *defaults = json_object_get(result, list->defaults);
    json_array_foreach (own, index, row) {
        g_autofree char *identity = row_identity(row, list->identity);
        size_t position = GPOINTER_TO_SIZE(g_hash_table_lookup(positions, identity));
        const char *place = compiler_format(compiler, "%s[%zu]", list->name, index);
        bool removes = json_is_true(json_object_get(row, "remove"));
        g_hash_table_remove(positions, identity);
        if (removes && !position)
            fault((Value){compiler, row, place}, "the parent has no such row to remove");
        json_t *base = position ? json_array_get(changed, position - 1) : nullptr;
        json_t *made = removes ? json_null() : placed(compiler, merged_row(base, row, defaults), place);
        if (position)
            json_array_set_new(changed, position - 1, made);
        else if (!removes)
            json_array_append_new(added, made);
    }
    json_array_foreach (changed, index, row)
        if (!json_is_null(row))
            json_array_append(survivors, row);
    json_array_extend(list->new_first ? added : survivors, list->new_first ? survivors : added);
    json_object_set(result, list->name, list->new_first ? added : survivors);
}

json_t *document_extend(Compiler *compiler, json_t *parent, json_t *child) {
    json_t *result = merged(parent, child);
    json_object_del(result, "extends");
    if (!json_object_get(child, "name"))
        json_object_del(result, "name");
    merge_rows(compiler, result, parent, child, &ELEMENTS);
    merge_rows(compiler, result, parent, child, &REACTIONS);
    return result;
}

static json_t *substituted_text(Value row, const char *text, json_t *variables) {
    Buffer out = {};
    json_t *whole = nullptr;
    const char *at = text, *open, *close;
    while ((open = strchr(at, '{')) && (close = strchr(open, '}')) && compiler_spend(row, 1 + out.count / 256)) {
        json_t *value = json_object_getn(variables, open + 1, (size_t)(close - open - 1));
        buffer_append(&out, at, (size_t)(open - at));
        if (!value)
            fault(row, "for_each gives no value for %.*s", (int)(close - open + 1), open);
        else if (open == text && close[1] == '\0')
            whole = value;
        else if (json_is_string(value))
            buffer_put(&out, json_string_value(value));
        else
            put_json(&out, value, JSON_REAL_PRECISION(15));
        at = close + 1;
    }
    buffer_put(&out, at);
    json_t *result = whole ? json_incref(whole) : json_stringn_nocheck(buffer_from(&out, 0).bytes, out.count);
    compiler_spend(row, out.count / 64);
    list_free(&out);
    return result;
}

static json_t *substituted(Value row, json_t *json, json_t *variables) {
    if (!compiler_spend(row, 1))
        return json_null();
    if (json_is_string(json))
        return substituted_text(row, json_string_value(json), variables);
    if (!json_is_object(json) && !json_is_array(json))
        return json_incref(json);
    json_t *result = json_is_object(json) ? json_object() : json_array(), *inner;
    const char *key;
    size_t index;
    json_object_foreach (json, key, inner)
        if (json != row.json || strcmp(key, "for_each") != 0)
            json_object_set_new(result, key, substituted(row, inner, variables));
    json_array_foreach (json, index, inner)
        json_array_append_new(result, substituted(row, inner, variables));
    return result;
}

typedef LIST(NamedRow) RowList;

static void write_out(RowList *rows, const char *name, Value row) {
    Compiler *compiler = row.compiler;
    Value copies = member(row, "for_each");
    if (!copies.json)
        list_add(rows, (NamedRow){name, row});
    for (size_t i = 0, count = item_count(copies, LIMIT_ELEMENTS); i < count; i++) {
        Value entry = item(copies, i);
        if (!as_members(entry, LIMIT_LIST_LENGTH))
            continue;
        json_t *variables = entry.json; /* with its nulls, which are values here */
        const char *filled = json_string_value(compiler_keep(compiler, substituted_text(row, name, variables)));
        list_add(rows,
                 (NamedRow){filled ? filled : name,
                            {compiler, compiler_keep(compiler, substituted(row, row.json, variables)), row.place}});
    }
}

static NamedRows finished(Value whole, RowList rows, size_t limit) {
    if (rows.count > limit)
        fault(whole, "for_each makes %zu entries, and the limit is %zu", rows.count, limit);
    g_ptr_array_add(whole.compiler->rules->allocations, rows.items);
    return (NamedRows){rows.items, MIN(rows.count, limit)};
}

NamedRows as_named_rows(Value object, size_t limit) {
    RowList rows = {};
    json_t *members = as_members(object, limit);
    members_each (name, members)
        write_out(&rows, name, member(object, name));
    return finished(object, rows, limit);
}

Rows as_rows(Value list, size_t limit) {
    RowList written = {};
    for (size_t i = 0, count = item_count(list, limit); i < count; i++)
        write_out(&written, "", item(list, i));
    Rows rows;
    span_allocate(list.compiler, &rows, finished(list, written, limit).count);
    for (size_t i = 0; i < rows.count; i++)
        rows.items[i] = written.items[i].value;
    return rows;
}
