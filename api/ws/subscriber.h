/* A client's stream on a WebSocket. */
#pragma once

#include "streams/stream.h"
#include "ws/sockets.h"

void subscriber_adopt(Sockets *sockets, Feeds *feeds, const Call *admission, Handshake handshake);
/* Tells every subscriber that the service is restarting. */
void subscribers_close_for_restart(Sockets *sockets);
