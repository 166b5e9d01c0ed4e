/* Builds a pack from the rows and tags that were read. */
#include "import/importer.h"

#define ELEMENT_ROOT "Element."
constexpr int ASSUMED_ELEMENT_SECONDS = 10;

typedef struct {
    Importer *importer;
    const Rules *parent;
    GHashTable *spellings;    /* a lowercase tag -> its spelling in the pack */
    GHashTable *pairs;        /* the two elements of a row -> the first such row */
    GHashTable *effect_paths; /* an effect -> the class that it stands for */
    GHashTable *parent_rows;  /* a reaction row's identity -> the row */
    json_t *elements, *reactions, *effects;
} PackBuilder;

static const Tag *inherited_tag(const PackBuilder *builder, const char *name) {
    TagId tag = builder->parent ? rules_find_tag(builder->parent, name) : TAG_NONE;
    return tag ? &builder->parent->tags.items[tag] : nullptr;
}

/* Events show tags, so each gets one spelling: the parent's, or else a tag list's, or else the first that was seen. */
static const char *canonical_spelling(PackBuilder *builder, const char *name) {
    const char *lowercase = importer_lowercase(builder->importer, name);
    const char *known = g_hash_table_lookup(builder->spellings, lowercase);
    if (known)
        return known;
    const Tag *inherited = inherited_tag(builder, name);
    const char *listed = find_listed_tag(builder->importer, name);
    name = inherited ? inherited->name : listed ? listed : name;
    g_hash_table_insert(builder->spellings, (gpointer)lowercase, (gpointer)name);
    return name;
}

static const char *resolve_tag(PackBuilder *builder, const char *place, const char *written) {
    Importer *importer = builder->importer;
    const char *tag = follow_redirects(importer, written);
    bool is_new =
        !g_hash_table_contains(builder->spellings, importer_lowercase(importer, tag)) && !inherited_tag(builder, tag);
    if (is_new && importer->tags.count && !find_listed_tag(importer, tag))
        import_note(importer, place, "\"%s\" is in no tag list: check its spelling", tag);
    return canonical_spelling(builder, tag);
}

static void add_element(PackBuilder *builder, const char *tag) {
    const Tag *inherited = inherited_tag(builder, tag);
    if (!inherited || !inherited->elements)
        json_object_set_new(builder->elements, tag, json_pack("{ss}", "tag", tag));
}

static void add_effect(PackBuilder *builder, const TableRow *row) {
    Importer *importer = builder->importer;
    const char *name = row->cells[COLUMN_EFFECT];
    const Tag *inherited = inherited_tag(builder, name);
    const char *earlier = g_hash_table_lookup(builder->effect_paths, name);
    if (earlier && g_ascii_strcasecmp(earlier, row->effect_path) != 0)
        import_note(importer, row->place, "%.200s and %.200s both become the effect %s", earlier, row->effect_path,
                    name);
    if (earlier)
        return;
    g_hash_table_insert(builder->effect_paths, (gpointer)name, (gpointer)row->effect_path);
    if (inherited && inherited->effect >= 0)
        return;
    json_object_set_new(builder->effects, name,
                        json_pack("{ss}", "description", "Not defined yet: an export holds only the effect's name."));
    list_add(&importer->result->undefined_effects, g_strdup(name));
}

static const char *pair_key(PackBuilder *builder, const char *existing, const char *applied) {
    return importer_format(builder->importer, "%s %s", existing, applied);
}

static void resolve_row(PackBuilder *builder, TableRow *row) {
    const char **cells = row->cells;
    for (Column column = 0; column < COLUMN_NAME; column++)
        if (cells[column] && *cells[column] && column != COLUMN_MULTIPLIER)
            cells[column] = column == COLUMN_EFFECT ? canonical_spelling(builder, cells[column])
                                                    : resolve_tag(builder, row->place, cells[column]);
    const char *pair = pair_key(builder, cells[COLUMN_EXISTING], cells[COLUMN_APPLIED]);
    if (!g_hash_table_contains(builder->pairs, pair))
        g_hash_table_insert(builder->pairs, (gpointer)pair, row);
}

/* The parent's first row of each identity, which is the one that a child's row changes. */
static GHashTable *rows_by_identity(const Rules *parent) {
    GHashTable *table = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    json_t *rows = parent ? json_object_get(parent->document, "reactions") : nullptr;
    if (json_is_object(rows))
        g_hash_table_insert(table, reaction_identity(rows), rows);
    for (size_t at = json_array_size(rows); at-- > 0;)
        g_hash_table_insert(table, reaction_identity(json_array_get(rows, at)), json_array_get(rows, at));
    return table;
}

static json_t *inherited_row(const PackBuilder *builder, const char *existing, const char *applied,
                             const char *reaction) {
    json_auto_t *row = json_pack("{ss ss ss}", "existing", existing, "applied", applied, "reaction", reaction);
    g_autofree char *identity = reaction_identity(row);
    return g_hash_table_lookup(builder->parent_rows, identity);
}

static bool is_symmetric(const PackBuilder *builder, json_t *row) {
    if (!row || !builder->parent)
        return false;
    json_t *own = json_object_get(row, "symmetric");
    json_t *defaults = json_object_get(builder->parent->document, "reaction_defaults");
    return json_is_true(own ? own : json_object_get(defaults, "symmetric"));
}

/* A symmetric row with its elements swapped, as a row of its own. */
static json_t *mirror_row(json_t *row) {
    json_t *mirror = json_copy(row);
    json_object_set(mirror, "existing", json_object_get(row, "applied"));
    json_object_set(mirror, "applied", json_object_get(row, "existing"));
    json_object_set_new(mirror, "symmetric", json_false());
    return mirror;
}

/* An unset cell removes the key from the parent's row. If the table has no such column, the key is kept. */
static void set_name(json_t *reaction, json_t *inherited, const char *key, const char *cell) {
    if (cell && *cell)
        json_object_set_new(reaction, key, json_string(cell));
    else if (cell && json_object_get(inherited, key))
        json_object_set_new(reaction, key, json_null());
}

/* A table's row covers one order of its elements. If it changes a symmetric row of the parent, the other order must
 * keep its old result. */
static void add_reaction(PackBuilder *builder, const TableRow *row) {
    const char *const *cells = row->cells;
    const char *existing = cells[COLUMN_EXISTING], *applied = cells[COLUMN_APPLIED], *tag = cells[COLUMN_REACTION];
    json_t *same = inherited_row(builder, existing, applied, tag);
    json_t *opposite = same ? nullptr : inherited_row(builder, applied, existing, tag);
    bool is_mirror = is_symmetric(builder, opposite);
    json_t *reaction = is_mirror ? mirror_row(opposite) : json_object(), *inherited = is_mirror ? opposite : same;
    set_name(reaction, nullptr, "description", cells[COLUMN_NAME]);
    set_name(reaction, nullptr, "existing", existing);
    set_name(reaction, nullptr, "applied", applied);
    set_name(reaction, nullptr, "reaction", tag);
    if (cells[COLUMN_MULTIPLIER] && *cells[COLUMN_MULTIPLIER])
        json_object_set_new(reaction, "damage_multiplier", json_real(row->multiplier));
    set_name(reaction, inherited, "effect", cells[COLUMN_EFFECT]);
    set_name(reaction, inherited, "cue", cells[COLUMN_CUE]);
    if (is_symmetric(builder, same ? same : reaction))
        json_object_set_new(reaction, "symmetric", json_false());
    json_array_append_new(builder->reactions, reaction);
    if (is_symmetric(builder, same) && !g_hash_table_contains(builder->pairs, pair_key(builder, applied, existing)))
        json_array_append_new(builder->reactions, mirror_row(same));
}

static void add_row(PackBuilder *builder, const TableRow *row) {
    const char *existing = row->cells[COLUMN_EXISTING], *applied = row->cells[COLUMN_APPLIED];
    const TableRow *first = g_hash_table_lookup(builder->pairs, pair_key(builder, existing, applied));
    if (first != row) {
        import_note(builder->importer, row->place, "left out, since %s already says what %s does to %s", first->place,
                    applied, existing);
        return;
    }
    add_element(builder, existing);
    add_element(builder, applied);
    if (row->cells[COLUMN_EFFECT] && *row->cells[COLUMN_EFFECT])
        add_effect(builder, row);
    add_reaction(builder, row);
}

static bool is_listed_element(const char *tag) {
    size_t root = strlen(ELEMENT_ROOT);
    return g_ascii_strncasecmp(tag, ELEMENT_ROOT, root) == 0 && !strchr(tag + root, '.');
}

/* A child's `tags` replace its parent's, so the parent's are copied first. */
static json_t *all_tags(PackBuilder *builder) {
    json_t *inherited = builder->parent ? json_object_get(builder->parent->document, "tags") : nullptr;
    json_t *tags = json_array();
    if (json_is_string(inherited))
        json_array_append(tags, inherited);
    else
        json_array_extend(tags, inherited);
    list_each (tag, &builder->importer->tags) {
        if (*tag && is_listed_element(*tag))
            add_element(builder, canonical_spelling(builder, *tag));
        if (*tag)
            json_array_append_new(tags, json_string(canonical_spelling(builder, *tag)));
    }
    return tags;
}

static json_t *object_values(json_t *object) {
    json_t *values = json_array(), *value;
    const char *key;
    json_object_foreach (object, key, value)
        json_array_append(values, value);
    return values;
}

static void set_unless_empty(json_t *pack, const char *key, json_t *value) {
    if (json_array_size(value) || json_object_size(value))
        json_object_set(pack, key, value);
    json_decref(value);
}

json_t *build_pack(Importer *importer, const char *name, const Rules *parent) {
    g_autoptr(GHashTable) spellings = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) pairs = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) effect_paths = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) parent_rows = rows_by_identity(parent);
    json_auto_t *elements = json_object();
    PackBuilder builder = {importer,
                           parent,
                           spellings,
                           pairs,
                           effect_paths,
                           parent_rows,
                           elements,
                           .reactions = json_array(),
                           .effects = json_object()};
    list_each (row, &importer->rows)
        resolve_row(&builder, row);
    list_each (row, &importer->rows)
        add_row(&builder, row);
    json_t *tags = all_tags(&builder);

    json_t *pack = json_pack("{ss ss* ss}", "name", name, "extends", parent ? parent->name : nullptr, "description",
                             "Imported from Unreal exports.");
    if (!parent && json_object_size(elements)) {
        json_object_set_new(pack, "element_defaults", json_pack("{si}", "duration", ASSUMED_ELEMENT_SECONDS));
        import_note(importer, name, "elements last %d s, since an export does not say: see element_defaults",
                    ASSUMED_ELEMENT_SECONDS);
    }
    set_unless_empty(pack, "elements", object_values(elements));
    set_unless_empty(pack, "reactions", builder.reactions);
    set_unless_empty(pack, "effects", builder.effects);
    if (!parent) {
        json_object_set_new(pack, "characters", json_object());
        import_note(importer, name, "there are no characters yet: add some, or take another pack's with --extends");
    }
    if (importer->tags.count)
        json_object_set(pack, "tags", tags);
    json_decref(tags);
    return pack;
}
