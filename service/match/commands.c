/* A command's way through a match: read, checked against earlier ids, run, journalled and answered. */
#include "match/journal.h"
#include "match/state.h"
#include <xxhash.h>

static HistoryRead *write_answer(HostedMatch *match, Call *call, const Command *command, const Receipt *receipt) {
    Buffer *out = &call->answer;
    call->seq = receipt->seq;
    call->needs_no_reply = command->type == COMMAND_MOVE && !command->id;
    if (!call->from_stream) {
        buffer_put(out, "{\"command\":");
        put_string(out, command->id);
    }
    if (receipt->outcome == OUTCOME_QUEUED)
        put_member(out, "queued", bool, true);
    if (receipt->outcome == OUTCOME_PARTIAL)
        put_member(out, "partial", bool, true);
    if (command->type == COMMAND_PING || command->type == COMMAND_ADVANCE)
        put_member(out, "time", seconds, receipt->time_ms);
    if (command->type == COMMAND_ADD) {
        put_key(out, "tokens");
        buffer_put(out, "{");
        put_token(match, command->entity, default_token_seconds(match), out);
        buffer_put(out, "}");
    }
    return call->from_stream
               ? nullptr
               : history_read_events(call, match_log_events(match->log), receipt->seq - receipt->events, receipt->seq);
}

/* A ping changes nothing, and is asked again for a new time. */
static bool needs_receipt(const Command *command) {
    return command->id && command->type != COMMAND_PING;
}

/* A player's receipts are bounded by its rate limit. */
static bool has_room_for_receipt(const HostedMatch *match, const Receipts *receipts, Call *call,
                                 const Command *command) {
    return !needs_receipt(command) || call->caller->role == ROLE_PLAYER ||
           !receipts_are_full(receipts, match_now(match)) ||
           refuse(&call->problem, PROBLEM_RATE_LIMITED, "id: the limit of %d commands with ids in %d s is reached",
                  LIMIT_RECEIPTS, LIMIT_RECEIPT_AGE_MS / 1000);
}

static void keep_receipt(HostedMatch *match, const Caller *caller, Receipt receipt) {
    Instant now = match_now(match);
    receipt.made_s = (int32_t)(now.node_ms / 1000);
    receipts_add(&callers_get(&match->callers, caller)->receipts, receipt, now);
    receipt_write(match_log_receipts(match->log), caller, receipt,
                  runtime_wall_time(match->scheduler->runtime).latest_ms);
}

static HistoryRead *begin(HostedMatch *match, Call *call, RunningCommand *running) {
    Battle *battle = match->battle;
    const Command *command = &running->command;
    Buffer *journal = match_log_commands(match->log);
    size_t journalled = journal->count;
    Slice text = journal_write(journal, battle_time_ms(battle), command);
    Receipt receipt = {};
    if (command->id)
        receipt = (Receipt){XXH3_64bits(command->id, strlen(command->id)),
                            .body = (uint32_t)XXH3_64bits(text.bytes, text.length)};
    const Receipts *receipts = command->id ? &callers_get(&match->callers, call->caller)->receipts : nullptr;
    const Receipt *earlier = receipts ? receipts_find(receipts, receipt.id, match_now(match)) : nullptr;
    running->receipt = receipt;
    running->needs_receipt = needs_receipt(command);
    running->seq_before = battle_seq(battle);
    running->active = !earlier && has_room_for_receipt(match, receipts, call, command) &&
                      battle_begin(battle, command, &call->problem);
    if (running->active && command->type == COMMAND_ADVANCE)
        advance_begin(match);
    if (!running->active || command->type == COMMAND_PING)
        journal->count = journalled;
    if (earlier && earlier->body == receipt.body)
        return write_answer(match, call, command, earlier);
    if (earlier)
        refuse(&call->problem, PROBLEM_ID_REUSED, "id: \"%s\" was used for another command", command->id);
    return nullptr;
}

static void forget(RunningCommand *running) {
    parsed_json_free(&running->parsed);
    running->call = nullptr;
    running->active = running->advancing = false;
}

HistoryRead *command_begin(HostedMatch *match, Call *call) {
    RunningCommand *running = &match->running;
    ParsedJson *parsed = &running->parsed;
    HistoryRead *read = nullptr;
    const char *player = call->caller->role == ROLE_PLAYER ? call->caller->entity : nullptr;
    match->active_ms = match->scheduler->runtime->now_ms;
    if (parsed_json_load(parsed, buffer_from(&call->body, 0), &call->problem) &&
        command_read(parsed, parsed->json, call->command_type, player, &running->command, &call->problem)) {
        if (running->command.id)
            g_strlcpy(call->command_id, running->command.id, sizeof call->command_id);
        read = begin(match, call, running);
    }
    if (running->active)
        running->call = call;
    else
        forget(running);
    return read;
}

HistoryRead *command_finish(HostedMatch *match) {
    RunningCommand *running = &match->running;
    Call *call = running->call;
    Receipt receipt = running->receipt;
    receipt.outcome = battle_outcome(match->battle);
    receipt.time_ms = battle_time_ms(match->battle);
    receipt.seq = battle_seq(match->battle);
    receipt.events = (uint32_t)(receipt.seq - running->seq_before);
    /* Only the backend may advance. */
    if (running->needs_receipt)
        keep_receipt(match, call ? call->caller : &(Caller){ROLE_BACKEND}, receipt);
    HistoryRead *read = call ? write_answer(match, call, &running->command, &receipt) : nullptr;
    forget(running);
    return read;
}
