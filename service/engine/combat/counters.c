/* The window counters that limit how often things happen. */
#include "engine/engine.h"

double counter_advance(Battle *battle, CounterUse use, Entity *target, Handle source) {
    const Counter *counter = &battle->rules->counters.items[use.counter];
    if (counter->per == PER_TARGET)
        source = 0;
    CounterWindow *window = nullptr, *oldest = nullptr;
    list_each (open, &target->windows) {
        if (open->source == source && open->use.counter == use.counter && open->use.key == use.key) {
            window = open;
            break;
        }
        if (!oldest || open->ends_ms < oldest->ends_ms)
            oldest = open;
    }
    charge(battle, target->windows.count);
    if (!window || window->ends_ms <= battle->time_ms) {
        if (!window && oldest && (oldest->ends_ms <= battle->time_ms || target->windows.count >= LIMIT_COUNTERS))
            window = oldest;
        if (!window)
            window = list_push(&target->windows, (CounterWindow){});
        *window = (CounterWindow){use, source, battle->time_ms + counter->window_ms, 0};
    }
    return window->count < counter->sequence.count ? counter->sequence.items[window->count++] : 0;
}
