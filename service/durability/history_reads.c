#include "durability/history_reads.h"

#include "base/log.h"

/* Bounds the work for one piece, which may come out empty where a replay's commands are few and far between. */
constexpr size_t MOST_READ_BYTES = 16 * LIMIT_PAGE_BYTES;
constexpr ChunkCursor BEFORE_ALL_CHUNKS = {-1, 0};

/* Bookmarks cross links, so these numbers are fixed. A replay takes one pass over its chunks for each of its lists. */
typedef enum { READING_PAGE = 0, READING_EVENTS = 1, READING_REPLAY_EVENTS = 2, READING_REPLAY_COMMANDS = 3 } Stage;

typedef struct {
    Stage stage;
    int64_t after, last; /* seqs */
    bool list_has_items;
    ChunkCursor chunk;  /* the last that was read */
    int64_t last_chunk; /* the number of a replay's */
} Bookmark;

struct HistoryRead {
    Call *call;
    Bookmark at;
    size_t max_bytes, read_bytes;
    int64_t stored_last, recent_last; /* the store gives events up to the one, and `recent` up to the other */
    Buffer recent;
    int64_t time_ms;
    bool needs_origin, advanced, piece_is_full, answered;
};

typedef struct {
    StoreJob job;
    HistoryRead *read;
} ReadJob;

void history_read_free(HistoryRead *read) {
    if (read)
        list_free(&read->recent);
    g_free(read);
}

static void bookmark_code(Codec *codec, Bookmark *at) {
    codec->version = codec_ranged(codec, codec->version, FIRST_DATA_VERSION, DATA_VERSION);
    codec_integer(codec, &at->stage, READING_EVENTS, READING_REPLAY_COMMANDS);
    codec_natural(codec, &at->after);
    codec_natural(codec, &at->last);
    codec_bool(codec, &at->list_has_items);
    codec_integer(codec, &at->chunk.seq, BEFORE_ALL_CHUNKS.seq, INT64_MAX);
    codec_natural(codec, &at->chunk.number);
    codec_natural(codec, &at->last_chunk);
}

static void leave_bookmark(HistoryRead *read) {
    bookmark_code(&codec_writer(&read->call->bookmark), &read->at);
    read->answered = true;
}

static bool is_replay(const Bookmark *at) {
    return at->stage == READING_REPLAY_EVENTS || at->stage == READING_REPLAY_COMMANDS;
}

static void put_items(HistoryRead *read, Slice items) {
    if (items.length == 0)
        return;
    buffer_put(&read->call->answer, read->at.list_has_items ? "," : "");
    buffer_put_slice(&read->call->answer, items);
    read->at.list_has_items = true;
}

static void refuse_expired(Call *call) {
    refuse(&call->problem, PROBLEM_HISTORY_EXPIRED, "the match's history is no longer kept; its result is");
}

/* A page may end anywhere, and the next goes on from there. */
static void end_events(HistoryRead *read) {
    if (read->at.stage == READING_EVENTS && read->at.after < read->at.last) {
        leave_bookmark(read);
        return;
    }
    buffer_put(&read->call->answer, "]}");
    read->answered = true;
}

static HistoryRead *begin_events(Call *call, const History *recent, Bookmark at, size_t max_bytes) {
    HistoryRead read = {call, at, max_bytes};
    read.stored_last = read.recent_last = MIN(at.last, recent->base);
    if (at.after >= read.stored_last) {
        put_items(&read, history_take(recent, &read.at.after, at.last, max_bytes));
        end_events(&read);
        return nullptr;
    }
    read.at.chunk = (ChunkCursor){at.after, INT64_MAX};
    buffer_put_slice(&read.recent, history_take(recent, &read.recent_last, at.last, max_bytes));
    return g_memdup2(&read, sizeof read);
}

static void open_events(Call *call) {
    put_key(&call->answer, "events");
    buffer_put(&call->answer, "[");
}

HistoryRead *history_read_page(Call *call, const History *recent, int64_t after, int64_t last, size_t max_bytes) {
    open_events(call);
    return begin_events(call, recent, (Bookmark){READING_PAGE, after, last}, max_bytes);
}

HistoryRead *history_read_events(Call *call, const History *recent, int64_t after, int64_t last) {
    open_events(call);
    return begin_events(call, recent, (Bookmark){READING_EVENTS, after, last}, LIMIT_PAGE_BYTES);
}

static HistoryRead *begin_replay(Call *call, Bookmark at) {
    return g_memdup2(&(HistoryRead){call, at, LIMIT_PAGE_BYTES}, sizeof(HistoryRead));
}

HistoryRead *history_read_replay(Call *call, int64_t last) {
    HistoryRead *read = begin_replay(call, (Bookmark){READING_REPLAY_EVENTS, 0, last, .chunk = BEFORE_ALL_CHUNKS});
    read->needs_origin = true;
    buffer_put(&call->answer, ",");
    return read;
}

HistoryRead *history_read_next_piece(Call *call, const History *recent) {
    Bookmark at = {};
    Codec codec = codec_reader(buffer_from(&call->body, 0), DATA_VERSION);
    bookmark_code(&codec, &at);
    if (codec_complete(&codec) && at.last <= history_head(recent))
        return is_replay(&at) ? begin_replay(call, at) : begin_events(call, recent, at, LIMIT_PAGE_BYTES);
    refuse(&call->problem, PROBLEM_UNAVAILABLE, "the match's host cannot go on with this answer; ask for it again");
    return nullptr;
}

static bool is_at_end_of_pass(const HistoryRead *read) {
    return is_replay(&read->at) ? read->at.chunk.number >= read->at.last_chunk : read->at.after == read->stored_last;
}

/* False where events are missing before it. */
static bool take_events(HistoryRead *read, const LogRecord *chunk) {
    Bookmark *at = &read->at;
    History events = {};
    history_add(&events, chunk->events);
    events.base = chunk->seq - (int64_t)events.ends.count;
    bool follows = events.base <= at->after;
    if (follows && is_replay(at)) {
        put_items(read, chunk->events);
        at->after = chunk->seq;
    } else if (follows) {
        int64_t last = MIN(read->stored_last, chunk->seq);
        put_items(read, history_take(&events, &at->after, last, read->max_bytes - read->call->answer.count));
        /* Past half, the next chunk's first event might not fit. */
        read->piece_is_full = at->after < last || read->call->answer.count >= read->max_bytes / 2;
    }
    history_reset(&events, 0);
    return follows;
}

static bool take_chunk(void *context, ChunkCursor place, const LogRecord *chunk) {
    HistoryRead *read = context;
    Call *call = read->call;
    if (chunk && read->at.stage == READING_REPLAY_COMMANDS)
        put_items(read, chunk->commands);
    else if (!chunk || !take_events(read, chunk))
        return refuse(&call->problem, PROBLEM_DAMAGED,
                      "the stored history is damaged: chunk %" G_GINT64_FORMAT ", up to seq %" G_GINT64_FORMAT,
                      place.number, place.seq);
    read->at.chunk = place;
    read->advanced = true;
    read->time_ms = chunk->time_ms;
    read->read_bytes += chunk->events.length + chunk->commands.length;
    read->piece_is_full |= call->answer.count >= read->max_bytes || read->read_bytes >= MOST_READ_BYTES;
    return !read->piece_is_full && !is_at_end_of_pass(read);
}

static bool read_origin(HistoryRead *read, Store *store) {
    Call *call = read->call;
    Origin origin;
    ChunkCursor last_chunk;
    if (!store_read_origin(store, call->key, &call->answer, &origin) ||
        !store_find_last_chunk(store, call->key, &last_chunk))
        return false;
    if (origin.state == ORIGIN_DAMAGED)
        refuse(&call->problem, PROBLEM_DAMAGED, "the stored history is damaged: the setup");
    else if (origin.state == ORIGIN_EXPIRED || last_chunk.seq < read->at.last)
        refuse_expired(call);
    put_member(&call->answer, "data_version", integer, origin.data_version);
    put_member(&call->answer, "engine_revision", integer, origin.engine_revision);
    open_events(call);
    read->at.last_chunk = last_chunk.number;
    read->needs_origin = false;
    return true;
}

static void end_pass(HistoryRead *read) {
    Buffer *out = &read->call->answer;
    Bookmark *at = &read->at;
    if (at->stage == READING_REPLAY_EVENTS) {
        buffer_put(out, "],\"commands\":[");
        *at = (Bookmark){READING_REPLAY_COMMANDS, .last = at->last, .chunk = BEFORE_ALL_CHUNKS,
                         .last_chunk = at->last_chunk};
    } else if (at->stage == READING_REPLAY_COMMANDS) {
        buffer_put(out, "]");
        put_member(out, "time", seconds, read->time_ms);
        buffer_put(out, "}");
        read->answered = true;
    } else {
        if (out->count + strlen(",]}") + read->recent.count <= read->max_bytes) {
            put_items(read, buffer_from(&read->recent, 0));
            at->after = read->recent_last;
        }
        end_events(read);
    }
}

static bool run_read(Job *job, Store *store) {
    HistoryRead *read = ((ReadJob *)job)->read;
    Call *call = read->call;
    read->advanced = false;
    if (read->needs_origin && !read_origin(read, store))
        return false;
    if (!call->problem.code && !is_at_end_of_pass(read) &&
        !store_read_chunks(store, call->key, read->at.chunk, take_chunk, read))
        return false;
    if (call->problem.code)
        return true;
    if (is_at_end_of_pass(read))
        end_pass(read);
    else if (!read->advanced)
        refuse_expired(call);
    if (read->piece_is_full && !read->answered)
        (is_replay(&read->at) ? leave_bookmark : end_events)(read);
    return true;
}

static void finish_read(StoreJob *job, bool current) {
    HistoryRead *read = ((ReadJob *)job)->read;
    Call *call = read->call;
    if (current && !read->answered && !call->problem.code) {
        history_read_and_answer(job->runtime, read, call);
        return;
    }
    if (current && call->problem.code == PROBLEM_DAMAGED)
        log_error("history_damaged", "match", call->match_id, "record", call->problem.detail);
    if (call->problem.code)
        call->answer.count = 0;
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
