#include "ws/sockets.h"

#include "ws/heartbeat.h"
#include <libwebsockets.h>
#include <netinet/tcp.h>

/* What the kernel may hold unsent for one subscriber. */
constexpr int UNSENT_BYTES = 128 << 10;
constexpr int READ_BYTES = 1 << 10;
constexpr int LINK_READ_BYTES = 64 << 10;
constexpr int WRITE_BYTES = 256 << 10;

struct Sockets {
    struct ev_loop *loop;
    struct lws_context *context;
    struct lws_vhost *vhost;
    LIST(Socket *) woken; /* nullptr for one that has closed since */
    Socket *adopting;     /* the library calls back before it returns the connection to tie this to */
    GQueue choked;        /* those for which the library holds unsent bytes */
    Buffer out;
    Heartbeat heartbeat;
};

static void track(Sockets *sockets, Socket *socket, const SocketKind *kind) {
    *socket = (Socket){.kind = kind, .sockets = sockets};
    heartbeat_add(&sockets->heartbeat, socket);
}

static void set_choked(Socket *socket, bool choked) {
    if (socket->choked_link.data)
        g_queue_unlink(&socket->sockets->choked, &socket->choked_link);
    socket->choked_link.data = choked ? socket : nullptr;
    if (choked)
        g_queue_push_tail_link(&socket->sockets->choked, &socket->choked_link);
    socket->paused_until_writable = false;
}

static void forget(Socket *socket) {
    set_choked(socket, false);
    heartbeat_remove(&socket->sockets->heartbeat, socket);
    if (socket->woken)
        socket->sockets->woken.items[socket->woken - 1] = nullptr;
    socket->woken = 0;
    socket->wsi = nullptr;
    g_clear_pointer(&socket->header, g_free);
    socket->kind->closed(socket);
}

void socket_wake(Socket *socket) {
    if (socket->woken || !socket->open || !socket->wsi)
        return;
    list_add(&socket->sockets->woken, socket);
    socket->woken = socket->sockets->woken.count;
}

void socket_drop(Socket *socket) {
    struct lws *wsi = socket->wsi;
    /* The library puts off closing while it holds unsent bytes, so it must be left with nothing of ours. */
    lws_set_opaque_user_data(wsi, nullptr);
    forget(socket);
    shutdown(lws_get_socket_fd(wsi), SHUT_RDWR);
    lws_set_timeout(wsi, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_SYNC);
}

static void update_flow_control(Socket *socket) {
    bool input_paused = socket->paused_until_writable || !socket->kind->accepts_input(socket);
    if (socket->input_paused == input_paused)
        return;
    socket->input_paused = input_paused;
    lws_rx_flow_control(socket->wsi, LWS_RXFLOW_REASON_USER_BOOL | LWS_RXFLOW_REASON_APPLIES |
                                         LWS_RXFLOW_REASON_FLAG_PROCESS_NOW |
                                         (input_paused ? 0 : LWS_RXFLOW_REASON_APPLIES_ENABLE_BIT));
    /* Input that the library had already read raises no event of its own. */
    if (!input_paused)
        ev_feed_fd_event(socket->sockets->loop, lws_get_socket_fd(socket->wsi), EV_READ);
}

/* The library puts off closing a choked connection, and until then would poll its unread input without rest. It does
 * not say which one that is, so all that are choked pause until they can be written to again. */
static void pause_stuck_input(Sockets *sockets) {
    if (sockets->choked.length == 0 || lws_service_adjust_timeout(sockets->context, 1, 0) > 0)
        return;
    for (GList *link = sockets->choked.head; link; link = link->next) {
        ((Socket *)link->data)->paused_until_writable = true;
        socket_wake(link->data);
    }
}

static bool ask_to_write(Socket *socket) {
    if (!socket->wants_ping && !socket->kind->wants_to_write(socket))
        return false;
    lws_callback_on_writable(socket->wsi);
    if (!socket->waiting_s)
        socket->waiting_s = socket->sockets->heartbeat.now_s;
    return true;
}

static void attend(Socket *socket) {
    socket->woken = 0;
    update_flow_control(socket);
    bool was_waiting = socket->waiting_s != 0;
    /* A socket is nearly always writable, and asking the kernel first would cost more than the write. */
    if (ask_to_write(socket) && !was_waiting)
        ev_feed_fd_event(socket->sockets->loop, lws_get_socket_fd(socket->wsi), EV_WRITE);
}

bool sockets_flush(Sockets *sockets) {
    pause_stuck_input(sockets);
    size_t count = sockets->woken.count;
    for (size_t i = 0; i < count; i++)
        if (sockets->woken.items[i])
            attend(g_steal_pointer(&sockets->woken.items[i]));
    ev_invoke_pending(sockets->loop);
    if (count > 0)
        list_remove(&sockets->woken, 0, count);
    list_each (socket, &sockets->woken)
        if (*socket)
            (*socket)->woken -= count;
    return sockets->woken.count > 0;
}

static int write_once(Socket *socket) {
    Buffer *out = &socket->sockets->out;
    enum lws_write_protocol type = socket->wants_ping      ? LWS_WRITE_PING
                                   : socket->kind->is_link ? LWS_WRITE_BINARY
                                                           : LWS_WRITE_TEXT;
    const char *reason = "";
    out->count = LWS_PRE;
    /* A pong echoes its ping, and the library does not report an empty one. */
    if (socket->wants_ping)
        buffer_put(out, "?");
    int close_code = socket->wants_ping ? 0 : socket->kind->write(socket, out, &reason);
    if (close_code) {
        lws_close_reason(socket->wsi, close_code, (unsigned char *)reason, strlen(reason));
        return -1;
    }
    if (out->count > LWS_PRE &&
        lws_write(socket->wsi, (unsigned char *)out->items + LWS_PRE, out->count - LWS_PRE, type) < 0)
        return -1;
    set_choked(socket, lws_partial_buffered(socket->wsi));
    socket->wants_ping = false;
    socket->waiting_s = 0;
    ask_to_write(socket);
    if (socket->input_paused)
        socket_wake(socket);
    return 0;
}

static void begin(Socket *socket) {
    int descriptor = lws_get_socket_fd(socket->wsi);
    setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (!socket->kind->is_link)
        setsockopt(descriptor, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &(int){UNSENT_BYTES}, sizeof(int));
    g_clear_pointer(&socket->header, g_free);
    socket->open = true;
    socket->heard_s = socket->sockets->heartbeat.now_s;
    socket_wake(socket);
    if (socket->kind->opened)
        socket->kind->opened(socket);
}

static int add_header(Socket *socket, enum lws_token_indexes name, unsigned char **at, unsigned char *end) {
    return socket->header && lws_add_http_header_by_token(socket->wsi, name, (unsigned char *)socket->header,
                                                          (int)strlen(socket->header), at, end);
}

static Socket *socket_of(struct lws *wsi, enum lws_callback_reasons reason) {
    Socket *socket = wsi ? lws_get_opaque_user_data(wsi) : nullptr;
    if (socket || (reason != LWS_CALLBACK_ADD_HEADERS && reason != LWS_CALLBACK_ESTABLISHED))
        return socket;
    socket = g_steal_pointer(&((Sockets *)lws_context_user(lws_get_context(wsi)))->adopting);
    lws_set_opaque_user_data(wsi, socket);
    return socket;
}

static int on_socket(struct lws *wsi, enum lws_callback_reasons reason, void *, void *in, size_t length) {
    Socket *socket = socket_of(wsi, reason);
    if (!socket)
        return reason == LWS_CALLBACK_HTTP ? -1 : 0;
    socket->wsi = wsi;
    switch (reason) {
    case LWS_CALLBACK_ADD_HEADERS: {
        struct lws_process_html_args *room = in;
        return add_header(socket, WSI_TOKEN_PROTOCOL, (unsigned char **)&room->p,
                          (unsigned char *)room->p + room->max_len);
    }
    case LWS_CALLBACK_CLIENT_APPEND_HANDSHAKE_HEADER:
        return add_header(socket, WSI_TOKEN_HTTP_AUTHORIZATION, in, *(unsigned char **)in + length);
    case LWS_CALLBACK_ESTABLISHED:
    case LWS_CALLBACK_CLIENT_ESTABLISHED:
        begin(socket);
        return 0;
    case LWS_CALLBACK_RECEIVE:
    case LWS_CALLBACK_CLIENT_RECEIVE:
        socket->heard_s = socket->sockets->heartbeat.now_s;
        socket->kind->receive(socket, (Slice){in, length},
                              lws_is_final_fragment(wsi) && lws_remaining_packet_payload(wsi) == 0);
        if (!socket->kind->accepts_input(socket))
            socket_wake(socket);
        return 0;
    case LWS_CALLBACK_RECEIVE_PONG:
    case LWS_CALLBACK_CLIENT_RECEIVE_PONG:
        socket->heard_s = socket->sockets->heartbeat.now_s;
        return 0;
    case LWS_CALLBACK_SERVER_WRITEABLE:
    case LWS_CALLBACK_CLIENT_WRITEABLE:
        return write_once(socket);
    case LWS_CALLBACK_CLIENT_CONNECTION_ERROR:
        socket->failure = in;
        [[fallthrough]];
    case LWS_CALLBACK_CLOSED:
    case LWS_CALLBACK_CLIENT_CLOSED:
    case LWS_CALLBACK_WSI_DESTROY:
        lws_set_opaque_user_data(wsi, nullptr);
        if (socket->sockets->adopting == socket)
            socket->sockets->adopting = nullptr;
        forget(socket);
        return 0;
    default:
        return 0;
    }
}

void sockets_each(Sockets *sockets, void (*visit)(Socket *)) {
    for (GList *link = sockets->heartbeat.sockets.head, *next; link; link = next) {
        next = link->next;
        visit(link->data);
    }
}

static const struct lws_protocols PROTOCOLS[] = {{"stream", on_socket, 0, READ_BYTES, .tx_packet_size = WRITE_BYTES},
                                                 {"link", on_socket, 0, LINK_READ_BYTES, .tx_packet_size = WRITE_BYTES},
                                                 {}};

Sockets *sockets_create(struct ev_loop *loop) {
    static const lws_retry_bo_t NO_PINGS = {};
    Sockets *sockets = g_new(Sockets, 1);
    *sockets = (Sockets){loop};
    lws_set_log_level(0, nullptr);
    struct lws_context_creation_info settings = {
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = PROTOCOLS,
        .options = LWS_SERVER_OPTION_LIBEV | LWS_SERVER_OPTION_EXPLICIT_VHOSTS | LWS_SERVER_OPTION_VALIDATE_UTF8,
        .foreign_loops = (void *[]){loop},
        .user = sockets,
        .gid = -1,
        .uid = -1,
        .pt_serv_buf_size = 2 * LINK_READ_BYTES,
        .http_proxy_address = "",
        .retry_and_idle_policy = &NO_PINGS};
    sockets->context = lws_create_context(&settings);
    sockets->vhost = sockets->context ? lws_create_vhost(sockets->context, &settings) : nullptr;
    if (!sockets->vhost) {
        g_free(sockets);
        return nullptr;
    }
    list_reserve(&sockets->out, LWS_PRE);
    heartbeat_start(&sockets->heartbeat, loop);
    return sockets;
}

void sockets_destroy(Sockets *sockets) {
    heartbeat_stop(&sockets->heartbeat, sockets->loop);
    sockets_each(sockets, socket_drop);
    lws_context_destroy(sockets->context);
    list_free(&sockets->out);
    list_free(&sockets->woken);
    g_free(sockets);
}

size_t sockets_count(const Sockets *sockets) {
    return sockets->heartbeat.sockets.length;
}

static void finish_attaching(Sockets *sockets, struct lws *wsi) {
    Socket *socket = g_steal_pointer(&sockets->adopting);
    if (socket && wsi)
        lws_set_opaque_user_data(socket->wsi = wsi, socket);
    else if (socket)
        forget(socket);
}

void socket_adopt(Sockets *sockets, Socket *socket, const SocketKind *kind, Handshake handshake) {
    track(sockets, socket, kind);
    socket->header = kind->is_link ? nullptr : g_strdup(handshake.protocol);
    /* The library sees none of the client's own request. */
    g_autofree char *request =
        g_strdup_printf("GET / HTTP/1.1\r\nHost: combatd\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                        "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: %s\r\n%s\r\n",
                        handshake.key, kind->is_link ? "Sec-WebSocket-Protocol: link\r\n" : "");
    sockets->adopting = socket;
    finish_attaching(sockets,
                     lws_adopt_socket_vhost_readbuf(sockets->vhost, handshake.descriptor, request, strlen(request)));
}

void socket_dial(Sockets *sockets, Socket *socket, const SocketKind *kind, const Address *peer, const char *authority,
                 const char *credential) {
    track(sockets, socket, kind);
    socket->header = g_strconcat("Bearer ", credential, nullptr);
    sockets->adopting = socket;
    finish_attaching(sockets, lws_client_connect_via_info(&(struct lws_client_connect_info){
                                  sockets->context, peer->host, peer->port, .path = LINK_PATH, .host = authority,
                                  .protocol = "link", .vhost = sockets->vhost, .opaque_user_data = socket}));
}
