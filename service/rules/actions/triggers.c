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

/* Whose tags `match` tests. An event that is not here has nothing to match. */
static const TagUse EVENT_SUBJECTS[TRIGGER_EVENT_COUNT] = {
    [ON_BEFORE_HIT] = TAG_OF_HIT,
    [ON_BEFORE_HIT_TAKEN] = TAG_OF_HIT,
    [ON_BEFORE_HEAL] = TAG_OF_EFFECT | TAG_OF_HIT,
    [ON_BEFORE_HEAL_TAKEN] = TAG_OF_EFFECT | TAG_OF_HIT,
    [ON_BEFORE_EFFECT] = TAG_OF_EFFECT,
    [ON_BEFORE_EFFECT_TAKEN] = TAG_OF_EFFECT,
    [ON_BEFORE_DEATH] = TAG_OF_HIT,
    [ON_HIT] = TAG_OF_HIT,
    [ON_HIT_TAKEN] = TAG_OF_HIT,
    [ON_REACTION] = TAG_OF_REACTION,
    [ON_REACTION_TAKEN] = TAG_OF_REACTION,
    [ON_HEALTH_BELOW] = TAG_OF_HIT,
    [ON_KILL] = TAG_OF_HIT,
    [ON_DEATH] = TAG_OF_HIT,
    [ON_ASSIST] = TAG_OF_HIT,
    [ON_RISE] = TAG_OF_HIT,
    [ON_FALL] = TAG_OF_HIT,
    [ON_SKILL] = TAG_OF_SKILL,
    [ON_ELEMENT_EXPIRED] = TAG_OF_ELEMENT,
    [ON_SHIELD_BROKEN] = TAG_OF_STACK,
    [ON_EFFECT_GIVEN] = TAG_OF_EFFECT,
    [ON_EFFECT_GAINED] = TAG_OF_EFFECT,
    [ON_EFFECT_LOST] = TAG_OF_LASTING_EFFECT,
};

static Tags as_match(PackValue value, TriggerEvent event) {
    if (value.json && !EVENT_SUBJECTS[event])
        lint(value, "a %s trigger has nothing to match; test its bearer in \"when\"", TRIGGER_KEYS.on.choices[event]);
    return as_tags(value, TAG_TESTED | (EVENT_SUBJECTS[event] ? EVENT_SUBJECTS[event] : TAG_OF_ANYTHING));
}

/* Reads the keys of a `before_` event. Gives the scope of the trigger's formulas. */
static unsigned read_interception(Trigger *trigger, PackObject *object, unsigned scope) {
    PackValue cancel = object_get(object, &TRIGGER_KEYS.cancel), multiply = object_get(object, &TRIGGER_KEYS.multiply),
              add = object_get(object, &TRIGGER_KEYS.add), of = object_get(object, &TRIGGER_KEYS.of),
              rescale = multiply.json ? multiply : add;
    PackValue reflect = object_get(object, &TRIGGER_KEYS.reflect);
    trigger->reflects = as_bool(reflect);
    if (trigger->reflects)
        cancel = reflect;
    trigger->cancels = as_bool(cancel);
    if (trigger->reflects && trigger->on != ON_BEFORE_HIT_TAKEN)
        report_fault(reflect, "needs the event before_hit_taken");
    else if (!g_str_has_prefix(TRIGGER_KEYS.on.choices[trigger->on], "before_") && (trigger->cancels || rescale.json))
        report_fault(trigger->cancels ? cancel : rescale, "needs an event that begins with before_");
    else if (trigger->cancels && rescale.json)
        report_fault(rescale, "cannot go with cancel");
    else if (trigger->on == ON_BEFORE_DEATH && !trigger->cancels)
        report_fault(object->value, "before_death needs \"cancel\"; to act on a death that happens, use death");
    Rescaled rescaled = as_choice(of);
    if (of.json && (!rescale.json || (trigger->on != ON_BEFORE_EFFECT && trigger->on != ON_BEFORE_EFFECT_TAKEN)))
        report_fault(of, "needs multiply or add, on before_effect or before_effect_taken");
    if (!rescale.json)
        return scope;
    trigger->stage = rescaled == RESCALE_MAGNITUDE ? STAGE_MAGNITUDE : STAGE_AMOUNT;
    scope |= SCOPE_INCOMING | (scope & SCOPE_HIT ? SCOPE_DAMAGING_HIT : 0);
    trigger->multiply = as_formula(multiply, scope);
    trigger->add = as_formula(add, scope);
    return scope | SCOPE_PREVENTED;
}

static Trigger as_trigger(PackValue value, unsigned scope) {
    PackObject object = object_open(value);
    Trigger trigger = {.on = as_choice(object_get(&object, &TRIGGER_KEYS.on))};
    trigger.match = as_match(object_get(&object, &TRIGGER_KEYS.match), trigger.on);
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
    scope = read_interception(&trigger, &object, scope | EVENT_SCOPES[trigger.on] | SCOPE_IN_TRIGGER);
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
