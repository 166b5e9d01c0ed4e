/* The queue, against a plain list that does the same. */
#include "base/deadline_queue.h"
#include "base/random.h"
#include "support/fight.h"

constexpr int DEADLINES = 40;
constexpr int SEEDS = 20;
constexpr int STEPS = 4000;

static void a_queue_gives_the_earliest_that_is_due(void **) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        uint64_t random = seed;
        DeadlineQueue queue = {};
        Deadline deadlines[DEADLINES] = {};
        int64_t due_ms[DEADLINES];
        for (int i = 0; i < DEADLINES; i++)
            due_ms[i] = NEVER;
        for (int step = 0; step < STEPS; step++) {
            int64_t changed = random_below(&random, DEADLINES), now_ms = random_below(&random, 20), earliest_ms = NEVER;
            due_ms[changed] = random_below(&random, 5) ? random_below(&random, 100) : NEVER;
            deadline_set(&queue, &deadlines[changed], due_ms[changed]);
            for (int i = 0; i < DEADLINES; i++) {
                assert_int_equal(deadline_due_ms(&queue, &deadlines[i]), due_ms[i]);
                earliest_ms = MIN(earliest_ms, due_ms[i]);
            }
            assert_int_equal(deadline_next_ms(&queue), earliest_ms);
            Deadline *taken = deadline_take_due(&queue, now_ms);
            assert_int_equal(taken != nullptr, earliest_ms <= now_ms);
            if (!taken)
                continue;
            assert_int_equal(due_ms[taken - deadlines], earliest_ms);
            due_ms[taken - deadlines] = NEVER;
        }
        list_free(&queue);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_queue_gives_the_earliest_that_is_due),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
