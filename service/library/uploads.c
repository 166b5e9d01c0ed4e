/* This node's copy of what the backend has uploaded. */
#include "base/document.h"
#include "base/log.h"
#include "library/state.h"
#include "rules/migration.h"

static UnusableUpload *find_unusable(const Library *library, const char *name) {
    list_each (upload, &library->unusable_uploads)
        if (strcmp(upload->name, name) == 0)
            return upload;
    return nullptr;
}

bool library_is_compiling(const Library *library, const char *name) {
    list_each (upload, &library->unusable_uploads)
        if (upload->state == UPLOAD_COMPILING && (!name || strcmp(upload->name, name) == 0))
            return true;
    return library->reloads > 0;
}

bool upload_is_usable(const Library *library, const char *name, Problem *problem) {
    if (library_is_compiling(library, name))
        return refuse(problem, PROBLEM_UNAVAILABLE, "the pack \"%s\" is being compiled; send it again", name);
    const UnusableUpload *upload = find_unusable(library, name);
    if (upload && upload->state == UPLOAD_NEWER)
        return refuse(problem, PROBLEM_UNAVAILABLE, "the pack \"%s\" was uploaded to a newer combatd", name);
    return !upload || refuse(problem, PROBLEM_DAMAGED, "the stored pack \"%s\" is damaged; upload it again", name);
}

typedef struct {
    StoreJob job;
    Library *library;
    Upload upload;
    int64_t version;
    Pack *pack;
} UploadCompilation;

static bool run_compilation(Job *job, Store *) {
    UploadCompilation *self = (UploadCompilation *)job;
    if ((self->pack = pack_load(self->upload.name, buffer_from(&self->upload.text, 0)))) {
        json_auto_t *stored = self->pack->source;
        json_auto_t *source = document_parse(buffer_from(&self->upload.source, 0), nullptr);
        bool migrated = stored != self->pack->rules->document;
        self->pack->source = migrated ? document_migrated(source, stored) : json_incref(source);
    }
    return true;
}

static void finish_compilation(StoreJob *job, bool current) {
    UploadCompilation *self = (UploadCompilation *)job;
    Library *library = self->library;
    UnusableUpload *upload = find_unusable(library, self->upload.name);
    if (!upload || upload->version != self->version) {
        library_discard(library, self->pack);
    } else if (self->pack) {
        size_t index = (size_t)(upload - library->unusable_uploads.items);
        list_remove(&library->unusable_uploads, index, 1);
        catalog_put(library->catalog, LAYER_UPLOADED, self->pack);
    } else {
        upload->state = UPLOAD_DAMAGED;
    }
    list_free(&self->upload.source);
    list_free(&self->upload.text);
    resume_pack_call(library, current);
}

/* Takes its texts. */
static UploadState begin_compilation(Library *library, Upload *upload) {
    if (upload->damaged)
        log_error("pack_damaged", "pack", upload->name, "cause", "its checksum is wrong; upload it again");
    if (upload->newer || upload->damaged || !upload->changed)
        return upload->newer ? UPLOAD_NEWER : UPLOAD_DAMAGED;
    UploadCompilation *compilation = g_new(UploadCompilation, 1);
    *compilation = (UploadCompilation){.library = library, *upload, library->uploads_version};
    upload->source = upload->text = (Buffer){};
    runtime_submit(library->runtime, &compilation->job, run_compilation, finish_compilation, JOB_COMPUTES);
    return UPLOAD_COMPILING;
}

static bool was_compiled_as(const Upload *upload, const Pack *pack, Slice source) {
    return pack && slice_equal(buffer_from(&upload->text, 0), buffer_from(&pack->text, 0)) &&
           slice_equal(buffer_from(&upload->source, 0), source);
}

void take_uploads(Library *library, Uploads *uploads, Pack *compiled, Slice source) {
    if (!uploads->changed || uploads->version <= library->uploads_version)
        return;
    library->uploads_version = uploads->version;
    Catalog before = {.layers[LAYER_UPLOADED] = library->catalog->layers[LAYER_UPLOADED]};
    library->catalog->layers[LAYER_UPLOADED] = (Packs){};
    typeof(library->unusable_uploads) unusable = {};
    list_each (upload, &uploads->all) {
        const UnusableUpload *known = upload->changed ? nullptr : find_unusable(library, upload->name);
        Pack *pack = !upload->changed                            ? catalog_find(&before, upload->name, nullptr)
                     : was_compiled_as(upload, compiled, source) ? compiled
                                                                 : nullptr;
        if (pack) {
            catalog_put(library->catalog, LAYER_UPLOADED, pack_acquire(pack));
        } else if (known) {
            list_add(&unusable, *known);
        } else {
            UnusableUpload added = {.state = begin_compilation(library, upload), .version = uploads->version};
            g_strlcpy(added.name, upload->name, sizeof added.name);
            list_add(&unusable, added);
        }
    }
    list_free(&library->unusable_uploads);
    library->unusable_uploads = unusable;
    library_discard_all(library, before.layers[LAYER_UPLOADED]);
}

Uploads library_known_uploads(const Library *library) {
    return (Uploads){library->uploads_version};
}

void library_take_uploads(Library *library, Uploads *uploads) {
    take_uploads(library, uploads, nullptr, (Slice){});
}
