#include "ws/dialer.h"

#include "base/log.h"
#include "ws/name_lookup.h"

constexpr double SHORTEST_PAUSE_SECONDS = 0.05;
constexpr double LONGEST_PAUSE_SECONDS = 0.5;

struct Dialer {
    ev_timer pause;
    DialerParts parts;
    char *address;
    Address peer;
    enum { PAUSING, LOOKING_UP, DIALLING, UP, STOPPING } stage;
    NameLookup *lookup;
    char **hosts; /* that the last look-up found */
    size_t tried;
    double pause_s;
    bool outage_logged;
};

static void set_up(Dialer *dialer, bool up) {
    int change = up - (dialer->stage == UP);
    dialer->parts.metrics->links_up += change;
    dialer->parts.metrics->links_down -= change;
}

static void go_on_after(Dialer *dialer, double pause_s) {
    dialer->stage = PAUSING;
    ev_timer_set(&dialer->pause, pause_s, 0);
    ev_timer_start(dialer->parts.loop, &dialer->pause);
}

/* A name may have moved, so each round begins with a look-up. */
static void start_again(Dialer *dialer, const char *cause) {
    if (!dialer->outage_logged)
        log_error("link_down", "address", dialer->address, "cause", cause);
    dialer->outage_logged = true;
    g_clear_pointer(&dialer->hosts, g_strfreev);
    dialer->pause_s = CLAMP(2 * dialer->pause_s, SHORTEST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS);
    go_on_after(dialer, dialer->pause_s);
}

static void dial_next(Dialer *dialer) {
    const DialerParts *parts = &dialer->parts;
    Address peer = {.port = dialer->peer.port};
    g_strlcpy(peer.host, dialer->hosts[dialer->tried++], sizeof peer.host);
    dialer->stage = DIALLING;
    socket_dial(parts->sockets, parts->socket, parts->kind, &peer, dialer->address, parts->credential);
}

static void take_hosts(void *context, char **hosts, const char *error) {
    Dialer *dialer = context;
    dialer->lookup = nullptr;
    dialer->hosts = hosts;
    dialer->tried = 0;
    if (hosts) {
        dial_next(dialer);
        return;
    }
    g_autofree char *cause = g_strconcat("cannot look up the name: ", error, nullptr);
    start_again(dialer, cause);
}

static void on_pause_over(struct ev_loop *loop, ev_timer *pause, int) {
    Dialer *dialer = (Dialer *)pause;
    if (dialer->hosts) {
        dial_next(dialer);
    } else if (address_parse(dialer->address, &dialer->peer)) {
        dialer->stage = LOOKING_UP;
        dialer->lookup = name_lookup_start(loop, dialer->peer.host, take_hosts, dialer);
    } else {
        start_again(dialer, "the address is not HOST:PORT");
    }
}

Dialer *dialer_start(DialerParts parts, const char *address) {
    Dialer *dialer = g_new(Dialer, 1);
    *dialer = (Dialer){.parts = parts, .address = g_strdup(address)};
    parts.metrics->links_down++;
    ev_init(&dialer->pause, on_pause_over);
    go_on_after(dialer, 0);
    return dialer;
}

void dialer_stop(Dialer *dialer) {
    bool has_socket = dialer->stage == DIALLING || dialer->stage == UP;
    set_up(dialer, false);
    dialer->parts.metrics->links_down--;
    dialer->stage = STOPPING;
    if (has_socket)
        socket_drop(dialer->parts.socket);
    ev_timer_stop(dialer->parts.loop, &dialer->pause);
    g_clear_pointer(&dialer->lookup, name_lookup_cancel);
    g_strfreev(dialer->hosts);
    g_free(dialer->address);
    g_free(dialer);
}

void dialer_opened(Dialer *dialer) {
    log_info("link_up", "address", dialer->address);
    set_up(dialer, true);
    dialer->stage = UP;
    dialer->outage_logged = false;
    dialer->pause_s = 0;
}

void dialer_closed(Dialer *dialer) {
    if (dialer->stage == STOPPING)
        return;
    bool was_up = dialer->stage == UP;
    dialer->parts.metrics->links_lost += was_up;
    set_up(dialer, false);
    if (!was_up && dialer->hosts[dialer->tried]) {
        go_on_after(dialer, 0);
        return;
    }
    const char *failure = dialer->parts.socket->failure;
    g_autofree char *cause =
        g_strconcat(was_up ? "lost: " : "cannot connect: ", failure ? failure : "the connection closed", nullptr);
    start_again(dialer, cause);
}
