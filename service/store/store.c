/* A store's life. */
#include "store/store_state.h"

Store *store_create(Database *database, const char *address) {
    Store *store = g_new(Store, 1);
    *store = (Store){database, g_strdup(address),
                     .packs_stored = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr)};
    store->redo = (Redo){database, (int64_t)(((uint64_t)g_random_int() << 31) ^ g_random_int()) + 1};
    return store;
}

void store_destroy(Store *store) {
    store->database->close(store->database);
    g_hash_table_destroy(store->packs_stored);
    redo_free(&store->redo);
    list_free(&store->peer_writers);
    g_free(store->address);
    g_free(store);
}

const char *store_error(const Store *store) {
    const Database *database = store->database;
    return strcmp(database->sqlstate, SQLSTATE_FENCED) == 0 ? "other nodes have declared this one dead"
                                                            : database->error;
}

bool store_error_is_fatal(const Store *store) {
    return store->database->fatal;
}
