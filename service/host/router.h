/* Finds where a call's match is: in memory, in the store, on another node, or nowhere. It owns the matches in memory.
 */
#pragma once

#include "cluster/membership.h"
#include "host/admission.h"
#include "host/host.h"
#include "library/library.h"

typedef struct Router Router;

typedef struct {
    Runtime *runtime;
    GroupCommit *commit;
    Scheduler *scheduler;
    Library *library;
    const Membership *membership;
    const Admission *admission;
    bool clustered;
    void (*forward)(void *context, const NodeInfo *node, Call *call);
} RouterParts;

Router *router_create(RouterParts parts);
/* Drops every match, and refuses the calls that wait. */
void router_reset(Router *router);
/* After a reset. */
void router_destroy(Router *router);

void router_route(Router *router, Call *call);
/* Tries a call again in a moment, after its host has turned out to be elsewhere or out of reach. */
void router_retry(Router *router, Call *call);
/* Restores claimed matches, and retries calls. Gives the time by which it must be called again. */
int64_t router_work(Router *router);
/* Once a second. */
void router_sweep(Router *router);

/* Takes matches that this node has claimed. They are restored a few at a time, or at their first call. */
void router_adopt(Router *router, LoadedMatches *claimed);
bool router_is_restoring(const Router *router);
bool router_is_creating(const Router *router);

/* Moves matches to other nodes, where that is due. Gives the time by which it must be called again. */
int64_t router_rebalance(Router *router);
bool router_is_moving(const Router *router);

/* The steps of leaving: new matches go elsewhere; every match is checkpointed, once it is not busy; all are given up.
 */
void router_stop_creating(Router *router);
void router_flush_all(Router *router);
bool router_has_busy_match(const Router *router);
void router_release_all(Router *router);
