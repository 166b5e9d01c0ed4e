/* A node's standing with the store: joining, its lease, taking over from dead nodes, upkeep and leaving.
 * Starting, healing after a failure and taking over are one path: enter as a new node, and claim. */
#include "base/log.h"
#include "match/hosting.h"

constexpr int SURVEY_MS = 50;
constexpr int UPKEEP_MS = 1000;
constexpr int UPKEEP_REST_FACTOR = 200;

const Member *live_node(const Host *host, int64_t id) {
    list_each (node, &host->nodes)
        if (node->alive && node->id != host->node && node->id == id)
            return node;
    return nullptr;
}

const Member *node_that_reads(const Host *host, int64_t data_version) {
    list_each (node, &host->nodes)
        if (node->alive && node->id != host->node && node->data_version >= data_version)
            return node;
    return nullptr;
}

typedef struct {
    HostJob job;
    Keys crashed;
    int64_t node, lease_ms, share, shares;
    Members nodes;
    Loaded loaded;
    Uploads uploads;
} Round;

static void round_free(Round *round) {
    list_free(&round->nodes);
    loaded_free(&round->loaded);
    uploads_free(&round->uploads);
}

static bool run_join(Job *job, Store *store) {
    Round *round = (Round *)job;
    return store_join(store, &round->crashed, &round->node) && store_read_uploads(store, &round->uploads) &&
           store_load_claimed(store, &round->loaded) && store_survey(store, &round->nodes);
}

static void take_survey(Host *host, Round *round) {
    /* After a gap in its own lease a node cannot tell a dead peer from a store that was away for all. */
    if (host->now_ms - host->surveyed_ms > host->settings.lease_ms / 2)
        host->steady_ms = host->now_ms;
    host->surveyed_ms = host->now_ms;
    list_free(&host->nodes);
    host->nodes = round->nodes;
    round->nodes = (Members){};
    if (host->ports.survey)
        host->ports.survey(host->ports.context, &host->nodes);
}

static void finish_join(HostJob *job, bool current) {
    Round *round = (Round *)job;
    Host *host = job->host;
    if (round->node)
        host->settings.crashed = (Keys){};
    if (current) {
        host->state = HOST_UP;
        host->node = round->node;
        host->batches = host->cut_before = 0;
        host->steady_ms = host->now_ms;
        host->upkeep_ms = 0;
        host->commit_wanted = true;
        take_survey(host, round);
        take_uploads(host, &round->uploads);
        take_claimed(host, &round->loaded);
    }
    round_free(round);
}

static void join(Host *host) {
    Round *round = g_new(Round, 1);
    *round = (Round){.crashed = host->settings.crashed, .uploads.version = host->uploads_version};
    host->state = HOST_JOINING;
    host_submit(host, &round->job, run_join, finish_join, JOB_VITAL);
}

static bool run_adoption(Job *job, Store *store) {
    Round *round = (Round *)job;
    return (!round->lease_ms || store_expel(store, round->lease_ms)) &&
           store_claim(store, round->share, round->shares) && store_load_claimed(store, &round->loaded);
}

static void finish_adoption(HostJob *job, bool current) {
    Round *round = (Round *)job;
    if (current) {
        job->host->adopting = false;
        if (round->loaded.matches.count > 0) {
            g_autofree char *count = g_strdup_printf("%zu", round->loaded.matches.count);
            log_info("takeover", "matches", count);
        }
        take_claimed(job->host, &round->loaded);
    }
    round_free(round);
}

static void adopt_if_needed(Host *host) {
    Round plan = {};
    bool needed = false, steady = host->now_ms - host->steady_ms >= host->settings.lease_ms;
    list_each (node, &host->nodes) {
        bool silent = node->alive && node->id != host->node && node->silence_ms > host->settings.lease_ms;
        if (silent && steady)
            plan.lease_ms = host->settings.lease_ms;
        needed |= node->has_orphans || (silent && steady);
        plan.share += node->alive && !silent && node->id < host->node;
        plan.shares += node->alive && !silent;
    }
    if (!needed || host->adopting || host->to_restore.length > 0 || plan.shares == 0)
        return;
    host->adopting = true;
    Round *round = g_memdup2(&plan, sizeof plan);
    host_submit(host, &round->job, run_adoption, finish_adoption, JOB_URGENT | JOB_VITAL);
}

static bool run_survey(Job *job, Store *store) {
    return store_survey(store, &((Round *)job)->nodes);
}

static void finish_survey(HostJob *job, bool current) {
    Host *host = job->host;
    if (current) {
        host->surveying = false;
        take_survey(host, (Round *)job);
        if (host->state == HOST_UP && !host->leave_asked)
            adopt_if_needed(host);
    }
    round_free((Round *)job);
}

static int64_t survey_if_due(Host *host) {
    if (!host->settings.clustered || host->surveying)
        return NEVER;
    if (host->now_ms < host->survey_ms)
        return host->survey_ms;
    host->surveying = true;
    host->survey_ms = host->now_ms + SURVEY_MS;
    host_submit(host, (HostJob *)g_new0(Round, 1), run_survey, finish_survey, JOB_URGENT | JOB_VITAL);
    return NEVER;
}

typedef struct {
    HostJob job;
    Retention retention;
    int64_t duration_us;
    bool more, short_of_space;
} Upkeep;

static bool run_upkeep(Job *job, Store *store) {
    Upkeep *upkeep = (Upkeep *)job;
    int64_t start_us = g_get_monotonic_time();
    bool sound = store_upkeep(store, upkeep->retention, &upkeep->more, &upkeep->short_of_space);
    upkeep->duration_us = g_get_monotonic_time() - start_us;
    return sound;
}

static void finish_upkeep(HostJob *job, bool current) {
    Upkeep *upkeep = (Upkeep *)job;
    Host *host = job->host;
    if (!current)
        return;
    if (upkeep->short_of_space && !host->short_of_space)
        log_error("short_of_space", "effect", "new matches are refused");
    host->short_of_space = upkeep->short_of_space;
    int64_t duration_ms = upkeep->duration_us / 1000;
    host->upkeep_ms =
        host->now_ms +
        (upkeep->more ? 4 * duration_ms : CLAMP(UPKEEP_REST_FACTOR * duration_ms, UPKEEP_MS, 10 * UPKEEP_MS));
}

static int64_t upkeep_if_due(Host *host) {
    if (host->now_ms >= host->upkeep_ms) {
        Upkeep *upkeep = g_new0(Upkeep, 1);
        upkeep->retention = host->settings.retention;
        host->upkeep_ms = NEVER;
        host_submit(host, &upkeep->job, run_upkeep, finish_upkeep, JOB_VITAL);
    }
    return host->upkeep_ms;
}

static bool run_leave(Job *, Store *store) {
    return store_leave(store);
}

static void finish_leave(HostJob *job, bool current) {
    Host *host = job->host;
    if (!current)
        return;
    host->state = HOST_LEFT;
    GHashTableIter each;
    g_hash_table_iter_init(&each, host->matches);
    for (Match *match; g_hash_table_iter_next(&each, nullptr, (void **)&match);) {
        match_unload(host, match);
        if (host->settings.clustered)
            route_waiting(host, match);
        else
            answer_all_unavailable(host, &match->waiting);
    }
}

static void checkpoint_all(Host *host) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, host->matches);
    for (Match *match; g_hash_table_iter_next(&each, nullptr, (void **)&match);) {
        Game *game = match->game;
        if (!game)
            continue;
        game_catch_up(game);
        if (game->tail_link.data || battle_time_ms(game->battle) > game->logged_ms || match->dirty)
            gate_ask_checkpoint(game);
    }
}

static void leave(Host *host) {
    if (host->state == HOST_UP && host->creating == 0 && !host->adopting && host->to_restore.length == 0) {
        host->state = HOST_LEAVING;
        checkpoint_all(host);
    }
    if (host->state == HOST_LEAVING && gate_is_empty(host) && !host->left_asked) {
        host->left_asked = true;
        host_submit(host, g_new0(HostJob, 1), run_leave, finish_leave, JOB_VITAL);
    }
}

int64_t membership_work(Host *host) {
    if (host->state == HOST_DOWN && host->leave_asked)
        host->state = HOST_HALTED;
    /* A job from before the failure must not run as the new node. */
    if (host->state == HOST_DOWN && host->jobs == 0 && host->now_ms >= host->join_ms && !host->hopeless)
        join(host);
    if (host->state == HOST_DOWN)
        return host->jobs == 0 && !host->hopeless ? host->join_ms : NEVER;
    if (host->state == HOST_JOINING || host->state == HOST_HALTED)
        return NEVER;
    if (host->leave_asked)
        leave(host);
    int64_t survey_ms = survey_if_due(host), upkeep_ms = host->leave_asked ? NEVER : upkeep_if_due(host);
    return MIN(survey_ms, upkeep_ms);
}
