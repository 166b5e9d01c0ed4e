/* Compiles a whole pack. Every name is declared first, so that sections may refer to each other in any order. */
#include "base/document.h"
#include "rules/actions/places.h"
#include "rules/actions/scripts.h"
#include "rules/actions/triggers.h"
#include "rules/compiler/extends.h"
#include "rules/compiler/object.h"
#include "rules/compiler/skill_queries.h"
#include "rules/compiler/tags.h"
#include "rules/formulas/formulas.h"
#include "rules/migration.h"
#include "rules/sections/sections.h"

static json_t *merged_with_parent(PackValue pack, ParentFinder *find_parent, void *context) {
    PackValue extends = value_peek(pack, &PACK_KEYS.extends);
    if (!extends.json)
        return json_incref(pack.json);
    const char *name = as_text(extends);
    if (!name)
        return nullptr;
    g_autofree char *reason = nullptr;
    json_t *parent = find_parent ? find_parent(context, name, &reason) : nullptr;
    if (!parent)
        report_fault(extends, "cannot extend \"%s\": %s", name, reason ? reason : "there is no such pack");
    return parent ? document_extend(pack.compiler, parent, pack.json) : nullptr;
}

static json_t *full_document(PackValue pack, ParentFinder *find_parent, void *context) {
    json_auto_t *merged = merged_with_parent(pack, find_parent, context);
    return pack.compiler->stored ? document_migrated(merged, merged) : document_stamped(merged);
}

static void read_settings(Rules *rules, PackObject *pack) {
    as_text(object_get(pack, &PACK_KEYS.schema));
    object_get(pack, &PACK_KEYS.extends);
    as_integer(object_get(pack, &PACK_KEYS.data_version));
    PackValue name = object_get(pack, &PACK_KEYS.name);
    rules->name = as_text(name);
    if (rules->name && !is_id(rules->name))
        report_fault(name, "must be " ID_FORM);
    rules->description = json_string_value(json_object_get(pack->value.json, COMMON_KEYS.description.name));
    rules->up = as_choice(object_get(pack, &PACK_KEYS.up)) == UP_Y ? (Vec3){0, 1, 0} : (Vec3){0, 0, 1};
    rules->friendly_fire = as_bool(object_get(pack, &PACK_KEYS.friendly_fire));
    rules->input_buffer_ms = as_time(object_get(pack, &PACK_KEYS.input_buffer));
}

/* The order here decides how tags and actions are numbered, which is part of the stored format. */
static void read_pack(Compiler *compiler, PackObject *pack) {
    Rules *rules = compiler->rules;
    declare_formulas(object_get(pack, &PACK_KEYS.constants), object_get(pack, &PACK_KEYS.formulas),
                     object_get(pack, &PACK_KEYS.tables));
    read_settings(rules, pack);
    read_places(object_get(pack, &PACK_KEYS.places));
    Rows elements = as_rows(object_get(pack, &PACK_KEYS.elements));
    NamedRows effects = as_named_rows(object_get(pack, &PACK_KEYS.effects));
    PackValue characters = object_get(pack, &PACK_KEYS.characters), scripts = object_get(pack, &PACK_KEYS.scripts);
    declare_elements(elements);
    declare_effects(effects);
    declare_characters(characters);
    declare_scripts(scripts);
    as_tags(object_get(pack, &PACK_KEYS.tags), TAG_OF_ANYTHING);
    read_attributes(object_get(pack, &PACK_KEYS.attributes));
    read_variables(object_get(pack, &PACK_KEYS.variables));
    read_counters(object_get(pack, &PACK_KEYS.counters));
    compile_named_formulas(compiler);

    PackValue damage = object_get(pack, &PACK_KEYS.damage);
    if (!damage.json)
        damage = (PackValue){compiler, compiler_keep(compiler, json_string(damage.spec->default_text)),
                             damage.spec->name, damage.spec};
    rules->damage = as_formula(damage, SCOPE_HIT | SCOPE_CRITICAL | SCOPE_RANDOM);
    rules->critical = as_formula(object_get(pack, &PACK_KEYS.critical), SCOPE_HIT | SCOPE_RANDOM);
    rules->threat = as_formula(object_get(pack, &PACK_KEYS.threat), SCOPE_DAMAGING_HIT);
    rules->movement = as_movement(object_get(pack, &PACK_KEYS.movement));
    read_elements(elements, object_get(pack, &PACK_KEYS.element_defaults));
    read_reactions(object_get(pack, &PACK_KEYS.reactions), object_get(pack, &PACK_KEYS.reaction_defaults));
    read_effects(effects);
    link_following_modifiers(rules);
    read_scripts(scripts);
    rules->triggers = as_triggers(object_get(pack, &PACK_KEYS.triggers), SCOPE_RANDOM);
    read_characters(characters);
    read_modes(object_get(pack, &PACK_KEYS.modes));
    check_turn_uses(compiler);
    resolve_skill_queries(compiler);
    rules->switch_cooldown = as_formula(object_get(pack, &PACK_KEYS.switch_cooldown), SCOPE_ENTITIES);
    check_parts(compiler);
    check_tag_queries(compiler);
    check_script_reads(compiler);
    order_tags(rules);
}

static Rules *rules_create() {
    Rules *rules = g_new0(Rules, 1);
    rules->allocations = g_ptr_array_new_with_free_func(g_free);
    rules->kept_json = json_array();
    rules->tag_names.ignore_case = true;
    names_add(&rules->tag_names, "");
    list_add(&rules->tags, (Tag){.name = "", .element = -1, .effect = -1});
    return rules;
}

static Rules *compile(Compiler compiler, json_t *document, ParentFinder *find_parent, void *context) {
    Rules *rules = compiler.rules = rules_create();
    Diagnostics *faults = compiler.faults;
    compiler.first_fault = faults->count;
    compiler.row_places = g_hash_table_new(nullptr, nullptr);
    PackValue top = {&compiler, document, ""};
    use_tag(top, "Hit", TAG_OF_HIT);
    if (document_too_deep(document, LIMIT_NESTING))
        report_fault(top, "nests deeper than the limit of %d", LIMIT_NESTING);
    else
        rules->document = full_document(top, find_parent, context);
    PackObject pack = object_open((PackValue){&compiler, rules->document, "", &PACK_SPEC});
    if (pack.value.json) {
        read_pack(&compiler, &pack);
        object_close(&pack);
    }
    names_free(&compiler.formula_names);
    names_free(&compiler.table_names);
    names_free(&compiler.script_names);
    names_free(&compiler.place_names);
    list_free(&compiler.formulas);
    list_free(&compiler.tag_queries);
    list_free(&compiler.script_runs);
    list_free(&compiler.script_reads);
    g_hash_table_destroy(compiler.row_places);
    if (faults->count > compiler.first_fault)
        g_clear_pointer(&rules, rules_free);
    return rules;
}

Rules *rules_compile(json_t *document, const char *file, ParentFinder *find_parent, void *context,
                     Diagnostics *faults) {
    return compile((Compiler){.file = file, .faults = faults}, document, find_parent, context);
}

Rules *rules_compile_stored(json_t *document, const char *file, Diagnostics *faults) {
    return compile((Compiler){.file = file, .faults = faults, .stored = true}, document, nullptr, nullptr);
}
