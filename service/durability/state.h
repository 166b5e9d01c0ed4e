/* What the group commit and the matches' logs share. */
#pragma once

#include "durability/match_log.h"

/* How far a match had come at some moment. */
typedef struct {
    int64_t seq, time_ms;
    size_t command_bytes, receipt_bytes; /* of its tail */
} LogPosition;

/* Reference-counted, since a commit may outlast its match. */
struct MatchLog {
    GroupCommit *commit;
    const MatchLogOwner *callbacks;
    void *owner; /* nullptr once destroyed */
    int64_t key;

    /* Each seq trails the one before it: the events' head, logged, committed; then checkpointed, and that committed. */
    History events;
    int64_t logged_seq, committed_seq, checkpointed_seq, archived_seq;
    int64_t logged_time_ms;
    int64_t dirty_since_ms, committed_since_ms;
    int64_t trim_seq, trim_ms; /* what was archived then can go, once followers have had time to take it */

    /* The tail */
    int64_t last_record;
    Buffer commands, receipts;
    size_t commands_logged, receipts_logged, state_bytes;
    GList tail_link; /* has data while the node's log holds some of the tail */
    int64_t tail_commit, tail_since_ms;

    bool paused;
    LogPosition paused_at;

    bool dirty, wants_checkpoint;
    bool awaited;            /* something waits for the next commit to take it */
    int64_t restored_number; /* of the checkpoint from which it was restored */
    bool taken_over;         /* and not yet checkpointed here */
    bool closed;             /* its last checkpoint has been made */
    bool finished;           /* and stored */
};

typedef struct {
    Call *call;
    HistoryRead *read;
} HeldCall;

typedef struct {
    void (*run)(void *context);
    void *context;
} Continuation;

typedef struct {
    void (*done)(void *context, bool committed);
    void *context;
} PendingInsert;

/* What waits for one commit. */
typedef struct {
    LIST(HeldCall) calls;
    LIST(PendingInsert) inserts;
    LIST(Continuation) continuations;
} Waiters;

struct GroupCommit {
    Runtime *runtime;
    GroupCommitSettings settings;

    /* The next commit */
    CommitBatch batch;
    LIST(MatchLog *) dirty;
    Waiters waiters;

    bool in_flight;
    bool last_was_large;
    int64_t last_number, started_ms; /* of the last commit */
    GQueue tails;                    /* of the logs that have one, oldest first */
    int64_t cut_before, cut_ms;      /* the log's rows before this number are gone; when more may go */
};

/* Where a match stood when a commit took it. */
typedef struct {
    MatchLog *log;
    int64_t seq, checkpointed_seq, dirty_since_ms;
    bool closed;
} LogProgress;

/* About how many bytes match_log_write would add. */
size_t match_log_weight(const MatchLog *log);
/* Adds what is new to the next commit's batch, as a record or a checkpoint. */
LogProgress match_log_write(MatchLog *log);
void match_log_confirm(LogProgress progress);
void match_log_release(MatchLog *log);

/* Empties the tail. */
Checkpoint checkpoint_make(MatchLog *log);
void tail_forget(MatchLog *log);
