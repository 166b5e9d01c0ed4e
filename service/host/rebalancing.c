/* Chooses which matches to give to other nodes, a few at a time. Each node only gives, by the counts that all publish.
 *
 * A match goes to the node that its calls come in by, unless that would crowd it. The rest even out the counts. A
 * balancer that hashes is uneven by chance, so a match that it sends here stays while the counts are within a slack. */
#include "host/routes.h"
#include <math.h>

constexpr int ROUND_MS = 500;
constexpr int ROUNDS_TO_EMPTY = 16;
constexpr int IDLE_MS = 5000;

typedef struct {
    Router *router;
    Nodes takers; /* other nodes, with what this round has given them */
    int64_t own_id, own_matches, now_ms;
    int64_t share;   /* a node's fair share */
    int64_t crowded; /* no match is drawn to a node that has this many */
    int64_t budget;
} Round;

static NodeInfo *find_taker(const Round *round, int64_t id, int64_t fewer_than) {
    list_each (node, &round->takers)
        if (node->id == id && node->matches < fewer_than)
            return node;
    return nullptr;
}

static NodeInfo *emptiest_taker(const Round *round) {
    NodeInfo *emptiest = round->takers.items;
    list_each (node, &round->takers)
        if (node->matches < emptiest->matches)
            emptiest = node;
    return emptiest;
}

/* Each rule gives the node for a match to go to, or nullptr. */
typedef NodeInfo *Rule(const Round *round, const EntryVote *entry);

static NodeInfo *follow_calls(const Round *round, const EntryVote *entry) {
    return entry_vote_is_decided(entry, round->now_ms) ? find_taker(round, entry->node, round->crowded) : nullptr;
}

static NodeInfo *give_away(const Round *round, const EntryVote *entry) {
    NodeInfo *entry_node = find_taker(round, entry->node, round->share);
    return entry_node ? entry_node : emptiest_taker(round);
}

static bool has_surplus(const Round *round) {
    return round->own_matches > round->share + round->share / 50 && emptiest_taker(round)->matches < round->share;
}

static NodeInfo *even_out(const Round *round, const EntryVote *entry) {
    bool may_go = entry->node != round->own_id || (round->router->uneven && round->now_ms - entry->last_ms >= IDLE_MS);
    return may_go && has_surplus(round) ? give_away(round, entry) : nullptr;
}

static NodeInfo *relieve_crowding(const Round *round, const EntryVote *entry) {
    return round->own_matches > round->crowded && has_surplus(round) ? give_away(round, entry) : nullptr;
}

static bool can_move(const MatchRoute *route) {
    return route->hosted && !hosted_match_is_finished(route->hosted) && !route->busy && !route->parked &&
           route->waiting.count == 0;
}

static void apply(Round *round, Rule *rule) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, round->router->routes);
    for (MatchRoute *route; round->budget > 0 && g_hash_table_iter_next(&each, nullptr, (void **)&route);) {
        NodeInfo *taker = can_move(route) ? rule(round, &route->entry) : nullptr;
        if (!taker)
            continue;
        route_move(route, taker->id);
        round->own_matches--;
        /* A node that is now full is left out of the next round. */
        round->budget = ++taker->matches < taker->max_matches ? round->budget - 1 : 0;
    }
}

static void play_round(Round *round) {
    Router *router = round->router;
    bool draining = membership_is_draining(router->parts.membership);
    int64_t total = round->own_matches, nodes = (int64_t)round->takers.count + !draining;
    list_each (node, &round->takers)
        total += node->matches;
    round->share = (total + nodes - 1) / nodes;
    /* Chance alone gives a deviation of about the square root. */
    int64_t slack = MAX(4, llround(fmax(0.3 * (double)round->share, 2 * sqrt((double)round->share))));
    round->crowded = round->share + slack;
    round->budget = MAX(2, MAX(round->own_matches, round->share) / ROUNDS_TO_EMPTY);
    if (draining) {
        apply(round, give_away);
        return;
    }
    router->uneven |= round->own_matches > round->crowded || emptiest_taker(round)->matches < round->share - slack;
    apply(round, follow_calls);
    if (has_surplus(round)) {
        apply(round, even_out);
        apply(round, relieve_crowding);
    }
    router->uneven &= has_surplus(round);
}

int64_t router_rebalance(Router *router) {
    const RouterParts *parts = &router->parts;
    int64_t now_ms = parts->runtime->now_ms;
    if (parts->clustered && now_ms >= router->rebalance_ms) {
        router->rebalance_ms = now_ms + ROUND_MS;
        Round round = {router, membership_takers(parts->membership), membership_own_id(parts->membership),
                       parts->runtime->metrics.matches - router->being_moved, now_ms};
        if (round.takers.count > 0 && !router->stopped_creating && membership_is_settled(parts->membership))
            play_round(&round);
        list_free(&round.takers);
    }
    hand_over_flushed(router);
    return parts->clustered ? router->rebalance_ms : NEVER;
}
