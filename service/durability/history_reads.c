#include "durability/history_reads.h"

#include "base/log.h"

struct HistoryRead {
    Call *call;
    int64_t after, last;
    size_t max_bytes;
    ChunkCursor cursor;
    Buffer ending; /* what follows the stored events */
    bool replay, begun, advanced, full;
    Buffer commands;
    int64_t time_ms;
};

typedef struct {
    StoreJob job;
    HistoryRead *read;
} ReadJob;

void history_read_free(HistoryRead *read) {
    if (!read)
        return;
    list_free(&read->ending);
    list_free(&read->commands);
    g_free(read);
}

HistoryRead *history_read_events(Call *call, const History *recent, int64_t after, int64_t last, size_t max_bytes) {
    HistoryRead *read = nullptr;
    Buffer *out = &call->answer;
    put_key(out, "events");
    buffer_put(out, "[");
    if (after < recent->base && after < last) {
        read = g_new(HistoryRead, 1);
        *read = (HistoryRead){call, after, MIN(last, recent->base), max_bytes, {after, INT64_MAX}};
        out = &read->ending;
        after = read->last;
        buffer_put(out, after < last ? "," : "");
    }
    buffer_put_slice(out, history_take(recent, &after, last, max_bytes));
    buffer_put(out, "]}");
    return read;
}

HistoryRead *history_read_replay(Call *call, int64_t last) {
    HistoryRead *read = g_new(HistoryRead, 1);
    *read = (HistoryRead){call, 0, last, SIZE_MAX, {-1, 0}, .replay = true};
    buffer_put(&call->answer, ",");
    return read;
}

static void put_joined(Buffer *out, Slice items) {
    if (items.length > 0)
        put_separator(out);
    buffer_put_slice(out, items);
}

static bool take_chunk(void *context, ChunkCursor place, const LogRecord *chunk) {
    HistoryRead *read = context;
    Call *call = read->call;
    History events = {};
    if (chunk)
        history_add(&events, chunk->events);
    events.base = place.seq - (int64_t)events.ends.count;
    read->cursor = place;
    read->advanced = true;
    if (!chunk || events.base > read->after) {
        refuse(&call->problem, PROBLEM_DAMAGED,
               "the stored history is damaged: chunk %" G_GINT64_FORMAT ", up to seq %" G_GINT64_FORMAT, place.number,
               place.seq);
    } else if (read->replay) {
        put_joined(&call->answer, chunk->events);
        put_joined(&read->commands, chunk->commands);
        read->after = chunk->seq;
        read->time_ms = chunk->time_ms;
    } else {
        int64_t last = MIN(read->last, place.seq);
        put_joined(&call->answer, history_take(&events, &read->after, last, read->max_bytes - call->answer.count));
        read->full = read->after < last || read->after == read->last || call->answer.count >= read->max_bytes / 2;
    }
    history_reset(&events, 0);
    if (call->answer.count + read->commands.count > LIMIT_REPLAY_BYTES)
        refuse(&call->problem, PROBLEM_LIMIT, "the answer passes the limit of %d bytes", LIMIT_REPLAY_BYTES);
    return !read->full && !call->problem.code;
}

static void refuse_expired(Call *call) {
    refuse(&call->problem, PROBLEM_HISTORY_EXPIRED, "the match's history is no longer kept; its result is");
}

static bool run_read(Job *job, Store *store) {
    HistoryRead *read = ((ReadJob *)job)->read;
    Call *call = read->call;
    if (read->replay && !read->begun) {
        Origin origin;
        if (!store_read_origin(store, call->key, &call->answer, &origin))
            return false;
        if (origin.state == ORIGIN_EXPIRED)
            refuse_expired(call);
        if (origin.state == ORIGIN_DAMAGED)
            refuse(&call->problem, PROBLEM_DAMAGED, "the stored history is damaged: the setup");
        put_member(&call->answer, "data_version", integer, origin.data_version);
        put_member(&call->answer, "engine_revision", integer, origin.engine_revision);
        buffer_put(&call->answer, ",\"events\":[");
    }
    read->begun = true;
    read->advanced = false;
    return call->problem.code || store_read_chunks(store, call->key, read->cursor, take_chunk, read);
}

static void end_answer(HistoryRead *read) {
    Call *call = read->call;
    if (!call->problem.code && !read->full && read->after < read->last)
        refuse_expired(call);
    if (call->problem.code) {
        call->answer.count = 0;
    } else if (read->replay) {
        buffer_put(&call->answer, "],\"commands\":[");
        buffer_put_slice(&call->answer, buffer_from(&read->commands, 0));
        buffer_put(&call->answer, "]");
        put_member(&call->answer, "time", seconds, read->time_ms);
        buffer_put(&call->answer, "}");
    } else {
        /* A page may end anywhere, and the next goes on from there. */
        bool fits = read->after == read->last && call->answer.count + read->ending.count <= read->max_bytes;
        buffer_put_slice(&call->answer, fits ? buffer_from(&read->ending, 0) : slice_of("]}"));
    }
}

static void finish_read(StoreJob *job, bool current) {
    HistoryRead *read = ((ReadJob *)job)->read;
    Call *call = read->call;
    if (current && read->advanced && !read->full && !call->problem.code) {
        history_read_and_answer(job->runtime, read, call);
        return;
    }
    if (current) {
        if (call->problem.code == PROBLEM_DAMAGED)
            log_error("history_damaged", "match", call->match_id, "record", call->problem.detail);
        end_answer(read);
    }
    history_read_free(read);
    (current ? runtime_answer : runtime_answer_unavailable)(job->runtime, call);
}

void history_read_and_answer(Runtime *runtime, HistoryRead *read, Call *call) {
    if (!read) {
        runtime_answer(runtime, call);
        return;
    }
    ReadJob *job = g_new(ReadJob, 1);
    job->read = read;
    runtime_submit(runtime, &job->job, run_read, finish_read, JOB_READS);
}
