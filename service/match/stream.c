#include "match/feed.h"
#include "wire/requests.h"

Stream *stream_open(Feeds *feeds, const Call *admission, void (*wake)(void *owner), void *owner) {
    int64_t after = admission->number, head = admission->seq;
    bool resumes = after != FROM_SNAPSHOT && after <= head && head - after <= LIMIT_RESUME_EVENTS;
    Stream *stream = g_new(Stream, 1);
    *stream = (Stream){.host = feeds->host,
                       .caller = caller_keep(admission->caller),
                       .wake = wake,
                       .owner = owner,
                       .seq = resumes ? after : head,
                       .wants_snapshot = !resumes};
    stream->feed = feed_join(feeds, admission, stream);
    host_metrics(stream->host)->streams++;
    if (!resumes)
        feed_welcome(stream->feed);
    return stream;
}

static void free_if_closed(Stream *stream) {
    if (stream->feed || stream->unanswered > 0 || stream->paging)
        return;
    list_each (call, &stream->calls)
        call_free(*call);
    list_free(&stream->calls);
    history_reset(&stream->page, 0);
    g_clear_pointer(&stream->snapshot, g_bytes_unref);
    caller_release(stream->caller);
    g_free(stream);
}

void stream_close(Stream *stream) {
    host_metrics(stream->host)->streams--;
    feed_leave(g_steal_pointer(&stream->feed), stream);
    free_if_closed(stream);
}

void stream_end(Stream *stream, CloseCode code) {
    if (stream->close_code)
        return;
    host_metrics(stream->host)->dropped_streams += code == CLOSE_TOO_SLOW;
    stream->close_code = code;
    stream->wake(stream->owner);
}

static void take_page(Call *call) {
    Stream *stream = call->owner;
    stream->paging = false;
    if (stream->feed) {
        history_reset(&stream->page, call->number);
        if (!call->problem.code)
            history_add(&stream->page, events_in(call));
        else if (call->problem.code == PROBLEM_HISTORY_EXPIRED || call->problem.code == PROBLEM_DAMAGED)
            stream->wants_snapshot = true;
        else if (close_code_for(call))
            stream_end(stream, close_code_for(call));
        else
            stream->resting = stream->feed->needs_sweep = true;
        if (stream->wants_snapshot)
            feed_welcome(stream->feed);
        stream->wake(stream->owner);
    }
    call_free(call);
    free_if_closed(stream);
}

static void ask_for_page(Stream *stream) {
    Call *call = call_new(CALL_EVENTS, stream->feed->caller, stream->feed->caller->match, take_page, stream);
    call->number = stream->seq;
    call->brief = stream->paging = true;
    host_call(stream->host, call);
}

static bool is_answered(const Call *call) {
    return !call->done;
}

/* A reply follows its command's events, unless the stream ends before them. */
static bool has_reply(const Stream *stream, size_t index) {
    return index < stream->calls.count && is_answered(stream->calls.items[index]) &&
           (stream->calls.items[index]->seq <= stream->seq || stream->close_code);
}

static void forget_calls(Stream *stream, size_t count) {
    while (count < stream->calls.count && is_answered(stream->calls.items[count]) && stream->calls.items[count]->quiet)
        count++;
    for (size_t i = 0; i < count; i++)
        call_free(stream->calls.items[i]);
    if (count > 0)
        list_remove(&stream->calls, 0, count);
}

static void name_command(Call *call) {
    g_auto(Reading) reading = {0};
    if (!*call->command && reading_open(&reading, buffer_from(&call->body, 0), &(Problem){0}) &&
        command_id_in(reading.json))
        g_strlcpy(call->command, command_id_in(reading.json), sizeof call->command);
}

static void take_reply(Call *call) {
    Stream *stream = call->owner;
    bool was_listening = stream_is_listening(stream);
    call->done = NULL;
    stream->unanswered--;
    if (call->problem.code) {
        call->quiet = false;
        name_command(call);
    }
    list_free(&call->body);
    if (stream->feed) {
        if (call->problem.code && stream->caller->role != ROLE_BACKEND) {
            stream->refusals++;
            stream->feed->needs_sweep = true;
        }
        forget_calls(stream, 0);
        if (has_reply(stream, 0) || was_listening != stream_is_listening(stream))
            stream->wake(stream->owner);
    }
    free_if_closed(stream);
}

void stream_receive(Stream *stream, Slice message) {
    if (stream->close_code)
        return;
    Call *call = call_new(CALL_COMMAND, stream->caller, stream->feed->caller->match, take_reply, stream);
    call->number = ANY_COMMAND;
    call->brief = true;
    buffer_put_slice(&call->body, message);
    list_add(&stream->calls, call);
    stream->unanswered++;
    host_call(stream->host, call);
}

bool stream_is_listening(const Stream *stream) {
    return stream->calls.count < LIMIT_STREAM_CALLS && stream->refusals < LIMIT_STREAM_REFUSALS;
}

static void put_reply(const Stream *stream, const Call *call, Buffer *out) {
    put_separator(out);
    buffer_put(out, "{\"command\":");
    put_string(out, *call->command ? call->command : NULL);
    put_member(out, "status", integer, call->status);
    put_member(out, "seq", integer, call->key ? call->seq : stream->seq);
    if (call->problem.code)
        problem_write_members(out, &call->problem);
    if (call->answer.count > 0)
        put_separator(out);
    buffer_put_slice(out, buffer_from(&call->answer, 0));
    buffer_put(out, "}");
}

static void put_replies(Stream *stream, Buffer *out, size_t end) {
    size_t count = 0;
    for (; has_reply(stream, count); count++) {
        size_t before = out->count;
        if (!stream->calls.items[count]->quiet)
            put_reply(stream, stream->calls.items[count], out);
        if (out->count > end) {
            out->count = before;
            break;
        }
    }
    forget_calls(stream, count);
}

static void put_snapshot_part(Stream *stream, Buffer *out) {
    size_t size;
    const char *part = (const char *)g_bytes_get_data(stream->snapshot, &size) + stream->snapshot_offset;
    size_t length = (size_t)((const char *)memchr(part, '\n', size - stream->snapshot_offset) - part);
    buffer_append(out, part, length - 1);
    buffer_put(out, ",\"events\":[],\"replies\":[]}");
    stream->snapshot_offset += length + 1;
    if (stream->snapshot_offset == size)
        g_clear_pointer(&stream->snapshot, g_bytes_unref);
}

/* NULL where the next event, if there is one, is not at hand. */
static const History *source_of(const Stream *stream) {
    if (stream->seq >= stream->page.base && stream->seq < history_head(&stream->page))
        return &stream->page;
    const History *recent = &stream->feed->recent;
    return stream->seq >= recent->base && stream->seq < history_head(recent) ? recent : NULL;
}

static bool needs_page(const Stream *stream) {
    return !source_of(stream) && stream->seq < stream->feed->recent.base && !stream->paging && !stream->resting;
}

bool stream_has_next(const Stream *stream) {
    return !stream->wants_snapshot &&
           (stream->snapshot || source_of(stream) || has_reply(stream, 0) || needs_page(stream));
}

bool stream_next(Stream *stream, Buffer *out) {
    if (stream->wants_snapshot)
        return false;
    if (stream->snapshot) {
        put_snapshot_part(stream, out);
        return true;
    }
    if (needs_page(stream))
        ask_for_page(stream);
    const History *source = source_of(stream);
    if (!source && !has_reply(stream, 0))
        return false;
    size_t end = out->count + LIMIT_MESSAGE_BYTES - strlen("]}");
    buffer_put(out, "{\"events\":[");
    if (source)
        buffer_put_slice(out, history_take(source, &stream->seq, history_head(source), MESSAGE_EVENT_BYTES));
    if (source == &stream->page && stream->seq == history_head(source))
        history_reset(&stream->page, 0);
    buffer_put(out, "],\"replies\":[");
    put_replies(stream, out, end);
    buffer_put(out, "]}");
    return true;
}

CloseCode stream_close_code(const Stream *stream) {
    bool finished = stream->feed->over && !stream->wants_snapshot && !stream->snapshot && stream->calls.count == 0 &&
                    stream->seq >= history_head(&stream->feed->recent);
    return stream->close_code ? stream->close_code : finished ? CLOSE_MATCH_OVER : CLOSE_NONE;
}

const char *close_reason(CloseCode code) {
    switch (code) {
    case CLOSE_MATCH_OVER:
        return "the match has ended";
    case CLOSE_TOO_LARGE:
        return "a message passes the limit of 16384 bytes";
    case CLOSE_DAMAGED:
        return "the stored match is damaged";
    case CLOSE_RESTART:
        return "service restart";
    case CLOSE_TOO_SLOW:
        return "too slow; resume with after";
    case CLOSE_TOKEN_EXPIRED:
        return "the token has expired";
    case CLOSE_MATCH_GONE:
        return "the match has been purged";
    case CLOSE_REPLACED:
        return "a newer stream has replaced this one: a player's limit is 8";
    default:
        return "";
    }
}
_Static_assert(LIMIT_COMMAND_BYTES == 16384 && LIMIT_PLAYER_STREAMS == 8, "close_reason names these limits");

const Caller *stream_caller(const Stream *stream) {
    return stream->caller;
}
