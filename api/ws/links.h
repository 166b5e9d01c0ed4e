/* Links between nodes. Each carries calls one way, with their callers' own credentials, and answers back. */
#pragma once

#include "auth/auth.h"
#include "host/host.h"
#include "ws/sockets.h"

typedef struct Links Links;

Links *links_create(struct ev_loop *loop, Sockets *sockets, Host *host, Auth *auth);
/* After the host has halted, which leaves no nodes, and the sockets have been destroyed. */
void links_destroy(Links *links);

void links_forward(Links *links, const NodeInfo *node, Call *call);
/* Keeps a link to each other live node, used or not, so that a cut shows before a request needs it. */
void links_update(Links *links, const Nodes *nodes);
/* The peer has shown the backend key. */
void links_adopt(Links *links, Handshake handshake);
