/* What the library's own files share. */
#pragma once

#include "library/library.h"

typedef struct {
    Id name;
    bool newer; /* otherwise it is damaged */
} UnreadableUpload;

struct Library {
    Runtime *runtime;
    Catalog *catalog;
    GHashTable *lent; /* by hash */
    int64_t uploads_version;
    LIST(UnreadableUpload) unreadable_uploads;
};

/* nullptr, and a line in the log, where it no longer compiles. */
Pack *pack_load(const char *name, Slice text);
/* False where an upload of this name is stored but cannot be used, so that no other pack stands in for it. */
bool upload_is_readable(const Library *library, const char *name, Problem *problem);
