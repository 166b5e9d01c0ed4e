/* Asks the store where a match is, and sends on the calls that waited to know. */
#include "base/log.h"
#include "host/routes.h"

constexpr int LOOKUPS_AT_ONCE = 64;

/* One job at a time takes all that wait, so that a distant database costs them one round trip together. */
typedef struct {
    StoreJob job;
    Router *router;
    size_t count;
    MatchQuery queries[LOOKUPS_AT_ONCE];
    MatchRoute *routes[LOOKUPS_AT_ONCE];
    Calls calls[LOOKUPS_AT_ONCE]; /* those that came before it began: to later ones it could give stale news */
    bool with_uploads;
    Uploads uploads;
} Lookup;

static bool run_lookup(Job *job, Store *store) {
    Lookup *lookup = (Lookup *)job;
    return store_find(store, lookup->queries, lookup->count) &&
           (!lookup->with_uploads || store_read_uploads(store, &lookup->uploads));
}

static void route_to_nothing(MatchRoute *route, Call *call) {
    const RouterParts *parts = &route->router->parts;
    const NodeInfo *peer = membership_least_loaded_peer(parts->membership);
    if (call->kind != CALL_CREATE) {
        refuse(&call->problem, PROBLEM_NOT_FOUND, "there is no match \"%s\"", route->id);
        runtime_answer(parts->runtime, call);
    } else if (router_takes_new_matches(route->router)) {
        route_create(route, call);
    } else if (peer) {
        route_to_peer(route, peer, call);
    } else {
        route_park(route, call);
    }
}

static void route_to_stored(MatchRoute *route, const StoredMatch *stored, Call *call) {
    const Membership *membership = route->router->parts.membership;
    bool newer = stored->version > DATA_VERSION;
    const NodeInfo *reader = newer ? membership_peer_that_reads(membership, stored->version) : nullptr;
    const NodeInfo *peer = stored->node ? membership_peer(membership, stored->node) : reader;
    bool failed_here =
        *stored->damage && stored->node == membership_own_id(membership) && membership_state(membership) == NODE_UP;
    if (peer) {
        route->peer_id = peer->id;
        route_to_peer(route, peer, call);
    } else if (stored->node && !failed_here && (reader || !newer)) {
        route_park(route, call);
    } else if (call->kind == CALL_PURGE && !newer) {
        route_purge(route, stored->key, call);
    } else {
        serve_unreadable(route->router->parts.runtime, stored, call);
    }
}

/* No node hosts a finished match, so any node that is asked loads it. */
static void load_finished(MatchRoute *route, StoredMatch *stored, const LoadedMatches *loaded) {
    const RouterParts *parts = &route->router->parts;
    if (!*stored->damage && stored->state.count > 0 && !route->hosted && !route->claimed) {
        PackLoan *earlier = route->loan;
        route->loan = library_borrow_stored(parts->library, stored->pack, loaded);
        library_give_back(parts->library, earlier);
        if (!route_awaits_pack(route) &&
            !(route->hosted = hosted_match_restore(parts->scheduler, stored, route->loan->pack)))
            route_unload(route);
    }
    if (*stored->damage)
        log_error("match_damaged", "match", route->id, "record", stored->damage);
}

static void take_lookup(MatchRoute *route, const LoadedMatches *found, Calls *calls) {
    StoredMatch *stored = found->matches.count > 0 ? found->matches.items[0] : nullptr;
    if (route->hosted && hosted_match_is_finished(route->hosted) &&
        (!stored || stored->key != hosted_match_key(route->hosted)))
        route_unload(route);
    if (stored && !stored->node)
        load_finished(route, stored, found);
    /* A finished match that was in memory when the lookup began does not come whole. */
    bool must_ask_again = stored && !stored->node && !*stored->damage && stored->version <= DATA_VERSION;
    bool leaving = membership_state(route->router->parts.membership) == NODE_LEAVING;
    Calls later = calls_take(&route->waiting);
    list_each (call, calls) {
        if (route->busy || route->claimed || (route->hosted ? leaving : must_ask_again))
            list_add(&route->waiting, *call);
        else if (route->hosted)
            route_to_hosted(route, *call);
        else if (!stored)
            route_to_nothing(route, *call);
        else
            route_to_stored(route, stored, *call);
    }
    list_each (call, &later)
        list_add(&route->waiting, *call);
    list_free(&later);
    list_free(calls);
}

static void start_lookup(Router *router);

static void finish_lookup(StoreJob *job, bool current) {
    Lookup *lookup = (Lookup *)job;
    Router *router = job_is_of_this_generation(job) ? lookup->router : nullptr;
    if (router && current)
        library_take_uploads(router->parts.library, &lookup->uploads);
    for (size_t i = 0; i < lookup->count; i++) {
        MatchRoute *route = lookup->routes[i];
        if (router)
            route->busy = false;
        if (router && current)
            take_lookup(route, &lookup->queries[i].found, &lookup->calls[i]);
        runtime_answer_all_unavailable(job->runtime, &lookup->calls[i]);
        if (router && !route->parked)
            route_waiting_calls(route);
        loaded_matches_free(&lookup->queries[i].found);
    }
    uploads_free(&lookup->uploads);
    if (!router)
        return;
    router->looking_up = false;
    start_lookup(router);
}

static void start_lookup(Router *router) {
    const RouterParts *parts = &router->parts;
    if (router->looking_up || router->to_look_up.count == 0)
        return;
    Lookup *lookup = g_new0(Lookup, 1);
    lookup->router = router;
    lookup->count = MIN(router->to_look_up.count, LOOKUPS_AT_ONCE);
    lookup->uploads = library_known_uploads(parts->library);
    for (size_t i = 0; i < lookup->count; i++) {
        MatchRoute *route = lookup->routes[i] = router->to_look_up.items[i];
        g_strlcpy(lookup->queries[i].id, route->id, sizeof(Id));
        lookup->queries[i].known_key = route->hosted ? hosted_match_key(route->hosted) : 0;
        lookup->calls[i] = calls_take(&route->waiting);
        list_each (call, &lookup->calls[i])
            lookup->with_uploads |= (*call)->kind == CALL_CREATE && parts->clustered;
    }
    list_remove(&router->to_look_up, 0, lookup->count);
    router->looking_up = true;
    runtime_submit(parts->runtime, &lookup->job, run_lookup, finish_lookup, JOB_READS);
}

void route_look_up(MatchRoute *route) {
    route->busy = true;
    route->peer_id = 0;
    list_add(&route->router->to_look_up, route);
    start_lookup(route->router);
}
