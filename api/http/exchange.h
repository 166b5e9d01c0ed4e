/* What the HTTP server's own files share. */
#pragma once

#include "http/http.h"
#include <microhttpd.h>

/* Which connections give way first when there are too many. */
typedef enum { ANONYMOUS, AUTHENTICATED, HUNG_UP, TRUST_COUNT } Trust;

struct Http {
    Services services;
    struct MHD_Daemon *daemon;
    ev_io listener, ready;
    ev_timer sweep;
    int64_t now_s;
    GQueue connections[TRUST_COUNT]; /* each oldest first */
    GQueue lingering;
    size_t busy, calling, held_bytes;
    int64_t run_ms;
    bool must_run;
    bool progressed, polled; /* in the last run: bytes moved; a request was left to be asked about again */
};

typedef struct Route Route;

/* A connection, and the request that is on it. */
typedef struct {
    Http *http;
    struct MHD_Connection *connection; /* nullptr where it has closed while the host has its call */
    int descriptor;
    GList link;
    Trust trust;
    bool used;          /* since a new connection last looked for room */
    int64_t deadline_s; /* 0 while the host has its call */
    Caller *caller;     /* of its latest request */

    enum { AWAITING_REQUEST, READING_BODY, CALLING, SUSPENDED, ANSWERED, SENDING } stage;
    const Route *route;
    Call *call;
    int64_t called_ms;
    size_t body_bytes, held_bytes;
    bool unread_body, head_only;
    Problem problem;
} Exchange;

typedef enum {
    SERVE_HEALTH,
    SERVE_READINESS,
    SERVE_ASSET,
    SERVE_PREFLIGHT,
    SERVE_METRICS,
    SERVE_LINK,
    SERVE_STREAM,
    SERVE_CALL,
} RouteHandler;

struct Route {
    const char *method, *path; /* a * in the path stands for one part, the name */
    RouteHandler handler;
    CallKind kind;                   /* a route that makes no call names one whose permissions it shares */
    bool anonymous;                  /* it needs no credential */
    const CommandType *command_type; /* where the path implies one */
    size_t large_body;               /* its limit, if that is not LIMIT_COMMAND_BYTES */
    const char *const *query;        /* the names that it takes */
};

/* routes.c: fills `route`, and `call` or `problem`, from the request's head. */
void route_request(Exchange *exchange, const char *method, const char *path);
/* The caller frees it. */
char *methods_at(const char *path);
const char *header_of(const Exchange *exchange, const char *name);
/* Checks an upgrade. `handshake->protocol` points into `protocol`. */
bool read_handshake(const Exchange *exchange, Handshake *handshake, Id protocol, Problem *problem);

/* answers.c */
enum MHD_Result answer_call(Exchange *exchange);
enum MHD_Result answer_problem(Exchange *exchange, const char *path);
enum MHD_Result answer_locally(Exchange *exchange, const char *path);
/* For where the library cannot answer. The connection must then close. */
void send_answer(int descriptor, const Call *call);
void send_refusal(int descriptor, const Problem *problem);

/* pieces.c: takes the exchange's call, whose answer is the first piece of several. */
struct MHD_Response *response_in_pieces(Exchange *exchange);

/* metrics.c */
void metrics_write(Buffer *out, const Metrics *metrics, bool ready);

/* connections.c */
void connections_start(Http *http, int listener);
void connections_stop(Http *http);
void on_connection(void *http, struct MHD_Connection *connection, void **exchange,
                   enum MHD_ConnectionNotificationCode code);
void connection_mark_authenticated(Exchange *exchange);
/* Once neither the library nor the host has it. */
void exchange_free(Exchange *exchange);
/* Reads on for a moment before closing, since closing on unread bytes would destroy the answer. */
void linger(Http *http, int descriptor);
