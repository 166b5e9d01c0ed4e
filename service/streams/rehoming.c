/* A stream stays on the node that the balancer chose when it opened. One that opened while a node was away, or before
 * it was added, may belong on that node. Such streams are asked to reconnect, a few matches at a time. */
#include "streams/feed.h"

constexpr int SWEEPS_TO_EMPTY = 8;
constexpr int FEWEST_AT_ONCE = 8;
/* The balancer may pass a node over a little before the store shows it gone. */
constexpr int NOTICING_MS = 1000;

static bool has_serving(const Nodes *nodes, int64_t process) {
    list_each (node, nodes)
        if (node->process == process && node_is_serving(node))
            return true;
    return false;
}

static void displace(void *, void *value, void *since_ms) {
    Feed *feed = value;
    feed->displaced |= feed->joined_ms >= *(int64_t *)since_ms;
}

void feeds_note_nodes(Feeds *feeds, const Nodes *nodes) {
    Rehoming *rehoming = &feeds->rehoming;
    /* It has lost the store, and knows nothing of the others. */
    if (nodes->count == 0)
        return;
    list_each (node, &rehoming->serving) {
        if (!has_serving(nodes, node->process) && rehoming->vacancies++ == 0)
            rehoming->vacant_since_ms = host_now_ms(feeds->host) - node->silence_ms - NOTICING_MS;
    }
    list_each (node, nodes) {
        if (!node_is_serving(node) || has_serving(&rehoming->serving, node->process))
            continue;
        g_hash_table_foreach(feeds->by_key, displace, rehoming->vacancies ? &rehoming->vacant_since_ms : &(int64_t){});
        rehoming->vacancies -= rehoming->vacancies > 0;
    }
    rehoming->serving.count = 0;
    list_each (node, nodes)
        if (node_is_serving(node))
            list_add(&rehoming->serving, *node);
}

void rehome_some(Feeds *feeds) {
    Rehoming *rehoming = &feeds->rehoming;
    bool draining = host_is_draining(feeds->host);
    /* The pace is set by the most that there were, so that it does not slacken as they go. */
    rehoming->peak_feeds = MAX(rehoming->peak_feeds, g_hash_table_size(feeds->by_key));
    unsigned budget = MAX(FEWEST_AT_ONCE, rehoming->peak_feeds / SWEEPS_TO_EMPTY);
    if (!host_cluster_is_settled(feeds->host))
        return;
    GHashTableIter each;
    g_hash_table_iter_init(&each, feeds->by_key);
    for (Feed *feed; budget > 0 && g_hash_table_iter_next(&each, nullptr, (void **)&feed);) {
        if (feed->streams.count == 0 || !(feed->displaced || draining))
            continue;
        list_each (stream, &feed->streams)
            stream_end(*stream, CLOSE_RESTART);
        feed->displaced = false;
        budget--;
    }
    if (budget > 0)
        rehoming->peak_feeds = 0;
}
