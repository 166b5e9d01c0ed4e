#include "cluster/membership.h"

#include "base/log.h"

constexpr int RENEWAL_MS = 50;
constexpr int REPAIR_POLL_MS = 50;
constexpr int FIRST_JOIN_DELAY_MS = 100;
constexpr int LAST_JOIN_DELAY_MS = 500;
/* Long enough for a balancer's health checks to notice a change. */
constexpr int SETTLING_MS = 2000;

struct Membership {
    Runtime *runtime;
    MembershipSettings settings;
    MembershipListener listener;
    NodeState state;
    int64_t own_id;
    Nodes nodes;
    int64_t join_ms, join_delay_ms;
    int64_t renewal_ms, renewed_ms;
    int64_t steady_since_ms; /* its own lease has had no gap since */
    int64_t changed_ms;      /* when the serving nodes last changed */
    bool renewing, taking_over, leave_sent;
};

typedef struct {
    StoreJob job;
    Membership *membership;
    MatchKeys crashed;
    int64_t own_id, own_matches, max_matches, started_ms;
    int64_t lease_ms;      /* 0 where no lease is to be expired */
    int64_t share, shares; /* of the dead nodes' matches; no shares where none is to be claimed */
    Nodes nodes;
    LoadedMatches claimed;
    Uploads uploads;
} MembershipJob;

static void submit(Membership *membership, MembershipJob job, bool (*run)(Job *, Store *),
                   void (*done)(StoreJob *, bool), JobFlags flags) {
    job.membership = membership;
    job.own_matches = membership->runtime->metrics.matches;
    job.max_matches = membership->settings.max_matches;
    job.started_ms = membership->runtime->now_ms;
    runtime_submit(membership->runtime, g_memdup2(&job, sizeof job), run, done, JOB_WRITES | flags);
}

static void job_clear(MembershipJob *job) {
    list_free(&job->nodes);
    loaded_matches_free(&job->claimed);
    uploads_free(&job->uploads);
}

Membership *membership_create(Runtime *runtime, MembershipSettings settings, MembershipListener listener) {
    Membership *membership = g_new(Membership, 1);
    *membership = (Membership){runtime, settings, listener};
    return membership;
}

void membership_destroy(Membership *membership) {
    list_free(&membership->nodes);
    g_free(membership);
}

static bool have_same_serving(const Nodes *before, const Nodes *after) {
    bool same = before->count == after->count;
    for (size_t i = 0; same && i < after->count; i++)
        same = before->items[i].id == after->items[i].id &&
               node_is_serving(&before->items[i]) == node_is_serving(&after->items[i]);
    return same;
}

/* Takes the list. */
static void set_nodes(Membership *membership, Nodes *nodes) {
    if (!have_same_serving(&membership->nodes, nodes))
        membership->changed_ms = membership->runtime->now_ms;
    list_free(&membership->nodes);
    membership->nodes = *nodes;
    *nodes = (Nodes){};
    membership->listener.nodes_changed(membership->listener.context, &membership->nodes);
}

static void note_renewal(Membership *membership, Nodes *nodes) {
    int64_t now_ms = membership->runtime->now_ms;
    /* After a gap in its own lease a node cannot tell a dead peer from a store that was away for all. */
    if (now_ms - membership->renewed_ms > membership->settings.lease_ms / 2)
        membership->steady_since_ms = now_ms;
    membership->renewed_ms = now_ms;
    set_nodes(membership, nodes);
}

static bool run_join(Job *job, Store *store) {
    MembershipJob *join = (MembershipJob *)job;
    if (!store_join(store, &join->crashed, &join->own_id))
        return false;
    return !join->own_id ||
           (store_read_uploads(store, &join->uploads) && store_load_claimed(store, &join->claimed) &&
            store_renew_lease(store, (int64_t)join->claimed.matches.count, join->max_matches, &join->nodes));
}

static void finish_join(StoreJob *job, bool current) {
    MembershipJob *join = (MembershipJob *)job;
    Membership *membership = join->membership;
    if (join->own_id)
        membership->settings.crashed = (MatchKeys){};
    if (current && !join->own_id) {
        membership->state = NODE_DOWN;
        membership->join_ms = job->runtime->now_ms + REPAIR_POLL_MS;
    } else if (current) {
        membership->state = NODE_UP;
        membership->own_id = join->own_id;
        membership->steady_since_ms = job->runtime->now_ms;
        note_renewal(membership, &join->nodes);
        membership->listener.joined(membership->listener.context, &join->uploads, &join->claimed);
    }
    job_clear(join);
}

static int64_t join_if_due(Membership *membership) {
    /* A job from before the failure must not run as the new node. */
    if (membership->runtime->pending_jobs > 0)
        return NEVER;
    if (membership->runtime->now_ms < membership->join_ms)
        return membership->join_ms;
    membership->state = NODE_JOINING;
    submit(membership, (MembershipJob){.crashed = membership->settings.crashed}, run_join, finish_join, JOB_WRITES);
    return NEVER;
}

static bool run_takeover(Job *job, Store *store) {
    MembershipJob *takeover = (MembershipJob *)job;
    return (!takeover->lease_ms || store_expire_leases(store, takeover->lease_ms)) &&
           (!takeover->shares || store_claim(store, takeover->share, takeover->shares)) &&
           store_load_claimed(store, &takeover->claimed);
}

static void finish_takeover(StoreJob *job, bool current) {
    MembershipJob *takeover = (MembershipJob *)job;
    Membership *membership = takeover->membership;
    if (current) {
        membership->taking_over = false;
        g_autofree char *count = g_strdup_printf("%zu", takeover->claimed.matches.count);
        if (takeover->shares && takeover->claimed.matches.count > 0)
            log_info("takeover", "matches", count);
        membership->listener.took_over(membership->listener.context, &takeover->claimed);
    }
    job_clear(takeover);
}

static void take_over_if_needed(Membership *membership) {
    int64_t lease_ms = membership->settings.lease_ms;
    bool needed = false, handed_over = false,
         steady = membership->runtime->now_ms - membership->steady_since_ms >= lease_ms;
    MembershipJob plan = {};
    list_each (node, &membership->nodes) {
        bool silent = node->alive && node->id != membership->own_id && node->silence_ms > lease_ms;
        if (silent && steady)
            plan.lease_ms = lease_ms;
        needed |= (!node->alive && node->has_unhosted) || (silent && steady);
        handed_over |= node->alive && node->has_unhosted;
        plan.share += node->alive && !silent && node->id < membership->own_id;
        plan.shares += node->alive && !silent;
    }
    if (!needed && !handed_over)
        return;
    if (!needed)
        plan.shares = 0;
    membership->taking_over = true;
    submit(membership, plan, run_takeover, finish_takeover, JOB_URGENT);
}

static bool run_renewal(Job *job, Store *store) {
    MembershipJob *renewal = (MembershipJob *)job;
    return store_renew_lease(store, renewal->own_matches, renewal->max_matches, &renewal->nodes);
}

static void finish_renewal(StoreJob *job, bool current) {
    MembershipJob *renewal = (MembershipJob *)job;
    Membership *membership = renewal->membership;
    if (current) {
        membership->renewing = false;
        /* With a distant database, renewals must leave most of its time to commits. */
        int64_t duration_ms = job->runtime->now_ms - renewal->started_ms;
        membership->renewal_ms =
            renewal->started_ms + CLAMP(4 * duration_ms, RENEWAL_MS, membership->settings.lease_ms / 5);
        note_renewal(membership, &renewal->nodes);
        if (membership->state == NODE_UP && !membership->taking_over &&
            membership->listener.can_take_over(membership->listener.context))
            take_over_if_needed(membership);
    }
    job_clear(renewal);
}

static int64_t renew_if_due(Membership *membership) {
    if (!membership->settings.clustered || membership->renewing)
        return NEVER;
    if (membership->runtime->now_ms < membership->renewal_ms)
        return membership->renewal_ms;
    membership->renewing = true;
    submit(membership, (MembershipJob){}, run_renewal, finish_renewal, JOB_URGENT);
    return NEVER;
}

int64_t membership_work(Membership *membership) {
    switch (membership->state) {
    case NODE_DOWN:
        return join_if_due(membership);
    case NODE_JOINING:
    case NODE_HALTED:
        return NEVER;
    default:
        return renew_if_due(membership);
    }
}

static void forget_cluster(Membership *membership, NodeState state) {
    membership->state = state;
    membership->renewing = membership->taking_over = false;
    set_nodes(membership, &(Nodes){});
}

void membership_go_down(Membership *membership, bool fatal) {
    membership->join_ms = fatal ? NEVER : membership->runtime->now_ms + membership->join_delay_ms;
    membership->join_delay_ms = CLAMP(2 * membership->join_delay_ms, FIRST_JOIN_DELAY_MS, LAST_JOIN_DELAY_MS);
    forget_cluster(membership, NODE_DOWN);
}

void membership_confirm(Membership *membership) {
    membership->join_delay_ms = 0;
}

void membership_halt(Membership *membership) {
    forget_cluster(membership, NODE_HALTED);
}

void membership_begin_leaving(Membership *membership) {
    membership->state = NODE_LEAVING;
}

static bool run_leave(Job *, Store *store) {
    return store_leave(store);
}

static void finish_leave(StoreJob *job, bool current) {
    Membership *membership = ((MembershipJob *)job)->membership;
    if (!current)
        return;
    membership->state = NODE_LEFT;
    membership->listener.left(membership->listener.context);
}

void membership_leave(Membership *membership) {
    if (!membership->leave_sent)
        submit(membership, (MembershipJob){}, run_leave, finish_leave, JOB_WRITES);
    membership->leave_sent = true;
}

NodeState membership_state(const Membership *membership) {
    return membership->state;
}

int64_t membership_own_id(const Membership *membership) {
    return membership->own_id;
}

bool membership_is_taking_over(const Membership *membership) {
    return membership->taking_over;
}

bool membership_lease_has_lapsed(const Membership *membership) {
    return membership->settings.clustered &&
           membership->runtime->now_ms - membership->renewed_ms > membership->settings.lease_ms;
}

const Nodes *membership_nodes(const Membership *membership) {
    return &membership->nodes;
}

bool membership_is_draining(const Membership *membership) {
    list_each (node, &membership->nodes)
        if (node->id == membership->own_id)
            return node->draining && membership_least_loaded_peer(membership);
    return false;
}

bool membership_is_settled(const Membership *membership) {
    return membership->runtime->now_ms - MAX(membership->changed_ms, membership->steady_since_ms) >= SETTLING_MS;
}

Nodes membership_takers(const Membership *membership) {
    Nodes takers = {};
    list_each (node, &membership->nodes)
        if (node_is_serving(node) && node->id != membership->own_id && node->data_version >= DATA_VERSION &&
            node->matches < node->max_matches && node->silence_ms <= membership->settings.lease_ms / 2)
            list_add(&takers, *node);
    return takers;
}

const NodeInfo *membership_peer(const Membership *membership, int64_t id) {
    list_each (node, &membership->nodes)
        if (node->alive && node->id != membership->own_id && node->id == id)
            return node;
    return nullptr;
}

const NodeInfo *membership_least_loaded_peer(const Membership *membership) {
    const NodeInfo *least = nullptr;
    list_each (node, &membership->nodes)
        if (node_is_serving(node) && node->id != membership->own_id && (!least || node->matches < least->matches))
            least = node;
    return least;
}

const NodeInfo *membership_peer_that_reads(const Membership *membership, int64_t data_version) {
    list_each (node, &membership->nodes)
        if (node->alive && node->id != membership->own_id && node->data_version >= data_version)
            return node;
    return nullptr;
}
