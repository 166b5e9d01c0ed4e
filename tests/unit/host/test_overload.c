/* What a host sheds when it has more work than time. */
#include "support/rig.h"
#include "wire/requests.h"

static void assert_create_is_shed(Rig *rig, const char *words) {
    json_auto_t *answer = rig_ask(rig, CALL_CREATE, "new", 0, MANUAL);
    assert_non_null(text_in(answer, "code"));
    assert_string_equal(text_in(answer, "code"), "overloaded");
    assert_non_null(strstr(text_in(answer, "detail"), words));
}

static void slow_commands_shed_new_matches_until_they_pass(void **) {
    g_autoptr(Rig) rig = rig_start(nullptr, 1);
    rig_do(rig, CALL_CREATE, "x", MANUAL);
    rig_do(rig, CALL_CREATE, "y", MANUAL);
    for (int round = 0; round < 20; round++) {
        for (int i = 0; i < 200; i++)
            rig_send(rig, CALL_COMMAND, "x", 0, "{'type':'ping'}", call_free, nullptr);
        rig_settle(rig, 2 * LIMIT_COMMAND_WAIT_MS);
    }
    assert_create_is_shed(rig, "100 ms");
    rig_do(rig, CALL_COMMAND, "y", APPLY("c3", "Ice"));
    rig_settle(rig, 250);
    rig_settle(rig, 250);
    rig_do(rig, CALL_CREATE, "new", MANUAL);
}

static void expect_overload(Call *call) {
    assert_int_equal(call->problem.code, PROBLEM_OVERLOADED);
    ++*(int *)call->owner;
    call_free(call);
}

static void long_turns_shed_new_matches_until_they_pass(void **) {
    g_autoptr(Rig) rig = rig_start(nullptr, 1);
    rig->tick_us = 1000 * LIMIT_LAG_MS;
    for (int turn = 0; turn < 6; turn++)
        rig_work(rig);
    rig->tick_us = 0;
    assert_create_is_shed(rig, "250 ms");
    rig_settle(rig, 250);
    rig_do(rig, CALL_CREATE, "new", MANUAL);
}

static void a_full_queue_sheds_calls(void **) {
    g_autoptr(Rig) rig = rig_start(nullptr, 1);
    int shed = 0;
    rig_do(rig, CALL_CREATE, "x", MANUAL);
    for (int i = 0; i < LIMIT_WAITING_CALLS; i++)
        rig_send(rig, CALL_ADMIT, "x", 0, "", call_free, nullptr);
    rig_send(rig, CALL_ADMIT, "x", 0, "", expect_overload, &shed);
    rig_settle(rig, 0);
    assert_int_equal(shed, 1);
    rig_do(rig, CALL_CREATE, "new", MANUAL);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slow_commands_shed_new_matches_until_they_pass),
        cmocka_unit_test(long_turns_shed_new_matches_until_they_pass),
        cmocka_unit_test(a_full_queue_sheds_calls),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
