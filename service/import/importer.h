/* What the importer's files share. */
#pragma once

#include "import/import.h"

typedef enum {
    COLUMN_EXISTING,
    COLUMN_APPLIED,
    COLUMN_REACTION,
    COLUMN_MULTIPLIER, /* a table may lack this one and the later ones */
    COLUMN_EFFECT,
    COLUMN_CUE,
    COLUMN_NAME,
    COLUMN_COUNT
} Column;

extern const char *const COLUMN_TITLES[COLUMN_COUNT];

typedef struct {
    const char *place;
    /* Tags and the effect without Unreal's wrapping, and the multiplier as written. A cell is nullptr if the table has
     * no such column, and "" if it is unset. */
    const char *cells[COLUMN_COUNT];
    const char *effect_path;
    double multiplier;
} TableRow;

typedef struct {
    ImportResult *result;
    GStringChunk *texts;
    LIST(TableRow) rows;
    LIST(const char *) tags;   /* from tag lists, in order; nullptr where one was removed */
    GHashTable *tag_positions; /* a lowercase tag -> 1 + its index in `tags` */
    GHashTable *redirects;     /* a lowercase old tag -> its new name */
} Importer;

/* What these return lasts as long as the importer. */
const char *importer_format(Importer *importer, const char *format, ...) G_GNUC_PRINTF(2, 3);
const char *importer_lowercase(Importer *importer, const char *text);

void import_fault(Importer *importer, const char *place, const char *format, ...) G_GNUC_PRINTF(3, 4);
void import_note(Importer *importer, const char *place, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Unreal's text forms. The caller frees what these return. */
char *unreal_trimmed(const char *text);
/* A member of `(A="x",B=y)`, or nullptr. */
char *unreal_member(const char *text, const char *name);
/* Each gives "" for an unset value. */
char *unreal_tag(const char *text);
char *unreal_class_name(const char *path);
/* nullptr, or why `text` is not a number. */
const char *unreal_number(const char *text, bool decimal_comma, double *number);

/* Where a table has the columns that are imported. */
typedef struct {
    size_t positions[COLUMN_COUNT]; /* from 1; 0 where absent */
    int found;                      /* how many of the reaction columns there are */
    bool decimal_comma;
} TableHeader;

/* `titles` and `cells` hold strings. */
TableHeader header_find(const GPtrArray *titles);
bool header_has_required_columns(const TableHeader *header);
/* Reports columns that are missing or not imported. False if this is not a reaction table. */
bool header_check(Importer *importer, const char *file, const TableHeader *header, const GPtrArray *titles);
void add_table_row(Importer *importer, const char *place, const TableHeader *header, const GPtrArray *cells);

/* `text` is UTF-8 with LF line ends. */
void read_csv_table(Importer *importer, const char *file, const char *text);
void read_json_table(Importer *importer, const char *file, const char *text);
void read_tag_list(Importer *importer, const char *file, const char *text);

/* The tag as a tag list spells it, or nullptr if no list has it. */
const char *find_listed_tag(Importer *importer, const char *tag);
const char *follow_redirects(Importer *importer, const char *tag);

/* `parent` may be nullptr. */
json_t *build_pack(Importer *importer, const char *name, const Rules *parent);
