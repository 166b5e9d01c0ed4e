#include "host/admission.h"

void admission_open_call(Admission *admission, Call *call) {
    call->started_us = admission->runtime->now_us;
    if (++admission->open_calls > LIMIT_WAITING_CALLS && call->kind != CALL_FOLLOW)
        refuse(&call->problem, PROBLEM_OVERLOADED, "the limit of %d waiting requests is reached", LIMIT_WAITING_CALLS);
}

void admission_close_call(Admission *admission, const Call *call) {
    admission->open_calls--;
    Runtime *runtime = admission->runtime;
    if (call->kind == CALL_COMMAND)
        load_count_command(&runtime->load, runtime->now_us - call->started_us - call->queued_us);
}

bool admission_has_room_for_match(const Admission *admission, int64_t being_created, Problem *problem) {
    if (admission->retention->short_of_space)
        return refuse(problem, PROBLEM_STORAGE_FULL, "the data folder's disk is nearly full");
    if (admission->runtime->metrics.matches + being_created >= admission->max_matches)
        return refuse(problem, PROBLEM_OVERLOADED, "this node is at its limit of %" G_GINT64_FORMAT " matches",
                      admission->max_matches);
    return load_admits_matches(&admission->runtime->load, problem);
}
