/* The outbox: claims stored results that are due, posts them, and stores whether each must be tried again. */
#include "webhook/webhook.h"

#include "base/log.h"
#include "webhook/signature.h"
#include "webhook/transfers.h"
#include <time.h>
#include <unistd.h>

constexpr int MAX_CONCURRENT_ATTEMPTS = 32;
constexpr int CLAIM_INTERVAL_MS = 500;
constexpr int FIRST_RETRY_MS = 1000;
constexpr int MAX_RETRY_MS = 3600000;
constexpr int NO_RETRY = -1;

/* One attempt to deliver one result. */
typedef struct {
    Job settle; /* stores how it went */
    Notice notice;
    int64_t retry_ms;
} Attempt;

struct Webhook {
    Job claim;
    char *url, *ca_file;
    GBytes *signing_key;
    Transfers *transfers;
    Notices claimed; /* the storage thread's while `claiming` */
    int64_t claim_limit, next_claim_ms;
    bool claiming;
};

static bool run_settle(Job *job, Store *store) {
    const Attempt *attempt = (Attempt *)job;
    return store_settle_notice(store, attempt->notice.key, attempt->retry_ms);
}

static void free_attempt(void *attempt) {
    list_free(&((Attempt *)attempt)->notice.body);
    g_free(attempt);
}

static void finish_settle(Job *job) {
    free_attempt(job);
}

static void post(Webhook *webhook, Attempt *attempt) {
    InstanceText instance;
    instance_write(attempt->notice.key, instance);
    g_autofree char *message_id = g_strconcat("msg_", instance, nullptr);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, "Content-Type: application/json");
    signature_add_headers(webhook->signing_key, message_id, time(nullptr), &attempt->notice.body, builder);
    g_auto(GStrv) headers = g_strv_builder_end(builder);
    transfers_post(webhook->transfers, headers, &attempt->notice.body, attempt);
}

/* Exponential backoff with jitter, or the receiver's Retry-After if that is longer. Jitter only adds to the latter. */
static int64_t retry_delay_ms(int64_t attempts, int64_t retry_after_s) {
    int64_t backoff_ms = MIN((int64_t)FIRST_RETRY_MS << MIN(attempts, 20), MAX_RETRY_MS);
    int64_t asked_ms = 1000 * CLAMP(retry_after_s, 0, MAX_RETRY_MS / 1000);
    double jitter = g_random_double_range(0, 0.4);
    return (int64_t)MAX((double)backoff_ms * (0.8 + jitter), (double)asked_ms * (1 + jitter / 2));
}

static void settle_finished(Webhook *webhook, Worker *worker, Metrics *metrics) {
    for (TransferResult result; transfers_take_result(webhook->transfers, &result); g_free(result.failure)) {
        Attempt *attempt = result.context;
        if (result.failure) {
            attempt->retry_ms = retry_delay_ms(attempt->notice.attempts, result.retry_after_s);
            metrics->webhooks_failed++;
            InstanceText instance;
            instance_write(attempt->notice.key, instance);
            log_error("webhook_failed", "instance", instance, "cause", result.failure);
        } else {
            metrics->webhooks_delivered++;
        }
        worker_submit(worker, &attempt->settle);
    }
}

static bool run_claim(Job *job, Store *store) {
    Webhook *webhook = (Webhook *)job;
    return store_claim_notices(store, webhook->claim_limit, &webhook->claimed);
}

static void finish_claim(Job *job) {
    ((Webhook *)job)->claiming = false;
}

static void post_claimed(Webhook *webhook, Worker *worker) {
    list_each (notice, &webhook->claimed) {
        Attempt *attempt = g_new(Attempt, 1);
        *attempt = (Attempt){{run_settle, finish_settle}, *notice, NO_RETRY};
        if (notice->body.count > 0) {
            post(webhook, attempt);
        } else {
            log_error("notice_damaged", "effect", "a result is not sent to the webhook");
            worker_submit(worker, &attempt->settle);
        }
    }
    bool more_may_be_due = webhook->claimed.count > 0 && (int64_t)webhook->claimed.count == webhook->claim_limit;
    if (more_may_be_due)
        webhook_nudge(webhook);
    list_free(&webhook->claimed);
}

void webhook_nudge(Webhook *webhook) {
    webhook->next_claim_ms = 0;
}

int64_t webhook_work(Webhook *webhook, Host *host, Worker *worker) {
    if (!webhook->claiming)
        post_claimed(webhook, worker);
    settle_finished(webhook, worker, host_metrics(host));
    int room = MAX_CONCURRENT_ATTEMPTS - transfers_count(webhook->transfers);
    if (webhook->claiming || room <= 0 || !host_is_member(host))
        return NEVER;
    int64_t now_ms = host_now_ms(host);
    if (now_ms >= webhook->next_claim_ms) {
        webhook->claiming = true;
        webhook->claim_limit = room;
        webhook->next_claim_ms = now_ms + CLAIM_INTERVAL_MS;
        worker_submit(worker, &webhook->claim);
    }
    return webhook->next_claim_ms;
}

Webhook *webhook_create(const char *url, const char *ca_file, const char *secret, char **error) {
    if (!is_http_url(url)) {
        *error = g_strdup("--webhook: must be an http or https URL");
        return nullptr;
    }
    if (ca_file && (access(ca_file, R_OK) != 0 || g_file_test(ca_file, G_FILE_TEST_IS_DIR))) {
        *error = g_strdup_printf("--webhook-ca: %s is not a file that can be read", ca_file);
        return nullptr;
    }
    GBytes *signing_key = signing_key_decode(secret);
    if (!signing_key) {
        *error = g_strdup_printf("COMBATD_WEBHOOK_SECRET must be whsec_ and then %d bytes or more in base64, "
                                 "of the kind with + and /",
                                 SIGNING_KEY_MIN_BYTES);
        return nullptr;
    }
    Webhook *webhook = g_new(Webhook, 1);
    *webhook = (Webhook){.claim = {run_claim, finish_claim},
                         .url = g_strdup(url),
                         .ca_file = g_strdup(ca_file),
                         .signing_key = signing_key};
    return webhook;
}

void webhook_destroy(Webhook *webhook) {
    g_free(webhook->url);
    g_free(webhook->ca_file);
    g_bytes_unref(webhook->signing_key);
    g_free(webhook);
}

void webhook_start(Webhook *webhook, struct ev_loop *loop) {
    webhook->transfers = transfers_create(loop, webhook->url, webhook->ca_file);
}

void webhook_stop(Webhook *webhook) {
    transfers_destroy(g_steal_pointer(&webhook->transfers), free_attempt);
    list_each (notice, &webhook->claimed)
        list_free(&notice->body);
    list_free(&webhook->claimed);
}
