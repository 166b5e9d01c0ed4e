#include "support/shared_database.h"

#include <sqlite3.h>

struct SharedDatabase {
    Database *primary, *standby;
    Store *maker;
    const int64_t *now_us;
    int64_t last_stamp_us, timeline;
};

typedef struct {
    Database database;
    SharedDatabase *server;
    int64_t timeline; /* of the server that it reached, or 0 while it has no connection */
} Connection;

/* Any day will do, so long as it is not 0. */
constexpr int64_t ORIGIN_US = 1'800'000'000'000'000;

static void read_stamp(sqlite3_context *context, int, sqlite3_value **) {
    SharedDatabase *server = sqlite3_user_data(context);
    server->last_stamp_us = MAX(server->last_stamp_us + 1, ORIGIN_US + *server->now_us);
    sqlite3_result_int64(context, server->last_stamp_us);
}

static void read_timeline(sqlite3_context *context, int, sqlite3_value **) {
    sqlite3_result_int64(context, ((SharedDatabase *)sqlite3_user_data(context))->timeline);
}

SharedDatabase *shared_database_create(const int64_t *now_us) {
    SharedDatabase *server = g_new(SharedDatabase, 1);
    Database *primary = sqlite_open(":memory:", nullptr);
    *server = (SharedDatabase){primary, sqlite_open(":memory:", nullptr), store_create(primary, ""), now_us, 0, 1};
    sqlite3_create_function(sqlite_handle(primary), "stamp", 0, SQLITE_UTF8, server, read_stamp, nullptr, nullptr);
    sqlite3_create_function(sqlite_handle(primary), "timeline", 0, SQLITE_UTF8, server, read_timeline, nullptr,
                            nullptr);
    g_assert_true(store_join(server->maker, &(MatchKeys){}, &(int64_t){}));
    db_run(primary, "DELETE FROM @nodes");
    db_run(primary, "CREATE TABLE pg_stat_activity (application_name TEXT)");
    g_assert_true(primary->end(primary));
    return server;
}

void shared_database_destroy(SharedDatabase *server) {
    store_destroy(server->maker);
    server->standby->close(server->standby);
    g_free(server);
}

static void copy(Database *to, Database *from) {
    sqlite3_backup *backup = sqlite3_backup_init(sqlite_handle(to), "main", sqlite_handle(from), "main");
    g_assert_cmpint(sqlite3_backup_step(backup, -1), ==, SQLITE_DONE);
    sqlite3_backup_finish(backup);
}

void shared_database_stop_replicating(SharedDatabase *server) {
    copy(server->standby, server->primary);
}

void shared_database_fail_over(SharedDatabase *server) {
    copy(server->primary, server->standby);
    server->timeline++;
}

/* Interned, since the driver knows a statement by its address. */
static const char *translate(const char *sql) {
    static const char *const SPELLINGS[][2] = {
        {"{now}", "(stamp() / 1000)"}, {"{now us}", "stamp()"}, {"{identity}", "timeline()"}};
    static GHashTable *known;
    if (!known)
        known = g_hash_table_new(nullptr, nullptr);
    if (!g_hash_table_contains(known, sql)) {
        g_autoptr(GString) text = g_string_new(sql);
        for (size_t i = 0; i < G_N_ELEMENTS(SPELLINGS); i++)
            g_string_replace(text, SPELLINGS[i][0], SPELLINGS[i][1], 0);
        g_hash_table_insert(known, (void *)sql, (void *)g_intern_string(text->str));
    }
    return g_hash_table_lookup(known, sql);
}

static bool is_connected(Connection *connection) {
    Database *database = &connection->database;
    if (!connection->timeline && !database->pinned)
        connection->timeline = connection->server->timeline;
    if (connection->timeline != connection->server->timeline)
        db_fail(database, "the connection is lost");
    return !database->failed;
}

static void begin(Database *database) {
    Database *primary = ((Connection *)database)->server->primary;
    if (is_connected((Connection *)database))
        primary->begin(primary);
}

static void run(Database *database, Statement statement) {
    Database *primary = ((Connection *)database)->server->primary;
    if (!is_connected((Connection *)database) || g_str_has_prefix(statement.sql, "SELECT pg_"))
        return;
    int64_t fenced_node = 0;
    bool is_fence = g_str_has_prefix(statement.sql, "WITH own AS");
    if (is_fence)
        statement = (Statement){"UPDATE @nodes SET beat = {now} WHERE id = $1 AND alive = 1 RETURNING id",
                                statement.values, statement.count, db_take_integer, &fenced_node};
    statement.sql = translate(statement.sql);
    primary->run(primary, statement);
    if (primary->failed)
        g_error("%s, in %s", primary->error, statement.sql);
    if (is_fence && !fenced_node)
        db_fail(database, "this node has been declared dead");
}

static bool end(Database *database) {
    Connection *connection = (Connection *)database;
    Database *primary = connection->server->primary;
    if (database->failed) {
        db_fail(primary, "%s", database->error);
        connection->timeline = 0;
    }
    database->failed = false;
    return primary->end(primary);
}

static void wait_for_nothing(Database *) {}

static void close_connection(Database *database) {
    g_free(database);
}

Database *shared_database_connect(SharedDatabase *server) {
    Connection *connection = g_new(Connection, 1);
    *connection = (Connection){{begin, run, wait_for_nothing, end, nullptr, close_connection, .shared = true}, server};
    return &connection->database;
}
