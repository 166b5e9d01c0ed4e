#include "engine/commands/lookups.h"

#include "engine/entities/entity.h"

/* The most character comparisons spent on one suggestion. A player can cause any number of refusals, and comparing a
 * name with every id of a large match would cost as much as ten thousand commands. */
constexpr int SUGGESTION_BUDGET = 50000;

typedef struct {
    Suggestion suggestion;
    size_t compared;
} NameSearch;

static void offer(NameSearch *search, const char *candidate) {
    search->compared += strlen(search->suggestion.wanted) * strlen(candidate);
    if (search->compared <= SUGGESTION_BUDGET)
        suggestion_offer(&search->suggestion, candidate);
}

static bool refuse_search(Problem *problem, const char *field, const char *kind, NameSearch *search) {
    return refuse(problem, PROBLEM_UNKNOWN_NAME, "%s: unknown %s \"%s\"%s", field, kind, search->suggestion.wanted,
                  search->compared <= SUGGESTION_BUDGET ? suggestion_text(&search->suggestion) : "");
}

bool lookup_refuse_unknown(Problem *problem, const char *field, const char *kind, const char *name,
                           const Names *names) {
    NameSearch search = {.suggestion.wanted = name};
    list_each (known, &names->list)
        offer(&search, *known);
    return refuse_search(problem, field, kind, &search);
}

bool lookup_entity(const Battle *battle, const char *field, const char *id, Entity **found, Problem *problem) {
    *found = id ? g_hash_table_lookup(battle->by_id, id) : nullptr;
    if (!id || entity_is_present(*found))
        return true;
    NameSearch search = {.suggestion.wanted = id};
    list_each (entity, &battle->entities)
        if (entity_is_present(*entity))
            offer(&search, (*entity)->id);
    return refuse_search(problem, field, "entity", &search);
}

static bool is_of_kind(const Tag *tag, TagKind kind) {
    return kind == ELEMENT_TAG ? tag->element >= 0 : kind == ANY_TAG || tag->effect >= 0;
}

TagId lookup_tag(const Rules *rules, const char *field, const char *name, TagKind kind, Problem *problem) {
    static const char *const KINDS[] = {"tag", "element", "effect"};
    TagId tag = rules_find_tag(rules, name);
    if (tag && is_of_kind(&rules->tags.items[tag], kind))
        return tag;
    NameSearch search = {.suggestion.wanted = name};
    list_each (known, &rules->tags)
        if (*known->name && is_of_kind(known, kind))
            offer(&search, known->name);
    refuse_search(problem, field, KINDS[kind], &search);
    return TAG_NONE;
}
