/* The rows that say how elements react. */
#include "rules/sections/sections.h"

#include "rules/actions/actions.h"
#include "rules/compiler/tags.h"
#include "rules/formulas/formulas.h"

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

static void read_consumption(Reaction *reaction, PackObject *object) {
    PackValue consume = object_get(object, &REACTION_DEFAULTS_KEYS.consume),
              flat = object_get(object, &REACTION_DEFAULTS_KEYS.consume_flat);
    /* Either key in the row itself overrides the other in the defaults. */
    bool own_ratio = value_peek(object->value, consume.spec).json, own_flat = value_peek(object->value, flat.spec).json;
    if (consume.json && flat.json && own_ratio == own_flat)
        report_fault(flat, "cannot go with \"consume\"");
    reaction->flat = flat.json && !own_ratio;
    reaction->consume = as_number(reaction->flat ? flat : consume);
    reaction->in_turn = as_bool(object_get(object, &REACTION_DEFAULTS_KEYS.in_turn));
    reaction->carry = as_bool(object_get(object, &REACTION_DEFAULTS_KEYS.carry));
    reaction->attach = as_bool(object_get(object, &REACTION_DEFAULTS_KEYS.attach));
}

static const FormulaNode *new_number_node(Compiler *compiler, double number) {
    FormulaNode *node = compiler_allocate(compiler, 1, sizeof *node);
    *node = (FormulaNode){.operation = OP_NUMBER, .number = number};
    return node;
}

static void read_reaction(PackObject *object) {
    const unsigned condition_scope = SCOPE_HIT | SCOPE_RANDOM, result_scope = condition_scope | SCOPE_REACTION;
    Compiler *compiler = object->value.compiler;
    Reaction reaction = {.place = object->value.place};
    Indices existing = as_elements(object_get(object, &REACTION_DEFAULTS_KEYS.existing));
    PackValue applied_value = object_get(object, &REACTION_DEFAULTS_KEYS.applied),
              symmetric = object_get(object, &REACTION_DEFAULTS_KEYS.symmetric);
    bool any_hit = g_strcmp0(json_string_value(applied_value.json), "any") == 0;
    Indices applied = any_hit ? (Indices){} : as_elements(applied_value),
            also = as_elements(object_get(object, &REACTION_DEFAULTS_KEYS.also_consumes));
    bool silent = as_bool(object_get(object, &REACTION_DEFAULTS_KEYS.silent));
    PackValue name = (silent ? object_get : object_require)(object, &REACTION_DEFAULTS_KEYS.reaction);
    if (silent && name.json)
        report_fault(name, "a silent row names no reaction");
    reaction.reaction = as_tag(name, TAG_OF_REACTION | TAG_OF_HIT);
    reaction.cue = as_tag(object_get(object, &REACTION_DEFAULTS_KEYS.cue), TAG_OF_CUE);
    reaction.when = as_formula(object_get(object, &REACTION_DEFAULTS_KEYS.when), condition_scope);
    reaction.limit = as_counter_use(object_get(object, &REACTION_DEFAULTS_KEYS.limit), "");
    read_consumption(&reaction, object);
    reaction.multiplier = as_formula(object_get(object, &REACTION_DEFAULTS_KEYS.damage_multiplier), result_scope);
    if (!reaction.multiplier.root && !silent)
        reaction.multiplier.root = new_number_node(compiler, REACTION_DEFAULTS_KEYS.damage_multiplier.default_number);
    reaction.bonus = as_formula(object_get(object, &REACTION_DEFAULTS_KEYS.damage_bonus), result_scope);
    PackValue effects = object_get(object, &REACTION_DEFAULTS_KEYS.effect);
    reaction.actions = as_effects_then_actions(effects, object_get(object, &REACTION_DEFAULTS_KEYS.do_), result_scope);
    bool both_ways = as_bool(symmetric);
    if (!object->value.json)
        return;
    add_reaction(compiler, reaction, existing, applied, also);
    if (!both_ways)
        return;
    if (any_hit)
        report_fault(symmetric, "a row for any hit cannot be symmetric");
    else if (element_set(existing) != element_set(applied))
        add_reaction(compiler, reaction, applied, existing, also);
}

/* Lists, for each element that a hit can bring, the rows that it may match. */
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

void read_reactions(PackValue reactions, PackValue defaults) {
    PackObject only_defaults = object_open_defaults(defaults);
    read_reaction(&only_defaults);
    object_close(&only_defaults);
    Rows rows = as_rows(reactions);
    list_each (row, &rows) {
        PackObject object = object_open(*row);
        object.defaults = only_defaults.defaults;
        read_reaction(&object);
        object_close(&object);
    }
    index_reactions(reactions.compiler);
}
