/* What a match remembers of each caller: its allowance of requests, and receipts for its commands' ids. */
#pragma once

#include "base/codec.h"
#include "base/names.h"
#include "engine/battle.h"
#include <wchar.h>

typedef struct {
    uint64_t id, body; /* hashes */
    int64_t time_ms, seq;
    uint32_t events; /* those that it caused end at `seq` */
    Outcome outcome;
} Receipt;

typedef struct {
    Id name;
    double spent; /* of its allowance, as of `spent_ms` */
    int64_t spent_ms;
    LIST(Receipt) receipts;
    LIST(wchar_t) marks; /* part of each id's hash, side by side for wmemchr */
    size_t first;        /* earlier receipts have lapsed */
} Sender;

typedef GHashTable Senders;

Senders *senders_new(void);
Sender *senders_get(Senders *senders, const char *name);
/* The seq of the oldest receipt that still counts, or NEVER. */
int64_t senders_oldest_seq(Senders *senders, int64_t time_ms);

/* Allows `rate` a second, and twice that at once. */
bool sender_spend(Sender *sender, double cost, double rate, int64_t now_ms);

const Receipt *sender_find(Sender *sender, uint64_t id, int64_t time_ms);
/* Also encodes it into `stored`. */
void sender_remember(Sender *sender, Receipt receipt, Buffer *stored);
bool senders_restore(Senders *senders, Slice stored);
