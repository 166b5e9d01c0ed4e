/* Who may write. A lease only decides when a node is declared dead; the lock on its row keeps out a second writer. */
#include "store/store_state.h"

constexpr int REMEMBERED_DEAD_MS = 30000;
/* A process that is frozen for longer takes its own commits for lost. */
constexpr int64_t REMEMBERED_WRITER_MS = 30LL * 86400000;

/* Of the match `m`. Nothing in a match is newer than its checkpoint. */
#define VERSION_OF_MATCH "coalesce((SELECT data_version FROM @checkpoints c WHERE c.key = m.key), 0)"

/* Up to the end of the address's hash. */
constexpr int LABEL_PREFIX_BYTES = 24;

char *store_connection_label(const char *address) {
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, address, -1);
    return g_strdup_printf("combatd %.16s %08x %.29s", hash, g_random_int(), address);
}

void begin_exclusive(Database *database) {
    database->begin(database);
    if (database->shared)
        db_run(database, "SELECT pg_advisory_xact_lock(hashtext('combatd'))");
}

void begin_fenced(Store *store) {
    Database *database = store->database;
    database->begin(database);
    /* Dividing by the count makes the server itself abort what follows, so that no round trip is needed. */
    if (database->shared)
        db_run(database,
               "WITH own AS (UPDATE @nodes SET beat = {now} WHERE id = $1 AND alive = 1 RETURNING 1)"
               " SELECT 1 / count(*) FROM own",
               DB_INT(store->node));
}

void shut_out_all_nodes(Database *database) {
    db_run(database, END_CONNECTIONS "IN (SELECT label FROM @nodes WHERE alive = 1)");
    db_run(database, "UPDATE @nodes SET alive = 0");
}

/* This process's own may yet commit what it takes for failed. One that an earlier process at this address left in
 * mid-transaction may hold the lock that joining needs. */
static void end_stale_connections(Database *database) {
    db_run(database,
           END_CONNECTIONS
           "<> '' AND (application_name = $1 OR starts_with(application_name, left($1, CAST($2 AS INT)))"
           " AND wait_event = 'ClientRead' AND xact_start < now() - $3 * INTERVAL '1 ms')",
           DB_STRING(database->label), DB_INT(LABEL_PREFIX_BYTES), DB_INT(LIMIT_DATABASE_SILENCE_MS));
}

static bool try_to_join(Store *store, const MatchKeys *crashed, int64_t *node) {
    Database *database = store->database;
    bool must_wait;
    database->pinned = false;
    g_hash_table_remove_all(store->packs_stored);
    if (database->shared)
        end_stale_connections(database);
    if (!store_migrate(store))
        return false;
    database->pinned = true;
    if (!store_repair(store, &must_wait))
        return false;
    if (must_wait) {
        store->checks.watched_since_ms = 0;
        return true;
    }
    if (!fingerprint_own_keys(store))
        return false;
    begin_exclusive(database);
    if (database->shared && !outlast_rivals(store))
        return database->end(database);
    db_query(database, "SELECT value + 1 FROM @meta WHERE name = 'nodes'", db_take_integer, node);
    database->wait(database);
    Slice fingerprints = {(const char *)&store->checks.fingerprints, sizeof(KeyFingerprints)};
    redo_write(&store->redo, WRITE_NODE_COUNTER, DB_INT(*node));
    redo_write(&store->redo, WRITE_DEATHS_AT_ADDRESS, DB_STRING(store->address));
    redo_write(&store->redo, WRITE_NODE, DB_INT(*node), DB_STRING(store->address), DB_STRING(database->label),
               DB_INT(DATA_VERSION), DB_INT(store->redo.writer), DB_INT(store->draining), DB_STRING(RELEASE_VERSION),
               DB_BLOB(fingerprints));
    db_run(database,
           "UPDATE @matches SET node = $1, damage = '' WHERE key IN (SELECT key FROM @matches m WHERE node > 0"
           " AND node IN (SELECT id FROM @nodes WHERE address = $2) AND " VERSION_OF_MATCH " <= $3 {free})",
           DB_INT(*node), DB_STRING(store->address), DB_INT(DATA_VERSION));
    list_each (key, crashed)
        db_run(database, "UPDATE @matches SET crashes = crashes + 1 WHERE key = $1", DB_INT(*key));
    store->node = *node;
    return redo_commit(&store->redo);
}

bool store_join(Store *store, const MatchKeys *crashed, int64_t *node) {
    *node = store->node = 0;
    if (try_to_join(store, crashed, node))
        return true;
    store->checks.saw_outage = true;
    store->checks.watched_since_ms = 0;
    return false;
}

bool store_leave(Store *store) {
    Database *database = store->database;
    database->begin(database);
    db_run(database, "UPDATE @nodes SET alive = 0 WHERE id = $1", DB_INT(store->node));
    store->node = 0;
    return database->end(database);
}

typedef struct {
    Store *store;
    Nodes *nodes;
} Renewal;

static void take_node(void *context, const DbValue *columns) {
    Store *store = ((Renewal *)context)->store;
    NodeInfo *node = list_push(((Renewal *)context)->nodes, (NodeInfo){.id = columns[0].integer,
                                                                       .silence_ms = columns[1].integer,
                                                                       .alive = columns[2].integer != 0,
                                                                       .data_version = columns[4].integer,
                                                                       .matches = columns[5].integer,
                                                                       .max_matches = columns[10].integer,
                                                                       .process = columns[7].integer,
                                                                       .draining = columns[6].integer != 0,
                                                                       .has_unhosted = columns[9].integer != 0});
    copy_column(node->address, columns[3]);
    if (node->id == store->node) {
        store->draining = node->draining;
        redo_age(&store->redo, columns[8].integer * 1000);
    } else if (node->alive) {
        list_add(&store->peer_writers, node->process);
    }
}

bool store_renew_lease(Store *store, int64_t matches, int64_t max_matches, Nodes *nodes) {
    Database *database = store->database;
    if (store->node) {
        begin_fenced(store);
        db_run(database,
               "UPDATE @nodes SET matches = $2, max_matches = $3 WHERE id = $1 AND (matches, max_matches) <> ($2, $3)",
               DB_INT(store->node), DB_INT(matches), DB_INT(max_matches));
    }
    Renewal renewal = {store, nodes};
    auto known_writers = store->peer_writers;
    store->peer_writers = (MatchKeys){};
    db_query(database,
             "SELECT id, {now} - beat, alive, address, data_version, matches, draining, writer, {now}, CASE"
             " WHEN alive = 0 AND EXISTS (SELECT 1 FROM @matches m WHERE node > 0 AND node = n.id"
             " AND " VERSION_OF_MATCH " <= $1) THEN 1"
             " WHEN id = $2 AND EXISTS (SELECT 1 FROM @matches WHERE node > 0 AND node = n.id AND logged = 0"
             " AND damage = '') THEN 1 ELSE 0 END, max_matches FROM @nodes n ORDER BY id",
             take_node, &renewal, DB_INT(DATA_VERSION), DB_INT(store->node));
    bool renewed = database->end(database);
    list_free(renewed ? &known_writers : &store->peer_writers);
    if (!renewed)
        store->peer_writers = known_writers;
    return renewed;
}

bool store_keep_lease(Store *store) {
    if (!store->database->shared || !store->node)
        return false;
    begin_fenced(store);
    return store->database->end(store->database);
}

bool store_set_draining(Store *store, int64_t node, bool draining, bool *found) {
    Database *database = store->database;
    int64_t id = 0;
    database->begin(database);
    db_query(database, "UPDATE @nodes SET draining = $2 WHERE id = $1 AND alive = 1 AND address <> '' RETURNING id",
             db_take_integer, &id, DB_INT(node), DB_INT(draining));
    bool succeeded = database->end(database);
    *found = id != 0;
    return succeeded;
}

bool store_expire_leases(Store *store, int64_t lease_ms) {
    Database *database = store->database;
    begin_fenced(store);
    /* A node that froze in mid-transaction holds its row until its connection ends. A later attempt then finds it free.
     */
    if (database->shared)
        db_run(database, END_CONNECTIONS "IN (SELECT label FROM @nodes WHERE alive = 1 AND beat < {now} - $1)",
               DB_INT(lease_ms));
    db_run(database,
           "UPDATE @nodes SET alive = 0 WHERE id IN (SELECT id FROM @nodes WHERE alive = 1 AND id <> $2"
           " AND beat < {now} - $1 {free})",
           DB_INT(lease_ms), DB_INT(store->node));
    return database->end(database);
}

static void take_key(void *keys, const DbValue *columns) {
    list_add((MatchKeys *)keys, columns[0].integer);
}

void forget_dead_nodes(Store *store) {
    Database *database = store->database;
    MatchKeys forgotten = {};
    /* Another node may be handing a match to one that has only just died, and must find its row there. */
    db_query(
        database,
        "DELETE FROM @nodes WHERE id IN (SELECT id FROM @nodes n WHERE alive = 0 AND beat <= {now} - $1 AND NOT EXISTS"
        " (SELECT 1 FROM @matches WHERE node > 0 AND (node = n.id OR logged = n.id)) {free}) RETURNING id",
        take_key, &forgotten, DB_INT(database->shared ? REMEMBERED_DEAD_MS : 0));
    database->wait(database);
    list_each (node, &forgotten)
        db_run(database, "DELETE FROM @log WHERE place >= $1 AND place < $2", DB_INT(log_position(*node, 0)),
               DB_INT(log_end(*node)));
    if (forgotten.count > 0)
        db_run(database,
               "DELETE FROM @writers WHERE stamp < ({now} - $1) * 1000 AND key NOT IN (SELECT writer FROM @nodes)",
               DB_INT(REMEMBERED_WRITER_MS));
    list_free(&forgotten);
}

bool store_claim(Store *store, int64_t share, int64_t shares) {
    Database *database = store->database;
    begin_fenced(store);
    /* What some live node cannot read is not shared out, or that node's share would never be claimed. */
    db_run(database,
           "UPDATE @matches SET node = $1, damage = '' WHERE key IN (SELECT key FROM @matches m WHERE node > 0"
           " AND node IN (SELECT id FROM @nodes WHERE alive = 0) AND " VERSION_OF_MATCH " <= $4 AND (key % $3 = $2"
           " OR " VERSION_OF_MATCH " > (SELECT min(data_version) FROM @nodes WHERE alive = 1)) {free})",
           DB_INT(store->node), DB_INT(share), DB_INT(shares), DB_INT(DATA_VERSION));
    return database->end(database);
}
