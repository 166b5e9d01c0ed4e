/* Puts a stretch of a match's history into a call's answer: from memory where it is still there, and otherwise from the
 * stored chunks, a few to a job so that commits are not held up. */
#pragma once

#include "durability/history.h"
#include "runtime/runtime.h"

/* The part of an answer that must come from the store. */
typedef struct HistoryRead HistoryRead;

/* Each ends the object that the answer has opened, for the match `call->key`. */
/* The events after `after` up to `last`, or as many as fit. Gives nullptr where `recent` held them all. */
[[nodiscard]] HistoryRead *history_read_events(Call *call, const History *recent, int64_t after, int64_t last,
                                               size_t max_bytes);
/* A replay's setup, events and commands, which a checkpoint must hold up to `last`. */
[[nodiscard]] HistoryRead *history_read_replay(Call *call, int64_t last);

/* Takes `read`, which may be nullptr. */
void history_read_and_answer(Runtime *runtime, HistoryRead *read, Call *call);
void history_read_free(HistoryRead *read);
