/* The durable side of one match: its events, commands and receipts on their way to the store.
 *
 * Each commit appends what is new to the node's log. Every few seconds a checkpoint saves the match's state, and moves
 * its *tail*, all that the log holds of it, into the history's chunks. */
#pragma once

#include "durability/group_commit.h"
#include "durability/history.h"

typedef struct MatchLog MatchLog;

typedef struct {
    int64_t (*time_ms)(void *owner);
    bool (*has_ended)(void *owner);
    /* Fills in `state` and `receipts_seq`, and for the last checkpoint `result` and `notice`. */
    void (*save)(void *owner, Checkpoint *checkpoint);
    /* More of its events may now be shown. */
    void (*committed)(void *owner);
} MatchLogOwner;

MatchLog *match_log_create(GroupCommit *commit, int64_t key, const MatchLogOwner *callbacks, void *owner);
/* What has not yet gone into a commit is dropped. */
void match_log_destroy(MatchLog *log);

/* The owner appends to these. */
History *match_log_events(MatchLog *log);
Buffer *match_log_commands(MatchLog *log);
Buffer *match_log_receipts(MatchLog *log);

/* A new match's, which its owner stores before it calls match_log_start_new. */
Checkpoint match_log_first_checkpoint(MatchLog *log);
void match_log_start_new(MatchLog *log);

/* How far the store already holds a restored match. */
typedef struct {
    int64_t last_record, checkpointed_seq, committed_seq;
    bool finished;
    int64_t checkpoint_number;
} StoredProgress;
void match_log_start_restored(MatchLog *log, StoredProgress progress);

/* Has the next commit take what is new, the time reached included. */
void match_log_mark_dirty(MatchLog *log);
void match_log_request_checkpoint(MatchLog *log);
/* The same, unless the last checkpoint already holds everything. */
void match_log_flush(MatchLog *log);
/* For a checkpoint that nothing waits for. A large one may be put off for some commits, as may many new events. */
void match_log_suggest_checkpoint(MatchLog *log);
/* Has the next commit take the new events, if there are any. */
void match_log_await(MatchLog *log);

/* Between these the owner is in the middle of work that must be stored whole or not at all. A commit then takes only
 * what came before the pause, and a checkpoint is put off. Resuming marks the log dirty if it has new events. */
void match_log_pause(MatchLog *log);
void match_log_resume(MatchLog *log);
/* Whether the owner must begin no more work until `committed`: a checkpoint is due, or much is waiting to be stored. */
bool match_log_awaits_commit(const MatchLog *log);

/* The size of the events that no commit has taken, and of the last checkpoint's state. */
size_t match_log_new_bytes(const MatchLog *log);
size_t match_log_state_bytes(const MatchLog *log);

/* Events up to this one are stored, and may be shown. */
int64_t match_log_committed_seq(const MatchLog *log);
/* When the first of the last commit's events happened. */
int64_t match_log_committed_since_ms(const MatchLog *log);
/* Whether its last checkpoint is stored. */
bool match_log_is_finished(const MatchLog *log);

/* Gives back memory that it no longer needs. */
void match_log_compact(MatchLog *log);
