/* What a hosted match's own files share. */
#pragma once

#include "base/deadline_queue.h"
#include "durability/match_log.h"
#include "match/callers.h"
#include "match/epoch.h"
#include "match/hosted_match.h"
#include "wire/events.h"

struct Scheduler {
    Runtime *runtime;
    GroupCommit *commit;
    MatchSettings settings;
    DeadlineQueue wakes;
    volatile int64_t running_key;
};

/* The command whose work is under way. */
typedef struct {
    Call *call; /* an advance that was restored from a stage has no call, and no `parsed` or `command` */
    ParsedJson parsed;
    Command command;
    Receipt receipt;
    int64_t seq_before;
    int64_t until_ms, steps_left, round_first_step; /* of an advance */
    bool active, advancing, needs_receipt;
} RunningCommand;

struct HostedMatch {
    Deadline wake;
    Scheduler *scheduler;
    Id id;
    int64_t key, setup_hash;
    const Pack *pack;
    Battle *battle;
    MatchLog *log;
    Epoch epoch;
    bool explain;
    Factors factors;
    int64_t origin_ms; /* the node's time at the battle's time 0 */
    int64_t active_ms; /* when it last had a command or a follower */
    bool counted;      /* among the node's running matches */
    Callers callers;
    Calls followers;
    Buffer result; /* never changed once it has been sent or stored */

    /* Its work: see scheduler.c. */
    Task task;
    Calls queue;
    size_t served, round_end; /* places in `queue` */
    RunningCommand running;
    int64_t tail_steps;     /* of work, since its last checkpoint */
    int64_t allowed_lag_ms; /* how far its clock may be behind; 0 while it keeps up */
    bool timers_due, wants_idle_end, wants_flush, clock_stopped;
};

/* hosted_match.c */
HostedMatch *match_allocate(Scheduler *scheduler, const char *id, int64_t key, const Pack *pack);
Observer match_observer(HostedMatch *match);
Instant match_now(const HostedMatch *match);
/* Whether it has had no command or follower for so long that it should end. */
bool match_is_idle(const HostedMatch *match);
void match_put_result(HostedMatch *match, Buffer *out);

/* scheduler.c */
/* What battle_continue is given at a time: a small part of a task's quantum. */
constexpr int SLICE_STEPS = 100;
/* How much work time may take before the match stops at the end of an instant, where it can be saved. */
constexpr int ROUND_STEPS = 4000;
void match_start_clock(HostedMatch *match);
void match_enqueue(HostedMatch *match, Call *call);
void match_wake(HostedMatch *match);
/* The step of its task. */
bool match_step(void *owner);
/* The battle must be settled. */
void match_end(HostedMatch *match, EndCause cause);

/* serving.c. A command that leaves the battle unsettled is `running`, until call_finish. */
void call_begin(HostedMatch *match, Call *call);
void call_finish(HostedMatch *match);

/* advance.c */
void advance_begin(HostedMatch *match);
void advance_begin_round(HostedMatch *match);
/* Once the battle has settled. A stage is followed by another round. */
typedef enum { ADVANCE_IS_DONE, ADVANCE_GOES_ON, ADVANCE_STORES_STAGE } AdvanceStep;
AdvanceStep advance_end_round(HostedMatch *match);
/* What a checkpoint holds of the running command. */
void advance_code(Codec *codec, RunningCommand *running);

/* followers.c */
void followers_add(HostedMatch *match, Call *call);
/* Answers those that have events to take, and with `overdue_too` those that have waited long. */
void followers_answer(HostedMatch *match, bool overdue_too);

/* commands.c. Beginning sets `running.active`, unless the command is refused or is a retry, and so has its answer. */
[[nodiscard]] HistoryRead *command_begin(HostedMatch *match, Call *call);
[[nodiscard]] HistoryRead *command_finish(HostedMatch *match);

/* Each of the rest fills in a call's answer or problem. */
void serve_preview(HostedMatch *match, Call *call);
void serve_repeated_create(HostedMatch *match, Call *call);
void serve_tokens(HostedMatch *match, Call *call);

/* tokens.c */
int64_t default_token_seconds(const HostedMatch *match);
void put_all_tokens(HostedMatch *match, Buffer *out);
/* The spectators' where `entity` is nullptr. */
void put_token(HostedMatch *match, const char *entity, int64_t seconds, Buffer *out);
