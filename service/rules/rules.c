#include "rules/rules.h"

#include <stdarg.h>
#include <xxhash.h>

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
    list_free(&rules->skill_queries);
    list_free(&rules->actions);
    json_decref(rules->document);
    json_decref(rules->kept_json);
    g_ptr_array_unref(rules->allocations);
    g_free(rules);
}

TagId rules_find_tag(const Rules *rules, const char *name) {
    int found = names_find(&rules->tag_names, name);
    return found < 0 ? TAG_NONE : (TagId)found;
}

uint32_t counter_key(const char *tag) {
    return tag && *tag ? (uint32_t)XXH3_64bits(tag, strlen(tag)) : 0;
}

char *diagnostic_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    for (char *at = line; *at; at++)
        if (g_ascii_iscntrl(*at))
            *at = ' ';
    return g_utf8_make_valid(line, -1);
}

void diagnostics_free(Diagnostics *faults) {
    list_each (fault, faults)
        g_free(*fault);
    list_free(faults);
}
