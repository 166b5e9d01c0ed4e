/* A match to be played offline: its create body, with timed `commands` and `until`. */
#pragma once

#include "engine/battle.h"
#include "rules/pack.h"
#include "wire/fields.h"

typedef struct {
    int64_t time_ms;
    size_t index; /* in the file */
    Command command;
} TimedCommand;

typedef struct {
    ParsedJson parsed;
    const Rules *rules;
    Setup setup;
    LIST(TimedCommand) commands; /* by time */
    MaybeInteger until_ms;
} Scenario;

/* Fills a zeroed `scenario`, which borrows from `catalog`. */
bool scenario_read(Scenario *scenario, json_t *document, const Catalog *catalog, Problem *problem);
void scenario_free(Scenario *scenario);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Scenario, scenario_free)

/* Called, with the observer's context, for each command that the rules refuse. */
typedef void RefusalHandler(void *context, const TimedCommand *refused, const Problem *problem);

/* The battle at the scenario's end, which the caller destroys. nullptr where the scenario has an invalid field or an
 * unknown name. */
Battle *scenario_play(const Scenario *scenario, int64_t seed, Observer observer, RefusalHandler *on_refusal,
                      Problem *problem);
