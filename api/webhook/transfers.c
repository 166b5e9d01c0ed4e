#include "webhook/transfers.h"

#include "base/limits.h"
#include <curl/curl.h>

typedef struct {
    CURL *easy;
    struct curl_slist *headers;
    void *context;
} Transfer;

struct Transfers {
    struct ev_loop *loop;
    CURLM *multi;
    ev_timer timeout;
    GHashTable *watchers; /* by descriptor, an ev_io for each socket that libcurl waits on */
    GPtrArray *active;    /* of Transfer */
};

/* A URL that libcurl refuses would fail every attempt. It is too lenient alone: "http:///results" would name a host. */
bool is_http_url(const char *url) {
    CURLU *parsed = curl_url();
    bool valid = curl_url_set(parsed, CURLUPART_URL, url, 0) == CURLUE_OK;
    curl_url_cleanup(parsed);
    return valid && g_regex_match_simple("^https?://[^/]", url, G_REGEX_CASELESS, 0);
}

static void on_socket_ready(struct ev_loop *, ev_io *watcher, int events) {
    Transfers *transfers = watcher->data;
    int ready = (events & EV_READ ? CURL_CSELECT_IN : 0) | (events & EV_WRITE ? CURL_CSELECT_OUT : 0);
    curl_multi_socket_action(transfers->multi, watcher->fd, ready, &(int){});
}

static void on_timeout(struct ev_loop *, ev_timer *watcher, int) {
    curl_multi_socket_action(((Transfers *)watcher->data)->multi, CURL_SOCKET_TIMEOUT, 0, &(int){});
}

static void free_watcher(void *item) {
    ev_io *watcher = item;
    ev_io_stop(((Transfers *)watcher->data)->loop, watcher);
    g_free(watcher);
}

/* CURLMOPT_SOCKETFUNCTION */
static int watch_socket(CURL *, curl_socket_t descriptor, int wanted, void *context, void *) {
    Transfers *transfers = context;
    g_hash_table_remove(transfers->watchers, &descriptor);
    if (wanted == CURL_POLL_REMOVE)
        return 0;
    int events = (wanted & CURL_POLL_IN ? EV_READ : 0) | (wanted & CURL_POLL_OUT ? EV_WRITE : 0);
    ev_io *watcher = g_new(ev_io, 1);
    ev_io_init(watcher, on_socket_ready, descriptor, events);
    watcher->data = transfers;
    ev_io_start(transfers->loop, watcher);
    g_hash_table_insert(transfers->watchers, &watcher->fd, watcher);
    return 0;
}

/* CURLMOPT_TIMERFUNCTION */
static int set_timeout(CURLM *, long timeout_ms, void *context) {
    Transfers *transfers = context;
    ev_timer_stop(transfers->loop, &transfers->timeout);
    if (timeout_ms >= 0) {
        /* libcurl counts from now, and libev from the start of the loop's turn. */
        ev_now_update(transfers->loop);
        ev_timer_set(&transfers->timeout, (double)timeout_ms / 1000, 0);
        ev_timer_start(transfers->loop, &transfers->timeout);
    }
    return 0;
}

Transfers *transfers_create(struct ev_loop *loop) {
    curl_global_init(CURL_GLOBAL_DEFAULT);
    Transfers *transfers = g_new(Transfers, 1);
    *transfers = (Transfers){.loop = loop,
                             .multi = curl_multi_init(),
                             .watchers = g_hash_table_new_full(g_int_hash, g_int_equal, nullptr, free_watcher),
                             .active = g_ptr_array_new()};
    ev_init(&transfers->timeout, on_timeout);
    transfers->timeout.data = transfers;
    curl_multi_setopt(transfers->multi, CURLMOPT_SOCKETFUNCTION, watch_socket);
    curl_multi_setopt(transfers->multi, CURLMOPT_SOCKETDATA, transfers);
    curl_multi_setopt(transfers->multi, CURLMOPT_TIMERFUNCTION, set_timeout);
    curl_multi_setopt(transfers->multi, CURLMOPT_TIMERDATA, transfers);
    return transfers;
}

/* Gives the transfer's context. */
static void *remove_transfer(Transfers *transfers, Transfer *transfer) {
    void *context = transfer->context;
    curl_multi_remove_handle(transfers->multi, transfer->easy);
    curl_easy_cleanup(transfer->easy);
    curl_slist_free_all(transfer->headers);
    g_ptr_array_remove_fast(transfers->active, transfer);
    g_free(transfer);
    return context;
}

void transfers_destroy(Transfers *transfers, GDestroyNotify free_context) {
    while (transfers->active->len > 0)
        free_context(remove_transfer(transfers, transfers->active->pdata[0]));
    curl_multi_cleanup(transfers->multi);
    ev_timer_stop(transfers->loop, &transfers->timeout);
    g_hash_table_unref(transfers->watchers);
    g_ptr_array_unref(transfers->active);
    g_free(transfers);
    curl_global_cleanup();
}

static size_t discard_response(char *, size_t size, size_t count, void *) {
    return size * count;
}

void transfers_post(Transfers *transfers, const char *url, GStrv headers, const Buffer *body, void *context) {
    CURL *easy = curl_easy_init();
    Transfer *transfer = g_new(Transfer, 1);
    /* An empty Expect keeps libcurl from waiting for a 100 Continue. */
    *transfer = (Transfer){easy, curl_slist_append(nullptr, "Expect:"), context};
    for (; *headers; headers++)
        transfer->headers = curl_slist_append(transfer->headers, *headers);
    curl_easy_setopt(easy, CURLOPT_URL, url);
    curl_easy_setopt(easy, CURLOPT_HTTPHEADER, transfer->headers);
    curl_easy_setopt(easy, CURLOPT_USERAGENT, "combatd");
    curl_easy_setopt(easy, CURLOPT_POSTFIELDSIZE, (long)body->count);
    curl_easy_setopt(easy, CURLOPT_POSTFIELDS, body->items);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, discard_response);
    curl_easy_setopt(easy, CURLOPT_TIMEOUT, (long)LIMIT_WEBHOOK_SECONDS);
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    /* Otherwise giving up on a slow name lookup waits for it, and holds up every match. */
    curl_easy_setopt(easy, CURLOPT_QUICK_EXIT, 1L);
    curl_easy_setopt(easy, CURLOPT_PRIVATE, transfer);
    curl_multi_add_handle(transfers->multi, easy);
    g_ptr_array_add(transfers->active, transfer);
}

static char *describe_failure(CURL *easy, CURLcode outcome) {
    if (outcome != CURLE_OK)
        return g_strdup(curl_easy_strerror(outcome));
    long status = 0;
    curl_easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &status);
    return status / 100 == 2 ? nullptr : g_strdup_printf("status %ld", status);
}

bool transfers_take_result(Transfers *transfers, TransferResult *result) {
    const CURLMsg *message = curl_multi_info_read(transfers->multi, &(int){});
    if (!message)
        return false;
    Transfer *transfer;
    curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &transfer);
    result->failure = describe_failure(transfer->easy, message->data.result);
    result->context = remove_transfer(transfers, transfer);
    return true;
}

int transfers_count(const Transfers *transfers) {
    return (int)transfers->active->len;
}
