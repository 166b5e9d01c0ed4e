/* One battle: commands in, events out. The same rules, setup and timed commands always give the same events. A battle
 * is used by one thread at a time. view.h describes what is in it. */
#pragma once

#include "base/buffer.h"
#include "base/problem.h"
#include "base/version.h"
#include "engine/command.h"
#include "engine/event.h"
#include "rules/rules.h"

typedef struct Battle Battle;

/* Saves store these numbers. */
typedef enum : uint8_t {
    END_VICTORY = 0,
    END_DRAW = 1,
    END_TIME_LIMIT = 2,
    END_DELETED = 3,
    END_IDLE = 4,
    END_RUNAWAY = 5,
    END_ABORTED = 6,
    END_COUNT
} EndCause;
extern const char *const END_CAUSES[END_COUNT + 1];

/* Borrows `rules` until battle_destroy. A refused setup gives nullptr, with `problem` filled and nothing observed. */
[[nodiscard]] Battle *battle_create(const Rules *rules, const Setup *setup, Observer observer, Problem *problem);
void battle_destroy(Battle *battle);

/* Receipts store these numbers. */
typedef enum : uint8_t {
    OUTCOME_REFUSED = 0,
    OUTCOME_DONE = 1,
    OUTCOME_QUEUED = 2,
    OUTCOME_PARTIAL = 3, /* an advance stopped early, at its limit of work */
} Outcome;

/* Takes effect at the battle's present time. A refused command changes nothing, the random sequence included. */
Outcome battle_submit(Battle *battle, const Command *command, Problem *problem);

/* Runs every timer that is due at or before `time_ms`. How time is split between calls makes no difference. */
void battle_advance(Battle *battle, int64_t time_ms);

/* The same two in slices: begin one, then call battle_continue until it gives true. How the work is sliced makes no
 * difference. Until then the battle is not *settled*: it may be in the middle of an instant, so it must not be saved,
 * viewed or given other work. It may be destroyed. */

/* False where the command is refused. Otherwise it borrows the command's id until the battle has settled. */
[[nodiscard]] bool battle_begin(Battle *battle, const Command *command, Problem *problem);
/* It stops early, with OUTCOME_PARTIAL, at the end of the instant in which it has taken `max_steps`. It may also
 * take the place of an advance that has been begun and not yet continued. */
void battle_begin_advance(Battle *battle, int64_t time_ms, int64_t max_steps);
/* Runs timers until they have taken `steps`. One timer's chain is never split. Gives whether the battle has settled. */
bool battle_continue(Battle *battle, int64_t steps);
bool battle_is_settled(const Battle *battle);
/* Of the work that last settled. */
Outcome battle_outcome(const Battle *battle);
/* A running total of its work, since it was created or restored. */
int64_t battle_steps(const Battle *battle);

int64_t battle_time_ms(const Battle *battle);
/* The seq of its last event. */
int64_t battle_seq(const Battle *battle);
bool battle_has_ended(const Battle *battle);
bool battle_has_manual_clock(const Battle *battle);
/* nullptr where it has no mode. */
const char *battle_mode_name(const Battle *battle);
/* How long its mode lets it wait for a command; 0 where it has no turns. */
int64_t battle_turn_wait_ms(const Battle *battle);
/* All of its entity slots, used or not: a measure of what a snapshot costs. */
size_t battle_slot_count(const Battle *battle);
/* The id of the entity in a slot, if a player may control it; otherwise nullptr. */
const char *battle_player_at(const Battle *battle, size_t slot);
bool battle_has_player(const Battle *battle, const char *id);

/* NEVER if nothing is waiting. */
int64_t battle_next_due(const Battle *battle);

/* Shows `observer` what an element command from the backend would do, without changing the battle. It uses different
 * random numbers. */
[[nodiscard]] bool battle_preview(const Battle *battle, const Command *command, Observer observer, Problem *problem);

/* Continues numbering events from `seq`. Needed where an older release stored fewer events than this one emits. */
void battle_renumber(Battle *battle, int64_t seq);
/* Ends a battle that could not be brought up to date. Its stored history has reached `seq` and `time_ms`. */
void battle_abort(Battle *battle, int64_t seq, int64_t time_ms);

/* Equal states give equal bytes. */
void battle_save(const Battle *battle, Buffer *out);
/* nullptr where the bytes are not a battle of these rules. */
[[nodiscard]] Battle *battle_restore(const Rules *rules, Slice saved, int64_t data_version, Observer observer);
