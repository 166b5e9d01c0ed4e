/* WebSocket connections, on libwebsockets: adopted from the HTTP server or dialled, and written to in turn.
 * What they carry is their kind's affair. */
#pragma once

#include "base/address.h"
#include "base/buffer.h"
#include <ev.h>

typedef struct Sockets Sockets;
typedef struct Socket Socket;

typedef struct {
    bool is_link; /* binary, between nodes, and watched more closely */
    void (*receive)(Socket *, Slice piece, bool ends_message);
    /* Appends a message, or nothing. Gives a code to close with instead, or 0. */
    int (*write)(Socket *, Buffer *out, const char **close_reason);
    bool (*wants_to_write)(Socket *);
    bool (*accepts_input)(Socket *);
    /* Once a second, with how long the peer has taken nothing. False drops it. */
    bool (*check)(Socket *, int64_t stalled_s);
    /* The last call. It may free the socket. */
    void (*closed)(Socket *);
    void (*opened)(Socket *); /* or nullptr */
} SocketKind;

/* The first member of its kind's own state. */
struct Socket {
    GList link, choked_link;
    char *header;        /* for the handshake: a subprotocol to echo, or a credential to send */
    const char *failure; /* during `closed`: why, if that is known */
    const SocketKind *kind;
    Sockets *sockets;
    struct lws *wsi;
    size_t woken; /* its place among the woken, from 1 */
    int64_t heard_s, pinged_s, waiting_s;
    bool open, input_paused, paused_until_writable, wants_ping;
};

Sockets *sockets_create(struct ev_loop *loop);
void sockets_destroy(Sockets *sockets);
size_t sockets_count(const Sockets *sockets);
void sockets_each(Sockets *sockets, void (*visit)(Socket *));
/* Writes to the sockets that have been woken. Returns whether that woke more. */
bool sockets_flush(Sockets *sockets);

typedef struct {
    int descriptor;
    const char *key;      /* Sec-WebSocket-Key, already checked */
    const char *protocol; /* to echo, already checked, or nullptr */
} Handshake;

/* After a failure, each calls `closed`, perhaps at once. */
void socket_adopt(Sockets *sockets, Socket *socket, const SocketKind *kind, Handshake handshake);
/* The peer's host must be numeric: the library would look a name up on the loop. `authority` is for the Host header. */
void socket_dial(Sockets *sockets, Socket *socket, const SocketKind *kind, const Address *peer, const char *authority,
                 const char *credential);

/* Its kind will be asked again what it wants. */
void socket_wake(Socket *socket);
/* Closes it at once, without a word. Not from within its own calls. */
void socket_drop(Socket *socket);

#define LINK_PATH "/v1/link"
