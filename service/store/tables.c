/* A store's life, and its tables. */
#include "store/tables.h"

static const char *const TABLES[] = {
    "CREATE TABLE @nodes (id {key}, address TEXT NOT NULL, label TEXT NOT NULL, alive BIGINT NOT NULL,"
    " beat BIGINT NOT NULL)",
    "CREATE TABLE @packs (hash {name} PRIMARY KEY, stored BIGINT NOT NULL, body {bytes} NOT NULL,"
    " spare {bytes} NOT NULL)",
    "CREATE TABLE @uploads (name {name} PRIMARY KEY, version BIGINT NOT NULL, source {bytes} NOT NULL,"
    " body {bytes} NOT NULL)",
    /* `logged` is the node whose log holds what came after the checkpoint. */
    "CREATE TABLE @matches (key {key}, id {name} NOT NULL UNIQUE, rules TEXT NOT NULL, pack {name} NOT NULL,"
    " setup_hash BIGINT NOT NULL, node BIGINT NOT NULL, logged BIGINT NOT NULL, created BIGINT NOT NULL,"
    " ended BIGINT NOT NULL DEFAULT 0, history_bytes BIGINT NOT NULL DEFAULT 0, crashes BIGINT NOT NULL DEFAULT 0,"
    " damage TEXT NOT NULL DEFAULT '')",
    "CREATE INDEX @matches_live ON @matches (node, logged) WHERE node > 0",
    "CREATE INDEX @matches_kept ON @matches (ended, history_bytes) WHERE history_bytes > 0",
    "CREATE INDEX @matches_pack ON @matches (pack)", "CREATE TABLE @origins (key {key}, body {bytes} NOT NULL)",
    "CREATE TABLE @checkpoints (key {key}, number BIGINT NOT NULL, receipts_seq BIGINT NOT NULL,"
    " state {bytes} NOT NULL)",
    "CREATE TABLE @chunks (key BIGINT NOT NULL, seq BIGINT NOT NULL, number BIGINT NOT NULL,"
    " receipts {bytes} NOT NULL, record {bytes} NOT NULL, PRIMARY KEY (key, seq, number))",
    "CREATE TABLE @log (place {key}, body {bytes} NOT NULL, spare {bytes} NOT NULL)",
    "CREATE TABLE @notices (key {key}, node BIGINT NOT NULL, due BIGINT NOT NULL, attempts BIGINT NOT NULL,"
    " body {bytes} NOT NULL)",
    "CREATE INDEX @notices_due ON @notices (due)", nullptr};

/* PostgreSQL would spend more on compressing these than on storing them, and giving the log's empty pages back takes
 * a lock that would stall commits. */
static const char *const SHARED_TUNING[] = {
    "ALTER TABLE @log ALTER body SET STORAGE EXTERNAL, ALTER spare SET STORAGE EXTERNAL",
    "ALTER TABLE @chunks ALTER receipts SET STORAGE EXTERNAL, ALTER record SET STORAGE EXTERNAL",
    "ALTER TABLE @checkpoints ALTER state SET STORAGE EXTERNAL",
    "ALTER TABLE @log SET (vacuum_truncate = false, toast.vacuum_truncate = false)", nullptr};

static void run_all(Database *database, const char *const *statements) {
    for (; *statements; statements++)
        db_run(database, *statements);
}

bool tables_prepare(Store *store) {
    Database *database = store->database;
    int64_t format = 0;
    database->begin(database);
    if (database->shared)
        db_run(database, "SELECT pg_advisory_xact_lock(hashtext('combatd'))");
    db_run(database, "CREATE TABLE IF NOT EXISTS @meta (name {name} PRIMARY KEY, value BIGINT NOT NULL)");
    db_query(database, "SELECT value FROM @meta WHERE name = 'format'", db_take_integer, &format);
    database->wait(database);
    if (format == 0) {
        run_all(database, TABLES);
        if (database->shared)
            run_all(database, SHARED_TUNING);
        db_run(database, "INSERT INTO @meta VALUES ('format', $1), ('nodes', 0), ('uploads', 0)", DB_INT(STORE_FORMAT));
    }
    store->unusable = format > STORE_FORMAT;
    if (store->unusable)
        db_fail(database,
                "the stored data has format %" G_GINT64_FORMAT ", which is newer than this program's %d;"
                " run the newer combatd that wrote it",
                format, STORE_FORMAT);
    return database->end(database);
}

Store *store_create(Database *database, const char *address) {
    Store *store = g_new(Store, 1);
    *store = (Store){database, g_strdup(address),
                     .packs_stored = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr)};
    return store;
}

void store_destroy(Store *store) {
    store->database->close(store->database);
    g_hash_table_destroy(store->packs_stored);
    g_free(store->address);
    g_free(store);
}

const char *store_error(const Store *store) {
    /* That is how begin_fenced fails. */
    const char *error = store->database->error;
    return strstr(error, "division by zero") ? "other nodes have declared this one dead" : error;
}

bool store_is_unusable(const Store *store) {
    return store->unusable;
}
