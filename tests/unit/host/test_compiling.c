/* What goes on, and what waits, while packs compile off the loop. */
#include "support/rig.h"

#define PACK(health)                                                                                                   \
    "{'name':'own','extends':'arena','characters':{'trainee':{'attributes':{'max_health':" health "}}}}"
#define ON_OWN "{'rules':'own','clock':'manual'," TRAINEES "}"

/* Adds its status to a JSON array. */
static void collect(Call *call) {
    json_array_append_new(call->owner, json_integer(call->status));
    call_free(call);
}

static void assert_statuses(const json_t *statuses, const char *expected) {
    g_autofree char *text = json_dumps(statuses, JSON_COMPACT);
    assert_string_equal(text, expected);
}

static void finish_compiling(Rig *rig) {
    rig_release_computations(rig);
    for (int i = 0; i < 3; i++)
        rig_settle(rig, 50);
}

static void reboot_without_compiling(Rig *rig) {
    rig_crash(rig);
    rig->holds_computations = true;
    rig_boot(rig);
    rig_settle(rig, 0);
}

static double health_in(Rig *rig, const char *id) {
    json_auto_t *snapshot = rig_ask(rig, CALL_SNAPSHOT, id, 0, "");
    return number_in(json_array_get(json_object_get(snapshot, "entities"), 0), "health");
}

static void an_upload_holds_up_only_later_calls_on_packs(void **) {
    g_autoptr(Rig) rig = rig_start(nullptr, 1);
    json_auto_t *statuses = json_array();
    rig->holds_computations = true;
    rig_send(rig, CALL_PUT_PACK, "own", 0, PACK("10"), collect, statuses);
    rig_send(rig, CALL_PUT_PACK, "own", 0, "{", collect, statuses);
    rig_send(rig, CALL_PUT_PACK, "own", 0, PACK("20"), collect, statuses);
    rig_do(rig, CALL_CREATE, "other", MANUAL);
    rig_do(rig, CALL_COMMAND, "other", APPLY("c", "Fire"));
    assert_statuses(statuses, "[]");
    finish_compiling(rig);
    assert_statuses(statuses, "[201,400,200]");

    /* The node that took it does not compile it again. */
    rig->holds_computations = true;
    rig_do(rig, CALL_CREATE, "x", ON_OWN);
    assert_near(health_in(rig, "x"), 20);
}

static void a_stored_pack_holds_up_only_the_matches_that_need_it(void **) {
    g_autoptr(Rig) rig = rig_start(nullptr, 1);
    json_auto_t *statuses = json_array();
    rig_do(rig, CALL_PUT_PACK, "own", PACK("10"));
    rig_do(rig, CALL_CREATE, "finished", ON_OWN);
    rig_do(rig, CALL_END, "finished", "");
    rig_do(rig, CALL_PUT_PACK, "own", PACK("20"));
    rig_do(rig, CALL_CREATE, "running", ON_OWN);
    rig_do(rig, CALL_PUT_PACK, "own", PACK("30"));
    rig_do(rig, CALL_CREATE, "other", MANUAL);

    reboot_without_compiling(rig);
    rig_send(rig, CALL_SNAPSHOT, "finished", 0, "", collect, statuses);
    rig_send(rig, CALL_COMMAND, "running", 0, APPLY("c", "Fire"), collect, statuses);
    rig_send(rig, CALL_CREATE, "new", 0, ON_OWN, collect, statuses);
    rig_do(rig, CALL_COMMAND, "other", APPLY("c", "Fire"));
    rig_do(rig, CALL_CREATE, "another", MANUAL);
    rig_settle(rig, 1000);
    assert_statuses(statuses, "[]");
    assert_non_null(host_not_ready_reason(rig->host));
    assert_true(host_work(rig->host) > host_now_ms(rig->host));

    finish_compiling(rig);
    assert_int_equal(json_array_size(statuses), 3);
    assert_null(host_not_ready_reason(rig->host));
    assert_near(health_in(rig, "finished"), 10);
    assert_near(health_in(rig, "running"), 20);
    assert_near(health_in(rig, "new"), 30);
}

static void a_call_that_waits_too_long_is_told_why_and_a_stop_answers_the_rest(void **) {
    g_autoptr(Rig) rig = rig_start(nullptr, 1);
    json_auto_t *statuses = json_array();
    rig_do(rig, CALL_PUT_PACK, "own", PACK("10"));
    rig_do(rig, CALL_CREATE, "running", ON_OWN);
    reboot_without_compiling(rig);
    json_auto_t *snapshot = rig_ask(rig, CALL_SNAPSHOT, "running", 0, ""),
                *create = rig_ask(rig, CALL_CREATE, "new", 0, ON_OWN);
    assert_non_null(strstr(text_in(snapshot, "detail"), "pack is being compiled"));
    assert_non_null(strstr(text_in(create, "detail"), "\"own\" is being compiled"));

    rig_send(rig, CALL_READ_PACK, "own", 0, "", collect, statuses);
    rig_send(rig, CALL_REMOVE_PACK, "own", 0, "", collect, statuses);
    rig_send(rig, CALL_SNAPSHOT, "running", 0, "", collect, statuses);
    rig_settle(rig, 0);
    reboot_without_compiling(rig);
    assert_statuses(statuses, "[503,503,503]");
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_upload_holds_up_only_later_calls_on_packs),
        cmocka_unit_test(a_stored_pack_holds_up_only_the_matches_that_need_it),
        cmocka_unit_test(a_call_that_waits_too_long_is_told_why_and_a_stop_answers_the_rest),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
