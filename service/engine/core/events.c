#include "engine/core/events.h"

#include "engine/core/state.h"

void event_emit(Battle *battle, Event *event) {
    event->seq = ++battle->seq;
    event->time_ms = battle->time_ms;
    if (!event->command)
        event->command = battle->command_id;
    battle->budget.steps++;
    battle->observer.event(battle->observer.context, event);
}
