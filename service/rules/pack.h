/* Packs as the service holds them: compiled, hashed and shared, and found by name in a catalog. */
#pragma once

#include "base/buffer.h"
#include "rules/rules.h"

typedef char PackHash[65];

typedef struct {
    Rules *rules;
    json_t *source; /* as its author wrote it */
    Buffer text;    /* whole in itself: what a match keeps */
    PackHash hash;  /* SHA-256 of `text`, in hex */
} Pack;

/* Later layers hide earlier ones' packs of the same name. */
typedef enum { LAYER_SHIPPED, LAYER_FILES, LAYER_UPLOADED, LAYER_COUNT } Layer;

typedef struct {
    LIST(Pack *) layers[LAYER_COUNT];
} Catalog;

typedef struct {
    const char *file;
    Slice text;
} PackSource;

/* nullptr, with a fault added, where the text is too long or is not JSON. */
[[nodiscard]] json_t *pack_document(PackSource source, Faults *faults);
/* nullptr, with faults added, where the pack is not sound. `parents` may be nullptr. */
[[nodiscard]] Pack *pack_compile(json_t *document, const char *file, ParentFinder *find_parent, void *context,
                                 Faults *faults);
/* For the `text` of an earlier pack, which later checks do not bind. */
[[nodiscard]] Pack *pack_compile_stored(json_t *document, const char *file, Faults *faults);
[[nodiscard]] Pack *pack_parse(PackSource source, const Catalog *parents, Faults *faults);
Pack *pack_keep(Pack *pack);
void pack_release(Pack *pack);

Pack *catalog_find(const Catalog *catalog, const char *name, Layer *layer);
/* Its context is a catalog. */
ParentFinder catalog_find_parent;
void catalog_offer(const Catalog *catalog, Suggestion *suggestion);
/* Takes the reference, and replaces the layer's pack of that name. */
void catalog_put(Catalog *catalog, Layer layer, Pack *pack);
bool catalog_remove(Catalog *catalog, Layer layer, const char *name);
void catalog_clear(Catalog *catalog, Layer layer);
void catalog_free(Catalog *catalog);

/* Each replaces a layer, with packs that may extend each other and the layers below. On any fault nothing changes. */
bool catalog_load(Catalog *catalog, Layer layer, const PackSource *sources, size_t count, Faults *faults);
/* `paths` name files, or folders whose .json files are read, and end with nullptr. */
bool catalog_load_files(Catalog *catalog, char *const *paths, Faults *faults);
