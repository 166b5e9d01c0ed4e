/* A reaction table's columns and rows, whichever format held them. */
#include "import/importer.h"

const char *const COLUMN_TITLES[COLUMN_COUNT] = {"ExistingElement", "AppliedElement", "ReactionTag", "DamageMultiplier",
                                                 "ReactionEffect",  "ReactionCueTag", "Name"};

/* Blueprint structs and spreadsheets add spaces and underscores to a title. */
static bool title_matches(const char *text, const char *title) {
    for (; *text; text = g_utf8_next_char(text))
        if (g_unichar_isalnum(g_utf8_get_char(text)) && g_ascii_tolower(*text) != g_ascii_tolower(*title++))
            return false;
    return *title == '\0';
}

static Column find_column(const char *text) {
    if (strcmp(text, "---") == 0 || title_matches(text, "RowName"))
        return COLUMN_NAME;
    Column column = 0;
    while (column < COLUMN_COUNT && !title_matches(text, COLUMN_TITLES[column]))
        column++;
    return column;
}

TableHeader header_find(const GPtrArray *titles) {
    TableHeader header = {};
    for (size_t i = 0; i < titles->len; i++) {
        Column column = find_column(titles->pdata[i]);
        if (column == COLUMN_COUNT || header.positions[column])
            continue;
        header.positions[column] = i + 1;
        header.found += column != COLUMN_NAME;
    }
    /* Unreal takes the first column as the row's name, whatever its title. */
    if (!header.positions[COLUMN_NAME] && titles->len && find_column(titles->pdata[0]) == COLUMN_COUNT)
        header.positions[COLUMN_NAME] = 1;
    return header;
}

bool header_has_required_columns(const TableHeader *header) {
    return header->positions[COLUMN_EXISTING] && header->positions[COLUMN_APPLIED] &&
           header->positions[COLUMN_REACTION];
}

bool header_check(Importer *importer, const char *file, const TableHeader *header, const GPtrArray *titles) {
    g_autoptr(GString) missing = g_string_new(nullptr);
    for (Column column = 0; column < COLUMN_NAME; column++)
        if (!header->positions[column])
            g_string_append_printf(missing, "%s%s", missing->len ? ", " : "", COLUMN_TITLES[column]);
    if (!header_has_required_columns(header)) {
        import_fault(importer, file, "not a reaction table: missing columns: %s", missing->str);
        return false;
    }
    if (missing->len)
        import_note(importer, file, "missing columns keep their defaults: %s", missing->str);
    for (size_t i = 0; i < titles->len; i++) {
        const char *title = titles->pdata[i];
        Column column = find_column(title);
        if (column == COLUMN_COUNT && *title && header->positions[COLUMN_NAME] != i + 1)
            import_note(importer, file, "the column \"%.100s\" is not imported", title);
        else if (column < COLUMN_NAME && header->positions[column] != i + 1)
            import_fault(importer, file, "the column %s is there twice", COLUMN_TITLES[column]);
    }
    return true;
}

static void read_cell(Importer *importer, TableRow *row, Column column, const char *text, bool decimal_comma) {
    g_autofree char *value = column == COLUMN_NAME     ? g_strdup(text)
                             : column == COLUMN_EFFECT ? unreal_class_name(text)
                                                       : unreal_tag(text);
    row->cells[column] = g_string_chunk_insert(importer->texts, value);
    if (column == COLUMN_EFFECT)
        row->effect_path = g_string_chunk_insert(importer->texts, text);
    if (!*value && column < COLUMN_MULTIPLIER)
        import_fault(importer, row->place, "%s is not set", COLUMN_TITLES[column]);
    if (!*value && column == COLUMN_MULTIPLIER)
        import_note(importer, row->place, "%s is empty, and keeps its default", COLUMN_TITLES[column]);
    if (!*value || column == COLUMN_NAME)
        return;
    const char *cause = nullptr;
    if (column == COLUMN_MULTIPLIER)
        cause = unreal_number(value, decimal_comma, &row->multiplier);
    else if (!is_tag(value))
        cause = column == COLUMN_EFFECT ? "must name a class with up to 128 characters from A-Za-z0-9_-"
                                        : "must be " TAG_FORM;
    if (cause)
        import_fault(importer, row->place, "%s: \"%.200s\" %s", COLUMN_TITLES[column], value, cause);
}

static const char *cell_text(const TableHeader *header, const GPtrArray *cells, Column column) {
    return header->positions[column] <= cells->len ? cells->pdata[header->positions[column] - 1] : "";
}

/* For example a row that was added in the editor and never filled in, or a remark under the table. */
static bool is_blank_row(const TableHeader *header, const GPtrArray *cells) {
    for (Column column = 0; column < COLUMN_MULTIPLIER; column++) {
        g_autofree char *tag = unreal_tag(cell_text(header, cells, column));
        if (*tag)
            return false;
    }
    return true;
}

void add_table_row(Importer *importer, const char *place, const TableHeader *header, const GPtrArray *cells) {
    if (is_blank_row(header, cells)) {
        import_note(importer, place, "left out, since it names no elements and no reaction");
        return;
    }
    if (importer->rows.count > LIMIT_REACTIONS)
        return;
    TableRow row = {.place = g_string_chunk_insert(importer->texts, place)};
    for (Column column = 0; column < COLUMN_COUNT; column++)
        if (header->positions[column])
            read_cell(importer, &row, column, cell_text(header, cells, column), header->decimal_comma);
    list_add(&importer->rows, row);
    if (importer->rows.count > LIMIT_REACTIONS)
        import_fault(importer, place, "exceeds the limit of %d reactions", LIMIT_REACTIONS);
}
