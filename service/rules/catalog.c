/* Packs by name, in layers, and the loading of a layer from texts or files. */
#include "rules/pack.h"

#include "rules/generated/keys.h"

static Pack **find_in_layer(const Catalog *catalog, CatalogLayer layer, const char *name) {
    list_each (pack, &catalog->layers[layer])
        if (strcmp((*pack)->rules->name, name) == 0)
            return pack;
    return nullptr;
}

Pack *catalog_find(const Catalog *catalog, const char *name, CatalogLayer *layer) {
    for (int at = LAYER_COUNT - 1; at >= 0; at--) {
        Pack **found = find_in_layer(catalog, at, name);
        if (!found)
            continue;
        if (layer)
            *layer = at;
        return *found;
    }
    return nullptr;
}

void catalog_offer_names(const Catalog *catalog, Suggestion *suggestion) {
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        list_each (pack, &catalog->layers[layer])
            suggestion_offer(suggestion, (*pack)->rules->name);
}

json_t *catalog_find_parent(void *catalog, const char *name, char **reason) {
    const Pack *parent = catalog_find(catalog, name, nullptr);
    if (parent)
        return parent->rules->document;
    Suggestion suggestion = {.wanted = name};
    catalog_offer_names(catalog, &suggestion);
    *reason = g_strconcat("there is no such pack", suggestion_text(&suggestion), nullptr);
    return nullptr;
}

bool catalog_remove(Catalog *catalog, CatalogLayer layer, const char *name) {
    Pack **found = find_in_layer(catalog, layer, name);
    if (!found)
        return false;
    pack_release(*found);
    size_t index = (size_t)(found - catalog->layers[layer].items);
    list_remove(&catalog->layers[layer], index, 1);
    return true;
}

void catalog_put(Catalog *catalog, CatalogLayer layer, Pack *pack) {
    catalog_remove(catalog, layer, pack->rules->name);
    list_add(&catalog->layers[layer], pack);
}

void catalog_clear(Catalog *catalog, CatalogLayer layer) {
    packs_release(&catalog->layers[layer]);
}

void catalog_free(Catalog *catalog) {
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        catalog_clear(catalog, layer);
}

typedef struct {
    const char *file;
    json_t *document;
    enum { NOT_STARTED, IN_PROGRESS, FINISHED } state;
} PendingPack;

/* One layer being loaded. It replaces the catalog's only if all of its packs compile. */
typedef struct {
    Catalog catalog; /* the layers below, and the packs that have compiled so far */
    CatalogLayer layer;
    SPAN(PendingPack) packs;
    Diagnostics *faults;
} LayerLoad;

static bool is_named(const PendingPack *pending, const char *name) {
    return name && g_strcmp0(json_string_value(json_object_get(pending->document, PACK_KEYS.name.name)), name) == 0;
}

static json_t *find_parent_during_load(void *context, const char *name, char **reason) {
    LayerLoad *load = context;
    if (!catalog_find(&load->catalog, name, nullptr)) {
        list_each (pending, &load->packs) {
            if (!is_named(pending, name))
                continue;
            *reason = g_strdup(pending->state == IN_PROGRESS ? "a pack would extend itself" : "it has errors");
            return nullptr;
        }
    }
    return catalog_find_parent(&load->catalog, name, reason);
}

/* Compiles its parent first, if that is in the same layer. */
static void compile_pending(LayerLoad *load, PendingPack *pending) {
    if (pending->state != NOT_STARTED || !pending->document)
        return;
    pending->state = IN_PROGRESS;
    const char *parent = json_string_value(json_object_get(pending->document, PACK_KEYS.extends.name));
    list_each (other, &load->packs)
        if (is_named(other, parent))
            compile_pending(load, other);
    Pack *pack = pack_compile(pending->document, pending->file, find_parent_during_load, load, load->faults);
    pending->state = FINISHED;
    if (!pack)
        return;
    if (find_in_layer(&load->catalog, load->layer, pack->rules->name))
        list_add(load->faults, diagnostic_format("%s: name: another file also holds a pack named \"%s\"", pending->file,
                                                 pack->rules->name));
    catalog_put(&load->catalog, load->layer, pack);
}

bool catalog_load(Catalog *catalog, CatalogLayer layer, const PackSource *sources, size_t count, Diagnostics *faults) {
    size_t earlier_faults = faults->count;
    LayerLoad load = {.layer = layer, .packs = {g_new0(PendingPack, count), count}, .faults = faults};
    for (CatalogLayer below = 0; below < layer; below++)
        load.catalog.layers[below] = catalog->layers[below];
    for (size_t i = 0; i < count; i++)
        load.packs.items[i] = (PendingPack){sources[i].file, pack_document(sources[i], faults), NOT_STARTED};
    list_each (pending, &load.packs)
        compile_pending(&load, pending);
    list_each (pending, &load.packs)
        json_decref(pending->document);
    g_free(load.packs.items);
    bool loaded = faults->count == earlier_faults;
    catalog_clear(loaded ? catalog : &load.catalog, layer);
    if (loaded)
        catalog->layers[layer] = load.catalog.layers[layer];
    return loaded;
}

static int compare_paths(gconstpointer a, gconstpointer b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void list_files(GPtrArray *files, const char *path) {
    g_autoptr(GDir) folder = g_dir_open(path, 0, nullptr);
    if (!folder)
        g_ptr_array_add(files, g_strdup(path));
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        if (name[0] != '.' && strlen(name) > 5 && g_ascii_strcasecmp(name + strlen(name) - 5, ".json") == 0)
            g_ptr_array_add(files, g_build_filename(path, name, nullptr));
}

bool catalog_load_files(Catalog *catalog, char *const *paths, Diagnostics *faults) {
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    for (; paths && *paths; paths++)
        list_files(files, *paths);
    g_ptr_array_sort(files, compare_paths);
    size_t earlier_faults = faults->count;
    LIST(PackSource) sources = {};
    for (size_t i = 0; i < files->len; i++) {
        g_autoptr(GError) error = nullptr;
        PackSource source = {.file = files->pdata[i]};
        if (g_file_get_contents(source.file, (char **)&source.text.bytes, &source.text.length, &error))
            list_add(&sources, source);
        else
            list_add(faults, diagnostic_format("%s: %s", source.file, error->message));
    }
    /* Readable files are checked even where another is not, so that one run reports everything. */
    Catalog scratch = {.layers[LAYER_SHIPPED] = catalog->layers[LAYER_SHIPPED]};
    catalog_load(faults->count == earlier_faults ? catalog : &scratch, LAYER_FILES, sources.items, sources.count,
                 faults);
    catalog_clear(&scratch, LAYER_FILES);
    list_each (source, &sources)
        g_free((char *)source->text.bytes);
    list_free(&sources);
    return faults->count == earlier_faults;
}
