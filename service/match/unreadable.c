/* Answers for a stored match that this node cannot restore. Nothing of it is changed, so a later node may. */
#include "match/hosting.h"

/* A finished match's result and history need no battle. */
static void serve_outcome(const StoredMatch *stored, Call *call) {
    call->key = stored->key;
    call->seq = stored->result.seq;
    if (call->kind != CALL_EVENTS) {
        buffer_put_slice(&call->answer, buffer_from(&stored->result.json, 0));
        return;
    }
    buffer_put(&call->answer, "{");
    excerpt_events(&(History){call->seq}, call, call->number, call->seq,
                   call->brief ? MESSAGE_EVENT_BYTES : LIMIT_PAGE_BYTES);
}

void serve_unreadable(Host *host, const StoredMatch *stored, Call *call) {
    bool asks_outcome = call->kind == CALL_RESULT || call->kind == CALL_END || call->kind == CALL_EVENTS;
    if (stored->version > DATA_VERSION)
        refuse(&call->problem, PROBLEM_UNAVAILABLE, "the match was stored by a newer combatd, and none is running");
    else if (!asks_outcome || stored->result.json.count == 0)
        refuse(&call->problem, PROBLEM_DAMAGED, "the stored match is damaged: %s", stored->damage);
    else if (caller_knows_instance(call->caller, stored->key, &call->problem))
        serve_outcome(stored, call);
    (call->excerpt ? excerpt_read : answer_now)(host, call);
}
