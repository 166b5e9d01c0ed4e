/* The table of matches' ids. */
#include "host/routes.h"

constexpr int UNUSED_MS = 10000;

static void route_free(void *route) {
    list_free(&((MatchRoute *)route)->waiting);
    g_free(route);
}

Router *router_create(RouterParts parts) {
    Router *router = g_new(Router, 1);
    *router = (Router){parts, g_hash_table_new_full(g_str_hash, g_str_equal, nullptr, route_free)};
    return router;
}

void router_destroy(Router *router) {
    g_hash_table_destroy(router->routes);
    g_free(router);
}

MatchRoute *route_get(Router *router, const char *id) {
    MatchRoute *route = g_hash_table_lookup(router->routes, id);
    if (!route) {
        route = g_new(MatchRoute, 1);
        *route = (MatchRoute){router};
        g_strlcpy(route->id, id, sizeof route->id);
        g_hash_table_insert(router->routes, route->id, route);
    }
    route->used_ms = router->parts.runtime->now_ms;
    return route;
}

void route_unload(MatchRoute *route) {
    if (route->hosted)
        hosted_match_destroy(g_steal_pointer(&route->hosted), &route->waiting);
    g_clear_pointer(&route->claimed, stored_match_free);
    library_give_back(route->router->parts.library, g_steal_pointer(&route->loan));
    route->peer_id = 0;
    route->entry = (EntryVote){};
}

bool route_awaits_pack(const MatchRoute *route) {
    return route->loan && !route->loan->pack && route->loan->compiling;
}

/* `visit` gives whether to forget the route. */
static void visit_routes(Router *router, bool (*visit)(MatchRoute *)) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, router->routes);
    for (MatchRoute *route; g_hash_table_iter_next(&each, nullptr, (void **)&route);)
        if (visit(route))
            g_hash_table_iter_remove(&each);
}

static bool drop(MatchRoute *route) {
    route_unload(route);
    runtime_answer_all_unavailable(route->router->parts.runtime, &route->waiting);
    return true;
}

void router_reset(Router *router) {
    visit_routes(router, drop);
    list_free(&router->parked);
    list_free(&router->to_look_up);
    list_free(&router->flushing);
    router->being_moved = 0;
    router->looking_up = false;
    g_queue_clear_full(&router->to_restore, g_free);
}

static bool can_forget(const MatchRoute *route) {
    if (route->busy || route->parked || route->claimed || route->waiting.count > 0)
        return false;
    if (route->hosted && (!hosted_match_is_finished(route->hosted) || hosted_match_has_followers(route->hosted) ||
                          hosted_match_is_busy(route->hosted)))
        return false;
    return (!route->hosted && !route->peer_id) || route->router->parts.runtime->now_ms - route->used_ms >= UNUSED_MS;
}

static bool sweep(MatchRoute *route) {
    if (route->hosted)
        hosted_match_sweep(route->hosted, membership_state(route->router->parts.membership) == NODE_UP);
    return can_forget(route) && drop(route);
}

void router_sweep(Router *router) {
    visit_routes(router, sweep);
}

static bool flush(MatchRoute *route) {
    if (route->hosted)
        hosted_match_flush(route->hosted);
    return false;
}

void router_flush_all(Router *router) {
    visit_routes(router, flush);
}

static gboolean has_busy_match(void *, void *route, void *) {
    const HostedMatch *match = ((const MatchRoute *)route)->hosted;
    return match && hosted_match_is_busy(match);
}

bool router_has_busy_match(const Router *router) {
    return g_hash_table_find(router->routes, has_busy_match, nullptr);
}

static bool release(MatchRoute *route) {
    route_unload(route);
    if (route->router->parts.clustered)
        route_waiting_calls(route);
    else
        runtime_answer_all_unavailable(route->router->parts.runtime, &route->waiting);
    return false;
}

void router_release_all(Router *router) {
    visit_routes(router, release);
}

int64_t router_work(Router *router) {
    bool more = restore_some(router);
    if (router->parts.runtime->now_ms >= router->retry_ms)
        retry_parked(router);
    return more ? router->parts.runtime->now_ms : router->parked.count > 0 ? router->retry_ms : NEVER;
}
