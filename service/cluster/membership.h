/* A node's place among those that share a store: joining, its lease, taking over from dead nodes, and leaving.
 * Starting, healing after a failed write and taking over are one path: join as a new node, and claim matches.
 * A lone node is a cluster of one, with no lease. */
#pragma once

#include "runtime/runtime.h"

typedef struct Membership Membership;

typedef enum { NODE_DOWN, NODE_JOINING, NODE_UP, NODE_LEAVING, NODE_LEFT, NODE_HALTED } NodeState;

typedef struct {
    bool clustered;
    int64_t lease_ms, max_matches;
    MatchKeys crashed; /* borrowed: those that were running when this process last crashed */
} MembershipSettings;

/* Each may take what it wants from its arguments. */
typedef struct {
    void *context;
    void (*joined)(void *context, Uploads *uploads, LoadedMatches *claimed);
    void (*took_over)(void *context, LoadedMatches *claimed);
    bool (*can_take_over)(void *context);
    void (*nodes_changed)(void *context, const Nodes *nodes);
    void (*left)(void *context);
} MembershipListener;

Membership *membership_create(Runtime *runtime, MembershipSettings settings, MembershipListener listener);
void membership_destroy(Membership *membership);
/* Gives the time by which it must be called again. */
int64_t membership_work(Membership *membership);

/* After a failed write. It joins again, sooner at first, unless the failure is fatal. */
void membership_go_down(Membership *membership, bool fatal);
/* The node has written as a member, so the next failure is retried at once. */
void membership_confirm(Membership *membership);
/* The two steps of leaving. Between them the node stores what it has, and after them others may claim it. */
void membership_begin_leaving(Membership *membership);
void membership_leave(Membership *membership);
void membership_halt(Membership *membership);

NodeState membership_state(const Membership *membership);
int64_t membership_own_id(const Membership *membership);
bool membership_is_taking_over(const Membership *membership);
bool membership_lease_has_lapsed(const Membership *membership);
/* Whether an operator has asked it to give up its matches and streams, and another node can have them. */
bool membership_is_draining(const Membership *membership);
/* Whether the nodes have been the same for long enough that the balancer knows them. */
bool membership_is_settled(const Membership *membership);
/* The other nodes that could be handed a match now. The caller frees the list. */
Nodes membership_takers(const Membership *membership);
/* As last seen, this one and dead ones included. */
const Nodes *membership_nodes(const Membership *membership);
/* Each gives another live node, or nullptr. */
const NodeInfo *membership_peer(const Membership *membership, int64_t id);
const NodeInfo *membership_least_loaded_peer(const Membership *membership);
const NodeInfo *membership_peer_that_reads(const Membership *membership, int64_t data_version);
