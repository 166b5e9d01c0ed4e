/* Characters that extend another. */
#include "rules/sections/sections.h"

#include "rules/compiler/extends.h"
#include "rules/compiler/value.h"

/* These add to the parent's, since a kind of character seldom wants to lose what all of its kind have. */
static const KeySpec *const ADDED_LISTS[] = {&CHARACTER_KEYS.tags, &CHARACTER_KEYS.effects, &CHARACTER_KEYS.triggers};

static void append_items(json_t *array, json_t *list) {
    if (json_is_array(list))
        json_array_extend(array, list);
    else
        json_array_append(array, list);
}

static json_t *extended(PackValue child, json_t *parent) {
    json_t *result = compiler_keep(child.compiler, json_merged(parent, child.json));
    for (size_t i = 0; i < G_N_ELEMENTS(ADDED_LISTS); i++) {
        json_t *inherited = json_object_get(parent, ADDED_LISTS[i]->name),
               *own = value_peek(child, ADDED_LISTS[i]).json;
        if (!inherited || json_is_null(inherited) || !own)
            continue;
        json_t *both = json_array();
        append_items(both, inherited);
        append_items(both, own);
        json_object_set_new(result, ADDED_LISTS[i]->name, both);
    }
    return result;
}

PackValue character_with_ancestors(PackValue characters, const char *name) {
    PackValue line[LIMIT_ANCESTORS + 1] = {value_member(characters, name)};
    const Names *names = &characters.compiler->rules->character_names;
    size_t count = 1;
    for (; json_is_object(line[count - 1].json); count++) {
        PackValue extends = value_peek(line[count - 1], &CHARACTER_KEYS.extends);
        const char *parent = json_string_value(extends.json);
        /* An ancestor's own bad name is reported when that one is read. */
        if ((count == 1 ? as_name(extends, names, "character") : parent ? names_find(names, parent) : -1) < 0)
            break;
        if (strcmp(parent, name) == 0 || count > LIMIT_ANCESTORS) {
            report_fault(value_peek(line[0], &CHARACTER_KEYS.extends),
                         "a character cannot extend itself, or have more than %d ancestors", LIMIT_ANCESTORS);
            return line[0];
        }
        line[count] = value_member(characters, parent);
        characters.compiler->rules->characters.items[names_find(names, parent)].extended = true;
    }
    json_t *result = line[--count].json;
    while (count-- > 0 && compiler_count_work(line[0], 1))
        result = extended(line[count], result);
    line[0].json = result;
    return line[0];
}
