/* Unreal exports in, a pack out: reaction DataTables as JSON or CSV, and gameplay tag lists. */
#pragma once

#include "rules/pack.h"

typedef struct {
    const char *name;
    const char *extends;    /* may be nullptr */
    const Catalog *catalog; /* where `extends` is looked up */
    const PackSource *files;
    size_t file_count;
} ImportRequest;

typedef struct {
    Buffer pack;   /* its text, which compiles; empty where there are faults */
    Faults faults; /* each "file: place: cause" */
    Faults notes;  /* what was left out or assumed */
    Faults undefined_effects;
} Imported;

Imported import_unreal(const ImportRequest *request);
void imported_free(Imported *imported);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Imported, imported_free)
