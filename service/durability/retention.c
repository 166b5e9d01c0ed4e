#include "durability/retention.h"

#include "base/log.h"

constexpr int SHORTEST_REST_MS = 1000;
constexpr int LONGEST_REST_MS = 10000;
/* A pass is followed by a rest this many times as long, so that it takes little of the storage thread. */
constexpr int REST_FACTOR = 200;
constexpr int BACKLOG_REST_FACTOR = 4;

typedef struct {
    StoreJob job;
    RetentionSweeper *sweeper;
    Retention retention;
    int64_t duration_ms;
    bool more, short_of_space;
} Pass;

static bool run_pass(Job *job, Store *store) {
    Pass *pass = (Pass *)job;
    int64_t start_us = g_get_monotonic_time();
    bool succeeded = store_upkeep(store, pass->retention, &pass->more, &pass->short_of_space);
    pass->duration_ms = (g_get_monotonic_time() - start_us) / 1000;
    return succeeded;
}

static void finish_pass(StoreJob *job, bool current) {
    Pass *pass = (Pass *)job;
    RetentionSweeper *sweeper = pass->sweeper;
    sweeper->due_ms = 0;
    if (!current)
        return;
    if (pass->short_of_space && !sweeper->short_of_space)
        log_error("short_of_space", "effect", "new matches are refused");
    sweeper->short_of_space = pass->short_of_space;
    sweeper->due_ms = job->runtime->now_ms + (pass->more ? BACKLOG_REST_FACTOR * pass->duration_ms
                                                         : CLAMP(REST_FACTOR * pass->duration_ms, SHORTEST_REST_MS, LONGEST_REST_MS));
}

int64_t retention_work(RetentionSweeper *sweeper) {
    if (sweeper->runtime->now_ms >= sweeper->due_ms) {
        Pass *pass = g_new(Pass, 1);
        *pass = (Pass){.sweeper = sweeper, .retention = sweeper->retention};
        sweeper->due_ms = NEVER;
        runtime_submit(sweeper->runtime, &pass->job, run_pass, finish_pass, JOB_WRITES);
    }
    return sweeper->due_ms;
}
