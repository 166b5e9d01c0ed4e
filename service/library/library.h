/* The packs that a node knows: those that new matches may name, the backend's uploads among them, and those that its
 * matches use, each compiled once. */
#pragma once

#include "rules/pack.h"
#include "runtime/runtime.h"

typedef struct Library Library;

/* Borrows `catalog`, and keeps its layer of uploads. */
Library *library_create(Runtime *runtime, Catalog *catalog);
/* After every pack has been given back. */
void library_destroy(Library *library);

/* Each lends a pack until library_give_back, or gives nullptr. */
Pack *library_borrow_named(Library *library, const char *name, Problem *problem);
Pack *library_borrow_stored(Library *library, const char *hash, const LoadedMatches *loaded);
void library_give_back(Library *library, Pack *pack);

/* What to pass to store_read_uploads, and where its answer goes. */
Uploads library_known_uploads(const Library *library);
void library_take_uploads(Library *library, Uploads *uploads);

/* Answers one of the backend's calls on packs. */
void library_serve(Library *library, Call *call);
