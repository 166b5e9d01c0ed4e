/* Effects: what lasts on an entity, or changes it at once. */
#include "rules/sections/sections.h"

#include "rules/actions/actions.h"
#include "rules/actions/triggers.h"
#include "rules/compiler/skill_queries.h"
#include "rules/compiler/tags.h"
#include "rules/formulas/fields.h"
#include "rules/formulas/formulas.h"

void declare_effects(NamedRows effects) {
    list_each (row, &effects) {
        Rules *rules = row->value.compiler->rules;
        TagId tag = use_tag(row->value, row->name, TAG_OF_EFFECT | TAG_OF_HIT);
        if (tag && rules->tags.items[tag].effect >= 0)
            report_fault(row->value, "\"%s\" is defined twice", row->name);
        if (tag)
            rules->tags.items[tag].effect = (int)rules->effects.count;
        list_add(&rules->effects, (Effect){.tag = tag});
    }
}

static void read_stacking(Effect *effect, PackValue value) {
    PackObject object = object_open(value);
    effect->stack_by = as_choice(object_get(&object, &STACKING_KEYS.by));
    effect->stack_limit =
        as_integer(record_field(object_get(&object, &STACKING_KEYS.limit), effect, stack_limit, SCOPE_ENTITIES));
    effect->refresh = as_bool(object_get(&object, &STACKING_KEYS.refresh));
    effect->reset_period = as_bool(object_get(&object, &STACKING_KEYS.reset_period));
    PackValue restart = object_get(&object, &STACKING_KEYS.restart);
    effect->restart = as_bool(restart);
    if (effect->restart && !effect->period_ms)
        report_fault(restart, "needs the effect to have a period");
    effect->expiry = as_choice(object_get(&object, &STACKING_KEYS.expiry));
    PackValue wins = object_get(&object, &STACKING_KEYS.wins);
    effect->stack_winner = as_choice(wins);
    if (effect->stack_winner == WINS_STRONGEST && effect->stack_by == STACK_BY_NONE)
        report_fault(wins, "cannot go with \"by\": \"none\", where every application is in force");
    object_close(&object);
}

static Force as_force(PackValue value) {
    PackObject object = object_open(value);
    Force force = {.walk = as_choice(object_get(&object, &FORCE_KEYS.walk))};
    force.skills = as_skill_queries(object_get(&object, &FORCE_KEYS.use));
    force.target = as_bool(object_get(&object, &FORCE_KEYS.target));
    if (object.value.json && force.walk == WALK_NONE && force.skills.count == 0 && !force.target)
        report_fault(value, "forces nothing: give it \"walk\", \"use\" or \"target\"");
    value.compiler->rules->has_forces |= value.json != nullptr;
    object_close(&object);
    return force;
}

static unsigned effect_scope(const PackObject *object) {
    return SCOPE_EFFECT | (value_peek(object->value, &EFFECT_KEYS.period).json ? SCOPE_TICK : 0);
}

/* Gets a key that an instant effect may not have. */
static PackValue get_if_lasting(const Effect *effect, PackObject *object, const KeySpec *key) {
    PackValue value = object_get(object, key);
    if (value.json && effect->duration_policy == EFFECT_INSTANT)
        report_fault(value, "needs the effect to have a duration: a time, or \"infinite\"");
    return value;
}

static void read_timing(Effect *effect, PackObject *object) {
    PackValue duration = object_get(object, &EFFECT_KEYS.duration);
    effect->duration_policy = !duration.json                                                 ? EFFECT_INSTANT
                              : g_strcmp0(json_string_value(duration.json), "infinite") == 0 ? EFFECT_INFINITE
                                                                                             : EFFECT_TIMED;
    if (effect->duration_policy == EFFECT_TIMED)
        effect->duration = as_formula(duration, effect_scope(object) | SCOPE_RANDOM);
    effect->kept = as_bool(get_if_lasting(effect, object, &EFFECT_KEYS.keep));
    effect->diminish = as_counter_use(get_if_lasting(effect, object, &EFFECT_KEYS.diminish), "");
    effect->lasts_while = as_formula(get_if_lasting(effect, object, &EFFECT_KEYS.while_), effect_scope(object));
    PackValue period = get_if_lasting(effect, object, &EFFECT_KEYS.period),
              first_tick = object_get(object, &EFFECT_KEYS.first_tick),
              on_tick = object_get(object, &EFFECT_KEYS.on_tick);
    effect->period_ms = as_exact_time(record_field(period, effect, period_ms, effect_scope(object)));
    effect->first_tick_ms =
        as_exact_time(record_field(first_tick.json ? first_tick : period, effect, first_tick_ms, effect_scope(object)));
    effect->on_tick = as_actions(on_tick, effect_scope(object) | SCOPE_RANDOM);
    if (!period.json && (first_tick.json || on_tick.json))
        report_fault(on_tick.json ? on_tick : first_tick, "needs the effect to have a period");
}

static void read_effect(Effect *effect, PackObject *object) {
    read_timing(effect, object);
    const unsigned scope = effect_scope(object) | SCOPE_RANDOM;
    effect->magnitude = as_formula(object_get(object, &EFFECT_KEYS.magnitude), SCOPE_RANDOM);
    effect->cue = as_tag(object_get(object, &EFFECT_KEYS.cue), TAG_OF_CUE);
    bool lasts = effect->duration_policy != EFFECT_INSTANT;
    TagUse carriers = TAG_OF_EFFECT | (lasts ? TAG_OF_LASTING_EFFECT : 0);
    effect->tags = as_tags(object_get(object, &EFFECT_KEYS.tags), carriers);
    effect->grants = as_granted_tags(get_if_lasting(effect, object, &EFFECT_KEYS.grants));
    list_each (tag, &effect->grants)
        give_tag(object->value.compiler, *tag, carriers);
    if (lasts)
        give_tag(object->value.compiler, effect->tag, carriers | TAG_OF_STACK | TAG_OF_ENTITY);
    effect->requires = as_tags(object_get(object, &EFFECT_KEYS.requires), TAG_TESTED | TAG_OF_ENTITY);
    effect->blocked_by = as_tags(object_get(object, &EFFECT_KEYS.blocked_by), TAG_TESTED | TAG_OF_ENTITY);
    effect->immune_to = as_tags(get_if_lasting(effect, object, &EFFECT_KEYS.immune_to), TAG_TESTED | TAG_OF_RESISTIBLE);
    effect->removes = as_tags(object_get(object, &EFFECT_KEYS.removes), TAG_TESTED | TAG_OF_REMOVABLE);
    effect->shield = as_formula(get_if_lasting(effect, object, &EFFECT_KEYS.shield), scope);
    effect->shield_efficiency =
        as_formula(get_if_lasting(effect, object, &EFFECT_KEYS.shield_efficiency), scope | SCOPE_DAMAGING_HIT);
    read_stacking(effect, get_if_lasting(effect, object, &EFFECT_KEYS.stacking));
    PackValue modifiers = object_get(object, &EFFECT_KEYS.modifiers);
    span_allocate(modifiers.compiler, &effect->modifiers, value_item_count(modifiers));
    for (size_t i = 0; i < effect->modifiers.count; i++)
        effect->modifiers.items[i] = as_modifier(value_item(modifiers, i), effect);
    effect->on_field = as_bool(get_if_lasting(effect, object, &EFFECT_KEYS.on_field));
    effect->force = as_force(get_if_lasting(effect, object, &EFFECT_KEYS.forces));
    effect->on_apply = as_actions(object_get(object, &EFFECT_KEYS.on_apply), scope);
    effect->on_expire = as_actions(get_if_lasting(effect, object, &EFFECT_KEYS.on_expire), scope);
    effect->on_end = as_actions(get_if_lasting(effect, object, &EFFECT_KEYS.on_end), scope);
    effect->triggers = as_triggers(get_if_lasting(effect, object, &EFFECT_KEYS.triggers), scope);
    object->value.compiler->rules->effect_events |= effect->triggers.events;
}

void read_effects(NamedRows effects) {
    for (size_t i = 0; i < effects.count; i++) {
        PackObject object = object_open(effects.items[i].value);
        read_effect(&object.value.compiler->rules->effects.items[i], &object);
        object_close(&object);
    }
}
