#include "host/listing.h"

typedef struct {
    StoreJob job;
    Call *call;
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
    put_member(out, "created", date, listed->created_ms);
    put_member(out, "ended", date, listed->ended_ms);
    buffer_put(out, "}");
}

static bool run_listing(Job *job, Store *store) {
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

static void finish_listing(StoreJob *job, bool current) {
    (current ? runtime_answer : runtime_answer_unavailable)(job->runtime, ((ListJob *)job)->call);
}

void serve_listing(Runtime *runtime, Call *call) {
    ListJob *job = g_new0(ListJob, 1);
    job->call = call;
    runtime_submit(runtime, &job->job, run_listing, finish_listing, JOB_READS);
}
