/* How stored values are laid out and checked. docs/storage.md states the format. */
#pragma once

#include "base/codec.h"

/* A stretch of one match's history: in the log, what one commit added, and in a chunk, what a checkpoint covers. */
typedef struct {
    int64_t number;       /* counts a match's records */
    int64_t seq, time_ms; /* where the match stood after it */
    Slice commands;       /* JSON, joined by commas */
    Slice events;         /* the same */
    Slice receipts;
} LogRecord;

void log_record_code(Codec *codec, LogRecord *record);

/* What a seal's checksum is tied to, so that another match's bytes fail it, and so does a damaged version. */
typedef struct {
    int64_t key;
    int64_t version;
} SealKey;

/* Each of these appends to `out`. What is sealed now has this program's version. */
void seal(Buffer *out, int64_t key, Slice content);
[[nodiscard]] bool unseal(Slice sealed, SealKey key, Slice *content);
/* The same, compressed. */
void seal_packed(Buffer *out, int64_t key, Slice content);
[[nodiscard]] bool unseal_packed(Buffer *out, SealKey key, Slice sealed);
/* The same for plain JSON, which has no layout and so no version. */
void seal_json(Buffer *out, int64_t key, Slice text);
[[nodiscard]] bool unseal_json(Buffer *out, int64_t key, Slice sealed);

/* A row of the log holds one commit's records, each after its match's key. */
void log_row_add(Buffer *row, int64_t key, LogRecord record);

typedef void LogVisitor(void *context, int64_t key, LogRecord record);
/* False where it is not a row. */
[[nodiscard]] bool log_row_visit(Slice row, int64_t version, LogVisitor *visit, void *context);
