#include "streams/feed.h"

constexpr int RETRY_MS = 100;
constexpr int SWEEP_MS = 1000;

Feeds *feeds_create(Host *host) {
    Feeds *feeds = g_new(Feeds, 1);
    *feeds = (Feeds){host, g_hash_table_new(g_int64_hash, g_int64_equal)};
    return feeds;
}

void feeds_destroy(Feeds *feeds) {
    g_assert(g_hash_table_size(feeds->by_key) == 0);
    g_hash_table_destroy(feeds->by_key);
    list_free(&feeds->paused);
    list_free(&feeds->rehoming.serving);
    g_free(feeds);
}

Slice events_in(const Call *call) {
    size_t opening = strlen("{\"events\":["), closing = strlen("]}");
    Slice answer = buffer_from(&call->answer, opening);
    return (Slice){answer.bytes, MAX(answer.length, closing) - closing};
}

CloseCode close_code_for(const Call *call) {
    ProblemCode code = call->problem.code;
    return code == PROBLEM_NOT_FOUND || code == PROBLEM_UNAUTHORIZED ? CLOSE_MATCH_GONE
           : code == PROBLEM_DAMAGED                                 ? CLOSE_DAMAGED
           : code == PROBLEM_HISTORY_EXPIRED                         ? CLOSE_TOO_SLOW
                                                                     : CLOSE_NONE;
}

static void free_if_unused(Feed *feed) {
    if (feed->streams.count > 0 || feed->calls > 0)
        return;
    deadline_set(&feed->feeds->paused, &feed->resumption, NEVER);
    g_hash_table_remove(feed->feeds->by_key, &feed->caller->key);
    caller_release(feed->caller);
    history_reset(&feed->recent, 0);
    list_free(&feed->streams);
    g_free(feed);
}

static void ask(Feed *feed, CallKind kind, void (*done)(Call *)) {
    Call *call = call_new(kind, feed->caller, feed->caller->match, done, feed);
    call->after_seq = history_head(&feed->recent);
    call->after_epoch = feed->epoch;
    call->no_wait = feed->holding;
    feed->calls++;
    host_call(feed->feeds->host, call);
}

static void finish_call(Call *call) {
    Feed *feed = call->owner;
    CloseCode code = close_code_for(call);
    for (size_t i = 0; code && i < feed->streams.count; i++)
        stream_end(feed->streams.items[i], code);
    call_free(call);
    feed->calls--;
    free_if_unused(feed);
}

static void push(Feed *feed, int64_t now_ms) {
    int64_t taken_by_all = history_head(&feed->recent);
    list_each (stream, &feed->streams) {
        taken_by_all = MIN(taken_by_all, (*stream)->seq);
        (*stream)->owner->wake(*stream);
    }
    /* Writing over what all have taken keeps a busy feed small, and in the processor's cache. */
    if (taken_by_all >= feed->pushed_seq)
        history_trim(&feed->recent, taken_by_all);
    feed->pushed_seq = history_head(&feed->recent);
    feed->pushes.pushed_ms = now_ms;
}

void feed_note_epoch(Feed *feed, const Call *call) {
    if (call->problem.code || call->epoch == feed->epoch)
        return;
    if (call->epoch > feed->epoch) {
        feed->epoch = call->epoch;
        feed->match_over = false;
        history_reset(&feed->recent, call->seq);
        feed->pushed_seq = feed->trim_seq = call->seq;
    }
    list_each (stream, &feed->streams)
        if ((*stream)->epoch < feed->epoch)
            stream_restart(*stream);
}

static void take_events(Call *call) {
    Feed *feed = call->owner;
    feed_note_epoch(feed, call);
    int64_t now_ms = host_now_ms(feed->feeds->host), head = history_head(&feed->recent), wait_ms = 0;
    if (!call->problem.code && call->after_epoch == feed->epoch) {
        feed->match_over = call->end_of_match;
        history_add(&feed->recent, events_in(call));
        int64_t streams = (int64_t)feed->streams.count;
        Load *load = host_load(feed->feeds->host);
        load_count_deliveries(load, (history_head(&feed->recent) - head) * streams, now_ms);
        if (!feed->holding && !feed->match_over && call->answer.count <= MESSAGE_EVENT_BYTES)
            wait_ms = load_schedule_push(load, &feed->pushes, streams, call->age_ms, now_ms);
    }
    if (wait_ms == 0 && (feed->holding || feed->match_over || feed->pushed_seq < history_head(&feed->recent)))
        push(feed, now_ms);
    feed->holding = wait_ms > 0;
    deadline_set(&feed->feeds->paused, &feed->resumption, now_ms + (call->problem.code ? RETRY_MS : wait_ms));
    finish_call(call);
}

static void take_snapshot(Call *call) {
    Feed *feed = call->owner;
    feed->snapshot_requested = false;
    feed_note_epoch(feed, call);
    bool usable = !call->problem.code && call->epoch == feed->epoch;
    feed->needs_sweep |= !usable;
    if (usable) {
        g_autoptr(GBytes) snapshot = g_bytes_new(call->answer.items, call->answer.count);
        list_each (each, &feed->streams) {
            Stream *stream = *each;
            if (stream->wants_snapshot && stream->seq > call->seq)
                feed_request_snapshot(feed);
            /* A client joins a snapshot's parts, so one that has been begun must be finished first. */
            feed->needs_sweep |= stream->wants_snapshot && stream->snapshot;
            if (!stream->wants_snapshot || stream->seq > call->seq || stream->snapshot)
                continue;
            stream->wants_snapshot = false;
            stream->snapshot = g_bytes_ref(snapshot);
            stream->snapshot_offset = 0;
            stream->seq = call->seq;
            stream->epoch = call->epoch;
            stream->owner->wake(stream);
        }
    }
    finish_call(call);
}

/* Those who arrive together share one snapshot. */
void feed_request_snapshot(Feed *feed) {
    if (!feed->snapshot_requested)
        ask(feed, CALL_STREAM_SNAPSHOT, take_snapshot);
    feed->snapshot_requested = true;
}

bool feeds_have_room(const Feeds *feeds, Call *admission) {
    const Feed *feed = g_hash_table_lookup(feeds->by_key, &admission->key);
    return !feed || audience_has_room(&feed->audience, admission->caller) ||
           refuse(&admission->problem, PROBLEM_RATE_LIMITED,
                  "the match is at its limit of %d spectators' streams, and this token has its share",
                  LIMIT_SPECTATOR_STREAMS);
}

Feed *feed_join(Feeds *feeds, const Call *admission, Stream *stream) {
    Feed *feed = g_hash_table_lookup(feeds->by_key, &admission->key);
    if (!feed) {
        Caller claims = {ROLE_BACKEND, .key = admission->key};
        g_strlcpy(claims.match, admission->match_id, sizeof claims.match);
        feed = g_new(Feed, 1);
        *feed = (Feed){.feeds = feeds, caller_new(&claims, ""), {admission->seq}, admission->epoch, admission->seq};
        g_hash_table_insert(feeds->by_key, &feed->caller->key, feed);
        ask(feed, CALL_FOLLOW, take_events);
    }
    Stream *replaced = audience_add(&feed->audience, stream);
    if (replaced)
        stream_end(replaced, CLOSE_REPLACED);
    /* A latecomer to a finished match gets the same while as the others had. */
    feed->match_over = false;
    feed->joined_ms = host_now_ms(feeds->host);
    list_add(&feed->streams, stream);
    return feed;
}

void feed_leave(Feed *feed, Stream *stream) {
    if (!stream->close_code)
        audience_remove(&feed->audience, stream);
    size_t place = 0;
    while (feed->streams.items[place] != stream)
        place++;
    list_remove(&feed->streams, place, 1);
    free_if_unused(feed);
}

static void sweep_feed(void *, void *value, void *) {
    Feed *feed = value;
    history_trim(&feed->recent, feed->trim_seq);
    history_shrink(&feed->recent);
    feed->trim_seq = history_head(&feed->recent);
    for (size_t i = 0; feed->needs_sweep && i < feed->streams.count; i++) {
        Stream *stream = feed->streams.items[i];
        if (stream->wants_snapshot)
            feed_request_snapshot(feed);
        stream->page_failed = false;
        stream->refusals = 0;
        stream->owner->wake(stream);
    }
    feed->needs_sweep = false;
}

int64_t feeds_work(Feeds *feeds) {
    int64_t now_ms = host_now_ms(feeds->host);
    if (now_ms >= feeds->sweep_ms) {
        g_hash_table_foreach(feeds->by_key, sweep_feed, nullptr);
        rehome_some(feeds);
        feeds->sweep_ms = now_ms + SWEEP_MS;
    }
    for (Feed *feed; (feed = (Feed *)deadline_take_due(&feeds->paused, now_ms));)
        ask(feed, CALL_FOLLOW, take_events);
    return MIN(feeds->sweep_ms, deadline_next_ms(&feeds->paused));
}
