/* A request's way from its head to its answer. */
#include "http/exchange.h"
#include <fcntl.h>

/* The library keeps a request's head here, with a copy of its cookies and a record for each field, and then builds the
 * answer's head in what is left. It clears all of it after every request. */
constexpr int CONNECTION_MEMORY = 32 << 10;
constexpr int FIELD_RECORD_BYTES = 64;
constexpr int ANSWER_HEAD_BYTES = 2048;
static_assert(2 * LIMIT_HEAD_BYTES + LIMIT_HEAD_FIELDS * FIELD_RECORD_BYTES + ANSWER_HEAD_BYTES <= CONNECTION_MEMORY);
constexpr int LONGEST_POLLING_MS = 50;

static void hold_bytes(Exchange *exchange, size_t bytes) {
    exchange->http->held_bytes += bytes - exchange->held_bytes;
    exchange->held_bytes = bytes;
}

static void on_answer(Call *call) {
    Exchange *exchange = call->owner;
    exchange->http->calling--;
    if (!exchange->connection) {
        exchange_free(exchange);
        return;
    }
    if (exchange->stage == SUSPENDED)
        MHD_resume_connection(exchange->connection);
    exchange->http->must_run = true;
    exchange->stage = ANSWERED;
}

static size_t max_body(const Exchange *exchange) {
    return exchange->route && exchange->route->large_body ? exchange->route->large_body : LIMIT_COMMAND_BYTES;
}

static bool refuse_size(Exchange *exchange) {
    return refuse(&exchange->problem, PROBLEM_TOO_LARGE, "body: exceeds the limit of %zu bytes", max_body(exchange));
}

static bool is_too_large(const Exchange *exchange, uint64_t bytes) {
    return bytes > max_body(exchange);
}

typedef struct {
    int lengths, encodings;
    const char *length, *encoding;
} Framing;

static enum MHD_Result note_framing(void *context, enum MHD_ValueKind, const char *name, const char *value) {
    Framing *framing = context;
    if (strcasecmp(name, MHD_HTTP_HEADER_CONTENT_LENGTH) == 0) {
        framing->lengths += !framing->length || strcmp(framing->length, value) != 0;
        framing->length = value;
    } else if (strcasecmp(name, MHD_HTTP_HEADER_TRANSFER_ENCODING) == 0) {
        framing->encodings++;
        framing->encoding = value;
    }
    return MHD_YES;
}

/* A balancer and this server must not disagree on where a request ends. */
static bool check_framing(Exchange *exchange) {
    Framing framing = {};
    MHD_get_connection_values(exchange->connection, MHD_HEADER_KIND, note_framing, &framing);
    if (framing.lengths + framing.encodings > 1 || (framing.encoding && strcasecmp(framing.encoding, "chunked") != 0))
        return refuse(&exchange->problem, PROBLEM_MALFORMED,
                      "headers: give one Content-Length, or Transfer-Encoding: chunked, and not both");
    if (!framing.length || !is_too_large(exchange, g_ascii_strtoull(framing.length, nullptr, 10)))
        return true;
    return exchange->problem.code ? false : refuse_size(exchange);
}

static bool check_head_size(Exchange *exchange, size_t bytes, int fields) {
    if (bytes > LIMIT_HEAD_BYTES)
        return refuse(&exchange->problem, PROBLEM_HEAD_TOO_LARGE,
                      "headers: with the request line and cookies, they exceed the limit of %d bytes",
                      LIMIT_HEAD_BYTES);
    return fields <= LIMIT_HEAD_FIELDS ||
           refuse(&exchange->problem, PROBLEM_HEAD_TOO_LARGE,
                  "headers: with cookies and query parameters, they exceed the limit of %d fields", LIMIT_HEAD_FIELDS);
}

/* For where the library cannot answer: in mid-body, or with its memory full. */
static enum MHD_Result refuse_and_close(Exchange *exchange) {
    send_refusal(exchange->descriptor, &exchange->problem);
    exchange->unread_body = true;
    return MHD_NO;
}

static enum MHD_Result take_head(Exchange *exchange, const char *method, const char *path) {
    exchange->stage = READING_BODY;
    exchange->http->busy++;
    if (exchange->problem.code)
        return MHD_NO; /* on_request_line has answered */
    size_t bytes = MHD_get_connection_info(exchange->connection, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)->header_size;
    /* NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): these are flags. */
    enum MHD_ValueKind kinds = MHD_HEADER_KIND | MHD_COOKIE_KIND | MHD_GET_ARGUMENT_KIND;
    int fields = MHD_get_connection_values(exchange->connection, kinds, nullptr, nullptr);
    if (!check_head_size(exchange, bytes, fields))
        return refuse_and_close(exchange);
    route_request(exchange, method, path);
    if (exchange->call) {
        exchange->call->done = on_answer;
        connection_mark_authenticated(exchange);
    }
    if (exchange->call && exchange->http->held_bytes > LIMIT_BODY_MEMORY && exchange->call->kind != CALL_COMMAND &&
        exchange->call->caller->role != ROLE_BACKEND)
        refuse(&exchange->problem, PROBLEM_OVERLOADED, "unfinished requests and answers exceed the limit of %d bytes",
               LIMIT_BODY_MEMORY);
    if (check_framing(exchange))
        return MHD_YES;
    exchange->unread_body = true;
    return answer_problem(exchange, path);
}

static enum MHD_Result take_body(Exchange *exchange, const char *bytes, size_t *length) {
    exchange->body_bytes += *length;
    exchange->http->progressed |= exchange->body_bytes > *length;
    if (is_too_large(exchange, exchange->body_bytes)) {
        refuse_size(exchange);
        return refuse_and_close(exchange);
    }
    if (exchange->call && !exchange->problem.code) {
        buffer_append(&exchange->call->body, bytes, *length);
        hold_bytes(exchange, exchange->body_bytes);
    }
    *length = 0;
    return MHD_YES;
}

/* The copy of the descriptor outlives the library's own, which it closes on MHD_NO. */
static enum MHD_Result upgrade(Exchange *exchange, const char *path) {
    const Services *services = &exchange->http->services;
    Handshake handshake;
    Id protocol;
    if (!read_handshake(exchange, &handshake, protocol, &exchange->problem))
        return answer_problem(exchange, path);
    if ((handshake.descriptor = fcntl(exchange->descriptor, F_DUPFD_CLOEXEC, 0)) < 0) {
        refuse(&exchange->problem, PROBLEM_OVERLOADED, "this node is at its limit of descriptors");
        return answer_problem(exchange, path);
    }
    if (exchange->route->handler == SERVE_LINK)
        links_adopt(services->links, handshake);
    else
        subscriber_adopt(services->sockets, services->feeds, exchange->call, handshake);
    return MHD_NO;
}

/* Suspending lets the loop sleep, but costs two system calls. A busy node turns every millisecond in any case, so
 * there the library is left to ask again. */
static enum MHD_Result await_answer(Exchange *exchange) {
    Http *http = exchange->http;
    if (load_poll_interval_us(host_load(http->services.host)) > 0 &&
        http->run_ms - exchange->called_ms < LONGEST_POLLING_MS) {
        http->polled = true;
    } else {
        exchange->stage = SUSPENDED;
        MHD_suspend_connection(exchange->connection);
    }
    return MHD_YES;
}

static enum MHD_Result take_request(Exchange *exchange, const char *path) {
    if (exchange->problem.code)
        return answer_problem(exchange, path);
    if (exchange->route->handler == SERVE_LINK)
        return upgrade(exchange, path);
    if (exchange->route->handler != SERVE_CALL && exchange->route->handler != SERVE_STREAM)
        return answer_locally(exchange, path);
    exchange->stage = CALLING;
    exchange->deadline_s = 0;
    exchange->called_ms = exchange->http->run_ms;
    exchange->http->calling++;
    host_call(exchange->http->services.host, exchange->call);
    return await_answer(exchange);
}

static enum MHD_Result take_answer(Exchange *exchange, const char *path) {
    Call *call = exchange->call;
    exchange->stage = SENDING;
    exchange->http->progressed = true;
    /* A large answer gets time for a slow line. */
    exchange->deadline_s = exchange->http->now_s + LIMIT_REQUEST_SECONDS + (int64_t)(call->answer.count >> 16);
    hold_bytes(exchange, call->answer.count);
    if (exchange->route->handler == SERVE_STREAM && !call->problem.code &&
        feeds_have_room(exchange->http->services.feeds, call))
        return upgrade(exchange, path);
    return answer_call(exchange);
}

static enum MHD_Result on_request(void *, struct MHD_Connection *, const char *path, const char *method, const char *,
                                  const char *bytes, size_t *length, void **context) {
    Exchange *exchange = *context;
    if (exchange->stage == AWAITING_REQUEST)
        return take_head(exchange, method, path);
    if (*length > 0)
        return take_body(exchange, bytes, length);
    if (exchange->stage == CALLING)
        return await_answer(exchange);
    return exchange->stage == ANSWERED ? take_answer(exchange, path) : take_request(exchange, path);
}

static int count_parameters(const char *target) {
    int count = 0;
    for (const char *at = strchr(target, '?'); at; at = strchr(at + 1, '&'))
        count++;
    return count;
}

static void *on_request_line(void *http, const char *target, struct MHD_Connection *connection) {
    Exchange *exchange = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    exchange->deadline_s = ((Http *)http)->now_s + LIMIT_REQUEST_SECONDS;
    /* The library says nothing to a client whose query fills its memory. */
    if (!check_head_size(exchange, strlen(target), count_parameters(target))) {
        refuse_and_close(exchange);
        shutdown(exchange->descriptor, SHUT_WR);
    }
    return exchange;
}

static void on_completed(void *context, struct MHD_Connection *, void **slot, enum MHD_RequestTerminationCode) {
    Http *http = context;
    Exchange *exchange = *slot;
    if (!exchange)
        return;
    /* The library gives up on a client that has closed only its own side. */
    if (exchange->stage == ANSWERED)
        send_answer(exchange->descriptor, exchange->call);
    if (exchange->unread_body)
        linger(http, exchange->descriptor);
    http->busy -= exchange->stage != AWAITING_REQUEST;
    hold_bytes(exchange, 0);
    if (exchange->stage == CALLING)
        return;
    g_clear_pointer(&exchange->call, call_free);
    exchange->stage = AWAITING_REQUEST;
    exchange->deadline_s = http->now_s + LIMIT_KEEP_ALIVE_SECONDS;
    exchange->problem.code = PROBLEM_NONE;
    exchange->body_bytes = 0;
}

/* Decoded, these two would cut a name short or split it. Left alone, they make it an invalid one. */
static size_t unescape(void *, struct MHD_Connection *, char *text) {
    return !strchr(text, '%') || strstr(text, "%00") || strcasestr(text, "%2f") ? strlen(text)
                                                                                : MHD_http_unescape(text);
}

static void on_ready(struct ev_loop *, ev_io *ready, int) {
    ((Http *)ready->data)->must_run = true;
}

Http *http_start(Services services, int listener) {
    Http *http = g_new(Http, 1);
    *http = (Http){services, .now_s = 1};
    /* Without TURBO the library would half-close an upgraded socket. */
    http->daemon = MHD_start_daemon(
        MHD_USE_EPOLL | MHD_USE_TURBO | MHD_ALLOW_SUSPEND_RESUME | MHD_USE_NO_LISTEN_SOCKET, 0, nullptr, nullptr,
        on_request, http, MHD_OPTION_CONNECTION_LIMIT, (unsigned)LIMIT_DESCRIPTORS, MHD_OPTION_CONNECTION_MEMORY_LIMIT,
        (size_t)CONNECTION_MEMORY, MHD_OPTION_NOTIFY_CONNECTION, on_connection, http, MHD_OPTION_URI_LOG_CALLBACK,
        on_request_line, http, MHD_OPTION_NOTIFY_COMPLETED, on_completed, http, MHD_OPTION_UNESCAPE_CALLBACK, unescape,
        nullptr, MHD_OPTION_SIGPIPE_HANDLED_BY_APP, 1, MHD_OPTION_END);
    if (!http->daemon)
        g_error("cannot start the HTTP server");
    ev_io_init(&http->ready, on_ready, MHD_get_daemon_info(http->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd, EV_READ);
    http->ready.data = http;
    ev_io_start(services.loop, &http->ready);
    connections_start(http, listener);
    return http;
}

int64_t http_work(Http *http) {
    int64_t now_ms = host_now_ms(http->services.host);
    if (http->must_run || (http->polled && now_ms > http->run_ms)) {
        http->run_ms = now_ms;
        http->progressed = http->polled = false;
        MHD_run(http->daemon);
        /* It has no time-outs of its own, so it names a time only when it has work left, or requests to ask about. */
        MHD_UNSIGNED_LONG_LONG wait_ms;
        http->must_run = MHD_get_timeout(http->daemon, &wait_ms) == MHD_YES && (http->progressed || !http->polled);
    }
    return http->must_run ? now_ms : http->polled ? now_ms + 1 : NEVER;
}

bool http_is_busy(const Http *http) {
    return http->busy > 0;
}

void http_stop(Http *http) {
    ev_io_stop(http->services.loop, &http->ready);
    MHD_stop_daemon(http->daemon);
    connections_stop(http);
    g_free(http);
}
