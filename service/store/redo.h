/* The writes that must survive a failover, and this process's copy of its last few seconds of them.
 *
 * A shared database may go back in time: an asynchronous standby is promoted without the primary's last commits. So
 * each such write is one of a numbered set of statements, and the process keeps the numbers and values that it sent.
 * Its row in `writers` counts its commits, which tells it afterwards exactly which of them to write back (see
 * repair.c). */
#pragma once

#include "store/database.h"

/* One node may play what another recorded, so a number never changes its statement's values. */
typedef enum : uint8_t {
    WRITE_NOTHING = 0,
    WRITE_NODE = 1,
    WRITE_NODE_COUNTER = 2,
    WRITE_DEATHS_AT_ADDRESS = 3,
    WRITE_PACK = 4,
    WRITE_MATCH = 5,
    WRITE_ORIGIN = 6,
    WRITE_LOG_ROW = 7,
    WRITE_LOG_CUT = 8,
    WRITE_CHECKPOINT = 9,
    WRITE_CHUNK = 10,
    WRITE_HOST = 11,
    WRITE_HANDOVER = 12,
    WRITE_RESULT = 13,
    WRITE_FINISH = 14,
    WRITE_NOTICE = 15,
    WRITE_MATCH_REMOVAL = 16,
    WRITE_CHECKPOINT_REMOVAL = 17,
    WRITE_CHUNKS_REMOVAL = 18,
    WRITE_ORIGIN_REMOVAL = 19,
    WRITE_UPLOAD_COUNTER = 20,
    WRITE_UPLOAD_REMOVAL = 21,
    WRITE_UPLOAD = 22,
    WRITE_EPOCH_AFTER_GAP = 23,
    WRITE_KIND_COUNT
} WriteKind;

#define NEW_EPOCH "UPDATE @matches SET epoch = CASE WHEN epoch < {now} THEN {now} ELSE epoch + 1 END WHERE node > 0"

extern const char *const WRITE_STATEMENTS[WRITE_KIND_COUNT];

typedef struct {
    int64_t number;
    int64_t stamp_us;  /* on the database's clock, taken with every lock held: it puts all nodes' commits in order */
    int64_t served_us; /* Redo.served_us when it was made */
    Buffer writes;
} RedoCommit;

typedef struct {
    Database *database;
    int64_t writer;                  /* random, and this process's for life */
    int64_t commits;                 /* that the database has acknowledged */
    GQueue kept;                     /* of RedoCommit, oldest first */
    Buffer writes;                   /* of the open transaction */
    Buffer in_doubt;                 /* of the last one, if it failed and so may have been committed */
    int64_t served_us, last_seen_us; /* how long the database has been answering; an outage ages nothing */
} Redo;

void redo_free(Redo *redo);

/* Runs a statement, and records it. */
#define redo_write(redo, kind, ...) redo_write_values(redo, kind, DB_VALUES(__VA_ARGS__))
void redo_write_values(Redo *redo, WriteKind kind, const DbValue *values, size_t count);
/* Only records it. Gives a mark by which redo_cancel can take it back, once its transaction has been committed. */
size_t redo_record(Redo *redo, WriteKind kind, const DbValue *values, size_t count);
void redo_cancel(Redo *redo, size_t mark);
/* Ends a transaction that may have recorded writes. */
[[nodiscard]] bool redo_commit(Redo *redo);

/* Notes that the database has answered at this time of its own, and drops what any usable standby has by now. */
void redo_age(Redo *redo, int64_t now_us);
/* Takes in the count that the database holds, which settles a commit that was in doubt. */
void redo_reconcile(Redo *redo, int64_t stored_commits, int64_t stamp_us);
/* Whether it still has every commit after `stored_commits`. */
bool redo_reaches(const Redo *redo, int64_t stored_commits);
/* Gives up on those commits. */
void redo_restart(Redo *redo, int64_t stored_commits);

/* Runs a commit's recorded writes. False, having run none, where this program cannot read them. */
[[nodiscard]] bool redo_play(Database *database, Slice writes);
