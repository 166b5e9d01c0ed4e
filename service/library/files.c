/* Reads the packs in files again. */
#include "base/log.h"
#include "library/state.h"

typedef struct {
    StoreJob job;
    Library *library;
    char *const *paths;
    Catalog catalog; /* borrows the shipped packs, which never change */
    Diagnostics faults;
} Reload;

static bool run_reload(Job *job, Store *) {
    Reload *reload = (Reload *)job;
    catalog_load_files(&reload->catalog, reload->paths, &reload->faults);
    return true;
}

static void finish_reload(StoreJob *job, bool current) {
    Reload *reload = (Reload *)job;
    Library *library = reload->library;
    if (reload->faults.count == 0) {
        library_discard_all(library, library->catalog->layers[LAYER_FILES]);
        library->catalog->layers[LAYER_FILES] = reload->catalog.layers[LAYER_FILES];
        log_info("packs_reloaded");
    }
    list_each (fault, &reload->faults)
        log_error("packs_not_reloaded", "fault", *fault);
    diagnostics_free(&reload->faults);
    library->reloads--;
    resume_pack_call(library, current);
}

void library_reload_files(Library *library, char *const *paths) {
    Reload *reload = g_new(Reload, 1);
    *reload = (Reload){.library = library, paths, {.layers[LAYER_SHIPPED] = library->catalog->layers[LAYER_SHIPPED]}};
    library->reloads++;
    runtime_submit(library->runtime, &reload->job, run_reload, finish_reload, JOB_COMPUTES);
}
