/* How long commits wait, under steady loads. */
#include "durability/commit_batching.h"
#include "support/fight.h"

/* Commits in two seconds, each of which takes 250 microseconds. With a `rate` of 0, one client awaits each answer. */
static int64_t count_commits(CommitBatching *batching, int64_t start_ms, int64_t rate) {
    int64_t commits = 0, carried = 0;
    for (int64_t elapsed_us = 0; elapsed_us < 2000000; elapsed_us += 250) {
        int64_t now_ms = start_ms + elapsed_us / 1000, calls = rate ? rate * elapsed_us / 1000000 - carried : 1;
        if (calls == 0 || now_ms < commit_batching_next_ms(batching))
            continue;
        commit_batching_count(batching, calls, now_ms);
        carried += calls;
        commits++;
    }
    return commits;
}

static void commits_wait_only_where_that_gathers_calls(void **) {
    CommitBatching batching = {};
    assert_int_equal(count_commits(&batching, 0, 500), 999);
    assert_in_range(count_commits(&batching, 2000, 3000), 2000, 2200);
    assert_false(commit_batching_is_busy(&batching, 4000));
    assert_in_range(count_commits(&batching, 4000, 40000), 500, 600);
    assert_true(commit_batching_is_busy(&batching, 6000));
    assert_false(commit_batching_is_busy(&batching, 7000));
    assert_in_range(count_commits(&batching, 7000, 0), 7800, 8000);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commits_wait_only_where_that_gathers_calls),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
