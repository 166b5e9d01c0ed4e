/* A receipt for each of one caller's recent commands that had an id, so that a retry gets the first answer and takes no
 * effect. A zeroed set is empty.
 *
 * A receipt lapses once it is LIMIT_RECEIPT_AGE_MS old both in match time and in real time. A manual clock may stand
 * still for ever, so in a set of LIMIT_RECEIPTS real time alone counts. */
#pragma once

#include "engine/battle.h"

/* One instant, on the match's clock and on the node's, which never jumps. */
typedef struct {
    int64_t match_ms, node_ms;
} Instant;

constexpr int RECEIPT_MOST_EVENTS = (1 << 30) - 1;

typedef struct {
    uint64_t id; /* a hash */
    int64_t time_ms, seq;
    uint32_t body;        /* a hash, which only tells a retry from a reused id */
    uint32_t events : 30; /* those that it caused end at `seq` */
    uint32_t outcome : 2;
    int32_t made_s;   /* on the node's clock */
    uint32_t earlier; /* the number of the one before it in its bucket */
} Receipt;

/* Receipts are numbered as they come, and a ring holds the last `held`. Nothing need be taken out of a bucket, since a
 * number tells whether its receipt is still there. */
typedef struct {
    Receipt *ring;
    uint32_t *buckets; /* the number of the latest in each */
    uint32_t last_number, held, capacity;
} Receipts;

const Receipt *receipts_find(const Receipts *receipts, uint64_t id, Instant now);
/* Never forgets one that still counts: the set grows past LIMIT_RECEIPTS if it must. */
void receipts_add(Receipts *receipts, Receipt receipt, Instant now);
/* Whether one more would take it past LIMIT_RECEIPTS. */
bool receipts_are_full(const Receipts *receipts, Instant now);
/* Forgets those that have lapsed. Gives the seq of the oldest that is left, or NEVER. */
int64_t receipts_expire(Receipts *receipts, Instant now);
void receipts_free(Receipts *receipts);
