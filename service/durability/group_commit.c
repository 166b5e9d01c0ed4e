#include "durability/state.h"

/* Bounds what recovery must replay. */
constexpr int TAIL_MS = 3000;
/* Tails that began together end together; spreading their checkpoints keeps any one commit short. */
constexpr int OLD_TAILS_AT_ONCE = 16;
constexpr size_t LARGE_WRITE_BYTES = 96 << 10;
constexpr size_t LARGE_BYTES_AT_ONCE = 512 << 10;
constexpr int CUT_MS = 100;
constexpr int KEPT_LOG_BYTES = 1 << 20;

typedef struct {
    StoreJob job;
    GroupCommit *commit;
    CommitBatch batch;
    LIST(LogProgress) logs;
    Waiters waiters;
    int64_t started_us;
} Transaction;

GroupCommit *group_commit_create(Runtime *runtime, GroupCommitSettings settings) {
    GroupCommit *commit = g_new(GroupCommit, 1);
    *commit = (GroupCommit){runtime, settings};
    return commit;
}

static void finish_inserts(Waiters *waiters, bool committed) {
    list_each (insert, &waiters->inserts)
        insert->done(insert->context, committed);
    list_free(&waiters->inserts);
}

static void refuse_waiters(Runtime *runtime, Waiters *waiters) {
    finish_inserts(waiters, false);
    list_each (held, &waiters->calls) {
        history_read_free(held->read);
        runtime_answer_unavailable(runtime, held->call);
    }
    list_free(&waiters->calls);
    list_free(&waiters->continuations);
}

void group_commit_reset(GroupCommit *commit) {
    refuse_waiters(commit->runtime, &commit->waiters);
    commit_batch_free(&commit->batch);
    list_each (log, &commit->dirty)
        match_log_release(*log);
    list_free(&commit->dirty);
    commit->in_flight = false;
    commit->last_number = commit->cut_before = 0;
}

void group_commit_destroy(GroupCommit *commit) {
    g_free(commit);
}

void group_commit_hold(GroupCommit *commit, Call *call, HistoryRead *read) {
    list_add(&commit->waiters.calls, (HeldCall){call, read});
}

void group_commit_then(GroupCommit *commit, void (*run)(void *context), void *context) {
    list_add(&commit->waiters.continuations, (Continuation){run, context});
}

void group_commit_insert(GroupCommit *commit, NewMatch *match, void (*done)(void *context, bool committed),
                         void *context) {
    list_add(&commit->batch.created, match);
    list_add(&commit->waiters.inserts, (PendingInsert){done, context});
}

void group_commit_hand_over(GroupCommit *commit, Handover handover) {
    list_add(&commit->batch.handovers, handover);
}

void group_commit_purge(GroupCommit *commit, int64_t key) {
    list_add(&commit->batch.purged, key);
}

void group_commit_note_damage(GroupCommit *commit, int64_t key, const char *cause) {
    list_add(&commit->batch.damaged, (DamageNote){key, g_strdup(cause)});
}

static bool has_notice(const CommitBatch *batch) {
    list_each (checkpoint, &batch->checkpoints)
        if (checkpoint->notice.count > 0)
            return true;
    return false;
}

static void release(Transaction *transaction) {
    GroupCommit *commit = transaction->commit;
    bool notice_stored = has_notice(&transaction->batch);
    list_each (progress, &transaction->logs)
        match_log_confirm(*progress);
    list_each (held, &transaction->waiters.calls)
        history_read_and_answer(commit->runtime, held->read, held->call);
    list_free(&transaction->waiters.calls);
    finish_inserts(&transaction->waiters, true);
    list_each (continuation, &transaction->waiters.continuations)
        continuation->run(continuation->context);
    if (notice_stored)
        commit->settings.notice_stored(commit->settings.context);
}

static void transaction_clear(Transaction *transaction) {
    refuse_waiters(transaction->commit->runtime, &transaction->waiters);
    commit_batch_free(&transaction->batch);
    list_each (progress, &transaction->logs)
        match_log_release(progress->log);
    list_free(&transaction->logs);
}

static bool run_transaction(Job *job, Store *store) {
    return store_commit(store, &((Transaction *)job)->batch);
}

static void finish_transaction(StoreJob *job, bool current) {
    Transaction *transaction = (Transaction *)job;
    GroupCommit *commit = transaction->commit;
    if (current) {
        commit->in_flight = false;
        /* Only the start of a commit writes to the next log row, so that is still empty and can reuse this one's room.
         */
        commit->batch.log = transaction->batch.log;
        transaction->batch.log = (Buffer){};
        buffer_empty(&commit->batch.log, KEPT_LOG_BYTES);
        histogram_add(&job->runtime->metrics.commit_time, job->runtime->now_us - transaction->started_us);
        release(transaction);
    }
    transaction_clear(transaction);
}

/* Deletes the rows of the node's log that no tail needs. */
static void cut_log(GroupCommit *commit) {
    const MatchLog *oldest = g_queue_peek_head(&commit->tails);
    int64_t before = oldest ? oldest->tail_commit : commit->batch.number, now_ms = commit->runtime->now_ms;
    if (before <= commit->cut_before || commit_batch_is_empty(&commit->batch) || (oldest && now_ms < commit->cut_ms))
        return;
    commit->batch.cut_from = commit->cut_before;
    commit->batch.cut_before = commit->cut_before = before;
    commit->cut_ms = now_ms + CUT_MS;
}

/* Every call waits for a commit, so large writes that nothing waits for take turns: a few to a commit, and while calls
 * are waiting only in every other commit. */
static void write_logs(GroupCommit *commit, Transaction *transaction) {
    size_t large_bytes = 0, kept = 0;
    bool gives_way = commit->last_was_large && transaction->waiters.calls.count > 0;
    list_reserve(&transaction->logs, commit->dirty.count);
    list_each (log, &commit->dirty) {
        size_t weight = match_log_weight(*log);
        bool large = weight > LARGE_WRITE_BYTES;
        if (large && !(*log)->awaited && (gives_way || large_bytes >= LARGE_BYTES_AT_ONCE)) {
            commit->dirty.items[kept++] = *log;
            continue;
        }
        large_bytes += large ? weight : 0;
        list_add(&transaction->logs, match_log_write(*log));
    }
    commit->dirty.count = kept;
    /* After giving way they get their turn, whatever else the commit held. */
    commit->last_was_large = !gives_way && large_bytes >= LARGE_BYTES_AT_ONCE;
}

static void start_transaction(GroupCommit *commit) {
    Runtime *runtime = commit->runtime;
    Transaction *transaction = g_new(Transaction, 1);
    *transaction = (Transaction){.commit = commit, .waiters = commit->waiters, .started_us = runtime->now_us};
    commit->waiters = (Waiters){};
    commit->batch.number = ++commit->last_number;
    write_logs(commit, transaction);
    cut_log(commit);
    transaction->batch = commit->batch;
    commit->batch = (CommitBatch){};
    commit->started_ms = runtime->now_ms;
    load_count_commit(&runtime->load, (int64_t)MAX(transaction->waiters.calls.count, transaction->logs.count),
                      runtime->now_ms);
    if (commit->settings.shared_store || transaction->waiters.continuations.count > 0 ||
        !commit_batch_is_empty(&transaction->batch)) {
        commit->in_flight = true;
        runtime_submit(runtime, &transaction->job, run_transaction, finish_transaction, JOB_WRITES | JOB_URGENT);
        return;
    }
    release(transaction);
    transaction_clear(transaction);
    g_free(transaction);
}

static bool has_work(const GroupCommit *commit) {
    return commit->dirty.count + commit->waiters.calls.count + commit->waiters.continuations.count > 0 ||
           !commit_batch_is_empty(&commit->batch);
}

static void checkpoint_old_tails(GroupCommit *commit) {
    GList *link = commit->tails.head;
    for (int count = 0; link && count < OLD_TAILS_AT_ONCE; link = link->next) {
        MatchLog *log = link->data;
        if (commit->runtime->now_ms - log->tail_since_ms < TAIL_MS)
            return;
        match_log_suggest_checkpoint(log);
        count += !log->paused;
    }
}

int64_t group_commit_work(GroupCommit *commit) {
    if (!commit->in_flight && commit->runtime->now_ms >= load_next_commit_ms(&commit->runtime->load)) {
        checkpoint_old_tails(commit);
        if (has_work(commit))
            start_transaction(commit);
    }
    const MatchLog *oldest = g_queue_peek_head(&commit->tails);
    int64_t due_ms = has_work(commit) ? 0 : oldest ? oldest->tail_since_ms + TAIL_MS : NEVER;
    return commit->in_flight ? NEVER : MAX(load_next_commit_ms(&commit->runtime->load), due_ms);
}

bool group_commit_is_idle(const GroupCommit *commit) {
    return !commit->in_flight && !has_work(commit);
}

int64_t group_commit_wait_ms(const GroupCommit *commit) {
    return commit->in_flight ? commit->runtime->now_ms - commit->started_ms : 0;
}
