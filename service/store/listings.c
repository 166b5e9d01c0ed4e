/* What the backend and the operator can list. */
#include "store/store_state.h"

static void take_listed(void *listing, const DbValue *columns) {
    ListedMatch *listed = list_push((MatchListing *)listing, (ListedMatch){.key = columns[2].integer,
                                                                           .created_ms = columns[3].integer,
                                                                           .ended_ms = columns[4].integer,
                                                                           .node = columns[6].integer,
                                                                           .damaged = columns[5].bytes.length > 0});
    copy_column(listed->id, columns[0]);
    copy_column(listed->rules, columns[1]);
}

bool store_list(Store *store, const char *after_id, int64_t count, MatchListing *listing) {
    Database *database = store->database;
    db_query(database,
             "SELECT id, rules, key, created, ended, damage, node FROM @matches WHERE id > $1 ORDER BY id LIMIT $2",
             take_listed, listing, DB_STRING(after_id), DB_INT(count));
    return database->end(database);
}

static void take_node(void *listing, const DbValue *columns) {
    ListedNode *node = list_push((NodeListing *)listing, (ListedNode){.id = columns[0].integer,
                                                                      .silence_ms = MAX(columns[1].integer, 0),
                                                                      .matches = columns[6].integer,
                                                                      .alive = columns[2].integer != 0,
                                                                      .draining = columns[5].integer != 0});
    copy_column(node->address, columns[3]);
    copy_column(node->version, columns[4]);
}

bool store_list_nodes(Store *store, NodeListing *listing) {
    Database *database = store->database;
    db_query(database,
             "SELECT id, {now} - beat, alive, address, version, draining,"
             " (SELECT count(*) FROM @matches WHERE node > 0 AND node = n.id) FROM @nodes n ORDER BY id",
             take_node, listing);
    bool succeeded = database->end(database);
    list_each (node, listing)
        node->own = node->id == store->node;
    return succeeded;
}
