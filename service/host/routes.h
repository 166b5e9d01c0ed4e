/* What the router's own files share. */
#pragma once

#include "host/entry_vote.h"
#include "host/router.h"

/* What this node knows of a match's id. At most one of `hosted`, `claimed` and `peer_id` is set. */
typedef struct {
    Router *router;
    HostedMatch *hosted;
    StoredMatch *claimed; /* and waiting to be restored */
    PackLoan *loan;       /* of either's pack, or of a finished match's while that compiles */
    int64_t peer_id;      /* another node, which hosts it */
    Calls waiting;
    int64_t used_ms;
    EntryVote entry;
    int64_t moving_to;
    bool busy; /* a lookup, a create, a move or a purge is with the store */
    bool purging;
    bool parked; /* its calls wait for the next retry */
    Id id;
} MatchRoute;

struct Router {
    RouterParts parts;
    GHashTable *routes; /* by id */
    LIST(MatchRoute *) parked;
    int64_t retry_ms;
    LIST(MatchRoute *) to_look_up;
    bool looking_up;
    GQueue to_restore; /* of ids */
    int64_t being_created;
    bool stopped_creating;
    LIST(MatchRoute *) flushing; /* to be moved once their work is done */
    int64_t being_moved, rebalance_ms;
    bool uneven; /* some node's count has passed the slack, and this one has not yet given away its surplus */
};

/* routes.c */
MatchRoute *route_get(Router *router, const char *id);
/* Drops the match, if it is here. Its followers go back to waiting. */
void route_unload(MatchRoute *route);

bool route_awaits_pack(const MatchRoute *route);

/* routing.c */
void route_waiting_calls(MatchRoute *route);
/* Counts a call that this node serves towards where the match belongs. */
void route_note_entry(MatchRoute *route, const Call *call);
void route_to_hosted(MatchRoute *route, Call *call);
void route_to_peer(MatchRoute *route, const NodeInfo *peer, Call *call);
/* Holds a call while its match is between hosts, or its pack is compiling. A problem that it has is given only
 * if it waits too long. */
void route_park(MatchRoute *route, Call *call);
void route_purge(MatchRoute *route, int64_t key, Call *call);
void retry_parked(Router *router);

/* lookup.c: asks the store, for the calls that wait. */
void route_look_up(MatchRoute *route);

/* creating.c */
/* For an id that the store has just been found not to have. */
void route_create(MatchRoute *route, Call *call);
/* Without asking the store first, since most ids are new. False where the call must go the usual way. */
bool route_try_create(MatchRoute *route, Call *call);
bool router_takes_new_matches(const Router *router);

/* moving.c */
void route_move(MatchRoute *route, int64_t node);
void hand_over_flushed(Router *router);

/* restoring.c */
void route_restore_claimed(MatchRoute *route);
/* Gives whether more can be restored now. */
bool restore_some(Router *router);

/* unreadable.c */
void serve_unreadable(Runtime *runtime, const StoredMatch *stored, Call *call);
