#include "host/admission.h"

/* Fewer than this in a second tell of a slow disk or a long advance, not of too much work. */
constexpr int FEWEST_SLOW_COMMANDS = 500;

void admission_open_call(Admission *admission, Call *call) {
    call->started_us = admission->runtime->now_us;
    if (++admission->open_calls > LIMIT_WAITING_CALLS && call->kind != CALL_FOLLOW)
        refuse(&call->problem, PROBLEM_OVERLOADED, "the limit of %d waiting requests is reached", LIMIT_WAITING_CALLS);
}

void admission_close_call(Admission *admission, const Call *call) {
    admission->open_calls--;
    if (call->kind != CALL_COMMAND)
        return;
    admission->commands++;
    admission->slow_commands += admission->runtime->now_us - call->started_us > 1000 * LIMIT_COMMAND_WAIT_MS;
}

void admission_end_second(Admission *admission) {
    bool slow = admission->slow_commands >= MAX(admission->commands / 2, FEWEST_SLOW_COMMANDS);
    admission->slow_seconds = slow ? admission->slow_seconds + 1 : 0;
    admission->commands = admission->slow_commands = 0;
}

bool admission_has_room_for_match(const Admission *admission, int64_t being_created, Problem *problem) {
    if (admission->retention->short_of_space)
        return refuse(problem, PROBLEM_STORAGE_FULL, "the data folder's disk is nearly full");
    if (admission->runtime->metrics.matches + being_created >= admission->max_matches)
        return refuse(problem, PROBLEM_OVERLOADED, "this node is at its limit of %" G_GINT64_FORMAT " matches",
                      admission->max_matches);
    if (admission->slow_seconds >= 2)
        return refuse(problem, PROBLEM_OVERLOADED, "most commands are waiting past the limit of %d ms",
                      LIMIT_COMMAND_WAIT_MS);
    return scheduler_next_ms(admission->scheduler) > admission->runtime->now_ms - LIMIT_LAG_MS ||
           refuse(problem, PROBLEM_OVERLOADED, "running matches are past the limit of %d ms behind", LIMIT_LAG_MS);
}
