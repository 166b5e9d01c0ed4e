/* Heavy matches beside a quiet one. Time passes with each reading of the clock, so work is sliced as it is in service.
 */
#include "support/rig.h"

constexpr int TICK_US = 100;
constexpr int HEAVY_ENTITIES = 64;

/* Each entity does 21 steps of work every 10 ms, all in the same instant. */
#define FOUR(action) "[" action "," action "," action "," action "]"
#define INNER FOUR("{'change':'mana','amount':0}")
#define OUTER FOUR("{'run':'inner'}")
#define HEAVY_PACK                                                                                                     \
    "{'name':'heavy','elements':[{'tag':'E'}],'attributes':{'mana':0},"                                                \
    "'scripts':{'inner':" INNER ",'outer':" OUTER "},"                                                                 \
    "'effects':{'Churn':{'duration':'infinite','period':0.01,"                                                         \
    "'on_tick':[{'run':'outer'},{'cue':'Tick','when':'random() < 0.02'}]}},"                                           \
    "'characters':{'c':{'effects':['Churn']}}}"
#define ADVANCE "{'id':'far','type':'advance','seconds':1}"

static void create_on(Rig *rig, const char *rules, const char *id, const char *clock) {
    g_autoptr(GString) setup = g_string_new(nullptr);
    g_string_printf(setup, "{'rules':'%s','seed':1,'clock':'%s','entities':[", rules, clock);
    for (int i = 0; i < HEAVY_ENTITIES; i++)
        g_string_append_printf(setup, "%s{'id':'e%d','character':'c'}", i ? "," : "", i);
    rig_do(rig, CALL_CREATE, id, g_string_append(setup, "]}")->str);
}

static void create_heavy(Rig *rig, const char *id, const char *clock) {
    create_on(rig, "heavy", id, clock);
}

static Rig *start() {
    Rig *rig = rig_start(nullptr, 1);
    rig_do(rig, CALL_PUT_PACK, "heavy", HEAVY_PACK);
    rig_do(rig, CALL_CREATE, "quiet", MANUAL);
    return rig;
}

/* Adds its answer, or its problem's code, to a JSON array. */
static void collect(Call *call) {
    json_array_append_new(call->owner, call->problem.code
                                           ? json_string(problem_name(&call->problem))
                                           : json_loadb(call->answer.items, call->answer.count, 0, nullptr));
    call_free(call);
}

static void take_turn(Rig *rig) {
    rig_work(rig);
    rig_run_job(rig);
    rig_finish_job(rig);
}

/* Gives the number of turns. */
static int turn_until(Rig *rig, const json_t *answers, size_t count) {
    int turns = 0;
    for (; json_array_size(answers) < count; take_turn(rig))
        assert_true(++turns < 100000);
    return turns;
}

static json_t *ask(Rig *rig, CallKind kind, const char *id, const char *body, int *turns) {
    json_auto_t *answers = json_array();
    rig_send(rig, kind, id, 0, body, collect, answers);
    int taken = turn_until(rig, answers, 1);
    if (turns)
        *turns = taken;
    return json_incref(json_array_get(answers, 0));
}

static void assert_quiet_match_is_prompt(Rig *rig) {
    int turns;
    int64_t start_us = rig->now_us;
    json_auto_t *answer = ask(rig, CALL_COMMAND, "quiet", "{'type':'advance','seconds':1}", &turns);
    assert_non_null(json_object_get(answer, "time"));
    assert_in_range(turns, 1, 3);
    assert_in_range(rig->now_us - start_us, 0, 20000);
}

static void long_advances_share_the_loop_and_hold_up_no_other_match(void **) {
    constexpr int COUNT = 12;
    g_autoptr(Rig) rig = start();
    json_auto_t *answers = json_array();
    for (char id[] = "a"; *id < 'a' + COUNT; ++*id)
        create_heavy(rig, id, "manual");
    rig->tick_us = TICK_US;
    for (char id[] = "a"; *id < 'a' + COUNT; ++*id)
        rig_send(rig, CALL_COMMAND, id, 0, ADVANCE, collect, answers);
    for (int i = 0; i < 20; i++) {
        take_turn(rig);
        take_turn(rig);
        assert_quiet_match_is_prompt(rig);
        rig->now_us += 10000;
    }
    assert_int_equal(json_array_size(answers), 0);
    int until_first = turn_until(rig, answers, 1);
    assert_true(turn_until(rig, answers, COUNT) < until_first / 10);
}

/* The answers to a command, an advance and the calls behind it; then, after a crash, to its retry, and the replay. */
static json_t *play_around_an_advance(int64_t tick_us) {
    g_autoptr(Rig) rig = start();
    json_t *answers = json_array();
    create_heavy(rig, "x", "manual");
    rig->tick_us = tick_us;
    rig_send(rig, CALL_COMMAND, "x", 0, "{'type':'remove','entity':'e0'}", collect, answers);
    rig_send(rig, CALL_COMMAND, "x", 0, ADVANCE, collect, answers);
    rig_send(rig, CALL_COMMAND, "x", 0, ADVANCE, collect, answers);
    rig_send(rig, CALL_COMMAND, "x", 0, "{'type':'remove','entity':'e1'}", collect, answers);
    rig_send(rig, CALL_SNAPSHOT, "x", 0, "", collect, answers);
    assert_int_equal(turn_until(rig, answers, 5) > 10, tick_us > 0);
    rig_crash(rig);
    rig_boot(rig);
    rig_settle(rig, 0);
    json_array_append_new(answers, ask(rig, CALL_COMMAND, "x", ADVANCE, nullptr));
    json_auto_t *replay = ask(rig, CALL_REPLAY, "x", "", nullptr);
    json_array_append(answers, json_object_get(replay, "commands"));
    json_array_append(answers, json_object_get(replay, "events"));
    json_object_del(json_array_get(answers, 4), "instance");
    return answers;
}

static void an_advance_in_slices_gives_the_same_answers_journal_and_receipt(void **) {
    json_auto_t *whole = play_around_an_advance(0), *sliced = play_around_an_advance(TICK_US);
    assert_int_equal(json_array_size(sliced), 8);
    assert_true(json_equal(whole, sliced));
    json_t *advance = json_array_get(sliced, 1);
    assert_true(json_array_size(json_object_get(advance, "events")) > 0);
    assert_true(json_equal(advance, json_array_get(sliced, 2)) && json_equal(advance, json_array_get(sliced, 5)));
}

static void a_crash_in_mid_advance_keeps_what_was_answered_and_none_of_the_advance(void **) {
    g_autoptr(Rig) rig = start();
    json_auto_t *answers = json_array();
    create_heavy(rig, "x", "manual");
    rig->tick_us = TICK_US;
    rig_send(rig, CALL_COMMAND, "x", 0, "{'type':'remove','entity':'e0'}", collect, answers);
    rig_send(rig, CALL_COMMAND, "x", 0, ADVANCE, collect, answers);
    turn_until(rig, answers, 1);
    /* Its tail grows old, which would otherwise bring a checkpoint. */
    rig->now_us += 10 * G_USEC_PER_SEC;
    for (int i = 0; i < 5; i++)
        take_turn(rig);
    rig_crash(rig);
    assert_string_equal(json_string_value(json_array_get(answers, 1)), "unavailable");
    rig->tick_us = 0;
    rig_boot(rig);
    rig_settle(rig, 0);
    json_auto_t *snapshot = rig_ask(rig, CALL_SNAPSHOT, "x", 0, "");
    assert_near(number_in(snapshot, "time"), 0);
    assert_int_equal(json_array_size(json_object_get(snapshot, "entities")), HEAVY_ENTITIES - 1);
}

static void leaving_waits_for_an_advance_and_a_purge_does_not(void **) {
    g_autoptr(Rig) rig = start();
    json_auto_t *kept = json_array(), *purged = json_array();
    create_heavy(rig, "x", "manual");
    create_heavy(rig, "y", "manual");
    create_heavy(rig, "z", "real_time");
    rig->tick_us = TICK_US;
    rig_send(rig, CALL_COMMAND, "x", 0, ADVANCE, collect, kept);
    rig_send(rig, CALL_COMMAND, "y", 0, ADVANCE, collect, purged);
    rig_send(rig, CALL_PURGE, "y", 0, "", collect, purged);
    turn_until(rig, purged, 2);
    assert_string_equal(json_string_value(json_array_get(purged, 1)), "not_found");
    host_leave(rig->host);
    for (int turns = 0; !host_has_left(rig->host); take_turn(rig))
        assert_true(++turns < 100000);
    assert_near(number_in(json_array_get(kept, 0), "time"), 1);
}

static double time_of(Rig *rig, const char *id) {
    json_auto_t *answer = ask(rig, CALL_COMMAND, id, "{'type':'ping'}", nullptr);
    assert_non_null(json_object_get(answer, "time"));
    return number_in(answer, "time");
}

static void a_real_time_match_that_cannot_keep_up_runs_slow_and_still_answers(void **) {
    g_autoptr(Rig) rig = start();
    for (char id[] = "s"; *id <= 'z'; ++*id)
        create_heavy(rig, id, "real_time");
    rig_do(rig, CALL_CREATE, "light", "{'rules':'arena'," TRAINEES "}");
    rig->tick_us = 2 * TICK_US + 50;
    for (int64_t end_us = rig->now_us + 4 * G_USEC_PER_SEC; rig->now_us < end_us;)
        take_turn(rig);
    rig->tick_us = TICK_US;
    assert_quiet_match_is_prompt(rig);
    double slow = time_of(rig, "x");
    assert_in_range((int64_t)(1000 * slow), 100, 2000);
    assert_true(time_of(rig, "light") >= 4);
    assert_float_equal(time_of(rig, "y"), slow, 0.1);

    /* Given the processor, it makes up only the last quarter of a second. */
    rig->tick_us = 0;
    rig_settle(rig, 0);
    assert_true(time_of(rig, "x") < slow + 0.5);
    rig_do(rig, CALL_CREATE, "new", MANUAL);

    json_auto_t *shown = rig_history(rig, "x");
    rig_crash(rig);
    rig_boot(rig);
    rig_settle(rig, 0);
    json_auto_t *stored = rig_history(rig, "x");
    assert_true(json_equal(shown, stored));
}

#define LOUD_PACK "{'name':'loud','extends':'heavy','effects':{'Churn':{'on_tick':[{'cue':'Tick'}]}}}"

/* The answer to an advance with many events, and the history after it. 0 means no crash. */
static json_t *play_loud_advance(const char *advance, int crash_turn) {
    g_autoptr(Rig) rig = start();
    rig_do(rig, CALL_PUT_PACK, "loud", LOUD_PACK);
    create_on(rig, "loud", "x", "manual");
    if (crash_turn > 0) {
        json_auto_t *first = json_array();
        rig_send(rig, CALL_COMMAND, "x", 0, advance, collect, first);
        for (int turn = 0; turn < crash_turn; turn++)
            take_turn(rig);
        rig_crash(rig);
        assert_string_equal(json_string_value(json_array_get(first, 0)), "unavailable");
        rig_boot(rig);
        rig_settle(rig, 0);
        json_auto_t *snapshot = rig_ask(rig, CALL_SNAPSHOT, "x", 0, "");
        assert_near(number_in(snapshot, "time"), 3);
    }
    json_t *answer = rig_ask(rig, CALL_COMMAND, "x", 0, advance);
    rig_do(rig, CALL_COMMAND, "x", "{'type':'remove','entity':'e0'}");
    rig_crash(rig);
    rig_boot(rig);
    rig_settle(rig, 0);
    json_auto_t *again = rig_ask(rig, CALL_COMMAND, "x", 0, advance),
                *snapshot = rig_ask(rig, CALL_SNAPSHOT, "x", 0, "");
    assert_true(json_equal(answer, again));
    assert_near(number_in(snapshot, "time"), 3);
    return json_pack("[oo]", answer, rig_history(rig, "x"));
}

static void an_advance_with_many_events_is_stored_in_stages_and_finished_after_a_crash(void **) {
    const char *advance = "{'id':'far','type':'advance','seconds':3}";
    json_auto_t *whole = play_loud_advance(advance, 0);
    assert_int_equal(json_array_size(json_object_get(json_array_get(whole, 0), "events")), 300 * HEAVY_ENTITIES);
    for (int turn = 2; turn <= 6; turn += 4) {
        json_auto_t *crashed = play_loud_advance(advance, turn);
        assert_true(json_equal(whole, crashed));
    }
}

static int64_t stored_chunks(Rig *rig) {
    int64_t count = 0;
    db_query(rig->real, "SELECT count(*) FROM @chunks", db_take_integer, &count);
    assert_true(rig->real->end(rig->real));
    return count;
}

static void large_writes_take_turns_so_that_no_commit_is_long(void **) {
    g_autoptr(Rig) rig = start();
    rig_do(rig, CALL_PUT_PACK, "loud", LOUD_PACK);
    for (char id[] = "a"; *id < 'm'; ++*id)
        create_on(rig, "loud", id, "manual");
    for (char id[] = "a"; *id < 'm'; ++*id)
        rig_send(rig, CALL_COMMAND, id, 0, "{'type':'advance','seconds':10}", call_free, nullptr);
    for (int turn = 0; turn < 20; turn++) {
        int64_t before = stored_chunks(rig);
        take_turn(rig);
        assert_in_range(stored_chunks(rig) - before, 1, 4);
    }
    assert_quiet_match_is_prompt(rig);
}

static void much_work_with_few_events_is_not_played_again_after_a_crash(void **) {
    g_autoptr(Rig) rig = start();
    create_heavy(rig, "x", "manual");
    rig_do(rig, CALL_COMMAND, "x", ADVANCE);
    rig_crash(rig);
    rig->store = store_create(&rig->database, "");
    rig->powerless = false;
    int64_t node;
    LoadedMatches claimed = {};
    assert_true(store_join(rig->store, &(MatchKeys){}, &node) && store_load_claimed(rig->store, &claimed));
    assert_int_equal(claimed.matches.count, 2);
    list_each (match, &claimed.matches)
        assert_int_equal((*match)->tail.count, 0);
    loaded_matches_free(&claimed);
    store_destroy(rig->store);
    rig_boot(rig);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(long_advances_share_the_loop_and_hold_up_no_other_match),
        cmocka_unit_test(an_advance_in_slices_gives_the_same_answers_journal_and_receipt),
        cmocka_unit_test(a_crash_in_mid_advance_keeps_what_was_answered_and_none_of_the_advance),
        cmocka_unit_test(leaving_waits_for_an_advance_and_a_purge_does_not),
        cmocka_unit_test(a_real_time_match_that_cannot_keep_up_runs_slow_and_still_answers),
        cmocka_unit_test(an_advance_with_many_events_is_stored_in_stages_and_finished_after_a_crash),
        cmocka_unit_test(large_writes_take_turns_so_that_no_commit_is_long),
        cmocka_unit_test(much_work_with_few_events_is_not_played_again_after_a_crash),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
