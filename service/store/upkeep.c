/* Gives space back: old histories, unused packs and dead nodes' logs. */
#include "base/limits.h"
#include "store/store_state.h"

constexpr int DROPS_AT_ONCE = 32;
constexpr int BYTES_AT_ONCE = 8 << 20;

typedef struct {
    int64_t key, age_ms;
} Unwanted;

typedef struct {
    int64_t keep_ms, excess_bytes, dropped_bytes;
    LIST(Unwanted) histories;
} Choice;

static void drop_history(Database *database, int64_t key) {
    db_run(database, WRITE_STATEMENTS[WRITE_CHUNKS_REMOVAL], DB_INT(key));
    db_run(database, WRITE_STATEMENTS[WRITE_ORIGIN_REMOVAL], DB_INT(key));
}

static void consider(void *context, const DbValue *columns) {
    Choice *choice = context;
    bool unwanted = columns[1].integer >= choice->keep_ms || choice->dropped_bytes < choice->excess_bytes;
    if (!unwanted || choice->dropped_bytes >= BYTES_AT_ONCE)
        return;
    list_add(&choice->histories, (Unwanted){columns[0].integer, columns[1].integer});
    choice->dropped_bytes += columns[2].integer;
}

int64_t disk_reserve_bytes(int64_t disk_bytes) {
    return MIN(LIMIT_RESERVE_BYTES, disk_bytes / 10);
}

int64_t history_budget_for(DiskUsage usage, int64_t history_bytes) {
    if (usage.disk_bytes == 0)
        return BASE_HISTORY_BYTES;
    /* Histories give way to other files on the disk, but only so far: a stray file must not wipe them out. */
    int64_t room_bytes = history_bytes + usage.free_bytes - usage.disk_bytes / 10;
    return MIN(usage.disk_bytes / 2, MAX(room_bytes, BASE_HISTORY_BYTES));
}

static void measure(Database *database, Retention retention, UpkeepReport *report) {
    DiskUsage usage = {};
    database->measure(database, &usage);
    db_query(database, "SELECT CAST(coalesce(sum(history_bytes), 0) AS BIGINT) FROM @matches WHERE history_bytes > 0",
             db_take_integer, &report->history_bytes);
    db_query(database, "SELECT count(*) FROM @notices", db_take_integer, &report->waiting_notices);
    database->wait(database);
    report->stored_bytes = usage.stored_bytes;
    report->short_of_space = usage.free_bytes < disk_reserve_bytes(usage.disk_bytes);
    report->budget_bytes = retention.budget_bytes == BUDGET_BY_DISK ? history_budget_for(usage, report->history_bytes)
                                                                    : retention.budget_bytes;
}

static void drop_unwanted_histories(Database *database, int64_t keep_ms, UpkeepReport *report) {
    Choice choice = {keep_ms, report->history_bytes - report->budget_bytes};
    /* Nodes that do this at once choose the same oldest ones, and so do not drop more than the excess. */
    db_query(database,
             "SELECT key, {now} - ended, history_bytes FROM @matches WHERE history_bytes > 0 ORDER BY ended LIMIT $1",
             consider, &choice, DB_INT(DROPS_AT_ONCE));
    database->wait(database);
    list_each (history, &choice.histories) {
        int64_t won = 0;
        db_query(database,
                 "UPDATE @matches SET history_bytes = 0 WHERE key IN"
                 " (SELECT key FROM @matches WHERE key = $1 AND history_bytes > 0 {free}) RETURNING key",
                 db_take_integer, &won, DB_INT(history->key));
        database->wait(database);
        if (won)
            drop_history(database, history->key);
        if (won && history->age_ms < keep_ms) {
            report->removed_early++;
            report->removed_age_ms = history->age_ms;
        }
    }
    report->more = choice.histories.count > 0;
    list_free(&choice.histories);
}

bool store_upkeep(Store *store, Retention retention, UpkeepReport *report) {
    Database *database = store->database;
    *report = (UpkeepReport){};
    begin_fenced(store);
    measure(database, retention, report);
    drop_unwanted_histories(database, retention.keep_ms, report);
    db_run(database,
           "DELETE FROM @packs WHERE hash IN (SELECT hash FROM @packs p WHERE stored < {now} - $1"
           " AND NOT EXISTS (SELECT 1 FROM @matches WHERE pack = p.hash) {free})",
           DB_INT(PACK_UNUSED_SECONDS * 1000));
    forget_dead_nodes(store);
    return database->end(database);
}
