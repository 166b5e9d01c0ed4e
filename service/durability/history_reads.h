/* Puts a stretch of a match's history into a call's answer: from memory where it is still there, and otherwise from the
 * stored chunks, a few to a job so that commits are not held up.
 *
 * No answer holds much more than a page. A longer one comes in pieces: each but the last leaves a bookmark in the call,
 * with which a CALL_NEXT_PIECE goes on, on whichever node then has the match. Nothing is kept between pieces. */
#pragma once

#include "durability/history.h"
#include "runtime/runtime.h"

/* The part of an answer that must come from the store. */
typedef struct HistoryRead HistoryRead;

/* Each ends the object that the answer has opened, for the match `call->key`, and gives nullptr where the store is not
 * needed. */
/* The events after `after` up to `last`, or as many as fit. */
[[nodiscard]] HistoryRead *history_read_page(Call *call, const History *recent, int64_t after, int64_t last,
                                             size_t max_bytes);
/* All of them, in pieces if need be. */
[[nodiscard]] HistoryRead *history_read_events(Call *call, const History *recent, int64_t after, int64_t last);
/* A replay's setup, events and commands, which a checkpoint must hold up to `last`. Its first piece fixes where it
 * ends. */
[[nodiscard]] HistoryRead *history_read_replay(Call *call, int64_t last);
[[nodiscard]] HistoryRead *history_read_next_piece(Call *call, const History *recent);

/* Takes `read`, which may be nullptr. */
void history_read_and_answer(Runtime *runtime, HistoryRead *read, Call *call);
void history_read_free(HistoryRead *read);
