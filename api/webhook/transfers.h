/* Concurrent HTTP POSTs on the event loop, by libcurl's socket interface. */
#pragma once

#include "base/buffer.h"
#include <ev.h>
#include <glib.h>

typedef struct Transfers Transfers;

typedef struct {
    void *context; /* as given to transfers_post */
    char *failure; /* the caller frees it; nullptr after a 2xx response */
} TransferResult;

bool is_http_url(const char *url);

Transfers *transfers_create(struct ev_loop *loop);
/* Abandons the transfers whose results were not taken, and frees their contexts. The loop must still exist. */
void transfers_destroy(Transfers *transfers, GDestroyNotify free_context);

/* Borrows `body` until the result is taken. */
void transfers_post(Transfers *transfers, const char *url, GStrv headers, const Buffer *body, void *context);
/* Transfers finish while the loop runs. False if none has. */
bool transfers_take_result(Transfers *transfers, TransferResult *result);
/* Those whose results have not been taken. */
int transfers_count(const Transfers *transfers);
