#include "webhook/webhook.h"

#include "base/log.h"
#include <curl/curl.h>
#include <time.h>

constexpr int AT_ONCE = 32;
constexpr int LOOK_MS = 500;
constexpr int TRANSFER_POLL_MS = 5;
constexpr int FIRST_RETRY_MS = 1000;
constexpr int LAST_RETRY_MS = 3600000;
constexpr int SHORTEST_KEY = 24;

typedef struct {
    Job job; /* settles it, once the transfer is over */
    Notice notice;
    CURL *transfer;
    struct curl_slist *headers;
    int64_t retry_ms;
} Posting;

struct Webhook {
    Job claim;
    char *url;
    guchar *key;
    size_t key_length;
    CURLM *transfers;
    GPtrArray *postings;
    Notices claimed;
    int64_t wanted, look_ms, poll_ms;
    bool claiming;
};

static size_t ignore_answer(char *, size_t size, size_t count, void *) {
    return size * count;
}

G_GNUC_PRINTF(2, 3) static void add_header(Posting *posting, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    posting->headers = curl_slist_append(posting->headers, line);
}

static void sign(const Webhook *webhook, Posting *posting) {
    InstanceText instance;
    instance_write(posting->notice.key, instance);
    long now = time(nullptr);
    g_autofree char *prefix = g_strdup_printf("msg_%s.%ld.", instance, now);
    GHmac *hmac = g_hmac_new(G_CHECKSUM_SHA256, webhook->key, webhook->key_length);
    g_hmac_update(hmac, (const guchar *)prefix, -1);
    g_hmac_update(hmac, (const guchar *)posting->notice.body.items, (gssize)posting->notice.body.count);
    guint8 digest[32];
    g_hmac_get_digest(hmac, digest, &(gsize){sizeof digest});
    g_hmac_unref(hmac);
    g_autofree char *signature = g_base64_encode(digest, sizeof digest);
    add_header(posting, "webhook-id: msg_%s", instance);
    add_header(posting, "webhook-timestamp: %ld", now);
    add_header(posting, "webhook-signature: v1,%s", signature);
}

static void start(Webhook *webhook, Posting *posting) {
    CURL *transfer = posting->transfer = curl_easy_init();
    add_header(posting, "Content-Type: application/json");
    add_header(posting, "Expect:");
    sign(webhook, posting);
    curl_easy_setopt(transfer, CURLOPT_URL, webhook->url);
    curl_easy_setopt(transfer, CURLOPT_HTTPHEADER, posting->headers);
    curl_easy_setopt(transfer, CURLOPT_USERAGENT, "combatd");
    curl_easy_setopt(transfer, CURLOPT_POSTFIELDSIZE, (long)posting->notice.body.count);
    curl_easy_setopt(transfer, CURLOPT_POSTFIELDS, posting->notice.body.items);
    curl_easy_setopt(transfer, CURLOPT_WRITEFUNCTION, ignore_answer);
    curl_easy_setopt(transfer, CURLOPT_TIMEOUT, (long)LIMIT_WEBHOOK_SECONDS);
    curl_easy_setopt(transfer, CURLOPT_NOSIGNAL, 1L);
    /* Otherwise giving up on a slow name lookup waits for it, and holds up every match. */
    curl_easy_setopt(transfer, CURLOPT_QUICK_EXIT, 1L);
    curl_easy_setopt(transfer, CURLOPT_PRIVATE, posting);
    curl_multi_add_handle(webhook->transfers, transfer);
    g_ptr_array_add(webhook->postings, posting);
}

static void end_transfer(Webhook *webhook, Posting *posting) {
    curl_multi_remove_handle(webhook->transfers, posting->transfer);
    curl_easy_cleanup(posting->transfer);
    curl_slist_free_all(posting->headers);
    list_free(&posting->notice.body);
    g_ptr_array_remove_fast(webhook->postings, posting);
}

static bool run_settling(Job *job, Store *store) {
    return store_settle_notice(store, ((Posting *)job)->notice.key, ((Posting *)job)->retry_ms);
}

static void free_job(Job *job) {
    g_free(job);
}

static void finish(Webhook *webhook, Posting *posting, CURLcode outcome, Metrics *metrics) {
    long status = 0;
    curl_easy_getinfo(posting->transfer, CURLINFO_RESPONSE_CODE, &status);
    if (outcome == CURLE_OK && status / 100 == 2) {
        metrics->webhooks_delivered++;
    } else {
        int64_t wait_ms = MIN((int64_t)FIRST_RETRY_MS << MIN(posting->notice.attempts, 20), LAST_RETRY_MS);
        posting->retry_ms = (int64_t)((double)wait_ms * g_random_double_range(0.8, 1.2));
        metrics->webhooks_failed++;
        InstanceText instance;
        instance_write(posting->notice.key, instance);
        g_autofree char *cause =
            outcome ? g_strdup(curl_easy_strerror(outcome)) : g_strdup_printf("status %ld", status);
        log_error("webhook_failed", "instance", instance, "cause", cause);
    }
    end_transfer(webhook, posting);
}

static bool run_claim(Job *job, Store *store) {
    Webhook *webhook = (Webhook *)job;
    return store_claim_notices(store, webhook->wanted, &webhook->claimed);
}

static void finish_claim(Job *job) {
    ((Webhook *)job)->claiming = false;
}

static void start_claimed(Webhook *webhook, Worker *worker) {
    list_each (notice, &webhook->claimed) {
        Posting *posting = g_new(Posting, 1);
        *posting = (Posting){{run_settling, free_job}, *notice, .retry_ms = -1};
        if (notice->body.count > 0) {
            start(webhook, posting);
        } else {
            log_error("notice_damaged", "effect", "a result is not sent to the webhook");
            list_free(&notice->body);
            worker_submit(worker, &posting->job);
        }
    }
    if (webhook->claimed.count > 0 && (int64_t)webhook->claimed.count == webhook->wanted)
        webhook_nudge(webhook);
    list_free(&webhook->claimed);
}

void webhook_nudge(Webhook *webhook) {
    webhook->look_ms = 0;
}

int64_t webhook_work(Webhook *webhook, Host *host, Worker *worker) {
    int64_t now_ms = host_now_ms(host);
    if (!webhook->claiming)
        start_claimed(webhook, worker);
    if (webhook->postings->len > 0 && now_ms >= webhook->poll_ms) {
        webhook->poll_ms = now_ms + TRANSFER_POLL_MS;
        curl_multi_perform(webhook->transfers, &(int){});
    }
    for (CURLMsg *message; (message = curl_multi_info_read(webhook->transfers, &(int){}));) {
        Posting *posting;
        curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &posting);
        finish(webhook, posting, message->data.result, host_metrics(host));
        worker_submit(worker, &posting->job);
    }
    bool may_look = !webhook->claiming && webhook->postings->len < AT_ONCE && host_is_member(host);
    if (may_look && now_ms >= webhook->look_ms) {
        webhook->claiming = true;
        webhook->wanted = AT_ONCE - webhook->postings->len;
        webhook->look_ms = now_ms + LOOK_MS;
        worker_submit(worker, &webhook->claim);
    }
    return webhook->postings->len > 0 ? webhook->poll_ms : may_look ? webhook->look_ms : NEVER;
}

/* A URL that libcurl refuses would fail every attempt. It is too lenient alone: "http:///results" would name a host. */
static bool is_http_url(const char *url) {
    CURLU *parsed = curl_url();
    bool sound = curl_url_set(parsed, CURLUPART_URL, url, 0) == CURLUE_OK;
    curl_url_cleanup(parsed);
    return sound && g_regex_match_simple("^https?://[^/]", url, G_REGEX_CASELESS, 0);
}

Webhook *webhook_create(const char *url, const char *secret, char **error) {
    size_t key_length = 0;
    g_autofree guchar *key =
        g_base64_decode(secret + (g_str_has_prefix(secret, "whsec_") ? strlen("whsec_") : 0), &key_length);
    if (!is_http_url(url)) {
        *error = g_strdup("--webhook: must be an http or https URL");
        return nullptr;
    }
    if (key_length < SHORTEST_KEY) {
        *error =
            g_strdup_printf("COMBATD_WEBHOOK_SECRET must be whsec_ and then %d bytes or more in base64", SHORTEST_KEY);
        return nullptr;
    }
    curl_global_init(CURL_GLOBAL_DEFAULT);
    Webhook *webhook = g_new(Webhook, 1);
    *webhook = (Webhook){{run_claim, finish_claim}, g_strdup(url),    g_steal_pointer(&key), key_length,
                         curl_multi_init(),         g_ptr_array_new()};
    return webhook;
}

void webhook_destroy(Webhook *webhook) {
    while (webhook->postings->len > 0) {
        g_autofree Posting *posting = webhook->postings->pdata[0];
        end_transfer(webhook, posting);
    }
    list_each (notice, &webhook->claimed)
        list_free(&notice->body);
    list_free(&webhook->claimed);
    g_ptr_array_unref(webhook->postings);
    curl_multi_cleanup(webhook->transfers);
    curl_global_cleanup();
    g_free(webhook->url);
    g_free(webhook->key);
    g_free(webhook);
}
