/* A client of one match that remembers all that it is shown, and fails the test if any of it ever changes. */
#pragma once

#include "support/rig.h"

typedef struct {
    int64_t events, repeats, unavailable, epochs, gaps;
} WitnessTotals;

/* Over all witnesses, to show that trials have met what they are for. */
extern WitnessTotals witness_totals;

typedef struct {
    const char *id, *setup;
    uint64_t seed, random;
    bool may_lose; /* a host has died with the database, so the match may get a new epoch */

    int64_t epoch;
    GHashTable *events;  /* of that epoch, by seq */
    GHashTable *answers; /* of that epoch, by the command's text */
    GPtrArray *sent;
    int64_t time_ms, time_seen_us, created_us;
    bool created;

    Rig *rig; /* of its stream, or of the last call before it has one */
    Stream *stream;
    json_t *streamed; /* since its last snapshot */
    int64_t streamed_seq, streamed_epoch;
    bool admitting;
} Witness;

extern const char REAL_TIME_SETUP[], MANUAL_SETUP[];

void witness_init(Witness *witness, const char *id, const char *setup, uint64_t seed);
void witness_clear(Witness *witness);

void witness_create(Witness *witness, Rig *rig);
/* A new command, or one that it has sent before. */
void witness_send_command(Witness *witness, Rig *rig);
/* A snapshot, or a page of history. */
void witness_read(Witness *witness, Rig *rig);
/* Reads its stream, or resumes it on `rig`. */
void witness_read_stream(Witness *witness, Rig *rig);
/* If its stream is on `rig`. */
void witness_hang_up(Witness *witness, const Rig *rig);

/* Ends the match, and compares its history and its replay with all that was shown. */
void witness_verify(Witness *witness, Rig *rig);
