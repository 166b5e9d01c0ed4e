/* Callers' receipts, against a plain list that does the same, and their rate limits. */
#include "base/random.h"
#include "match/callers.h"
#include "support/fight.h"

constexpr int SEEDS = 20;
constexpr int STEPS = 4000;

constexpr int64_t WALL_ORIGIN_MS = 1800000000000;

typedef LIST(Receipt) ReceiptList;

static bool counts(const Receipt *receipt, Instant now) {
    return now.match_ms - receipt->time_ms <= 60000 || now.node_ms / 1000 - receipt->made_s <= 60;
}

static size_t first_that_counts(const ReceiptList *all, Instant now) {
    size_t first = 0;
    while (first < all->count && !counts(&all->items[first], now))
        first++;
    return first;
}

/* 0 where there is none. */
static int64_t seq_in_list(const ReceiptList *all, uint64_t id, Instant now) {
    for (size_t i = all->count; i > 0 && counts(&all->items[i - 1], now); i--)
        if (all->items[i - 1].id == id)
            return all->items[i - 1].seq;
    return 0;
}

static int64_t seq_in_callers(Callers *callers, const Caller *caller, uint64_t id, Instant now) {
    const Receipt *found = receipts_find(&callers_get(callers, caller)->receipts, id, now);
    return found ? found->seq : 0;
}

static Receipt receipt_at(uint64_t id, int64_t seq, Instant now) {
    return (Receipt){id, now.match_ms, seq, .outcome = OUTCOME_DONE, .made_s = (int32_t)(now.node_ms / 1000)};
}

static int64_t draw_step_ms(uint64_t *random, uint64_t seed) {
    return random_below(random, 1000) ? random_below(random, (int64_t)(seed * seed)) : LIMIT_RECEIPT_AGE_MS;
}

static void a_receipt_counts_until_it_is_old_on_both_clocks_and_after_a_restore(void **) {
    const Caller caller = {ROLE_PLAYER, .entity = "a"};
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        uint64_t random = seed;
        Callers callers = {}, restored = {};
        ReceiptList all = {};
        Buffer stored = {};
        Instant now = {};
        for (int64_t seq = 1; seq <= STEPS; seq++) {
            now.match_ms += draw_step_ms(&random, seed);
            now.node_ms += draw_step_ms(&random, SEEDS + 1 - seed);
            uint64_t id = (uint64_t)random_below(&random, 3000);
            int64_t earlier = seq_in_list(&all, id, now);
            assert_int_equal(seq_in_callers(&callers, &caller, id, now), earlier);
            Receipt receipt = receipt_at(id, seq, now);
            if (!earlier) {
                receipts_add(&callers_get(&callers, &caller)->receipts, *list_push(&all, receipt), now);
                receipt_write(&stored, &caller, receipt, WALL_ORIGIN_MS + now.node_ms);
            }
            if (seq % 100 == 0)
                assert_int_equal(callers_oldest_receipt_seq(&callers, now),
                                 all.items[first_that_counts(&all, now)].seq);
        }
        /* The next process's clock starts elsewhere. */
        Instant later = {now.match_ms, now.node_ms + 7000000};
        WallTime wall = {WALL_ORIGIN_MS + now.node_ms, WALL_ORIGIN_MS + now.node_ms};
        assert_true(
            callers_restore(&restored, codec_reader(buffer_from(&stored, 0), DATA_VERSION), later, wall, nullptr));
        list_each (receipt, &all)
            assert_int_equal(seq_in_callers(&restored, &caller, receipt->id, later),
                             seq_in_list(&all, receipt->id, now));
        callers_free(&callers);
        callers_free(&restored);
        list_free(&all);
        list_free(&stored);
    }
}

static void a_set_gives_back_its_room_and_never_runs_out_of_numbers(void **) {
    Receipts receipts = {};
    for (uint64_t id = 1; id <= 5000; id++)
        receipts_add(&receipts, receipt_at(id, 1, (Instant){}), (Instant){});
    assert_true(receipts.capacity < 5000 * 3 / 2 + 8);
    Instant later = {61000, 61000};
    assert_int_equal(receipts_expire(&receipts, later), NEVER);
    assert_true(receipts.capacity < 16);
    receipts.last_number = INT32_MAX - 2;
    for (uint64_t id = 1; id <= 5; id++)
        receipts_add(&receipts, receipt_at(id, 2, later), later);
    assert_int_equal(receipts.last_number, 5);
    for (uint64_t id = 1; id <= 5; id++)
        assert_non_null(receipts_find(&receipts, id, later));
    receipts_free(&receipts);
}

static void callers_whose_names_hash_alike_stay_apart(void **) {
    const Caller first = {ROLE_PLAYER, .entity = "ab"}, second = {ROLE_PLAYER, .entity = "bA"};
    Callers callers = {};
    assert_int_equal(g_str_hash(first.entity), g_str_hash(second.entity));
    assert_true(rate_limit_spend(&callers_get(&callers, &first)->rate_limit, 2, 1, 0));
    assert_true(rate_limit_spend(&callers_get(&callers, &second)->rate_limit, 2, 1, 0));
    assert_false(rate_limit_spend(&callers_get(&callers, &first)->rate_limit, 1, 1, 0));
    assert_int_equal(g_hash_table_size(callers.by_name), 2);
    callers_free(&callers);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_receipt_counts_until_it_is_old_on_both_clocks_and_after_a_restore),
        cmocka_unit_test(a_set_gives_back_its_room_and_never_runs_out_of_numbers),
        cmocka_unit_test(callers_whose_names_hash_alike_stay_apart),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
