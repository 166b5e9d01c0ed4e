#include "engine/modes/schedule.h"

#include "engine/combat/actions.h"
#include "engine/core/budget.h"
#include "engine/core/chain.h"
#include "engine/entities/entity.h"
#include "rules/period.h"

void mode_action_run(Battle *battle, const Action *action) {
    Context context = context_of(nullptr, nullptr);
    context.source = context.target = HANDLE_MATCH;
    action_start(battle, action, &context);
    chain_finish(battle);
}

/* The first time at or after `from_ms` at which it runs in a round that began at `start_ms`, or NEVER. */
static int64_t due_from(const ScheduledAction *entry, int64_t start_ms, int64_t from_ms) {
    int64_t first_ms = start_ms + llround(entry->at_ms);
    if (from_ms <= first_ms)
        return first_ms;
    return entry->every_ms > 0 ? start_ms + period_next_ms(entry->at_ms, entry->every_ms, from_ms - start_ms) : NEVER;
}

int64_t schedule_run(Battle *battle) {
    const Mode *mode = mode_of(battle);
    int64_t next_ms = NEVER;
    budget_charge(battle, mode->schedule.count * OPERATIONS_PER_ITEM);
    list_each (entry, &mode->schedule) {
        if (due_from(entry, battle->round.starts_ms, battle->time_ms) == battle->time_ms)
            mode_action_run(battle, entry->action);
        next_ms = MIN(next_ms, due_from(entry, battle->round.starts_ms, battle->time_ms + 1));
    }
    return next_ms;
}

void schedule_run_cycle(Battle *battle) {
    const Mode *mode = mode_of(battle);
    int64_t now_ms = (battle->turns.cycle - 1) * TURN_MS;
    budget_charge(battle, mode->schedule.count * OPERATIONS_PER_ITEM);
    list_each (entry, &mode->schedule)
        if (due_from(entry, 0, now_ms - TURN_MS + 1) <= now_ms)
            mode_action_run(battle, entry->action);
}
