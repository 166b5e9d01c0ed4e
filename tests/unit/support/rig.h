/* A host on a real SQLite database in memory, with a clock, a storage thread and faults that the test controls. */
#pragma once

#include "streams/stream.h"
#include "support/fight.h"

typedef enum { FAULT_NONE, FAULT_ROLL_BACK, FAULT_LOSE_ACKNOWLEDGEMENT } Fault;

typedef struct Rig Rig;
struct Rig {
    Database database; /* passes everything on to `real`, but for faults */
    Database *real;
    Fault fault; /* strikes the next transaction that ends */
    bool writing, powerless;

    Catalog *catalog;
    HostSettings settings;
    Store *store;
    Host *host;
    Feeds *feeds;
    Caller *backend;
    int64_t now_us;
    int64_t tick_us;        /* what passes at each reading of the clock, so that work seems to take time */
    int64_t wall_origin_ms; /* the time of day at `now_us` 0 */
    uint64_t random;
    GQueue waiting, finished; /* jobs */
    bool holds_computations;  /* so that they take as long as the test likes */
    GQueue held;

    /* In a cluster: see cluster_rig.h. */
    const char *address;
    HostPorts ports;
    struct ClusterRig *cluster;
    void (*settle)(Rig *, int64_t duration_ms);
};

/* `catalog` is borrowed, and nullptr means the shipped packs. */
Rig *rig_start(Catalog *catalog, uint64_t seed);
/* The same before its first boot, on a database that it takes. */
Rig *rig_assemble(Catalog *catalog, uint64_t seed, Database *real);
void rig_free(Rig *rig);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rig, rig_free)

/* Nothing more is written. Streams must be closed first. */
void rig_crash(Rig *rig);
void rig_boot(Rig *rig);

/* The three things that can happen next, for a test to interleave. */
void rig_work(Rig *rig);
void rig_run_job(Rig *rig);
void rig_finish_job(Rig *rig);
void rig_release_computations(Rig *rig);
/* Lets time pass, and all that follows from it happen. */
void rig_settle(Rig *rig, int64_t duration_ms);

/* Makes a call as the backend. In `body`, ' stands for ". */
void rig_send(Rig *rig, CallKind kind, const char *id, int64_t after_seq, const char *body, void (*done)(Call *),
              void *owner);
/* The same, but waits. Gives the answer, or {"code", "detail"}. */
json_t *rig_ask(Rig *rig, CallKind kind, const char *id, int64_t after_seq, const char *body);
/* Waits, and fails the test if the call is refused. */
void rig_do(Rig *rig, CallKind kind, const char *id, const char *body);
json_t *rig_history(Rig *rig, const char *id);

#define text_in(object, name) json_string_value(json_object_get(object, name))

#define TRAINEES "'entities':[{'id':'a','character':'trainee'},{'id':'b','character':'trainee'}]"
#define MANUAL "{'rules':'arena','clock':'manual'," TRAINEES "}"
#define APPLY(id, element) "{'id':'" id "','type':'element','entity':'a','target':'b','element':'Element." element "'}"
