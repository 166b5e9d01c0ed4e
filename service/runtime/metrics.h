/* What a node counts. api/http/metrics.c shows it. */
#pragma once

#include "base/problem.h"
#include <stdint.h>

constexpr int HISTOGRAM_BUCKETS = 13;
static const int64_t HISTOGRAM_BOUNDS_US[HISTOGRAM_BUCKETS] = {250,   500,   1000,   2000,   4000,    8000,   16000,
                                                               33000, 66000, 125000, 250000, 1000000, 4000000};

typedef struct {
    int64_t counts[HISTOGRAM_BUCKETS + 1], sum_us;
} Histogram;

static inline void histogram_add(Histogram *histogram, int64_t duration_us) {
    int bucket = 0;
    while (bucket < HISTOGRAM_BUCKETS && duration_us > HISTOGRAM_BOUNDS_US[bucket])
        bucket++;
    histogram->counts[bucket]++;
    histogram->sum_us += duration_us;
}

typedef struct {
    int64_t commands[PROBLEM_COUNT]; /* by outcome, on the node that a client sent them to */
    Histogram command_time, commit_time, loop_lag;
    int64_t matches, streams;
    int64_t created, takeovers, forwarded, follows, store_failures, dropped_streams;
    int64_t lost_histories, moved_matches;
    int64_t links_up, links_down, links_lost;
    int64_t webhooks_delivered, webhooks_failed;
    int64_t live_nodes, longest_silence_ms; /* as of the last renewal of the lease */
    /* As of the last pass of upkeep */
    int64_t stored_bytes, history_bytes, history_budget_bytes, histories_removed_early, webhook_backlog;
    bool short_of_space;
} Metrics;
