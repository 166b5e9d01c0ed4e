#include "store/worker.h"

#include <pthread.h>

constexpr int UNASKED_RENEWAL_MS = 150;

/* ThreadSanitizer understands these locks, and not GLib's. */
struct Worker {
    Store *store;
    void (*wake)(void *context);
    void *context;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t submitted;
    LIST(Job *) waiting[2], finished; /* waiting[1] holds the urgent ones */
    size_t taken[2];
    bool stopping;
};

void job_run(Job *job, Store *store) {
    job->succeeded = job->run(job, store);
    job->fatal = !job->succeeded && store_error_is_fatal(store);
    if (!job->succeeded)
        g_strlcpy(job->error, store_error(store), sizeof job->error);
}

static Job *take(Worker *worker, bool urgent) {
    if (worker->taken[urgent] == worker->waiting[urgent].count)
        return nullptr;
    Job *job = worker->waiting[urgent].items[worker->taken[urgent]++];
    if (2 * worker->taken[urgent] >= worker->waiting[urgent].count) {
        list_remove(&worker->waiting[urgent], 0, worker->taken[urgent]);
        worker->taken[urgent] = 0;
    }
    return job;
}

/* Turns alternate, so that a steady run of commits cannot starve reads. */
static Job *take_next(Worker *worker, bool urgent_first) {
    Job *job = take(worker, urgent_first);
    return job ? job : take(worker, !urgent_first);
}

static bool is_idle(const Worker *worker) {
    return worker->waiting[0].count + worker->waiting[1].count == 0 && !worker->stopping;
}

/* The loop asks for every renewal of the lease. While a long turn keeps it from asking, this thread renews alone, so
 * that a node is not expelled for being busy. A loop that stays stuck does lose its matches to other nodes. */
static void wait_for_job(Worker *worker) {
    for (int waited_ms = 0; worker->store && waited_ms < LIMIT_STALLED_LOOP_MS && is_idle(worker);
         waited_ms += UNASKED_RENEWAL_MS) {
        int64_t end_us = g_get_monotonic_time() + UNASKED_RENEWAL_MS * 1000;
        struct timespec end = {end_us / G_USEC_PER_SEC, end_us % G_USEC_PER_SEC * 1000};
        if (pthread_cond_clockwait(&worker->submitted, &worker->lock, CLOCK_MONOTONIC, &end) == 0)
            return;
        pthread_mutex_unlock(&worker->lock);
        bool renewed = store_keep_lease(worker->store);
        pthread_mutex_lock(&worker->lock);
        if (!renewed)
            break;
    }
    if (is_idle(worker))
        pthread_cond_wait(&worker->submitted, &worker->lock);
}

static void *work(void *context) {
    Worker *worker = context;
    bool urgent_first = true;
    pthread_mutex_lock(&worker->lock);
    for (Job *job; (job = take_next(worker, urgent_first)) || !worker->stopping;) {
        if (!job) {
            wait_for_job(worker);
            continue;
        }
        pthread_mutex_unlock(&worker->lock);
        urgent_first = !job->urgent;
        job_run(job, worker->store);
        pthread_mutex_lock(&worker->lock);
        list_add(&worker->finished, job);
        pthread_mutex_unlock(&worker->lock);
        worker->wake(worker->context);
        pthread_mutex_lock(&worker->lock);
    }
    pthread_mutex_unlock(&worker->lock);
    return nullptr;
}

Worker *worker_start(Store *store, void (*wake)(void *context), void *context) {
    Worker *worker = g_new(Worker, 1);
    *worker = (Worker){store, wake, context, .lock = PTHREAD_MUTEX_INITIALIZER, .submitted = PTHREAD_COND_INITIALIZER};
    if (pthread_create(&worker->thread, nullptr, work, worker) != 0)
        g_error("cannot start the storage thread");
    return worker;
}

void worker_submit(Worker *worker, Job *job) {
    pthread_mutex_lock(&worker->lock);
    list_add(&worker->waiting[job->urgent], job);
    pthread_mutex_unlock(&worker->lock);
    pthread_cond_signal(&worker->submitted);
}

void worker_collect(Worker *worker) {
    pthread_mutex_lock(&worker->lock);
    auto finished = worker->finished;
    worker->finished = (typeof(worker->finished)){};
    pthread_mutex_unlock(&worker->lock);
    list_each (job, &finished)
        (*job)->done(*job);
    list_free(&finished);
}

void worker_stop(Worker *worker) {
    pthread_mutex_lock(&worker->lock);
    worker->stopping = true;
    pthread_mutex_unlock(&worker->lock);
    pthread_cond_signal(&worker->submitted);
    pthread_join(worker->thread, nullptr);
    worker_collect(worker);
    /* Finishing one job may have started another. */
    for (Job *job; (job = take_next(worker, true));) {
        job_run(job, worker->store);
        job->done(job);
    }
    list_free(&worker->waiting[0]);
    list_free(&worker->waiting[1]);
    g_free(worker);
}
