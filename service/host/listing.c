#include "host/listing.h"

typedef struct {
    StoreJob job;
    Call *call;
    int64_t stored_bytes, webhook_backlog;
} ListJob;

static void put_date(Buffer *out, int64_t time_ms) {
    g_autoptr(GDateTime) date = time_ms ? g_date_time_new_from_unix_utc(time_ms / 1000) : nullptr;
    g_autofree char *text = date ? g_date_time_format_iso8601(date) : nullptr;
    put_string(out, text);
}

static void put_listed(Buffer *out, const ListedMatch *listed) {
    put_separator(out);
    buffer_put(out, "{");
    put_identity(out, listed->id, listed->key);
    put_member(out, "rules", string, listed->rules);
    put_member(out, "state", string, listed->damaged ? "damaged" : listed->ended_ms ? "ended" : "running");
    if (listed->node)
        put_member(out, "host", integer, listed->node);
    else
        put_member(out, "host", string, nullptr);
    put_member(out, "created", date, listed->created_ms);
    put_member(out, "ended", date, listed->ended_ms);
    buffer_put(out, "}");
}

static bool run_match_listing(Job *job, Store *store) {
    Call *call = ((ListJob *)job)->call;
    MatchListing listing = {};
    bool sound = store_list(store, call->after_id, call->page_size + 1, &listing);
    bool more = (int64_t)listing.count > call->page_size;
    listing.count -= more;
    buffer_put(&call->answer, "{\"matches\":[");
    list_each (listed, &listing)
        put_listed(&call->answer, listed);
    buffer_put(&call->answer, "]");
    put_member(&call->answer, "next", string, more ? listing.items[listing.count - 1].id : nullptr);
    buffer_put(&call->answer, "}");
    list_free(&listing);
    return sound;
}

static void put_node(Buffer *out, const ListedNode *node) {
    put_separator(out);
    buffer_put(out, "{");
    put_member(out, "id", integer, node->id);
    put_member(out, "address", string, *node->address ? node->address : nullptr);
    put_member(out, "version", string, *node->version ? node->version : nullptr);
    put_member(out, "alive", bool, node->alive);
    put_member(out, "draining", bool, node->draining);
    put_member(out, "matches", integer, node->matches);
    put_member(out, "self", bool, node->own);
    /* A standalone node has neither an address nor a lease. */
    if (*node->address)
        put_member(out, "since_renewal", seconds, node->silence_ms);
    else
        put_member(out, "since_renewal", string, nullptr);
    buffer_put(out, "}");
}

static bool run_node_listing(Job *job, Store *store) {
    const ListJob *list = (ListJob *)job;
    Buffer *out = &list->call->answer;
    NodeListing listing = {};
    bool succeeded = store_list_nodes(store, &listing);
    buffer_put(out, "{\"nodes\":[");
    list_each (node, &listing)
        put_node(out, node);
    buffer_put(out, "]");
    put_member(out, "store_bytes", integer, list->stored_bytes);
    put_member(out, "webhook_backlog", integer, list->webhook_backlog);
    buffer_put(out, "}");
    list_free(&listing);
    return succeeded;
}

static void finish_listing(StoreJob *job, bool current) {
    (current ? runtime_answer : runtime_answer_unavailable)(job->runtime, ((ListJob *)job)->call);
}

void serve_listing(Runtime *runtime, Call *call) {
    ListJob *job = g_new(ListJob, 1);
    *job = (ListJob){{}, call, runtime->metrics.stored_bytes, runtime->metrics.webhook_backlog};
    runtime_submit(runtime, &job->job, call->kind == CALL_LIST_NODES ? run_node_listing : run_match_listing,
                   finish_listing, JOB_READS);
}

void count_nodes(Metrics *metrics, const Nodes *nodes) {
    metrics->live_nodes = metrics->longest_silence_ms = 0;
    list_each (node, nodes) {
        if (!node->alive)
            continue;
        metrics->live_nodes++;
        metrics->longest_silence_ms = MAX(metrics->longest_silence_ms, node->silence_ms);
    }
}
