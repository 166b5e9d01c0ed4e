/* A host's life, its jobs and its turn of the loop. */
#include "base/log.h"
#include "match/hosting.h"

constexpr int SWEEP_MS = 1000;
constexpr int UNUSED_MS = 10000;
constexpr int FIRST_JOIN_DELAY_MS = 100;
constexpr int LAST_JOIN_DELAY_MS = 500;
/* Fewer than this in a second tell of a slow disk or a long advance, not of too much work. */
constexpr int FEWEST_SLOW_COMMANDS = 500;

static void match_free(void *match) {
    list_free(&((Match *)match)->waiting);
    g_free(match);
}

Host *host_create(HostPorts ports, HostSettings settings, Catalog *catalog) {
    Host *host = g_new(Host, 1);
    *host =
        (Host){ports, settings, catalog, .matches = g_hash_table_new_full(g_str_hash, g_str_equal, nullptr, match_free),
               .packs = g_hash_table_new_full(g_str_hash, g_str_equal, nullptr, g_free)};
    return host;
}

int64_t host_now_ms(Host *host) {
    host->now_us = host->ports.now_us(host->ports.context);
    return host->now_ms = host->now_us / 1000;
}

void answer_now(Host *host, Call *call) {
    excerpt_free(call);
    if (call->problem.code || !call->status)
        call->status = problem_status(&call->problem);
    list_add(&host->answered, call);
}

void answer_unavailable(Host *host, Call *call) {
    call->answer.count = 0;
    call->problem = (Problem){};
    refuse(&call->problem, PROBLEM_UNAVAILABLE, "%s; send it again, with the same id",
           host->state >= HOST_LEAVING ? "the service is restarting" : "the store is unavailable");
    answer_now(host, call);
}

void answer_all_unavailable(Host *host, Calls *calls) {
    list_each (call, calls)
        answer_unavailable(host, *call);
    list_free(calls);
}

void drop_memory(Host *host) {
    host->epoch++;
    GHashTableIter each;
    g_hash_table_iter_init(&each, host->matches);
    for (Match *match; g_hash_table_iter_next(&each, nullptr, (void **)&match); g_hash_table_iter_remove(&each)) {
        match_unload(host, match);
        answer_all_unavailable(host, &match->waiting);
    }
    answer_all_unavailable(host, &host->gated);
    batch_free(&host->batch);
    list_free(&host->dirty);
    list_free(&host->purging);
    list_free(&host->parked);
    list_free(&host->nodes);
    g_queue_clear_full(&host->to_restore, g_free);
    host->proven = host->commit_wanted = host->committing = host->surveying = host->adopting = false;
    if (host->ports.survey)
        host->ports.survey(host->ports.context, &host->nodes);
}

/* What was written may or may not be stored, so only the store can now say how matches stand. */
static void go_down(Host *host, const Job *job) {
    const char *cause = job->error;
    if (strcmp(host->failure, cause) != 0)
        log_error("store_failed", "cause", cause);
    g_strlcpy(host->failure, cause, sizeof host->failure);
    host->metrics.store_failures++;
    if (job->hopeless && !host->hopeless)
        host->hopeless = g_strdup(cause);
    host->state = host->leave_asked ? HOST_HALTED : HOST_DOWN;
    host->join_ms = host->now_ms + host->join_delay_ms;
    host->join_delay_ms = CLAMP(2 * host->join_delay_ms, FIRST_JOIN_DELAY_MS, LAST_JOIN_DELAY_MS);
    drop_memory(host);
}

static void finish_job(Job *finished) {
    HostJob *job = (HostJob *)finished;
    Host *host = job->host;
    host_now_ms(host);
    host->jobs--;
    if (!finished->succeeded && job->epoch == host->epoch) {
        if (job->vital)
            go_down(host, finished);
        else
            log_error("store_read_failed", "cause", finished->error);
    }
    job->done(job, finished->succeeded && job->epoch == host->epoch);
    g_free(job);
}

void host_submit(Host *host, HostJob *job, bool (*run)(Job *, Store *), void (*done)(HostJob *, bool), int flags) {
    *job = (HostJob){{run, finish_job, flags & JOB_URGENT}, done, flags & JOB_VITAL, host, host->epoch};
    host->jobs++;
    host->ports.submit(host->ports.context, &job->job);
}

static bool can_forget(const Host *host, const Match *match) {
    if (match->busy || match->parked || match->dirty || match->committing || match->stored || match->waiting.count > 0)
        return false;
    if (match->game && (!match->game->retired || match->game->followers.count > 0))
        return false;
    return (!match->game && !match->node) || host->now_ms - match->used_ms >= UNUSED_MS;
}

static void sweep(Host *host) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, host->matches);
    for (Match *match; g_hash_table_iter_next(&each, nullptr, (void **)&match);) {
        if (match->game)
            sweep_game(match->game);
        if (!can_forget(host, match))
            continue;
        match_unload(host, match);
        g_hash_table_iter_remove(&each);
    }
    bool strained = host->slow_commands >= MAX(host->commands / 2, FEWEST_SLOW_COMMANDS);
    host->strained_sweeps = strained ? host->strained_sweeps + 1 : 0;
    host->commands = host->slow_commands = 0;
    host->sweep_ms = host->now_ms + SWEEP_MS;
}

static void deliver_answers(Host *host) {
    route_arrivals(host);
    /* A callback may make another call, which may be answered at once. */
    for (size_t i = 0; i < host->answered.count; i++, route_arrivals(host)) {
        Call *call = host->answered.items[i];
        if (call->kind == CALL_COMMAND && !call->forwarded) {
            host->metrics.commands[call->problem.code]++;
            histogram_add(&host->metrics.command_time, host->now_us - call->started_us);
        }
        host->commands += call->kind == CALL_COMMAND;
        host->slow_commands +=
            call->kind == CALL_COMMAND && host->now_us - call->started_us > 1000 * LIMIT_COMMAND_WAIT_MS;
        host->open_calls--;
        call->done(call);
    }
    host->answered.count = 0;
}

int64_t host_work(Host *host) {
    host_now_ms(host);
    deliver_answers(host);
    host->stirred = false;
    restore_some(host);
    wake_games(host);
    if (host->now_ms >= host->sweep_ms)
        sweep(host);
    if (host->now_ms >= host->retry_ms)
        route_parked(host);
    int64_t due_ms = membership_work(host);
    int64_t gate_ms = gate_work(host);
    due_ms = MIN(MIN(due_ms, gate_ms), MIN(host->sweep_ms, next_wake_ms(host)));
    if (host->parked.count > 0)
        due_ms = MIN(due_ms, host->retry_ms);
    return host->answered.count > 0 || host->to_restore.length > 0 ? host->now_ms : due_ms;
}

bool host_is_stirred(const Host *host) {
    return host->stirred;
}

const char *host_unreadiness(Host *host) {
    host_now_ms(host);
    if (host->leave_asked)
        return "the service is stopping";
    if (host->state != HOST_UP || !host->proven)
        return *host->failure ? "the store is unavailable" : "the service is starting";
    if ((host->committing && host->now_ms - host->cadence.last_ms > LIMIT_DATABASE_SILENCE_MS) ||
        (host->settings.clustered && host->now_ms - host->surveyed_ms > host->settings.lease_ms))
        return "the store is not answering";
    return nullptr;
}

const char *host_hopelessness(const Host *host) {
    return host->hopeless;
}

bool host_is_member(const Host *host) {
    return host->state == HOST_UP && host->proven;
}

void host_leave(Host *host) {
    host->leave_asked = true;
}

bool host_has_left(const Host *host) {
    return host->state >= HOST_LEFT;
}

Metrics *host_metrics(Host *host) {
    return &host->metrics;
}

int64_t host_running_key(const Host *host) {
    return host->running_key;
}

void host_halt(Host *host) {
    host->state = HOST_HALTED;
    host->leave_asked = true;
    drop_memory(host);
    deliver_answers(host);
}

void host_destroy(Host *host) {
    deliver_answers(host);
    g_assert(host->jobs == 0 && host->open_calls == 0);
    g_hash_table_destroy(host->matches);
    g_hash_table_destroy(host->packs);
    list_free(&host->unreadable_uploads);
    list_free(&host->wakes);
    list_free(&host->arrived);
    list_free(&host->answered);
    g_free(host->hopeless);
    g_free(host);
}
