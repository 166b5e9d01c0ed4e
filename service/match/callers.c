#include "match/callers.h"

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

int64_t callers_oldest_receipt_seq(Callers *callers, int64_t time_ms) {
    int64_t oldest = NEVER;
    if (!callers->by_name)
        return oldest;
    GHashTableIter each;
    g_hash_table_iter_init(&each, callers->by_name);
    for (CallerState *state; g_hash_table_iter_next(&each, nullptr, (void **)&state);) {
        int64_t seq = receipts_expire(&state->receipts, time_ms);
        oldest = MIN(oldest, seq);
    }
    return oldest;
}

void callers_free(Callers *callers) {
    g_clear_pointer(&callers->by_name, g_hash_table_destroy);
}

static void receipt_code(Codec *codec, char *name, Receipt *receipt) {
    codec_text(codec, name, sizeof(Id));
    codec_word(codec, &receipt->id);
    codec_word(codec, &receipt->body);
    codec_natural(codec, &receipt->time_ms);
    codec_natural(codec, &receipt->seq);
    codec_integer(codec, &receipt->events, 0, MIN(receipt->seq, UINT32_MAX));
    codec_integer(codec, &receipt->outcome, OUTCOME_DONE, OUTCOME_PARTIAL);
}

void receipt_write(Buffer *out, const Caller *caller, Receipt receipt) {
    receipt_code(&codec_writer(out), (char *)name_of(caller), &receipt);
}

bool callers_restore(Callers *callers, Codec stored, Buffer *rewritten) {
    while (stored.in.length > 0) {
        Id name;
        Receipt receipt = {};
        receipt_code(&stored, name, &receipt);
        if (stored.failed)
            return false;
        receipts_add(&state_named(callers, name)->receipts, receipt);
        if (rewritten)
            receipt_code(&codec_writer(rewritten), name, &receipt);
    }
    return true;
}
