/* Bounds the work that a pack can cause. Work is counted in steps, not in CPU time, so every machine stops at the same
 * place. An action, a hit, a timer or an event is one step. */
#pragma once

#include "engine/core/chain.h"
#include "engine/core/context.h"
#include "engine/core/state.h"

/* Smaller work, such as one operator of a formula, is counted in operations. */
constexpr int OPERATIONS_PER_STEP = 64;
/* The cost of examining one reaction row, effect or trigger. It is set high because budget_charge rounds down. */
constexpr int OPERATIONS_PER_ITEM = 8;

static inline void budget_charge(Battle *battle, size_t operations) {
    battle->budget.steps += (int64_t)(operations / OPERATIONS_PER_STEP);
}

/* False once the chain has used up its steps. It then reports a fault at `place` in the pack. */
static inline bool budget_check(Battle *battle, const char *place) {
    if (battle->budget.steps - battle->budget.chain_start < LIMIT_CHAIN_STEPS)
        return true;
    chain_report_fault(battle, "chain_steps", place);
    return false;
}

/* Counts one step. False, with a fault, once the chain is too long or too deep. */
bool budget_take_step(Battle *battle, const Context *context, const char *place);

static inline void budget_start_chain(Battle *battle) {
    battle->budget.chain_start = battle->budget.steps;
}

static inline void budget_refund_chain(Battle *battle) {
    battle->budget.steps = battle->budget.chain_start;
}
