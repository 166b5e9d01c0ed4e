/* Seeded simulation of a cluster: nodes crash and drain, matches move, and the database fails over to a standby that
 * lacks its last commits. What a client was shown stays, unless a host dies with the database, and then the client is
 * told. */
#include "base/random.h"
#include "support/cluster_rig.h"
#include "support/witness.h"

constexpr int MATCHES = 3;
constexpr int STEPS = 500;
/* Ids are remembered for a minute. */
constexpr int64_t LONGEST_TRIAL_US = 55 * G_USEC_PER_SEC;

typedef struct {
    ClusterRig *cluster;
    uint64_t random;
    bool hosts_die_with_database;
    Witness witnesses[MATCHES];
    unsigned entries[MATCHES]; /* the node that most of each match's calls come in by */
    int64_t lagging_since_us;  /* 0 while the standby keeps up */
    bool repairing;
} Trial;

static struct {
    int64_t moves, takeovers, failovers;
} totals;

static unsigned roll(Trial *trial, unsigned sides) {
    return (unsigned)(random_next(&trial->random) % sides);
}

static void stop(Trial *trial, Rig *node) {
    for (int match = 0; match < MATCHES; match++)
        witness_hang_up(&trial->witnesses[match], node);
    totals.moves += host_metrics(node->host)->moved_matches;
    totals.takeovers += host_metrics(node->host)->takeovers;
    cluster_crash(node);
}

static bool is_exposed(const Trial *trial) {
    return trial->lagging_since_us || trial->repairing;
}

static void crash(Trial *trial, Rig *node) {
    if (is_exposed(trial) && !trial->hosts_die_with_database)
        return;
    for (int match = 0; match < MATCHES; match++)
        trial->witnesses[match].may_lose |= is_exposed(trial);
    if (roll(trial, 3) == 0) {
        host_leave(node->host);
        cluster_settle(trial->cluster, 0);
    }
    stop(trial, node);
}

static bool is_whole(const ClusterRig *cluster) {
    for (int i = 0; i < CLUSTER_NODES; i++)
        if (cluster->nodes[i]->powerless || !host_is_member(cluster->nodes[i]->host))
            return false;
    return true;
}

static void fail_over(Trial *trial) {
    shared_database_fail_over(trial->cluster->database);
    trial->lagging_since_us = 0;
    trial->repairing = true;
    totals.failovers++;
    /* Until each node has tried to write, it takes itself for a member. */
    cluster_settle(trial->cluster, roll(trial, 2) ? 0 : 100);
}

static void stop_replicating(Trial *trial) {
    cluster_settle(trial->cluster, 250);
    if (!is_whole(trial->cluster))
        return;
    trial->repairing = false;
    shared_database_stop_replicating(trial->cluster->database);
    trial->lagging_since_us = trial->cluster->now_us;
}

static void act_as_client(Trial *trial, Rig *any_node) {
    unsigned match = roll(trial, MATCHES), choice = roll(trial, 100);
    Witness *witness = &trial->witnesses[match];
    if (choice < 2)
        trial->entries[match] = roll(trial, CLUSTER_NODES);
    Rig *entry = trial->cluster->nodes[trial->entries[match]];
    Rig *node = entry->powerless || roll(trial, 10) == 0 ? any_node : entry;
    if (choice < 65)
        (witness->created ? witness_send_command : witness_create)(witness, node);
    else if (choice < 75)
        witness_read(witness, node);
    else
        witness_read_stream(witness, any_node);
}

static void disturb(Trial *trial, Rig *node) {
    unsigned choice = roll(trial, 100);
    if (choice < 15)
        node->fault = choice % 2 ? FAULT_ROLL_BACK : FAULT_LOSE_ACKNOWLEDGEMENT;
    else if (choice < 35)
        crash(trial, node);
    else if (choice < 60)
        rig_send(node, choice < 50 ? CALL_DRAIN : CALL_STOP_DRAINING, "self", 0, "", call_free, nullptr);
    else if (trial->lagging_since_us)
        fail_over(trial);
    else
        stop_replicating(trial);
}

static void take_step(Trial *trial) {
    ClusterRig *cluster = trial->cluster;
    Rig *node = cluster->nodes[roll(trial, CLUSTER_NODES)];
    unsigned choice = roll(trial, 100);
    if (trial->lagging_since_us && cluster->now_us - trial->lagging_since_us > (LIMIT_STANDBY_LAG_MS - 500) * 1000)
        fail_over(trial);
    if (node->powerless && choice < 10)
        rig_boot(node);
    else if (choice < 20)
        cluster_settle(cluster, roll(trial, 400));
    else if (choice < 30)
        cluster_deliver(cluster);
    else if (choice < 35)
        cluster_pass_time(cluster, roll(trial, 100));
    else if (node->powerless)
        return;
    else if (choice < 65)
        act_as_client(trial, node);
    else if (choice < 77)
        rig_work(node);
    else if (choice < 87)
        rig_run_job(node);
    else if (choice < 97)
        rig_finish_job(node);
    else
        disturb(trial, node);
}

static void heal(Trial *trial) {
    ClusterRig *cluster = trial->cluster;
    if (trial->lagging_since_us)
        fail_over(trial);
    for (int i = 0; i < CLUSTER_NODES; i++) {
        cluster->nodes[i]->fault = FAULT_NONE;
        if (cluster->nodes[i]->powerless)
            rig_boot(cluster->nodes[i]);
    }
    for (int i = 0; i < 100 && (i == 0 || !is_whole(cluster)); i++)
        cluster_settle(cluster, 250);
    assert_true(is_whole(cluster));
}

static void run_trial(uint64_t seed, bool hosts_die_with_database) {
    Trial trial = {cluster_start(seed), ~seed, hosts_die_with_database};
    Rig **nodes = trial.cluster->nodes;
    witness_init(&trial.witnesses[0], "real", REAL_TIME_SETUP, seed);
    witness_init(&trial.witnesses[1], "manual", MANUAL_SETUP, seed);
    witness_init(&trial.witnesses[2], "other", MANUAL_SETUP, seed);
    /* A match whose creation is lost with its host is simply not there. */
    for (int match = 0; match < MATCHES && hosts_die_with_database; match++)
        witness_create(&trial.witnesses[match], nodes[match]);
    cluster_settle(trial.cluster, 0);
    for (int step = 0; step < STEPS && trial.cluster->now_us < LONGEST_TRIAL_US; step++)
        take_step(&trial);
    heal(&trial);
    for (int match = 0; match < MATCHES; match++)
        if (trial.witnesses[match].created)
            witness_verify(&trial.witnesses[match], nodes[roll(&trial, CLUSTER_NODES)]);
    for (int i = 0; i < CLUSTER_NODES; i++)
        stop(&trial, nodes[i]);
    cluster_free(trial.cluster);
    for (int match = 0; match < MATCHES; match++)
        witness_clear(&trial.witnesses[match]);
}

static int64_t run_trials(bool hosts_die_with_database) {
    int64_t seeds = g_getenv("COMBATD_LONG") ? 3000 : 40;
    totals = (typeof(totals)){};
    witness_totals = (WitnessTotals){};
    for (int64_t seed = 1; seed <= seeds; seed++)
        run_trial((uint64_t)seed, hosts_die_with_database);
    print_message("%" G_GINT64_FORMAT " events shown, %" G_GINT64_FORMAT " moves, %" G_GINT64_FORMAT
                  " takeovers, %" G_GINT64_FORMAT " failovers, %" G_GINT64_FORMAT " new epochs, %" G_GINT64_FORMAT
                  " gaps\n",
                  witness_totals.events, totals.moves, totals.takeovers, totals.failovers, witness_totals.epochs,
                  witness_totals.gaps);
    /* The trials must really have met what they are for. */
    assert_true(totals.moves > seeds / 2 && totals.takeovers > seeds && totals.failovers > seeds);
    return seeds;
}

static void nothing_shown_changes_while_hosts_outlive_the_database(void **) {
    run_trials(false);
}

static void clients_are_told_of_what_is_lost_with_a_host(void **) {
    int64_t seeds = run_trials(true);
    /* A history with a gap is checked only up to it, so most must have none. */
    assert_true(witness_totals.epochs > seeds / 4 && witness_totals.gaps < seeds * MATCHES / 4);
}

static void seeds_that_once_failed(void **) {
    run_trial(100, true);   /* an epoch began while a stream had a snapshot to send, which then leaked */
    run_trial(1568, false); /* a node had joined again, and not yet stored its matches */
    run_trial(2681, true);  /* a match was handed to a node whose joining was then lost */
}

int main() {
    const struct CMUnitTest tests[] = {cmocka_unit_test(nothing_shown_changes_while_hosts_outlive_the_database),
                                       cmocka_unit_test(clients_are_told_of_what_is_lost_with_a_host),
                                       cmocka_unit_test(seeds_that_once_failed)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
