/* A subscriber's side of a match, without the socket. A stream is a cursor into the match's history, so one that does
 * not read holds no backlog. It reaches its match only by calls, and so outlives a change of host. */
#pragma once

#include "match/host.h"

typedef struct Feeds Feeds;
typedef struct Stream Stream;

typedef enum {
    CLOSE_NONE,
    CLOSE_MATCH_OVER = 1000,
    CLOSE_TOO_LARGE = 1009,
    CLOSE_DAMAGED = 1011,
    CLOSE_RESTART = 1012,
    CLOSE_TOO_SLOW = 1013,
    CLOSE_TOKEN_EXPIRED = 4401,
    CLOSE_MATCH_GONE = 4404,
    CLOSE_REPLACED = 4409,
} CloseCode;

Feeds *feeds_create(Host *host);
/* After every stream has been closed, and the host halted. */
void feeds_destroy(Feeds *feeds);
/* Gives the time by which it must be called again. */
int64_t feeds_work(Feeds *feeds);

/* Whether the answered CALL_ADMIT leaves room for one more stream. If not, it gets a problem. */
bool feeds_have_room(const Feeds *feeds, Call *admission);

enum { FROM_SNAPSHOT = -1 };

/* The admission's `number` is the seq to go on after, or FROM_SNAPSHOT. `wake` tells that stream_next,
 * stream_close_code or stream_is_listening may have changed, and must not call back. */
Stream *stream_open(Feeds *feeds, const Call *admission, void (*wake)(void *owner), void *owner);
void stream_close(Stream *stream);

/* Appends the next message, if there is one yet. */
bool stream_next(Stream *stream, Buffer *out);
bool stream_has_next(const Stream *stream);

void stream_receive(Stream *stream, Slice message);
/* False while the socket should not be read. */
bool stream_is_listening(const Stream *stream);

/* Asks for the socket to be closed. The first code stands. */
void stream_end(Stream *stream, CloseCode code);
CloseCode stream_close_code(const Stream *stream);
const char *close_reason(CloseCode code);
const Caller *stream_caller(const Stream *stream);
