#include "webhook/transfers.h"

#include "base/limits.h"
#include <curl/curl.h>
#include <pthread.h>

/* How long a change to the bundle of certificate authorities may go unnoticed. */
constexpr long CA_CACHE_SECONDS = 600;

/* The thread's, from when it is posted until it has finished. */
typedef struct {
    struct curl_slist *headers;
    const Buffer *body;
    TransferResult result;
    CURL *easy; /* while it runs */
} Transfer;

struct Transfers {
    struct ev_loop *loop;
    const char *url, *ca_file;
    GPtrArray *active;    /* of Transfer; the loop's */
    pthread_mutex_t lock; /* of the queues; ThreadSanitizer does not understand GLib's */
    GQueue posted, finished;
    ev_async wake_loop;
    pthread_t thread;
    CURLM *multi; /* the thread's, but for curl_multi_wakeup */
    _Atomic bool stopping;
};

/* A URL that libcurl refuses would fail every attempt. It is too lenient alone: "http:///results" would name a host. */
bool is_http_url(const char *url) {
    CURLU *parsed = curl_url();
    bool valid = curl_url_set(parsed, CURLUPART_URL, url, 0) == CURLUE_OK;
    curl_url_cleanup(parsed);
    return valid && g_regex_match_simple("^https?://[^/]", url, G_REGEX_CASELESS, 0);
}

static void push(Transfers *transfers, GQueue *queue, Transfer *transfer) {
    pthread_mutex_lock(&transfers->lock);
    g_queue_push_tail(queue, transfer);
    pthread_mutex_unlock(&transfers->lock);
}

static Transfer *pop(Transfers *transfers, GQueue *queue) {
    pthread_mutex_lock(&transfers->lock);
    Transfer *transfer = g_queue_pop_head(queue);
    pthread_mutex_unlock(&transfers->lock);
    return transfer;
}

static size_t discard_response(char *, size_t size, size_t count, void *) {
    return size * count;
}

static void start_transfer(Transfers *transfers, Transfer *transfer) {
    CURL *easy = transfer->easy = curl_easy_init();
    curl_easy_setopt(easy, CURLOPT_URL, transfers->url);
    curl_easy_setopt(easy, CURLOPT_HTTPHEADER, transfer->headers);
    curl_easy_setopt(easy, CURLOPT_USERAGENT, "combatd");
    curl_easy_setopt(easy, CURLOPT_POSTFIELDSIZE, (long)transfer->body->count);
    curl_easy_setopt(easy, CURLOPT_POSTFIELDS, transfer->body->items);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, discard_response);
    curl_easy_setopt(easy, CURLOPT_TIMEOUT, (long)LIMIT_WEBHOOK_SECONDS);
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    /* Otherwise http_proxy and its like, set for other programs, would reroute results. */
    curl_easy_setopt(easy, CURLOPT_PROXY, "");
    /* Given a folder of certificates too, as it is on Debian, libcurl parses the bundle for every connection. */
    curl_easy_setopt(easy, CURLOPT_CAPATH, (char *)nullptr);
    curl_easy_setopt(easy, CURLOPT_CA_CACHE_TIMEOUT, CA_CACHE_SECONDS);
    if (transfers->ca_file)
        curl_easy_setopt(easy, CURLOPT_CAINFO, transfers->ca_file);
    /* Otherwise giving up on a slow name look-up waits for it, and holds up the other transfers or a stop. */
    curl_easy_setopt(easy, CURLOPT_QUICK_EXIT, 1L);
    curl_easy_setopt(easy, CURLOPT_PRIVATE, transfer);
    curl_multi_add_handle(transfers->multi, easy);
}

static void stop_transfer(Transfers *transfers, Transfer *transfer) {
    curl_multi_remove_handle(transfers->multi, transfer->easy);
    g_clear_pointer(&transfer->easy, curl_easy_cleanup);
}

static char *describe_failure(CURL *easy, CURLcode outcome) {
    if (outcome != CURLE_OK)
        return g_strdup(curl_easy_strerror(outcome));
    long status = 0;
    curl_easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &status);
    return status / 100 == 2 ? nullptr : g_strdup_printf("status %ld", status);
}

static void finish_transfer(Transfers *transfers, CURL *easy, CURLcode outcome) {
    Transfer *transfer;
    curl_off_t retry_after_s = 0;
    curl_easy_getinfo(easy, CURLINFO_PRIVATE, &transfer);
    curl_easy_getinfo(easy, CURLINFO_RETRY_AFTER, &retry_after_s);
    transfer->result.failure = describe_failure(easy, outcome);
    transfer->result.retry_after_s = retry_after_s;
    stop_transfer(transfers, transfer);
    push(transfers, &transfers->finished, transfer);
    ev_async_send(transfers->loop, &transfers->wake_loop);
}

static void *run_transfers(void *context) {
    Transfers *transfers = context;
    while (!transfers->stopping) {
        for (Transfer *transfer; (transfer = pop(transfers, &transfers->posted));)
            start_transfer(transfers, transfer);
        curl_multi_perform(transfers->multi, &(int){});
        for (const CURLMsg *message; (message = curl_multi_info_read(transfers->multi, &(int){}));)
            finish_transfer(transfers, message->easy_handle, message->data.result);
        curl_multi_poll(transfers->multi, nullptr, 0, INT_MAX, nullptr);
    }
    return nullptr;
}

/* The owner takes results after each turn of the loop, so a turn is all that is needed. */
static void on_woken(struct ev_loop *, ev_async *, int) {}

Transfers *transfers_create(struct ev_loop *loop, const char *url, const char *ca_file) {
    curl_global_init(CURL_GLOBAL_DEFAULT);
    Transfers *transfers = g_new(Transfers, 1);
    *transfers = (Transfers){.loop = loop,
                             .url = url,
                             .ca_file = ca_file,
                             .active = g_ptr_array_new(),
                             .lock = PTHREAD_MUTEX_INITIALIZER,
                             .multi = curl_multi_init()};
    ev_async_init(&transfers->wake_loop, on_woken);
    ev_async_start(loop, &transfers->wake_loop);
    if (pthread_create(&transfers->thread, nullptr, run_transfers, transfers) != 0)
        g_error("cannot start the webhook's thread");
    return transfers;
}

/* Gives the transfer's result. */
static TransferResult remove_transfer(Transfers *transfers, Transfer *transfer) {
    TransferResult result = transfer->result;
    curl_slist_free_all(transfer->headers);
    g_ptr_array_remove_fast(transfers->active, transfer);
    g_free(transfer);
    return result;
}

void transfers_destroy(Transfers *transfers, GDestroyNotify free_context) {
    transfers->stopping = true;
    curl_multi_wakeup(transfers->multi);
    pthread_join(transfers->thread, nullptr);
    while (transfers->active->len > 0) {
        Transfer *transfer = transfers->active->pdata[0];
        if (transfer->easy)
            stop_transfer(transfers, transfer);
        TransferResult result = remove_transfer(transfers, transfer);
        g_free(result.failure);
        free_context(result.context);
    }
    curl_multi_cleanup(transfers->multi);
    ev_async_stop(transfers->loop, &transfers->wake_loop);
    g_queue_clear(&transfers->posted);
    g_queue_clear(&transfers->finished);
    g_ptr_array_unref(transfers->active);
    g_free(transfers);
    curl_global_cleanup();
}

void transfers_post(Transfers *transfers, GStrv headers, const Buffer *body, void *context) {
    Transfer *transfer = g_new(Transfer, 1);
    /* An empty Expect keeps libcurl from waiting for a 100 Continue. */
    *transfer = (Transfer){curl_slist_append(nullptr, "Expect:"), body, .result.context = context};
    for (; *headers; headers++)
        transfer->headers = curl_slist_append(transfer->headers, *headers);
    g_ptr_array_add(transfers->active, transfer);
    push(transfers, &transfers->posted, transfer);
    curl_multi_wakeup(transfers->multi);
}

bool transfers_take_result(Transfers *transfers, TransferResult *result) {
    Transfer *transfer = pop(transfers, &transfers->finished);
    if (transfer)
        *result = remove_transfer(transfers, transfer);
    return transfer != nullptr;
}

int transfers_count(const Transfers *transfers) {
    return (int)transfers->active->len;
}
