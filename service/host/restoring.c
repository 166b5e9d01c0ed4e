/* Brings the matches that this node has claimed into memory. */
#include "base/log.h"
#include "host/routes.h"

constexpr int RESTORING_BUDGET_MS = 20;

void router_adopt(Router *router, LoadedMatches *claimed) {
    list_each (stored, &claimed->matches) {
        MatchRoute *route = route_get(router, (*stored)->id);
        if (route->claimed || route->purging || (route->hosted && hosted_match_key(route->hosted) == (*stored)->key))
            continue;
        route_unload(route);
        route->loan = library_borrow_stored(router->parts.library, (*stored)->pack, claimed);
        route->claimed = g_steal_pointer(stored);
        g_queue_push_tail(&router->to_restore, g_strdup(route->id));
        router->parts.runtime->metrics.takeovers += !route->claimed->handed_over;
    }
}

void route_restore_claimed(MatchRoute *route) {
    const RouterParts *parts = &route->router->parts;
    StoredMatch *stored = g_steal_pointer(&route->claimed);
    if (!(route->hosted = hosted_match_restore(parts->scheduler, stored, route->loan->pack))) {
        log_error("match_damaged", "match", route->id, "record", stored->damage);
        group_commit_note_damage(parts->commit, stored->key, stored->damage);
        route_unload(route);
    }
    stored_match_free(stored);
}

/* A little at a time, so that running matches and this node's lease are kept up. */
bool restore_some(Router *router) {
    Runtime *runtime = router->parts.runtime;
    int64_t start_ms = runtime->now_ms;
    for (guint left = router->to_restore.length; left > 0; left--) {
        if (runtime_tick(runtime) - start_ms >= RESTORING_BUDGET_MS)
            return true;
        g_autofree char *id = g_queue_pop_head(&router->to_restore);
        MatchRoute *route = route_get(router, id);
        if (route_awaits_pack(route)) {
            g_queue_push_tail(&router->to_restore, g_steal_pointer(&id));
            continue;
        }
        if (route->claimed)
            route_restore_claimed(route);
        route_waiting_calls(route);
    }
    return false;
}

bool router_is_restoring(const Router *router) {
    return router->to_restore.length > 0;
}
