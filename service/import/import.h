/* Makes a pack from Unreal's exports: reaction DataTables as JSON or CSV, and gameplay tag lists. */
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
    Buffer pack;                   /* JSON text that compiles; empty if there are faults */
    Diagnostics faults;            /* each "file: place: cause" */
    Diagnostics notes;             /* what was left out or assumed */
    Diagnostics undefined_effects; /* names of effects that the author must still define */
} ImportResult;

ImportResult import_unreal(const ImportRequest *request);
void import_result_free(ImportResult *imported);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ImportResult, import_result_free)
