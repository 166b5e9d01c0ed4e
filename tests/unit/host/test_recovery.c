/* What a host makes of damaged, changed and dangerous stored matches, and of time that passes. */
#include "cli/cli.h"
#include "support/rig.h"
#include "wire/requests.h"

static void assert_refused(Rig *rig, CallKind kind, const char *id, const char *code, const char *words) {
    json_auto_t *answer = rig_ask(rig, kind, id, 0, "");
    assert_non_null(text_in(answer, "code"));
    assert_string_equal(text_in(answer, "code"), code);
    assert_non_null(strstr(text_in(answer, "detail"), words));
}

static void reboot(Rig *rig) {
    rig_boot(rig);
    rig_settle(rig, 0);
    assert_null(host_not_ready_reason(rig->host));
}

/* Two matches, each with a chunk, and with log records in one row. */
static Rig *start_two() {
    Rig *rig = rig_start(nullptr, 1);
    for (int round = 0; round < 3; round++) {
        static const char *const BODIES[] = {MANUAL, APPLY("c1", "Fire"), APPLY("c2", "Water")};
        for (const char *const *id = (const char *[]){"x", "y", nullptr}; *id; id++)
            rig_send(rig, round ? CALL_COMMAND : CALL_CREATE, *id, 0, BODIES[round], call_free, nullptr);
        rig_settle(rig, 10);
        if (round == 1)
            rig_settle(rig, 4000);
    }
    return rig;
}

static void take_bytes(void *out, const DbValue *columns) {
    buffer_put_slice(out, columns[0].bytes);
}

static void flip_bit(Rig *rig, const char *select, const char *update, double where) {
    Buffer bytes = {};
    db_query(rig->real, select, take_bytes, &bytes);
    assert_true(bytes.count > 0);
    bytes.items[(size_t)(where * (double)(bytes.count - 1))] ^= 4;
    db_run(rig->real, update, DB_BLOB(buffer_from(&bytes, 0)));
    assert_true(rig->real->end(rig->real));
    list_free(&bytes);
}

#define OF_X " WHERE key = (SELECT key FROM @matches WHERE id = 'x')"
#define LAST_ROW " WHERE place = (SELECT max(place) FROM @log)"
#define PLACE(table, column, filter)                                                                                   \
    "SELECT " column " FROM @" table filter, "UPDATE @" table " SET " column " = $1" filter

static void a_flipped_bit_takes_down_one_match_at_most(void **) {
    static const struct {
        const char *select, *update, *named;
    } PLACES[] = {{PLACE("checkpoints", "state", OF_X), "checkpoint"},
                  {PLACE("chunks", "record", OF_X), "chunk"},
                  {PLACE("chunks", "receipts", OF_X), "receipts"},
                  {PLACE("origins", "body", OF_X), "setup"},
                  {PLACE("log", "body", LAST_ROW)},
                  {PLACE("log", "spare", LAST_ROW)},
                  {PLACE("packs", "body", "")}};
    for (size_t place = 0; place < G_N_ELEMENTS(PLACES); place++) {
        for (int step = 0; step <= 10; step++) {
            g_autoptr(Rig) rig = start_two();
            json_auto_t *before = rig_history(rig, "x");
            rig_crash(rig);
            flip_bit(rig, PLACES[place].select, PLACES[place].update, step / 10.0);
            reboot(rig);
            int damaged = 0;
            for (const char *const *id = (const char *[]){"x", "y", nullptr}; *id; id++) {
                json_auto_t *replay = rig_ask(rig, CALL_REPLAY, *id, 0, "");
                if (!text_in(replay, "code")) {
                    assert_true(json_equal(json_object_get(replay, "events"), before));
                    continue;
                }
                assert_refused(rig, CALL_REPLAY, *id, "damaged", PLACES[place].named);
                rig_do(rig, CALL_PURGE, *id, "");
                rig_do(rig, CALL_CREATE, *id, MANUAL);
                damaged++;
            }
            assert_int_equal(damaged, PLACES[place].named != nullptr);
        }
    }
}

static void a_log_row_that_is_lost_whole_is_named(void **) {
    g_autoptr(Rig) rig = start_two();
    rig_do(rig, CALL_COMMAND, "x", APPLY("c3", "Ice"));
    rig_crash(rig);
    db_run(rig->real, "UPDATE @log SET body = x'00', spare = x'00' WHERE place < (SELECT max(place) FROM @log)");
    assert_true(rig->real->end(rig->real));
    reboot(rig);
    assert_refused(rig, CALL_SNAPSHOT, "x", "damaged", "log record");
}

static void a_finished_match_gives_its_result_and_history_without_its_battle(void **) {
    g_autoptr(Rig) rig = start_two();
    json_auto_t *result = rig_ask(rig, CALL_END, "x", 0, ""), *history = rig_history(rig, "x");
    rig_crash(rig);
    flip_bit(rig, PLACE("checkpoints", "state", OF_X), 0.5);
    reboot(rig);
    assert_refused(rig, CALL_SNAPSHOT, "x", "damaged", "checkpoint");
    json_auto_t *result_now = rig_ask(rig, CALL_RESULT, "x", 0, ""), *history_now = rig_history(rig, "x");
    assert_true(json_equal(result_now, result) && json_equal(history_now, history));
    Caller *backend = rig->backend;
    g_autoptr(Caller) stranger = rig->backend = caller_new(&(Caller){ROLE_SPECTATOR, "x", .key = 1}, "token");
    assert_refused(rig, CALL_RESULT, "x", "unauthorized", "another match");
    rig->backend = backend;
}

static void no_other_pack_stands_in_for_a_damaged_upload(void **) {
    Catalog catalog = {};
    assert_true(load_packs(&catalog, nullptr));
    Rig *rig = rig_start(&catalog, 1);
    rig_do(rig, CALL_PUT_PACK, "arena", "{'name':'arena','extends':'arena'}");
    rig_crash(rig);
    flip_bit(rig, PLACE("uploads", "body", ""), 0.5);
    reboot(rig);
    json_auto_t *answer = rig_ask(rig, CALL_CREATE, "x", 0, MANUAL);
    assert_string_equal(text_in(answer, "code"), "damaged");
    rig_do(rig, CALL_PUT_PACK, "arena", "{'name':'arena','extends':'arena'}");
    rig_do(rig, CALL_CREATE, "x", MANUAL);
    rig_free(rig);
    catalog_free(&catalog);
}

static void assert_aborted_after(Rig *rig, const char *id, json_t *shown) {
    json_auto_t *history = rig_history(rig, id);
    size_t count = json_array_size(shown);
    assert_string_equal(text_in(json_array_get(history, count), "cause"), "aborted");
    json_array_remove(history, count);
    assert_true(json_equal(history, shown));
}

static void a_tail_that_plays_differently_stands_and_aborts(void **) {
    g_autoptr(Rig) rig = start_two();
    json_auto_t *shown = rig_history(rig, "x");
    rig_crash(rig);
    /* Other rules under the same hash stand in for a changed engine. */
    Rules *rules = catalog_find(rig->catalog, "arena", nullptr)->rules;
    Tag *reaction = &rules->tags.items[rules_find_tag(rules, "Reaction.Vaporize")], original = *reaction;
    reaction->name = "Reaction.Other";
    reboot(rig);
    *reaction = original;
    assert_aborted_after(rig, "x", shown);
}

static void a_match_that_crashes_its_host_three_times_is_aborted(void **) {
    g_autoptr(Rig) rig = start_two();
    json_auto_t *shown = rig_history(rig, "x"), *tokens = rig_ask(rig, CALL_TOKENS, "x", 0, "");
    rig->settings.crashed = (MatchKeys){&(int64_t){instance_read(text_in(tokens, "instance"))}, 1};
    for (int crash = 0; crash < LIMIT_CRASHES; crash++) {
        assert_refused(rig, CALL_RESULT, "x", "running", "");
        rig_crash(rig);
        reboot(rig);
    }
    assert_aborted_after(rig, "x", shown);
    assert_refused(rig, CALL_RESULT, "y", "running", "");
}

static json_t *ticks_with_stalls(int64_t stall_ms) {
    g_autoptr(Rig) rig = rig_start(nullptr, 1);
    rig_do(rig, CALL_CREATE, "x", "{'rules':'arena'," TRAINEES "}");
    rig_do(rig, CALL_COMMAND, "x", APPLY("c1", "Water"));
    rig_do(rig, CALL_COMMAND, "x", APPLY("c2", "Electric"));
    for (int64_t elapsed_ms = 0; elapsed_ms < 20000; elapsed_ms += stall_ms)
        rig_settle(rig, stall_ms);
    return rig_history(rig, "x");
}

static void damage_over_time_keeps_its_count_and_spacing_through_stalls(void **) {
    json_auto_t *smooth = ticks_with_stalls(10);
    assert_true(number_in(json_array_get(smooth, json_array_size(smooth) - 1), "time") >= 2);
    for (int64_t stall_ms = 37; stall_ms < 30000; stall_ms *= 5) {
        json_auto_t *stalled = ticks_with_stalls(stall_ms);
        assert_true(json_equal(stalled, smooth));
    }
}

static int64_t count_rows(Rig *rig, const char *sql) {
    int64_t count = -1;
    db_query(rig->real, sql, db_take_integer, &count);
    assert_true(rig->real->end(rig->real));
    return count;
}

static void the_log_is_cut_and_an_idle_match_ends(void **) {
    g_autoptr(Rig) rig = start_two();
    assert_true(count_rows(rig, "SELECT count(*) FROM @log") > 0);
    rig_settle(rig, 4000);
    assert_int_equal(count_rows(rig, "SELECT count(*) FROM @log"), 0);
    rig_settle(rig, rig->settings.idle_ms - 5000);
    rig_do(rig, CALL_COMMAND, "y", "{'type':'ping'}");
    rig_settle(rig, 2000);
    assert_int_equal(host_metrics(rig->host)->matches, 1);
    rig_settle(rig, 20000);
    json_auto_t *result = rig_ask(rig, CALL_RESULT, "x", 0, "");
    assert_string_equal(text_in(result, "cause"), "idle");
}

static void a_node_whose_store_failed_is_not_ready_until_it_has_written(void **) {
    g_autoptr(Rig) rig = start_two();
    rig->fault = FAULT_ROLL_BACK;
    rig_send(rig, CALL_COMMAND, "x", 0, APPLY("c3", "Ice"), call_free, nullptr);
    rig_work(rig);
    rig->powerless = true;
    for (int i = 0; i < 5; i++) {
        rig_settle(rig, 600);
        assert_non_null(host_not_ready_reason(rig->host));
        assert_refused(rig, CALL_SNAPSHOT, "y", "unavailable", "store");
    }
    rig->powerless = false;
    rig_settle(rig, 600);
    assert_null(host_not_ready_reason(rig->host));
    rig_do(rig, CALL_COMMAND, "x", APPLY("c3", "Fire"));
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flipped_bit_takes_down_one_match_at_most),
        cmocka_unit_test(a_log_row_that_is_lost_whole_is_named),
        cmocka_unit_test(a_finished_match_gives_its_result_and_history_without_its_battle),
        cmocka_unit_test(no_other_pack_stands_in_for_a_damaged_upload),
        cmocka_unit_test(a_tail_that_plays_differently_stands_and_aborts),
        cmocka_unit_test(a_match_that_crashes_its_host_three_times_is_aborted),
        cmocka_unit_test(damage_over_time_keeps_its_count_and_spacing_through_stalls),
        cmocka_unit_test(the_log_is_cut_and_an_idle_match_ends),
        cmocka_unit_test(a_node_whose_store_failed_is_not_ready_until_it_has_written),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
