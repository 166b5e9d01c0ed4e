/* A feed subscribes to one match, here or on another node, and fans its events out to this node's streams on it. */
#pragma once

#include "base/deadline_queue.h"
#include "streams/audience.h"

struct Feed {
    Deadline resumption; /* when it will follow again */
    Feeds *feeds;
    Caller *caller; /* the node's own, held to the match's instance */
    History recent;
    int64_t epoch; /* of those events */
    int64_t pushed_seq, trim_seq;
    PushHistory pushes;
    LIST(Stream *) streams; /* oldest first */
    int64_t joined_ms;      /* by the newest */
    Audience audience;      /* those of them that have not been asked to close */
    int calls;
    bool displaced; /* the balancer may now send its streams to another node */
    bool holding;   /* it has events that its streams have not been woken for */
    bool snapshot_requested, match_over, needs_sweep;
};

typedef struct {
    Nodes serving;
    int vacancies; /* nodes that have gone and not been replaced */
    int64_t vacant_since_ms;
    unsigned peak_feeds;
} Rehoming;

struct Feeds {
    Host *host;
    GHashTable *by_key;
    DeadlineQueue paused;
    int64_t sweep_ms;
    Rehoming rehoming;
};

/* Once a second. */
void rehome_some(Feeds *feeds);

Feed *feed_join(Feeds *feeds, const Call *admission, Stream *stream);
void feed_leave(Feed *feed, Stream *stream);
void feed_request_snapshot(Feed *feed);

/* Takes in the epoch of an answered call. Streams that have been shown an earlier one start again. */
void feed_note_epoch(Feed *feed, const Call *call);
/* From a snapshot, since the events that it has been given may no longer be the match's. */
void stream_restart(Stream *stream);

/* The events in an answer that holds nothing else. */
Slice events_in(const Call *call);
/* CLOSE_NONE where a call's problem may pass. */
CloseCode close_code_for(const Call *call);
