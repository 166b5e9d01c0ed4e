/* Looks at every socket once a second: pings it in its turn, and drops the dead and the stalled. */
#pragma once

#include "ws/sockets.h"

typedef struct {
    GQueue sockets;
    /* Counted, not read, so that a pause of this process is not taken for its peers' silence. */
    int64_t now_s;
    int64_t added;
    size_t unchecked; /* in this second */
    ev_timer second, sweep;
} Heartbeat;

void heartbeat_start(Heartbeat *heartbeat, struct ev_loop *loop);
void heartbeat_stop(Heartbeat *heartbeat, struct ev_loop *loop);
void heartbeat_add(Heartbeat *heartbeat, Socket *socket);
void heartbeat_remove(Heartbeat *heartbeat, Socket *socket);
