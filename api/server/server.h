/* One node: the event loop that joins the host to its sockets, its storage thread and its signals. */
#pragma once

#include "auth/keys.h"
#include "host/host.h"
#include "webhook/webhook.h"

/* All is borrowed but the listener. */
typedef struct {
    int listener;
    char *const *keys;
    const char *folder;
    char *const *pack_paths;
    Catalog *catalog;
    Store *store;
    Webhook *webhook; /* or nullptr */
    HostSettings settings;
} ServerParts;

/* Serves until SIGTERM or SIGINT. Gives nullptr, or why it could not go on, which the caller frees. */
char *server_run(ServerParts parts);
