/* The node's one load controller. Commits, packets and wake-ups have fixed costs, so a busy node batches them. One
 * number, the *batch window*, decides how much, and every wait follows from it. It guarantees that:
 *
 * - Below 2,000 calls and 18,000 deliveries of events a second the window is 0, and nothing waits.
 * - Above that, a commit waits at most 4 ms, and never for a lone caller. A push waits at most 27 ms, and less
 *   where its commit took time. While the loop is behind, a push may wait 54 ms, so that it catches up.
 * - The window follows what was asked in the last 40 ms, not how the node coped. So it cannot feed on its own delays,
 *   and it closes within 80 ms of the load's end.
 * - New matches are shed once the node has been overloaded for a second, and taken again after the first quarter of a
 *   second in which it is not. A few heavy matches are not overload: tasks.h confines them.
 *
 * A zeroed one is quiet. */
#pragma once

#include "base/problem.h"
#include "base/rate_meter.h"

constexpr int PUSH_SLOTS = 64;

typedef enum { OVERLOAD_NONE, OVERLOAD_LAG, OVERLOAD_SLOW_COMMANDS, OVERLOAD_BACKLOG } Overload;

/* What one turn of the loop was like. */
typedef struct {
    int64_t lag_us;  /* the longest that light work had to wait */
    int64_t busy_us; /* its length, less what the backlog took */
    int64_t backlog; /* the tasks that have more work than their share */
} Turn;

typedef struct {
    RateMeter calls, deliveries, packets;
    int64_t commit_ms, commit_calls; /* of the last commit */
    int64_t long_turns_us;           /* the length of the present run of long turns */
    struct {
        int64_t due_ms, packets;
    } pushes[PUSH_SLOTS]; /* what is booked for each of the coming milliseconds */

    /* Only what lasts for a whole interval counts as overload, so a burst or a stall does not. */
    struct {
        int64_t since_ms, turns, least_lag_us, least_backlog, commands, slow_commands;
    } interval;
    Overload overload;
    int overloaded_intervals;
} Load;

/* What it measures. */
void load_begin_turn(Load *load, int64_t now_ms);
void load_end_turn(Load *load, Turn turn);
void load_count_commit(Load *load, int64_t calls, int64_t now_ms);
void load_count_deliveries(Load *load, int64_t deliveries, int64_t now_ms);
/* `wait_us` leaves out the time that it spent behind its own match's work. */
void load_count_command(Load *load, int64_t wait_us);

/* The earliest time for the next commit. */
int64_t load_next_commit_ms(const Load *load);

/* How often the loop should poll, in place of waking for each request, which would only wait for a commit; or 0. */
int64_t load_poll_interval_us(const Load *load);

/* What one match's last push was like. */
typedef struct {
    int64_t pushed_ms;
    int64_t age_ms; /* of the first events of its last hold, when they came */
} PushHistory;

/* Schedules a push to `streams` subscribers of events that are `age_ms` old, and gives the wait until it. */
int64_t load_schedule_push(Load *load, PushHistory *history, int64_t streams, int64_t age_ms, int64_t now_ms);

/* False, with the cause, while new matches are shed. */
bool load_admits_matches(const Load *load, Problem *problem);
