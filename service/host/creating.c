/* Creates a match here. */
#include "host/routes.h"

typedef struct {
    Router *router;
    MatchRoute *route; /* gone if the store fails */
    PackLoan *loan;
    Call *call;
} Creation;

static void finish_creation(void *context, CreateOutcome outcome, HostedMatch *match) {
    g_autofree Creation *creation = context;
    const RouterParts *parts = &creation->router->parts;
    MatchRoute *route = creation->route;
    creation->router->being_created--;
    if (outcome != MATCH_CREATED)
        library_give_back(parts->library, creation->loan);
    if (outcome == MATCH_STORE_FAILED) {
        runtime_answer_unavailable(parts->runtime, creation->call);
        return;
    }
    if (outcome == MATCH_CREATED) {
        route_unload(route);
        route->hosted = match;
        route->loan = creation->loan;
        route_note_entry(route, creation->call);
        runtime_answer(parts->runtime, creation->call);
    } else {
        list_add(&route->waiting, creation->call);
    }
    route->busy = false;
    route_waiting_calls(route);
}

static bool begin_creation(MatchRoute *route, Call *call, int64_t uploads_version) {
    Router *router = route->router;
    const RouterParts *parts = &router->parts;
    g_auto(CreateRequest) request = {.uploads_version = uploads_version};
    Creation *creation = g_new(Creation, 1);
    *creation = (Creation){router, route, .call = call};
    if (create_request_read(&request, call) &&
        admission_has_room_for_match(parts->admission, router->being_created, &call->problem) &&
        (creation->loan = library_borrow_named(parts->library, request.setup.rules, &call->problem)) &&
        hosted_match_create(parts->scheduler, call, &request, creation->loan->pack, finish_creation, creation)) {
        route->busy = true;
        router->being_created++;
        return true;
    }
    library_give_back(parts->library, creation->loan);
    g_free(creation);
    return false;
}

void route_create(MatchRoute *route, Call *call) {
    const RouterParts *parts = &route->router->parts;
    if (begin_creation(route, call, ANY_UPLOADS_VERSION))
        return;
    if (call->problem.code == PROBLEM_UNAVAILABLE && library_is_compiling(parts->library, nullptr))
        route_park(route, call);
    else
        runtime_answer(parts->runtime, call);
}

bool route_try_create(MatchRoute *route, Call *call) {
    const RouterParts *parts = &route->router->parts;
    bool is_unknown = !route->hosted && !route->claimed && !route->peer_id && !route->busy && !route->parked &&
                      route->waiting.count == 0;
    if (is_unknown && router_takes_new_matches(route->router) &&
        begin_creation(route, call, library_known_uploads(parts->library).version))
        return true;
    /* A refusal may not hold for a match that exists, or for a pack that has just been uploaded elsewhere. */
    call->problem = (Problem){};
    return false;
}

bool router_takes_new_matches(const Router *router) {
    return !router->stopped_creating && !membership_is_draining(router->parts.membership);
}

bool router_is_creating(const Router *router) {
    return router->being_created > 0;
}

void router_stop_creating(Router *router) {
    router->stopped_creating = true;
}
