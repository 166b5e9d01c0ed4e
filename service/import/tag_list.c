/* Gameplay tag lists: DefaultGameplayTags.ini, and the files of Config/Tags. */
#include "import/importer.h"

#include <ini.h>

constexpr int MAX_REDIRECTS = 16;

typedef struct {
    Importer *importer;
    const char *file;
    size_t first_tag; /* of this file */
    bool has_entries;
} ListReader;

static size_t place_of(Importer *importer, const char *tag) {
    g_autofree char *folded = g_ascii_strdown(tag, -1);
    size_t place = GPOINTER_TO_SIZE(g_hash_table_lookup(importer->tag_places, folded));
    return place && importer->tags.items[place - 1] ? place : 0;
}

const char *listed_tag(Importer *importer, const char *tag) {
    size_t place = place_of(importer, tag);
    return place ? importer->tags.items[place - 1] : nullptr;
}

const char *redirected_tag(Importer *importer, const char *tag) {
    for (int hops = 0; hops < MAX_REDIRECTS; hops++) {
        const char *next = g_hash_table_lookup(importer->redirects, importer_folded(importer, tag));
        if (!next)
            break;
        tag = next;
    }
    return tag;
}

static void read_tag(ListReader *reader, char sign, const char *entry) {
    Importer *importer = reader->importer;
    g_autofree char *tag = unreal_member(entry, "Tag");
    if (!tag) {
        import_fault(importer, reader->file, "GameplayTagList=%.200s: must look like (Tag=\"A.B\")", entry);
        return;
    }
    size_t place = place_of(importer, tag);
    if (sign == '-') {
        if (place)
            importer->tags.items[place - 1] = nullptr;
    } else if (!is_tag(tag)) {
        import_note(importer, reader->file, "\"%.200s\" is left out, since it is not " TAG_FORM, tag);
    } else if (!place) {
        list_add(&importer->tags, g_string_chunk_insert(importer->texts, tag));
        g_hash_table_insert(importer->tag_places, (gpointer)importer_folded(importer, tag),
                            GSIZE_TO_POINTER(importer->tags.count));
    }
}

static void read_redirect(ListReader *reader, char sign, const char *entry) {
    Importer *importer = reader->importer;
    g_autofree char *old = unreal_member(entry, "OldTagName");
    g_autofree char *new = unreal_member(entry, "NewTagName");
    if (!old || !new || !is_tag(new))
        import_note(importer, reader->file, "the redirect %.200s is left out, since it names no new tag", entry);
    else if (sign == '-')
        g_hash_table_remove(importer->redirects, importer_folded(importer, old));
    else
        g_hash_table_insert(importer->redirects, (gpointer)importer_folded(importer, old),
                            g_string_chunk_insert(importer->texts, new));
}

/* Each file has an array of its own, so others' tags stay. */
static void clear_tags(ListReader *reader) {
    for (; reader->first_tag < reader->importer->tags.count; reader->first_tag++)
        reader->importer->tags.items[reader->first_tag] = nullptr;
}

static int on_entry(void *data, G_GNUC_UNUSED const char *section, const char *key, const char *value) {
    ListReader *reader = data;
    char sign = *key && strchr("+-.!", *key) ? *key++ : '+';
    bool is_list = g_ascii_strcasecmp(key, "GameplayTagList") == 0;
    bool is_redirect = g_ascii_strcasecmp(key, "GameplayTagRedirects") == 0;
    reader->has_entries |= is_list || is_redirect;
    if (is_list && sign == '!')
        clear_tags(reader);
    else if (is_list)
        read_tag(reader, sign, value ? value : "");
    else if (is_redirect && sign != '!')
        read_redirect(reader, sign, value ? value : "");
    return 1;
}

void read_tag_list(Importer *importer, const char *file, const char *text) {
    /* Comments on tags are long and hold semicolons, and lines may be indented or be `//` remarks. */
    ini_use_stack = ini_allow_multiline = ini_allow_inline_comments = false;
    ini_allow_realloc = ini_allow_no_value = true;
    ini_max_line = 2 * LIMIT_IMPORT_BYTES;
    ListReader reader = {importer, file, importer->tags.count};
    int line = ini_parse_string(text, on_entry, &reader);
    if (line)
        import_fault(importer, file, "line %d: a section's name has no closing bracket", line);
    else if (!reader.has_entries)
        import_note(importer, file, "holds no GameplayTagList entries");
}
