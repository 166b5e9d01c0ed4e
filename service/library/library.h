/* The packs that a node knows: those that new matches may name, the backend's uploads among them, and those that its
 * matches use. A large pack takes long to compile, to print and even to free, so all three are done off the loop. */
#pragma once

#include "rules/pack.h"
#include "runtime/runtime.h"

typedef struct Library Library;

/* One pack, shared by the matches that use it. */
typedef struct {
    PackHash hash;
    Pack *pack; /* nullptr while it is compiling, and if it is damaged */
    bool compiling, damaged;
    int64_t users;
} PackLoan;

/* Borrows `catalog`, and keeps its layers of files and uploads. */
Library *library_create(Runtime *runtime, Catalog *catalog);
/* After every loan has been given back. */
void library_destroy(Library *library);

/* Each lends a pack until library_give_back. The first gives a compiled one, or nullptr. */
PackLoan *library_borrow_named(Library *library, const char *name, Problem *problem);
PackLoan *library_borrow_stored(Library *library, const char *hash, const LoadedMatches *loaded);
void library_give_back(Library *library, PackLoan *loan);

/* Whether the pack of this name, or with nullptr any that has a name, is about to change. It cannot be borrowed then.
 */
bool library_is_compiling(const Library *library, const char *name);

/* What to pass to store_read_uploads, and where its answer goes. */
Uploads library_known_uploads(const Library *library);
void library_take_uploads(Library *library, Uploads *uploads);

/* Replaces the packs from files, unless one has a fault, and logs the outcome. Borrows `paths`. */
void library_reload_files(Library *library, char *const *paths);

/* Answers one of the backend's calls on packs. */
void library_serve(Library *library, Call *call);
