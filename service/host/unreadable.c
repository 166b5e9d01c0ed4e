/* Answers for a stored match that this node cannot restore. Nothing of it is changed, so a later node may. */
#include "host/routes.h"

/* A finished match's result and history need no battle. */
static HistoryRead *serve_outcome(const StoredMatch *stored, Call *call) {
    call->key = stored->key;
    call->epoch = stored->epoch;
    call->seq = stored->result.seq;
    if (call->kind != CALL_EVENTS) {
        buffer_put_slice(&call->answer, buffer_from(&stored->result.json, 0));
        return nullptr;
    }
    buffer_put(&call->answer, "{");
    return history_read_page(call, &(History){call->seq}, call->after_seq, call->seq,
                             call->from_stream ? MESSAGE_EVENT_BYTES : LIMIT_PAGE_BYTES);
}

void serve_unreadable(Runtime *runtime, const StoredMatch *stored, Call *call) {
    bool asks_outcome = call->kind == CALL_RESULT || call->kind == CALL_END || call->kind == CALL_EVENTS;
    HistoryRead *read = nullptr;
    if (stored->version > DATA_VERSION)
        refuse(&call->problem, PROBLEM_UNAVAILABLE, "the match was stored by a newer combatd, and none is running");
    else if (!asks_outcome || stored->result.json.count == 0)
        refuse(&call->problem, PROBLEM_DAMAGED, "the stored match is damaged: %s", stored->damage);
    else if (caller_knows_instance(call->caller, stored->key, &call->problem))
        read = serve_outcome(stored, call);
    history_read_and_answer(runtime, read, call);
}
