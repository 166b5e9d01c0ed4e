/* Characters: what an entity is made from. */
#include "rules/compiler.h"

constexpr int DEFAULT_THINK_MS = 250;

void declare_characters(Value characters) {
    Rules *rules = characters.compiler->rules;
    json_t *members = as_members(characters, LIMIT_DEFINITIONS);
    members_each (name, members) {
        if (!is_id(name))
            fault(member(characters, name), "a character must be named by " ID_FORM);
        names_add(&rules->character_names, name);
        list_add(&rules->characters, (Character){.name = name});
    }
}

static ElementGrant as_element_grant(Value value) {
    Record record = record_open(value);
    ElementGrant grant = {.elements = element_set(as_elements(required(&record, "elements")))};
    grant.max_amount = as_number(optional(&record, "max_amount"), 1e-6, LIMIT_COORDINATE, 1);
    grant.max_duration_ms = as_time(optional(&record, "max_duration"), 1, 0);
    grant.range = as_number(optional(&record, "range"), 0, LIMIT_COORDINATE, LIMIT_NUMBER);
    grant.cooldown_ms = as_time(optional(&record, "cooldown"), 0, 0);
    grant.damage = as_ranged_formula(optional(&record, "damage"), SCOPE_RANDOM, 0, LIMIT_NUMBER);
    grant.relations = as_relations(optional(&record, "targets"), hostile_relations(value.compiler->rules));
    record_close(&record);
    return grant;
}

static Settings as_innate_elements(Value value) {
    json_t *members = as_members(value, LIMIT_ELEMENTS);
    Settings settings;
    span_allocate(value.compiler, &settings, json_object_size(members));
    Setting *setting = settings.items;
    members_each (name, members) {
        Value amount = member(value, name);
        setting->index = find_element(amount, name);
        setting++->value = as_number(amount, 1e-6, LIMIT_COORDINATE, 1);
    }
    return settings;
}

static Pick as_pick(Value value) {
    return as_choice(value, CHOICES("nearest", "weakest", "threat", "random", "weakest_ally", "dead_ally", "self"),
                     PICK_NEAREST);
}

static Bot as_bot(Value value, const Character *character) {
    Record record = record_open(value);
    Bot bot = {.think_ms = as_time(optional(&record, "think"), LIMIT_MIN_PERIOD_MS, value.json ? DEFAULT_THINK_MS : 0)};
    bot.approach = as_pick(optional(&record, "approach"));
    bot.keep_range = as_number(optional(&record, "keep_range"), 0, LIMIT_COORDINATE, LIMIT_NUMBER);
    Value priorities = required(&record, "priorities");
    span_allocate(value.compiler, &bot.priorities, item_count(priorities, LIMIT_SKILLS));
    for (size_t i = 0; i < bot.priorities.count; i++) {
        Record entry = record_open(item(priorities, i));
        Priority *priority = &bot.priorities.items[i];
        priority->skill = as_name(required(&entry, "skill"), &character->skill_names, "skill");
        Value target = optional(&entry, "target");
        priority->target = target.json ? as_pick(target) : bot.approach;
        priority->range = as_number(optional(&entry, "range"), 0, LIMIT_COORDINATE, LIMIT_NUMBER);
        priority->when = as_formula(optional(&entry, "when"), SCOPE_RANDOM);
        record_close(&entry);
    }
    record_close(&record);
    return bot;
}

static void read_character(Character *character, Record *record) {
    character->attributes = as_attribute_settings(optional(record, "attributes"));
    character->tags = as_granted_tags(optional(record, "tags"));
    character->blocked_by = as_tags(optional(record, "blocked_by"), TAG_QUERIED);
    character->interrupted_by = as_tags(optional(record, "interrupted_by"), TAG_QUERIED);
    character->rooted_by = as_tags(optional(record, "rooted_by"), TAG_QUERIED);
    character->immune_to = as_tags(optional(record, "immune_to"), TAG_QUERIED);
    character->innate = as_innate_elements(optional(record, "innate"));
    Value effects = optional(record, "effects");
    span_allocate(effects.compiler, &character->effects, item_count(effects, LIMIT_EFFECTS));
    for (size_t i = 0; i < character->effects.count; i++)
        character->effects.items[i] = as_effect(item(effects, i));
    character->applies = as_element_grant(optional(record, "applies"));
    character->triggers = as_triggers(optional(record, "triggers"), SCOPE_RANDOM);
    character->object = as_bool(optional(record, "object"), false);
    character->lifetime_ms = as_time(optional(record, "lifetime"), 1, NEVER);
    character->spawn_limit = as_integer(optional(record, "spawn_limit"), 1, LIMIT_SPAWNED, 0);
    read_skills(character, optional(record, "skills"));
    character->bot = as_bot(optional(record, "bot"), character);
}

void read_characters(Value characters) {
    list_each (character, &characters.compiler->rules->characters) {
        Record record = record_open(member(characters, character->name));
        read_character(character, &record);
        record_close(&record);
    }
}
