/* Runs each match's work as a task, in slices. It goes in rounds: the clock catches up, as far as ROUND_STEPS allow,
 * and then the calls that are waiting run in order. So neither timers nor calls can starve the other. */
#include "match/journal.h"
#include "match/state.h"

/* Recovery plays a tail again in one piece, and much work may leave few bytes in it. */
constexpr int TAIL_STEPS = 100000;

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

static bool has_running_clock(const HostedMatch *match) {
    return !battle_has_manual_clock(match->battle) && !match->clock_stopped;
}

/* A wake that comes too early does no harm, so one is only ever moved earlier. */
static void schedule_wake(HostedMatch *match) {
    int64_t due_ms = battle_next_due(match->battle);
    DeadlineQueue *wakes = &match->scheduler->wakes;
    if (has_running_clock(match) && due_ms != NEVER && match->origin_ms + due_ms < deadline_due_ms(wakes, &match->wake))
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

bool hosted_match_is_busy(const HostedMatch *match) {
    return !battle_is_settled(match->battle) || match->running.active || match->served < match->queue.count ||
           match->wants_flush;
}

static bool can_work(const HostedMatch *match) {
    return !battle_is_settled(match->battle) ||
           ((hosted_match_is_busy(match) || match->timers_due || match->wants_idle_end) &&
            !match_log_awaits_commit(match->log));
}

void match_wake(HostedMatch *match) {
    if (can_work(match))
        task_wake(match->scheduler->runtime, &match->task);
}

void scheduler_wake_due(Scheduler *scheduler) {
    int64_t now_ms = scheduler->runtime->now_ms;
    for (HostedMatch *match; (match = (HostedMatch *)deadline_take_due(&scheduler->wakes, now_ms));) {
        match->timers_due = true;
        match_wake(match);
    }
}

void match_enqueue(HostedMatch *match, Call *call) {
    list_add(&match->queue, call);
    if (can_work(match))
        task_run(match->scheduler->runtime, &match->task);
}

void hosted_match_flush(HostedMatch *match) {
    match->wants_flush = true;
    if (can_work(match))
        task_run(match->scheduler->runtime, &match->task);
}

void match_end(HostedMatch *match, EndCause cause) {
    Command command = {COMMAND_END, .cause = END_CAUSES[cause]};
    if (!battle_has_ended(match->battle)) {
        journal_write(match_log_commands(match->log), battle_time_ms(match->battle), &command);
        battle_submit(match->battle, &command, &(Problem){});
    }
    match_log_mark_dirty(match->log);
}

/* A match that is behind catches up while it can. If its lag grows, its clock is set back, and so it runs slow. */
static void slip_clock(HostedMatch *match) {
    int64_t lag_ms = match->scheduler->runtime->now_ms - match->origin_ms - battle_time_ms(match->battle);
    if (match->allowed_lag_ms > 0 && lag_ms > match->allowed_lag_ms)
        match->origin_ms += lag_ms - match->allowed_lag_ms;
    else
        match->allowed_lag_ms = MAX(lag_ms, LIMIT_LAG_MS);
}

/* The clock has come as far as it will in this round. */
static void open_round_to_calls(HostedMatch *match) {
    if (match->served > 0)
        list_remove(&match->queue, 0, match->served);
    match->served = 0;
    match->round_end = match->queue.count;
    if (match->wants_idle_end && match_is_idle(match))
        match_end(match, END_IDLE);
    match->wants_idle_end = false;
    if (match->round_end == 0 && match->wants_flush) {
        match->wants_flush = false;
        match->clock_stopped = true;
        match_log_flush(match->log);
    }
}

static void finish_work(HostedMatch *match) {
    /* Factors that explain no event must not reach a later one, which after a restore would lack them. */
    if (match->explain)
        g_free(factors_take(&match->factors));
    match_log_resume(match->log);
    /* In a mode with instant turns, a command may take the battle past its clock. */
    match->origin_ms = MIN(match->origin_ms, match->scheduler->runtime->now_ms - battle_time_ms(match->battle));
    if (match->tail_steps > TAIL_STEPS)
        match_log_suggest_checkpoint(match->log);
    schedule_wake(match);
}

static void end_command_round(HostedMatch *match) {
    AdvanceStep step = match->running.advancing ? advance_end_round(match) : ADVANCE_IS_DONE;
    if (step == ADVANCE_GOES_ON)
        return;
    if (step == ADVANCE_STORES_STAGE)
        match_log_suggest_checkpoint(match->log);
    else
        call_finish(match);
    finish_work(match);
}

static void run_slice(HostedMatch *match) {
    int64_t steps_before = battle_steps(match->battle);
    bool settled = battle_continue(match->battle, SLICE_STEPS);
    match->tail_steps += battle_steps(match->battle) - steps_before;
    if (!settled)
        return;
    if (match->running.active) {
        end_command_round(match);
        return;
    }
    bool behind = battle_outcome(match->battle) == OUTCOME_PARTIAL;
    match->timers_due |= behind;
    if (behind)
        slip_clock(match);
    else
        match->allowed_lag_ms = 0;
    finish_work(match);
    open_round_to_calls(match);
}

static void begin_round(HostedMatch *match) {
    int64_t time_ms = match->scheduler->runtime->now_ms - match->origin_ms;
    match->timers_due = false;
    if (has_running_clock(match) && time_ms > battle_time_ms(match->battle)) {
        match_log_pause(match->log);
        battle_begin_advance(match->battle, time_ms, ROUND_STEPS);
    } else {
        schedule_wake(match);
        open_round_to_calls(match);
    }
}

static void begin_next_call(HostedMatch *match) {
    Call *call = match->queue.items[match->served++];
    if (match->served == match->queue.count)
        match->queue.count = match->served = match->round_end = 0;
    call->queued_us = match->scheduler->runtime->now_us - call->started_us;
    match_log_pause(match->log);
    call_begin(match, call);
    if (!match->running.active)
        finish_work(match);
}

static void begin_work(HostedMatch *match) {
    if (match->running.active)
        advance_begin_round(match);
    else if (match->served < match->round_end)
        begin_next_call(match);
    else
        begin_round(match);
}

bool match_step(void *owner) {
    HostedMatch *match = owner;
    if (!can_work(match))
        return false;
    match->scheduler->running_key = match->key;
    if (battle_is_settled(match->battle))
        begin_work(match);
    if (!battle_is_settled(match->battle))
        run_slice(match);
    match->scheduler->running_key = 0;
    return can_work(match);
}
