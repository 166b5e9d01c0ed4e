#include "durability/retention.h"

#include "base/log.h"

constexpr int SHORTEST_REST_MS = 1000;
constexpr int LONGEST_REST_MS = 10000;
/* A pass is followed by a rest this many times as long, so that it takes little of the storage thread. */
constexpr int REST_FACTOR = 200;
constexpr int BACKLOG_REST_FACTOR = 4;
constexpr int EARLY_REMOVAL_LOG_MS = 3600 * 1000;

typedef struct {
    StoreJob job;
    RetentionSweeper *sweeper;
    Retention retention;
    int64_t duration_ms;
    UpkeepReport report;
} Pass;

static bool run_pass(Job *job, Store *store) {
    Pass *pass = (Pass *)job;
    int64_t start_us = g_get_monotonic_time();
    bool succeeded = store_upkeep(store, pass->retention, &pass->report);
    pass->duration_ms = (g_get_monotonic_time() - start_us) / 1000;
    return succeeded;
}

/* A full store removes early at every pass, so one line sums up all since the last. */
static void log_early_removals(RetentionSweeper *sweeper, const UpkeepReport *report) {
    sweeper->unlogged_removals += report->removed_early;
    if (report->removed_early > 0)
        sweeper->removed_age_ms = report->removed_age_ms;
    if (sweeper->unlogged_removals == 0 || sweeper->runtime->now_ms < sweeper->next_log_ms)
        return;
    g_autofree char *count = g_strdup_printf("%" G_GINT64_FORMAT, sweeper->unlogged_removals);
    g_autofree char *age = g_strdup_printf("%" G_GINT64_FORMAT, sweeper->removed_age_ms / 1000);
    g_autofree char *budget = g_strdup_printf("%.10g", (double)report->budget_bytes / (1 << 20));
    log_error("history_removed_early", "matches", count, "kept_seconds", age, "budget_mb", budget, "cause",
              "histories outgrow --history-mb before they reach --history-days");
    sweeper->unlogged_removals = 0;
    sweeper->next_log_ms = sweeper->runtime->now_ms + EARLY_REMOVAL_LOG_MS;
}

static void update_metrics(Metrics *metrics, const UpkeepReport *report) {
    metrics->stored_bytes = report->stored_bytes;
    metrics->webhook_backlog = report->waiting_notices;
    metrics->short_of_space = report->short_of_space;
    metrics->history_bytes = report->history_bytes;
    metrics->history_budget_bytes = report->budget_bytes;
    metrics->histories_removed_early += report->removed_early;
}

static void finish_pass(StoreJob *job, bool current) {
    Pass *pass = (Pass *)job;
    RetentionSweeper *sweeper = pass->sweeper;
    sweeper->due_ms = 0;
    if (!current)
        return;
    const UpkeepReport *report = &pass->report;
    update_metrics(&job->runtime->metrics, report);
    log_early_removals(sweeper, report);
    if (report->short_of_space && !sweeper->short_of_space)
        log_error("short_of_space", "effect", "new matches are refused");
    sweeper->short_of_space = report->short_of_space;
    sweeper->due_ms = job->runtime->now_ms +
                      (report->more ? BACKLOG_REST_FACTOR * pass->duration_ms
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
