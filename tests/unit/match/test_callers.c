/* Callers' receipts, against a plain list that does the same, and their rate limits. */
#include "base/random.h"
#include "match/callers.h"
#include "support/fight.h"

constexpr int SEEDS = 20;
constexpr int STEPS = 4000;

typedef LIST(Receipt) ReceiptList;

static size_t first_that_counts(const ReceiptList *all, int64_t time_ms) {
    size_t first = all->count - MIN(all->count, LIMIT_RECEIPTS);
    while (first < all->count && time_ms - all->items[first].time_ms > LIMIT_RECEIPT_AGE_MS)
        first++;
    return first;
}

/* 0 where there is none. */
static int64_t seq_in_list(const ReceiptList *all, uint64_t id, int64_t time_ms) {
    for (size_t i = first_that_counts(all, time_ms); i < all->count; i++)
        if (all->items[i].id == id)
            return all->items[i].seq;
    return 0;
}

static int64_t seq_in_callers(Callers *callers, const Caller *caller, uint64_t id, int64_t time_ms) {
    const Receipt *found = receipts_find(&callers_get(callers, caller)->receipts, id, time_ms);
    return found ? found->seq : 0;
}

static void a_receipt_counts_for_its_time_and_number_and_after_a_restore(void **) {
    const Caller caller = {ROLE_PLAYER, .entity = "a"};
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        uint64_t random = seed;
        Callers callers = {}, restored = {};
        ReceiptList all = {};
        Buffer stored = {};
        int64_t time_ms = 0;
        /* The numbers of receipts wrap round within the run. */
        callers_get(&callers, &caller)->receipts.next_number = seed % 2 ? UINT16_MAX - 1500 : 0;
        for (int64_t seq = 1; seq <= STEPS; seq++) {
            time_ms +=
                random_below(&random, 2000) ? random_below(&random, (int64_t)(seed * seed)) : LIMIT_RECEIPT_AGE_MS;
            /* Shifted ids share their buckets. */
            uint64_t id = (uint64_t)random_below(&random, 3000) << seed % 12;
            int64_t earlier = seq_in_list(&all, id, time_ms);
            assert_int_equal(seq_in_callers(&callers, &caller, id, time_ms), earlier);
            Receipt receipt = {id, 0, time_ms, seq, 0, OUTCOME_DONE};
            if (!earlier) {
                receipts_add(&callers_get(&callers, &caller)->receipts, *list_push(&all, receipt));
                receipt_write(&stored, &caller, receipt);
            }
            if (seq % 100 == 0)
                assert_int_equal(callers_oldest_receipt_seq(&callers, time_ms),
                                 all.items[first_that_counts(&all, time_ms)].seq);
        }
        assert_true(callers_restore(&restored, codec_reader(buffer_from(&stored, 0), DATA_VERSION), nullptr));
        list_each (receipt, &all)
            assert_int_equal(seq_in_callers(&restored, &caller, receipt->id, time_ms),
                             seq_in_list(&all, receipt->id, time_ms));
        callers_free(&callers);
        callers_free(&restored);
        list_free(&all);
        list_free(&stored);
    }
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
        cmocka_unit_test(a_receipt_counts_for_its_time_and_number_and_after_a_restore),
        cmocka_unit_test(callers_whose_names_hash_alike_stay_apart),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
