/* Compiled formulas: trees that the engine walks. */
#pragma once

#include "base/limits.h"
#include "base/list.h"
#include "rules/choices.h"

typedef uint16_t TagId; /* 0 is no tag */

/* Groups of values. Which of them a formula may read depends on where it is in the pack. */
typedef enum {
    SCOPE_ENTITIES = 0,
    SCOPE_HIT = 1 << 0,
    SCOPE_REACTION = 1 << 1,
    SCOPE_EFFECT = 1 << 2,
    SCOPE_GAUGE = 1 << 3,
    SCOPE_DECAY = 1 << 4,
    SCOPE_TEAM = 1 << 5,
    SCOPE_RANDOM = 1 << 6,
} FormulaScope;

#define FORMULA_VALUES(X)                                                                                              \
    X(HIT_AMOUNT, "hit.amount", SCOPE_HIT)                                                                             \
    X(HIT_BASE, "hit.base", SCOPE_HIT)                                                                                 \
    X(HIT_MULTIPLIER, "hit.multiplier", SCOPE_HIT)                                                                     \
    X(HIT_BONUS, "hit.bonus", SCOPE_HIT)                                                                               \
    X(HIT_CRITICAL, "hit.critical", SCOPE_HIT)                                                                         \
    X(HIT_DAMAGE, "hit.damage", SCOPE_HIT)                                                                             \
    X(CONSUMED, "consumed", SCOPE_REACTION)                                                                            \
    X(SPENT, "spent", SCOPE_REACTION)                                                                                  \
    X(EFFECT_STACKS, "effect.stacks", SCOPE_EFFECT)                                                                    \
    X(EFFECT_MAGNITUDE, "effect.magnitude", SCOPE_EFFECT)                                                              \
    X(EFFECT_TICK, "effect.tick", SCOPE_EFFECT)                                                                        \
    X(EFFECT_SINCE_TICK, "effect.since_tick", SCOPE_EFFECT)                                                            \
    X(AMOUNT, "amount", SCOPE_GAUGE)                                                                                   \
    X(DECAY, "decay", SCOPE_DECAY)

typedef enum {
#define X(id, name, scope) VALUE_##id,
    FORMULA_VALUES(X)
#undef X
        VALUE_COUNT
} FormulaValue;

typedef enum {
    OP_NUMBER,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_NEGATE,
    OP_LESS,
    OP_AT_MOST,
    OP_GREATER,
    OP_AT_LEAST,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_AND,
    OP_OR,
    OP_NOT,
    OP_IF,
    OP_MIN,
    OP_MAX,
    OP_CLAMP,
    OP_ABS,
    OP_FLOOR,
    OP_CEIL,
    OP_ROUND,
    OP_SQRT,
    OP_PARAMETER, /* index: its position */
    /* Nodes of the operations below have a `name`. */
    OP_RANDOM,
    OP_CHANCE,
    OP_TIME,
    OP_DISTANCE,
    OP_ALLIED,
    OP_VALUE,     /* index: a FormulaValue */
    OP_ATTRIBUTE, /* index: the attribute */
    OP_ELEMENTAL_ATTRIBUTE,
    OP_AIRBORNE,
    OP_CASTING,
    OP_HAS,
    OP_GAUGE,
    OP_GAUGE_DECAY,
    OP_STACKS,
    OP_HIT_HAS,
    OP_TEAM_COUNT, /* index: a tag */
    OP_TEAM_ALIVE,
    OP_TEAM_KILLS,
    OP_TEAM_DEATHS,
    OP_TEAM_HEALTH,
    OP_TABLE, /* index: the table */
    OP_NAMED, /* `body` is the named formula */
    OP_CALL,  /* the same, with arguments */
    OP_COUNT
} FormulaOperation;

typedef struct FormulaNode {
    FormulaOperation operation;
    Party party;
    int index;
    int argument_count;
    double number;
    const struct FormulaNode *arguments[LIMIT_FORMULA_ARGUMENTS];
    const struct FormulaNode *body;
    const char *name; /* as written, for explanations */
} FormulaNode;

/* `root` is nullptr if the pack left the formula out. */
typedef struct {
    const FormulaNode *root;
    const char *text;
    const char *place;
    unsigned operations;
    double default_value; /* its key's default, if it was left out */
} Formula;

typedef struct {
    double x, y;
} LookupPoint;

typedef SPAN(LookupPoint) LookupTable;
