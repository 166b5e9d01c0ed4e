/* Compiled formulas: trees that the engine walks. */
#pragma once

#include "base/limits.h"
#include "base/list.h"
#include "rules/choices.h"
#include "rules/formula_builtins.h"

typedef uint16_t TagId; /* 0 is no tag */

/* Groups of values, and where each may be read. Which of them a formula has depends on its place in the pack. */
/* clang-format off */
#define FORMULA_SCOPES(X) \
    X(HIT, "where there is a hit") \
    X(CRITICAL, "once a hit's critical is known") \
    X(DAMAGE, "once a hit's damage is known") \
    X(LOST, "in the actions that follow a hit") \
    X(INCOMING, "in a trigger that has multiply or add") \
    X(PREVENTED, "in the actions of a trigger that has multiply or add") \
    X(REACTION, "in a reaction's row") \
    X(EFFECT, "in an effect") \
    X(GAUGE, "in an element's attach and decay, or a trigger on a rise or a fall") \
    X(DECAY, "in an element's drain") \
    X(HOLD, "in the timeline of a skill that has \"hold\"") \
    X(BOUNCE, "in a hit or an area that has \"bounce\" or \"returns\"") \
    X(TEAM, "in a mode's conditions") \
    X(RANDOM, "where nothing depends on how often it is read") \
    X(TICK, "in an effect that has a period") \
    X(SOURCE, "where there is a source") \
    X(TARGET, "where there is a target")

enum {
#define X(id, where) SCOPE_BIT_##id,
    FORMULA_SCOPES(X)
#undef X
};

typedef enum {
    SCOPE_ENTITIES = 0, /* a place has a source and a target unless it says otherwise */
#define X(id, where) SCOPE_##id = 1 << SCOPE_BIT_##id,
    FORMULA_SCOPES(X)
#undef X
    SCOPE_DAMAGING_HIT = SCOPE_HIT | SCOPE_CRITICAL | SCOPE_DAMAGE,
    SCOPE_LANDED_HIT = SCOPE_DAMAGING_HIT | SCOPE_LOST,
    SCOPE_PARTIES = SCOPE_SOURCE | SCOPE_TARGET,
    /* What a script may take from whatever runs it. */
    SCOPE_INHERITED = SCOPE_LANDED_HIT | SCOPE_INCOMING | SCOPE_PREVENTED | SCOPE_REACTION | SCOPE_EFFECT | SCOPE_TICK | SCOPE_HOLD,

    /* These describe a place, and are no groups of values. */
    SCOPE_NO_SOURCE = 1 << 27,
    SCOPE_NO_TARGET = 1 << 28,
    SCOPE_NO_PARTIES = SCOPE_NO_SOURCE | SCOPE_NO_TARGET,
    SCOPE_IN_SCRIPT = 1 << 29,
    SCOPE_IN_TRIGGER = 1 << 30, /* a script that it runs gets the values of whatever set it off */
} FormulaScope;
/* clang-format on */

#define FORMULA_VALUES(X)                                                                                              \
    X(HIT_AMOUNT, "hit.amount", SCOPE_HIT)                                                                             \
    X(HIT_BASE, "hit.base", SCOPE_HIT)                                                                                 \
    X(HIT_MULTIPLIER, "hit.multiplier", SCOPE_HIT)                                                                     \
    X(HIT_BONUS, "hit.bonus", SCOPE_HIT)                                                                               \
    X(HIT_CRITICAL, "hit.critical", SCOPE_HIT | SCOPE_CRITICAL)                                                        \
    X(HIT_DAMAGE, "hit.damage", SCOPE_HIT | SCOPE_DAMAGE)                                                              \
    X(CONSUMED, "consumed", SCOPE_REACTION)                                                                            \
    X(SPENT, "spent", SCOPE_REACTION)                                                                                  \
    X(EFFECT_STACKS, "effect.stacks", SCOPE_EFFECT)                                                                    \
    X(EFFECT_MAGNITUDE, "effect.magnitude", SCOPE_EFFECT)                                                              \
    X(EFFECT_TICK, "effect.tick", SCOPE_EFFECT | SCOPE_TICK)                                                           \
    X(EFFECT_SINCE_TICK, "effect.since_tick", SCOPE_EFFECT)                                                            \
    X(AMOUNT, "amount", SCOPE_GAUGE)                                                                                   \
    X(DECAY, "decay", SCOPE_DECAY)                                                                                     \
    X(HIT_LOST, "hit.lost", SCOPE_HIT | SCOPE_LOST)                                                                    \
    X(INCOMING, "incoming", SCOPE_INCOMING)                                                                            \
    X(PREVENTED, "prevented", SCOPE_PREVENTED)

typedef enum {
#define X(id, name, scope) VALUE_##id,
    FORMULA_VALUES(X)
#undef X
        VALUE_COUNT
} FormulaValue;

/* clang-format off */
typedef enum {
#define X(id, ...) OP_##id,
    OP_NUMBER,
    FORMULA_ARITHMETIC(X)
    OP_PARAMETER, /* index: its position */
    /* Nodes of the operations below have a `name`. */
    OP_VALUE,     /* index: a FormulaValue */
    OP_ATTRIBUTE, /* index: the attribute */
    OP_ELEMENTAL_ATTRIBUTE,
    OP_MATCH_VARIABLE, /* index: the variable */
    OP_TEAM_VARIABLE,
    FORMULA_BUILTINS(X) /* index: the tag, if it takes one */
    FORMULA_ENTITY_BUILTINS(X)
#undef X
    OP_TABLE, /* index: the table */
    OP_NAMED, /* `body` is the named formula */
    OP_CALL,  /* the same, with arguments */
    OP_COUNT
} FormulaOperation;
/* clang-format on */

typedef struct FormulaNode {
    FormulaOperation operation;
    Party party;
    int index;
    int argument_count;
    double number;
    const struct FormulaNode *arguments[LIMIT_FORMULA_ARGUMENTS];
    const struct FormulaNode *body;
    const char *name; /* as written, for explanations */
    /* A team's value is that of the team so named, or of the party's, or else of the one that a mode is judging. */
    const char *team;
    bool of_party;
} FormulaNode;

/* `root` is nullptr if the pack left the formula out. */
typedef struct {
    const FormulaNode *root;
    const char *text;
    const char *place;
    unsigned operations;
    bool folded;          /* the compiler worked it out, and `root` is the result */
    double default_value; /* its key's default, if it was left out */
} Formula;

static inline bool formula_is_constant(const Formula *formula) {
    return formula->root && formula->root->operation == OP_NUMBER;
}

typedef struct {
    double x, y;
} LookupPoint;

typedef SPAN(LookupPoint) LookupTable;

static inline double table_look_up(const LookupTable *table, double x) {
    const LookupPoint *low = table->items, *high = low + table->count - 1;
    if (!(x > low->x))
        return low->y;
    if (x >= high->x)
        return high->y;
    while (high - low > 1) {
        const LookupPoint *middle = low + (high - low) / 2;
        if (x < middle->x)
            high = middle;
        else
            low = middle;
    }
    return low->y + (high->y - low->y) * (x - low->x) / (high->x - low->x);
}
