/* Triggers: which event runs which actions. */
#include "rules/compiler.h"

static Trigger as_trigger(Value value, unsigned scope) {
    static const struct {
        const char *name;
        unsigned scope;
    } EVENTS[] = {[ON_HIT] = {"hit", SCOPE_HIT},
                  [ON_HIT_TAKEN] = {"hit_taken", SCOPE_HIT},
                  [ON_REACTION] = {"reaction", SCOPE_HIT | SCOPE_REACTION},
                  [ON_REACTION_TAKEN] = {"reaction_taken", SCOPE_HIT | SCOPE_REACTION},
                  [ON_HEALTH_BELOW] = {"health_below", 0},
                  [ON_KILL] = {"kill", 0},
                  [ON_DEATH] = {"death", 0},
                  [ON_SKILL] = {"skill", 0},
                  [ON_SPAWN] = {"spawn", 0},
                  [ON_EXPIRE] = {"expire", 0},
                  [ON_ELEMENT_EXPIRED] = {"element_expired", 0},
                  [ON_SHIELD_BROKEN] = {"shield_broken", 0}};
    const char *names[G_N_ELEMENTS(EVENTS) + 1] = {};
    for (size_t i = 0; i < G_N_ELEMENTS(EVENTS); i++)
        names[i] = EVENTS[i].name;
    Record record = record_open(value);
    Trigger trigger = {.on = as_choice(required(&record, "on"), names, ON_HIT)};
    scope |= EVENTS[trigger.on].scope;
    trigger.match = as_tags(optional(&record, "match"), TAG_REQUIRED);
    if (trigger.on == ON_HEALTH_BELOW)
        trigger.threshold = as_number(required(&record, "threshold"), 0, 1, 0);
    if (scope & SCOPE_EFFECT)
        trigger.by_applier = as_choice(optional(&record, "by"), CHOICES("bearer", "applier"), 0);
    trigger.action = read_guarded_actions(&record, scope);
    record_close(&record);
    return trigger;
}

Triggers as_triggers(Value value, unsigned scope) {
    Rows rows = as_rows(value, LIMIT_TRIGGERS);
    Triggers triggers = {};
    span_allocate(value.compiler, &triggers, rows.count);
    for (size_t i = 0; i < rows.count; i++) {
        triggers.items[i] = as_trigger(rows.items[i], scope);
        triggers.events |= 1U << triggers.items[i].on;
    }
    return triggers;
}
