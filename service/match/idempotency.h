/* A receipt for each of one caller's recent commands that had an id, so that a retry gets the first answer and takes no
 * effect. A zeroed set is empty. */
#pragma once

#include "engine/battle.h"

typedef struct {
    uint64_t id, body; /* hashes */
    int64_t time_ms, seq;
    uint32_t events; /* those that it caused end at `seq` */
    Outcome outcome;
    uint16_t earlier; /* the number of the one before it in its bucket */
} Receipt;

/* Receipts are numbered as they come, and a ring holds the last `held`. Nothing need be taken out of a bucket, since a
 * number tells whether its receipt is still there. */
typedef struct {
    Receipt *ring;
    uint16_t *buckets; /* the number of the latest in each */
    uint16_t next_number, held, capacity;
    uint16_t full; /* how many it holds before it grows */
} Receipts;

const Receipt *receipts_find(const Receipts *receipts, uint64_t id, int64_t time_ms);
void receipts_add(Receipts *receipts, Receipt receipt);
/* Forgets those that have lapsed. Gives the seq of the oldest that is left, or NEVER. */
int64_t receipts_expire(Receipts *receipts, int64_t time_ms);
void receipts_free(Receipts *receipts);
