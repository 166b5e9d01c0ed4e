/* Who may write. A lease only decides when a node is declared dead; the lock on its row keeps out a second writer. */
#include "store/store_state.h"

#define END_CONNECTIONS                                                                                                \
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"                                                           \
    " WHERE datname = current_database() AND pid <> pg_backend_pid() AND application_name "

/* Of the match `m`. Nothing in a match is newer than its checkpoint. */
#define VERSION_OF_MATCH "coalesce((SELECT data_version FROM @checkpoints c WHERE c.key = m.key), 0)"

char *store_connection_label(const char *address) {
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, address, -1);
    return g_strdup_printf("combatd %.16s %.32s", hash, address);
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

bool store_join(Store *store, const MatchKeys *crashed, int64_t *node) {
    Database *database = store->database;
    g_autofree char *label = store_connection_label(store->address);
    g_hash_table_remove_all(store->packs_stored);
    if (database->shared)
        db_run(database, END_CONNECTIONS "= $1", DB_STRING(label));
    if (!store_migrate(store))
        return false;
    database->begin(database);
    db_run(database, "UPDATE @nodes SET alive = 0 WHERE address = $1", DB_STRING(store->address));
    db_query(database, "UPDATE @meta SET value = value + 1 WHERE name = 'nodes' RETURNING value", db_take_integer,
             node);
    database->wait(database);
    db_run(database,
           "INSERT INTO @nodes (id, address, label, alive, beat, data_version) VALUES ($1, $2, $3, 1, {now}, $4)",
           DB_INT(*node), DB_STRING(store->address), DB_STRING(label), DB_INT(DATA_VERSION));
    db_run(database,
           "UPDATE @matches SET node = $1, damage = '' WHERE key IN (SELECT key FROM @matches m WHERE node > 0"
           " AND node IN (SELECT id FROM @nodes WHERE address = $2) AND " VERSION_OF_MATCH " <= $3 {free})",
           DB_INT(*node), DB_STRING(store->address), DB_INT(DATA_VERSION));
    db_run(database, "UPDATE @nodes SET version = $2 WHERE id = $1", DB_INT(*node), DB_STRING(RELEASE_VERSION));
    list_each (key, crashed)
        db_run(database, "UPDATE @matches SET crashes = crashes + 1 WHERE key = $1", DB_INT(*key));
    store->node = *node;
    return database->end(database);
}

bool store_leave(Store *store) {
    Database *database = store->database;
    database->begin(database);
    db_run(database, "UPDATE @nodes SET alive = 0 WHERE id = $1", DB_INT(store->node));
    store->node = 0;
    return database->end(database);
}

static void take_node(void *nodes, const DbValue *columns) {
    NodeInfo *node = list_push((Nodes *)nodes, (NodeInfo){columns[0].integer, columns[1].integer, columns[4].integer,
                                                          columns[2].integer != 0, columns[5].integer != 0});
    copy_column(node->address, columns[3]);
}

bool store_renew_lease(Store *store, Nodes *nodes) {
    Database *database = store->database;
    if (store->node)
        begin_fenced(store);
    db_query(database,
             "SELECT id, {now} - beat, alive, address, data_version, CASE WHEN alive = 1 THEN 0 WHEN EXISTS"
             " (SELECT 1 FROM @matches m WHERE node > 0 AND node = n.id AND " VERSION_OF_MATCH
             " <= $1) THEN 1 ELSE 0 END"
             " FROM @nodes n ORDER BY id",
             take_node, nodes, DB_INT(DATA_VERSION));
    return database->end(database);
}

bool store_expire_leases(Store *store, int64_t lease_ms) {
    Database *database = store->database;
    begin_fenced(store);
    /* A node that froze in mid-transaction holds its row until its connection ends. A later survey then finds it free.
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
    db_query(database,
             "DELETE FROM @nodes WHERE id IN (SELECT id FROM @nodes n WHERE alive = 0 AND NOT EXISTS"
             " (SELECT 1 FROM @matches WHERE node > 0 AND (node = n.id OR logged = n.id)) {free}) RETURNING id",
             take_key, &forgotten);
    database->wait(database);
    list_each (node, &forgotten)
        db_run(database, "DELETE FROM @log WHERE place >= $1 AND place < $2", DB_INT(log_position(*node, 0)),
               DB_INT(log_end(*node)));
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
    forget_dead_nodes(store);
    return database->end(database);
}
