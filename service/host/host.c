/* Joins a node's parts, and gives each its turn of the loop. */
#include "base/log.h"
#include "host/draining.h"
#include "host/listing.h"
#include "host/router.h"

constexpr int SWEEP_MS = 1000;

/* A node is ready once it has restored its matches, compiled its packs and written to the store. */
typedef enum { NOT_READY, AWAITING_FIRST_COMMIT, READY } Readiness;

struct Host {
    HostPorts ports;
    bool clustered;
    Runtime runtime;
    GroupCommit *commit;
    RetentionSweeper retention;
    Scheduler *scheduler;
    Library *library;
    Membership *membership;
    Admission admission;
    Router *router;

    Readiness readiness;
    bool has_work, leave_requested;
    int64_t sweep_ms, turn_began_us;
    char store_error[400]; /* the latest, until the node is ready again */
    char *fatal_error;
};

static NodeState state_of(const Host *host) {
    return membership_state(host->membership);
}

static void drop_state(Host *host) {
    host->runtime.generation++;
    host->runtime.stopping = state_of(host) == NODE_HALTED;
    host->readiness = NOT_READY;
    router_reset(host->router);
    group_commit_reset(host->commit);
}

/* What was written may or may not be stored, so only the store now knows the matches' state. */
static void on_write_failed(void *context, const Job *job) {
    Host *host = context;
    if (strcmp(host->store_error, job->error) != 0)
        log_error("store_failed", "cause", job->error);
    g_strlcpy(host->store_error, job->error, sizeof host->store_error);
    host->runtime.metrics.store_failures++;
    if (job->fatal && !host->fatal_error)
        host->fatal_error = g_strdup(job->error);
    if (host->leave_requested)
        membership_halt(host->membership);
    else
        membership_go_down(host->membership, job->fatal);
    drop_state(host);
}

static void on_joined(void *context, Uploads *uploads, LoadedMatches *claimed) {
    Host *host = context;
    library_take_uploads(host->library, uploads);
    router_adopt(host->router, claimed);
}

static void on_took_over(void *host, LoadedMatches *claimed) {
    router_adopt(((Host *)host)->router, claimed);
}

static bool can_take_over(void *context) {
    const Host *host = context;
    return !host->leave_requested && !router_is_restoring(host->router);
}

static void on_nodes_changed(void *context, const Nodes *nodes) {
    const HostPorts *ports = &((Host *)context)->ports;
    count_nodes(host_metrics(context), nodes);
    if (ports->nodes_changed)
        ports->nodes_changed(ports->platform.context, nodes);
}

static void on_left(void *host) {
    router_release_all(((Host *)host)->router);
}

Host *host_create(HostPorts ports, HostSettings settings, Catalog *catalog) {
    Host *host = g_new(Host, 1);
    *host = (Host){ports, settings.clustered, {ports.platform, .write_failed = on_write_failed, .owner = host}};
    Runtime *runtime = &host->runtime;
    void *context = ports.platform.context;
    host->commit =
        group_commit_create(runtime, (GroupCommitSettings){settings.clustered, ports.notice_stored, context});
    host->retention = (RetentionSweeper){runtime, settings.retention};
    host->scheduler = scheduler_create(
        runtime, host->commit,
        (MatchSettings){settings.player_rate, settings.idle_ms, ports.notice_stored != nullptr, ports.mint, context});
    host->library = library_create(runtime, catalog);
    host->membership = membership_create(
        runtime, (MembershipSettings){settings.clustered, settings.lease_ms, settings.max_matches, settings.crashed},
        (MembershipListener){host, on_joined, on_took_over, can_take_over, on_nodes_changed, on_left});
    host->admission = (Admission){runtime, &host->retention, settings.max_matches};
    host->router = router_create((RouterParts){runtime, host->commit, host->scheduler, host->library, host->membership,
                                               &host->admission, settings.clustered, ports.forward});
    return host;
}

/* A cluster's node still forwards while it leaves, and after. */
static bool is_serving(const Host *host) {
    NodeState state = state_of(host);
    return state == NODE_UP || (host->clustered && (state == NODE_LEAVING || state == NODE_LEFT));
}

void host_call(Host *host, Call *call) {
    Runtime *runtime = &host->runtime;
    host->has_work = true;
    runtime_tick(runtime);
    admission_open_call(&host->admission, call);
    if (call->problem.code || !call_is_permitted(call, &call->problem)) {
        runtime_answer(runtime, call);
    } else if (!is_serving(host)) {
        call->not_hosted = call->from_node != 0;
        runtime_answer_unavailable(runtime, call);
    } else if (CALL_RULES[call->kind].topic == TOPIC_LISTING) {
        serve_listing(runtime, call);
    } else if (CALL_RULES[call->kind].topic == TOPIC_NODE) {
        serve_drain(runtime, host->membership, call);
    } else if (CALL_RULES[call->kind].topic == TOPIC_PACKS) {
        library_serve(host->library, call);
    } else {
        router_route(host->router, call);
    }
}

static bool is_safe_to_repeat(const Call *call) {
    g_auto(ParsedJson) parsed = {};
    return call->kind != CALL_COMMAND || !parsed_json_load(&parsed, buffer_from(&call->body, 0), &(Problem){}) ||
           command_id_in(parsed.json);
}

void host_finish_forward(Host *host, Call *call, ForwardOutcome outcome) {
    Runtime *runtime = &host->runtime;
    host->has_work = true;
    runtime_tick(runtime);
    runtime->metrics.forwarded += call->kind == CALL_COMMAND && outcome != FORWARD_UNSENT;
    if (outcome == FORWARD_ANSWERED && !call->not_hosted) {
        runtime_answer(runtime, call);
    } else if (!is_serving(host)) {
        runtime_answer_unavailable(runtime, call);
    } else if (outcome == FORWARD_LOST && !is_safe_to_repeat(call)) {
        refuse(&call->problem, PROBLEM_UNAVAILABLE, "the match's host was lost, and the command had no id to retry by");
        runtime_answer(runtime, call);
    } else {
        router_retry(host->router, call);
    }
}

static void deliver_answers(Host *host) {
    Runtime *runtime = &host->runtime;
    /* A callback may make another call, which may be answered at once. */
    for (size_t i = 0; i < runtime->answered.count; i++) {
        Call *call = runtime->answered.items[i];
        if (call->kind == CALL_COMMAND && !call->from_node) {
            runtime->metrics.commands[call->problem.code]++;
            histogram_add(&runtime->metrics.command_time, runtime->now_us - call->started_us);
        }
        admission_close_call(&host->admission, call);
        call->done(call);
    }
    runtime->answered.count = 0;
}

static void become_ready(void *context) {
    Host *host = context;
    host->readiness = READY;
    *host->store_error = '\0';
    membership_confirm(host->membership);
    log_info("ready");
}

static void move_towards_readiness(Host *host) {
    if (state_of(host) != NODE_UP || host->readiness != NOT_READY || router_is_restoring(host->router) ||
        library_is_compiling(host->library, nullptr))
        return;
    host->readiness = AWAITING_FIRST_COMMIT;
    group_commit_then(host->commit, become_ready, host);
}

static void move_towards_leaving(Host *host) {
    if (state_of(host) == NODE_DOWN)
        membership_halt(host->membership);
    if (state_of(host) == NODE_UP && !router_is_creating(host->router) && !router_is_restoring(host->router) &&
        !router_is_moving(host->router) && !membership_is_taking_over(host->membership)) {
        membership_begin_leaving(host->membership);
        router_flush_all(host->router);
    }
    if (state_of(host) == NODE_LEAVING && group_commit_is_idle(host->commit) && !router_has_busy_match(host->router))
        membership_leave(host->membership);
    host->runtime.stopping = state_of(host) != NODE_UP && state_of(host) != NODE_JOINING;
}

static int64_t sweep_if_due(Host *host) {
    if (host->runtime.now_ms >= host->sweep_ms) {
        router_sweep(host->router);
        host->sweep_ms = host->runtime.now_ms + SWEEP_MS;
    }
    return host->sweep_ms;
}

static void keep_earliest(int64_t *due_ms, int64_t other_ms) {
    *due_ms = MIN(*due_ms, other_ms);
}

int64_t host_work(Host *host) {
    runtime_tick(&host->runtime);
    deliver_answers(host);
    host->has_work = false;
    int64_t due_ms = router_work(host->router);
    scheduler_wake_due(host->scheduler);
    keep_earliest(&due_ms, sweep_if_due(host));
    tasks_run(&host->runtime);
    move_towards_readiness(host);
    if (host_is_member(host))
        keep_earliest(&due_ms, router_rebalance(host->router));
    if (host->leave_requested)
        move_towards_leaving(host);
    keep_earliest(&due_ms, membership_work(host->membership));
    NodeState state = state_of(host);
    keep_earliest(&due_ms, scheduler_next_ms(host->scheduler));
    if (state == NODE_UP && !host->leave_requested)
        keep_earliest(&due_ms, retention_work(&host->retention));
    if (state == NODE_UP || state == NODE_LEAVING || state == NODE_LEFT)
        keep_earliest(&due_ms, group_commit_work(host->commit));
    return host->runtime.answered.count > 0 || tasks_are_waiting(&host->runtime.tasks) ? host->runtime.now_ms : due_ms;
}

bool host_has_work(const Host *host) {
    return host->has_work;
}

void host_begin_turn(Host *host) {
    Runtime *runtime = &host->runtime;
    load_begin_turn(&runtime->load, runtime_tick(runtime));
    tasks_begin_turn(&runtime->tasks);
    host->turn_began_us = runtime->now_us;
}

int64_t host_end_turn(Host *host) {
    Runtime *runtime = &host->runtime;
    runtime_tick(runtime);
    int64_t length_us = runtime->now_us - host->turn_began_us, lag_us = MAX(length_us, tasks_wait_us(runtime));
    histogram_add(&runtime->metrics.loop_lag, lag_us);
    load_end_turn(&runtime->load, (Turn){lag_us, length_us - runtime->tasks.backlog_us, runtime->tasks.backlog.length});
    return length_us;
}

Load *host_load(Host *host) {
    return &host->runtime.load;
}

int64_t host_node_id(const Host *host) {
    return membership_own_id(host->membership);
}

int64_t host_now_ms(Host *host) {
    return runtime_tick(&host->runtime);
}

void host_reload_packs(Host *host, char *const *paths) {
    library_reload_files(host->library, paths);
}

const char *host_not_ready_reason(Host *host) {
    runtime_tick(&host->runtime);
    if (host->leave_requested)
        return "the service is stopping";
    if (!host_is_member(host))
        return *host->store_error ? "the store is unavailable" : "the service is starting";
    if (group_commit_wait_ms(host->commit) > LIMIT_DATABASE_SILENCE_MS || membership_lease_has_lapsed(host->membership))
        return "the store is not answering";
    return host_is_draining(host) ? "this node is draining" : nullptr;
}

bool host_is_draining(const Host *host) {
    return membership_is_draining(host->membership);
}

bool host_cluster_is_settled(const Host *host) {
    return membership_is_settled(host->membership);
}

const char *host_fatal_error(const Host *host) {
    return host->fatal_error;
}

bool host_is_member(const Host *host) {
    return state_of(host) == NODE_UP && host->readiness == READY;
}

void host_leave(Host *host) {
    host->leave_requested = true;
    router_stop_creating(host->router);
}

bool host_has_left(const Host *host) {
    return state_of(host) == NODE_LEFT || state_of(host) == NODE_HALTED;
}

Metrics *host_metrics(Host *host) {
    return &host->runtime.metrics;
}

int64_t host_running_key(const Host *host) {
    return scheduler_running_key(host->scheduler);
}

void host_halt(Host *host) {
    host_leave(host);
    membership_halt(host->membership);
    drop_state(host);
    deliver_answers(host);
}

void host_destroy(Host *host) {
    deliver_answers(host);
    g_assert(host->runtime.pending_jobs == 0 && host->admission.open_calls == 0);
    router_destroy(host->router);
    membership_destroy(host->membership);
    library_destroy(host->library);
    scheduler_destroy(host->scheduler);
    group_commit_destroy(host->commit);
    list_free(&host->runtime.answered);
    g_free(host->fatal_error);
    g_free(host);
}
