#include "runtime/tasks.h"

#include "runtime/runtime.h"

/* The most credit that a task can hold, and what it gets in each round of the backlog. */
constexpr int QUANTUM_US = 500;
constexpr int IDLE_US_PER_CREDIT_US = 10;
/* A step may seem very long only because the process was suspended in it. */
constexpr int MAX_DEBT_US = 100000;

static void enqueue(Runtime *runtime, GQueue *queue, Task *task) {
    task->queue = queue;
    task->link.data = task;
    task->since_us = runtime->now_us;
    g_queue_push_tail_link(queue, &task->link);
}

void task_cancel(Task *task) {
    if (task->queue)
        g_queue_unlink(g_steal_pointer(&task->queue), &task->link);
}

void task_wake(Runtime *runtime, Task *task) {
    Tasks *tasks = &runtime->tasks;
    if (task->queue || task == tasks->running)
        return;
    task->credit_us = MIN(task->credit_us + (runtime->now_us - task->since_us) / IDLE_US_PER_CREDIT_US, QUANTUM_US);
    enqueue(runtime, task->credit_us > 0 ? &tasks->light : &tasks->backlog, task);
}

/* Takes a task from its queue, and steps it while it has credit. Gives the time that this took. */
static int64_t spend_credit(Runtime *runtime, Task *task) {
    task_cancel(task);
    runtime->tasks.running = task;
    runtime_tick(runtime);
    int64_t start_us = runtime->now_us;
    bool more = true;
    while (more && runtime->now_us - start_us < task->credit_us) {
        more = task->step(task->owner);
        runtime_tick(runtime);
    }
    runtime->tasks.running = nullptr;
    int64_t spent_us = runtime->now_us - start_us;
    task->credit_us = MAX(task->credit_us - spent_us, -MAX_DEBT_US);
    task->since_us = runtime->now_us;
    if (more)
        enqueue(runtime, &runtime->tasks.backlog, task);
    return spent_us;
}

void task_run(Runtime *runtime, Task *task) {
    Tasks *tasks = &runtime->tasks;
    task_wake(runtime, task);
    if (!tasks->running && tasks->light_us < LIGHT_BUDGET_US && g_queue_peek_head(&tasks->light) == task)
        tasks->light_us += spend_credit(runtime, task);
}

void tasks_begin_turn(Tasks *tasks) {
    tasks->light_us = tasks->backlog_us = 0;
}

void tasks_run(Runtime *runtime) {
    Tasks *tasks = &runtime->tasks;
    while (tasks->light.head && tasks->light_us < LIGHT_BUDGET_US)
        tasks->light_us += spend_credit(runtime, tasks->light.head->data);
    while (tasks->backlog.head && tasks->backlog_us < BACKLOG_BUDGET_US) {
        Task *task = tasks->backlog.head->data;
        task->credit_us += QUANTUM_US;
        tasks->backlog_us += spend_credit(runtime, task);
    }
}

bool tasks_are_waiting(const Tasks *tasks) {
    return tasks->light.head || tasks->backlog.head;
}

int64_t tasks_wait_us(const Runtime *runtime) {
    const GList *first = runtime->tasks.light.head;
    return first ? runtime->now_us - ((const Task *)first->data)->since_us : 0;
}
