/* Nothing is shown before it is stored. All that every match has done since the last commit goes to the store as one
 * transaction, and only then are its calls answered and its events released. One commit is in flight at a time. */
#pragma once

#include "durability/history_reads.h"

typedef struct GroupCommit GroupCommit;

typedef struct {
    bool shared_store; /* every commit must then check this node's lease, even one with nothing to write */
    /* Optional: a result now waits in the store for the webhook. */
    void (*notice_stored)(void *context);
    void *context;
} GroupCommitSettings;

GroupCommit *group_commit_create(Runtime *runtime, GroupCommitSettings settings);
/* Refuses the calls that it holds, and forgets all else that waits. */
void group_commit_reset(GroupCommit *commit);
/* After a reset, and once its jobs have finished. */
void group_commit_destroy(GroupCommit *commit);

/* Answers the call after the next commit. `read`, if there is one, completes its answer first. */
void group_commit_hold(GroupCommit *commit, Call *call, HistoryRead *read);
/* Has a commit made even if there is nothing to write, and calls `run` after it, unless there is a reset first. */
void group_commit_then(GroupCommit *commit, void (*run)(void *context), void *context);
/* Has the next commit insert a match, which must last until `done`. That is always called. */
void group_commit_insert(GroupCommit *commit, NewMatch *match, void (*done)(void *context, bool committed),
                         void *context);
void group_commit_hand_over(GroupCommit *commit, Handover handover);
void group_commit_purge(GroupCommit *commit, int64_t key);
void group_commit_note_damage(GroupCommit *commit, int64_t key, const char *cause);

/* Starts a commit if one is due. Gives the time by which it must be called again. */
int64_t group_commit_work(GroupCommit *commit);
bool group_commit_is_idle(const GroupCommit *commit);
/* How long the commit in flight has taken, or 0. */
int64_t group_commit_wait_ms(const GroupCommit *commit);
