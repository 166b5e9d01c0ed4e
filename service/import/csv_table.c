/* A table as CSV. The header is the first row that has the reaction columns, and the separator is the one that
 * makes such a row. */
#include "import/importer.h"

#include <csv.h>

constexpr int MAX_COLUMNS = 16384;
constexpr int MAX_TITLE_ROWS = 100;

typedef struct {
    Importer *importer;
    const char *file;
    char separator;
    size_t line; /* where the row being read starts; 0 between rows */
    size_t rows_above;
    GPtrArray *cells;
    size_t filled;      /* how many cells there are up to the last that is not empty */
    TableHeader header; /* from the row that looks most like a header so far */
    GPtrArray *titles;
    bool stopped;
} CsvReader;

static void on_cell(void *bytes, size_t length, void *data) {
    CsvReader *reader = data;
    if (reader->cells->len >= MAX_COLUMNS)
        return;
    char *cell = unreal_trimmed(length ? bytes : "");
    g_ptr_array_add(reader->cells, cell);
    if (*cell)
        reader->filled = reader->cells->len;
}

static void try_as_header(CsvReader *reader) {
    TableHeader header = header_find(reader->cells);
    bool whole = header_has_required_columns(&header);
    if (whole || header.found > reader->header.found) {
        reader->header = header;
        reader->header.decimal_comma = reader->separator == ';';
        g_ptr_array_set_size(reader->titles, 0);
        g_ptr_array_extend_and_steal(reader->titles, reader->cells);
        reader->cells = g_ptr_array_new_with_free_func(g_free);
    }
    reader->stopped = whole ? !header_check(reader->importer, reader->file, &reader->header, reader->titles)
                            : ++reader->rows_above > MAX_TITLE_ROWS;
}

static void read_row(CsvReader *reader) {
    TableHeader repeated = header_find(reader->cells);
    if (header_has_required_columns(&repeated) &&
        memcmp(repeated.positions, reader->header.positions, sizeof repeated.positions) == 0)
        return;
    g_autofree char *place = g_strdup_printf("%s: line %zu", reader->file, reader->line);
    if (reader->filled > reader->titles->len)
        import_fault(reader->importer, place, "has %zu cells under %u titles: a cell that holds \"%c\" needs quotes",
                     reader->filled, reader->titles->len, reader->separator);
    else
        add_table_row(reader->importer, place, &reader->header, reader->cells);
}

static void on_row(G_GNUC_UNUSED int terminator, void *data) {
    CsvReader *reader = data;
    if (reader->filled)
        (header_has_required_columns(&reader->header) ? read_row : try_as_header)(reader);
    g_ptr_array_set_size(reader->cells, 0);
    reader->filled = reader->line = 0;
}

static void read_lines(CsvReader *reader, const char *text) {
    struct csv_parser parser;
    csv_init(&parser, CSV_APPEND_NULL | CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)reader->separator);
    csv_set_blk_size(&parser, 1 << 16);
    for (size_t line = 1; *text && !reader->stopped; line++) {
        size_t length = strcspn(text, "\n");
        if (!reader->line)
            reader->line = line;
        csv_parse(&parser, text, length, on_cell, on_row, reader);
        csv_parse(&parser, "\n", 1, on_cell, on_row, reader);
        text += length + (text[length] != '\0');
    }
    csv_free(&parser);
    if (reader->line && header_has_required_columns(&reader->header))
        import_fault(reader->importer, reader->file, "line %zu: a quote is never closed", reader->line);
}

void read_csv_table(Importer *importer, const char *file, const char *text) {
    g_autoptr(GPtrArray) titles = g_ptr_array_new_with_free_func(g_free);
    TableHeader header = {};
    for (const char *separator = ",;\t|"; *separator && !header_has_required_columns(&header); separator++) {
        CsvReader reader = {importer,         file,
                            *separator,       .cells = g_ptr_array_new_with_free_func(g_free),
                            .header = header, .titles = titles};
        read_lines(&reader, text);
        g_ptr_array_unref(reader.cells);
        header = reader.header;
    }
    if (!header_has_required_columns(&header))
        header_check(importer, file, &header, titles);
}
