/* The packs that matches use, each compiled once. */
#include "base/document.h"
#include "base/log.h"
#include "match/hosting.h"

typedef struct {
    PackHash hash;
    Pack *pack;
    int64_t users;
} SharedPack;

static Pack *share_as(Host *host, const char *hash, Pack *pack) {
    SharedPack *shared = g_hash_table_lookup(host->packs, hash);
    if (!shared) {
        shared = g_new(SharedPack, 1);
        *shared = (SharedPack){.pack = pack_keep(pack)};
        g_strlcpy(shared->hash, hash, sizeof shared->hash);
        g_hash_table_insert(host->packs, shared->hash, shared);
    }
    shared->users++;
    return shared->pack;
}

Pack *pack_share(Host *host, Pack *pack) {
    return share_as(host, pack->hash, pack);
}

Pack *pack_load(const char *name, Slice text) {
    Faults faults = {};
    json_auto_t *document = document_parse(text, nullptr);
    Pack *pack = document ? pack_compile_stored(document, name, &faults) : nullptr;
    if (!pack)
        log_error("pack_damaged", "pack", name, "cause", faults.count > 0 ? faults.items[0] : "it is not JSON");
    faults_free(&faults);
    return pack;
}

Pack *pack_borrow(Host *host, const char *hash, const Loaded *loaded) {
    if (g_hash_table_contains(host->packs, hash))
        return share_as(host, hash, nullptr);
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        list_each (pack, &host->catalog->layers[layer])
            if (strcmp((*pack)->hash, hash) == 0)
                return pack_share(host, *pack);
    GBytes *text = g_hash_table_lookup(loaded->packs, hash);
    Pack *pack = text ? pack_load(hash, (Slice){g_bytes_get_data(text, nullptr), g_bytes_get_size(text)}) : nullptr;
    if (!pack)
        return nullptr;
    g_strlcpy(pack->hash, hash, sizeof pack->hash);
    Pack *shared = pack_share(host, pack);
    pack_release(pack);
    return shared;
}

void pack_give_back(Host *host, Pack *pack) {
    SharedPack *shared = pack ? g_hash_table_lookup(host->packs, pack->hash) : nullptr;
    if (!shared || --shared->users > 0)
        return;
    g_hash_table_remove(host->packs, pack->hash);
    pack_release(pack);
}
