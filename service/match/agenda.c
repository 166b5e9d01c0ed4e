#include "match/agenda.h"

static void put(Agenda *agenda, size_t place, AgendaEntry entry) {
    agenda->items[place - 1] = entry;
    entry.appointment->place = place;
}

/* Fills the gap at `place`, moving it up or down to where `entry` belongs. */
static void settle(Agenda *agenda, size_t place, AgendaEntry entry) {
    const AgendaEntry *items = agenda->items;
    for (; place > 1 && items[place / 2 - 1].due_ms > entry.due_ms; place /= 2)
        put(agenda, place, items[place / 2 - 1]);
    for (size_t child; (child = 2 * place) <= agenda->count; place = child) {
        child += child < agenda->count && items[child].due_ms < items[child - 1].due_ms;
        if (items[child - 1].due_ms >= entry.due_ms)
            break;
        put(agenda, place, items[child - 1]);
    }
    put(agenda, place, entry);
}

void agenda_set(Agenda *agenda, Appointment *appointment, int64_t due_ms) {
    size_t place = appointment->place;
    if (due_ms != NEVER) {
        if (!place)
            list_add(agenda, (AgendaEntry){});
        settle(agenda, place ? place : agenda->count, (AgendaEntry){due_ms, appointment});
    } else if (place) {
        appointment->place = 0;
        if (place <= --agenda->count)
            settle(agenda, place, agenda->items[agenda->count]);
    }
}

Appointment *agenda_take(Agenda *agenda, int64_t now_ms) {
    if (agenda->count == 0 || agenda_next_ms(agenda) > now_ms)
        return nullptr;
    Appointment *appointment = agenda->items[0].appointment;
    agenda_set(agenda, appointment, NEVER);
    return appointment;
}
