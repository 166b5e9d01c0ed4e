/* A feed follows one match for all of this node's streams on it. */
#pragma once

#include "match/agenda.h"
#include "match/pacing.h"
#include "match/stream.h"

struct Feed {
    Appointment resumption; /* when it will follow again */
    Feeds *feeds;
    Caller *caller; /* the node's own, held to the match's instance */
    History recent;
    int64_t pushed_seq, trim_seq;
    Pace pace;
    LIST(Stream *) streams; /* oldest first */
    int calls;
    bool holding; /* it has events that its streams have not been woken for */
    bool welcoming, over, needs_sweep;
};

struct Feeds {
    Host *host;
    GHashTable *by_key;
    Agenda paused;
    Pacing pacing;
    int64_t sweep_ms;
};

Feed *feed_join(Feeds *feeds, const Call *admission, Stream *stream);
void feed_leave(Feed *feed, Stream *stream);
void feed_welcome(Feed *feed);

/* The events in an answer that holds nothing else. */
Slice events_in(const Call *call);
/* CLOSE_NONE where a call's problem may pass. */
CloseCode close_code_for(const Call *call);
