/* The backend's calls on packs, and this node's copy of what it has uploaded. */
#include "base/document.h"
#include "base/log.h"
#include "library/state.h"

static Pack *compile_upload(const Upload *upload) {
    if (upload->damaged)
        log_error("pack_damaged", "pack", upload->name, "cause", "its checksum is wrong; upload it again");
    Pack *pack = upload->damaged || upload->newer ? nullptr : pack_load(upload->name, buffer_from(&upload->text, 0));
    if (pack) {
        json_decref(pack->source);
        pack->source = document_parse(buffer_from(&upload->source, 0), nullptr);
    }
    return pack;
}

Uploads library_known_uploads(const Library *library) {
    return (Uploads){library->uploads_version};
}

void library_take_uploads(Library *library, Uploads *uploads) {
    if (!uploads->changed || uploads->version <= library->uploads_version)
        return;
    Catalog before = {.layers[LAYER_UPLOADED] = library->catalog->layers[LAYER_UPLOADED]};
    memset(&library->catalog->layers[LAYER_UPLOADED], 0, sizeof library->catalog->layers[LAYER_UPLOADED]);
    library->unreadable_uploads.count = 0;
    list_each (upload, &uploads->all) {
        Pack *kept = catalog_find(&before, upload->name, nullptr);
        Pack *pack = upload->changed ? compile_upload(upload) : kept ? pack_acquire(kept) : nullptr;
        if (pack)
            catalog_put(library->catalog, LAYER_UPLOADED, pack);
        else
            g_strlcpy(list_push(&library->unreadable_uploads, (UnreadableUpload){.newer = upload->newer})->name,
                      upload->name, sizeof(Id));
    }
    catalog_free(&before);
    library->uploads_version = uploads->version;
}

bool upload_is_readable(const Library *library, const char *name, Problem *problem) {
    list_each (upload, &library->unreadable_uploads) {
        if (strcmp(upload->name, name) != 0)
            continue;
        return upload->newer
                   ? refuse(problem, PROBLEM_UNAVAILABLE, "the pack \"%s\" was uploaded to a newer combatd", name)
                   : refuse(problem, PROBLEM_DAMAGED, "the stored pack \"%s\" is damaged; upload it again", name);
    }
    return true;
}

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

typedef struct {
    StoreJob job;
    Library *library;
    Call *call;
    Uploads uploads;
    bool writing;
    Buffer text; /* empty to remove */
} PackJob;

static void submit(Library *library, Call *call, bool writing, Buffer text);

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

static bool put_pack(Library *library, Call *call, bool replacing) {
    Diagnostics faults = {};
    /* A pack that takes the name of the one that it extends builds on that one, not on its own last version. */
    Catalog parents = *library->catalog;
    memset(&parents.layers[LAYER_UPLOADED], 0, sizeof parents.layers[LAYER_UPLOADED]);
    list_each (other, &library->catalog->layers[LAYER_UPLOADED])
        if (strcmp((*other)->rules->name, call->pack_name) != 0)
            list_add(&parents.layers[LAYER_UPLOADED], *other);
    Pack *pack = pack_parse((PackSource){call->pack_name, buffer_from(&call->body, 0)}, &parents, &faults);
    list_free(&parents.layers[LAYER_UPLOADED]);
    if (pack && strcmp(pack->rules->name, call->pack_name) != 0)
        list_add(&faults, g_strdup_printf("%s: name: is \"%s\", and must be the name in the path", call->pack_name,
                                          pack->rules->name));
    if (!pack || faults.count > 0) {
        refuse_faults(call, &faults);
    } else if (!replacing && library->catalog->layers[LAYER_UPLOADED].count >= LIMIT_UPLOADED_PACKS) {
        refuse(&call->problem, PROBLEM_LIMIT, "the limit of %d uploaded packs is reached", LIMIT_UPLOADED_PACKS);
    } else {
        Buffer text = {};
        buffer_put_slice(&text, buffer_from(&pack->text, 0));
        call->status = replacing ? 200 : 201;
        put_summary(&call->answer, pack, LAYER_UPLOADED);
        submit(library, call, true, text);
    }
    pack_release(pack);
    diagnostics_free(&faults);
    return !call->problem.code;
}

/* Returns whether the call has gone back to the store. */
static bool carry_out(Library *library, Call *call) {
    CatalogLayer layer = LAYER_SHIPPED;
    const Pack *pack = catalog_find(library->catalog, call->pack_name, &layer);
    if (call->kind == CALL_PUT_PACK)
        return put_pack(library, call, layer == LAYER_UPLOADED);
    if (!upload_is_readable(library, call->pack_name, &call->problem))
        return false;
    if (call->kind == CALL_LIST_PACKS)
        list_packs(library->catalog, &call->answer);
    else if (!pack)
        refuse(&call->problem, PROBLEM_NOT_FOUND, "there is no pack \"%s\"", call->pack_name);
    else if (call->kind == CALL_READ_PACK)
        put_json(&call->answer, call->merged ? pack->rules->document : pack->source, JSON_REAL_PRECISION(15));
    else if (layer != LAYER_UPLOADED)
        refuse(&call->problem, PROBLEM_NOT_FOUND, "\"%s\" is not an uploaded pack", call->pack_name);
    if (call->kind != CALL_REMOVE_PACK || !pack || layer != LAYER_UPLOADED)
        return false;
    put_summary(&call->answer, pack, layer);
    submit(library, call, true, (Buffer){});
    return true;
}

static bool run_pack_job(Job *job, Store *store) {
    PackJob *self = (PackJob *)job;
    return (!self->writing || store_upload(store, self->call->pack_name, buffer_from(&self->call->body, 0),
                                           buffer_from(&self->text, 0))) &&
           store_read_uploads(store, &self->uploads);
}

static void finish_pack_job(StoreJob *job, bool current) {
    PackJob *self = (PackJob *)job;
    if (current)
        library_take_uploads(self->library, &self->uploads);
    if (!current)
        runtime_answer_unavailable(job->runtime, self->call);
    else if (self->writing || !carry_out(self->library, self->call))
        runtime_answer(job->runtime, self->call);
    uploads_free(&self->uploads);
    list_free(&self->text);
}

static void submit(Library *library, Call *call, bool writing, Buffer text) {
    PackJob *job = g_new(PackJob, 1);
    *job = (PackJob){
        .library = library, .call = call, .uploads = library_known_uploads(library), .writing = writing, .text = text};
    runtime_submit(library->runtime, &job->job, run_pack_job, finish_pack_job, JOB_READS);
}

/* Another node may have changed them, so each call starts by asking the store. */
void library_serve(Library *library, Call *call) {
    submit(library, call, false, (Buffer){});
}
