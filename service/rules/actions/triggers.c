#include "rules/actions/triggers.h"

#include "rules/actions/actions.h"
#include "rules/compiler/for_each.h"
#include "rules/compiler/tags.h"
#include "rules/formulas/fields.h"
#include "rules/formulas/formulas.h"
#include "rules/sections/sections.h"

/* What a trigger's formulas may read because of its event. */
static const unsigned EVENT_SCOPES[TRIGGER_EVENT_COUNT] = {[ON_HIT] = SCOPE_HIT,
                                                           [ON_HIT_TAKEN] = SCOPE_HIT,
                                                           [ON_RISE] = SCOPE_GAUGE,
                                                           [ON_FALL] = SCOPE_GAUGE,
                                                           [ON_REACTION] = SCOPE_HIT | SCOPE_REACTION,
                                                           [ON_REACTION_TAKEN] = SCOPE_HIT | SCOPE_REACTION};

static Trigger as_trigger(PackValue value, unsigned scope) {
    PackObject object = object_open(value);
    Trigger trigger = {.on = as_choice(object_get(&object, &TRIGGER_KEYS.on))};
    scope |= EVENT_SCOPES[trigger.on];
    trigger.match = as_tags(object_get(&object, &TRIGGER_KEYS.match), TAG_REQUIRED);
    if (trigger.on == ON_TURN_START || trigger.on == ON_TURN_END || trigger.on == ON_WALK)
        value.compiler->needs_turns = value.place;
    if (trigger.on == ON_HEALTH_BELOW)
        trigger.threshold = as_number(
            record_field(object_get(&object, &ON_HEALTH_BELOW_KEYS.threshold), &trigger, threshold, SCOPE_ENTITIES));
    if (trigger.on == ON_RISE || trigger.on == ON_FALL) {
        PackValue attribute = object_get(&object, &ON_RISE_KEYS.attribute);
        trigger.attribute = find_attribute(attribute, as_text(attribute));
        if (trigger.attribute >= 0)
            value.compiler->rules->attributes.items[trigger.attribute].watched = true;
        trigger.to = as_formula(object_get(&object, &ON_RISE_KEYS.to), SCOPE_ENTITIES);
    }
    if (scope & SCOPE_EFFECT)
        trigger.by_applier = as_choice(object_get(&object, &TRIGGER_KEYS.by)) == TRIGGER_BY_APPLIER;
    trigger.action = read_trigger_actions(&object, scope);
    object_close(&object);
    return trigger;
}

Triggers as_triggers(PackValue value, unsigned scope) {
    Rows rows = as_rows(value);
    Triggers triggers = {};
    span_allocate(value.compiler, &triggers, rows.count);
    for (size_t i = 0; i < rows.count; i++) {
        triggers.items[i] = as_trigger(rows.items[i], scope);
        triggers.events |= 1U << triggers.items[i].on;
    }
    return triggers;
}
