/* Three rigs on one clock and one shared database, with links between them that carry real envelopes. */
#pragma once

#include "support/rig.h"
#include "support/shared_database.h"

constexpr int CLUSTER_NODES = 3;

typedef struct ClusterRig {
    Rig *nodes[CLUSTER_NODES]; /* one that is `powerless` has no host, and may only be booted */
    SharedDatabase *database;
    int64_t now_us;
    GQueue forwards, in_transit;
} ClusterRig;

ClusterRig *cluster_start(uint64_t seed);
/* Streams must be closed first, here and in cluster_crash. */
void cluster_free(ClusterRig *cluster);
void cluster_crash(Rig *node);

/* Moves the clock, and nothing else. */
void cluster_pass_time(ClusterRig *cluster, int64_t duration_ms);
/* Brings the oldest request or answer on any link to its node. */
void cluster_deliver(ClusterRig *cluster);
/* Lets time pass in steps short enough to keep leases, and all that follows from it happen. */
void cluster_settle(ClusterRig *cluster, int64_t duration_ms);
