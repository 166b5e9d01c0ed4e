#include "support/cluster_rig.h"

#include "ws/envelope.h"

constexpr int LONGEST_STEP_MS = 200;

typedef struct {
    Rig *from, *to;
    Call *call; /* nullptr once its node has crashed */
    Buffer envelope;
    Caller *caller;
    enum { REQUESTED, ANSWERED, LOST } stage;
} Forward;

static void forward(void *context, const NodeInfo *node, Call *call) {
    Rig *from = context;
    Forward *sent = g_new(Forward, 1);
    *sent = (Forward){from, from->cluster->nodes[node->address[0] - 'a'], call};
    request_code(&codec_writer(&sent->envelope), call, &(int64_t){host_node_id(from->host)},
                 &(int64_t){call->caller->key}, &(Slice){"", 0});
    g_queue_push_tail(&from->cluster->forwards, sent);
    g_queue_push_tail(&from->cluster->in_transit, sent);
}

static void send_answer(Call *call) {
    Forward *sent = call->owner;
    sent->stage = sent->to->powerless ? LOST : ANSWERED;
    sent->envelope.count = 0;
    answer_code(&codec_writer(&sent->envelope), call);
    g_queue_push_tail(&sent->to->cluster->in_transit, sent);
    call_free(call);
}

static void take_request(Forward *sent) {
    Call *call = call_new(0, nullptr, "", send_answer, sent);
    Caller claims = {ROLE_BACKEND};
    request_code(&codec_reader(buffer_from(&sent->envelope, 0), DATA_VERSION), call, &call->from_node, &claims.key,
                 &(Slice){});
    call->caller = sent->caller = caller_new(&claims, "");
    host_call(sent->to->host, call);
}

void cluster_deliver(ClusterRig *cluster) {
    static const ForwardOutcome OUTCOMES[] = {FORWARD_UNSENT, FORWARD_ANSWERED, FORWARD_LOST};
    Forward *sent = g_queue_pop_head(&cluster->in_transit);
    if (!sent)
        return;
    if (sent->stage == REQUESTED && !sent->to->powerless) {
        take_request(sent);
        return;
    }
    if (sent->call && sent->stage == ANSWERED)
        answer_code(&codec_reader(buffer_from(&sent->envelope, 0), DATA_VERSION), sent->call);
    if (sent->call)
        host_finish_forward(sent->from->host, sent->call, OUTCOMES[sent->stage]);
    g_queue_remove(&cluster->forwards, sent);
    caller_release(sent->caller);
    list_free(&sent->envelope);
    g_free(sent);
}

void cluster_crash(Rig *node) {
    node->powerless = true;
    host_halt(node->host);
    for (GList *link = node->cluster->forwards.head; link; link = link->next) {
        Forward *sent = link->data;
        if (sent->from == node && sent->call)
            host_finish_forward(node->host, g_steal_pointer(&sent->call), FORWARD_LOST);
    }
    rig_crash(node);
}

void cluster_pass_time(ClusterRig *cluster, int64_t duration_ms) {
    cluster->now_us += duration_ms * 1000;
    for (int i = 0; i < CLUSTER_NODES; i++)
        cluster->nodes[i]->now_us = cluster->now_us;
}

/* Gives whether anything was left to do. */
static bool take_turns(ClusterRig *cluster) {
    bool busy = false;
    for (int i = 0; i < CLUSTER_NODES; i++) {
        Rig *node = cluster->nodes[i];
        if (node->powerless)
            continue;
        rig_work(node);
        busy |= node->waiting.length + node->finished.length + cluster->in_transit.length > 0;
        rig_run_job(node);
        rig_finish_job(node);
        cluster_deliver(cluster);
    }
    return busy;
}

void cluster_settle(ClusterRig *cluster, int64_t duration_ms) {
    do {
        cluster_pass_time(cluster, MIN(duration_ms, LONGEST_STEP_MS));
        for (int quiet = 0; quiet < 2;)
            quiet = take_turns(cluster) ? 0 : quiet + 1;
    } while ((duration_ms -= LONGEST_STEP_MS) > 0);
}

static void settle(Rig *node, int64_t duration_ms) {
    cluster_settle(node->cluster, duration_ms);
}

static void note_nodes(void *node, const Nodes *nodes) {
    feeds_note_nodes(((Rig *)node)->feeds, nodes);
}

ClusterRig *cluster_start(uint64_t seed) {
    static const char *const ADDRESSES[CLUSTER_NODES] = {"a", "b", "c"};
    ClusterRig *cluster = g_new0(ClusterRig, 1);
    g_random_set_seed((guint32)seed);
    cluster->database = shared_database_create(&cluster->now_us);
    for (int i = 0; i < CLUSTER_NODES; i++) {
        Rig *node = rig_assemble(nullptr, seed * CLUSTER_NODES + i, shared_database_connect(cluster->database));
        node->address = ADDRESSES[i];
        node->ports.forward = forward;
        node->ports.nodes_changed = note_nodes;
        node->cluster = cluster;
        node->settle = settle;
        rig_boot(cluster->nodes[i] = node);
    }
    cluster_settle(cluster, 2 * LONGEST_STEP_MS);
    return cluster;
}

void cluster_free(ClusterRig *cluster) {
    for (int i = 0; i < CLUSTER_NODES; i++)
        if (!cluster->nodes[i]->powerless)
            cluster_crash(cluster->nodes[i]);
    while (cluster->in_transit.length > 0)
        cluster_deliver(cluster);
    for (int i = 0; i < CLUSTER_NODES; i++)
        rig_free(cluster->nodes[i]);
    shared_database_destroy(cluster->database);
    g_free(cluster);
}
