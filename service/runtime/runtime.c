#include "runtime/runtime.h"

#include "base/log.h"

int64_t runtime_tick(Runtime *runtime) {
    runtime->now_us = runtime->platform.now_us(runtime->platform.context);
    return runtime->now_ms = runtime->now_us / 1000;
}

uint64_t runtime_random(Runtime *runtime) {
    return runtime->platform.random(runtime->platform.context);
}

WallTime runtime_wall_time(Runtime *runtime) {
    const Platform *platform = &runtime->platform;
    int64_t system_ms = MAX(platform->wall_ms(platform->context), 0);
    if (!runtime->wall_origin_ms)
        runtime->wall_origin_ms = system_ms - platform->now_us(platform->context) / 1000;
    int64_t counted_ms = MAX(runtime->wall_origin_ms + runtime->now_ms, 0);
    return (WallTime){MIN(system_ms, counted_ms), MAX(system_ms, counted_ms)};
}

void runtime_answer(Runtime *runtime, Call *call) {
    if (call->problem.code || !call->status)
        call->status = problem_status(&call->problem);
    list_add(&runtime->answered, call);
}

void runtime_answer_unavailable(Runtime *runtime, Call *call) {
    call->answer.count = call->bookmark.count = 0;
    call->problem = (Problem){};
    refuse(&call->problem, PROBLEM_UNAVAILABLE, "%s; send it again, with the same id",
           runtime->stopping ? "the service is restarting" : "the store is unavailable");
    runtime_answer(runtime, call);
}

void runtime_answer_all_unavailable(Runtime *runtime, Calls *calls) {
    list_each (call, calls)
        runtime_answer_unavailable(runtime, *call);
    list_free(calls);
}

static void finish_job(Job *finished) {
    StoreJob *job = (StoreJob *)finished;
    Runtime *runtime = job->runtime;
    runtime_tick(runtime);
    runtime->pending_jobs--;
    if (!finished->succeeded && job_is_of_this_generation(job)) {
        if (job->writes)
            runtime->write_failed(runtime->owner, finished);
        else
            log_error("store_read_failed", "cause", finished->error);
    }
    job->done(job, finished->succeeded && job_is_of_this_generation(job));
    g_free(job);
}

void runtime_submit(Runtime *runtime, StoreJob *job, bool (*run)(Job *, Store *), void (*done)(StoreJob *, bool),
                    JobFlags flags) {
    *job = (StoreJob){{run, finish_job, flags & JOB_URGENT, flags & JOB_COMPUTES},
                      done,
                      flags & JOB_WRITES,
                      runtime,
                      runtime->generation};
    runtime->pending_jobs++;
    runtime->platform.submit(runtime->platform.context, &job->job);
}
