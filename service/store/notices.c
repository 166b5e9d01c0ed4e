/* The webhook's outbox. A notice is written with its match's last checkpoint, so no crash can come between them. */
#include "store/store_state.h"

static void take_notice(void *notices, const DbValue *columns) {
    Notice *notice = list_push((Notices *)notices, (Notice){columns[0].integer, columns[1].integer});
    if (!unseal_json(&notice->body, notice->key, columns[2].bytes))
        list_free(&notice->body);
}

bool store_claim_notices(Store *store, int64_t count, Notices *notices) {
    Database *database = store->database;
    begin_fenced(store);
    /* A claim also lapses with time, in case settling it failed. As a subquery, the choice could be run again for each
     * row, and give `count` more each time. */
    db_query(database,
             "WITH chosen AS MATERIALIZED (SELECT key FROM @notices WHERE due <= {now}"
             " AND (node NOT IN (SELECT id FROM @nodes WHERE alive = 1) OR due < {now} - $3)"
             " ORDER BY due LIMIT $2 {free})"
             " UPDATE @notices SET node = $1, due = {now} WHERE key IN (SELECT key FROM chosen)"
             " RETURNING key, attempts, body",
             take_notice, notices, DB_INT(store->node), DB_INT(count), DB_INT(4000 * LIMIT_WEBHOOK_SECONDS));
    return database->end(database);
}

bool store_settle_notice(Store *store, int64_t key, int64_t retry_ms) {
    Database *database = store->database;
    database->begin(database);
    if (retry_ms < 0)
        db_run(database, "DELETE FROM @notices WHERE key = $1", DB_INT(key));
    else
        db_run(database, "UPDATE @notices SET node = 0, attempts = attempts + 1, due = {now} + $2 WHERE key = $1",
               DB_INT(key), DB_INT(retry_ms));
    return database->end(database);
}
