/* A feed follows one match for all of this node's streams on it. */
#pragma once

#include "match/history.h"
#include "match/stream.h"

typedef struct {
    Feeds *feeds;
    Caller *caller; /* the node's own, held to the match's instance */
    History recent;
    int64_t pushed_seq, pushed_ms, trim_seq;
    GQueue streams;
    GSequenceIter *pause;
    int64_t resume_ms;
    int calls;
    bool holding; /* it has events that its streams have not been woken for */
    bool welcoming, over, needs_sweep;
} Feed;

struct Feeds {
    Host *host;
    GHashTable *by_key;
    GSequence *paused; /* feeds that will follow again at `resume_ms` */
    Meter demand;
    int64_t sweep_ms;
};

struct Stream {
    Feed *feed; /* NULL once closed */
    Host *host;
    GList link;
    Caller *caller;
    void (*wake)(void *owner);
    void *owner;
    CloseCode close_code;

    int64_t seq; /* of the last event that it has been given; while it wants a snapshot, the least that will do */
    bool wants_snapshot, paging, resting;
    GBytes *snapshot;
    size_t snapshot_offset;
    History page;

    Calls calls; /* its commands in order, until their replies are written */
    int unanswered, refusals;
};

Feed *feed_join(Feeds *feeds, const Call *admission, Stream *stream);
void feed_leave(Feed *feed, Stream *stream);
void feed_welcome(Feed *feed);

/* The events in an answer that holds nothing else. */
Slice events_in(const Call *call);
/* CLOSE_NONE where a call's problem may pass. */
CloseCode close_code_for(const Call *call);
