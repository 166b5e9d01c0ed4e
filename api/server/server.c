#include "server/server.h"

#include "base/log.h"
#include "http/http.h"
#include "server/backup_socket.h"
#include "server/crashes.h"
#include <stdlib.h>
#include <sys/resource.h>

/* For the store, the webhook, lingering connections and those being hung up on. */
constexpr int SPARE_DESCRIPTORS = 160;
constexpr int ROUNDS_BEFORE_POLLING = 3;
/* A node that has left still forwards, while the balancer learns that it is not ready. */
constexpr int FORWARD_AFTER_LEAVING_MS = 1500;
constexpr int CLOSING_MS = 1000;
constexpr int LEAVING_MS = 10000;
constexpr int TOKEN_SWEEP_SECONDS = 30;

typedef struct {
    ServerParts parts;
    Services services;
    Http *http;
    Worker *worker, *compiler;
    BackupListener *backups; /* or nullptr */
    ev_async stored;
    ev_timer due, token_sweep;
    ev_check woken;
    ev_signal signals[3];
    enum { SERVING, LEAVING, FORWARDING, CLOSING, STOPPED } stage;
    int64_t stage_ends_ms;
} Server;

static int64_t read_clock(void *) {
    return g_get_monotonic_time();
}

static int64_t read_wall_clock(void *) {
    return g_get_real_time() / 1000;
}

static uint64_t draw_secure(void *) {
    uint64_t value;
    arc4random_buf(&value, sizeof value);
    return value;
}

static void submit(void *context, Job *job) {
    Server *server = context;
    worker_submit(job->computes ? server->compiler : server->worker, job);
}

static void mint(void *server, const Caller *claims, int64_t seconds, Buffer *out) {
    buffer_put(out, "\"");
    token_mint(((Server *)server)->parts.keys[KEY_SECRET], claims, seconds, out);
    buffer_put(out, "\"");
}

static void forward(void *server, const NodeInfo *node, Call *call) {
    links_forward(((Server *)server)->services.links, node, call);
}

static void nodes_changed(void *server, const Nodes *nodes) {
    const Services *services = &((Server *)server)->services;
    links_update(services->links, nodes);
    feeds_note_nodes(services->feeds, nodes);
}

static void notice_stored(void *server) {
    webhook_nudge(((Server *)server)->parts.webhook);
}

static void wake_loop(void *context) {
    Server *server = context;
    ev_async_send(server->services.loop, &server->stored);
}

static void on_stored(struct ev_loop *, ev_async *watcher, int) {
    Server *server = watcher->data;
    worker_collect(server->worker);
    worker_collect(server->compiler);
}

static void on_due(struct ev_loop *, ev_timer *, int) {}

static void on_token_sweep(struct ev_loop *, ev_timer *watcher, int) {
    auth_sweep(watcher->data);
}

static void enter(Server *server, int stage, int64_t duration_ms) {
    server->stage = stage;
    server->stage_ends_ms = host_now_ms(server->services.host) + duration_ms;
}

static void on_signal(struct ev_loop *, ev_signal *watcher, int) {
    Server *server = watcher->data;
    if (watcher->signum == SIGHUP) {
        host_reload_packs(server->services.host, server->parts.pack_paths);
    } else if (server->stage == SERVING) {
        log_info("stopping");
        host_leave(server->services.host);
        enter(server, LEAVING, LEAVING_MS);
    }
}

static void move_towards_stopping(Server *server) {
    Host *host = server->services.host;
    if (server->stage == SERVING && host_fatal_error(host))
        server->stage = STOPPED;
    if (server->stage == LEAVING && (host_has_left(host) || host_now_ms(host) >= server->stage_ends_ms))
        enter(server, FORWARDING, server->parts.settings.clustered ? FORWARD_AFTER_LEAVING_MS : 0);
    if (server->stage == FORWARDING && host_now_ms(host) >= server->stage_ends_ms) {
        http_stop_accepting(server->http);
        enter(server, CLOSING, CLOSING_MS);
    }
    if (server->stage != CLOSING)
        return;
    subscribers_close_for_restart(server->services.sockets);
    if ((!http_is_busy(server->http) && host_metrics(host)->streams == 0) || host_now_ms(host) >= server->stage_ends_ms)
        server->stage = STOPPED;
}

/* Each part may give the others work. Gives the time until which the loop may sleep. */
static int64_t work(Server *server) {
    const Services *services = &server->services;
    for (int round = 0; round < ROUNDS_BEFORE_POLLING; round++) {
        int64_t host_ms = host_work(services->host);
        int64_t feeds_ms = feeds_work(services->feeds);
        int64_t http_ms = http_work(server->http);
        move_towards_stopping(server);
        bool more = sockets_flush(services->sockets);
        int64_t due_ms =
            server->parts.webhook ? webhook_work(server->parts.webhook, services->host, server->worker) : NEVER;
        due_ms = MIN(MIN(due_ms, server->stage == SERVING ? NEVER : server->stage_ends_ms), MIN(host_ms, feeds_ms));
        due_ms = MIN(due_ms, http_ms);
        if (!more && !host_has_work(services->host) && due_ms > host_now_ms(services->host))
            return due_ms;
    }
    return 0;
}

static void on_woken(struct ev_loop *, ev_check *watcher, int) {
    host_begin_turn(((Server *)watcher->data)->services.host);
}

static void end_turn(Host *host, bool may_rest) {
    int64_t rest_us = load_poll_interval_us(host_load(host)) - host_end_turn(host);
    if (may_rest && rest_us > 0)
        g_usleep((gulong)rest_us);
}

static void run_loop(Server *server) {
    struct ev_loop *loop = server->services.loop;
    host_begin_turn(server->services.host);
    for (int64_t due_ms, armed_ms = 0; due_ms = work(server), server->stage != STOPPED;) {
        end_turn(server->services.host, due_ms > 0);
        if (due_ms && (due_ms != armed_ms || !ev_is_active(&server->due))) {
            ev_now_update(loop);
            ev_timer_stop(loop, &server->due);
            ev_timer_set(&server->due, (double)(due_ms * 1000 - g_get_monotonic_time()) / 1e6, 0);
            ev_timer_start(loop, &server->due);
            armed_ms = due_ms;
        }
        ev_run(loop, due_ms ? EVRUN_ONCE : EVRUN_NOWAIT);
    }
}

static size_t raise_descriptor_limit() {
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = MIN(limit.rlim_max, LIMIT_DESCRIPTORS);
    setrlimit(RLIMIT_NOFILE, &limit);
    return limit.rlim_cur - MIN(SPARE_DESCRIPTORS, limit.rlim_cur / 2);
}

static void start_watchers(Server *server) {
    static const int SIGNALS[] = {SIGTERM, SIGINT, SIGHUP};
    struct ev_loop *loop = server->services.loop;
    /* A closed socket and a full file are errors to handle, not reasons to die. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    for (size_t i = 0; i < G_N_ELEMENTS(SIGNALS); i++) {
        ev_signal_init(&server->signals[i], on_signal, SIGNALS[i]);
        server->signals[i].data = server;
        ev_signal_start(loop, &server->signals[i]);
    }
    ev_async_init(&server->stored, on_stored);
    ev_init(&server->due, on_due);
    ev_timer_init(&server->token_sweep, on_token_sweep, TOKEN_SWEEP_SECONDS, TOKEN_SWEEP_SECONDS);
    server->token_sweep.data = server->services.auth;
    ev_timer_start(loop, &server->token_sweep);
    ev_check_init(&server->woken, on_woken);
    ev_set_priority(&server->woken, EV_MAXPRI);
    server->stored.data = server->woken.data = server;
    ev_check_start(loop, &server->woken);
    ev_async_start(loop, &server->stored);
}

static void stop(Server *server) {
    Services *services = &server->services;
    crashes_watch(nullptr, nullptr);
    host_halt(services->host);
    sockets_destroy(services->sockets);
    g_clear_pointer(&server->backups, backup_listener_stop);
    worker_stop(server->compiler);
    worker_stop(server->worker);
    host_halt(services->host);
    http_stop(server->http);
    host_destroy(services->host);
    feeds_destroy(services->feeds);
    if (services->links)
        links_destroy(services->links);
    if (server->parts.webhook)
        webhook_stop(server->parts.webhook);
    auth_destroy(services->auth);
    ev_loop_destroy(services->loop);
}

char *server_run(ServerParts parts) {
    Server server = {parts, {ev_loop_new(EVBACKEND_EPOLL), .max_connections = raise_descriptor_limit()}};
    Services *services = &server.services;
    if (!services->loop || !(services->sockets = sockets_create(services->loop)))
        return g_strdup("cannot start libwebsockets on libev; is libwebsockets-evlib-ev installed?");
    bool clustered = parts.settings.clustered;
    parts.settings.crashed = crashes_take(parts.folder);
    services->host = host_create((HostPorts){{&server, read_clock, draw_secure, submit, read_wall_clock},
                                             mint,
                                             clustered ? forward : nullptr,
                                             clustered ? nodes_changed : nullptr,
                                             parts.webhook ? notice_stored : nullptr},
                                 parts.settings, parts.catalog);
    services->auth = auth_create(parts.keys);
    services->feeds = feeds_create(services->host);
    services->links =
        clustered ? links_create(services->loop, services->sockets, services->host, services->auth) : nullptr;
    start_watchers(&server);
    if (parts.webhook)
        webhook_start(parts.webhook, services->loop);
    server.worker = worker_start(parts.store, wake_loop, &server);
    server.compiler = worker_start(nullptr, wake_loop, &server);
    if (!clustered)
        server.backups = backup_listener_start(services->loop, server.worker, parts.folder, parts.keys);
    server.http = http_start(*services, parts.listener);
    crashes_watch(parts.folder, services->host);

    run_loop(&server);

    char *cause = g_strdup(host_fatal_error(services->host));
    stop(&server);
    list_free(&parts.settings.crashed);
    return cause;
}
