/* Variables: numbers that the match and each team keep. */
#include "rules/sections/sections.h"

#include "rules/compiler/object.h"

static Variables as_variables(PackValue map) {
    json_t *members = as_map(map);
    Variables variables;
    span_allocate(map.compiler, &variables, json_object_size(members));
    Variable *variable = variables.items;
    members_each (name, members) {
        PackValue value = value_member(map, name);
        if (!is_identifier(name) || strlen(name) > LIMIT_ID_LENGTH)
            report_fault(value, "a variable must be named by up to %d letters, digits and underscores",
                         LIMIT_ID_LENGTH);
        variable->name = name;
        if (json_is_object(value.json)) {
            PackObject object = object_open(value);
            variable->initial = as_number(object_get(&object, &VARIABLE_KEYS.default_));
            variable->kept = as_bool(object_get(&object, &VARIABLE_KEYS.keep));
            object_close(&object);
        } else {
            value.spec = &VARIABLE_KEYS.default_;
            variable->initial = as_number(value);
        }
        variable++;
    }
    return variables;
}

void read_variables(PackValue value) {
    PackObject object = object_open(value);
    value.compiler->rules->match_variables = as_variables(object_get(&object, &VARIABLES_KEYS.match));
    value.compiler->rules->team_variables = as_variables(object_get(&object, &VARIABLES_KEYS.team));
    object_close(&object);
}

int variable_index(const Rules *rules, Holder holder, const char *name) {
    Variables variables = variables_of(rules, holder);
    list_each (variable, &variables)
        if (strcmp(variable->name, name) == 0)
            return (int)(variable - variables.items);
    return -1;
}

void variables_offer(PackValue place, Holder holder, Suggestion *suggestion) {
    Variables variables = variables_of(place.compiler->rules, holder);
    if (compiler_suggestion_allowance(place, suggestion->wanted, variables.count))
        list_each (variable, &variables)
            suggestion_offer(suggestion, variable->name);
}

int as_attribute_or_variable(PackValue value, Holder *holder) {
    const char *name = as_text(value);
    *holder = !name                              ? HOLDER_ENTITY
              : g_str_has_prefix(name, "match.") ? HOLDER_MATCH
              : g_str_has_prefix(name, "team.")  ? HOLDER_TEAM
                                                 : HOLDER_ENTITY;
    if (*holder == HOLDER_ENTITY)
        return find_attribute(value, name);
    Suggestion suggestion = {.wanted = strchr(name, '.') + 1};
    int index = variable_index(value.compiler->rules, *holder, suggestion.wanted);
    if (index < 0) {
        variables_offer(value, *holder, &suggestion);
        report_fault(value, "unknown variable \"%s\"%s", name, suggestion_text(&suggestion));
    }
    return index;
}
