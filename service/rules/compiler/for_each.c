#include "rules/compiler/for_each.h"

#include "base/buffer.h"
#include "rules/compiler/value.h"

/* A text that is one placeholder and nothing else becomes the variable's value, of whatever type. */
static json_t *substituted_text(PackValue row, const char *text, json_t *variables) {
    Buffer out = {};
    json_t *whole = nullptr;
    const char *at = text, *open, *close;
    while ((open = strchr(at, '{')) && (close = strchr(open, '}')) && compiler_count_work(row, 1 + out.count / 256)) {
        json_t *value = json_object_getn(variables, open + 1, (size_t)(close - open - 1));
        buffer_append(&out, at, (size_t)(open - at));
        if (!value)
            report_fault(row, "for_each gives no value for %.*s", (int)(close - open + 1), open);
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
    compiler_count_work(row, out.count / 64);
    list_free(&out);
    return result;
}

static json_t *substituted(PackValue row, json_t *json, json_t *variables) {
    if (!compiler_count_work(row, 1))
        return json_null();
    if (json_is_string(json))
        return substituted_text(row, json_string_value(json), variables);
    if (!json_is_object(json) && !json_is_array(json))
        return json_incref(json);
    json_t *result = json_is_object(json) ? json_object() : json_array(), *inner;
    const char *key;
    size_t index;
    json_object_foreach (json, key, inner)
        if (json != row.json || strcmp(key, TEMPLATE_KEYS.for_each.name) != 0)
            json_object_set_new(result, key, substituted(row, inner, variables));
    json_array_foreach (json, index, inner)
        json_array_append_new(result, substituted(row, inner, variables));
    return result;
}

typedef LIST(NamedRow) RowList;

static void expand_row(RowList *rows, const char *name, PackValue row) {
    Compiler *compiler = row.compiler;
    PackValue copies = value_peek(row, &TEMPLATE_KEYS.for_each);
    if (!copies.json)
        list_add(rows, (NamedRow){name, row});
    for (size_t i = 0, count = value_item_count(copies); i < count; i++) {
        PackValue entry = value_item(copies, i);
        if (!as_map(entry))
            continue;
        json_t *variables = entry.json; /* with its nulls, which are values here */
        const char *filled = json_string_value(compiler_keep(compiler, substituted_text(row, name, variables)));
        list_add(rows, (NamedRow){filled ? filled : name,
                                  {compiler, compiler_keep(compiler, substituted(row, row.json, variables)), row.place,
                                   row.spec}});
    }
}

/* Checks the number of rows, and hands their memory to the rules. */
static NamedRows finish_rows(PackValue whole, RowList rows) {
    size_t limit = (size_t)whole.spec->max;
    if (rows.count > limit)
        report_fault(whole, "for_each makes %zu entries, and the limit is %zu", rows.count, limit);
    g_ptr_array_add(whole.compiler->rules->allocations, rows.items);
    return (NamedRows){rows.items, MIN(rows.count, limit)};
}

NamedRows as_named_rows(PackValue map) {
    RowList rows = {};
    json_t *members = as_map(map);
    members_each (name, members)
        expand_row(&rows, name, value_member(map, name));
    return finish_rows(map, rows);
}

Rows as_rows(PackValue list) {
    RowList expanded = {};
    for (size_t i = 0, count = value_item_count(list); i < count; i++)
        expand_row(&expanded, "", value_item(list, i));
    Rows rows;
    span_allocate(list.compiler, &rows, finish_rows(list, expanded).count);
    for (size_t i = 0; i < rows.count; i++)
        rows.items[i] = expanded.items[i].value;
    return rows;
}
