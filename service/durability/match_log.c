#include "durability/state.h"

/* Bounds what recovery must replay. */
constexpr int TAIL_BYTES = 64 << 10;
/* Bounds what one match's run of work adds to a commit, which other matches wait for. */
constexpr int UNLOGGED_BYTES = 128 << 10;
constexpr int FOLLOWERS_LAG_MS = 50;

MatchLog *match_log_create(GroupCommit *commit, int64_t key, const MatchLogOwner *callbacks, void *owner) {
    MatchLog *log = g_rc_box_new(MatchLog);
    *log = (MatchLog){commit, callbacks, owner, key};
    return log;
}

void match_log_release(MatchLog *log) {
    g_rc_box_release(log);
}

void tail_forget(MatchLog *log) {
    if (log->tail_link.data)
        g_queue_unlink(&log->commit->tails, &log->tail_link);
    log->tail_link.data = nullptr;
}

void match_log_destroy(MatchLog *log) {
    tail_forget(log);
    history_reset(&log->events, 0);
    list_free(&log->commands);
    list_free(&log->receipts);
    log->owner = nullptr;
    match_log_release(log);
}

History *match_log_events(MatchLog *log) {
    return &log->events;
}

Buffer *match_log_commands(MatchLog *log) {
    return &log->commands;
}

Buffer *match_log_receipts(MatchLog *log) {
    return &log->receipts;
}

static int64_t match_time_ms(const MatchLog *log) {
    return log->callbacks->time_ms(log->owner);
}

static void start(MatchLog *log, StoredProgress progress) {
    log->last_record = progress.last_record;
    log->checkpointed_seq = log->archived_seq = progress.checkpointed_seq;
    log->logged_seq = log->committed_seq = progress.committed_seq;
    log->logged_time_ms = match_time_ms(log);
    log->closed = log->finished = progress.finished;
}

Checkpoint match_log_first_checkpoint(MatchLog *log) {
    return checkpoint_make(log);
}

void match_log_start_new(MatchLog *log) {
    start(log, (StoredProgress){log->last_record, log->checkpointed_seq, log->checkpointed_seq, log->closed});
}

void match_log_start_restored(MatchLog *log, StoredProgress progress) {
    start(log, progress);
    log->taken_over = !progress.finished;
    log->restored_number = progress.checkpoint_number;
    match_log_mark_dirty(log);
}

static void enqueue(MatchLog *log) {
    if (log->dirty || log->closed)
        return;
    log->dirty = true;
    log->dirty_since_ms = log->commit->runtime->now_ms;
    list_add(&log->commit->dirty, g_rc_box_acquire(log));
}

void match_log_await(MatchLog *log) {
    log->awaited = true;
}

void match_log_mark_dirty(MatchLog *log) {
    enqueue(log);
    match_log_await(log);
}

void match_log_suggest_checkpoint(MatchLog *log) {
    log->wants_checkpoint = true;
    if (!log->paused)
        enqueue(log);
}

void match_log_request_checkpoint(MatchLog *log) {
    match_log_suggest_checkpoint(log);
    match_log_await(log);
}

/* The latest that may be stored. */
static LogPosition position_of(const MatchLog *log) {
    return log->paused ? log->paused_at
                       : (LogPosition){history_head(&log->events), match_time_ms(log), log->commands.count,
                                       log->receipts.count};
}

void match_log_pause(MatchLog *log) {
    log->paused_at = position_of(log);
    log->paused = true;
}

void match_log_resume(MatchLog *log) {
    log->paused = false;
    if (log->wants_checkpoint || history_head(&log->events) > log->logged_seq)
        enqueue(log);
}

size_t match_log_new_bytes(const MatchLog *log) {
    return history_range(&log->events, log->logged_seq, history_head(&log->events)).length;
}

size_t match_log_state_bytes(const MatchLog *log) {
    return log->state_bytes;
}

bool match_log_awaits_commit(const MatchLog *log) {
    return log->dirty && (log->wants_checkpoint || log->taken_over || match_log_new_bytes(log) > UNLOGGED_BYTES);
}

void match_log_flush(MatchLog *log) {
    if (log->tail_link.data || log->dirty || match_time_ms(log) > log->logged_time_ms)
        match_log_request_checkpoint(log);
}

int64_t match_log_committed_seq(const MatchLog *log) {
    return log->committed_seq;
}

int64_t match_log_committed_since_ms(const MatchLog *log) {
    return log->committed_since_ms;
}

bool match_log_is_finished(const MatchLog *log) {
    return log->finished;
}

static Slice part_of(const Buffer *buffer, size_t start, size_t end) {
    return start < end ? (Slice){buffer->items + start, end - start} : slice_of("");
}

static void append_record(MatchLog *log, LogPosition position) {
    GroupCommit *commit = log->commit;
    Slice commands = part_of(&log->commands, log->commands_logged + (log->commands_logged > 0), position.command_bytes);
    Slice receipts = part_of(&log->receipts, log->receipts_logged, position.receipt_bytes);
    if (commands.length + receipts.length == 0 && position.seq == log->logged_seq &&
        position.time_ms == log->logged_time_ms)
        return;
    log_row_add(&commit->batch.log, log->key,
                (LogRecord){++log->last_record, position.seq, position.time_ms, commands,
                            history_range(&log->events, log->logged_seq, position.seq), receipts});
    if (log->tail_link.data)
        return;
    log->tail_link.data = log;
    log->tail_commit = commit->batch.number;
    log->tail_since_ms = commit->runtime->now_ms;
    g_queue_push_tail_link(&commit->tails, &log->tail_link);
}

static bool needs_checkpoint(const MatchLog *log) {
    size_t tail_bytes =
        history_range(&log->events, log->checkpointed_seq, history_head(&log->events)).length + log->commands.count;
    /* Each checkpoint in a batch raises the bar for the next, which keeps any one commit short. */
    size_t longest_tail = MAX(TAIL_BYTES, 2 * log->state_bytes) * MIN(1 + log->commit->batch.checkpoints.count, 8);
    return log->wants_checkpoint || log->taken_over || log->callbacks->has_ended(log->owner) ||
           tail_bytes > longest_tail;
}

size_t match_log_weight(const MatchLog *log) {
    if (!log->owner)
        return 0;
    bool checkpoints = !log->paused && needs_checkpoint(log);
    int64_t after = checkpoints ? log->checkpointed_seq : log->logged_seq;
    return history_range(&log->events, after, position_of(log).seq).length + (checkpoints ? log->state_bytes : 0);
}

LogProgress match_log_write(MatchLog *log) {
    log->dirty = log->awaited = false;
    if (!log->owner)
        return (LogProgress){log};
    log->wants_checkpoint = needs_checkpoint(log);
    if (log->wants_checkpoint && !log->paused)
        list_add(&log->commit->batch.checkpoints, checkpoint_make(log));
    else
        append_record(log, position_of(log));
    LogPosition position = position_of(log);
    log->logged_seq = position.seq;
    log->logged_time_ms = position.time_ms;
    log->commands_logged = position.command_bytes;
    log->receipts_logged = position.receipt_bytes;
    return (LogProgress){log, log->logged_seq, log->checkpointed_seq, log->dirty_since_ms, log->closed};
}

static void trim_events(MatchLog *log) {
    int64_t now_ms = log->commit->runtime->now_ms;
    if (now_ms - log->trim_ms < FOLLOWERS_LAG_MS)
        return;
    history_trim(&log->events, log->trim_seq);
    log->trim_seq = log->archived_seq;
    log->trim_ms = now_ms;
}

void match_log_confirm(LogProgress progress) {
    MatchLog *log = progress.log;
    if (!log->owner)
        return;
    log->committed_seq = progress.seq;
    log->committed_since_ms = progress.dirty_since_ms;
    log->archived_seq = progress.checkpointed_seq;
    log->finished = progress.closed;
    log->callbacks->committed(log->owner);
    trim_events(log);
}

void match_log_compact(MatchLog *log) {
    trim_events(log);
    history_shrink(&log->events);
    if (log->commands.count + log->receipts.count == 0) {
        list_free(&log->commands);
        list_free(&log->receipts);
    }
}
