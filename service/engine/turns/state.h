/* What a battle and its entities keep about turns. A *cycle* gives each place in the order one turn. */
#pragma once

#include "rules/rules.h"

/* What one turn adds to a clock, so that a duration of 1 is one turn. */
constexpr int TURN_MS = 1000;
/* `Turns.place` once a cycle has started, until its first turn does. */
constexpr int BEFORE_FIRST_PLACE = -1;

typedef enum : uint8_t { TURN_WAITING = 0, TURN_ACTING = 1, TURN_ENDING = 2, TURN_LEAVING = 3 } TurnStage;

typedef enum : uint8_t {
    TURN_DONE = 0,
    TURN_TIME_LIMIT = 1,
    TURN_BLOCKED = 2,
    TURN_DIED = 3,
    TURN_ACTION = 4,
    TURN_CAUSE_COUNT
} TurnEndCause;

typedef struct {
    int64_t clock_ms; /* see entity_clock_ms */
    int place;        /* from 1; 0 while it has none */
    /* ENDING waits for what it began to play out. LEAVING has fired its turn_end triggers. */
    TurnStage stage;
    TurnEndCause cause;  /* once it is ending */
    int decisions;       /* of its bot, in this turn */
    int64_t patience_ms; /* when its bot stops waiting for things to play out */
    double walked;       /* in this turn */
    bool arriving;       /* its last walk has yet to fire its triggers */
} EntityTurn;

typedef struct {
    const TurnRules *rules; /* the mode's, or nullptr; not saved */
    int64_t cycle;
    int place;           /* whose turn it is; 0 between cycles */
    bool played;         /* someone has had the chance to act in this cycle */
    int64_t limit_ms;    /* when the turn's time is up */
    int64_t patience_ms; /* when it stops waiting for things to play out; between cycles, when the next begins */
    int64_t due_ms;      /* when turns_step has work that no timer will prompt */
} Turns;
