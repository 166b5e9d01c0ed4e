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
[[nodiscard]] bool unseal(Slice sealed, int64_t key, Slice *content);
/* The same, compressed. Each appends to `out`. */
void seal_packed(Buffer *out, int64_t key, Slice content);
[[nodiscard]] bool unseal_packed(Buffer *out, int64_t key, Slice sealed);

/* A row of the log holds one commit's records, each after its match's key. */
void log_row_add(Buffer *row, int64_t key, Record record);

typedef void LogVisitor(void *context, int64_t key, Record record);
/* False where it is not a row. */
[[nodiscard]] bool log_row_visit(Slice row, LogVisitor *visit, void *context);
