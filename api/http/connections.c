/* Accepts connections, and sees that none holds a descriptor for longer than it should. */
#include "http/exchange.h"
#include <errno.h>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <unistd.h>

constexpr int ACCEPTS_AT_ONCE = 32;
constexpr int LINGER_SECONDS = 2;
constexpr int MOST_LINGERING = 32;

int listen_on(Address *address, char **error) {
    struct addrinfo *found;
    char port[NI_MAXSERV];
    g_snprintf(port, sizeof port, "%d", address->port);
    int status = getaddrinfo(address->host, port, &(struct addrinfo){AI_PASSIVE, .ai_socktype = SOCK_STREAM}, &found);
    if (status != 0) {
        *error = g_strdup_printf("cannot listen on %s: %s", address->host, gai_strerror(status));
        return -1;
    }
    int listener = socket(found->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (listener < 0 || setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(listener, found->ai_addr, found->ai_addrlen) != 0 || listen(listener, INT_MAX) != 0 ||
        getsockname(listener, found->ai_addr, &found->ai_addrlen) != 0 ||
        getnameinfo(found->ai_addr, found->ai_addrlen, nullptr, 0, port, sizeof port, NI_NUMERICSERV) != 0) {
        *error = g_strdup_printf("cannot listen on %s:%d: %s", address->host, address->port, g_strerror(errno));
        if (listener >= 0)
            close(listener);
        listener = -1;
    }
    address->port = (int)g_ascii_strtoll(port, nullptr, 10);
    freeaddrinfo(found);
    return listener;
}

typedef struct {
    ev_io readable;
    Http *http;
    GList link;
    int64_t deadline_s;
} Lingering;

static void stop_lingering(Lingering *lingering) {
    ev_io_stop(lingering->http->services.loop, &lingering->readable);
    g_queue_unlink(&lingering->http->lingering, &lingering->link);
    close(lingering->readable.fd);
    g_free(lingering);
}

static void discard(struct ev_loop *, ev_io *readable, int) {
    char bytes[1 << 16];
    ssize_t length = read(readable->fd, bytes, sizeof bytes);
    if (length == 0 || (length < 0 && errno != EAGAIN))
        stop_lingering((Lingering *)readable);
}

void linger(Http *http, int descriptor) {
    if (http->lingering.length >= MOST_LINGERING)
        stop_lingering(g_queue_peek_head(&http->lingering));
    int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    if (copy < 0)
        return;
    shutdown(copy, SHUT_WR);
    Lingering *lingering = g_new(Lingering, 1);
    *lingering = (Lingering){.http = http, .link.data = lingering, .deadline_s = http->now_s + LINGER_SECONDS};
    g_queue_push_tail_link(&http->lingering, &lingering->link);
    ev_io_init(&lingering->readable, discard, copy, EV_READ);
    ev_io_start(http->services.loop, &lingering->readable);
}

static void connection_move(Exchange *exchange, Trust trust) {
    g_queue_unlink(&exchange->http->connections[exchange->trust], &exchange->link);
    exchange->trust = trust;
    g_queue_push_tail_link(&exchange->http->connections[trust], &exchange->link);
}

void connection_mark_authenticated(Exchange *exchange) {
    exchange->used = true;
    if (exchange->trust == ANONYMOUS)
        connection_move(exchange, AUTHENTICATED);
}

void exchange_free(Exchange *exchange) {
    g_clear_pointer(&exchange->call, call_free);
    caller_release(exchange->caller);
    g_free(exchange);
}

void on_connection(void *http, struct MHD_Connection *connection, void **slot,
                   enum MHD_ConnectionNotificationCode code) {
    Exchange *exchange = *slot;
    if (code == MHD_CONNECTION_NOTIFY_STARTED) {
        *slot = exchange = g_new(Exchange, 1);
        *exchange = (Exchange){http, connection,
                               MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd,
                               .link.data = exchange, .deadline_s = ((Http *)http)->now_s + LIMIT_REQUEST_SECONDS};
        g_queue_push_tail_link(&exchange->http->connections[ANONYMOUS], &exchange->link);
    } else {
        g_queue_unlink(&exchange->http->connections[exchange->trust], &exchange->link);
        exchange->connection = nullptr;
        if (exchange->stage != CALLING)
            exchange_free(exchange);
    }
}

/* The library then sees the end of the stream, and closes it. */
static void hang_up(Exchange *exchange) {
    shutdown(exchange->descriptor, SHUT_RDWR);
    exchange->deadline_s = 0;
    connection_move(exchange, HUNG_UP);
}

/* Each that has been used since the last look gets another round. Keeping them in exact order would cost every request
 * more. */
static Exchange *find_idle_connection(Http *http) {
    for (guint looks = 2 * http->connections[AUTHENTICATED].length; looks > 0; looks--) {
        Exchange *exchange = g_queue_peek_head(&http->connections[AUTHENTICATED]);
        if (!exchange->used && exchange->deadline_s)
            return exchange;
        exchange->used = false;
        connection_move(exchange, AUTHENTICATED);
    }
    return nullptr;
}

static bool make_room(Http *http) {
    size_t open = sockets_count(http->services.sockets);
    for (Trust trust = 0; trust < TRUST_COUNT; trust++)
        open += http->connections[trust].length;
    if (open < http->services.max_connections)
        return true;
    /* The oldest of those that are doing nothing gives way, so that opening many shuts no one out. */
    Exchange *oldest = g_queue_peek_head(&http->connections[ANONYMOUS]);
    if (http->connections[AUTHENTICATED].length > http->calling + http->connections[ANONYMOUS].length)
        oldest = find_idle_connection(http);
    if (!oldest || open >= http->services.max_connections + ACCEPTS_AT_ONCE)
        return false;
    hang_up(oldest);
    return true;
}

static void on_listener(struct ev_loop *loop, ev_io *listener, int) {
    Http *http = listener->data;
    for (int i = 0; i < ACCEPTS_AT_ONCE; i++) {
        struct sockaddr_storage peer;
        socklen_t size = sizeof peer;
        int descriptor = accept4(listener->fd, (struct sockaddr *)&peer, &size, SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (descriptor < 0) {
            /* The listener would stay readable, and the loop would spin. The next sweep starts it again. */
            if (errno == EMFILE || errno == ENFILE || errno == ENOMEM || errno == ENOBUFS)
                ev_io_stop(loop, listener);
            return;
        }
        if (make_room(http)) {
            setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
            MHD_add_connection(http->daemon, descriptor, (struct sockaddr *)&peer, size);
            http->must_run = true;
            continue;
        }
        Problem problem = {};
        refuse(&problem, PROBLEM_OVERLOADED, "this node is at its limit of %zu connections",
               http->services.max_connections);
        send_refusal(descriptor, &problem);
        linger(http, descriptor);
        close(descriptor);
    }
}

static void hang_up_overdue(Http *http, GQueue *queue) {
    for (GList *link = queue->head, *next; link; link = next) {
        next = link->next;
        Exchange *exchange = link->data;
        if (exchange->deadline_s && http->now_s > exchange->deadline_s)
            hang_up(exchange);
    }
}

static void on_sweep(struct ev_loop *loop, ev_timer *timer, int) {
    Http *http = timer->data;
    http->now_s++;
    for (int trust = TRUST_COUNT - 1; trust >= 0; trust--)
        hang_up_overdue(http, &http->connections[trust]);
    for (Lingering *oldest; (oldest = g_queue_peek_head(&http->lingering)) && http->now_s > oldest->deadline_s;)
        stop_lingering(oldest);
    if (http->listener.fd >= 0)
        ev_io_start(loop, &http->listener);
}

void connections_start(Http *http, int listener) {
    ev_io_init(&http->listener, on_listener, listener, EV_READ);
    ev_timer_init(&http->sweep, on_sweep, 1, 1);
    http->listener.data = http->sweep.data = http;
    ev_io_start(http->services.loop, &http->listener);
    ev_timer_start(http->services.loop, &http->sweep);
}

void http_stop_accepting(Http *http) {
    if (http->listener.fd < 0)
        return;
    ev_io_stop(http->services.loop, &http->listener);
    close(http->listener.fd);
    ev_io_set(&http->listener, -1, EV_READ);
}

void connections_stop(Http *http) {
    http_stop_accepting(http);
    ev_timer_stop(http->services.loop, &http->sweep);
    while (http->lingering.length > 0)
        stop_lingering(g_queue_peek_head(&http->lingering));
}
