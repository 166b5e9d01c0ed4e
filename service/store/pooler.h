/* Finds a pooler that lends one server session to several clients in turn. A node needs its session to itself: its
 * prepared statements and settings live there, and other nodes end it by name. */
#pragma once

#include <libpq-fe.h>

typedef enum { SESSION_OWN, SESSION_SHARED, SESSION_UNANSWERED } SessionKind;

/* Of a new connection. Behind any pooler, it briefly opens a second one with `connect`. */
SessionKind pooler_probe(PGconn *connection, PGconn *(*connect)(void *context), void *context);
