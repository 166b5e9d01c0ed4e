/* Sends each call on by what is known of its match, or makes it wait. */
#include "host/routes.h"

constexpr int RETRY_MS = 25;

/* A forwarded call goes no further: the node that sent it looks for the host again. */
static void send_back(Runtime *runtime, Call *call) {
    call->not_hosted = true;
    runtime_answer_unavailable(runtime, call);
}

void route_park(MatchRoute *route, Call *call) {
    Router *router = route->router;
    Runtime *runtime = router->parts.runtime;
    /* From its arrival, so that time spent on a link that had gone silent counts too. */
    if (!call->deadline_ms)
        call->deadline_ms = call->started_us / 1000 + LIMIT_ROUTING_MS;
    if (call->from_node && !route->claimed && membership_state(router->parts.membership) != NODE_UP) {
        send_back(runtime, call);
        return;
    }
    if (runtime->now_ms >= call->deadline_ms) {
        if (!call->problem.code)
            refuse(&call->problem, PROBLEM_UNAVAILABLE, "the match's %s; send it again, with the same id",
                   route_awaits_pack(route) ? "pack is being compiled" : "host cannot be reached");
        runtime_answer(runtime, call);
        return;
    }
    call->problem = (Problem){};
    /* A call that comes back from a former host goes before those that arrived after it. */
    list_add(&route->waiting, call);
    Call **place = &route->waiting.items[route->waiting.count - 1];
    for (; place > route->waiting.items && place[-1]->started_us > call->started_us; place--)
        *place = place[-1];
    *place = call;
    if (router->parked.count == 0)
        router->retry_ms = runtime->now_ms + RETRY_MS;
    if (!route->parked)
        list_add(&router->parked, route);
    route->parked = true;
}

void retry_parked(Router *router) {
    auto parked = router->parked;
    router->parked = (typeof(parked)){};
    list_each (route, &parked) {
        (*route)->parked = false;
        route_waiting_calls(*route);
    }
    list_free(&parked);
}

void route_to_peer(MatchRoute *route, const NodeInfo *peer, Call *call) {
    const RouterParts *parts = &route->router->parts;
    if (call->from_node) {
        send_back(parts->runtime, call);
        return;
    }
    parts->forward(parts->runtime->platform.context, peer, call);
}

static void finish_purge(void *context) {
    MatchRoute *route = context;
    route->busy = route->purging = false;
    route_waiting_calls(route);
}

void route_purge(MatchRoute *route, int64_t key, Call *call) {
    GroupCommit *commit = route->router->parts.commit;
    route_unload(route);
    route->busy = route->purging = true;
    buffer_printf(&call->answer, "{\"id\":\"%s\",\"purged\":true}", route->id);
    group_commit_purge(commit, key);
    group_commit_hold(commit, call, nullptr);
    group_commit_then(commit, finish_purge, route);
}

void route_note_entry(MatchRoute *route, const Call *call) {
    const RouterParts *parts = &route->router->parts;
    if (parts->clustered && !CALL_RULES[call->kind].for_feeds)
        entry_vote_count(&route->entry, call->from_node ? call->from_node : membership_own_id(parts->membership),
                         parts->runtime->now_ms);
}

void route_to_hosted(MatchRoute *route, Call *call) {
    route_note_entry(route, call);
    if (call->kind == CALL_PURGE)
        route_purge(route, hosted_match_key(route->hosted), call);
    else
        hosted_match_serve(route->hosted, call);
}

static void route_call(MatchRoute *route, Call *call) {
    const RouterParts *parts = &route->router->parts;
    NodeState state = membership_state(parts->membership);
    if (route->claimed && state == NODE_UP && !route_awaits_pack(route))
        route_restore_claimed(route);
    const NodeInfo *peer = route->peer_id ? membership_peer(parts->membership, route->peer_id) : nullptr;
    /* Any node may purge a finished match, so in a cluster only the store knows that it is still there. */
    bool is_here = route->hosted && !(parts->clustered && hosted_match_is_finished(route->hosted));
    if (state == NODE_LEAVING || route->parked || route_awaits_pack(route))
        route_park(route, call);
    else if (route->busy || route->waiting.count > 0 || (!is_here && !peer))
        list_add(&route->waiting, call);
    else if (is_here)
        route_to_hosted(route, call);
    else
        route_to_peer(route, peer, call);
}

static void look_up_if_needed(MatchRoute *route) {
    if (route->waiting.count > 0 && !route->busy && !route->parked)
        route_look_up(route);
}

void route_waiting_calls(MatchRoute *route) {
    Calls calls = calls_take(&route->waiting);
    list_each (call, &calls)
        route_call(route, *call);
    list_free(&calls);
    look_up_if_needed(route);
}

void router_route(Router *router, Call *call) {
    MatchRoute *route = route_get(router, call->match_id);
    if (call->kind == CALL_CREATE && route_try_create(route, call))
        return;
    route_call(route, call);
    look_up_if_needed(route);
}

void router_retry(Router *router, Call *call) {
    MatchRoute *route = route_get(router, call->match_id);
    if (call->not_hosted)
        route->peer_id = 0;
    call->not_hosted = false;
    call->status = 0;
    call->problem = (Problem){};
    call->answer.count = call->bookmark.count = 0;
    route_park(route, call);
}
