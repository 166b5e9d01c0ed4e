/* Packs by name, in layers, and the loading of a layer from texts or files. */
#include "rules/pack.h"

static Pack **find_in_layer(const Catalog *catalog, Layer layer, const char *name) {
    list_each (pack, &catalog->layers[layer])
        if (strcmp((*pack)->rules->name, name) == 0)
            return pack;
    return nullptr;
}

Pack *catalog_find(const Catalog *catalog, const char *name, Layer *layer) {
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

void catalog_offer(const Catalog *catalog, Suggestion *suggestion) {
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        list_each (pack, &catalog->layers[layer])
            suggestion_offer(suggestion, (*pack)->rules->name);
}

bool catalog_remove(Catalog *catalog, Layer layer, const char *name) {
    Pack **found = find_in_layer(catalog, layer, name);
    if (!found)
        return false;
    pack_release(*found);
    size_t index = (size_t)(found - catalog->layers[layer].items);
    list_remove(&catalog->layers[layer], index, 1);
    return true;
}

void catalog_put(Catalog *catalog, Layer layer, Pack *pack) {
    catalog_remove(catalog, layer, pack->rules->name);
    list_add(&catalog->layers[layer], pack);
}

void catalog_clear(Catalog *catalog, Layer layer) {
    list_each (pack, &catalog->layers[layer])
        pack_release(*pack);
    list_free(&catalog->layers[layer]);
}

void catalog_free(Catalog *catalog) {
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        catalog_clear(catalog, layer);
}

typedef struct {
    const char *file;
    json_t *document;
    bool started;
} Pending;

typedef SPAN(Pending) PendingPacks;

static void compile_pending(Catalog *trial, Layer layer, PendingPacks all, Pending *pending, Faults *faults) {
    if (pending->started || !pending->document)
        return;
    pending->started = true;
    json_t *parent = json_object_get(pending->document, "extends");
    list_each (other, &all)
        if (json_equal(json_object_get(other->document, "name"), parent))
            compile_pending(trial, layer, all, other, faults);
    Pack *pack = pack_compile(pending->document, pending->file, trial, faults);
    if (!pack)
        return;
    if (find_in_layer(trial, layer, pack->rules->name))
        list_add(faults,
                 fault_line("%s: name: another file also holds a pack named \"%s\"", pending->file, pack->rules->name));
    catalog_put(trial, layer, pack);
}

bool catalog_load(Catalog *catalog, Layer layer, const PackSource *sources, size_t count, Faults *faults) {
    size_t earlier_faults = faults->count;
    Catalog trial = {};
    for (Layer below = 0; below < layer; below++)
        trial.layers[below] = catalog->layers[below];
    PendingPacks all = {g_new0(Pending, count), count};
    for (size_t i = 0; i < count; i++)
        all.items[i] = (Pending){sources[i].file, pack_document(sources[i], faults), false};
    list_each (pending, &all)
        compile_pending(&trial, layer, all, pending, faults);
    list_each (pending, &all)
        json_decref(pending->document);
    g_free(all.items);
    bool sound = faults->count == earlier_faults;
    catalog_clear(sound ? catalog : &trial, layer);
    if (sound)
        catalog->layers[layer] = trial.layers[layer];
    return sound;
}

static int by_path(gconstpointer a, gconstpointer b) {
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

bool catalog_load_files(Catalog *catalog, char *const *paths, Faults *faults) {
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    for (; paths && *paths; paths++)
        list_files(files, *paths);
    g_ptr_array_sort(files, by_path);
    size_t earlier_faults = faults->count;
    LIST(PackSource) sources = {};
    for (size_t i = 0; i < files->len; i++) {
        g_autoptr(GError) error = nullptr;
        PackSource source = {.file = files->pdata[i]};
        if (g_file_get_contents(source.file, (char **)&source.text.bytes, &source.text.length, &error))
            list_add(&sources, source);
        else
            list_add(faults, fault_line("%s: %s", source.file, error->message));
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
