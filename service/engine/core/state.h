/* A battle's state. It is plain data, so it can be saved between any two commands.
 *
 * A member whose type has a header of its own is changed only by the functions in that header, and by save/.
 * Throughout the engine, an enum with explicit numbers is stored by them, so those numbers never change. */
#pragma once

#include "engine/combat/delayed_actions.h"
#include "engine/core/chain.h"
#include "engine/core/context.h"
#include "engine/core/timer_heap.h"
#include "engine/entities/caps.h"
#include "engine/entities/spawns.h"
#include "engine/modes/rounds.h"
#include "engine/turns/state.h"
#include "engine/view.h"
#include "engine/world/broad_phase.h"
#include "engine/world/targets.h"
#include "engine/world/volumes.h"

typedef struct {
    Id name;
    int64_t kills, deaths;
    int rounds_won;
    bool contends;   /* a contestant has joined it. Other teams only tell friend from foe. */
    Entity *players; /* a linked list, valid only after mode_link_players */
} Team;

/* The work that the battle has done, in steps: see budget.h. */
typedef struct {
    int64_t second, steps_in_second; /* one second of match time, and the steps that its timers took */
    int64_t steps, chain_start;      /* not saved: a running total, and its value when the current chain began */
} Budget;

/* A command or an advance whose timers have not all run. Limits are values of `Budget.steps`. */
typedef struct {
    bool under_way, in_instant;
    bool advancing; /* its instants count against their second's budget, as a command's own does not */
    bool leaping;   /* after a command, it goes on until a player has to act */
    Outcome outcome;
    int64_t until_ms, step_limit;
    int64_t instant_first_step, instant_step_limit;
} Work;

struct Battle {
    const Rules *rules;
    Observer observer;
    int64_t time_ms, seq;
    int64_t last_cast, last_instance, last_serial;
    uint64_t random;
    bool manual_clock;
    int mode, winner;
    Phase phase;
    EndCause end_cause;
    Budget budget;
    LIST(Entity *) entities; /* by slot */
    LIST(Team) teams;
    LIST(double) variables; /* the match's, and then each team's */
    Round round;
    Volumes volumes;
    DelayedActions delayed;
    TimerHeap timers;
    Turns turns;

    /* The rest is not saved: it is derived from the above, or is empty between commands. */
    GHashTable *by_id;
    size_t roster_count;    /* entities that were added, as opposed to spawned */
    const char *command_id; /* of the running command, for its events */
    Work work;
    Chain chain;
    CapCarries cap_carries;
    Spawns spawns;
    Candidates candidates;
    BroadPhase broad_phase;
    int action_depth;                      /* of the action being performed */
    int explain_depth;                     /* above 0 while a formula is being explained */
    const struct Interceptor *interceptor; /* the innermost whose actions are running */
    bool hits_wait;                        /* the actions of a reaction or an interceptor are running */
    bool victory_check_due;
};

/* NEVER for a delay of NEVER. */
static inline int64_t time_after(const Battle *battle, int64_t delay_ms) {
    return delay_ms == NEVER ? NEVER : battle->time_ms + delay_ms;
}

/* 0 for what never ends, which is how events say so. */
static inline int64_t time_left_ms(const Battle *battle, int64_t end_ms) {
    return end_ms == NEVER ? 0 : end_ms - battle->time_ms;
}

static inline const Mode *mode_of(const Battle *battle) {
    return battle->mode < 0 ? nullptr : &battle->rules->modes.items[battle->mode];
}

static inline const Skill *context_skill(const Battle *battle, const Context *context) {
    return context->skill < 0 ? nullptr
                              : &battle->rules->characters.items[context->character].skills.items[context->skill];
}

/* An empty battle, for battle_create and battle_restore to fill. */
Battle *battle_allocate(const Rules *rules, Observer observer);
