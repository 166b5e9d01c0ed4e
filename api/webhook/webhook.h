/* Delivers each match's result to the operator's URL at least once, signed as Standard Webhooks specifies. */
#pragma once

#include "match/host.h"

typedef struct Webhook Webhook;

/* nullptr, and a message that the caller frees, where the URL or the secret is unsound. */
Webhook *webhook_create(const char *url, const char *secret, char **error);
/* After the worker has stopped. */
void webhook_destroy(Webhook *webhook);

/* There is a new result in the store. */
void webhook_nudge(Webhook *webhook);
/* Never blocks. Gives the time by which it must be called again. */
int64_t webhook_work(Webhook *webhook, Host *host, Worker *worker);
