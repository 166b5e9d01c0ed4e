/* Effects: what lasts on an entity, or changes it at once. */
#include "rules/compiler.h"

void declare_effects(NamedRows effects) {
    list_each (row, &effects) {
        Rules *rules = row->value.compiler->rules;
        TagId tag = use_tag(row->value, row->name, TAG_PROVIDED);
        if (tag && rules->tags.items[tag].effect >= 0)
            fault(row->value, "\"%s\" is defined twice", row->name);
        if (tag)
            rules->tags.items[tag].effect = (int)rules->effects.count;
        list_add(&rules->effects, (Effect){.tag = tag});
    }
}

static Modifier as_modifier(Value value, bool lasting) {
    static const char *const KINDS[] = {[MODIFY_ADD] = "add",
                                        [MODIFY_MULTIPLY] = "multiply",
                                        [MODIFY_DIVIDE] = "divide",
                                        [MODIFY_COMPOUND] = "compound",
                                        [MODIFY_OVERRIDE] = "override"};
    Record record = record_open(value);
    Value attribute = required(&record, "attribute");
    Modifier modifier = {.attribute = find_attribute(attribute, as_text(attribute, nullptr))};
    int given = 0;
    for (size_t kind = 0; kind < G_N_ELEMENTS(KINDS); kind++) {
        Value amount = optional(&record, KINDS[kind]);
        if (!amount.json)
            continue;
        given++;
        modifier.kind = (ModifierKind)kind;
        modifier.value = as_formula(amount, SCOPE_EFFECT | SCOPE_RANDOM);
    }
    if (given != 1 && record.value.json)
        fault(value, "must have one of add, multiply, divide, compound and override");
    if (lasting && modifier.attribute == ATTRIBUTE_HEALTH)
        fault(attribute, "a lasting modifier cannot hold health: modify max_health, or give the effect a period");
    record_close(&record);
    return modifier;
}

static void read_stacking(Effect *effect, Value value) {
    Record record = record_open(value);
    effect->stack_by = as_choice(optional(&record, "by"), CHOICES("target", "source", "none"), STACK_BY_TARGET);
    effect->stack_limit = as_integer(optional(&record, "limit"), 1, LIMIT_STACKS, 1);
    effect->refresh = as_bool(optional(&record, "refresh"), true);
    effect->reset_period = as_bool(optional(&record, "reset_period"), false);
    effect->expiry = as_choice(optional(&record, "expiry"), CHOICES("all", "one"), EXPIRE_ALL);
    record_close(&record);
}

/* A key that means nothing for an effect that does not last. */
static Value lasting(const Effect *effect, Record *record, const char *key) {
    Value value = optional(record, key);
    if (value.json && effect->span == EFFECT_INSTANT)
        fault(value, "needs the effect to have a duration: a time, or \"infinite\"");
    return value;
}

static void read_timing(Effect *effect, Record *record) {
    Value duration = optional(record, "duration");
    effect->span = !duration.json                                                 ? EFFECT_INSTANT
                   : g_strcmp0(json_string_value(duration.json), "infinite") == 0 ? EFFECT_INFINITE
                                                                                  : EFFECT_TIMED;
    if (effect->span == EFFECT_TIMED)
        effect->duration = as_ranged_formula(duration, SCOPE_EFFECT | SCOPE_RANDOM, 1e-3, LIMIT_DURATION_SECONDS);
    effect->diminish = as_counter_use(lasting(effect, record, "diminish"), "");
    effect->lasts_while = as_formula(lasting(effect, record, "while"), SCOPE_EFFECT);
    Value period = lasting(effect, record, "period"), first_tick = optional(record, "first_tick"),
          on_tick = optional(record, "on_tick");
    effect->period_ms = as_time(period, LIMIT_MIN_PERIOD_MS, 0);
    effect->first_tick_ms = as_time(first_tick, 0, effect->period_ms);
    effect->on_tick = as_actions(on_tick, SCOPE_EFFECT | SCOPE_RANDOM);
    if (!period.json && (first_tick.json || on_tick.json))
        fault(on_tick.json ? on_tick : first_tick, "needs the effect to have a period");
}

static void read_effect(Effect *effect, Record *record) {
    const unsigned scope = SCOPE_EFFECT | SCOPE_RANDOM;
    read_timing(effect, record);
    effect->magnitude = as_formula(optional(record, "magnitude"), SCOPE_RANDOM);
    effect->cue = as_tag(optional(record, "cue"), TAG_PROVIDED);
    effect->tags = as_tags(optional(record, "tags"), TAG_PROVIDED);
    effect->grants = as_granted_tags(lasting(effect, record, "grants"));
    effect->requires = as_tags(optional(record, "requires"), TAG_QUERIED);
    effect->blocked_by = as_tags(optional(record, "blocked_by"), TAG_QUERIED);
    effect->immune_to = as_tags(lasting(effect, record, "immune_to"), TAG_QUERIED);
    effect->removes = as_tags(optional(record, "removes"), TAG_QUERIED);
    effect->shield = as_ranged_formula(lasting(effect, record, "shield"), scope, 0, LIMIT_NUMBER);
    effect->shield_efficiency = as_formula(lasting(effect, record, "shield_efficiency"), scope | SCOPE_HIT);
    read_stacking(effect, lasting(effect, record, "stacking"));
    Value modifiers = optional(record, "modifiers");
    span_allocate(modifiers.compiler, &effect->modifiers, item_count(modifiers, LIMIT_MODIFIERS));
    for (size_t i = 0; i < effect->modifiers.count; i++)
        effect->modifiers.items[i] =
            as_modifier(item(modifiers, i), effect->span != EFFECT_INSTANT && !effect->period_ms);
    effect->on_apply = as_actions(optional(record, "on_apply"), scope);
    effect->on_expire = as_actions(lasting(effect, record, "on_expire"), scope);
    effect->on_end = as_actions(lasting(effect, record, "on_end"), scope);
    effect->triggers = as_triggers(lasting(effect, record, "triggers"), scope);
    record->value.compiler->rules->effect_events |= effect->triggers.events;
}

void read_effects(NamedRows effects) {
    for (size_t i = 0; i < effects.count; i++) {
        Record record = record_open(effects.items[i].value);
        read_effect(&record.value.compiler->rules->effects.items[i], &record);
        record_close(&record);
    }
}
