/* Lends compiled packs to matches, by name or by hash. */
#include "base/document.h"
#include "base/log.h"
#include "library/state.h"

typedef struct {
    PackHash hash;
    Pack *pack;
    int64_t users;
} LentPack;

Library *library_create(Runtime *runtime, Catalog *catalog) {
    Library *library = g_new(Library, 1);
    *library = (Library){runtime, catalog, g_hash_table_new_full(g_str_hash, g_str_equal, nullptr, g_free)};
    return library;
}

void library_destroy(Library *library) {
    g_hash_table_destroy(library->lent);
    list_free(&library->unreadable_uploads);
    g_free(library);
}

static Pack *lend_as(Library *library, const char *hash, Pack *pack) {
    LentPack *lent = g_hash_table_lookup(library->lent, hash);
    if (!lent) {
        lent = g_new(LentPack, 1);
        *lent = (LentPack){.pack = pack_acquire(pack)};
        g_strlcpy(lent->hash, hash, sizeof lent->hash);
        g_hash_table_insert(library->lent, lent->hash, lent);
    }
    lent->users++;
    return lent->pack;
}

static Pack *lend(Library *library, Pack *pack) {
    return lend_as(library, pack->hash, pack);
}

Pack *library_borrow_named(Library *library, const char *name, Problem *problem) {
    if (!upload_is_readable(library, name, problem))
        return nullptr;
    Pack *pack = catalog_find(library->catalog, name, nullptr);
    if (pack)
        return lend(library, pack);
    Suggestion suggestion = {.wanted = name};
    catalog_offer_names(library->catalog, &suggestion);
    refuse(problem, PROBLEM_UNKNOWN_NAME, "rules: unknown pack \"%s\"%s", name, suggestion_text(&suggestion));
    return nullptr;
}

Pack *pack_load(const char *name, Slice text) {
    Diagnostics faults = {};
    json_auto_t *document = document_parse(text, nullptr);
    Pack *pack = document ? pack_compile_stored(document, name, &faults) : nullptr;
    if (!pack)
        log_error("pack_damaged", "pack", name, "cause", faults.count > 0 ? faults.items[0] : "it is not JSON");
    diagnostics_free(&faults);
    return pack;
}

Pack *library_borrow_stored(Library *library, const char *hash, const LoadedMatches *loaded) {
    if (g_hash_table_contains(library->lent, hash))
        return lend_as(library, hash, nullptr);
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        list_each (pack, &library->catalog->layers[layer])
            if (strcmp((*pack)->hash, hash) == 0)
                return lend(library, *pack);
    GBytes *text = g_hash_table_lookup(loaded->packs, hash);
    Pack *pack = text ? pack_load(hash, (Slice){g_bytes_get_data(text, nullptr), g_bytes_get_size(text)}) : nullptr;
    if (!pack)
        return nullptr;
    g_strlcpy(pack->hash, hash, sizeof pack->hash);
    Pack *lent = lend(library, pack);
    pack_release(pack);
    return lent;
}

void library_give_back(Library *library, Pack *pack) {
    LentPack *lent = pack ? g_hash_table_lookup(library->lent, pack->hash) : nullptr;
    if (!lent || --lent->users > 0)
        return;
    g_hash_table_remove(library->lent, pack->hash);
    pack_release(pack);
}
