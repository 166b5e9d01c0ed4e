/* Runs battles' rules: for commands, and for real-time matches as their timers come due. */
#include "match/journal.h"
#include "match/state.h"

constexpr int RUN_BUDGET_MS = 10;

Scheduler *scheduler_create(Runtime *runtime, GroupCommit *commit, MatchSettings settings) {
    Scheduler *scheduler = g_new(Scheduler, 1);
    *scheduler = (Scheduler){runtime, commit, settings};
    return scheduler;
}

void scheduler_destroy(Scheduler *scheduler) {
    list_free(&scheduler->wakes);
    g_free(scheduler);
}

int64_t scheduler_next_ms(const Scheduler *scheduler) {
    return deadline_next_ms(&scheduler->wakes);
}

int64_t scheduler_running_key(const Scheduler *scheduler) {
    return scheduler->running_key;
}

/* A wake that comes too early does no harm, so one is only ever moved earlier. */
static void schedule_wake(HostedMatch *match) {
    int64_t due_ms = battle_next_due(match->battle);
    DeadlineQueue *wakes = &match->scheduler->wakes;
    if (!battle_has_manual_clock(match->battle) && due_ms != NEVER &&
        match->origin_ms + due_ms < deadline_due_ms(wakes, &match->wake))
        deadline_set(wakes, &match->wake, match->origin_ms + due_ms);
}

void match_start_clock(HostedMatch *match) {
    Runtime *runtime = match->scheduler->runtime;
    match->origin_ms = runtime->now_ms - battle_time_ms(match->battle);
    match->active_ms = runtime->now_ms;
    match->counted = !match_log_is_finished(match->log);
    runtime->metrics.matches += match->counted;
    schedule_wake(match);
}

static void after_rules(HostedMatch *match) {
    match->scheduler->running_key = 0;
    /* Factors that explain no event must not reach a later one, which after a restore would lack them. */
    if (match->explain)
        g_free(factors_take(&match->factors));
    schedule_wake(match);
}

void match_catch_up(HostedMatch *match) {
    int64_t time_ms = match->scheduler->runtime->now_ms - match->origin_ms;
    if (battle_has_manual_clock(match->battle) || time_ms <= battle_time_ms(match->battle))
        return;
    match->scheduler->running_key = match->key;
    battle_advance(match->battle, time_ms);
    after_rules(match);
}

Outcome match_submit(HostedMatch *match, const Command *command, Problem *problem) {
    match->scheduler->running_key = match->key;
    Outcome outcome = battle_submit(match->battle, command, problem);
    after_rules(match);
    return outcome;
}

void match_end(HostedMatch *match, EndCause cause) {
    Command command = {COMMAND_END, .cause = END_CAUSES[cause]};
    match_catch_up(match);
    if (!battle_has_ended(match->battle)) {
        journal_write(match_log_commands(match->log), battle_time_ms(match->battle), &command);
        match_submit(match, &command, &(Problem){});
    }
    match_log_mark_dirty(match->log);
}

void scheduler_run(Scheduler *scheduler) {
    int64_t start_ms = scheduler->runtime->now_ms;
    for (HostedMatch *match; (match = (HostedMatch *)deadline_take_due(&scheduler->wakes, start_ms));) {
        match_catch_up(match);
        schedule_wake(match);
        if (match_log_has_new_events(match->log))
            match_log_mark_dirty(match->log);
        if (runtime_tick(scheduler->runtime) - start_ms >= RUN_BUDGET_MS)
            return;
    }
}
