/* The tables, as the numbered steps that make them. A new store takes every step, and an old one those that it lacks.
 * Each step commits together with its number, so one that is interrupted has either happened or not. */
#include "base/log.h"
#include "store/store_state.h"

static const char *const FORMAT_1[] = {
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
    "CREATE INDEX @notices_due ON @notices (due)", "INSERT INTO @meta VALUES ('nodes', 0), ('uploads', 0)", nullptr};

/* PostgreSQL would spend more on compressing these than on storing them, and giving the log's empty pages back takes
 * a lock that would stall commits. */
static const char *const FORMAT_1_SHARED[] = {
    "ALTER TABLE @log ALTER body SET STORAGE EXTERNAL, ALTER spare SET STORAGE EXTERNAL",
    "ALTER TABLE @chunks ALTER receipts SET STORAGE EXTERNAL, ALTER record SET STORAGE EXTERNAL",
    "ALTER TABLE @checkpoints ALTER state SET STORAGE EXTERNAL",
    "ALTER TABLE @log SET (vacuum_truncate = false, toast.vacuum_truncate = false)", nullptr};

/* A default is the old rows' value, and costs no rewriting. */
static const char *const DATA_VERSIONS[] = {
    "ALTER TABLE @nodes ADD data_version BIGINT NOT NULL DEFAULT 1",
    "ALTER TABLE @uploads ADD data_version BIGINT NOT NULL DEFAULT 1",
    "ALTER TABLE @checkpoints ADD data_version BIGINT NOT NULL DEFAULT 1",
    "ALTER TABLE @chunks ADD data_version BIGINT NOT NULL DEFAULT 1",
    "ALTER TABLE @log ADD data_version BIGINT NOT NULL DEFAULT 1",
    "ALTER TABLE @origins ADD data_version BIGINT NOT NULL DEFAULT 1",
    "ALTER TABLE @origins ADD engine_revision BIGINT NOT NULL DEFAULT 1",
    "ALTER TABLE @checkpoints ADD result {bytes}",
    nullptr,
};

/* A node of format 1 checks the format before it joins, not while, and this fails one that comes in between. */
static const char *const DATA_VERSIONS_SHARED[] = {"ALTER TABLE @nodes ALTER data_version DROP DEFAULT", nullptr};

static const char *const FAILOVERS_AND_MOVES[] = {
    "CREATE TABLE @writers (key {key}, commits BIGINT NOT NULL, stamp BIGINT NOT NULL, repair BIGINT NOT NULL)",
    "CREATE TABLE @lost_commits (stamp BIGINT, writer BIGINT, number BIGINT, body {bytes} NOT NULL)",
    "CREATE UNIQUE INDEX @lost_commits_in_order ON @lost_commits (stamp, writer, number)",
    "INSERT INTO @meta VALUES ('identity', 0), ('repairing', 0), ('repaired', 0)",
    "ALTER TABLE @matches ADD epoch BIGINT NOT NULL DEFAULT 0",
    "ALTER TABLE @nodes ADD writer BIGINT NOT NULL DEFAULT 0",
    "ALTER TABLE @nodes ADD matches BIGINT NOT NULL DEFAULT 0",
    "ALTER TABLE @nodes ADD max_matches BIGINT NOT NULL DEFAULT 0",
    "ALTER TABLE @nodes ADD draining BIGINT NOT NULL DEFAULT 0",
    nullptr,
};

static const char *const NODE_PROFILES[] = {
    "ALTER TABLE @nodes ADD version TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE @nodes ADD key_fingerprints {bytes}",
    nullptr,
};

typedef struct {
    /* The oldest STORE_FORMAT that can use the tables afterwards. A step that leaves it as it was, by only adding what
     * older programs can ignore, may run while they do. */
    int format;
    const char *const *statements, *const *shared_statements;
} Migration;

/* A released step never changes. */
static const Migration MIGRATIONS[] = {
    {1, FORMAT_1, FORMAT_1_SHARED},
    {2, DATA_VERSIONS, DATA_VERSIONS_SHARED},
    {2, FAILOVERS_AND_MOVES},
    {2, NODE_PROFILES},
};

typedef struct {
    int64_t format, applied;
} SchemaState;

/* Begins a transaction, which no other node's migration can overlap. */
static SchemaState read_schema_state(Database *database) {
    SchemaState schema = {};
    begin_exclusive(database);
    /* Even where the table exists, asking to create it would need the right to. */
    int64_t has_meta = 0;
    db_query(database, "SELECT {has meta}", db_take_integer, &has_meta);
    database->wait(database);
    if (!has_meta)
        db_run(database, "CREATE TABLE IF NOT EXISTS @meta (name {name} PRIMARY KEY, value BIGINT NOT NULL)");
    db_query(database, "SELECT value FROM @meta WHERE name = 'format'", db_take_integer, &schema.format);
    db_query(database, "SELECT value FROM @meta WHERE name = 'migrations'", db_take_integer, &schema.applied);
    database->wait(database);
    /* Format 1 kept no count. */
    schema.applied = MAX(schema.applied, schema.format > 0);
    return schema;
}

static void run_all(Database *database, const char *const *statements) {
    for (; statements && *statements; statements++)
        db_run(database, *statements);
}

static void apply(Database *database, int64_t index) {
    const Migration *migration = &MIGRATIONS[index];
    run_all(database, migration->statements);
    if (database->shared)
        run_all(database, migration->shared_statements);
    db_run(database,
           "INSERT INTO @meta VALUES ('format', $1), ('migrations', $2)"
           " ON CONFLICT (name) DO UPDATE SET value = excluded.value",
           DB_INT(migration->format), DB_INT(index + 1));
}

typedef struct {
    int64_t beat_ms; /* 0 where no node is marked alive */
    char address[280];
} LastBeat;

static void take_last_beat(void *context, const DbValue *columns) {
    LastBeat *last = context;
    last->beat_ms = columns[0].integer;
    copy_column(last->address, columns[1]);
}

static LastBeat read_last_beat(Database *database) {
    LastBeat last = {};
    db_query(database, "SELECT beat, address FROM @nodes WHERE alive = 1 ORDER BY beat DESC LIMIT 1", take_last_beat,
             &last);
    database->wait(database);
    return last;
}

bool store_migrate(Store *store) {
    Database *database = store->database;
    bool is_new = false;
    for (int64_t watched_beat_ms = 0;;) {
        auto schema = read_schema_state(database);
        is_new |= schema.format == 0;
        if (schema.format > STORE_FORMAT) {
            db_fail_for_good(database,
                             "the stored data has format %" G_GINT64_FORMAT ", which is newer than this program's %d;"
                             " run the newer combatd that wrote it",
                             schema.format, STORE_FORMAT);
            return database->end(database);
        }
        if (database->failed || schema.applied >= (int64_t)G_N_ELEMENTS(MIGRATIONS))
            return database->end(database);
        bool shuts_out = database->shared && schema.format > 0 && MIGRATIONS[schema.applied].format > schema.format;
        LastBeat last = shuts_out ? read_last_beat(database) : (LastBeat){};
        /* A node that was killed is still marked alive, and only a lease that stands still shows that it is not. */
        if (last.beat_ms && !watched_beat_ms) {
            watched_beat_ms = last.beat_ms;
            if (!database->end(database))
                return false;
            g_usleep(WATCH_MS * 1000);
            continue;
        }
        if (last.beat_ms > watched_beat_ms) {
            db_fail_for_good(database,
                             "cannot upgrade the stored data from format %" G_GINT64_FORMAT
                             " while an older node is running,"
                             " at %s; stop all nodes, then start the new ones",
                             schema.format, last.address);
            return database->end(database);
        }
        if (shuts_out)
            shut_out_all_nodes(database);
        apply(database, schema.applied);
        if (!database->end(database))
            return false;
        g_autofree char *number = g_strdup_printf("%" G_GINT64_FORMAT, schema.applied + 1);
        if (!is_new)
            log_info("migrated", "migration", number);
    }
}
