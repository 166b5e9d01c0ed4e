/* Shares the loop's time between matches, by deficit round robin with priority for sparse work, as in FQ-CoDel.
 *
 * A task earns credit while it is idle. One that has credit runs at once, or first in the next pass. One that has used
 * up its credit joins the backlog, whose tasks share BACKLOG_BUDGET_US of each turn equally. So however many heavy
 * tasks there are, a light one waits only for that and for one step. A step that overruns is paid for afterwards. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* For each turn of the loop. */
constexpr int LIGHT_BUDGET_US = 10000;
constexpr int BACKLOG_BUDGET_US = 2000;

typedef struct Runtime Runtime;

/* A member of what has work to do. Only `step` and `owner` need be set. */
typedef struct {
    /* Does a short piece of work, and gives whether there is more to do now. It must not free the task. */
    bool (*step)(void *owner);
    void *owner;
    GQueue *queue; /* that it waits in, or nullptr */
    GList link;
    int64_t credit_us;
    int64_t since_us; /* when it became idle, or began to wait */
} Task;

typedef struct {
    GQueue light, backlog;
    int64_t light_us, backlog_us; /* spent in this turn */
    Task *running;
} Tasks;

/* Has the task stepped until it has nothing more to do. */
void task_wake(Runtime *runtime, Task *task);
/* The same, but begins at once if that is within its share. */
void task_run(Runtime *runtime, Task *task);
void task_cancel(Task *task);

void tasks_begin_turn(Tasks *tasks);
/* Runs tasks for what is left of this turn's budgets. */
void tasks_run(Runtime *runtime);
bool tasks_are_waiting(const Tasks *tasks);
/* How long the first light task has waited, or 0. */
int64_t tasks_wait_us(const Runtime *runtime);
