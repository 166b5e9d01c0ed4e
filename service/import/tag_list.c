/* Gameplay tag lists: DefaultGameplayTags.ini, and the files of Config/Tags. */
#include "import/importer.h"

#include <ini.h>

constexpr int MAX_REDIRECTS = 16;

typedef struct {
    Importer *importer;
    const char *file;
    size_t first_tag; /* of this file */
    bool has_entries;
} TagListReader;

/* From 1, or 0 if the tag is not listed. */
static size_t tag_position(Importer *importer, const char *tag) {
    g_autofree char *lowercase = g_ascii_strdown(tag, -1);
    size_t position = GPOINTER_TO_SIZE(g_hash_table_lookup(importer->tag_positions, lowercase));
    return position && importer->tags.items[position - 1] ? position : 0;
}

const char *find_listed_tag(Importer *importer, const char *tag) {
    size_t position = tag_position(importer, tag);
    return position ? importer->tags.items[position - 1] : nullptr;
}

const char *follow_redirects(Importer *importer, const char *tag) {
    for (int hops = 0; hops < MAX_REDIRECTS; hops++) {
        const char *next = g_hash_table_lookup(importer->redirects, importer_lowercase(importer, tag));
        if (!next)
            break;
        tag = next;
    }
    return tag;
}

static void read_tag(TagListReader *reader, char sign, const char *entry) {
    Importer *importer = reader->importer;
    g_autofree char *tag = unreal_member(entry, "Tag");
    if (!tag) {
        import_fault(importer, reader->file, "GameplayTagList=%.200s: must look like (Tag=\"A.B\")", entry);
        return;
    }
    size_t position = tag_position(importer, tag);
    if (sign == '-') {
        if (position)
            importer->tags.items[position - 1] = nullptr;
    } else if (!is_tag(tag)) {
        import_note(importer, reader->file, "\"%.200s\" is left out, since it is not " TAG_FORM, tag);
    } else if (!position) {
        list_add(&importer->tags, g_string_chunk_insert(importer->texts, tag));
        g_hash_table_insert(importer->tag_positions, (gpointer)importer_lowercase(importer, tag),
                            GSIZE_TO_POINTER(importer->tags.count));
    }
}

static void read_redirect(TagListReader *reader, char sign, const char *entry) {
    Importer *importer = reader->importer;
    g_autofree char *old = unreal_member(entry, "OldTagName");
    g_autofree char *new = unreal_member(entry, "NewTagName");
    if (!old || !new || !is_tag(new))
        import_note(importer, reader->file, "the redirect %.200s is left out, since it names no new tag", entry);
    else if (sign == '-')
        g_hash_table_remove(importer->redirects, importer_lowercase(importer, old));
    else
        g_hash_table_insert(importer->redirects, (gpointer)importer_lowercase(importer, old),
                            g_string_chunk_insert(importer->texts, new));
}

/* `!GameplayTagList` clears only the tags of its own file. */
static void clear_tags(TagListReader *reader) {
    for (; reader->first_tag < reader->importer->tags.count; reader->first_tag++)
        reader->importer->tags.items[reader->first_tag] = nullptr;
}

static int on_entry(void *data, G_GNUC_UNUSED const char *section, const char *key, const char *value) {
    TagListReader *reader = data;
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
    TagListReader reader = {importer, file, importer->tags.count};
    int line = ini_parse_string(text, on_entry, &reader);
    if (line)
        import_fault(importer, file, "line %d: a section's name has no closing bracket", line);
    else if (!reader.has_entries)
        import_note(importer, file, "holds no GameplayTagList entries");
}
