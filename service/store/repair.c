/* Mends a store that has gone back in time, before any node uses it again.
 *
 * The first node to find that the database has a new identity, or lacks its commits, opens a repair. No node joins
 * while one is open. Each puts its lost commits into `lost_commits`, and when all have, or after a wait, the last to
 * look plays them in their first order. A live match whose host did not report may have shown more than is stored, and
 * so gets a new epoch. A node that comes later than that writes nothing back, since its matches have gone on without
 * it. */
#include "base/log.h"
#include "store/store_state.h"

/* Values of `writers.repair` */
#define UNINVOLVED "0"
#define AWAITED "1"
#define WRITTEN_BACK "2"
#define BEYOND_REPAIR "3"

constexpr int COMMITS_AT_ONCE = 64;

typedef struct {
    int64_t now_ms, identity, stored_identity;
    int64_t repairing_since_ms, repaired_ms; /* 0 for none */
    int64_t own_commits, own_stamp_us;
} RepairState;

static void take_state(void *state, const DbValue *columns) {
    *(RepairState *)state =
        (RepairState){columns[0].integer, columns[1].integer, columns[2].integer, columns[3].integer,
                      columns[4].integer, columns[5].integer, columns[6].integer};
}

static RepairState read_state(Store *store) {
    Database *database = store->database;
    RepairState state = {};
    db_query(database,
             "SELECT {now}, {identity}, (SELECT value FROM @meta WHERE name = 'identity'),"
             " (SELECT value FROM @meta WHERE name = 'repairing'), (SELECT value FROM @meta WHERE name = 'repaired'),"
             " (SELECT commits FROM @writers WHERE key = $1), (SELECT stamp FROM @writers WHERE key = $1)",
             take_state, &state, DB_INT(store->redo.writer));
    database->wait(database);
    return state;
}

static void set_meta(Database *database, const char *name, int64_t value) {
    db_run(database, "UPDATE @meta SET value = $2 WHERE name = $1", DB_STRING(name), DB_INT(value));
}

static void log_count(const char *level, const char *event, const char *name, int64_t count) {
    g_autofree char *text = g_strdup_printf("%" G_GINT64_FORMAT, count);
    log_line(level, (const char *[]){event, name, text, nullptr});
}

static void open_repair(Database *database, RepairState *state) {
    set_meta(database, "repairing", state->repairing_since_ms = state->now_ms);
    db_run(database, "UPDATE @writers SET repair = " AWAITED " WHERE repair <> " UNINVOLVED
                     " OR key IN (SELECT writer FROM @nodes WHERE alive = 1)");
    log_info("repairing_store", "cause", "the database has failed over or been restored");
}

static void report(Store *store, const RepairState *state, bool can_write_back) {
    Database *database = store->database;
    const Redo *redo = &store->redo;
    /* The joining of these may itself be among what was lost. */
    list_each (peer, &store->peer_writers)
        db_run(database,
               "INSERT INTO @writers (key, commits, stamp, repair) VALUES ($1, 0, {now us}, " AWAITED ")"
               " ON CONFLICT (key) DO UPDATE SET repair = " AWAITED " WHERE @writers.repair = " UNINVOLVED,
               DB_INT(*peer));
    for (GList *link = can_write_back ? redo->kept.head : nullptr; link; link = link->next) {
        const RedoCommit *commit = link->data;
        if (commit->number > state->own_commits)
            db_run(database, "INSERT INTO @lost_commits (stamp, writer, number, body) VALUES ($1, $2, $3, $4)",
                   DB_INT(commit->stamp_us), DB_INT(redo->writer), DB_INT(commit->number), BLOB_OF(commit->writes));
    }
    db_run(database,
           "INSERT INTO @writers (key, commits, stamp, repair) VALUES ($1, $2, {now us},"
           " CASE WHEN $3 = 1 THEN " WRITTEN_BACK " ELSE " BEYOND_REPAIR " END)"
           " ON CONFLICT (key) DO UPDATE SET commits = excluded.commits, repair = excluded.repair",
           DB_INT(redo->writer), DB_INT(can_write_back ? redo->commits : state->own_commits),
           DB_INT(can_write_back && !store->lost_commits));
}

typedef struct {
    int64_t stamp_us, writer, number;
    Buffer writes;
} LostCommit;

typedef LIST(LostCommit) LostCommits;

static void take_lost_commit(void *commits, const DbValue *columns) {
    LostCommit commit = {columns[0].integer, columns[1].integer, columns[2].integer};
    buffer_put_slice(&commit.writes, columns[3].bytes);
    list_add((LostCommits *)commits, commit);
}

/* Gives how many there were. */
static int64_t play_lost_commits(Database *database) {
    LostCommit last = {INT64_MIN};
    for (int64_t played = 0;;) {
        LostCommits commits = {};
        db_query(database,
                 "SELECT stamp, writer, number, body FROM @lost_commits WHERE (stamp, writer, number) > ($1, $2, $3)"
                 " ORDER BY stamp, writer, number LIMIT $4",
                 take_lost_commit, &commits, DB_INT(last.stamp_us), DB_INT(last.writer), DB_INT(last.number),
                 DB_INT(COMMITS_AT_ONCE));
        database->wait(database);
        if (commits.count == 0)
            return played;
        list_each (commit, &commits) {
            /* A newer node's commit is left for that node to play. */
            if (!redo_play(database, buffer_from(&commit->writes, 0)))
                db_fail(database, "lost commits of a newer combatd wait to be written back by one");
            list_free(&commit->writes);
            last = *commit;
            played++;
        }
        list_free(&commits);
    }
}

static void count_row(void *count, const DbValue *) {
    ++*(int64_t *)count;
}

/* A match may have been handed to a node whose joining was lost with it. Others claim only from a dead node's row. */
static void record_lost_nodes(Database *database) {
    db_run(database,
           "INSERT INTO @nodes (id, address, label, alive, beat, data_version) SELECT node, '', '', 0, {now}, $1"
           " FROM @matches WHERE node > 0 AND node NOT IN (SELECT id FROM @nodes) GROUP BY node",
           DB_INT(DATA_VERSION));
    db_run(database, "UPDATE @meta SET value = (SELECT max(id) FROM @nodes)"
                     " WHERE name = 'nodes' AND value < (SELECT max(id) FROM @nodes)");
}

static void close_repair(Database *database, RepairState *state, int64_t *written_back, int64_t *diverged) {
    *written_back = play_lost_commits(database);
    record_lost_nodes(database);
    /* Any node may have taken over from one that is dead, so then all must have reported. */
    db_query(database,
             NEW_EPOCH " AND node NOT IN (SELECT id FROM @nodes"
                       " WHERE writer IN (SELECT key FROM @writers WHERE repair = " WRITTEN_BACK ") AND (alive = 1 OR"
                       " NOT EXISTS (SELECT 1 FROM @writers WHERE repair IN (" AWAITED ", " BEYOND_REPAIR "))))"
                       " RETURNING key",
             count_row, diverged);
    db_run(database, "DELETE FROM @lost_commits");
    db_run(database, "UPDATE @writers SET repair = " UNINVOLVED);
    /* Nodes may know of later versions than the store now has, and must read every upload again. */
    db_run(database,
           "UPDATE @meta SET value = CASE WHEN value < {now} THEN {now} ELSE value + 1 END WHERE name = 'uploads'");
    db_run(database, "UPDATE @uploads SET version = (SELECT value FROM @meta WHERE name = 'uploads')");
    set_meta(database, "repaired", state->repaired_ms = MAX(state->now_ms, state->repaired_ms + 1));
    set_meta(database, "repairing", state->repairing_since_ms = 0);
}

static bool has_waited_enough(Database *database, const RepairState *state) {
    int64_t awaited = 0;
    db_query(database, "SELECT count(*) FROM @writers WHERE repair = " AWAITED, db_take_integer, &awaited);
    database->wait(database);
    return awaited == 0 || state->now_ms - state->repairing_since_ms >= LIMIT_REPAIR_WAIT_MS;
}

static bool repair_shared(Store *store, bool *must_wait) {
    Database *database = store->database;
    Redo *redo = &store->redo;
    begin_exclusive(database);
    RepairState state = read_state(store);
    if (database->failed)
        return database->end(database);
    redo_reconcile(redo, state.own_commits, state.own_stamp_us);
    int64_t lost = redo->commits - state.own_commits, written_back = 0, diverged = 0;
    bool too_late = state.repaired_ms > store->repaired_ms;
    bool can_write_back = lost == 0 || (!too_late && redo_reaches(redo, state.own_commits));
    if ((state.stored_identity && state.identity != state.stored_identity) ||
        (lost > 0 && !too_late && !state.repairing_since_ms))
        open_repair(database, &state);
    set_meta(database, "identity", state.identity);
    if (state.repairing_since_ms)
        report(store, &state, can_write_back);
    bool closes = state.repairing_since_ms && has_waited_enough(database, &state);
    if (closes)
        close_repair(database, &state, &written_back, &diverged);
    if (!database->end(database))
        return false;
    if (!can_write_back) {
        log_count("error", "commits_lost", "commits", lost);
        redo_restart(redo, state.own_commits);
    }
    if (closes)
        log_count("info", "store_repaired", "commits_written_back", written_back);
    if (diverged > 0)
        log_count("error", "new_epochs", "matches", diverged);
    *must_wait = state.repairing_since_ms != 0;
    store->lost_commits = *must_wait && (store->lost_commits || !can_write_back);
    if (!*must_wait)
        store->repaired_ms = state.repaired_ms;
    return true;
}

/* A backup is marked as one, since the node that it came from may have shown more. */
static bool repair_embedded(Database *database) {
    int64_t restored = 0, diverged = 0;
    database->begin(database);
    db_query(database, "DELETE FROM @meta WHERE name = 'restored' RETURNING value", db_take_integer, &restored);
    database->wait(database);
    if (restored)
        db_query(database, NEW_EPOCH " RETURNING key", count_row, &diverged);
    if (!database->end(database))
        return false;
    if (diverged > 0)
        log_count("error", "new_epochs", "matches", diverged);
    return true;
}

bool store_repair(Store *store, bool *must_wait) {
    *must_wait = false;
    return store->database->shared ? repair_shared(store, must_wait) : repair_embedded(store->database);
}
