#include "ws/subscriber.h"

#include "auth/auth.h"

typedef struct {
    Socket socket;
    int64_t expires_s;
    Buffer message; /* one that is arriving in pieces */
    Stream stream;
} Subscriber;

static Stream *stream_of(Socket *socket) {
    return &((Subscriber *)socket)->stream;
}

static Subscriber *owner_of(Stream *stream) {
    return (Subscriber *)((char *)stream - offsetof(Subscriber, stream));
}

static void receive(Socket *socket, Slice piece, bool ends_message) {
    Subscriber *subscriber = (Subscriber *)socket;
    if (has_expired(subscriber->expires_s)) {
        stream_end(&subscriber->stream, CLOSE_TOKEN_EXPIRED);
    } else if (subscriber->message.count + piece.length > LIMIT_COMMAND_BYTES) {
        stream_end(&subscriber->stream, CLOSE_TOO_LARGE);
    } else if (ends_message && subscriber->message.count == 0) {
        stream_receive(&subscriber->stream, piece);
    } else {
        buffer_put_slice(&subscriber->message, piece);
        if (ends_message) {
            stream_receive(&subscriber->stream, buffer_from(&subscriber->message, 0));
            list_free(&subscriber->message);
        }
    }
}

static int write_next(Socket *socket, Buffer *out, const char **reason) {
    CloseCode code = stream_close_code(stream_of(socket));
    if ((!code || code == CLOSE_RESTART) && stream_next(stream_of(socket), out))
        return 0;
    *reason = close_reason(code);
    return (int)code;
}

static bool wants_to_write(Socket *socket) {
    return stream_has_next(stream_of(socket)) || stream_close_code(stream_of(socket));
}

static bool accepts_input(Socket *socket) {
    return stream_accepts_input(stream_of(socket));
}

static bool check(Socket *socket, int64_t stalled_s) {
    if (has_expired(((Subscriber *)socket)->expires_s))
        stream_end(stream_of(socket), CLOSE_TOKEN_EXPIRED);
    else if (stalled_s > LIMIT_STALL_SECONDS)
        stream_end(stream_of(socket), CLOSE_TOO_SLOW);
    /* A close code waits behind what the peer has not read. Only a laggard is worth waiting long for. */
    CloseCode code = stream_close_code(stream_of(socket));
    return !code || stalled_s <= (code == CLOSE_TOO_SLOW ? LIMIT_SILENCE_SECONDS : 1);
}

static void closed(Socket *socket) {
    list_free(&((Subscriber *)socket)->message);
    stream_close(stream_of(socket));
}

static const SocketKind SUBSCRIBER = {false, receive, write_next, wants_to_write, accepts_input, check, closed};

static void wake(Stream *stream) {
    socket_wake(&owner_of(stream)->socket);
}

static void gone(Stream *stream) {
    g_free(owner_of(stream));
}

void subscriber_adopt(Sockets *sockets, Feeds *feeds, const Call *admission, Handshake handshake) {
    static const StreamOwner OWNER = {wake, gone};
    Subscriber *subscriber = g_new0(Subscriber, 1);
    subscriber->expires_s = admission->caller->expires_s;
    stream_open(&subscriber->stream, &OWNER, feeds, admission);
    socket_adopt(sockets, &subscriber->socket, &SUBSCRIBER, handshake);
}

static void close_for_restart(Socket *socket) {
    if (socket->kind == &SUBSCRIBER)
        stream_end(stream_of(socket), CLOSE_RESTART);
}

void subscribers_close_for_restart(Sockets *sockets) {
    sockets_each(sockets, close_for_restart);
}
