/* The host's agenda and receipts, against plain lists that do the same, and the pace of its commits and pushes. */
#include "base/random.h"
#include "match/agenda.h"
#include "match/cadence.h"
#include "match/pacing.h"
#include "match/senders.h"
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

constexpr int SEEDS = 20;
constexpr int APPOINTMENTS = 40;
constexpr int STEPS = 4000;

static int64_t roll(uint64_t *random, int64_t sides) {
    return (int64_t)(random_next(random) % (uint64_t)sides);
}

static void an_agenda_gives_the_earliest_that_is_due(void **) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        uint64_t random = seed;
        Agenda agenda = {};
        Appointment appointments[APPOINTMENTS] = {};
        int64_t due_ms[APPOINTMENTS];
        for (int i = 0; i < APPOINTMENTS; i++)
            due_ms[i] = NEVER;
        for (int step = 0; step < STEPS; step++) {
            int64_t changed = roll(&random, APPOINTMENTS), now_ms = roll(&random, 20), earliest_ms = NEVER;
            due_ms[changed] = roll(&random, 5) ? roll(&random, 100) : NEVER;
            agenda_set(&agenda, &appointments[changed], due_ms[changed]);
            for (int i = 0; i < APPOINTMENTS; i++) {
                assert_int_equal(agenda_due_ms(&agenda, &appointments[i]), due_ms[i]);
                earliest_ms = MIN(earliest_ms, due_ms[i]);
            }
            assert_int_equal(agenda_next_ms(&agenda), earliest_ms);
            Appointment *taken = agenda_take(&agenda, now_ms);
            assert_int_equal(taken != nullptr, earliest_ms <= now_ms);
            if (!taken)
                continue;
            assert_int_equal(due_ms[taken - appointments], earliest_ms);
            due_ms[taken - appointments] = NEVER;
        }
        list_free(&agenda);
    }
}

typedef LIST(Receipt) Receipts;

static size_t first_that_counts(const Receipts *all, int64_t time_ms) {
    size_t first = all->count - MIN(all->count, LIMIT_RECEIPTS);
    while (first < all->count && time_ms - all->items[first].time_ms > LIMIT_RECEIPT_AGE_MS)
        first++;
    return first;
}

/* 0 where there is none. */
static int64_t seq_in_list(const Receipts *all, uint64_t id, int64_t time_ms) {
    for (size_t i = first_that_counts(all, time_ms); i < all->count; i++)
        if (all->items[i].id == id)
            return all->items[i].seq;
    return 0;
}

static int64_t seq_in_senders(Senders *senders, const Caller *caller, uint64_t id, int64_t time_ms) {
    const Receipt *found = sender_find(senders_get(senders, caller), id, time_ms);
    return found ? found->seq : 0;
}

static void a_receipt_counts_for_its_time_and_number_and_after_a_restore(void **) {
    const Caller caller = {ROLE_PLAYER, .entity = "a"};
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        uint64_t random = seed;
        Senders senders = {}, restored = {};
        Receipts all = {};
        Buffer stored = {};
        int64_t time_ms = 0;
        /* The numbers of receipts wrap round within the run. */
        senders_get(&senders, &caller)->next_number = seed % 2 ? UINT16_MAX - 1500 : 0;
        for (int64_t seq = 1; seq <= STEPS; seq++) {
            time_ms += roll(&random, 2000) ? roll(&random, (int64_t)(seed * seed)) : LIMIT_RECEIPT_AGE_MS;
            /* Shifted ids share their buckets. */
            uint64_t id = (uint64_t)roll(&random, 3000) << seed % 12;
            int64_t earlier = seq_in_list(&all, id, time_ms);
            assert_int_equal(seq_in_senders(&senders, &caller, id, time_ms), earlier);
            Receipt receipt = {id, 0, time_ms, seq, 0, OUTCOME_DONE};
            if (!earlier)
                sender_remember(senders_get(&senders, &caller), *list_push(&all, receipt), &stored);
            if (seq % 100 == 0)
                assert_int_equal(senders_oldest_seq(&senders, time_ms),
                                 all.items[first_that_counts(&all, time_ms)].seq);
        }
        assert_true(senders_restore(&restored, codec_reader(buffer_from(&stored, 0), DATA_VERSION), nullptr));
        list_each (receipt, &all)
            assert_int_equal(seq_in_senders(&restored, &caller, receipt->id, time_ms),
                             seq_in_list(&all, receipt->id, time_ms));
        senders_free(&senders);
        senders_free(&restored);
        list_free(&all);
        list_free(&stored);
    }
}

static void callers_whose_names_hash_alike_stay_apart(void **) {
    const Caller first = {ROLE_PLAYER, .entity = "ab"}, second = {ROLE_PLAYER, .entity = "bA"};
    Senders senders = {};
    assert_int_equal(g_str_hash(first.entity), g_str_hash(second.entity));
    assert_true(sender_spend(senders_get(&senders, &first), 2, 1, 0));
    assert_true(sender_spend(senders_get(&senders, &second), 2, 1, 0));
    assert_false(sender_spend(senders_get(&senders, &first), 1, 1, 0));
    assert_int_equal(senders.all.count, 2);
    senders_free(&senders);
}

/* Commits in two seconds, each of which takes 250 microseconds. With a `rate` of 0, one client awaits each answer. */
static int64_t count_commits(Cadence *cadence, int64_t start_ms, int64_t rate) {
    int64_t commits = 0, carried = 0;
    for (int64_t elapsed_us = 0; elapsed_us < 2000000; elapsed_us += 250) {
        int64_t now_ms = start_ms + elapsed_us / 1000, calls = rate ? rate * elapsed_us / 1000000 - carried : 1;
        if (calls == 0 || now_ms < cadence_next_ms(cadence))
            continue;
        cadence_count_commit(cadence, calls, now_ms);
        carried += calls;
        commits++;
    }
    return commits;
}

static void commits_wait_only_where_company_comes(void **) {
    Cadence cadence = {};
    assert_int_equal(count_commits(&cadence, 0, 500), 999);
    assert_in_range(count_commits(&cadence, 2000, 3000), 2000, 2200);
    assert_false(cadence_is_busy(&cadence, 4000));
    assert_in_range(count_commits(&cadence, 4000, 40000), 500, 600);
    assert_true(cadence_is_busy(&cadence, 6000));
    assert_false(cadence_is_busy(&cadence, 7000));
    assert_in_range(count_commits(&cadence, 7000, 0), 7800, 8000);
}

static void a_meter_follows_a_surge_at_once_and_a_lull_soon(void **) {
    Meter meter = {};
    assert_int_equal(meter_add(&meter, 1, 5000), 0);
    assert_int_equal(meter_add(&meter, 4000, 5001), 100000);
    assert_in_range(meter_add(&meter, 0, 5040), 100000, 100025);
    assert_int_equal(meter_add(&meter, 4, 5080), 100);
}

constexpr int PACED_MATCHES = 200;
constexpr int PACED_STREAMS = 6;

/* Matches that all begin in one millisecond, and have new events straight after each push. Gives the most that were
 * pushed in any millisecond of the last half second. */
static int64_t pace_for_a_second(Pacing *pacing, int64_t *shortest_ms, int64_t *longest_ms) {
    Pace paces[PACED_MATCHES] = {};
    int64_t due_ms[PACED_MATCHES] = {}, most = 0;
    *shortest_ms = NEVER;
    *longest_ms = 0;
    for (int64_t now_ms = 1000; now_ms < 2000; now_ms++) {
        int64_t pushed = 0;
        pacing_count(pacing, 20000, now_ms);
        for (int i = 0; i < PACED_MATCHES; i++) {
            if (due_ms[i] > now_ms)
                continue;
            paces[i].pushed_ms = now_ms;
            int64_t wait_ms = pacing_book(pacing, &paces[i], PACED_STREAMS, 0, now_ms);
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
    assert_in_range(pace_for_a_second(&(Pacing){}, &shortest_ms, &longest_ms), 8, 12);
    assert_int_equal(longest_ms, 27);
    assert_in_range(shortest_ms, 24, 27);
    assert_in_range(pace_for_a_second(&(Pacing){.behind = true}, &shortest_ms, &longest_ms), 4, 8);
    assert_int_equal(longest_ms, 54);
}

static void a_push_waits_only_on_a_busy_node_and_for_a_busy_match(void **) {
    Pacing pacing = {};
    assert_int_equal(pacing_book(&pacing, &(Pace){1000}, PACED_STREAMS, 0, 1001), 0);
    pacing_count(&pacing, 100, 1001);
    assert_int_equal(pacing_book(&pacing, &(Pace){1000}, PACED_STREAMS, 5, 1001), 0);
    pacing_count(&pacing, 20000, 1002);
    assert_int_equal(pacing_book(&pacing, &(Pace){1000}, PACED_STREAMS, 5, 1002), 22);
    assert_int_equal(pacing_book(&pacing, &(Pace){1000}, 1000, 0, 1002), 21);
    assert_int_equal(pacing_book(&pacing, &(Pace){500}, PACED_STREAMS, 0, 1002), 0);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_agenda_gives_the_earliest_that_is_due),
        cmocka_unit_test(a_receipt_counts_for_its_time_and_number_and_after_a_restore),
        cmocka_unit_test(callers_whose_names_hash_alike_stay_apart),
        cmocka_unit_test(commits_wait_only_where_company_comes),
        cmocka_unit_test(a_meter_follows_a_surge_at_once_and_a_lull_soon),
        cmocka_unit_test(pushes_that_begin_together_spread_out_within_their_deadline),
        cmocka_unit_test(a_push_waits_only_on_a_busy_node_and_for_a_busy_match),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
