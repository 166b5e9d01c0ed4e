/* Gives space back: old histories, unused packs and dead nodes' logs. */
#include "store/store_state.h"

constexpr int DROPS_AT_ONCE = 32;
constexpr int BYTES_AT_ONCE = 8 << 20;

typedef struct {
    int64_t keep_ms, excess_bytes, dropped_bytes;
    MatchKeys keys;
} Choice;

void drop_history(Database *database, int64_t key) {
    db_run(database, "DELETE FROM @chunks WHERE key = $1", DB_INT(key));
    db_run(database, "DELETE FROM @origins WHERE key = $1", DB_INT(key));
}

static void consider(void *context, const DbValue *columns) {
    Choice *choice = context;
    bool unwanted = columns[1].integer >= choice->keep_ms || choice->dropped_bytes < choice->excess_bytes;
    if (!unwanted || choice->dropped_bytes >= BYTES_AT_ONCE)
        return;
    list_add(&choice->keys, columns[0].integer);
    choice->dropped_bytes += columns[2].integer;
}

bool store_upkeep(Store *store, Retention retention, bool *more, bool *short_of_space) {
    Database *database = store->database;
    int64_t kept_bytes = 0;
    begin_fenced(store);
    db_query(database, "SELECT CAST(coalesce(sum(history_bytes), 0) AS BIGINT) FROM @matches WHERE history_bytes > 0",
             db_take_integer, &kept_bytes);
    database->wait(database);
    Choice choice = {retention.keep_ms, kept_bytes - retention.budget_bytes};
    /* Nodes that do this at once choose the same oldest ones, and so do not drop more than the excess. */
    db_query(database,
             "SELECT key, {now} - ended, history_bytes FROM @matches WHERE history_bytes > 0 ORDER BY ended LIMIT $1",
             consider, &choice, DB_INT(DROPS_AT_ONCE));
    database->wait(database);
    list_each (key, &choice.keys) {
        int64_t won = 0;
        db_query(database,
                 "UPDATE @matches SET history_bytes = 0 WHERE key IN (SELECT key FROM @matches WHERE key = $1 {free})"
                 " RETURNING key",
                 db_take_integer, &won, DB_INT(*key));
        database->wait(database);
        if (won)
            drop_history(database, *key);
    }
    *more = choice.keys.count > 0;
    list_free(&choice.keys);
    db_run(database,
           "DELETE FROM @packs WHERE hash IN (SELECT hash FROM @packs p WHERE stored < {now} - $1"
           " AND NOT EXISTS (SELECT 1 FROM @matches WHERE pack = p.hash) {free})",
           DB_INT(PACK_UNUSED_SECONDS * 1000));
    forget_dead_nodes(store);
    bool succeeded = database->end(database);
    *short_of_space = database->short_of_space(database);
    return succeeded;
}
