/* Finds where a call's match is: in memory, in the store, on another node, or nowhere. */
#include "base/log.h"
#include "match/hosting.h"
#include "wire/requests.h"

constexpr int RETRY_MS = 25;

Match *match_get(Host *host, const char *id) {
    Match *match = g_hash_table_lookup(host->matches, id);
    if (!match) {
        match = g_new0(Match, 1);
        g_strlcpy(match->id, id, sizeof match->id);
        g_hash_table_insert(host->matches, match->id, match);
    }
    match->used_ms = host->now_ms;
    return match;
}

void match_unload(Host *host, Match *match) {
    if (match->game) {
        list_each (follower, &match->game->followers)
            list_add(&match->waiting, *follower);
        g_clear_pointer(&match->game, game_free);
    }
    g_clear_pointer(&match->stored, stored_match_free);
    pack_give_back(host, g_steal_pointer(&match->stored_pack));
    match->node = 0;
}

static void send_back(Host *host, Call *call) {
    call->moved = true;
    answer_unavailable(host, call);
}

/* Holds a call while its match is between hosts. */
static void park(Host *host, Match *match, Call *call) {
    if (!call->deadline_ms)
        call->deadline_ms = host->now_ms + LIMIT_ROUTING_MS;
    if (call->forwarded && !match->stored && host->state != HOST_UP) {
        send_back(host, call);
        return;
    }
    if (host->now_ms >= call->deadline_ms) {
        refuse(&call->problem, PROBLEM_UNAVAILABLE, "the match's host cannot be reached; send it again");
        answer_now(host, call);
        return;
    }
    list_add(&match->waiting, call);
    if (host->parked.count == 0)
        host->retry_ms = host->now_ms + RETRY_MS;
    if (!match->parked)
        list_add(&host->parked, match);
    match->parked = true;
}

static void forward(Host *host, const Member *node, Call *call) {
    if (call->forwarded) {
        send_back(host, call);
        return;
    }
    host->metrics.forwarded += call->kind == CALL_COMMAND;
    host->ports.forward(host->ports.context, node, call);
}

void match_purge(Host *host, Match *match, int64_t key, Call *call) {
    match_unload(host, match);
    match->busy = match->purging = true;
    list_add(&host->purging, match);
    list_add(&host->batch.purged, key);
    buffer_printf(&call->answer, "{\"id\":\"%s\",\"purged\":true}", match->id);
    gate_hold(host, call);
}

typedef struct {
    HostJob job;
    Match *match;
    Id id;
    int64_t known_key;
    bool with_uploads;
    Calls calls; /* those that came before it began: to later ones it could give stale news */
    Loaded loaded;
    Uploads uploads;
} Lookup;

static bool run_lookup(Job *job, Store *store) {
    Lookup *lookup = (Lookup *)job;
    return store_find(store, lookup->id, lookup->known_key, &lookup->loaded) &&
           (!lookup->with_uploads || store_read_uploads(store, &lookup->uploads));
}

static void route_to_nothing(Host *host, Match *match, Call *call) {
    if (call->kind == CALL_CREATE && !host->leave_asked) {
        match_create(host, match, call);
    } else if (call->kind == CALL_CREATE && node_that_reads(host, FIRST_DATA_VERSION)) {
        forward(host, node_that_reads(host, FIRST_DATA_VERSION), call);
    } else if (call->kind == CALL_CREATE) {
        park(host, match, call);
    } else {
        refuse(&call->problem, PROBLEM_NOT_FOUND, "there is no match \"%s\"", match->id);
        answer_now(host, call);
    }
}

static void route_to_stored(Host *host, Match *match, const StoredMatch *stored, Call *call) {
    bool newer = stored->version > DATA_VERSION;
    const Member *reader = newer ? node_that_reads(host, stored->version) : nullptr;
    const Member *node = stored->node ? live_node(host, stored->node) : reader;
    bool failed_here = *stored->damage && stored->node == host->node && host->state == HOST_UP;
    if (node) {
        match->node = node->id;
        forward(host, node, call);
    } else if (stored->node && !failed_here && (reader || !newer)) {
        park(host, match, call);
    } else if (call->kind == CALL_PURGE && !newer) {
        match_purge(host, match, stored->key, call);
    } else {
        serve_unreadable(host, stored, call);
    }
}

static void take_lookup(Host *host, Match *match, Lookup *lookup) {
    StoredMatch *stored = lookup->loaded.matches.count > 0 ? lookup->loaded.matches.items[0] : nullptr;
    if (match->game && match->game->retired && (!stored || stored->key != match->game->key))
        match_unload(host, match);
    if (stored && !stored->node && !*stored->damage && stored->state.count > 0 && !match->game && !match->stored)
        match_restore(host, match, stored, pack_borrow(host, stored->pack, &lookup->loaded));
    if (stored && !stored->node && *stored->damage)
        log_error("match_damaged", "match", match->id, "record", stored->damage);
    /* A finished match that was in memory when the lookup began does not come whole. */
    bool must_ask_again = stored && !stored->node && !*stored->damage && stored->version <= DATA_VERSION;
    Calls later = calls_take(&match->waiting);
    list_each (call, &lookup->calls) {
        if (match->busy || match->stored || (match->game ? host->state == HOST_LEAVING : must_ask_again))
            list_add(&match->waiting, *call);
        else if (match->game)
            serve(match->game, *call);
        else if (!stored)
            route_to_nothing(host, match, *call);
        else
            route_to_stored(host, match, stored, *call);
    }
    list_each (call, &later)
        list_add(&match->waiting, *call);
    list_free(&later);
    list_free(&lookup->calls);
}

static void finish_lookup(HostJob *job, bool current) {
    Lookup *lookup = (Lookup *)job;
    Host *host = job->host;
    if (job->epoch == host->epoch)
        lookup->match->busy = false;
    if (current) {
        take_uploads(host, &lookup->uploads);
        take_lookup(host, lookup->match, lookup);
    }
    answer_all_unavailable(host, &lookup->calls);
    if (job->epoch == host->epoch && !lookup->match->parked)
        route_waiting(host, lookup->match);
    loaded_free(&lookup->loaded);
    uploads_free(&lookup->uploads);
}

static void look_up(Host *host, Match *match) {
    Lookup *lookup = g_new(Lookup, 1);
    *lookup = (Lookup){.match = match,
                       .known_key = match->game ? match->game->key : 0,
                       .calls = calls_take(&match->waiting),
                       .uploads.version = host->uploads_version};
    g_strlcpy(lookup->id, match->id, sizeof lookup->id);
    list_each (call, &lookup->calls)
        lookup->with_uploads |= (*call)->kind == CALL_CREATE && host->settings.clustered;
    match->busy = true;
    match->node = 0;
    host_submit(host, &lookup->job, run_lookup, finish_lookup, 0);
}

static void route(Host *host, Match *match, Call *call) {
    if (match->stored && host->state == HOST_UP)
        match_restore_claimed(host, match);
    const Member *node = match->node ? live_node(host, match->node) : nullptr;
    /* Any node may purge a finished match, so in a cluster only the store knows that it is still there. */
    bool trusted = match->game && !(match->game->retired && host->settings.clustered);
    if (host->state == HOST_LEAVING || match->parked)
        park(host, match, call);
    else if (match->busy || match->waiting.count > 0 || (!trusted && !node))
        list_add(&match->waiting, call);
    else if (trusted)
        serve(match->game, call);
    else
        forward(host, node, call);
}

static void look_up_if_needed(Host *host, Match *match) {
    if (match->waiting.count > 0 && !match->busy && !match->parked)
        look_up(host, match);
}

void route_waiting(Host *host, Match *match) {
    Calls calls = calls_take(&match->waiting);
    list_each (call, &calls)
        route(host, match, *call);
    list_free(&calls);
    look_up_if_needed(host, match);
}

void route_parked(Host *host) {
    Matches parked = host->parked;
    host->parked = (Matches){};
    list_each (match, &parked) {
        (*match)->parked = false;
        route_waiting(host, *match);
    }
    list_free(&parked);
}

static bool is_serving(const Host *host) {
    return host->state == HOST_UP || (host->settings.clustered && host->state > HOST_UP && host->state < HOST_HALTED);
}

static void route_arrival(Host *host, Call *call) {
    call->started_us = host->now_us;
    if (++host->open_calls > LIMIT_WAITING_CALLS && call->kind != CALL_FOLLOW)
        refuse(&call->problem, PROBLEM_OVERLOADED, "the limit of %d waiting requests is reached", LIMIT_WAITING_CALLS);
    if (call->problem.code || !caller_may(call->caller, call->kind, call->name, &call->problem)) {
        answer_now(host, call);
    } else if (!is_serving(host)) {
        call->moved = call->forwarded;
        answer_unavailable(host, call);
    } else if (CALL_RULES[call->kind].topic == TOPIC_LISTING) {
        serve_listing(host, call);
    } else if (CALL_RULES[call->kind].topic == TOPIC_PACKS) {
        serve_packs(host, call);
    } else {
        Match *match = match_get(host, call->name);
        route(host, match, call);
        look_up_if_needed(host, match);
    }
}

void route_arrivals(Host *host) {
    if (host->arrived.count == 0)
        return;
    host_now_ms(host);
    list_each (call, &host->arrived)
        route_arrival(host, *call);
    host->arrived.count = 0;
}

void host_call(Host *host, Call *call) {
    host->stirred = true;
    list_add(&host->arrived, call);
    route_arrivals(host);
}

static bool is_safe_to_repeat(const Call *call) {
    g_auto(Reading) reading = {};
    return call->kind != CALL_COMMAND || !reading_open(&reading, buffer_from(&call->body, 0), &(Problem){}) ||
           command_id_in(reading.json);
}

void host_take_back(Host *host, Call *call, Trip trip) {
    host_now_ms(host);
    host->stirred = true;
    if (trip == TRIP_ANSWERED && !call->moved) {
        answer_now(host, call);
    } else if (!is_serving(host)) {
        answer_unavailable(host, call);
    } else if (trip == TRIP_LOST && !is_safe_to_repeat(call)) {
        refuse(&call->problem, PROBLEM_UNAVAILABLE, "the match's host was lost, and the command had no id to retry by");
        answer_now(host, call);
    } else {
        Match *match = match_get(host, call->name);
        if (call->moved)
            match->node = 0;
        call->moved = false;
        call->status = 0;
        call->problem = (Problem){};
        call->answer.count = 0;
        park(host, match, call);
    }
}
