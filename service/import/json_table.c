/* A table as JSON: a list of rows, whose keys are the titles. */
#include "import/importer.h"

#include "base/document.h"

constexpr int MAX_CONTAINERS = 200000;

/* The value as the text that a CSV export would have. */
static char *cell_from_json(json_t *value) {
    const char *key;
    json_t *inner;
    json_object_foreach (value, key, inner)
        if (g_ascii_strcasecmp(key, "TagName") == 0)
            return cell_from_json(inner);
    if (json_is_string(value))
        return unreal_trimmed(json_string_value(value));
    if (!value || json_is_null(value) || (json_is_object(value) && json_object_size(value) == 0))
        return g_strdup("");
    Buffer text = {};
    put_json(&text, value, 0);
    list_add(&text, '\0');
    return text.items;
}

/* Every key of any row, since a file that was edited by hand may leave some out of a row. */
static GPtrArray *collect_titles(json_t *rows) {
    GPtrArray *titles = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    size_t index;
    const char *key;
    json_t *row, *value;
    json_array_foreach (rows, index, row)
        json_object_foreach (row, key, value)
            if (g_hash_table_add(seen, (gpointer)key))
                g_ptr_array_add(titles, (gpointer)key);
    return titles;
}

static void read_row(Importer *importer, const char *place, json_t *row, const TableHeader *table,
                     const GPtrArray *titles) {
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    TableHeader header = {};
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        if (!table->positions[column])
            continue;
        g_ptr_array_add(cells, cell_from_json(json_object_get(row, titles->pdata[table->positions[column] - 1])));
        header.positions[column] = cells->len;
    }
    add_table_row(importer, place, &header, cells);
}

/* Counted before parsing, since three bytes of text can become an object or a list of some 200 bytes. */
static size_t count_containers(const char *text) {
    size_t count = 0;
    for (; *text; text++)
        count += *text == '{' || *text == '[';
    return count;
}

void read_json_table(Importer *importer, const char *file, const char *text) {
    if (count_containers(text) > MAX_CONTAINERS) {
        import_fault(importer, file, "exceeds the limit of %d objects and lists", MAX_CONTAINERS);
        return;
    }
    json_error_t error;
    json_auto_t *rows = document_parse(slice_of(text), &error);
    if (!rows) {
        import_fault(importer, file, "line %d, column %d: %s", error.line, error.column, error.text);
        return;
    }
    if (!json_is_array(rows))
        import_fault(importer, file, "a DataTable export is a list of rows, and this is an object");
    g_autoptr(GPtrArray) titles = collect_titles(rows);
    TableHeader header = header_find(titles);
    if (!header_check(importer, file, &header, titles))
        return;
    size_t index;
    json_t *row;
    json_array_foreach (rows, index, row) {
        g_autofree char *place = g_strdup_printf("%s: row %zu", file, index + 1);
        if (json_is_object(row))
            read_row(importer, place, row, &header, titles);
        else
            import_fault(importer, place, "must be an object");
    }
}
