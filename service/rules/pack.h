/* Packs as the service holds them: compiled, hashed and shared, and found by name in a catalog. */
#pragma once

#include "base/buffer.h"
#include "rules/rules.h"

typedef char PackHash[65];

typedef struct {
    Rules *rules;
    json_t *source; /* as its author wrote it */
    Buffer text;    /* with its parent merged in: what a match stores */
    PackHash hash;  /* SHA-256 of `text`, in hex */
} Pack;

typedef LIST(Pack *) Packs;

/* A pack hides those of the same name in earlier layers. */
typedef enum { LAYER_SHIPPED, LAYER_FILES, LAYER_UPLOADED, LAYER_COUNT } CatalogLayer;

typedef struct {
    Packs layers[LAYER_COUNT];
} Catalog;

typedef struct {
    const char *file;
    Slice text;
} PackSource;

/* Returns nullptr, and adds a fault, if the text is too long or is not JSON. */
[[nodiscard]] json_t *pack_document(PackSource source, Diagnostics *faults);
/* These three return nullptr if the pack has faults. `find_parent` and `parents` may be nullptr. */
[[nodiscard]] Pack *pack_compile(json_t *document, const char *file, ParentFinder *find_parent, void *context,
                                 Diagnostics *faults);
/* For the `text` of a pack that was accepted earlier. Checks that were added since do not apply to it. */
[[nodiscard]] Pack *pack_compile_stored(json_t *document, const char *file, Diagnostics *faults);
[[nodiscard]] Pack *pack_parse(PackSource source, const Catalog *parents, Diagnostics *faults);
/* A compiled pack never changes, and threads may share it. */
Pack *pack_acquire(Pack *pack);
void pack_release(Pack *pack);
/* Each of them, and frees the list. */
void packs_release(Packs *packs);

Pack *catalog_find(const Catalog *catalog, const char *name, CatalogLayer *layer);
/* Its context is a catalog. */
ParentFinder catalog_find_parent;
void catalog_offer_names(const Catalog *catalog, Suggestion *suggestion);
/* Takes the reference, and replaces the layer's pack of that name. */
void catalog_put(Catalog *catalog, CatalogLayer layer, Pack *pack);
bool catalog_remove(Catalog *catalog, CatalogLayer layer, const char *name);
void catalog_clear(Catalog *catalog, CatalogLayer layer);
void catalog_free(Catalog *catalog);

/* Each replaces a layer, with packs that may extend each other and the layers below. On any fault nothing changes. */
bool catalog_load(Catalog *catalog, CatalogLayer layer, const PackSource *sources, size_t count, Diagnostics *faults);
/* `paths` name files, or folders whose .json files are read, and end with nullptr. */
bool catalog_load_files(Catalog *catalog, char *const *paths, Diagnostics *faults);
