#include "match/idempotency.h"

constexpr int FIRST_CAPACITY = 8;
constexpr int BUCKETS_A_RECEIPT = 4;
static_assert((LIMIT_RECEIPTS & (LIMIT_RECEIPTS - 1)) == 0, "a ring doubles until it has this size");

void receipts_free(Receipts *receipts) {
    g_free(receipts->ring);
    g_free(receipts->buckets);
}

/* The latest is of age 1, and age 0 is where the next will go. */
static Receipt *receipt_aged(const Receipts *receipts, unsigned age) {
    return &receipts->ring[(receipts->next_number - age) & (receipts->capacity - 1)];
}

static uint16_t *bucket_of(const Receipts *receipts, uint64_t id) {
    return &receipts->buckets[id & (BUCKETS_A_RECEIPT * receipts->capacity - 1)];
}

static bool has_lapsed(const Receipt *receipt, int64_t time_ms) {
    return time_ms - receipt->time_ms > LIMIT_RECEIPT_AGE_MS;
}

int64_t receipts_expire(Receipts *receipts, int64_t time_ms) {
    while (receipts->held > 0 && has_lapsed(receipt_aged(receipts, receipts->held), time_ms))
        receipts->held--;
    return receipts->held > 0 ? receipt_aged(receipts, receipts->held)->seq : NEVER;
}

const Receipt *receipts_find(const Receipts *receipts, uint64_t id, int64_t time_ms) {
    uint16_t age = receipts->held > 0 ? receipts->next_number - *bucket_of(receipts, id) : 0;
    for (uint16_t younger = 0; age > younger && age <= receipts->held;) {
        const Receipt *receipt = receipt_aged(receipts, age);
        if (receipt->id == id)
            return has_lapsed(receipt, time_ms) ? nullptr : receipt;
        younger = age;
        age = receipts->next_number - receipt->earlier;
    }
    return nullptr;
}

static void insert(Receipts *receipts, Receipt receipt) {
    receipt.earlier = *bucket_of(receipts, receipt.id);
    *bucket_of(receipts, receipt.id) = receipts->next_number;
    *receipt_aged(receipts, 0) = receipt;
    receipts->next_number++;
    receipts->held = MIN(receipts->held + 1, receipts->capacity);
}

/* Callers that began together would all grow at once, so each does when `chance` says, from half full on. */
static void grow(Receipts *receipts, uint64_t chance) {
    Receipts before = *receipts;
    receipts->capacity = MAX(2 * before.capacity, FIRST_CAPACITY);
    receipts->ring = g_new(Receipt, receipts->capacity);
    receipts->buckets = g_new0(uint16_t, (size_t)BUCKETS_A_RECEIPT * receipts->capacity);
    receipts->full = receipts->capacity - chance % (receipts->capacity / 2);
    receipts->held = 0;
    for (unsigned age = before.held; age > 0; age--)
        insert(receipts, *receipt_aged(&before, age));
    g_free(before.ring);
    g_free(before.buckets);
}

void receipts_add(Receipts *receipts, Receipt receipt) {
    if (receipts->held >= receipts->full && receipts->capacity < LIMIT_RECEIPTS &&
        (receipts->held == 0 || !has_lapsed(receipt_aged(receipts, receipts->held), receipt.time_ms)))
        grow(receipts, receipt.id);
    insert(receipts, receipt);
}
