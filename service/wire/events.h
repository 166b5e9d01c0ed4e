/* Events as JSON. Every one starts with EVENT_OPENING, which occurs nowhere else, so a run of them can be split. */
#pragma once

#include "base/buffer.h"
#include "wire/event_specs.h"

#define EVENT_OPENING "{\"seq\":"

const char *event_type_name(EventType type);
/* -1 where there is none. */
int event_type_named(const char *name);
/* The data version that added a type or a field. It is 0 for `seq`, `factors` and unknown fields. */
int event_type_since(EventType type);
int event_field_since(EventType type, const char *name);

/* `factors`, which may be nullptr, explains a damage event. */
void event_write(Buffer *out, const Event *event, const char *factors);
/* Only the fields of the event's type: not seq, time, type or command. */
void event_write_fields(Buffer *out, const Event *event);

/* Collects the engine's explanations of a hit, to print each factor above those that it was computed from. */
typedef struct {
    LIST(struct FactorLine {
        int depth;
        char *text;
    })
    lines;
} Factors;

void factors_add(Factors *factors, int depth, const char *text);
/* Lines indented by two spaces a level, or nullptr where there are none. Empties `factors`. The caller frees it. */
char *factors_take(Factors *factors);
