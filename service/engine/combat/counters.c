#include "engine/combat/counters.h"

#include "engine/core/budget.h"
#include "engine/entities/entity.h"

double counter_advance(Battle *battle, CounterUse use, Entity *target, Handle source) {
    const Counter *counter = &battle->rules->counters.items[use.counter];
    if (counter->per == PER_TARGET)
        source = 0;
    CounterWindow *window = nullptr, *oldest = nullptr;
    list_each (existing, &target->counter_windows) {
        if (existing->source == source && existing->use.counter == use.counter && existing->use.key == use.key) {
            window = existing;
            break;
        }
        if (!oldest || existing->ends_ms < oldest->ends_ms)
            oldest = existing;
    }
    budget_charge(battle, target->counter_windows.count);
    if (!window || window->ends_ms <= entity_clock_ms(battle, target)) {
        if (!window && oldest &&
            (oldest->ends_ms <= entity_clock_ms(battle, target) || target->counter_windows.count >= LIMIT_COUNTERS))
            window = oldest;
        if (!window)
            window = list_push(&target->counter_windows, (CounterWindow){});
        *window = (CounterWindow){use, source, entity_clock_ms(battle, target) + counter->window_ms, 0};
    }
    if (counter->repeats && window->count >= counter->sequence.count)
        window->count = 0;
    if (counter->renews && window->count < counter->sequence.count)
        window->ends_ms = entity_clock_ms(battle, target) + counter->window_ms;
    return window->count < counter->sequence.count ? counter->sequence.items[window->count++] : 0;
}
