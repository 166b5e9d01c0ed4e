/* How long pushes wait, and how they are staggered. */
#include "streams/push_batching.h"
#include "support/fight.h"

constexpr int PACED_MATCHES = 200;
constexpr int PACED_STREAMS = 6;

/* Matches that all begin in one millisecond, and have new events straight after each push. Gives the most that were
 * pushed in any millisecond of the last half second. */
static int64_t pace_for_a_second(PushBatching *batching, int64_t *shortest_ms, int64_t *longest_ms) {
    PushHistory paces[PACED_MATCHES] = {};
    int64_t due_ms[PACED_MATCHES] = {}, most = 0;
    *shortest_ms = NEVER;
    *longest_ms = 0;
    for (int64_t now_ms = 1000; now_ms < 2000; now_ms++) {
        int64_t pushed = 0;
        push_batching_count(batching, 20000, now_ms);
        for (int i = 0; i < PACED_MATCHES; i++) {
            if (due_ms[i] > now_ms)
                continue;
            paces[i].pushed_ms = now_ms;
            int64_t wait_ms = push_batching_schedule(batching, &paces[i], PACED_STREAMS, 0, now_ms);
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
    assert_in_range(pace_for_a_second(&(PushBatching){}, &shortest_ms, &longest_ms), 8, 12);
    assert_int_equal(longest_ms, 27);
    assert_in_range(shortest_ms, 24, 27);
    assert_in_range(pace_for_a_second(&(PushBatching){.behind = true}, &shortest_ms, &longest_ms), 4, 8);
    assert_int_equal(longest_ms, 54);
}

static void a_push_waits_only_on_a_busy_node_and_for_a_busy_match(void **) {
    PushBatching batching = {};
    assert_int_equal(push_batching_schedule(&batching, &(PushHistory){1000}, PACED_STREAMS, 0, 1001), 0);
    push_batching_count(&batching, 100, 1001);
    assert_int_equal(push_batching_schedule(&batching, &(PushHistory){1000}, PACED_STREAMS, 5, 1001), 0);
    push_batching_count(&batching, 20000, 1002);
    assert_int_equal(push_batching_schedule(&batching, &(PushHistory){1000}, PACED_STREAMS, 5, 1002), 22);
    assert_int_equal(push_batching_schedule(&batching, &(PushHistory){1000}, 1000, 0, 1002), 21);
    assert_int_equal(push_batching_schedule(&batching, &(PushHistory){500}, PACED_STREAMS, 0, 1002), 0);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pushes_that_begin_together_spread_out_within_their_deadline),
        cmocka_unit_test(a_push_waits_only_on_a_busy_node_and_for_a_busy_match),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
