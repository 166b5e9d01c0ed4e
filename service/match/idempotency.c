#include "match/idempotency.h"

constexpr uint32_t SMALLEST_CAPACITY = 8;
static_assert(sizeof(Receipt) == 40, "a busy node holds millions");

void receipts_free(Receipts *receipts) {
    g_free(receipts->ring);
    g_free(receipts->buckets);
}

static Receipt *numbered(const Receipts *receipts, uint32_t number) {
    return &receipts->ring[number % receipts->capacity];
}

/* Numbers begin at 1, so an empty bucket's 0 is always before this. */
static uint32_t first_number(const Receipts *receipts) {
    return receipts->last_number - receipts->held + 1;
}

static uint32_t *bucket_of(const Receipts *receipts, uint64_t id) {
    return &receipts->buckets[id % receipts->capacity];
}

static bool is_old_in_real_time(const Receipt *receipt, Instant now) {
    return now.node_ms / 1000 - receipt->made_s > LIMIT_RECEIPT_AGE_MS / 1000;
}

static bool has_lapsed(const Receipt *receipt, Instant now) {
    return now.match_ms - receipt->time_ms > LIMIT_RECEIPT_AGE_MS && is_old_in_real_time(receipt, now);
}

const Receipt *receipts_find(const Receipts *receipts, uint64_t id, Instant now) {
    for (uint32_t number = receipts->held > 0 ? *bucket_of(receipts, id) : 0; number >= first_number(receipts);) {
        const Receipt *receipt = numbered(receipts, number);
        if (receipt->id == id)
            return has_lapsed(receipt, now) ? nullptr : receipt;
        number = receipt->earlier;
    }
    return nullptr;
}

static void insert(Receipts *receipts, Receipt receipt) {
    uint32_t *bucket = bucket_of(receipts, receipt.id);
    receipt.earlier = *bucket;
    *bucket = ++receipts->last_number;
    *numbered(receipts, receipts->last_number) = receipt;
    receipts->held++;
}

/* Leaves a quarter to a half more room. Callers that began together would all grow at once, so `chance` says how much.
 */
static void resize(Receipts *receipts, uint64_t chance) {
    Receipts before = *receipts;
    uint32_t quarter = before.held / 4 + SMALLEST_CAPACITY / 2;
    uint32_t capacity = MAX(before.held + quarter + (uint32_t)(chance % quarter), SMALLEST_CAPACITY);
    *receipts = (Receipts){g_new(Receipt, capacity), g_new0(uint32_t, capacity), .capacity = capacity};
    for (uint32_t index = 0; index < before.held; index++)
        insert(receipts, *numbered(&before, first_number(&before) + index));
    receipts_free(&before);
}

/* Of a set that will hold `count`. */
static bool can_forget_oldest(const Receipts *receipts, uint32_t count, Instant now) {
    if (receipts->held == 0)
        return false;
    const Receipt *oldest = numbered(receipts, first_number(receipts));
    return count > LIMIT_RECEIPTS ? is_old_in_real_time(oldest, now) : has_lapsed(oldest, now);
}

bool receipts_are_full(const Receipts *receipts, Instant now) {
    return receipts->held >= LIMIT_RECEIPTS &&
           !is_old_in_real_time(numbered(receipts, receipts->last_number - LIMIT_RECEIPTS + 1), now);
}

void receipts_add(Receipts *receipts, Receipt receipt, Instant now) {
    while (can_forget_oldest(receipts, receipts->held + 1, now))
        receipts->held--;
    /* Resizing also numbers them afresh. */
    if (receipts->held == receipts->capacity || receipts->last_number >= INT32_MAX)
        resize(receipts, receipt.id);
    insert(receipts, receipt);
}

int64_t receipts_expire(Receipts *receipts, Instant now) {
    while (can_forget_oldest(receipts, receipts->held, now))
        receipts->held--;
    if (receipts->capacity > 3 * (receipts->held + SMALLEST_CAPACITY))
        resize(receipts, 0);
    return receipts->held > 0 ? numbered(receipts, first_number(receipts))->seq : NEVER;
}
