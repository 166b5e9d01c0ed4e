/* How long a host remembers commands' ids, on a clock that the test moves. */
#include "support/rig.h"

#define ONCE APPLY("once", "Fire")
#define PAST_A_MINUTE "{'type':'advance','seconds':61}"

constexpr int64_t DAY_MS = 86400000;

static Rig *start_match() {
    Rig *rig = rig_start(nullptr, 1);
    rig_do(rig, CALL_CREATE, "x", MANUAL);
    return rig;
}

static void restart(Rig *rig, int64_t absence_ms) {
    rig_crash(rig);
    rig->now_us += 1000 * absence_ms;
    rig_boot(rig);
    rig_settle(rig, 0);
}

static bool is_answered_as(Rig *rig, const char *body, const json_t *first) {
    json_auto_t *again = rig_ask(rig, CALL_COMMAND, "x", 0, body);
    assert_null(text_in(again, "code"));
    return json_equal(again, first);
}

static void an_id_lasts_a_minute_of_real_time_across_restarts(void **) {
    g_autoptr(Rig) rig = start_match();
    json_auto_t *first = rig_ask(rig, CALL_COMMAND, "x", 0, ONCE);
    rig_do(rig, CALL_COMMAND, "x", PAST_A_MINUTE);
    for (int round = 0; round < 3; round++) {
        assert_true(is_answered_as(rig, ONCE, first));
        restart(rig, 19900);
    }
    assert_true(is_answered_as(rig, ONCE, first));
    restart(rig, 2000);
    assert_false(is_answered_as(rig, ONCE, first));
}

static void an_id_lasts_a_minute_of_match_time(void **) {
    g_autoptr(Rig) rig = start_match();
    json_auto_t *first = rig_ask(rig, CALL_COMMAND, "x", 0, ONCE);
    rig_do(rig, CALL_COMMAND, "x", "{'type':'advance','seconds':60}");
    restart(rig, DAY_MS);
    assert_true(is_answered_as(rig, ONCE, first));
    rig_do(rig, CALL_COMMAND, "x", "{'type':'advance','seconds':0.001}");
    assert_false(is_answered_as(rig, ONCE, first));
}

/* A failed commit makes the node read its receipts back, and so does a finished match that has left memory. */
static void setting_the_wall_clock_makes_a_running_node_forget_nothing(void **) {
    for (int64_t step_ms = -DAY_MS; step_ms <= DAY_MS; step_ms += DAY_MS) {
        g_autoptr(Rig) rig = start_match();
        json_auto_t *before = rig_ask(rig, CALL_COMMAND, "x", 0, ONCE);
        rig->wall_origin_ms += step_ms;
        json_auto_t *after = rig_ask(rig, CALL_COMMAND, "x", 0, APPLY("after", "Water"));
        rig_do(rig, CALL_COMMAND, "x", PAST_A_MINUTE);
        assert_true(is_answered_as(rig, ONCE, before));
        rig->fault = FAULT_ROLL_BACK;
        json_auto_t *failed = rig_ask(rig, CALL_COMMAND, "x", 0, APPLY("lost", "Ice"));
        assert_string_equal(text_in(failed, "code"), "unavailable");
        rig_settle(rig, 1000);
        assert_true(is_answered_as(rig, ONCE, before));
        rig_do(rig, CALL_END, "x", "");
        rig_settle(rig, 30000);
        assert_true(is_answered_as(rig, ONCE, before));
        restart(rig, 20000);
        assert_true(is_answered_as(rig, APPLY("after", "Water"), after));
    }
}

static void count_outcome(Call *call) {
    ((int *)call->owner)[call->problem.code]++;
    call_free(call);
}

/* Gives how many met the limit. */
static int send_many(Rig *rig, int first, int count) {
    int outcomes[PROBLEM_COUNT] = {};
    for (int number = first; number < first + count; number++) {
        g_autofree char *body = g_strdup_printf("{'id':'c%d','type':'move','entity':'a','airborne':false}", number);
        rig_send(rig, CALL_COMMAND, "x", 0, body, count_outcome, outcomes);
        if (number % 1000 == 0)
            rig_settle(rig, 5);
    }
    while (outcomes[PROBLEM_NONE] + outcomes[PROBLEM_RATE_LIMITED] < count && rig->now_us < 1000 * DAY_MS)
        rig_settle(rig, 100);
    assert_int_equal(outcomes[PROBLEM_NONE] + outcomes[PROBLEM_RATE_LIMITED], count);
    return outcomes[PROBLEM_RATE_LIMITED];
}

static void at_the_limit_the_backend_waits_and_nothing_is_forgotten(void **) {
    g_autoptr(Rig) rig = start_match();
    json_auto_t *first = rig_ask(rig, CALL_COMMAND, "x", 0, ONCE);
    assert_int_equal(send_many(rig, 0, LIMIT_RECEIPTS + 9), 10);
    restart(rig, 1000);
    assert_true(is_answered_as(rig, ONCE, first));
    assert_int_equal(send_many(rig, LIMIT_RECEIPTS, 1), 1);
    rig_do(rig, CALL_COMMAND, "x", "{'id':'p','type':'ping'}");
    rig_do(rig, CALL_COMMAND, "x", "{'type':'advance','seconds':1}");
    /* The match's clock stands still, and that must not shut the backend out for good. */
    rig_settle(rig, 61000);
    assert_int_equal(send_many(rig, LIMIT_RECEIPTS, 10), 0);
}

static void a_player_within_its_rate_is_never_refused(void **) {
    g_autoptr(Rig) rig = start_match();
    rig->settings.player_rate = LIMIT_RECEIPTS;
    restart(rig, 0);
    caller_release(rig->backend);
    rig->backend = caller_new(&(Caller){ROLE_PLAYER, "x", "a"}, "token");
    json_auto_t *first = rig_ask(rig, CALL_COMMAND, "x", 0, ONCE);
    assert_int_equal(send_many(rig, 0, LIMIT_RECEIPTS + 9), 0);
    assert_true(is_answered_as(rig, ONCE, first));
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_id_lasts_a_minute_of_real_time_across_restarts),
        cmocka_unit_test(an_id_lasts_a_minute_of_match_time),
        cmocka_unit_test(setting_the_wall_clock_makes_a_running_node_forget_nothing),
        cmocka_unit_test(at_the_limit_the_backend_waits_and_nothing_is_forgotten),
        cmocka_unit_test(a_player_within_its_rate_is_never_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
