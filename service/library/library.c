/* Lends compiled packs to matches, by name or by hash. */
#include "base/document.h"
#include "base/log.h"
#include "library/state.h"

Library *library_create(Runtime *runtime, Catalog *catalog) {
    Library *library = g_new(Library, 1);
    *library = (Library){runtime, catalog, g_hash_table_new_full(g_str_hash, g_str_equal, nullptr, g_free)};
    return library;
}

void library_destroy(Library *library) {
    g_hash_table_destroy(library->loans);
    list_free(&library->unusable_uploads);
    g_free(library);
}

typedef struct {
    StoreJob job;
    Packs packs;
} Discard;

static bool run_discard(Job *job, Store *) {
    packs_release(&((Discard *)job)->packs);
    return true;
}

static void finish_discard(StoreJob *, bool) {}

void library_discard_all(Library *library, Packs packs) {
    if (packs.count == 0 || library->runtime->stopping) {
        packs_release(&packs);
        return;
    }
    Discard *discard = g_new(Discard, 1);
    discard->packs = packs;
    runtime_submit(library->runtime, &discard->job, run_discard, finish_discard, JOB_COMPUTES);
}

void library_discard(Library *library, Pack *pack) {
    Packs packs = {};
    if (pack)
        list_add(&packs, pack);
    library_discard_all(library, packs);
}

/* `pack` may be nullptr. */
static PackLoan *lend(Library *library, const char *hash, Pack *pack) {
    PackLoan *loan = g_hash_table_lookup(library->loans, hash);
    if (!loan) {
        loan = g_new0(PackLoan, 1);
        g_strlcpy(loan->hash, hash, sizeof loan->hash);
        g_hash_table_insert(library->loans, loan->hash, loan);
    }
    if (pack && !loan->pack)
        loan->pack = pack_acquire(pack);
    loan->users++;
    return loan;
}

void library_give_back(Library *library, PackLoan *loan) {
    if (!loan || --loan->users > 0)
        return;
    library_discard(library, loan->pack);
    g_hash_table_remove(library->loans, loan->hash);
}

PackLoan *library_borrow_named(Library *library, const char *name, Problem *problem) {
    if (!upload_is_usable(library, name, problem))
        return nullptr;
    Pack *pack = catalog_find(library->catalog, name, nullptr);
    if (pack)
        return lend(library, pack->hash, pack);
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

typedef struct {
    StoreJob job;
    Library *library;
    PackLoan *loan;
    GBytes *text;
    Pack *pack;
} StoredCompilation;

static bool run_compilation(Job *job, Store *) {
    StoredCompilation *self = (StoredCompilation *)job;
    self->pack =
        pack_load(self->loan->hash, (Slice){g_bytes_get_data(self->text, nullptr), g_bytes_get_size(self->text)});
    if (self->pack)
        g_strlcpy(self->pack->hash, self->loan->hash, sizeof self->pack->hash);
    return true;
}

static void finish_compilation(StoreJob *job, bool) {
    StoredCompilation *self = (StoredCompilation *)job;
    self->loan->compiling = false;
    self->loan->damaged = !self->pack;
    if (self->loan->pack)
        library_discard(self->library, self->pack);
    else
        self->loan->pack = self->pack;
    library_give_back(self->library, self->loan);
    g_bytes_unref(self->text);
}

static Pack *find_by_hash(const Catalog *catalog, const char *hash) {
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        list_each (pack, &catalog->layers[layer])
            if (strcmp((*pack)->hash, hash) == 0)
                return *pack;
    return nullptr;
}

PackLoan *library_borrow_stored(Library *library, const char *hash, const LoadedMatches *loaded) {
    PackLoan *loan = lend(library, hash, find_by_hash(library->catalog, hash));
    GBytes *text = g_hash_table_lookup(loaded->packs, hash);
    if (loan->pack || loan->compiling || loan->damaged || !text)
        return loan;
    loan->compiling = true;
    StoredCompilation *compilation = g_new(StoredCompilation, 1);
    *compilation = (StoredCompilation){.library = library, lend(library, hash, nullptr), g_bytes_ref(text)};
    /* Players are waiting for it, so it goes before uploads. */
    runtime_submit(library->runtime, &compilation->job, run_compilation, finish_compilation, JOB_COMPUTES | JOB_URGENT);
    return loan;
}
