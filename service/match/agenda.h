/* Things that are due at set times, earliest first. A zeroed agenda is empty. */
#pragma once

#include "base/limits.h"
#include "base/list.h"

/* A member of the thing that is due. A zeroed one is on no agenda. */
typedef struct {
    size_t place; /* from 1 */
} Appointment;

typedef struct {
    int64_t due_ms;
    Appointment *appointment;
} AgendaEntry;

typedef LIST(AgendaEntry) Agenda; /* a binary heap */

/* Replaces the time that it had. NEVER takes it off the agenda. */
void agenda_set(Agenda *agenda, Appointment *appointment, int64_t due_ms);
/* Takes the earliest off the agenda, if it is due by `now_ms`. */
Appointment *agenda_take(Agenda *agenda, int64_t now_ms);

static inline int64_t agenda_due_ms(const Agenda *agenda, const Appointment *appointment) {
    return appointment->place ? agenda->items[appointment->place - 1].due_ms : NEVER;
}

static inline int64_t agenda_next_ms(const Agenda *agenda) {
    return agenda->count > 0 ? agenda->items[0].due_ms : NEVER;
}
