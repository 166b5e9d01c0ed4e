/* What a match remembers of each caller: its allowance of requests, and receipts for its commands' ids. */
#pragma once

#include "base/codec.h"
#include "engine/battle.h"
#include "match/call.h"

typedef struct {
    uint64_t id, body; /* hashes */
    int64_t time_ms, seq;
    uint32_t events; /* those that it caused end at `seq` */
    uint8_t outcome;
    uint16_t earlier; /* the number of the one before it in its bucket */
} Receipt;

typedef struct {
    double spent; /* of its allowance, as of `spent_ms` */
    int64_t spent_ms;
    /* Receipts are numbered as they come, and a ring holds the last `held`. Nothing need be taken out of a bucket,
     * since a number tells whether its receipt is still there. */
    Receipt *receipts;
    uint16_t *buckets; /* the number of the latest in each */
    uint16_t next_number, held, capacity;
    uint16_t full; /* how many it holds before it grows */
    Id name;
} Sender;

/* A zeroed one is empty. */
typedef struct {
    LIST(Sender) all;
} Senders;

void senders_free(Senders *senders);
/* What it gives may move when a new caller comes. */
Sender *senders_get(Senders *senders, const Caller *caller);
/* The seq of the oldest receipt that still counts, or NEVER. */
int64_t senders_oldest_seq(Senders *senders, int64_t time_ms);

/* Allows `rate` a second, and twice that at once. */
bool sender_spend(Sender *sender, double cost, double rate, int64_t now_ms);

const Receipt *sender_find(const Sender *sender, uint64_t id, int64_t time_ms);
/* Each also encodes what it adds into `stored`, if that is given. */
void sender_remember(Sender *sender, Receipt receipt, Buffer *stored);
[[nodiscard]] bool senders_restore(Senders *senders, Codec codec, Buffer *stored);
