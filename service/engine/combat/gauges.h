/* Elements attached to an entity. A gauge's amount is computed from the time when it is read, so it needs no ticks. */
#pragma once

#include "engine/core/context.h"

/* The values are those at `since_ms`. */
typedef struct {
    double amount;
    double decay;       /* its own rate, which is remembered after it ends if the element has a `recovery` */
    double drain, gain; /* the actual rate, after the element's `drain` formula, and its increase each second */
    int64_t since_ms;
    int64_t expires_ms; /* when its duration is over */
    int64_t ends_ms;    /* the same, or when it drains to nothing if that is sooner */
} Gauge;

/* A negative `amount` or `decay`, or a zero `duration_ms`, takes the value from the element's rules. */
typedef struct {
    int element;
    double offered; /* `amount` in the element's formulas */
    double amount, decay;
    int64_t duration_ms;
} GaugeAttachment;

#define elements_each(element, set)                                                                                    \
    for (ElementSet rest_ = (set); rest_ && ((element) = __builtin_ctzll(rest_), true); rest_ &= rest_ - 1)

double gauge_amount(const Battle *battle, const Entity *entity, int element);
double gauge_decay(const Battle *battle, const Entity *entity, int element);
/* The gauge as it is now, for an event. */
GaugeFields gauge_fields(const Battle *battle, const Entity *entity, int element);

void gauge_attach(Battle *battle, const Context *context, Entity *entity, GaugeAttachment attachment);
/* Takes up to `amount`, and returns how much it took. */
double gauge_take(Battle *battle, const Context *context, Entity *entity, int element, double amount,
                  const char *cause);
void gauges_remove(Battle *battle, const Context *context, Entity *entity, ElementSet elements, const char *cause);
void gauge_expire(Battle *battle, Entity *entity, int element);
/* Updates the drain rates that depend on the entity's state. */
void gauges_reevaluate(Battle *battle, Entity *entity);
