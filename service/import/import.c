/* Detects each file's format, reads it, and checks that the resulting pack compiles. */
#include "import/importer.h"

#include "base/document.h"

const char *importer_format(Importer *importer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert(importer->texts, text);
}

const char *importer_lowercase(Importer *importer, const char *text) {
    g_autofree char *lowercase = g_ascii_strdown(text, -1);
    return g_string_chunk_insert(importer->texts, lowercase);
}

G_GNUC_PRINTF(3, 0) static void report(Diagnostics *lines, const char *place, const char *format, va_list arguments) {
    if (lines->count == LIMIT_PACK_FAULTS)
        list_add(lines, g_strdup("and more"));
    if (lines->count > LIMIT_PACK_FAULTS)
        return;
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    list_add(lines, diagnostic_format("%s: %s", place, cause));
}

void import_fault(Importer *importer, const char *place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(&importer->result->faults, place, format, arguments);
    va_end(arguments);
}

void import_note(Importer *importer, const char *place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(&importer->result->notes, place, format, arguments);
    va_end(arguments);
}

static void normalize_line_ends(char *text) {
    char *out = text;
    for (; *text; text++)
        if (text[0] != '\r' || text[1] != '\n')
            *out++ = *text == '\r' ? '\n' : *text;
    *out = '\0';
}

static bool matches(const char *text, const char *pattern) {
    return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

/* The format is detected from the content, since a file may come through a pipe or be saved as .txt. */
static void read_file(Importer *importer, PackSource source) {
    if (source.text.length > LIMIT_IMPORT_BYTES) {
        import_fault(importer, source.file, "exceeds the limit of %d bytes", LIMIT_IMPORT_BYTES);
        return;
    }
    g_autofree char *text = document_decode(source.text);
    if (!text) {
        import_fault(importer, source.file, NOT_TEXT ": export it as JSON or CSV, or save it as \"CSV UTF-8\"");
        return;
    }
    normalize_line_ends(text);
    if (matches(text, "\\A\\s*+\\z"))
        import_fault(importer, source.file, "the file is empty");
    else if (matches(text, "(?m)\\A\\s*+(\\{|\\[\\s*+[]{])|^\\[$"))
        read_json_table(importer, source.file, text);
    else if (matches(text, "(?im)^[ \\t]*+(\\[/Script/|[-+.!]?GameplayTag(List|Redirects)[ \\t]*+=)"))
        read_tag_list(importer, source.file, text);
    else
        read_csv_table(importer, source.file, text);
}

static void write_pack(Importer *importer, const ImportRequest *request, const Pack *parent) {
    ImportResult *result = importer->result;
    json_auto_t *document = build_pack(importer, request->name, parent ? parent->rules : nullptr);
    const size_t flags = JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15);
    list_reserve(&result->pack, json_dumpb(document, nullptr, 0, flags));
    result->pack.count = json_dumpb(document, result->pack.items, result->pack.capacity, flags);
    buffer_put(&result->pack, "\n");
    Pack *pack =
        pack_parse((PackSource){request->name, buffer_from(&result->pack, 0)}, request->catalog, &result->faults);
    if (!pack)
        list_free(&result->pack);
    pack_release(pack);
}

static const Pack *find_parent(Importer *importer, const ImportRequest *request) {
    const Pack *parent = catalog_find(request->catalog, request->extends, nullptr);
    if (parent)
        return parent;
    Suggestion suggestion = {.wanted = request->extends};
    catalog_offer_names(request->catalog, &suggestion);
    import_fault(importer, "--extends", "cannot extend \"%s\": there is no such pack%s", request->extends,
                 suggestion_text(&suggestion));
    return nullptr;
}

ImportResult import_unreal(const ImportRequest *request) {
    ImportResult result = {};
    Importer importer = {.result = &result,
                         .texts = g_string_chunk_new(4096),
                         .tag_positions = g_hash_table_new(g_str_hash, g_str_equal),
                         .redirects = g_hash_table_new(g_str_hash, g_str_equal)};
    if (!is_id(request->name))
        import_fault(&importer, "--name", "must be " ID_FORM);
    const Pack *parent = request->extends ? find_parent(&importer, request) : nullptr;
    for (size_t i = 0; i < request->file_count; i++)
        read_file(&importer, request->files[i]);
    if (!result.faults.count && !importer.rows.count && !importer.tags.count)
        import_fault(&importer, request->name, "the files hold no reactions and no tags");
    if (!result.faults.count)
        write_pack(&importer, request, parent);
    g_hash_table_destroy(importer.tag_positions);
    g_hash_table_destroy(importer.redirects);
    g_string_chunk_free(importer.texts);
    list_free(&importer.rows);
    list_free(&importer.tags);
    return result;
}

void import_result_free(ImportResult *imported) {
    list_free(&imported->pack);
    diagnostics_free(&imported->faults);
    diagnostics_free(&imported->notes);
    diagnostics_free(&imported->undefined_effects);
}
