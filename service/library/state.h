/* What the library's own files share. */
#pragma once

#include "library/library.h"

typedef enum { UPLOAD_COMPILING, UPLOAD_DAMAGED, UPLOAD_NEWER } UploadState;

/* One that is stored, and is not in the catalog. */
typedef struct {
    Id name;
    UploadState state;
    int64_t version; /* of the uploads, when it was read */
} UnusableUpload;

struct Library {
    Runtime *runtime;
    Catalog *catalog;
    GHashTable *loans; /* by hash */
    int64_t uploads_version;
    LIST(UnusableUpload) unusable_uploads;
    int64_t reloads; /* under way */

    GQueue calls;           /* the first is being served */
    bool call_awaits_packs; /* and goes on once nothing is compiling */
};

/* library.c */
/* nullptr, and a line in the log, where it no longer compiles. Safe on any thread. */
Pack *pack_load(const char *name, Slice text);
/* Each releases packs off the loop. The first takes the list. */
void library_discard_all(Library *library, Packs packs);
void library_discard(Library *library, Pack *pack);

/* uploads.c */
/* As library_take_uploads, but need not compile the upload that `compiled` was made from, out of `source`. */
void take_uploads(Library *library, Uploads *uploads, Pack *compiled, Slice source);
/* False where an upload of this name is stored but cannot be used, so that no other pack stands in for it. */
bool upload_is_usable(const Library *library, const char *name, Problem *problem);

/* pack_calls.c */
/* After a named pack has compiled, or failed to. */
void resume_pack_call(Library *library, bool current);
