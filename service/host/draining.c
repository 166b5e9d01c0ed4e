#include "host/draining.h"

typedef struct {
    StoreJob job;
    Call *call;
    int64_t node;
    bool draining, found;
} DrainJob;

static bool run_drain(Job *job, Store *store) {
    DrainJob *drain = (DrainJob *)job;
    return store_set_draining(store, drain->node, drain->draining, &drain->found);
}

static void finish_drain(StoreJob *job, bool current) {
    const DrainJob *drain = (DrainJob *)job;
    Call *call = drain->call;
    if (!current) {
        runtime_answer_unavailable(job->runtime, call);
        return;
    }
    if (drain->found) {
        buffer_put(&call->answer, "{");
        put_member(&call->answer, "id", integer, drain->node);
        put_member(&call->answer, "draining", bool, drain->draining);
        buffer_put(&call->answer, "}");
    } else {
        refuse(&call->problem, PROBLEM_NOT_FOUND, "there is no live node \"%s\" in a cluster", call->node_name);
    }
    runtime_answer(job->runtime, call);
}

void serve_drain(Runtime *runtime, const Membership *membership, Call *call) {
    DrainJob *drain = g_new(DrainJob, 1);
    *drain = (DrainJob){.call = call, .draining = call->kind == CALL_DRAIN};
    if (strcmp(call->node_name, "self") == 0)
        drain->node = membership_own_id(membership);
    else
        g_ascii_string_to_signed(call->node_name, 10, 1, INT64_MAX, &drain->node, nullptr);
    runtime_submit(runtime, &drain->job, run_drain, finish_drain, JOB_WRITES);
}
