/* Links between nodes. Each carries calls one way, with their callers' own credentials, and answers back. */
#pragma once

#include "auth/auth.h"
#include "host/host.h"
#include "ws/sockets.h"

typedef struct Links Links;

Links *links_create(Sockets *sockets, Host *host, Auth *auth);
/* After the sockets have been destroyed. */
void links_destroy(Links *links);

void links_forward(Links *links, const NodeInfo *node, Call *call);
/* Closes the links to nodes that are not alive. */
void links_prune(Links *links, const Nodes *nodes);
/* The peer has shown the backend key. */
void links_adopt(Links *links, Handshake handshake);
