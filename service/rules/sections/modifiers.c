/* Effects' modifiers, and how those that follow their inputs depend on each other. */
#include "rules/sections/sections.h"

#include "rules/compiler/object.h"
#include "rules/formulas/formulas.h"

static void add_attribute(AttributeSet *set, int attribute) {
    set->words[attribute / 64] |= (uint64_t)1 << attribute % 64;
}

static void add_attributes(AttributeSet *set, const AttributeSet *others) {
    for (size_t i = 0; i < G_N_ELEMENTS(set->words); i++)
        set->words[i] |= others->words[i];
}

static bool has_attribute(const AttributeSet *set, size_t attribute) {
    return set->words[attribute / 64] >> attribute % 64 & 1;
}

static void find_inputs(Following *following, const FormulaNode *node) {
    if (node->operation == OP_ATTRIBUTE || node->operation == OP_ELEMENTAL_ATTRIBUTE)
        add_attribute(&following->reads, node->index);
    following->reads_source |= node->party != PARTY_TARGET;
    for (int i = 0; i < node->argument_count; i++)
        find_inputs(following, node->arguments[i]);
    if (node->body)
        find_inputs(following, node->body);
}

static bool runs_each_tick(const Effect *effect, const Modifier *modifier, PackValue asked) {
    if (asked.json && !effect->period_ms)
        lint(asked, "needs the effect to have a period");
    if (asked.json)
        return as_bool(asked);
    return modifier->attribute == ATTRIBUTE_HEALTH || modifier->kind == MODIFY_ADD || modifier->kind == MODIFY_OVERRIDE;
}

Modifier as_modifier(PackValue value, const Effect *effect) {
    PackObject object = object_open(value);
    PackValue attribute = object_get(&object, &MODIFIER_KEYS.attribute),
              follow = object_get(&object, &MODIFIER_KEYS.follow);
    Modifier modifier = {.attribute = find_attribute(attribute, as_text(attribute))};
    bool follows = as_bool(follow), lasting = effect->duration_policy != EFFECT_INSTANT;
    int given = 0;
    for (ModifierKind kind = 0; kind < MODIFIER_KIND_COUNT; kind++) {
        PackValue amount = object_get(&object, &MODIFIER_ONE_OF[kind]);
        if (!amount.json)
            continue;
        given++;
        modifier.kind = kind;
        modifier.value =
            as_formula(amount, SCOPE_EFFECT | (effect->period_ms ? SCOPE_TICK : 0) | (follows ? 0 : SCOPE_RANDOM));
    }
    if (given != 1)
        report_not_exactly_one(&object, "a modifier", MODIFIER_ONE_OF, MODIFIER_KIND_COUNT);
    bool each_tick = runs_each_tick(effect, &modifier, object_get(&object, &MODIFIER_KEYS.each_tick));
    modifier.held = lasting && !(effect->period_ms && each_tick);
    if (modifier.held && modifier.attribute == ATTRIBUTE_HEALTH)
        report_fault(attribute, "a lasting effect cannot modify health: modify max_health, or %s",
                     effect->period_ms ? "leave out each_tick" : "give the effect a period");
    if (follows && !lasting)
        report_fault(follow, "needs the effect to have a duration: a time, or \"infinite\"");
    if (follows && modifier.value.root && modifier.attribute >= 0) {
        modifier.following = compiler_allocate(value.compiler, 1, sizeof(Following));
        find_inputs(modifier.following, modifier.value.root);
        value.compiler->rules->has_following |= modifier.held;
    }
    object_close(&object);
    return modifier;
}

void link_following_modifiers(Rules *rules) {
    if (!rules->has_following)
        return;
    size_t count = rules->attributes.count;
    g_autofree AttributeSet *feeds = g_new0(AttributeSet, count);
    for (size_t i = 0; i < count; i++)
        add_attribute(&feeds[i], (int)i);
    list_each (effect, &rules->effects)
        list_each (modifier, &effect->modifiers)
            for (size_t i = 0; i < count && modifier->following && modifier->held; i++)
                if (has_attribute(&modifier->following->reads, i))
                    add_attribute(&feeds[i], modifier->attribute);
    /* Warshall's transitive closure. */
    for (size_t via = 0; via < count; via++)
        for (size_t i = 0; i < count; i++)
            if (has_attribute(&feeds[i], via))
                add_attributes(&feeds[i], &feeds[via]);
    list_each (effect, &rules->effects)
        list_each (modifier, &effect->modifiers)
            if (modifier->following && modifier->held)
                modifier->following->feeds = feeds[modifier->attribute];
}
