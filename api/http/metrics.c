/* The node's counts in Prometheus's text format. */
#include "base/version.h"
#include "http/exchange.h"

static void put_heading(Buffer *out, const char *name, const char *type, const char *help) {
    buffer_printf(out, "# HELP combatd_%s %s\n# TYPE combatd_%s %s\n", name, help, name, type);
}

static void put_value(Buffer *out, const char *name, const char *help, int64_t value) {
    put_heading(out, name, g_str_has_suffix(name, "_total") ? "counter" : "gauge", help);
    buffer_printf(out, "combatd_%s %" G_GINT64_FORMAT "\n", name, value);
}

static void put_histogram(Buffer *out, const char *name, const char *help, const Histogram *histogram) {
    put_heading(out, name, "histogram", help);
    int64_t count = 0;
    for (int bucket = 0; bucket <= HISTOGRAM_BUCKETS; bucket++) {
        buffer_printf(out, "combatd_%s_bucket{le=\"", name);
        if (bucket < HISTOGRAM_BUCKETS)
            put_number(out, (double)HISTOGRAM_BOUNDS_US[bucket] / 1e6);
        count += histogram->counts[bucket];
        buffer_printf(out, "%s\"} %" G_GINT64_FORMAT "\n", bucket < HISTOGRAM_BUCKETS ? "" : "+Inf", count);
    }
    buffer_printf(out, "combatd_%s_sum %.6f\ncombatd_%s_count %" G_GINT64_FORMAT "\n", name,
                  (double)histogram->sum_us / 1e6, name, count);
}

static void put_nodes(Buffer *out, const Metrics *metrics) {
    put_heading(out, "build_info", "gauge", "Always 1. Its label is this node's version.");
    buffer_printf(out, "combatd_build_info{version=\"%s\"} 1\n", RELEASE_VERSION);
    put_value(out, "nodes", "Live nodes, this one included; 0 while it has not joined.", metrics->live_nodes);
    put_heading(out, "oldest_renewal_seconds", "gauge", "The longest that any live node has not renewed its lease.");
    buffer_printf(out, "combatd_oldest_renewal_seconds %.3f\n", (double)metrics->longest_silence_ms / 1000);
}

static void put_store(Buffer *out, const Metrics *metrics) {
    put_value(out, "store_bytes", "Size of the whole store's tables and indexes.", metrics->stored_bytes);
    put_value(out, "short_of_space", "1 while new matches are refused for lack of disk space.",
              metrics->short_of_space);
    put_value(out, "history_bytes", "Size of finished matches' histories.", metrics->history_bytes);
    put_value(out, "history_budget_bytes", "Size past which the oldest histories are removed.",
              metrics->history_budget_bytes);
    put_value(out, "history_removed_early_total", "Histories that this node removed before their time, for space.",
              metrics->histories_removed_early);
}

void metrics_write(Buffer *out, const Metrics *metrics, bool ready) {
    put_heading(out, "commands_total", "counter", "Commands that clients sent to this node, by outcome.");
    for (ProblemCode code = PROBLEM_NONE; code < PROBLEM_COUNT; code++)
        if (code == PROBLEM_NONE || metrics->commands[code] > 0)
            buffer_printf(out, "combatd_commands_total{outcome=\"%s\"} %" G_GINT64_FORMAT "\n", problem_code_name(code),
                          metrics->commands[code]);
    put_histogram(out, "command_duration_seconds", "From a command's arrival to its answer.", &metrics->command_time);
    put_histogram(out, "commit_duration_seconds", "Time to store one batch.", &metrics->commit_time);
    put_histogram(out, "loop_lag_seconds", "How long ready work could wait, in each turn of the event loop.",
                  &metrics->loop_lag);
    put_value(out, "ready", "1 while /readyz answers 200.", ready);
    put_value(out, "matches", "Running matches that this node hosts.", metrics->matches);
    put_value(out, "streams", "Open streams.", metrics->streams);
    put_value(out, "matches_created_total", "Matches created here.", metrics->created);
    put_value(out, "takeovers_total", "Matches taken over from a dead node or an earlier run.", metrics->takeovers);
    put_value(out, "matches_moved_total", "Matches handed to another live node.", metrics->moved_matches);
    put_value(out, "lost_history_total", "Matches given a new epoch, since the store may have lost what they showed.",
              metrics->lost_histories);
    put_value(out, "forwarded_commands_total", "Commands passed to the node that hosts their match.",
              metrics->forwarded);
    put_value(out, "upstream_requests_total", "Times that other nodes asked for a hosted match's next events.",
              metrics->follows);
    put_value(out, "dropped_subscribers_total", "Streams closed for not reading.", metrics->dropped_streams);
    put_value(out, "store_failures_total", "Times that the store failed and memory was dropped.",
              metrics->store_failures);
    put_nodes(out, metrics);
    put_value(out, "links_up", "Other live nodes to which this node's link is open.", metrics->links_up);
    put_value(out, "links_down", "Other live nodes to which it is not.", metrics->links_down);
    put_value(out, "links_lost_total", "Times that an open link to a live node broke.", metrics->links_lost);
    put_store(out, metrics);
    put_value(out, "webhook_backlog", "Results in the whole store that the webhook has yet to accept.",
              metrics->webhook_backlog);
    put_value(out, "webhook_deliveries_total", "Results that the webhook accepted.", metrics->webhooks_delivered);
    put_value(out, "webhook_failures_total", "Attempts at the webhook that failed.", metrics->webhooks_failed);
}
