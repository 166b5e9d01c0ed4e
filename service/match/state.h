/* What a hosted match's own files share. */
#pragma once

#include "base/deadline_queue.h"
#include "durability/match_log.h"
#include "match/callers.h"
#include "match/hosted_match.h"
#include "wire/events.h"

struct Scheduler {
    Runtime *runtime;
    GroupCommit *commit;
    MatchSettings settings;
    DeadlineQueue wakes;
    volatile int64_t running_key;
};

struct HostedMatch {
    Deadline wake;
    Scheduler *scheduler;
    Id id;
    int64_t key, setup_hash;
    const Pack *pack;
    Battle *battle;
    MatchLog *log;
    bool explain;
    Factors factors;
    int64_t origin_ms; /* the node's time at the battle's time 0 */
    int64_t active_ms; /* when it last had a command or a follower */
    bool counted;      /* among the node's running matches */
    Callers callers;
    Calls followers;
    Buffer result; /* once it has been told or stored, it stands */
};

/* hosted_match.c */
HostedMatch *match_allocate(Scheduler *scheduler, const char *id, int64_t key, const Pack *pack);
Observer match_observer(HostedMatch *match);
Instant match_now(const HostedMatch *match);
void match_put_result(HostedMatch *match, Buffer *out);

/* scheduler.c: all that runs a battle's rules */
void match_start_clock(HostedMatch *match);
void match_catch_up(HostedMatch *match);
Outcome match_submit(HostedMatch *match, const Command *command, Problem *problem);
void match_end(HostedMatch *match, EndCause cause);

/* followers.c */
void followers_add(HostedMatch *match, Call *call);
/* Answers those that have events to take, and with `overdue_too` those that have waited long. */
void followers_answer(HostedMatch *match, bool overdue_too);

/* Each of the rest fills in a call's answer or problem. */
[[nodiscard]] HistoryRead *serve_command(HostedMatch *match, Receipts *receipts, Call *call);
void serve_preview(HostedMatch *match, Call *call);
void serve_repeated_create(HostedMatch *match, Call *call);
void serve_tokens(HostedMatch *match, Call *call);

/* tokens.c */
void put_all_tokens(HostedMatch *match, Buffer *out);
/* The spectators' where `entity` is nullptr. */
void put_token(HostedMatch *match, const char *entity, int64_t seconds, Buffer *out);
