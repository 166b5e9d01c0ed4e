/* The backend's calls on packs. They are served one at a time, and each passes through jobs: the store is asked for
 * other nodes' changes; the pack is compiled or printed; the store is written. */
#include "library/state.h"

static void put_summary(Buffer *out, const Pack *pack, CatalogLayer layer) {
    static const char *const LAYERS[LAYER_COUNT] = {"shipped", "file", "uploaded"};
    const Rules *rules = pack->rules;
    put_separator(out);
    buffer_put(out, "{");
    put_member(out, "name", string, rules->name);
    put_member(out, "hash", string, pack->hash);
    put_member(out, "origin", string, LAYERS[layer]);
    put_member(out, "description", string, rules->description);
    buffer_put(out, "}");
}

static void list_packs(const Catalog *catalog, Buffer *out) {
    buffer_put(out, "{\"rules\":[");
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        list_each (pack, &catalog->layers[layer])
            if (catalog_find(catalog, (*pack)->rules->name, nullptr) == *pack)
                put_summary(out, *pack, layer);
    buffer_put(out, "]}");
}

static void refuse_faults(Call *call, const Diagnostics *faults) {
    refuse(&call->problem, PROBLEM_INVALID_PACK, "%s%s", faults->items[0], faults->count > 1 ? " (and more)" : "");
    put_key(&call->answer, "faults");
    buffer_put(&call->answer, "[");
    list_each (fault, faults) {
        put_separator(&call->answer);
        put_string(&call->answer, *fault);
    }
    buffer_put(&call->answer, "]");
}

typedef struct {
    StoreJob job;
    Library *library;
    Call *call;
    Uploads uploads;
    Pack *pack; /* to print or to store; nullptr to remove one */
    Catalog parents;
    Diagnostics faults;
    Buffer printed;
} PackJob;

static void submit(Library *library, PackJob job, bool (*run)(Job *, Store *), void (*done)(StoreJob *, bool),
                   JobFlags flags) {
    job.library = library;
    job.call = g_queue_peek_head(&library->calls);
    job.uploads = library_known_uploads(library);
    runtime_submit(library->runtime, g_memdup2(&job, sizeof job), run, done, flags);
}

static void begin_call(Library *library);

/* Where the store has failed, those that wait are not served either. */
static void end_call(Library *library, bool current) {
    if (current)
        runtime_answer(library->runtime, g_queue_pop_head(&library->calls));
    while (!current && library->calls.length > 0)
        runtime_answer_unavailable(library->runtime, g_queue_pop_head(&library->calls));
    if (library->calls.length > 0)
        begin_call(library);
}

static bool run_write(Job *job, Store *store) {
    PackJob *self = (PackJob *)job;
    return store_upload(store, self->call->pack_name, buffer_from(&self->call->body, 0),
                        self->pack ? buffer_from(&self->pack->text, 0) : slice_of("")) &&
           store_read_uploads(store, &self->uploads);
}

static void finish_write(StoreJob *job, bool current) {
    PackJob *self = (PackJob *)job;
    if (current)
        take_uploads(self->library, &self->uploads, self->pack, buffer_from(&self->call->body, 0));
    uploads_free(&self->uploads);
    library_discard(self->library, self->pack);
    end_call(self->library, current);
}

static bool run_compilation(Job *job, Store *) {
    PackJob *self = (PackJob *)job;
    const char *name = self->call->pack_name;
    self->pack = pack_parse((PackSource){name, buffer_from(&self->call->body, 0)}, &self->parents, &self->faults);
    if (self->pack && strcmp(self->pack->rules->name, name) != 0)
        list_add(&self->faults, g_strdup_printf("%s: name: is \"%s\", and must be the name in the path", name,
                                                self->pack->rules->name));
    catalog_free(&self->parents);
    return true;
}

static bool accept_upload(const Library *library, Call *call, const Pack *pack, const Diagnostics *faults) {
    if (faults->count > 0) {
        refuse_faults(call, faults);
        return false;
    }
    const Catalog uploaded = {.layers[LAYER_UPLOADED] = library->catalog->layers[LAYER_UPLOADED]};
    bool replacing = catalog_find(&uploaded, call->pack_name, nullptr);
    if (!replacing && uploaded.layers[LAYER_UPLOADED].count >= LIMIT_UPLOADED_PACKS)
        return refuse(&call->problem, PROBLEM_LIMIT, "the limit of %d uploaded packs is reached", LIMIT_UPLOADED_PACKS);
    call->status = replacing ? 200 : 201;
    put_summary(&call->answer, pack, LAYER_UPLOADED);
    return true;
}

static void finish_compilation(StoreJob *job, bool current) {
    PackJob *self = (PackJob *)job;
    if (current && accept_upload(self->library, self->call, self->pack, &self->faults)) {
        submit(self->library, (PackJob){.pack = self->pack}, run_write, finish_write, JOB_READS);
    } else {
        library_discard(self->library, self->pack);
        end_call(self->library, current);
    }
    diagnostics_free(&self->faults);
}

/* A copy, since the catalog may change meanwhile. A pack that takes the name of the one that it extends builds on that
 * one, not on its own last version. */
static Catalog parents_for(const Catalog *catalog, const char *name) {
    Catalog parents = {};
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        list_each (pack, &catalog->layers[layer])
            if (layer != LAYER_UPLOADED || strcmp((*pack)->rules->name, name) != 0)
                list_add(&parents.layers[layer], pack_acquire(*pack));
    return parents;
}

static bool run_printing(Job *job, Store *) {
    PackJob *self = (PackJob *)job;
    put_json(&self->printed, self->call->merged ? self->pack->rules->document : self->pack->source,
             JSON_REAL_PRECISION(15));
    pack_release(self->pack);
    return true;
}

static void finish_printing(StoreJob *job, bool current) {
    PackJob *self = (PackJob *)job;
    buffer_put_slice(&self->call->answer, buffer_from(&self->printed, 0));
    list_free(&self->printed);
    end_call(self->library, current);
}

/* Gives whether the call has gone on to another job. */
static bool carry_out(Library *library, Call *call) {
    const char *name = call->pack_name;
    if (call->kind == CALL_PUT_PACK) {
        submit(library, (PackJob){.parents = parents_for(library->catalog, name)}, run_compilation, finish_compilation,
               JOB_COMPUTES);
        return true;
    }
    if (!upload_is_usable(library, name, &call->problem))
        return false;
    if (call->kind == CALL_LIST_PACKS) {
        list_packs(library->catalog, &call->answer);
        return false;
    }
    CatalogLayer layer = LAYER_SHIPPED;
    Pack *pack = catalog_find(library->catalog, name, &layer);
    if (!pack)
        return refuse(&call->problem, PROBLEM_NOT_FOUND, "there is no pack \"%s\"", name);
    if (call->kind == CALL_READ_PACK) {
        submit(library, (PackJob){.pack = pack_acquire(pack)}, run_printing, finish_printing, JOB_COMPUTES);
        return true;
    }
    if (layer != LAYER_UPLOADED)
        return refuse(&call->problem, PROBLEM_NOT_FOUND, "\"%s\" is not an uploaded pack", name);
    put_summary(&call->answer, pack, layer);
    submit(library, (PackJob){}, run_write, finish_write, JOB_READS);
    return true;
}

void resume_pack_call(Library *library, bool current) {
    if (!library->call_awaits_packs || (current && library_is_compiling(library, nullptr)))
        return;
    library->call_awaits_packs = false;
    if (!current || !carry_out(library, g_queue_peek_head(&library->calls)))
        end_call(library, current);
}

static bool run_refresh(Job *job, Store *store) {
    return store_read_uploads(store, &((PackJob *)job)->uploads);
}

static void finish_refresh(StoreJob *job, bool current) {
    PackJob *self = (PackJob *)job;
    if (current)
        library_take_uploads(self->library, &self->uploads);
    uploads_free(&self->uploads);
    self->library->call_awaits_packs = true;
    resume_pack_call(self->library, current);
}

static void begin_call(Library *library) {
    submit(library, (PackJob){}, run_refresh, finish_refresh, JOB_READS);
}

void library_serve(Library *library, Call *call) {
    g_queue_push_tail(&library->calls, call);
    if (library->calls.length == 1)
        begin_call(library);
}
