/* Migrations that fail at any statement. With COMBATD_TEST_POSTGRES naming a server, they run on it. */
#include "base/log.h"
#include "store/store.h"
#include "support/fight.h"

/* Passes statements on until its count is used up. The next commit may then be lost, or only its acknowledgement. */
typedef struct {
    Database database, *real;
    int statements_left;
    bool commits_anyway;
} Failing;

static void begin(Database *database) {
    ((Failing *)database)->real->begin(((Failing *)database)->real);
}

static void run(Database *database, Statement statement) {
    Failing *self = (Failing *)database;
    if (database->failed || (--self->statements_left < 0 && !self->commits_anyway))
        db_fail(self->real, "a test's fault");
    self->real->run(self->real, statement);
}

static void wait_for_rows(Database *database) {
    Database *real = ((Failing *)database)->real;
    real->wait(real);
    database->failed |= real->failed;
}

static bool end(Database *database) {
    Failing *self = (Failing *)database;
    database->failed = false;
    return self->real->end(self->real) && self->statements_left >= 0;
}

static void keep_open(Database *) {}

static Database *open_empty() {
    const char *uri = g_getenv("COMBATD_TEST_POSTGRES");
    if (!uri)
        return sqlite_open(":memory:", nullptr);
    Database *database = postgres_open(uri, "test", nullptr);
    db_run(database, "DROP SCHEMA public CASCADE");
    db_run(database, "CREATE SCHEMA public");
    assert_true(database->end(database));
    return database;
}

static bool join(Database *real, int statements, bool commits_anyway) {
    Failing failing = {
        {begin, run, wait_for_rows, end, .close = keep_open, real->shared}, real, statements, commits_anyway};
    Store *store = store_create(&failing.database, "a:1");
    bool joined = store_join(store, &(MatchKeys){}, &(int64_t){});
    assert_false(store_error_is_fatal(store));
    store_destroy(store);
    return joined;
}

static void append_text(void *out, const DbValue *columns) {
    buffer_put_slice(out, columns[0].bytes);
    buffer_put(out, "\n");
}

static Buffer describe_and_close(Database *database) {
    Buffer text = {};
    db_query(database, "SELECT name || value FROM @meta WHERE name NOT IN ('nodes', 'identity') ORDER BY name",
             append_text, &text);
    db_query(database,
             database->shared ? "SELECT concat(table_name, column_name, column_default) FROM information_schema.columns"
                                " WHERE table_schema = 'public' ORDER BY 1"
                              : "SELECT sql FROM sqlite_schema ORDER BY name",
             append_text, &text);
    assert_true(database->end(database));
    database->close(database);
    return text;
}

TEST(a_migration_that_is_cut_short_anywhere_is_finished_by_the_next_start) {
    log_silence(true);
    Database *database = open_empty();
    assert_true(join(database, INT_MAX, false));
    Buffer whole = describe_and_close(database);
    int attempts = 0;
    for (bool joined = false; !joined; attempts++) {
        database = open_empty();
        joined = join(database, attempts / 2, attempts % 2);
        assert_true(join(database, INT_MAX, false));
        Buffer resumed = describe_and_close(database);
        assert_true(slice_equal(buffer_from(&resumed, 0), buffer_from(&whole, 0)));
        list_free(&resumed);
    }
    assert_true(attempts > 50);
    list_free(&whole);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_migration_that_is_cut_short_anywhere_is_finished_by_the_next_start)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
