/* The store's promises. With COMBATD_TEST_POSTGRES naming a server, the same tests run on it in place of SQLite. */
#include "store/store.h"
#include "support/fight.h"

typedef struct {
    Database *database;
    Store *store;
    int64_t node;
} Fixture;

static Database *open_database(const char *address) {
    const char *uri = g_getenv("COMBATD_TEST_POSTGRES");
    g_autofree char *label = store_connection_label(address);
    return uri ? postgres_open(uri, label, nullptr) : sqlite_open(":memory:", nullptr);
}

static void join(Fixture *fixture) {
    if (!store_join(fixture->store, &(MatchKeys){}, &fixture->node))
        fail_msg("%s", store_error(fixture->store));
}

static int set_up(void **state) {
    Fixture *fixture = *state = g_new(Fixture, 1);
    fixture->database = open_database("a:1");
    if (fixture->database->shared) {
        db_run(fixture->database, "DROP SCHEMA public CASCADE");
        db_run(fixture->database, "CREATE SCHEMA public");
        assert_true(fixture->database->end(fixture->database));
    }
    fixture->store = store_create(fixture->database, "a:1");
    join(fixture);
    return 0;
}

static int tear_down(void **state) {
    store_destroy(((Fixture *)*state)->store);
    g_free(*state);
    return 0;
}

static Checkpoint checkpoint_of(int64_t key, int64_t number, const char *state) {
    Checkpoint checkpoint = {key, number};
    buffer_put(&checkpoint.state, state);
    Chunk *chunk = list_push(&checkpoint.chunks, (Chunk){{10 * number, number}});
    log_record_code(&codec_writer(&chunk->record),
                    &(LogRecord){number, 10 * number, 0, slice_of(""), slice_of(state), slice_of("")});
    buffer_put(&chunk->receipts, "r");
    return checkpoint;
}

static bool insert(Store *store, const char *id, int64_t key) {
    Checkpoint checkpoint = checkpoint_of(key, 1, "first");
    NewMatch match = {id, "rules", "hash",      slice_of("pack"),   slice_of("origin"),
                      -5, 1,       &checkpoint, ANY_UPLOADS_VERSION};
    CommitBatch batch = {};
    list_add(&batch.created, &match);
    assert_true(store_commit(store, &batch));
    commit_batch_free(&batch);
    checkpoint_free(&checkpoint);
    return match.inserted;
}

static bool log_one(Store *store, int64_t batch_number, int64_t key, int64_t number) {
    CommitBatch batch = {batch_number};
    log_row_add(&batch.log, key, (LogRecord){number, 0, 0, slice_of("entry"), slice_of("event"), slice_of("")});
    bool committed = store_commit(store, &batch);
    commit_batch_free(&batch);
    return committed;
}

static void finish(Store *store, int64_t key, const char *notice) {
    CommitBatch batch = {};
    Checkpoint *last = list_push(&batch.checkpoints, checkpoint_of(key, 9, "last"));
    last->finished = true;
    buffer_put(&last->notice, notice);
    assert_true(store_commit(store, &batch));
    commit_batch_free(&batch);
}

static void assert_text(Buffer buffer, const char *text) {
    assert_true(slice_equal(buffer_from(&buffer, 0), slice_of(text)));
}

static void a_later_node_gets_checkpoint_tail_receipts_and_pack(void **state) {
    Fixture *fixture = *state;
    assert_true(insert(fixture->store, "m", INT64_MAX));
    assert_false(insert(fixture->store, "m", 2));
    assert_true(log_one(fixture->store, 1, INT64_MAX, 2) && log_one(fixture->store, 2, INT64_MAX, 3));
    /* The first heir dies too, before its own checkpoint. */
    join(fixture);
    join(fixture);
    assert_true(store_upkeep(fixture->store, (Retention){0, 0}, &(UpkeepReport){}));
    LoadedMatches loaded = {};
    assert_true(store_load_claimed(fixture->store, &loaded));
    assert_int_equal(loaded.matches.count, 1);
    const StoredMatch *match = loaded.matches.items[0];
    assert_true(match->key == INT64_MAX && match->setup_hash == -5 && match->node == fixture->node && !*match->damage);
    assert_text(match->state, "first");
    assert_text(match->receipts.items[0].bytes, "r");
    assert_int_equal(match->tail.count, 2);
    assert_int_equal(g_bytes_get_size(g_hash_table_lookup(loaded.packs, "hash")), strlen("pack"));
    loaded_matches_free(&loaded);
}

static void a_failed_batch_leaves_nothing(void **state) {
    Fixture *fixture = *state;
    assert_true(insert(fixture->store, "m", 1));
    CommitBatch batch = {1};
    log_row_add(&batch.log, 1, (LogRecord){2, 0, 0, slice_of(""), slice_of(""), slice_of("")});
    list_add(&batch.checkpoints, checkpoint_of(1, 1, "a chunk that exists"));
    assert_false(store_commit(fixture->store, &batch));
    commit_batch_free(&batch);
    join(fixture);
    LoadedMatches loaded = {};
    assert_true(store_load_claimed(fixture->store, &loaded));
    assert_text(loaded.matches.items[0]->state, "first");
    assert_int_equal(loaded.matches.items[0]->tail.count, 0);
    loaded_matches_free(&loaded);
}

static OriginState origin_state(Store *store, int64_t key) {
    Buffer origin = {};
    Origin found;
    assert_true(store_read_origin(store, key, &origin, &found));
    list_free(&origin);
    return found.state;
}

static void the_oldest_finished_history_goes_first_and_its_result_stays(void **state) {
    Store *store = ((Fixture *)*state)->store;
    assert_true(insert(store, "running", 1) && insert(store, "newer", 2) && insert(store, "older", 3));
    finish(store, 3, "");
    g_usleep(5000);
    finish(store, 2, "");
    UpkeepReport report;
    assert_true(store_upkeep(store, (Retention){60000, 1000}, &report) && !report.more);
    assert_true(report.stored_bytes > report.history_bytes && report.history_bytes > 150 && report.removed_early == 0);
    assert_true(store_upkeep(store, (Retention){60000, 150}, &report) && report.more);
    assert_true(report.removed_early == 1 && report.removed_age_ms >= 4);
    assert_true(origin_state(store, 3) == ORIGIN_EXPIRED && origin_state(store, 2) == ORIGIN_INTACT);
    assert_true(store_upkeep(store, (Retention){0, 1000}, &report) && report.removed_early == 0);
    assert_true(origin_state(store, 2) == ORIGIN_EXPIRED && origin_state(store, 1) == ORIGIN_INTACT);
    MatchQuery query = {"older"};
    assert_true(store_find(store, &query, 1));
    assert_text(query.found.matches.items[0]->state, "last");
    loaded_matches_free(&query.found);
}

static void the_default_budget_follows_the_disk(void **) {
    constexpr int64_t GIB = 1 << 30;
    const struct {
        int64_t disk, free, history, budget;
    } cases[] = {{1000, 990, 0, 500}, {1000, 490, 500, 500}, {1000, 150, 30, 80},
                 {1000, 0, 30, 10},   {8, 1, 0, 4},          {0, 0, 0, 10}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_int_equal(
            history_budget_for((DiskUsage){0, cases[i].disk * GIB, cases[i].free * GIB}, cases[i].history * GIB),
            cases[i].budget * GIB);
}

static void matches_list_in_byte_order(void **state) {
    Store *store = ((Fixture *)*state)->store;
    assert_true(insert(store, "b", 1) && insert(store, "B", 2) && insert(store, "a-1", 3) && insert(store, "a1", 4));
    MatchListing listing = {};
    assert_true(store_list(store, "B", 2, &listing));
    assert_int_equal(listing.count, 2);
    assert_string_equal(listing.items[0].id, "a-1");
    assert_string_equal(listing.items[1].id, "a1");
    list_free(&listing);
}

static void only_changed_uploads_are_read(void **state) {
    Store *store = ((Fixture *)*state)->store;
    Uploads uploads = {};
    assert_true(store_upload(store, "kept", slice_of("s"), slice_of("t")) &&
                store_upload(store, "gone", slice_of("s"), slice_of("t")));
    assert_true(store_read_uploads(store, &uploads) && uploads.all.count == 2);
    assert_text(uploads.all.items[0].text, "t");
    uploads_free(&uploads);
    assert_true(store_read_uploads(store, &uploads) && !uploads.changed);
    assert_true(store_upload(store, "gone", slice_of(""), slice_of("")) && store_read_uploads(store, &uploads));
    assert_true(uploads.all.count == 1 && !uploads.all.items[0].changed);
    uploads_free(&uploads);
}

static int64_t claim_attempts(Store *store) {
    Notices notices = {};
    assert_true(store_claim_notices(store, 5, &notices));
    int64_t attempts = notices.count ? notices.items[0].attempts : -1;
    list_each (notice, &notices) {
        assert_text(notice->body, "result");
        list_free(&notice->body);
    }
    list_free(&notices);
    return attempts;
}

static void a_notice_stays_until_it_is_settled(void **state) {
    Fixture *fixture = *state;
    assert_true(insert(fixture->store, "m", 1));
    finish(fixture->store, 1, "result");
    assert_int_equal(claim_attempts(fixture->store), 0);
    assert_int_equal(claim_attempts(fixture->store), -1);
    join(fixture);
    assert_int_equal(claim_attempts(fixture->store), 0);
    assert_true(store_settle_notice(fixture->store, 1, 0));
    assert_int_equal(claim_attempts(fixture->store), 1);
    assert_true(store_settle_notice(fixture->store, 1, -1));
    join(fixture);
    assert_int_equal(claim_attempts(fixture->store), -1);
}

static void a_newer_format_is_refused(void **state) {
    Fixture *fixture = *state;
    db_run(fixture->database, "UPDATE @meta SET value = value + 1 WHERE name = 'format'");
    assert_true(fixture->database->end(fixture->database));
    assert_false(store_join(fixture->store, &(MatchKeys){}, &fixture->node));
    assert_true(store_error_is_fatal(fixture->store) && strstr(store_error(fixture->store), "newer"));
}

static void a_node_that_froze_in_mid_commit_is_expelled_and_fenced(void **state) {
    Fixture *frozen = *state;
    Fixture heir = {.store = store_create(open_database("b:1"), "b:1")};
    join(&heir);
    assert_true(insert(frozen->store, "m", 1) && log_one(frozen->store, 1, 1, 2));
    db_run(frozen->database, "UPDATE @nodes SET beat = {now} WHERE id = $1", DB_INT(frozen->node));
    frozen->database->wait(frozen->database);
    LoadedMatches loaded = {};
    for (int i = 0; i < 500 && loaded.matches.count == 0; i++) {
        g_usleep(20000);
        loaded_matches_free(&loaded);
        assert_true(store_expire_leases(heir.store, 200) && store_claim(heir.store, 0, 1) &&
                    store_load_claimed(heir.store, &loaded));
    }
    assert_true(loaded.matches.count == 1 && loaded.matches.items[0]->tail.count == 1);
    assert_false(frozen->database->end(frozen->database));
    assert_false(log_one(frozen->store, 2, 1, 3));
    /* The fence holds for a new connection too. */
    frozen->database->pinned = false;
    assert_false(log_one(frozen->store, 2, 1, 3));
    assert_non_null(strstr(store_error(frozen->store), "declared this one dead"));
    loaded_matches_free(&loaded);
    store_destroy(heir.store);
}

static void an_error_is_known_by_its_code_and_not_its_text(void **state) {
    Fixture *fixture = *state;
    db_run(fixture->database, "SELECT CAST('division by zero' AS BIGINT)");
    assert_false(fixture->database->end(fixture->database));
    assert_non_null(strstr(store_error(fixture->store), "division by zero"));
}

#define store_test(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main() {
    const struct CMUnitTest tests[] = {
        store_test(a_later_node_gets_checkpoint_tail_receipts_and_pack),
        store_test(a_failed_batch_leaves_nothing),
        store_test(the_oldest_finished_history_goes_first_and_its_result_stays),
        cmocka_unit_test(the_default_budget_follows_the_disk),
        store_test(matches_list_in_byte_order),
        store_test(only_changed_uploads_are_read),
        store_test(a_notice_stays_until_it_is_settled),
        store_test(a_newer_format_is_refused),
    };
    const struct CMUnitTest shared[] = {store_test(a_node_that_froze_in_mid_commit_is_expelled_and_fenced),
                                        store_test(an_error_is_known_by_its_code_and_not_its_text)};
    return cmocka_run_group_tests(tests, nullptr, nullptr) +
           (g_getenv("COMBATD_TEST_POSTGRES") ? cmocka_run_group_tests(shared, nullptr, nullptr) : 0);
}
