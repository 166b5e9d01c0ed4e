/* The rows that say how elements react. */
#include "rules/compiler.h"

constexpr double DEFAULT_DAMAGE_MULTIPLIER = 1.5;

static void add_reaction(Compiler *compiler, Reaction reaction, Indices existing, Indices applied, Indices also) {
    reaction.existing = element_set(existing);
    reaction.applied = element_set(applied);
    reaction.drained = (Indices){compiler_allocate(compiler, existing.count + also.count, sizeof(int)), 0};
    list_each (element, &existing)
        reaction.drained.items[reaction.drained.count++] = *element;
    list_each (element, &also)
        if (!(reaction.existing & element_bit(*element)))
            reaction.drained.items[reaction.drained.count++] = *element;
    list_add(&compiler->rules->reactions, reaction);
}

static void read_consumption(Reaction *reaction, Record *record) {
    Value consume = optional(record, "consume"), flat = optional(record, "consume_flat");
    bool own_ratio = member(record->value, "consume").json, own_flat = member(record->value, "consume_flat").json;
    if (consume.json && flat.json && own_ratio == own_flat)
        fault(flat, "cannot go with \"consume\"");
    reaction->flat = flat.json && !own_ratio;
    reaction->consume = as_number(reaction->flat ? flat : consume, 0, LIMIT_COORDINATE, 1);
    reaction->in_turn = as_bool(optional(record, "in_turn"), false);
    reaction->carry = as_bool(optional(record, "carry"), false);
    reaction->attach = as_bool(optional(record, "attach"), false);
}

static void read_reaction(Record *record) {
    const unsigned before = SCOPE_HIT | SCOPE_RANDOM, after = before | SCOPE_REACTION;
    Compiler *compiler = record->value.compiler;
    Reaction reaction = {.place = record->value.place};
    Indices existing = as_elements(required(record, "existing"));
    Value applied_value = required(record, "applied"), symmetric = optional(record, "symmetric");
    bool any_hit = g_strcmp0(json_string_value(applied_value.json), "any") == 0;
    Indices applied = any_hit ? (Indices){} : as_elements(applied_value),
            also = as_elements(optional(record, "also_consumes"));
    bool silent = as_bool(optional(record, "silent"), false);
    Value name = (silent ? optional : required)(record, "reaction");
    if (silent && name.json)
        fault(name, "a silent row names no reaction");
    reaction.reaction = as_tag(name, TAG_PROVIDED);
    reaction.cue = as_tag(optional(record, "cue"), TAG_PROVIDED);
    reaction.when = as_formula(optional(record, "when"), before);
    reaction.limit = as_counter_use(optional(record, "limit"), "");
    read_consumption(&reaction, record);
    reaction.multiplier = as_ranged_formula(optional(record, "damage_multiplier"), after, 0, LIMIT_COORDINATE);
    static const Node USUAL = {.operation = OP_NUMBER, .number = DEFAULT_DAMAGE_MULTIPLIER};
    if (!reaction.multiplier.root && !silent)
        reaction.multiplier.root = &USUAL;
    reaction.bonus = as_formula(optional(record, "damage_bonus"), after);
    reaction.actions = read_effect_and_actions(record, after);
    bool both_ways = as_bool(symmetric, false);
    if (!record->value.json)
        return;
    add_reaction(compiler, reaction, existing, applied, also);
    if (!both_ways)
        return;
    if (any_hit)
        fault(symmetric, "a row for any hit cannot be symmetric");
    else if (element_set(existing) != element_set(applied))
        add_reaction(compiler, reaction, applied, existing, also);
}

static void index_reactions(Compiler *compiler) {
    Rules *rules = compiler->rules;
    span_allocate(compiler, &rules->reactions_by_element, rules->elements.count + 1);
    for (int element = -1; element < (int)rules->elements.count; element++) {
        Reactions *rows = &rules->reactions_by_element.items[element + 1];
        rows->items = compiler_allocate(compiler, rules->reactions.count, sizeof(const Reaction *));
        bool status = element >= 0 && rules->elements.items[element].status;
        list_each (row, &rules->reactions)
            if (row->applied ? element >= 0 && (row->applied & element_bit(element)) : !status)
                rows->items[rows->count++] = row;
    }
}

void read_reactions(Value reactions, Value defaults) {
    Record alone = record_of_defaults(defaults);
    read_reaction(&alone);
    record_close(&alone);
    Rows rows = as_rows(reactions, LIMIT_REACTIONS);
    list_each (row, &rows) {
        Record record = record_open(*row);
        record.defaults = alone.defaults;
        read_reaction(&record);
        record_close(&record);
    }
    index_reactions(reactions.compiler);
}
