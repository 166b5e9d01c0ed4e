/* Hosts a node's matches. It has one thread and no sockets, and its clock and storage thread are handed to it.
 *
 * Nothing is shown before it is stored: a call is answered only after the commit that follows it. */
#pragma once

#include "match/hosted_match.h"

typedef struct Host Host;

/* Each is called with the platform's context. */
typedef struct {
    Platform platform;
    /* Writes a token for `claims`, good for `seconds`, as a JSON string. */
    void (*mint)(void *context, const Caller *claims, int64_t seconds, Buffer *out);
    /* In a cluster. The call comes back through host_finish_forward. */
    void (*forward)(void *context, const NodeInfo *node, Call *call);
    void (*nodes_changed)(void *context, const Nodes *nodes);
    /* With a webhook: a result waits in the store for it. */
    void (*notice_stored)(void *context);
} HostPorts;

typedef struct {
    bool clustered;
    int64_t max_matches, player_rate, idle_ms, lease_ms;
    Retention retention;
    MatchKeys crashed; /* borrowed */
} HostSettings;

/* Borrows `catalog`, and keeps its layer of uploads. */
Host *host_create(HostPorts ports, HostSettings settings, Catalog *catalog);
/* Refuses all calls, now and from now on. Jobs may still finish. */
void host_halt(Host *host);
/* After host_halt, and once every job has finished. */
void host_destroy(Host *host);

void host_call(Host *host, Call *call);
/* A call that was lost may or may not have taken effect. */
typedef enum { FORWARD_ANSWERED, FORWARD_UNSENT, FORWARD_LOST } ForwardOutcome;
void host_finish_forward(Host *host, Call *call, ForwardOutcome outcome);

/* Does what is due and answers calls. Gives the time, in milliseconds, by which it must be called again. */
int64_t host_work(Host *host);
/* Whether it has been given something to do since host_work began. */
bool host_has_work(const Host *host);
/* A turn of the loop runs from one poll for input to the next, and has one budget for matches' work. Ending it gives
 * its length in microseconds. */
void host_begin_turn(Host *host);
int64_t host_end_turn(Host *host);
Load *host_load(Host *host);
int64_t host_node_id(const Host *host);
int64_t host_now_ms(Host *host);

/* Borrows `paths`, as catalog_load_files takes them. */
void host_reload_packs(Host *host, char *const *paths);

/* nullptr if it can serve. */
const char *host_not_ready_reason(Host *host);
/* Why it never will, or nullptr. */
const char *host_fatal_error(const Host *host);
/* Whether jobs that write as this node may be submitted. */
bool host_is_member(const Host *host);
/* See membership.h for both. */
bool host_is_draining(const Host *host);
bool host_cluster_is_settled(const Host *host);

/* Checkpoints every match and gives it up. */
void host_leave(Host *host);
bool host_has_left(const Host *host);

Metrics *host_metrics(Host *host);
/* Of the match whose rules are running, or 0. Safe in a signal handler. */
int64_t host_running_key(const Host *host);
