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
    /* Tags and the effect by their bare names, and the multiplier as written. nullptr where the table has no such
     * column, and "" where the cell is unset. */
    const char *cells[COLUMN_COUNT];
    const char *effect_path;
    double multiplier;
} TableRow;

typedef struct {
    Imported *result;
    GStringChunk *texts;
    LIST(TableRow) rows;
    LIST(const char *) tags; /* from tag lists, in order; nullptr where one was removed */
    GHashTable *tag_places;  /* a folded tag -> 1 + its index in `tags` */
    GHashTable *redirects;   /* a folded old tag -> its new name */
} Importer;

/* Whatever these return lasts as long as the importer. */
const char *importer_format(Importer *importer, const char *format, ...) G_GNUC_PRINTF(2, 3);
const char *importer_folded(Importer *importer, const char *text);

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

/* A table's titles, and where the columns that matter stand among them. */
typedef struct {
    size_t positions[COLUMN_COUNT]; /* from 1; 0 where absent */
    int found;                      /* how many of the reaction columns there are */
    bool decimal_comma;
} Header;

/* `titles` and `cells` hold strings. */
Header header_find(const GPtrArray *titles);
bool header_is_whole(const Header *header);
/* Says what is missing or will be left out. False where this is no reaction table. */
bool header_check(Importer *importer, const char *file, const Header *header, const GPtrArray *titles);
void add_table_row(Importer *importer, const char *place, const Header *header, const GPtrArray *cells);

/* `text` is UTF-8 with LF line ends. */
void read_csv_table(Importer *importer, const char *file, const char *text);
void read_json_table(Importer *importer, const char *file, const char *text);
void read_tag_list(Importer *importer, const char *file, const char *text);

/* As a tag list spells it, or nullptr where none has it. */
const char *listed_tag(Importer *importer, const char *tag);
const char *redirected_tag(Importer *importer, const char *tag);

/* `parent` may be nullptr. */
json_t *assemble_pack(Importer *importer, const char *name, const Rules *parent);
