/* Seeded simulation of a lone node: whatever fails and whenever, nothing that a client was shown is lost or changed. */
#include "base/random.h"
#include "support/witness.h"

constexpr int MATCHES = 2;
constexpr int STEPS = 160;

typedef struct {
    Rig *rig;
    uint64_t random;
    Witness witnesses[MATCHES];
} Trial;

static unsigned roll(Trial *trial, unsigned sides) {
    return (unsigned)(random_next(&trial->random) % sides);
}

static void restart(Trial *trial, bool gently) {
    if (gently)
        host_leave(trial->rig->host);
    if (gently)
        rig_settle(trial->rig, 0);
    for (int match = 0; match < MATCHES; match++)
        witness_hang_up(&trial->witnesses[match], trial->rig);
    rig_crash(trial->rig);
    trial->rig->now_us += 1000 * (int64_t)roll(trial, 100000);
    rig_boot(trial->rig);
    if (roll(trial, 2))
        rig_settle(trial->rig, 0);
}

static void take_step(Trial *trial) {
    Rig *rig = trial->rig;
    Witness *witness = &trial->witnesses[roll(trial, MATCHES)];
    unsigned choice = roll(trial, 100);
    if (choice < 20)
        (witness->created ? witness_send_command : witness_create)(witness, rig);
    else if (choice < 24)
        witness_read(witness, rig);
    else if (choice < 30)
        witness_read_stream(witness, rig);
    else if (choice < 48)
        rig_work(rig);
    else if (choice < 63)
        rig_run_job(rig);
    else if (choice < 78)
        rig_finish_job(rig);
    else if (choice < 88)
        rig->now_us += 1000 * (int64_t)roll(trial, roll(trial, 8) ? 150 : 3000);
    else if (choice < 96)
        rig_settle(rig, roll(trial, 120));
    else if (choice < 98)
        rig->fault = choice % 2 ? FAULT_ROLL_BACK : FAULT_LOSE_ACKNOWLEDGEMENT;
    else
        restart(trial, roll(trial, 4) == 0);
}

static void run_trial(uint64_t seed) {
    Trial trial = {rig_start(nullptr, seed), ~seed};
    witness_init(&trial.witnesses[0], "real", REAL_TIME_SETUP, seed);
    witness_init(&trial.witnesses[1], "manual", MANUAL_SETUP, seed);
    /* Most trials skip the faults of creating, to reach those of playing sooner. */
    for (int match = 0; match < MATCHES && seed % 4 != 0; match++) {
        witness_create(&trial.witnesses[match], trial.rig);
        rig_settle(trial.rig, 0);
    }
    for (int step = 0; step < STEPS; step++)
        take_step(&trial);
    trial.rig->fault = FAULT_NONE;
    if (roll(&trial, 2))
        restart(&trial, false);
    rig_settle(trial.rig, 0);
    rig_settle(trial.rig, 600);
    assert_null(host_not_ready_reason(trial.rig->host));
    for (int match = 0; match < MATCHES; match++)
        if (trial.witnesses[match].created)
            witness_verify(&trial.witnesses[match], trial.rig);
    restart(&trial, false);
    rig_free(trial.rig);
    for (int match = 0; match < MATCHES; match++)
        witness_clear(&trial.witnesses[match]);
}

static void nothing_shown_is_lost_or_changed(void **) {
    int64_t seeds = g_getenv("COMBATD_LONG") ? 50000 : 600;
    for (int64_t seed = 1; seed <= seeds; seed++)
        run_trial((uint64_t)seed);
    WitnessTotals totals = witness_totals;
    print_message("%" G_GINT64_FORMAT " events shown, %" G_GINT64_FORMAT " retries, %" G_GINT64_FORMAT
                  " calls refused by a fault\n",
                  totals.events, totals.repeats, totals.unavailable);
    /* The trials must really have met what they are for. */
    assert_true(totals.events > 20 * seeds && totals.repeats > seeds && totals.unavailable > seeds);
}

int main() {
    const struct CMUnitTest tests[] = {cmocka_unit_test(nothing_shown_is_lost_or_changed)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
