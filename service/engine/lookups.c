/* Finds what a command names, and offers the nearest name where there is no such thing. */
#include "engine/engine.h"

bool refuse_unknown(Problem *problem, const char *field, const char *kind, const char *name, const Names *names) {
    Suggestion suggestion = {.wanted = name};
    names_offer(names, &suggestion);
    return refuse(problem, PROBLEM_UNKNOWN_NAME, "%s: unknown %s \"%s\"%s", field, kind, name,
                  suggestion_text(&suggestion));
}

bool find_entity(const Battle *battle, const char *field, const char *id, Entity **found, Problem *problem) {
    *found = id ? g_hash_table_lookup(battle->by_id, id) : NULL;
    if (!id || is_present(*found))
        return true;
    Suggestion suggestion = {.wanted = id};
    list_each (entity, &battle->entities)
        if (is_present(*entity))
            suggestion_offer(&suggestion, (*entity)->id);
    return refuse(problem, PROBLEM_UNKNOWN_NAME, "%s: unknown entity \"%s\"%s", field, id,
                  suggestion_text(&suggestion));
}

static bool is_of_kind(const Tag *tag, TagKind kind) {
    return kind == ELEMENT_TAG ? tag->element >= 0 : kind == ANY_TAG || tag->effect >= 0;
}

TagId find_tag(const Rules *rules, const char *field, const char *name, TagKind kind, Problem *problem) {
    static const char *const KINDS[] = {"tag", "element", "effect"};
    TagId tag = rules_find_tag(rules, name);
    if (tag && is_of_kind(&rules->tags.items[tag], kind))
        return tag;
    Suggestion suggestion = {.wanted = name};
    list_each (known, &rules->tags)
        if (*known->name && is_of_kind(known, kind))
            suggestion_offer(&suggestion, known->name);
    refuse(problem, PROBLEM_UNKNOWN_NAME, "%s: unknown %s \"%s\"%s", field, KINDS[kind], name,
           suggestion_text(&suggestion));
    return TAG_NONE;
}
