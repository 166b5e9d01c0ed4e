/* Characters: what an entity is made from. */
#include "rules/sections/sections.h"

#include "rules/actions/targeting.h"
#include "rules/actions/triggers.h"
#include "rules/compiler/object.h"
#include "rules/compiler/tags.h"
#include "rules/formulas/fields.h"
#include "rules/formulas/formulas.h"

void declare_characters(PackValue characters) {
    Rules *rules = characters.compiler->rules;
    json_t *members = as_map(characters);
    members_each (name, members) {
        if (!is_id(name))
            report_fault(value_member(characters, name), "a character must be named by " ID_FORM);
        names_add(&rules->character_names, name);
        list_add(&rules->characters, (Character){.name = name});
    }
}

static ElementGrant as_element_grant(PackValue value) {
    PackObject object = object_open(value);
    ElementGrant grant = {.elements = element_set(as_elements(object_get(&object, &ELEMENT_GRANT_KEYS.elements)))};
    grant.max_amount = as_number(object_get(&object, &ELEMENT_GRANT_KEYS.max_amount));
    grant.max_duration_ms = as_time(object_get(&object, &ELEMENT_GRANT_KEYS.max_duration));
    grant.range = as_number_or(
        record_field(object_get(&object, &ELEMENT_GRANT_KEYS.range), &grant, range, SCOPE_ENTITIES), LIMIT_NUMBER);
    grant.cooldown_ms =
        as_time(record_field(object_get(&object, &ELEMENT_GRANT_KEYS.cooldown), &grant, cooldown_ms, SCOPE_ENTITIES));
    grant.damage = as_formula(object_get(&object, &ELEMENT_GRANT_KEYS.damage), SCOPE_RANDOM);
    grant.relations =
        as_relations_or(object_get(&object, &ELEMENT_GRANT_KEYS.targets), hostile_relations(value.compiler->rules));
    object_close(&object);
    return grant;
}

static InitialValues as_innate_elements(PackValue value) {
    json_t *members = as_map(value);
    InitialValues settings;
    span_allocate(value.compiler, &settings, json_object_size(members));
    InitialValue *setting = settings.items;
    members_each (name, members) {
        PackValue amount = value_member(value, name);
        setting->index = find_element(amount, name);
        setting++->value = as_number(amount);
    }
    return settings;
}

static void read_character(Character *character, PackObject *object) {
    read_starting_attributes(character, object_get(object, &CHARACTER_KEYS.attributes));
    character->tags = as_granted_tags(object_get(object, &CHARACTER_KEYS.tags));
    character->blocked_by = as_tags(object_get(object, &CHARACTER_KEYS.blocked_by), TAG_TESTED | TAG_OF_ENTITY);
    character->interrupted_by = as_tags(object_get(object, &CHARACTER_KEYS.interrupted_by), TAG_TESTED | TAG_OF_ENTITY);
    character->rooted_by = as_tags(object_get(object, &CHARACTER_KEYS.rooted_by), TAG_TESTED | TAG_OF_ENTITY);
    character->immune_to = as_tags(object_get(object, &CHARACTER_KEYS.immune_to), TAG_TESTED | TAG_OF_RESISTIBLE);
    character->innate = as_innate_elements(object_get(object, &CHARACTER_KEYS.innate));
    PackValue effects = object_get(object, &CHARACTER_KEYS.effects);
    span_allocate(effects.compiler, &character->effects, value_item_count(effects));
    for (size_t i = 0; i < character->effects.count; i++)
        character->effects.items[i] = as_effect(value_item(effects, i));
    character->applies = as_element_grant(object_get(object, &CHARACTER_KEYS.applies));
    character->triggers = as_triggers(object_get(object, &CHARACTER_KEYS.triggers), SCOPE_RANDOM);
    character->object = as_bool(object_get(object, &CHARACTER_KEYS.object));
    PackValue barrier = object_get(object, &CHARACTER_KEYS.barrier);
    character->barrier = as_relations_or(barrier, 0);
    if (character->barrier && !character->object)
        report_fault(barrier, "needs \"object\": true");
    character->passes = as_formula(object_get(object, &CHARACTER_KEYS.passes), SCOPE_RANDOM);
    character->neutral = as_bool(object_get(object, &CHARACTER_KEYS.neutral));
    character->lifetime_ms = as_time_or(
        record_field(object_get(object, &CHARACTER_KEYS.lifetime), character, lifetime_ms, SCOPE_RANDOM), NEVER);
    character->spawn_limit = as_integer(
        record_field(object_get(object, &CHARACTER_KEYS.spawn_limit), character, spawn_limit, SCOPE_ENTITIES));
    PackValue per = object_get(object, &CHARACTER_KEYS.spawn_limit_per);
    character->spawn_limit_per = as_choice(per);
    if (per.json && !character->spawn_limit)
        report_fault(per, "needs a spawn_limit");
    read_skills(character, object_get(object, &CHARACTER_KEYS.skills));
    character->bot = as_bot(object_get(object, &CHARACTER_KEYS.bot), character);
}

void read_characters(PackValue characters) {
    list_each (character, &characters.compiler->rules->characters) {
        PackObject object = object_open(character_with_ancestors(characters, character->name));
        object_get(&object, &CHARACTER_KEYS.extends);
        read_character(character, &object);
        object_close(&object);
    }
}

void check_parts(Compiler *compiler) {
    const Rules *rules = compiler->rules;
    g_autofree bool *attached = g_new0(bool, rules->characters.count + 1);
    list_each (action, &rules->actions)
        if ((*action)->attached && (*action)->subject >= 0)
            attached[(*action)->subject] = true;
    list_each (character, &rules->characters)
        if (character->passes.root && !character->extended && !attached[character - rules->characters.items])
            report_fault((PackValue){compiler, nullptr, character->passes.place},
                         "can never apply, since no action spawns it attached");
}
