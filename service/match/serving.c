/* Answers a call on a hosted match. */
#include "match/journal.h"
#include "match/state.h"
#include "wire/snapshot.h"

/* All spectators share one rate limit, of this many players'. */
constexpr int SPECTATORS_RATE_FACTOR = 20;

/* In commands. What takes in the whole match costs by its size. */
static double cost_of(const HostedMatch *match, CallKind kind) {
    double size = 1 + (double)battle_slot_count(match->battle) / 16;
    return kind == CALL_PREVIEW                           ? 4 * size
           : kind == CALL_SNAPSHOT || kind == CALL_RESULT ? size
           : kind == CALL_EVENTS                          ? 2
                                                          : 1;
}

/* One token that spends all of the spectators' rate must not keep the others from opening streams. */
static bool is_within_reserve(HostedMatch *match, const Call *call) {
    return call->kind == CALL_ADMIT && call->caller->role == ROLE_SPECTATOR &&
           callers_spend_reserve(&match->callers, call->caller, match->scheduler->runtime->now_ms);
}

static bool is_within_rate(HostedMatch *match, RateLimit *limit, Call *call) {
    const Scheduler *scheduler = match->scheduler;
    Role role = call->caller->role;
    double rate = (double)scheduler->settings.player_rate * (role == ROLE_PLAYER ? 1 : SPECTATORS_RATE_FACTOR);
    return role == ROLE_BACKEND ||
           rate_limit_spend(limit, cost_of(match, call->kind), rate, scheduler->runtime->now_ms) ||
           is_within_reserve(match, call) ||
           refuse(&call->problem, PROBLEM_RATE_LIMITED, "the limit of %.0f requests a second is reached", rate);
}

static HistoryRead *serve_replay(HostedMatch *match, Call *call) {
    match_log_request_checkpoint(match->log);
    buffer_put(&call->answer, "{");
    put_member(&call->answer, "format", integer, REPLAY_FORMAT);
    put_identity(&call->answer, match->id, match->key);
    put_key(&call->answer, "pack");
    buffer_put_slice(&call->answer, buffer_from(&match->pack->text, 0));
    return history_read_replay(call, battle_seq(match->battle));
}

static HistoryRead *write_answer(HostedMatch *match, Call *call) {
    switch (call->kind) {
    case CALL_COMMAND:
        return command_begin(match, call);
    case CALL_EVENTS:
        buffer_put(&call->answer, "{");
        if (!call->from_stream && call->epoch)
            put_member(&call->answer, "epoch", integer, call->epoch);
        return history_read_page(call, match_log_events(match->log), call->after_seq, battle_seq(match->battle),
                                 call->from_stream ? MESSAGE_EVENT_BYTES : LIMIT_PAGE_BYTES);
    case CALL_REPLAY:
        return serve_replay(match, call);
    case CALL_STREAM_SNAPSHOT:
        snapshot_write_messages(&call->answer, match->battle, match->epoch.number);
        break;
    case CALL_SNAPSHOT:
        snapshot_write(&call->answer, match->battle, match->epoch.number);
        break;
    case CALL_END:
        match_end(match, END_DELETED);
        match_put_result(match, &call->answer);
        break;
    case CALL_RESULT:
        if (battle_has_ended(match->battle))
            match_put_result(match, &call->answer);
        else
            refuse(&call->problem, PROBLEM_RUNNING, "the match has not ended");
        break;
    case CALL_PREVIEW:
        serve_preview(match, call);
        break;
    case CALL_CREATE:
        serve_repeated_create(match, call);
        break;
    case CALL_TOKENS:
        serve_tokens(match, call);
        break;
    default:
        break;
    }
    return nullptr;
}

static void hold(HostedMatch *match, Call *call, HistoryRead *read) {
    /* Time that an answer shows must be stored, and these two show none. */
    if (call->kind != CALL_ADMIT && call->kind != CALL_EVENTS)
        match_log_mark_dirty(match->log);
    match_log_await(match->log);
    group_commit_hold(match->scheduler->commit, call, read);
}

void call_begin(HostedMatch *match, Call *call) {
    call->seq = battle_seq(match->battle);
    HistoryRead *read = write_answer(match, call);
    if (!match->running.active)
        hold(match, call, read);
}

void call_finish(HostedMatch *match) {
    Call *call = match->running.call;
    HistoryRead *read = command_finish(match);
    if (!call) {
        match_log_mark_dirty(match->log);
        return;
    }
    call->queued_us = match->scheduler->runtime->now_us - call->started_us;
    hold(match, call, read);
}

void hosted_match_serve(HostedMatch *match, Call *call) {
    call->key = match->key;
    call->epoch = match->epoch.number;
    call->diverged = epoch_has_diverged(match->epoch, call->after_epoch, call->after_seq);
    CallerState *caller = caller_knows_instance(call->caller, match->key, &call->problem)
                              ? callers_get(&match->callers, call->caller)
                              : nullptr;
    if (!caller || !is_within_rate(match, &caller->rate_limit, call)) {
        runtime_answer(match->scheduler->runtime, call);
        return;
    }
    /* These two show only what is stored already, so they wait for no commit. */
    if (call->kind == CALL_NEXT_PIECE)
        history_read_and_answer(match->scheduler->runtime, history_read_next_piece(call, match_log_events(match->log)),
                                call);
    else if (call->kind == CALL_FOLLOW)
        followers_add(match, call);
    else
        match_enqueue(match, call);
}
