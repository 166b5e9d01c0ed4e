/* What a match remembers of each caller: the backend, each player, and the spectators as one. A zeroed set is empty. */
#pragma once

#include "base/codec.h"
#include "match/idempotency.h"
#include "match/rate_limit.h"
#include "runtime/runtime.h"

typedef struct {
    RateLimit rate_limit;
    Receipts receipts;
    Id name;
} CallerState;

typedef struct {
    GHashTable *by_name;
    GHashTable *reserves_spent; /* by hashes of spectators' tokens, in the second `reserves_s` */
    int64_t reserves_s;
} Callers;

CallerState *callers_get(Callers *callers, const Caller *caller);
/* True once a second for each token, whatever the others have spent of the rate limit that they share. */
bool callers_spend_reserve(Callers *callers, const Caller *spectator, int64_t now_ms);
/* Of the oldest receipt that still counts, or NEVER. */
int64_t callers_oldest_receipt_seq(Callers *callers, Instant now);
void callers_free(Callers *callers);

/* A stored receipt carries the time of day, the one clock that processes share. */
void receipt_write(Buffer *out, const Caller *caller, Receipt receipt, int64_t wall_ms);
/* Takes in stored receipts, where `wall` is the time of day at `now`. With `rewritten`, also writes them there in this
 * program's version. */
[[nodiscard]] bool callers_restore(Callers *callers, Codec stored, Instant now, WallTime wall, Buffer *rewritten);
