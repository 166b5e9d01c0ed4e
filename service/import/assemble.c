/* Makes a pack of the rows and tags that were read. */
#include "import/importer.h"

#define ELEMENT_ROOT "Element."
constexpr int ASSUMED_ELEMENT_SECONDS = 10;

typedef struct {
    Importer *importer;
    const Rules *parent;
    GHashTable *spellings;    /* a folded tag -> as the pack writes it */
    GHashTable *pairs;        /* the two elements of a row -> the first such row */
    GHashTable *effect_paths; /* an effect -> the class that it stands for */
    GHashTable *parent_rows;  /* a reaction row's identity -> the row */
    json_t *elements, *reactions, *effects;
} Assembly;

static const Tag *inherited_tag(const Assembly *assembly, const char *name) {
    TagId tag = assembly->parent ? rules_find_tag(assembly->parent, name) : TAG_NONE;
    return tag ? &assembly->parent->tags.items[tag] : nullptr;
}

/* One spelling for each tag, since events show it: the parent's, else a tag list's, else the first. */
static const char *spelled(Assembly *assembly, const char *name) {
    const char *folded = importer_folded(assembly->importer, name);
    const char *known = g_hash_table_lookup(assembly->spellings, folded);
    if (known)
        return known;
    const Tag *inherited = inherited_tag(assembly, name);
    const char *listed = listed_tag(assembly->importer, name);
    name = inherited ? inherited->name : listed ? listed : name;
    g_hash_table_insert(assembly->spellings, (gpointer)folded, (gpointer)name);
    return name;
}

static const char *resolved_tag(Assembly *assembly, const char *place, const char *written) {
    Importer *importer = assembly->importer;
    const char *tag = redirected_tag(importer, written);
    bool is_new =
        !g_hash_table_contains(assembly->spellings, importer_folded(importer, tag)) && !inherited_tag(assembly, tag);
    if (is_new && importer->tags.count && !listed_tag(importer, tag))
        import_note(importer, place, "\"%s\" is in no tag list: check its spelling", tag);
    return spelled(assembly, tag);
}

static void add_element(Assembly *assembly, const char *tag) {
    const Tag *inherited = inherited_tag(assembly, tag);
    if (!inherited || !inherited->elements)
        json_object_set_new(assembly->elements, tag, json_pack("{ss}", "tag", tag));
}

static void add_effect(Assembly *assembly, const TableRow *row) {
    Importer *importer = assembly->importer;
    const char *name = row->cells[COLUMN_EFFECT];
    const Tag *inherited = inherited_tag(assembly, name);
    const char *earlier = g_hash_table_lookup(assembly->effect_paths, name);
    if (earlier && g_ascii_strcasecmp(earlier, row->effect_path) != 0)
        import_note(importer, row->place, "%.200s and %.200s both become the effect %s", earlier, row->effect_path,
                    name);
    if (earlier)
        return;
    g_hash_table_insert(assembly->effect_paths, (gpointer)name, (gpointer)row->effect_path);
    if (inherited && inherited->effect >= 0)
        return;
    json_object_set_new(assembly->effects, name,
                        json_pack("{ss}", "description", "Not defined yet: an export holds only the effect's name."));
    list_add(&importer->result->undefined_effects, g_strdup(name));
}

static const char *pair_key(Assembly *assembly, const char *existing, const char *applied) {
    return importer_format(assembly->importer, "%s %s", existing, applied);
}

static void resolve_row(Assembly *assembly, TableRow *row) {
    const char **cells = row->cells;
    for (Column column = 0; column < COLUMN_NAME; column++)
        if (cells[column] && *cells[column] && column != COLUMN_MULTIPLIER)
            cells[column] = column == COLUMN_EFFECT ? spelled(assembly, cells[column])
                                                    : resolved_tag(assembly, row->place, cells[column]);
    const char *pair = pair_key(assembly, cells[COLUMN_EXISTING], cells[COLUMN_APPLIED]);
    if (!g_hash_table_contains(assembly->pairs, pair))
        g_hash_table_insert(assembly->pairs, (gpointer)pair, row);
}

/* The first of each identity, which is the one that a child's row changes. */
static GHashTable *rows_by_identity(const Rules *parent) {
    GHashTable *table = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    json_t *rows = parent ? json_object_get(parent->document, "reactions") : nullptr;
    if (json_is_object(rows))
        g_hash_table_insert(table, reaction_identity(rows), rows);
    for (size_t at = json_array_size(rows); at-- > 0;)
        g_hash_table_insert(table, reaction_identity(json_array_get(rows, at)), json_array_get(rows, at));
    return table;
}

static json_t *inherited_row(const Assembly *assembly, const char *existing, const char *applied,
                             const char *reaction) {
    json_auto_t *row = json_pack("{ss ss ss}", "existing", existing, "applied", applied, "reaction", reaction);
    g_autofree char *identity = reaction_identity(row);
    return g_hash_table_lookup(assembly->parent_rows, identity);
}

static bool is_symmetric(const Assembly *assembly, json_t *row) {
    if (!row || !assembly->parent)
        return false;
    json_t *own = json_object_get(row, "symmetric");
    json_t *defaults = json_object_get(assembly->parent->document, "reaction_defaults");
    return json_is_true(own ? own : json_object_get(defaults, "symmetric"));
}

/* The other order of a symmetric row, as a row of its own. */
static json_t *mirrored(json_t *row) {
    json_t *mirror = json_copy(row);
    json_object_set(mirror, "existing", json_object_get(row, "applied"));
    json_object_set(mirror, "applied", json_object_get(row, "existing"));
    json_object_set_new(mirror, "symmetric", json_false());
    return mirror;
}

/* An unset cell takes away what the parent's row has, and a column that the table lacks leaves it. */
static void set_name(json_t *reaction, json_t *inherited, const char *key, const char *cell) {
    if (cell && *cell)
        json_object_set_new(reaction, key, json_string(cell));
    else if (cell && json_object_get(inherited, key))
        json_object_set_new(reaction, key, json_null());
}

/* A table's row speaks of one order alone, so the other order of a parent's symmetric row must stay as it is. */
static void add_reaction(Assembly *assembly, const TableRow *row) {
    const char *const *cells = row->cells;
    const char *existing = cells[COLUMN_EXISTING], *applied = cells[COLUMN_APPLIED], *tag = cells[COLUMN_REACTION];
    json_t *same = inherited_row(assembly, existing, applied, tag);
    json_t *opposite = same ? nullptr : inherited_row(assembly, applied, existing, tag);
    bool is_mirror = is_symmetric(assembly, opposite);
    json_t *reaction = is_mirror ? mirrored(opposite) : json_object(), *inherited = is_mirror ? opposite : same;
    set_name(reaction, nullptr, "description", cells[COLUMN_NAME]);
    set_name(reaction, nullptr, "existing", existing);
    set_name(reaction, nullptr, "applied", applied);
    set_name(reaction, nullptr, "reaction", tag);
    if (cells[COLUMN_MULTIPLIER] && *cells[COLUMN_MULTIPLIER])
        json_object_set_new(reaction, "damage_multiplier", json_real(row->multiplier));
    set_name(reaction, inherited, "effect", cells[COLUMN_EFFECT]);
    set_name(reaction, inherited, "cue", cells[COLUMN_CUE]);
    if (is_symmetric(assembly, same ? same : reaction))
        json_object_set_new(reaction, "symmetric", json_false());
    json_array_append_new(assembly->reactions, reaction);
    if (is_symmetric(assembly, same) && !g_hash_table_contains(assembly->pairs, pair_key(assembly, applied, existing)))
        json_array_append_new(assembly->reactions, mirrored(same));
}

static void add_row(Assembly *assembly, const TableRow *row) {
    const char *existing = row->cells[COLUMN_EXISTING], *applied = row->cells[COLUMN_APPLIED];
    const TableRow *first = g_hash_table_lookup(assembly->pairs, pair_key(assembly, existing, applied));
    if (first != row) {
        import_note(assembly->importer, row->place, "left out, since %s already says what %s does to %s", first->place,
                    applied, existing);
        return;
    }
    add_element(assembly, existing);
    add_element(assembly, applied);
    if (row->cells[COLUMN_EFFECT] && *row->cells[COLUMN_EFFECT])
        add_effect(assembly, row);
    add_reaction(assembly, row);
}

static bool is_listed_element(const char *tag) {
    size_t root = strlen(ELEMENT_ROOT);
    return g_ascii_strncasecmp(tag, ELEMENT_ROOT, root) == 0 && !strchr(tag + root, '.');
}

/* A child's list replaces its parent's, so it starts from that. */
static json_t *all_tags(Assembly *assembly) {
    json_t *inherited = assembly->parent ? json_object_get(assembly->parent->document, "tags") : nullptr;
    json_t *tags = json_array();
    if (json_is_string(inherited))
        json_array_append(tags, inherited);
    else
        json_array_extend(tags, inherited);
    list_each (tag, &assembly->importer->tags) {
        if (*tag && is_listed_element(*tag))
            add_element(assembly, spelled(assembly, *tag));
        if (*tag)
            json_array_append_new(tags, json_string(spelled(assembly, *tag)));
    }
    return tags;
}

static json_t *values_of(json_t *object) {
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

json_t *assemble_pack(Importer *importer, const char *name, const Rules *parent) {
    g_autoptr(GHashTable) spellings = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) pairs = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) effect_paths = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) parent_rows = rows_by_identity(parent);
    json_auto_t *elements = json_object();
    Assembly assembly = {importer,
                         parent,
                         spellings,
                         pairs,
                         effect_paths,
                         parent_rows,
                         elements,
                         .reactions = json_array(),
                         .effects = json_object()};
    list_each (row, &importer->rows)
        resolve_row(&assembly, row);
    list_each (row, &importer->rows)
        add_row(&assembly, row);
    json_t *tags = all_tags(&assembly);

    json_t *pack = json_pack("{ss ss* ss}", "name", name, "extends", parent ? parent->name : nullptr, "description",
                             "Imported from Unreal exports.");
    if (!parent && json_object_size(elements)) {
        json_object_set_new(pack, "element_defaults", json_pack("{si}", "duration", ASSUMED_ELEMENT_SECONDS));
        import_note(importer, name, "elements last %d s, since an export does not say: see element_defaults",
                    ASSUMED_ELEMENT_SECONDS);
    }
    set_unless_empty(pack, "elements", values_of(elements));
    set_unless_empty(pack, "reactions", assembly.reactions);
    set_unless_empty(pack, "effects", assembly.effects);
    if (!parent) {
        json_object_set_new(pack, "characters", json_object());
        import_note(importer, name, "there are no characters yet: add some, or take another pack's with --extends");
    }
    if (importer->tags.count)
        json_object_set(pack, "tags", tags);
    json_decref(tags);
    return pack;
}
