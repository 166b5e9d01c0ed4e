/* Hands a running match to another node. One commit stores its checkpoint and names its new host, which finds it when
 * it next renews its lease. Calls wait meanwhile, and then follow the match. */
#include "host/routes.h"

void route_move(MatchRoute *route, int64_t node) {
    route->busy = true;
    route->moving_to = node;
    route->router->being_moved++;
    list_add(&route->router->flushing, route);
    hosted_match_flush(route->hosted);
}

static void finish_move(void *context) {
    MatchRoute *route = context;
    route->router->being_moved--;
    route->router->parts.runtime->metrics.moved_matches++;
    route_unload(route);
    route->peer_id = route->moving_to;
    route->used_ms = route->router->parts.runtime->now_ms;
    route->busy = false;
    route_waiting_calls(route);
}

void hand_over_flushed(Router *router) {
    size_t kept = 0;
    list_each (each, &router->flushing) {
        MatchRoute *route = *each;
        if (hosted_match_is_busy(route->hosted)) {
            router->flushing.items[kept++] = route;
            continue;
        }
        group_commit_hand_over(router->parts.commit, (Handover){hosted_match_key(route->hosted), route->moving_to});
        group_commit_then(router->parts.commit, finish_move, route);
    }
    router->flushing.count = kept;
}

bool router_is_moving(const Router *router) {
    return router->being_moved > 0;
}
