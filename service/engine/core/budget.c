#include "engine/core/budget.h"

#include "engine/core/chain.h"
#include "engine/core/state.h"

bool budget_take_step(Battle *battle, const Context *context, const char *place) {
    if (!budget_check(battle, place))
        return false;
    if (context->depth > LIMIT_CHAIN_DEPTH) {
        chain_report_fault(battle, "chain_depth", place);
        return false;
    }
    battle->budget.steps++;
    return true;
}
