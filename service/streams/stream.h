/* A subscriber's side of a match, without the socket. A stream is a cursor into the match's history, so one that does
 * not read holds no backlog. It reaches its match only by calls, and so outlives a change of host. */
#pragma once

#include "durability/history.h"
#include "host/host.h"
#include "wire/close_codes.h"

typedef struct Feeds Feeds;
typedef struct Feed Feed;
typedef struct Stream Stream;

typedef struct {
    /* stream_next, stream_close_code or stream_accepts_input may have changed. It must not call back. */
    void (*wake)(Stream *);
    /* The last call, at stream_close or once the stream's calls have come back. It may free the stream. */
    void (*gone)(Stream *);
} StreamOwner;

/* Its owner embeds it, and reads only `caller`. */
struct Stream {
    const StreamOwner *owner;
    Feed *feed; /* nullptr once closed */
    Host *host;
    Caller *caller;
    CloseCode close_code;

    Call *first_call, *last_call; /* its commands in order, until their replies are written */
    int calls, unanswered, refusals;

    int64_t seq;   /* of the last event that it has been given; while it wants a snapshot, the least that will do */
    int64_t epoch; /* of that event */
    bool wants_snapshot, page_failed;
    GBytes *snapshot;
    size_t snapshot_offset;
    Caller *pager; /* while it waits for a page */
    History page;
    Id match;
};

Feeds *feeds_create(Host *host);
/* After every stream has been closed, and the host halted. */
void feeds_destroy(Feeds *feeds);
/* Gives the time by which it must be called again. */
int64_t feeds_work(Feeds *feeds);
/* Takes each new list of the cluster's nodes. */
void feeds_note_nodes(Feeds *feeds, const Nodes *nodes);

/* Whether the answered CALL_ADMIT leaves room for one more stream. If not, it gets a problem. */
bool feeds_have_room(const Feeds *feeds, Call *admission);

constexpr int FROM_SNAPSHOT = -1;

/* The admission's `after_seq` is the seq to go on after, or FROM_SNAPSHOT. */
void stream_open(Stream *stream, const StreamOwner *owner, Feeds *feeds, const Call *admission);
void stream_close(Stream *stream);

/* Appends the next message, if there is one yet. */
bool stream_next(Stream *stream, Buffer *out);
bool stream_has_next(const Stream *stream);

void stream_receive(Stream *stream, Slice message);
/* False while the socket should not be read. */
bool stream_accepts_input(const Stream *stream);

/* Asks for the socket to be closed. The first code given is kept. */
void stream_end(Stream *stream, CloseCode code);
CloseCode stream_close_code(const Stream *stream);
