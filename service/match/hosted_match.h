/* A match in this node's memory: its battle, the clock that drives it, and the calls that it answers. */
#pragma once

#include "durability/group_commit.h"
#include "engine/battle.h"
#include "rules/pack.h"
#include "wire/requests.h"

constexpr int DEFAULT_TOKEN_SECONDS = 86400;

/* What all of a node's matches share, and the order in which they wake. */
typedef struct Scheduler Scheduler;

typedef struct {
    int64_t player_rate, idle_ms;
    bool has_webhook;
    /* Writes a token for `claims`, good for `seconds`, as a JSON string. */
    void (*mint)(void *context, const Caller *claims, int64_t seconds, Buffer *out);
    void *context;
} MatchSettings;

Scheduler *scheduler_create(Runtime *runtime, GroupCommit *commit, MatchSettings settings);
void scheduler_destroy(Scheduler *scheduler);
/* Wakes the tasks of real-time matches whose timers are due. */
void scheduler_wake_due(Scheduler *scheduler);
int64_t scheduler_next_ms(const Scheduler *scheduler);
/* Of the match whose rules are running, or 0. Safe in a signal handler. */
int64_t scheduler_running_key(const Scheduler *scheduler);

typedef struct HostedMatch HostedMatch;

/* The body of a CALL_CREATE. */
typedef struct {
    ParsedJson parsed;
    Setup setup;
    int64_t hash;            /* equal for equal setups */
    int64_t uploads_version; /* see NewMatch */
} CreateRequest;

/* False, with the call's problem set, where it is not a setup. */
[[nodiscard]] bool create_request_read(CreateRequest *request, Call *call);
void create_request_clear(CreateRequest *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CreateRequest, create_request_clear)

/* A match borrows its pack until it is destroyed. */

typedef enum {
    MATCH_CREATED,
    MATCH_NOT_INSERTED, /* its id is taken, or the uploads have changed */
    MATCH_STORE_FAILED,
} CreateOutcome;

/* `match` is nullptr unless it was created, and the call then has its answer, though it has not been sent. */
typedef void MatchCreated(void *context, CreateOutcome outcome, HostedMatch *match);
/* Makes the battle, and stores it. False, with the call's problem set and nothing more to come, for a refused setup. */
[[nodiscard]] bool hosted_match_create(Scheduler *scheduler, Call *call, CreateRequest *request, const Pack *pack,
                                       MatchCreated *done, void *context);

/* From its checkpoint, with its tail played again. nullptr, with `stored->damage` set, where that cannot be done. */
[[nodiscard]] HostedMatch *hosted_match_restore(Scheduler *scheduler, StoredMatch *stored, const Pack *pack);

/* Adds its followers' calls, and those that it has not finished, to `unanswered`. Nothing of them has been stored,
 * but for a long advance, whose rest a restored match will do. */
void hosted_match_destroy(HostedMatch *match, Calls *unanswered);

/* Takes any call on a match but CALL_PURGE. Calls run in order, at once or over later turns of the loop. */
void hosted_match_serve(HostedMatch *match, Call *call);
/* Once a second: frees memory, answers long polls, and if `may_end` ends a match that has been idle too long. */
void hosted_match_sweep(HostedMatch *match, bool may_end);
/* Stops its clock, and asks for a checkpoint after the calls that it has been given. Once it is no longer busy, the
 * next commit stores all of it, and it changes no further unless it is given a call. */
void hosted_match_flush(HostedMatch *match);
/* Whether it has a call, a run of timers or a flush in progress or waiting. Followers do not count. */
bool hosted_match_is_busy(const HostedMatch *match);

int64_t hosted_match_key(const HostedMatch *match);
/* Whether it has ended, and that is stored. */
bool hosted_match_is_finished(const HostedMatch *match);
bool hosted_match_has_followers(const HostedMatch *match);
