/* Long polls for a match's next events. Those are stored already, so a follower need not wait for a commit. */
#include "match/state.h"

constexpr int LONGEST_POLL_MS = 10000;

static void answer_follower(HostedMatch *match, Call *call) {
    Runtime *runtime = match->scheduler->runtime;
    int64_t last = match_log_committed_seq(match->log);
    call->seq = last;
    call->end_of_match = match_log_is_finished(match->log) && call->after_seq >= last;
    call->age_ms = runtime->now_ms - match_log_committed_since_ms(match->log);
    buffer_put(&call->answer, "{");
    history_read_and_answer(
        runtime, history_read_page(call, match_log_events(match->log), call->after_seq, last, LIMIT_PAGE_BYTES), call);
}

void followers_answer(HostedMatch *match, bool overdue_too) {
    size_t kept = 0;
    list_each (follower, &match->followers) {
        Call *call = *follower;
        if (call->after_seq < match_log_committed_seq(match->log) || call->no_wait ||
            call->after_epoch != call->epoch || (overdue_too && match->scheduler->runtime->now_ms >= call->deadline_ms))
            answer_follower(match, call);
        else
            match->followers.items[kept++] = call;
    }
    match->followers.count = kept;
}

void followers_add(HostedMatch *match, Call *call) {
    Runtime *runtime = match->scheduler->runtime;
    match->active_ms = runtime->now_ms;
    runtime->metrics.follows += call->from_node != 0;
    call->deadline_ms = runtime->now_ms + LONGEST_POLL_MS;
    list_add(&match->followers, call);
    followers_answer(match, false);
}
