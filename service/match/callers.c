#include "match/callers.h"

#include <xxhash.h>

/* Neither of the first two names can be an entity's. */
static const char *name_of(const Caller *caller) {
    return caller->role == ROLE_BACKEND ? "" : caller->role == ROLE_SPECTATOR ? "*" : caller->entity;
}

static void state_free(void *state) {
    receipts_free(&((CallerState *)state)->receipts);
    g_free(state);
}

static CallerState *state_named(Callers *callers, const char *name) {
    if (!callers->by_name)
        callers->by_name = g_hash_table_new_full(g_str_hash, g_str_equal, nullptr, state_free);
    CallerState *state = g_hash_table_lookup(callers->by_name, name);
    if (!state) {
        state = g_new0(CallerState, 1);
        g_strlcpy(state->name, name, sizeof state->name);
        g_hash_table_insert(callers->by_name, state->name, state);
    }
    return state;
}

CallerState *callers_get(Callers *callers, const Caller *caller) {
    return state_named(callers, name_of(caller));
}

bool callers_spend_reserve(Callers *callers, const Caller *spectator, int64_t now_ms) {
    if (!callers->reserves_spent)
        callers->reserves_spent = g_hash_table_new(nullptr, nullptr);
    if (callers->reserves_s != now_ms / 1000)
        g_hash_table_remove_all(callers->reserves_spent);
    callers->reserves_s = now_ms / 1000;
    return g_hash_table_add(callers->reserves_spent,
                            GSIZE_TO_POINTER(XXH3_64bits(spectator->credential, strlen(spectator->credential))));
}

int64_t callers_oldest_receipt_seq(Callers *callers, Instant now) {
    int64_t oldest = NEVER;
    if (!callers->by_name)
        return oldest;
    GHashTableIter each;
    g_hash_table_iter_init(&each, callers->by_name);
    for (CallerState *state; g_hash_table_iter_next(&each, nullptr, (void **)&state);) {
        int64_t seq = receipts_expire(&state->receipts, now);
        oldest = MIN(oldest, seq);
    }
    return oldest;
}

void callers_free(Callers *callers) {
    g_clear_pointer(&callers->by_name, g_hash_table_destroy);
    g_clear_pointer(&callers->reserves_spent, g_hash_table_destroy);
}

static void receipt_code(Codec *codec, char *name, Receipt *receipt, int64_t *wall_ms) {
    codec_text(codec, name, sizeof(Id));
    codec_word(codec, &receipt->id);
    if (codec_since(codec, 2)) {
        codec_integer(codec, &receipt->body, 0, UINT32_MAX);
        codec_natural(codec, wall_ms);
    } else {
        uint64_t whole_hash = 0;
        codec_word(codec, &whole_hash);
        receipt->body = (uint32_t)whole_hash;
    }
    codec_natural(codec, &receipt->time_ms);
    codec_natural(codec, &receipt->seq);
    receipt->events = (uint32_t)codec_ranged(codec, receipt->events, 0, MIN(receipt->seq, RECEIPT_MOST_EVENTS));
    receipt->outcome = (uint32_t)codec_ranged(codec, receipt->outcome, OUTCOME_DONE, OUTCOME_PARTIAL);
}

void receipt_write(Buffer *out, const Caller *caller, Receipt receipt, int64_t wall_ms) {
    receipt_code(&codec_writer(out), (char *)name_of(caller), &receipt, &wall_ms);
}

bool callers_restore(Callers *callers, Codec stored, Instant now, WallTime wall, Buffer *rewritten) {
    while (stored.in.length > 0) {
        Id name;
        Receipt receipt = {};
        /* One that has no time of day, or one from the future, counts as made just now. */
        int64_t wall_ms = wall.latest_ms;
        receipt_code(&stored, name, &receipt, &wall_ms);
        if (stored.failed)
            return false;
        int64_t age_ms = CLAMP(wall.earliest_ms - wall_ms, 0, 2 * LIMIT_RECEIPT_AGE_MS);
        receipt.made_s = (int32_t)((now.node_ms - age_ms) / 1000);
        receipts_add(&state_named(callers, name)->receipts, receipt, now);
        if (rewritten)
            receipt_code(&codec_writer(rewritten), name, &receipt, &wall_ms);
    }
    return true;
}
