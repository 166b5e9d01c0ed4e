#include "ws/heartbeat.h"

#include "base/limits.h"

constexpr int PING_SECONDS = 20;
constexpr int LINK_PING_SECONDS = 1;
/* Silence is noticed up to a second late, and the calls on a link must still be answered in their time. */
constexpr int LINK_SILENCE_SECONDS = LIMIT_ROUTING_MS / 1000 - 1;
constexpr int CHECKED_AT_ONCE = 128;
constexpr double SWEEP_PAUSE_SECONDS = 0.005;

static void check(Socket *socket, int64_t now_s) {
    bool is_link = socket->kind->is_link;
    bool silent = now_s - socket->heard_s > (is_link ? LINK_SILENCE_SECONDS : LIMIT_SILENCE_SECONDS);
    if (silent || !socket->kind->check(socket, socket->waiting_s ? now_s - socket->waiting_s : 0)) {
        socket->failure = silent ? "the peer is silent" : "the peer has stopped reading";
        socket_drop(socket);
        return;
    }
    if (now_s - socket->pinged_s >= (is_link ? LINK_PING_SECONDS : PING_SECONDS)) {
        socket->pinged_s = now_s;
        socket->wants_ping = true;
        socket_wake(socket);
    }
}

/* A few at a time, so that many idle sockets hold up no busy one. */
static void on_sweep(struct ev_loop *loop, ev_timer *timer, int) {
    Heartbeat *heartbeat = timer->data;
    size_t count = MIN(heartbeat->unchecked, CHECKED_AT_ONCE);
    for (heartbeat->unchecked -= count; count > 0 && heartbeat->sockets.length > 0; count--) {
        GList *link = g_queue_pop_head_link(&heartbeat->sockets);
        g_queue_push_tail_link(&heartbeat->sockets, link);
        check(link->data, heartbeat->now_s);
    }
    if (heartbeat->unchecked == 0)
        ev_timer_stop(loop, timer);
}

static void on_second(struct ev_loop *loop, ev_timer *timer, int) {
    Heartbeat *heartbeat = timer->data;
    heartbeat->now_s++;
    heartbeat->unchecked = heartbeat->sockets.length;
    /* The sweep ends within half a second, however many there are. */
    heartbeat->sweep.repeat = MIN(SWEEP_PAUSE_SECONDS, 0.5 * CHECKED_AT_ONCE / (double)MAX(heartbeat->unchecked, 1));
    ev_timer_again(loop, &heartbeat->sweep);
}

void heartbeat_start(Heartbeat *heartbeat, struct ev_loop *loop) {
    *heartbeat = (Heartbeat){.now_s = 1};
    ev_timer_init(&heartbeat->second, on_second, 1, 1);
    ev_init(&heartbeat->sweep, on_sweep);
    heartbeat->second.data = heartbeat->sweep.data = heartbeat;
    ev_timer_start(loop, &heartbeat->second);
}

void heartbeat_stop(Heartbeat *heartbeat, struct ev_loop *loop) {
    ev_timer_stop(loop, &heartbeat->second);
    ev_timer_stop(loop, &heartbeat->sweep);
}

void heartbeat_add(Heartbeat *heartbeat, Socket *socket) {
    socket->heard_s = heartbeat->now_s;
    /* Those that open together must not all be pinged together. */
    socket->pinged_s = heartbeat->now_s - heartbeat->added++ % (PING_SECONDS / 2);
    socket->link = (GList){socket};
    g_queue_push_tail_link(&heartbeat->sockets, &socket->link);
}

void heartbeat_remove(Heartbeat *heartbeat, Socket *socket) {
    g_queue_unlink(&heartbeat->sockets, &socket->link);
}
