/* What every part of a node uses: its clock, its counters, its share of the loop, the way to answer a call, and the
 * way to the store. All of it belongs to the event loop's thread. */
#pragma once

#include "runtime/call.h"
#include "runtime/load.h"
#include "runtime/metrics.h"
#include "runtime/tasks.h"
#include "store/worker.h"

/* Handed in, so that a test can control time, chance and the storage thread. */
typedef struct {
    void *context;
    int64_t (*now_us)(void *context); /* never goes back */
    uint64_t (*random)(void *context);
    void (*submit)(void *context, Job *job);
    int64_t (*wall_ms)(void *context); /* since 1970; it may be set forward or back */
} Platform;

struct Runtime {
    Platform platform;
    int64_t now_us, now_ms; /* as of the last runtime_tick */
    int64_t wall_origin_ms; /* the time of day at `now_ms` 0, by the first reading; 0 until then */
    Metrics metrics;
    Load load;
    Tasks tasks;

    Calls answered; /* the host hands these back to their owners */
    bool stopping;

    /* Called when a write fails. What was stored is then unknown, so it must drop all state and raise `generation`. */
    void (*write_failed)(void *owner, const Job *job);
    void *owner;
    int64_t generation, pending_jobs;
};

/* Reads the clock, and gives `now_ms`. */
int64_t runtime_tick(Runtime *runtime);
uint64_t runtime_random(Runtime *runtime);

/* The time of day, as the system has it and as this process has counted it. The two differ once the system's clock has
 * been set, and either may be the right one. An age from a `latest_ms` to a later `earliest_ms` is never too great. */
typedef struct {
    int64_t earliest_ms, latest_ms;
} WallTime;
WallTime runtime_wall_time(Runtime *runtime);

void runtime_answer(Runtime *runtime, Call *call);
/* Replaces whatever answer it had with 503. */
void runtime_answer_unavailable(Runtime *runtime, Call *call);
/* The same for each, and frees the list. */
void runtime_answer_all_unavailable(Runtime *runtime, Calls *calls);

/* The first member of a job's own block, which comes from g_new and is freed after `done`. */
typedef struct StoreJob StoreJob;
struct StoreJob {
    Job job;
    /* `current` is false where the job failed, or the node's state has been dropped since it began. */
    void (*done)(StoreJob *, bool current);
    bool writes;
    Runtime *runtime;
    int64_t generation;
};

/* JOB_WRITES is for a job whose failure leaves the stored state of this node's matches unknown. JOB_COMPUTES is
 * for long work that needs no store and cannot fail: it has a thread of its own, so that commits do not wait for it. */
typedef enum [[clang::flag_enum]] { JOB_READS = 0, JOB_WRITES = 1, JOB_URGENT = 2, JOB_COMPUTES = 4 } JobFlags;

/* `run` is called on another thread, and `done` on the loop's. */
void runtime_submit(Runtime *runtime, StoreJob *job, bool (*run)(Job *, Store *), void (*done)(StoreJob *, bool),
                    JobFlags flags);

/* Whether the state that the job began with is still there. */
static inline bool job_is_of_this_generation(const StoreJob *job) {
    return job->generation == job->runtime->generation;
}
