/* How a battle reports what happens. proto/definitions/events.yaml defines the events. */
#pragma once

#include "engine/event_types.h"

typedef struct {
    void (*event)(void *context, const Event *event);
    /* Optional. A factor comes after the deeper ones that it was made from, and before the event that it explains. */
    void (*explain)(void *context, int depth, const char *text);
    void *context;
} Observer;
