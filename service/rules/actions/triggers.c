#include "rules/actions/triggers.h"

#include "rules/actions/actions.h"
#include "rules/compiler/for_each.h"
#include "rules/compiler/tags.h"
#include "rules/formulas/fields.h"
#include "rules/formulas/formulas.h"
#include "rules/sections/sections.h"

/* What a trigger's formulas may read because of its event. */
static const unsigned EVENT_SCOPES[TRIGGER_EVENT_COUNT] = {[ON_BEFORE_HIT] = SCOPE_HIT,
                                                           [ON_BEFORE_HIT_TAKEN] = SCOPE_HIT,
                                                           [ON_HIT] = SCOPE_LANDED_HIT,
                                                           [ON_HIT_TAKEN] = SCOPE_LANDED_HIT,
                                                           [ON_RISE] = SCOPE_GAUGE,
                                                           [ON_FALL] = SCOPE_GAUGE,
                                                           [ON_REACTION] = SCOPE_HIT | SCOPE_REACTION,
                                                           [ON_REACTION_TAKEN] = SCOPE_HIT | SCOPE_REACTION};

static_assert(ON_BEFORE_HIT == 0, "the before_ events come first, and end with before_death");

/* Reads the keys of a `before_` event. Gives the scope of the trigger's formulas. */
static unsigned read_interception(Trigger *trigger, PackObject *object, unsigned scope) {
    PackValue cancel = object_get(object, &TRIGGER_KEYS.cancel), multiply = object_get(object, &TRIGGER_KEYS.multiply),
              add = object_get(object, &TRIGGER_KEYS.add), of = object_get(object, &TRIGGER_KEYS.of),
              rescale = multiply.json ? multiply : add;
    trigger->cancels = as_bool(cancel);
    if (trigger->on > ON_BEFORE_DEATH && (trigger->cancels || rescale.json))
        report_fault(trigger->cancels ? cancel : rescale, "needs an event that begins with before_");
    else if (trigger->cancels && rescale.json)
        report_fault(rescale, "cannot go with cancel");
    else if (trigger->on == ON_BEFORE_DEATH && !trigger->cancels)
        report_fault(object->value, "before_death needs \"cancel\"; to act on a death that happens, use death");
    if (of.json && (!rescale.json || (trigger->on != ON_BEFORE_EFFECT && trigger->on != ON_BEFORE_EFFECT_TAKEN)))
        report_fault(of, "needs multiply or add, on before_effect or before_effect_taken");
    if (!rescale.json)
        return scope;
    trigger->stage = as_choice(of) == RESCALE_MAGNITUDE ? STAGE_MAGNITUDE : STAGE_AMOUNT;
    scope |= SCOPE_INCOMING | (scope & SCOPE_HIT ? SCOPE_DAMAGING_HIT : 0);
    trigger->multiply = as_formula(multiply, scope);
    trigger->add = as_formula(add, scope);
    return scope | SCOPE_PREVENTED;
}

static Trigger as_trigger(PackValue value, unsigned scope) {
    PackObject object = object_open(value);
    Trigger trigger = {.on = as_choice(object_get(&object, &TRIGGER_KEYS.on))};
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
    scope = read_interception(&trigger, &object, scope | EVENT_SCOPES[trigger.on]);
    bool only_acts = !trigger.cancels && trigger.stage == STAGE_OPENING;
    PackValue actions = (only_acts ? object_require : object_get)(&object, &TRIGGER_KEYS.do_);
    trigger.action = read_trigger_actions(&object, actions, scope);
    object_close(&object);
    return trigger;
}

Triggers as_triggers(PackValue value, unsigned scope) {
    Rows rows = as_rows(value);
    Triggers triggers = {};
    span_allocate(value.compiler, &triggers, rows.count);
    for (size_t i = 0; i < rows.count; i++) {
        triggers.items[i] = as_trigger(rows.items[i], scope);
        triggers.events |= trigger_bit(triggers.items[i].on);
    }
    value.compiler->rules->trigger_events |= triggers.events;
    return triggers;
}
