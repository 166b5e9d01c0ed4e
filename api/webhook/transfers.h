/* Concurrent HTTP POSTs to one URL. They run on a thread of their own, since TLS and name look-ups would hold up the
 * event loop. Call these functions on the loop's thread. */
#pragma once

#include "base/buffer.h"
#include <ev.h>
#include <glib.h>

typedef struct Transfers Transfers;

typedef struct {
    void *context;         /* as given to transfers_post */
    char *failure;         /* the caller frees it; nullptr after a 2xx response */
    int64_t retry_after_s; /* from the response's Retry-After, unchecked; 0 if it has none */
} TransferResult;

bool is_http_url(const char *url);

/* Borrows the strings. `ca_file` replaces the system's bundle of certificate authorities, unless it is nullptr. */
Transfers *transfers_create(struct ev_loop *loop, const char *url, const char *ca_file);
/* Abandons the transfers whose results were not taken, and frees their contexts. The loop must still exist. */
void transfers_destroy(Transfers *transfers, GDestroyNotify free_context);

/* Borrows `body` until the result is taken. */
void transfers_post(Transfers *transfers, GStrv headers, const Buffer *body, void *context);
/* A transfer that finishes wakes the loop. False if none has. */
bool transfers_take_result(Transfers *transfers, TransferResult *result);
/* Those whose results have not been taken. */
int transfers_count(const Transfers *transfers);
