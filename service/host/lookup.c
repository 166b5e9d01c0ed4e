/* Asks the store where a match is, and sends on the calls that waited to know. */
#include "base/log.h"
#include "host/routes.h"

typedef struct {
    StoreJob job;
    MatchRoute *route;
    Id id;
    int64_t known_key;
    bool with_uploads;
    Calls calls; /* those that came before it began: to later ones it could give stale news */
    LoadedMatches loaded;
    Uploads uploads;
} Lookup;

static bool run_lookup(Job *job, Store *store) {
    Lookup *lookup = (Lookup *)job;
    return store_find(store, lookup->id, lookup->known_key, &lookup->loaded) &&
           (!lookup->with_uploads || store_read_uploads(store, &lookup->uploads));
}

static void route_to_nothing(MatchRoute *route, Call *call) {
    const RouterParts *parts = &route->router->parts;
    const NodeInfo *peer = membership_peer_that_reads(parts->membership, FIRST_DATA_VERSION);
    if (call->kind != CALL_CREATE) {
        refuse(&call->problem, PROBLEM_NOT_FOUND, "there is no match \"%s\"", route->id);
        runtime_answer(parts->runtime, call);
    } else if (!route->router->stopped_creating) {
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
        route->pack = library_borrow_stored(parts->library, stored->pack, loaded);
        if (!(route->hosted = hosted_match_restore(parts->scheduler, stored, route->pack)))
            route_unload(route);
    }
    if (*stored->damage)
        log_error("match_damaged", "match", route->id, "record", stored->damage);
}

static void take_lookup(MatchRoute *route, Lookup *lookup) {
    StoredMatch *stored = lookup->loaded.matches.count > 0 ? lookup->loaded.matches.items[0] : nullptr;
    if (route->hosted && hosted_match_is_finished(route->hosted) &&
        (!stored || stored->key != hosted_match_key(route->hosted)))
        route_unload(route);
    if (stored && !stored->node)
        load_finished(route, stored, &lookup->loaded);
    /* A finished match that was in memory when the lookup began does not come whole. */
    bool must_ask_again = stored && !stored->node && !*stored->damage && stored->version <= DATA_VERSION;
    bool leaving = membership_state(route->router->parts.membership) == NODE_LEAVING;
    Calls later = calls_take(&route->waiting);
    list_each (call, &lookup->calls) {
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
    list_free(&lookup->calls);
}

static void finish_lookup(StoreJob *job, bool current) {
    Lookup *lookup = (Lookup *)job;
    MatchRoute *route = job_is_of_this_generation(job) ? lookup->route : nullptr;
    if (route)
        route->busy = false;
    if (route && current) {
        library_take_uploads(route->router->parts.library, &lookup->uploads);
        take_lookup(route, lookup);
    }
    runtime_answer_all_unavailable(job->runtime, &lookup->calls);
    if (route && !route->parked)
        route_waiting_calls(route);
    loaded_matches_free(&lookup->loaded);
    uploads_free(&lookup->uploads);
}

void route_look_up(MatchRoute *route) {
    const RouterParts *parts = &route->router->parts;
    Lookup *lookup = g_new(Lookup, 1);
    *lookup = (Lookup){.route = route,
                       .known_key = route->hosted ? hosted_match_key(route->hosted) : 0,
                       .calls = calls_take(&route->waiting),
                       .uploads = library_known_uploads(parts->library)};
    g_strlcpy(lookup->id, route->id, sizeof lookup->id);
    list_each (call, &lookup->calls)
        lookup->with_uploads |= (*call)->kind == CALL_CREATE && parts->clustered;
    route->busy = true;
    route->peer_id = 0;
    runtime_submit(parts->runtime, &lookup->job, run_lookup, finish_lookup, JOB_READS);
}
