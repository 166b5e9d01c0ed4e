#include "runtime/load.h"

#include "base/limits.h"

/* The window opens by a millisecond for each of these steps above the quiet rate. */
constexpr int QUIET_CALLS_A_SECOND = 1500;
constexpr int CALLS_A_SECOND_PER_MS = 500;
constexpr int QUIET_DELIVERIES_A_SECOND = 10000;
constexpr int DELIVERIES_A_SECOND_PER_MS = 8000;
constexpr int MAX_WINDOW_MS = 27;
static_assert(2 * MAX_WINDOW_MS < PUSH_SLOTS, "every wait has a slot");

constexpr int WINDOW_MS_PER_COMMIT_MS = 8;
constexpr int POLLING_COMMIT_GAP_MS = 3;
constexpr int POLL_INTERVAL_US = 1000;
constexpr int PUSHES_A_MS = 150;

/* The loop is behind once all its turns have been long for a while. */
constexpr int LONG_TURN_US = 4000;
constexpr int BEHIND_US = 120000;

constexpr int INTERVAL_MS = 250;
constexpr int INTERVALS_BEFORE_SHEDDING = 4;
/* Fewer than this tell of a slow disk, not of too much work. */
constexpr int MIN_SLOW_COMMANDS_A_SECOND = 500;

static int64_t window_ms(const Load *load) {
    int64_t for_calls = (load->calls.rate - QUIET_CALLS_A_SECOND) / CALLS_A_SECOND_PER_MS;
    int64_t for_deliveries = (load->deliveries.rate - QUIET_DELIVERIES_A_SECOND) / DELIVERIES_A_SECOND_PER_MS;
    int64_t wanted_ms = MAX(for_calls, for_deliveries);
    return CLAMP(wanted_ms, 0, MAX_WINDOW_MS);
}

static Overload overload_in_interval(const Load *load, int64_t length_ms) {
    auto interval = &load->interval;
    if (interval->least_lag_us > 1000 * LIMIT_LAG_MS)
        return OVERLOAD_LAG;
    if (interval->slow_commands >= MAX(interval->commands / 2, MIN_SLOW_COMMANDS_A_SECOND * length_ms / 1000))
        return OVERLOAD_SLOW_COMMANDS;
    return interval->least_backlog > LIMIT_HEAVY_MATCHES ? OVERLOAD_BACKLOG : OVERLOAD_NONE;
}

void load_begin_turn(Load *load, int64_t now_ms) {
    rate_meter_add(&load->calls, 0, now_ms);
    rate_meter_add(&load->deliveries, 0, now_ms);
    int64_t length_ms = now_ms - load->interval.since_ms;
    if (length_ms < INTERVAL_MS)
        return;
    load->overload = overload_in_interval(load, length_ms);
    load->overloaded_intervals = load->overload ? MIN(load->overloaded_intervals + 1, INTERVALS_BEFORE_SHEDDING) : 0;
    load->interval = (typeof(load->interval)){now_ms};
}

void load_end_turn(Load *load, Turn turn) {
    auto interval = &load->interval;
    bool first = interval->turns++ == 0;
    interval->least_lag_us = first ? turn.lag_us : MIN(interval->least_lag_us, turn.lag_us);
    interval->least_backlog = first ? turn.backlog : MIN(interval->least_backlog, turn.backlog);
    load->long_turns_us = turn.busy_us > LONG_TURN_US ? load->long_turns_us + turn.busy_us : 0;
}

void load_count_commit(Load *load, int64_t calls, int64_t now_ms) {
    rate_meter_add(&load->calls, calls, now_ms);
    load->commit_ms = now_ms;
    load->commit_calls = calls;
}

void load_count_deliveries(Load *load, int64_t deliveries, int64_t now_ms) {
    rate_meter_add(&load->deliveries, deliveries, now_ms);
}

void load_count_command(Load *load, int64_t wait_us) {
    load->interval.commands++;
    load->interval.slow_commands += wait_us > 1000 * LIMIT_COMMAND_WAIT_MS;
}

/* One client that awaits each answer can be fast too, and waiting would gather nothing. */
static int64_t commit_gap_ms(const Load *load) {
    int64_t window = window_ms(load);
    return window > 0 && load->commit_calls > 1 ? 1 + window / WINDOW_MS_PER_COMMIT_MS : 0;
}

int64_t load_next_commit_ms(const Load *load) {
    return load->commit_ms + commit_gap_ms(load);
}

int64_t load_poll_interval_us(const Load *load) {
    return commit_gap_ms(load) >= POLLING_COMMIT_GAP_MS ? POLL_INTERVAL_US : 0;
}

static int64_t *packets_at(Load *load, int64_t due_ms) {
    auto slot = &load->pushes[due_ms % PUSH_SLOTS];
    if (slot->due_ms != due_ms)
        *slot = (typeof(*slot)){due_ms};
    return &slot->packets;
}

/* Input waits during a run of pushes, and is then read together, so its matches would be pushed together in turn, in
 * ever longer runs. So a push moves forward from a millisecond that has a quarter more than its share. */
static int64_t stagger(Load *load, int64_t packets, int64_t longest_ms, int64_t now_ms) {
    int64_t share = rate_meter_add(&load->packets, packets, now_ms) * 5 / 4 / 1000, best_ms = longest_ms;
    for (int64_t wait_ms = longest_ms; 2 * wait_ms > longest_ms; wait_ms--) {
        int64_t booked = *packets_at(load, now_ms + wait_ms);
        if (booked < *packets_at(load, now_ms + best_ms))
            best_ms = wait_ms;
        if (booked <= share)
            break;
    }
    *packets_at(load, now_ms + best_ms) += packets;
    return best_ms;
}

int64_t load_schedule_push(Load *load, PushHistory *history, int64_t streams, int64_t age_ms, int64_t now_ms) {
    int64_t wait_ms = window_ms(load);
    if (wait_ms == 0)
        return 0;
    if (load->long_turns_us > BEHIND_US)
        return stagger(load, streams, 2 * wait_ms, now_ms);
    /* A quiet match would gather nothing by waiting. */
    if (now_ms - history->pushed_ms >= 3 * wait_ms)
        return 0;
    /* Their commit's time counts against the wait. Where commits are always slow it counts only in part, or a node that
     * fell behind would push more often and fall further. */
    int64_t usual_age_ms = MIN(history->age_ms, age_ms);
    history->age_ms = age_ms;
    wait_ms += MAX(usual_age_ms - wait_ms / 3, 0) - age_ms;
    /* So does the time that writing to many streams takes. */
    wait_ms -= streams / PUSHES_A_MS;
    return wait_ms > 0 ? stagger(load, streams, wait_ms, now_ms) : 0;
}

bool load_admits_matches(const Load *load, Problem *problem) {
    if (load->overloaded_intervals < INTERVALS_BEFORE_SHEDDING)
        return true;
    if (load->overload == OVERLOAD_LAG)
        return refuse(problem, PROBLEM_OVERLOADED, "running matches are more than the limit of %d ms behind",
                      LIMIT_LAG_MS);
    if (load->overload == OVERLOAD_BACKLOG)
        return refuse(problem, PROBLEM_OVERLOADED, "matches with more work than their share exceed the limit of %d",
                      LIMIT_HEAVY_MATCHES);
    return refuse(problem, PROBLEM_OVERLOADED, "most commands wait longer than the limit of %d ms",
                  LIMIT_COMMAND_WAIT_MS);
}
