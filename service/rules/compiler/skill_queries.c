#include "rules/compiler/skill_queries.h"

#include "rules/compiler/value.h"

int use_skill_query(PackValue place, const char *name) {
    Rules *rules = place.compiler->rules;
    list_add(&rules->skill_queries, (SkillQuery){name, place.place});
    return (int)rules->skill_queries.count - 1;
}

Indices as_skill_queries(PackValue list) {
    Indices queries;
    span_allocate(list.compiler, &queries, value_item_count(list));
    for (size_t i = 0; i < queries.count; i++) {
        PackValue item = value_item(list, i);
        queries.items[i] = use_skill_query(item, as_text(item));
    }
    if (json_is_array(list.json) && json_array_size(list.json) == 0)
        report_fault(list, "must name a skill or a tag");
    return queries;
}

static void add_once(Names *names, const char *name) {
    if (names_find(names, name) < 0)
        names_add(names, name);
}

static void add_with_parents(Names *names, const Rules *rules, TagId tag) {
    for (; tag; tag = rules->tags.items[tag].parent)
        add_once(names, tag_name(rules, tag));
}

void resolve_skill_queries(Compiler *compiler) {
    Rules *rules = compiler->rules;
    if (rules->skill_queries.count == 0)
        return;
    Names known = {};
    list_each (character, &rules->characters) {
        list_each (skill, &character->skills) {
            add_once(&known, skill->name);
            add_with_parents(&known, rules, skill->cooldown_tag);
            list_each (tag, &skill->tags)
                add_with_parents(&known, rules, *tag);
        }
    }
    list_each (query, &rules->skill_queries) {
        if (!query->name)
            continue;
        query->tag = rules_find_tag(rules, query->name);
        /* Tags ignore case, and skills' names do not. */
        if (!query->tag || names_find(&known, tag_name(rules, query->tag)) < 0)
            find_name((PackValue){compiler, nullptr, query->place}, query->name, &known, "skill or skill's tag");
    }
    names_free(&known);
}
