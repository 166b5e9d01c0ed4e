/* Totals over many runs of one scenario: who won, and where the damage came from. */
#pragma once

#include "cli/scenario.h"

typedef struct {
    char *name;
    int64_t count;
    double damage;
} TallyRow;

typedef struct {
    const Setup *setup;
    int64_t runs, draws, unfinished, refusals, faults;
    int64_t total_ms, shortest_ms, longest_ms;
    GHashTable *wins, *skills, *reactions; /* rows by name */
    GHashTable *characters;                /* by the id of an entity in the present run */
} Tally;

Tally tally_start(const Setup *setup);
void tally_free(Tally *tally);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tally, tally_free)

/* Plays one more run. False as for scenario_play. */
bool tally_play(Tally *tally, const Scenario *scenario, int64_t seed, Problem *problem);
