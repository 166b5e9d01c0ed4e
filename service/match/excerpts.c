/* Puts a stretch of history into an answer: from memory where it is still there, and otherwise from stored chunks,
 * a few to a job so that commits are not held up. */
#include "base/log.h"
#include "match/hosting.h"
#include "match/journal.h"

typedef struct Excerpt {
    int64_t key, after, last;
    size_t max_bytes;
    ChunkCursor cursor;
    Buffer ending; /* what follows the stored events */
    bool replay, begun, advanced, full;
    Buffer entries;
    int64_t time_ms;
} Excerpt;

typedef struct {
    HostJob job;
    Call *call;
} Read;

void excerpt_free(Call *call) {
    if (!call->excerpt)
        return;
    list_free(&call->excerpt->ending);
    list_free(&call->excerpt->entries);
    g_clear_pointer(&call->excerpt, g_free);
}

void excerpt_events(const History *history, Call *call, int64_t after, int64_t last, size_t max_bytes) {
    Buffer *out = &call->answer;
    put_key(out, "events");
    buffer_put(out, "[");
    if (after < history->base && after < last) {
        call->excerpt = g_new(Excerpt, 1);
        *call->excerpt = (Excerpt){call->key, after, MIN(last, history->base), max_bytes, {after, INT64_MAX}};
        out = &call->excerpt->ending;
        after = call->excerpt->last;
        buffer_put(out, after < last ? "," : "");
    }
    buffer_put_slice(out, history_take(history, &after, last, max_bytes));
    buffer_put(out, "]}");
}

void excerpt_replay(Game *game, Call *call) {
    buffer_put(&call->answer, "{");
    put_member(&call->answer, "format", integer, REPLAY_FORMAT);
    put_identity(&call->answer, game->match->id, game->key);
    put_key(&call->answer, "pack");
    buffer_put_slice(&call->answer, buffer_from(&game->pack->text, 0));
    buffer_put(&call->answer, ",");
    call->excerpt = g_new(Excerpt, 1);
    *call->excerpt = (Excerpt){game->key, 0, battle_seq(game->battle), SIZE_MAX, {-1, 0}, .replay = true};
}

static void put_joined(Buffer *out, Slice items) {
    if (items.length > 0)
        put_separator(out);
    buffer_put_slice(out, items);
}

static bool take_chunk(void *context, ChunkCursor place, const Record *chunk) {
    Call *call = context;
    Excerpt *excerpt = call->excerpt;
    History events = {};
    if (chunk)
        history_add(&events, chunk->events);
    events.base = place.seq - (int64_t)events.ends.count;
    excerpt->cursor = place;
    excerpt->advanced = true;
    if (!chunk || events.base > excerpt->after) {
        refuse(&call->problem, PROBLEM_DAMAGED,
               "the stored history is damaged: chunk %" G_GINT64_FORMAT ", up to seq %" G_GINT64_FORMAT, place.number,
               place.seq);
    } else if (excerpt->replay) {
        put_joined(&call->answer, chunk->events);
        put_joined(&excerpt->entries, chunk->entries);
        excerpt->after = chunk->seq;
        excerpt->time_ms = chunk->time_ms;
    } else {
        int64_t last = MIN(excerpt->last, place.seq);
        put_joined(&call->answer,
                   history_take(&events, &excerpt->after, last, excerpt->max_bytes - call->answer.count));
        excerpt->full =
            excerpt->after < last || excerpt->after == excerpt->last || call->answer.count >= excerpt->max_bytes / 2;
    }
    history_reset(&events, 0);
    if (call->answer.count + excerpt->entries.count > LIMIT_REPLAY_BYTES)
        refuse(&call->problem, PROBLEM_LIMIT, "the answer passes the limit of %d bytes", LIMIT_REPLAY_BYTES);
    return !excerpt->full && !call->problem.code;
}

static void refuse_expired(Call *call) {
    refuse(&call->problem, PROBLEM_HISTORY_EXPIRED, "the match's history is no longer kept; its result is");
}

static bool run_read(Job *job, Store *store) {
    Call *call = ((Read *)job)->call;
    Excerpt *excerpt = call->excerpt;
    if (excerpt->replay && !excerpt->begun) {
        Origin origin;
        if (!store_read_origin(store, excerpt->key, &call->answer, &origin))
            return false;
        if (origin.state == ORIGIN_EXPIRED)
            refuse_expired(call);
        if (origin.state == ORIGIN_DAMAGED)
            refuse(&call->problem, PROBLEM_DAMAGED, "the stored history is damaged: the setup");
        put_member(&call->answer, "data_version", integer, origin.data_version);
        put_member(&call->answer, "engine_revision", integer, origin.engine_revision);
        buffer_put(&call->answer, ",\"events\":[");
    }
    excerpt->begun = true;
    excerpt->advanced = false;
    return call->problem.code || store_read_chunks(store, excerpt->key, excerpt->cursor, take_chunk, call);
}

static void end_answer(Call *call) {
    Excerpt *excerpt = call->excerpt;
    if (!call->problem.code && !excerpt->full && excerpt->after < excerpt->last)
        refuse_expired(call);
    if (call->problem.code) {
        call->answer.count = 0;
    } else if (excerpt->replay) {
        buffer_put(&call->answer, "],\"commands\":[");
        buffer_put_slice(&call->answer, buffer_from(&excerpt->entries, 0));
        buffer_put(&call->answer, "]");
        put_member(&call->answer, "time", seconds, excerpt->time_ms);
        buffer_put(&call->answer, "}");
    } else {
        /* A page may end anywhere, and the next goes on from there. */
        bool fits = excerpt->after == excerpt->last && call->answer.count + excerpt->ending.count <= excerpt->max_bytes;
        buffer_put_slice(&call->answer, fits ? buffer_from(&excerpt->ending, 0) : slice_of("]}"));
    }
}

static void finish_read(HostJob *job, bool current) {
    Call *call = ((Read *)job)->call;
    if (!current) {
        answer_unavailable(job->host, call);
    } else if (call->excerpt->advanced && !call->excerpt->full && !call->problem.code) {
        excerpt_read(job->host, call);
    } else {
        if (call->problem.code == PROBLEM_DAMAGED)
            log_error("history_damaged", "match", call->name, "record", call->problem.detail);
        end_answer(call);
        answer_now(job->host, call);
    }
}

void excerpt_read(Host *host, Call *call) {
    Read *read = g_new0(Read, 1);
    read->call = call;
    host_submit(host, &read->job, run_read, finish_read, 0);
}
