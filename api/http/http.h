/* The HTTP side of the one port, on libmicrohttpd. */
#pragma once

#include "base/address.h"
#include "ws/links.h"
#include "ws/subscriber.h"

typedef struct Http Http;

/* What requests reach. All are borrowed. */
typedef struct {
    struct ev_loop *loop;
    Host *host;
    Auth *auth;
    Feeds *feeds;
    Sockets *sockets;
    Links *links; /* nullptr outside a cluster */
    size_t max_connections;
} Services;

/* A port of 0 becomes the one that the system chose. -1, and a message that the caller frees, on failure. */
int listen_on(Address *address, char **error);

/* Takes the listening socket. */
Http *http_start(Services services, int listener);
/* Sends the answers that have come. Gives the time by which it must be called again. */
int64_t http_work(Http *http);
void http_stop_accepting(Http *http);
/* Whether a request is yet to be answered. */
bool http_is_busy(const Http *http);
/* After the host has answered every call. */
void http_stop(Http *http);
