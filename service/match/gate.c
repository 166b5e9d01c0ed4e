/* The commit gate. All that has happened since the last commit goes to the store as one batch, and only when that
 * is stored are its calls answered and its events released. */
#include "base/log.h"
#include "match/hosting.h"

/* These bound what recovery must replay. */
constexpr int TAIL_MS = 3000;
constexpr int TAIL_BYTES = 64 << 10;
/* Tails that began together end together; spreading their checkpoints keeps any one commit short. */
constexpr int AGED_AT_ONCE = 16;
constexpr int CUT_MS = 100;
constexpr int KEPT_LOG_BYTES = 1 << 20;

typedef struct {
    Match *match;
    int64_t seq, checkpointed_seq, touched_ms;
    bool closed;
} Carried;

typedef struct {
    HostJob job;
    Batch batch;
    LIST(Carried) carried;
    Matches purging;
    Calls calls;
    int64_t started_us;
    bool proof, noticed;
} Commit;

void gate_hold(Host *host, Call *call) {
    list_add(&host->gated, call);
}

void gate_touch(Game *game) {
    if (game->match->dirty || game->closed)
        return;
    game->match->dirty = true;
    game->touched_ms = game->host->now_ms;
    list_add(&game->host->dirty, game->match);
}

void gate_ask_checkpoint(Game *game) {
    game->wants_checkpoint = true;
    gate_touch(game);
}

void gate_forget(Game *game) {
    if (game->tail_link.data)
        g_queue_unlink(&game->host->tails, &game->tail_link);
    game->tail_link.data = nullptr;
}

static void log_record(Host *host, Game *game) {
    Slice entries = buffer_from(&game->entries, game->entries_logged + (game->entries_logged > 0));
    int64_t head = history_head(&game->history);
    if (entries.length == 0 && head == game->logged_seq && battle_time_ms(game->battle) == game->logged_ms)
        return;
    log_row_add(&host->batch.log, game->key,
                (Record){++game->number, head, battle_time_ms(game->battle), entries,
                         history_range(&game->history, game->logged_seq, head),
                         buffer_from(&game->receipts, game->receipts_logged)});
    if (game->tail_link.data)
        return;
    game->tail_link.data = game;
    game->tail_batch = host->batch.number;
    game->tail_ms = host->now_ms;
    g_queue_push_tail_link(&host->tails, &game->tail_link);
}

static void carry(Host *host, Commit *commit, Game *game) {
    int64_t head = history_head(&game->history);
    size_t tail_bytes = history_range(&game->history, game->checkpointed_seq, head).length + game->entries.count;
    /* Each checkpoint in a batch raises the bar for the next, which keeps any one commit short. */
    size_t longest_tail = MAX(TAIL_BYTES, 2 * game->state_bytes) * MIN(1 + host->batch.checkpoints.count, 8);
    if (game->wants_checkpoint || game->claimed || battle_has_ended(game->battle) || tail_bytes > longest_tail)
        commit->noticed |= list_push(&host->batch.checkpoints, checkpoint_make(game))->notice.count > 0;
    else
        log_record(host, game);
    game->logged_seq = head;
    game->logged_ms = battle_time_ms(game->battle);
    game->entries_logged = game->entries.count;
    game->receipts_logged = game->receipts.count;
    game->match->committing = true;
    list_add(&commit->carried, (Carried){game->match, head, game->checkpointed_seq, game->touched_ms, game->closed});
}

static void release(Host *host, Commit *commit) {
    list_each (carried, &commit->carried) {
        Game *game = carried->match->game;
        carried->match->committing = false;
        if (!game)
            continue;
        game->released_seq = carried->seq;
        game->released_ms = carried->touched_ms;
        game->settled_seq = carried->checkpointed_seq;
        game->retired = carried->closed;
        serve_followers(game, false);
        trim_history(game);
    }
    list_each (call, &commit->calls) {
        if ((*call)->excerpt)
            excerpt_read(host, *call);
        else
            answer_now(host, *call);
    }
    list_free(&commit->calls);
    list_each (match, &commit->purging) {
        (*match)->busy = (*match)->purging = false;
        route_waiting(host, *match);
    }
    if (commit->noticed)
        host->ports.noticed(host->ports.context);
    if (commit->proof && !host->proven) {
        host->proven = true;
        host->join_delay_ms = 0;
        *host->failure = '\0';
        log_info("ready");
    }
}

static bool run_commit(Job *job, Store *store) {
    return store_commit(store, &((Commit *)job)->batch);
}

static void commit_free(Host *host, Commit *commit) {
    answer_all_unavailable(host, &commit->calls);
    batch_free(&commit->batch);
    list_free(&commit->carried);
    list_free(&commit->purging);
}

static void finish_commit(HostJob *job, bool current) {
    Commit *commit = (Commit *)job;
    Host *host = job->host;
    if (current) {
        host->committing = false;
        /* Only the start of a commit writes to the next log, so that is still empty. */
        host->batch.log = commit->batch.log;
        commit->batch.log = (Buffer){};
        buffer_empty(&host->batch.log, KEPT_LOG_BYTES);
        histogram_add(&host->metrics.commit_time, host->now_us - commit->started_us);
        release(host, commit);
    }
    commit_free(host, commit);
}

static void cut_log(Host *host) {
    const Game *oldest = g_queue_peek_head(&host->tails);
    int64_t before = oldest ? oldest->tail_batch : host->batch.number;
    if (before <= host->cut_before || batch_is_empty(&host->batch) || (oldest && host->now_ms < host->cut_ms))
        return;
    host->batch.cut_from = host->cut_before;
    host->batch.cut_before = host->cut_before = before;
    host->cut_ms = host->now_ms + CUT_MS;
}

static void start_commit(Host *host) {
    Commit *commit = g_new(Commit, 1);
    *commit = (Commit){.purging = host->purging,
                       .calls = calls_take(&host->gated),
                       .started_us = host->now_us,
                       .proof = host->to_restore.length == 0};
    host->batch.number = ++host->batches;
    list_reserve(&commit->carried, host->dirty.count);
    list_reserve(&host->gated, commit->calls.count);
    list_each (match, &host->dirty) {
        (*match)->dirty = false;
        if ((*match)->game)
            carry(host, commit, (*match)->game);
    }
    cut_log(host);
    commit->batch = host->batch;
    host->batch = (Batch){};
    host->purging = (Matches){};
    host->dirty.count = 0;
    cadence_count_commit(&host->cadence, (int64_t)MAX(commit->calls.count, commit->carried.count), host->now_ms);
    /* With the store to itself, a node that has nothing to write has nothing to fear from another. */
    if (!host->settings.clustered && !host->commit_wanted && batch_is_empty(&commit->batch)) {
        release(host, commit);
        commit_free(host, commit);
        g_free(commit);
        return;
    }
    host->committing = true;
    host->commit_wanted = false;
    host_submit(host, &commit->job, run_commit, finish_commit, JOB_URGENT | JOB_VITAL);
}

static bool has_work(const Host *host) {
    return host->dirty.count + host->gated.count > 0 || host->commit_wanted || !batch_is_empty(&host->batch);
}

static void checkpoint_aged_tails(Host *host) {
    GList *link = host->tails.head;
    for (int count = 0; link && count < AGED_AT_ONCE; count++, link = link->next) {
        if (host->now_ms - ((Game *)link->data)->tail_ms < TAIL_MS)
            return;
        gate_ask_checkpoint(link->data);
    }
}

bool host_is_busy(const Host *host) {
    return cadence_is_busy(&host->cadence, host->now_ms);
}

bool gate_is_empty(const Host *host) {
    return !host->committing && !has_work(host);
}

int64_t gate_work(Host *host) {
    if (host->committing || host->state < HOST_UP || host->state == HOST_HALTED)
        return NEVER;
    if (host->now_ms >= cadence_next_ms(&host->cadence)) {
        checkpoint_aged_tails(host);
        if (has_work(host))
            start_commit(host);
    }
    const Game *oldest = g_queue_peek_head(&host->tails);
    int64_t due_ms = has_work(host) ? 0 : oldest ? oldest->tail_ms + TAIL_MS : NEVER;
    return host->committing ? NEVER : MAX(cadence_next_ms(&host->cadence), due_ms);
}
