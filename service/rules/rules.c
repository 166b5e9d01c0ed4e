/* Compiles a whole pack: first every name is declared, so that parts may refer to each other in any order. */
#include "rules/compiler.h"

#include "base/document.h"

#define DEFAULT_DAMAGE "(hit.base + hit.bonus) * hit.multiplier"

static json_t *flattened(Compiler *compiler, json_t *document, ParentFinder *find_parent, void *context) {
    Value extends = member((Value){compiler, document, ""}, "extends");
    const char *name = as_text(extends, nullptr);
    if (!extends.json)
        return json_incref(document);
    Suggestion suggestion = {.wanted = name};
    json_t *parent = name && find_parent ? find_parent(context, name, &suggestion) : nullptr;
    if (name && !parent)
        fault(extends, "there is no sound pack \"%s\" to extend%s", name, suggestion_text(&suggestion));
    return parent ? document_extend(compiler, parent, document) : nullptr;
}

static void read_settings(Rules *rules, Record *pack) {
    as_text(optional(pack, "$schema"), nullptr);
    optional(pack, "extends");
    Value name = required(pack, "name");
    rules->name = as_text(name, nullptr);
    if (rules->name && !is_id(rules->name))
        fault(name, "must be " ID_FORM);
    rules->description = json_string_value(json_object_get(pack->value.json, "description"));
    rules->up = as_choice(optional(pack, "up"), CHOICES("z", "y"), 0) ? (Vec3){0, 1, 0} : (Vec3){0, 0, 1};
    rules->friendly_fire = as_bool(optional(pack, "friendly_fire"), false);
    rules->input_buffer_ms = as_time(optional(pack, "input_buffer"), 0, 0);
}

static void read_pack(Compiler *compiler, Record *pack) {
    Rules *rules = compiler->rules;
    read_settings(rules, pack);
    Rows elements = as_rows(optional(pack, "elements"), LIMIT_ELEMENTS);
    NamedRows effects = as_named_rows(optional(pack, "effects"), LIMIT_DEFINITIONS);
    Value characters = required(pack, "characters"), scripts = optional(pack, "scripts");
    declare_elements(elements);
    declare_effects(effects);
    declare_characters(characters);
    declare_scripts(scripts);
    as_tags(optional(pack, "tags"), TAG_PROVIDED);
    read_attributes(optional(pack, "attributes"));
    read_counters(optional(pack, "counters"));
    declare_formulas(optional(pack, "constants"), optional(pack, "formulas"), optional(pack, "tables"));
    compile_named_formulas(compiler);

    Value damage = optional(pack, "damage");
    if (!damage.json)
        damage = (Value){compiler, compiler_keep(compiler, json_string(DEFAULT_DAMAGE)), "damage"};
    rules->damage = as_formula(damage, SCOPE_HIT | SCOPE_RANDOM);
    rules->critical = as_formula(optional(pack, "critical"), SCOPE_HIT | SCOPE_RANDOM);
    rules->threat = as_formula(optional(pack, "threat"), SCOPE_HIT);
    rules->movement = as_movement(optional(pack, "movement"));
    read_elements(elements, optional(pack, "element_defaults"));
    read_reactions(optional(pack, "reactions"), optional(pack, "reaction_defaults"));
    read_effects(effects);
    read_scripts(scripts);
    rules->triggers = as_triggers(optional(pack, "triggers"), SCOPE_RANDOM);
    read_characters(characters);
    read_modes(optional(pack, "modes"));
    check_tag_queries(compiler);
    rank_tags(rules);
}

static Rules *rules_create() {
    Rules *rules = g_new0(Rules, 1);
    rules->allocations = g_ptr_array_new_with_free_func(g_free);
    rules->written_out = json_array();
    rules->tag_names.ignore_case = true;
    names_add(&rules->tag_names, "");
    list_add(&rules->tags, (Tag){.name = "", .element = -1, .effect = -1});
    return rules;
}

static Rules *compile(Compiler compiler, json_t *document, ParentFinder *find_parent, void *context) {
    Rules *rules = compiler.rules = rules_create();
    Faults *faults = compiler.faults;
    compiler.first_fault = faults->count;
    compiler.row_places = g_hash_table_new(nullptr, nullptr);
    Value top = {&compiler, document, ""};
    use_tag(top, "Hit", TAG_PROVIDED);
    if (document_too_deep(document, LIMIT_NESTING))
        fault(top, "nests deeper than the limit of %d", LIMIT_NESTING);
    else
        rules->document = flattened(&compiler, document, find_parent, context);
    Record pack = record_open((Value){&compiler, rules->document, ""});
    if (pack.value.json) {
        read_pack(&compiler, &pack);
        record_close(&pack);
    }
    names_free(&compiler.formula_names);
    names_free(&compiler.table_names);
    names_free(&compiler.script_names);
    list_free(&compiler.formulas);
    list_free(&compiler.queries);
    g_hash_table_destroy(compiler.row_places);
    if (faults->count > compiler.first_fault)
        g_clear_pointer(&rules, rules_free);
    return rules;
}

Rules *rules_compile(json_t *document, const char *file, ParentFinder *find_parent, void *context, Faults *faults) {
    return compile((Compiler){.file = file, .faults = faults}, document, find_parent, context);
}

Rules *rules_compile_stored(json_t *document, const char *file, Faults *faults) {
    return compile((Compiler){.file = file, .faults = faults, .stored = true}, document, nullptr, nullptr);
}

void rules_free(Rules *rules) {
    if (!rules)
        return;
    list_each (character, &rules->characters) {
        names_free(&character->skill_names);
        names_free(&character->cooldown_names);
    }
    names_free(&rules->tag_names);
    names_free(&rules->attribute_names);
    names_free(&rules->counter_names);
    names_free(&rules->character_names);
    names_free(&rules->mode_names);
    list_free(&rules->modes);
    list_free(&rules->tags);
    list_free(&rules->attributes);
    list_free(&rules->counters);
    list_free(&rules->tables);
    list_free(&rules->elements);
    list_free(&rules->reactions);
    list_free(&rules->effects);
    list_free(&rules->characters);
    list_free(&rules->scripts);
    list_free(&rules->actions);
    json_decref(rules->document);
    json_decref(rules->written_out);
    g_ptr_array_unref(rules->allocations);
    g_free(rules);
}

void faults_free(Faults *faults) {
    list_each (fault, faults)
        g_free(*fault);
    list_free(faults);
}
