/* The load controller: how long commits and pushes wait, and when new matches are shed. */
#include "runtime/load.h"
#include "support/fight.h"

constexpr int PACED_MATCHES = 200;
constexpr int PACED_STREAMS = 6;

/* Matches that all begin in one millisecond, and have new events straight after each push. Gives the most that were
 * pushed in any millisecond of the last half second. */
static int64_t pace_for_a_second(Load *load, int64_t *shortest_ms, int64_t *longest_ms) {
    PushHistory paces[PACED_MATCHES] = {};
    int64_t due_ms[PACED_MATCHES] = {}, most = 0;
    *shortest_ms = NEVER;
    *longest_ms = 0;
    for (int64_t now_ms = 1000; now_ms < 2000; now_ms++) {
        int64_t pushed = 0;
        load_count_deliveries(load, 20000, now_ms);
        for (int i = 0; i < PACED_MATCHES; i++) {
            if (due_ms[i] > now_ms)
                continue;
            paces[i].pushed_ms = now_ms;
            int64_t wait_ms = load_schedule_push(load, &paces[i], PACED_STREAMS, 0, now_ms);
            due_ms[i] = now_ms + wait_ms;
            *longest_ms = MAX(*longest_ms, wait_ms);
            *shortest_ms = now_ms < 1500 ? NEVER : MIN(*shortest_ms, wait_ms);
            pushed++;
        }
        most = now_ms < 1500 ? 0 : MAX(most, pushed);
    }
    return most;
}

static void pushes_that_begin_together_spread_out_within_their_deadline(void **) {
    int64_t shortest_ms, longest_ms;
    assert_in_range(pace_for_a_second(&(Load){}, &shortest_ms, &longest_ms), 8, 12);
    assert_int_equal(longest_ms, 27);
    assert_in_range(shortest_ms, 24, 27);
    assert_in_range(pace_for_a_second(&(Load){.long_turns_us = G_USEC_PER_SEC}, &shortest_ms, &longest_ms), 4, 8);
    assert_int_equal(longest_ms, 54);
}

static void a_push_waits_only_on_a_busy_node_and_for_a_busy_match(void **) {
    Load load = {};
    assert_int_equal(load_schedule_push(&load, &(PushHistory){1000}, PACED_STREAMS, 0, 1001), 0);
    load_count_deliveries(&load, 100, 1001);
    assert_int_equal(load_schedule_push(&load, &(PushHistory){1000}, PACED_STREAMS, 5, 1001), 0);
    load_count_deliveries(&load, 20000, 1002);
    assert_int_equal(load_schedule_push(&load, &(PushHistory){1000}, PACED_STREAMS, 5, 1002), 22);
    assert_int_equal(load_schedule_push(&load, &(PushHistory){1000}, 1000, 0, 1002), 21);
    assert_int_equal(load_schedule_push(&load, &(PushHistory){500}, PACED_STREAMS, 0, 1002), 0);
}

/* Commits in two seconds, each of which takes 250 microseconds. With a `rate` of 0, one client awaits each answer. */
static int64_t count_commits(Load *load, int64_t start_ms, int64_t rate) {
    int64_t commits = 0, carried = 0;
    for (int64_t elapsed_us = 0; elapsed_us < 2000000; elapsed_us += 250) {
        int64_t now_ms = start_ms + elapsed_us / 1000, calls = rate ? rate * elapsed_us / 1000000 - carried : 1;
        load_begin_turn(load, now_ms);
        if (calls == 0 || now_ms < load_next_commit_ms(load))
            continue;
        load_count_commit(load, calls, now_ms);
        carried += calls;
        commits++;
    }
    return commits;
}

static void commits_wait_only_where_that_gathers_calls(void **) {
    Load load = {};
    assert_int_equal(count_commits(&load, 0, 500), 999);
    assert_in_range(count_commits(&load, 2000, 5000), 2000, 2200);
    assert_int_equal(load_poll_interval_us(&load), 0);
    assert_in_range(count_commits(&load, 4000, 40000), 500, 600);
    assert_int_equal(load_poll_interval_us(&load), 1000);
    assert_in_range(count_commits(&load, 6000, 0), 7980, 8000);
    assert_int_equal(load_poll_interval_us(&load), 0);
}

static void the_window_closes_within_80_ms_of_the_end_of_the_load(void **) {
    Load load = {.long_turns_us = G_USEC_PER_SEC};
    count_commits(&load, 0, 100000);
    assert_in_range(load_schedule_push(&load, &(PushHistory){1999}, PACED_STREAMS, 0, 2000), 28, 54);
    for (int64_t now_ms = 2000; now_ms <= 2080; now_ms++)
        load_begin_turn(&load, now_ms);
    assert_int_equal(load_schedule_push(&load, &(PushHistory){2079}, PACED_STREAMS, 0, 2080), 0);
    assert_int_equal(load_next_commit_ms(&load), load.commit_ms);
    assert_int_equal(load_poll_interval_us(&load), 0);
}

/* Gives why matches are shed after such turns for `duration_ms`, or "". */
static const char *turn_for(Load *load, int64_t *now_ms, int64_t duration_ms, Turn turn, Problem *problem) {
    for (int64_t end_ms = *now_ms + duration_ms; *now_ms < end_ms;) {
        load_end_turn(load, turn);
        load_begin_turn(load, *now_ms += turn.lag_us / 1000);
    }
    *problem = (Problem){};
    load_admits_matches(load, problem);
    return problem->detail;
}

static void only_lasting_overload_sheds_matches_and_only_while_it_lasts(void **) {
    const Turn quiet = {1000}, stall = {5000000}, late = {300000};
    const Turn some_heavy = {2000, 0, LIMIT_HEAVY_MATCHES}, many_heavy = {2000, 0, LIMIT_HEAVY_MATCHES + 1};
    Load load = {};
    Problem problem;
    int64_t now_ms = 0;
    assert_string_equal(turn_for(&load, &now_ms, 1, stall, &problem), "");
    assert_string_equal(turn_for(&load, &now_ms, 5000, some_heavy, &problem), "");
    assert_non_null(strstr(turn_for(&load, &now_ms, 1000, late, &problem), "250 ms behind"));
    assert_string_equal(turn_for(&load, &now_ms, 250, quiet, &problem), "");
    assert_non_null(strstr(turn_for(&load, &now_ms, 1000, many_heavy, &problem), "more work than their share"));
    assert_string_equal(turn_for(&load, &now_ms, 250, quiet, &problem), "");
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commits_wait_only_where_that_gathers_calls),
        cmocka_unit_test(the_window_closes_within_80_ms_of_the_end_of_the_load),
        cmocka_unit_test(only_lasting_overload_sheds_matches_and_only_while_it_lasts),
        cmocka_unit_test(pushes_that_begin_together_spread_out_within_their_deadline),
        cmocka_unit_test(a_push_waits_only_on_a_busy_node_and_for_a_busy_match),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
