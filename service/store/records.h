/* How stored values are laid out and checked. docs/storage.md states the format. */
#pragma once

#include "base/codec.h"

/* A stretch of one match's history: in the log, what one commit added, and in a chunk, what a checkpoint covers. */
typedef struct {
    int64_t number;       /* counts a match's records */
    int64_t seq, time_ms; /* where the match stood after it */
    Slice entries;        /* commands, as JSON joined by commas */
    Slice events;         /* the same */
    Slice receipts;
} Record;

void record_code(Codec *codec, Record *record);

/* A seal is a checksum that is tied to a match's key, so that another match's bytes fail it too. */
void seal(Buffer *out, int64_t key, Slice content);
bool unseal(Slice sealed, int64_t key, Slice *content);
/* The same, compressed. Each appends to `out`. */
void seal_packed(Buffer *out, int64_t key, Slice content);
bool unseal_packed(Buffer *out, int64_t key, Slice sealed);

/* One commit's records, for all its matches. The directory is stored twice, so no one fault hides where they lie. */
typedef struct {
    Buffer directory, records;
} LogRow;

void log_row_add(LogRow *row, int64_t key, Record record);

/* `sealed` is for log_record_open. */
typedef void LogVisitor(void *context, int64_t key, int64_t number, Slice sealed);
/* False where both copies of the directory are damaged. */
bool log_row_visit(Slice directory, Slice spare, Slice records, LogVisitor *visit, void *context);
bool log_record_open(Slice sealed, int64_t key, Record *record);
