#include "rules/pack.h"

#include "base/document.h"

json_t *pack_document(PackSource source, Diagnostics *faults) {
    json_error_t error;
    if (source.text.length > LIMIT_PACK_BYTES) {
        list_add(faults,
                 diagnostic_format("%s: top level: exceeds the limit of %d bytes", source.file, LIMIT_PACK_BYTES));
        return nullptr;
    }
    json_t *document = document_parse(source.text, &error);
    if (!document)
        list_add(faults,
                 diagnostic_format("%s: line %d, column %d: %s", source.file, error.line, error.column, error.text));
    return document;
}

static Pack *pack_create(Rules *rules, json_t *document, bool stored) {
    if (!rules)
        return nullptr;
    Pack *pack = g_atomic_rc_box_new0(Pack);
    pack->rules = rules;
    pack->source = json_incref(document);
    /* A stored pack keeps its text, and so its hash, though `rules->document` may have been migrated. */
    put_json(&pack->text, stored ? document : rules->document, 0);
    g_autofree char *hash =
        g_compute_checksum_for_string(G_CHECKSUM_SHA256, pack->text.items, (gssize)pack->text.count);
    g_strlcpy(pack->hash, hash, sizeof pack->hash);
    return pack;
}

Pack *pack_compile(json_t *document, const char *file, ParentFinder *find_parent, void *context, Diagnostics *faults) {
    return pack_create(rules_compile(document, file, find_parent, context, faults), document, false);
}

Pack *pack_compile_stored(json_t *document, const char *file, Diagnostics *faults) {
    return pack_create(rules_compile_stored(document, file, faults), document, true);
}

Pack *pack_parse(PackSource source, const Catalog *parents, Diagnostics *faults) {
    json_auto_t *document = pack_document(source, faults);
    return document
               ? pack_compile(document, source.file, parents ? catalog_find_parent : nullptr, (void *)parents, faults)
               : nullptr;
}

Pack *pack_acquire(Pack *pack) {
    return g_atomic_rc_box_acquire(pack);
}

static void pack_clear(void *data) {
    Pack *pack = data;
    rules_free(pack->rules);
    json_decref(pack->source);
    list_free(&pack->text);
}

void pack_release(Pack *pack) {
    if (pack)
        g_atomic_rc_box_release_full(pack, pack_clear);
}

void packs_release(Packs *packs) {
    list_each (pack, packs)
        pack_release(*pack);
    list_free(packs);
}
