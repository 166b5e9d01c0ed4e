/* Keeps a socket open to another node: looks its name up, dials each address in turn, and starts again after a pause.
 * It logs each outage once, however many attempts it takes. */
#pragma once

#include "runtime/metrics.h"
#include "ws/sockets.h"

typedef struct Dialer Dialer;

/* All are borrowed. */
typedef struct {
    struct ev_loop *loop;
    Sockets *sockets;
    Socket *socket;
    const SocketKind *kind;
    const char *credential;
    Metrics *metrics;
} DialerParts;

Dialer *dialer_start(DialerParts parts, const char *address);
/* Drops the socket, which is no outage. */
void dialer_stop(Dialer *dialer);

/* The socket's kind passes these on. */
void dialer_opened(Dialer *dialer);
void dialer_closed(Dialer *dialer);
