/* A thread that runs jobs: the storage thread, or the one for long computations. Jobs finish in the order in which they
 * ran. */
#pragma once

#include "store/store.h"

typedef struct Job Job;
struct Job {
    bool (*run)(Job *, Store *); /* on the worker's thread */
    void (*done)(Job *);         /* on the thread that calls worker_collect */
    bool urgent;                 /* goes before those that are not, as commits go before reads */
    bool computes;               /* it is for the worker that has no store */
    bool succeeded, fatal;
    char error[400];
};

/* Runs a job on the calling thread, and fills in how it went. */
void job_run(Job *job, Store *store);

typedef struct Worker Worker;

/* `wake` is called on the worker's thread whenever there is something to collect. `store` may be nullptr. */
Worker *worker_start(Store *store, void (*wake)(void *context), void *context);
void worker_submit(Worker *worker, Job *job);
void worker_collect(Worker *worker);
/* Runs and collects all that is left. */
void worker_stop(Worker *worker);
