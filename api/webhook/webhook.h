/* Delivers each match's result to the operator's URL at least once, signed as Standard Webhooks specifies. */
#pragma once

#include "host/host.h"
#include <ev.h>

typedef struct Webhook Webhook;

/* nullptr, and a message that the caller frees, if the URL or the secret is invalid. */
Webhook *webhook_create(const char *url, const char *secret, char **error);
void webhook_destroy(Webhook *webhook);

void webhook_start(Webhook *webhook, struct ev_loop *loop);
/* After the worker has stopped, and before the loop is destroyed. Undelivered results stay in the store. */
void webhook_stop(Webhook *webhook);

/* There is a new result in the store. */
void webhook_nudge(Webhook *webhook);
/* Call it after each turn of the loop. Never blocks. Gives the time by which it must be called again. */
int64_t webhook_work(Webhook *webhook, Host *host, Worker *worker);
