/* Delivers each match's result to the operator's URL at least once, signed as Standard Webhooks specifies. */
#pragma once

#include "host/host.h"
#include <ev.h>

typedef struct Webhook Webhook;

/* `ca_file` may be nullptr, for the system's certificate authorities. Gives nullptr, and a message that the caller
 * frees, if a setting is invalid. */
Webhook *webhook_create(const char *url, const char *ca_file, const char *secret, char **error);
void webhook_destroy(Webhook *webhook);

void webhook_start(Webhook *webhook, struct ev_loop *loop);
/* After the worker has stopped, and before the loop is destroyed. Undelivered results stay in the store. */
void webhook_stop(Webhook *webhook);

/* There is a new result in the store. */
void webhook_nudge(Webhook *webhook);
/* Call it after each turn of the loop. Never blocks. Gives the time by which it must be called again. */
int64_t webhook_work(Webhook *webhook, Host *host, Worker *worker);
