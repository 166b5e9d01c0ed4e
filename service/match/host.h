/* Hosts a node's matches. It has one thread and no sockets, and its clock and storage thread are handed to it.
 *
 * Nothing is shown before it is stored: a call is answered only after the commit that follows it. */
#pragma once

#include "match/call.h"
#include "match/metrics.h"
#include "rules/pack.h"
#include "store/worker.h"

typedef struct Host Host;

constexpr int DEFAULT_TOKEN_SECONDS = 86400;

typedef struct {
    void *context;
    int64_t (*now_us)(void *context); /* never goes back */
    uint64_t (*random)(void *context);
    void (*submit)(void *context, Job *job);
    /* Writes a token for `claims`, good for `seconds`, as a JSON string. */
    void (*mint)(void *context, const Caller *claims, int64_t seconds, Buffer *out);
    /* In a cluster. The call comes back through host_take_back. */
    void (*forward)(void *context, const Member *node, Call *call);
    void (*survey)(void *context, const Members *nodes);
    /* Optional: a result waits in the store for the webhook. */
    void (*noticed)(void *context);
} HostPorts;

typedef struct {
    bool clustered;
    int64_t max_matches, player_rate, idle_ms, lease_ms;
    Retention retention;
    Keys crashed; /* borrowed */
} HostSettings;

/* Borrows `catalog`, and keeps its layer of uploads. */
Host *host_create(HostPorts ports, HostSettings settings, Catalog *catalog);
/* Refuses all calls, now and from now on. Jobs may still finish. */
void host_halt(Host *host);
/* After host_halt, and once every job has finished. */
void host_destroy(Host *host);

void host_call(Host *host, Call *call);
/* How a forwarded call's trip ended. One that was lost may or may not have taken effect. */
typedef enum { TRIP_ANSWERED, TRIP_UNSENT, TRIP_LOST } Trip;
void host_take_back(Host *host, Call *call, Trip trip);

/* Does what is due and answers calls. Gives the time, in milliseconds, by which it must be called again. */
int64_t host_work(Host *host);
/* Whether it has been given something to do since host_work began. */
bool host_is_stirred(const Host *host);
/* Whether calls come so fast that they are being gathered for their commits. */
bool host_is_busy(const Host *host);
int64_t host_now_ms(Host *host);

/* nullptr if it can serve; otherwise why not. */
const char *host_unreadiness(Host *host);
/* Why it never will, or nullptr. */
const char *host_hopelessness(const Host *host);
/* Whether jobs that write as this node may be submitted. */
bool host_is_member(const Host *host);

/* Checkpoints every match and gives it up. */
void host_leave(Host *host);
bool host_has_left(const Host *host);

Metrics *host_metrics(Host *host);
/* Of the match whose rules are running, or 0. Safe in a signal handler. */
int64_t host_running_key(const Host *host);
