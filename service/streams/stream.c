#include "streams/feed.h"
#include "wire/requests.h"

void stream_open(Stream *stream, const StreamOwner *owner, Feeds *feeds, const Call *admission) {
    int64_t after = admission->after_seq, head = admission->seq;
    bool resumes =
        after != FROM_SNAPSHOT && !admission->diverged && after <= head && head - after <= LIMIT_RESUME_EVENTS;
    *stream = (Stream){owner,
                       .host = feeds->host,
                       .caller = caller_keep(admission->caller),
                       .seq = resumes ? after : head,
                       .epoch = admission->epoch,
                       .wants_snapshot = !resumes};
    g_strlcpy(stream->match, admission->match_id, sizeof stream->match);
    stream->feed = feed_join(feeds, admission, stream);
    host_metrics(stream->host)->streams++;
    feed_note_epoch(stream->feed, admission);
    if (!resumes)
        feed_request_snapshot(stream->feed);
}

static void forget_first_call(Stream *stream) {
    Call *call = stream->first_call;
    stream->first_call = call->next;
    stream->calls--;
    call_free(call);
}

static void free_if_closed(Stream *stream) {
    if (stream->feed || stream->unanswered > 0 || stream->pager)
        return;
    while (stream->first_call)
        forget_first_call(stream);
    history_reset(&stream->page, 0);
    g_clear_pointer(&stream->snapshot, g_bytes_unref);
    caller_release(stream->caller);
    stream->owner->gone(stream);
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
    audience_remove(&stream->feed->audience, stream);
    stream->close_code = code;
    stream->owner->wake(stream);
}

void stream_restart(Stream *stream) {
    stream->seq = 0;
    stream->wants_snapshot = true;
    history_reset(&stream->page, 0);
    for (Call *call = stream->first_call; call; call = call->next)
        call->seq = 0;
    feed_request_snapshot(stream->feed);
}

static void take_page(Call *call) {
    Stream *stream = call->owner;
    g_clear_pointer(&stream->pager, caller_release);
    if (stream->feed) {
        history_reset(&stream->page, call->after_seq);
        if (!call->problem.code && call->epoch == stream->epoch)
            history_add(&stream->page, events_in(call));
        else if (!call->problem.code)
            stream_restart(stream);
        else if (call->problem.code == PROBLEM_HISTORY_EXPIRED || call->problem.code == PROBLEM_DAMAGED)
            stream->wants_snapshot = true;
        else if (close_code_for(call))
            stream_end(stream, close_code_for(call));
        else
            stream->page_failed = stream->feed->needs_sweep = true;
        if (stream->wants_snapshot)
            feed_request_snapshot(stream->feed);
        stream->owner->wake(stream);
    }
    call_free(call);
    free_if_closed(stream);
}

static void ask_for_page(Stream *stream) {
    stream->pager = caller_keep(stream->feed->caller);
    Call *call = call_new(CALL_EVENTS, stream->pager, stream->match, take_page, stream);
    call->after_seq = stream->seq;
    call->from_stream = true;
    host_call(stream->host, call);
}

static bool is_answered(const Call *call) {
    return !call->done;
}

/* A reply follows its command's events, unless the stream ends before them. */
static bool has_reply(const Stream *stream) {
    const Call *call = stream->first_call;
    return call && is_answered(call) && (call->seq <= stream->seq || stream->close_code);
}

static void forget_quiet_calls(Stream *stream) {
    while (stream->first_call && is_answered(stream->first_call) && stream->first_call->needs_no_reply)
        forget_first_call(stream);
}

static void name_command(Call *call) {
    g_auto(ParsedJson) parsed = {};
    if (!*call->command_id && parsed_json_load(&parsed, buffer_from(&call->body, 0), &(Problem){}) &&
        command_id_in(parsed.json))
        g_strlcpy(call->command_id, command_id_in(parsed.json), sizeof call->command_id);
}

static void take_reply(Call *call) {
    Stream *stream = call->owner;
    bool accepted_input = stream_accepts_input(stream);
    call->done = nullptr;
    stream->unanswered--;
    if (call->problem.code) {
        call->needs_no_reply = false;
        name_command(call);
    }
    buffer_empty(&call->body, CALL_SMALL_BODY_BYTES);
    if (stream->feed) {
        if (call->problem.code && stream->caller->role != ROLE_BACKEND) {
            stream->refusals++;
            stream->feed->needs_sweep = true;
        }
        forget_quiet_calls(stream);
        /* Where a push is booked, the reply goes with it. */
        if ((has_reply(stream) && !stream->feed->holding) || accepted_input != stream_accepts_input(stream))
            stream->owner->wake(stream);
    }
    free_if_closed(stream);
}

void stream_receive(Stream *stream, Slice message) {
    if (stream->close_code)
        return;
    Call *call = call_new(CALL_COMMAND, stream->caller, stream->match, take_reply, stream);
    call->from_stream = true;
    buffer_put_slice(&call->body, message);
    *(stream->first_call ? &stream->last_call->next : &stream->first_call) = call;
    stream->last_call = call;
    stream->calls++;
    stream->unanswered++;
    host_call(stream->host, call);
}

bool stream_accepts_input(const Stream *stream) {
    return stream->calls < LIMIT_STREAM_CALLS && stream->refusals < LIMIT_STREAM_REFUSALS;
}

static void put_reply(const Stream *stream, const Call *call, Buffer *out) {
    put_separator(out);
    buffer_put(out, "{\"command\":");
    put_string(out, *call->command_id ? call->command_id : nullptr);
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
    for (; has_reply(stream); forget_quiet_calls(stream)) {
        size_t before = out->count;
        put_reply(stream, stream->first_call, out);
        if (out->count > end) {
            out->count = before;
            return;
        }
        forget_first_call(stream);
    }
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

/* nullptr where the next event, if there is one, is not at hand. */
static const History *source_of(const Stream *stream) {
    if (stream->seq >= stream->page.base && stream->seq < history_head(&stream->page))
        return &stream->page;
    const History *recent = &stream->feed->recent;
    return stream->seq >= recent->base && stream->seq < history_head(recent) ? recent : nullptr;
}

static bool needs_page(const Stream *stream) {
    return !source_of(stream) && stream->seq < stream->feed->recent.base && !stream->pager && !stream->page_failed;
}

bool stream_has_next(const Stream *stream) {
    return stream->snapshot ||
           (!stream->wants_snapshot && (source_of(stream) || has_reply(stream) || needs_page(stream)));
}

bool stream_next(Stream *stream, Buffer *out) {
    if (stream->snapshot) {
        put_snapshot_part(stream, out);
        return true;
    }
    if (stream->wants_snapshot)
        return false;
    if (needs_page(stream))
        ask_for_page(stream);
    const History *source = source_of(stream);
    if (!source && !has_reply(stream))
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
    bool finished = stream->feed->match_over && !stream->wants_snapshot && !stream->snapshot && stream->calls == 0 &&
                    stream->seq >= history_head(&stream->feed->recent);
    return stream->close_code ? stream->close_code : finished ? CLOSE_MATCH_OVER : CLOSE_NONE;
}
