#include "engine/entities/tags.h"

#include "engine/core/budget.h"
#include "engine/entities/entity.h"

void entity_count_tag(const Battle *battle, Entity *entity, TagId tag, int change) {
    for (; tag; tag = battle->rules->tags.items[tag].parent)
        entity->tag_counts[tag] += (uint32_t)change;
}

void entity_count_tags(const Battle *battle, Entity *entity, Tags tags, int change) {
    list_each (tag, &tags)
        entity_count_tag(battle, entity, *tag, change);
}

TagId entity_matching_tag(const Entity *entity, Tags queries) {
    list_each (query, &queries)
        if (entity->tag_counts[*query] > 0)
            return *query;
    return TAG_NONE;
}

TagId entity_missing_tag(const Entity *entity, Tags queries) {
    list_each (query, &queries)
        if (entity->tag_counts[*query] == 0)
            return *query;
    return TAG_NONE;
}

static bool any_matches(const Rules *rules, Tags tags, TagId query) {
    for (size_t i = 0; i < tags.count && tags.items[i]; i++)
        if (tag_matches(rules, tags.items[i], query))
            return true;
    return false;
}

bool hit_has_tag(Battle *battle, const Context *context, TagId query) {
    const Rules *rules = battle->rules;
    if (context->skill >= 0)
        budget_charge(battle, context_skill(battle, context)->tags.count * OPERATIONS_PER_ITEM);
    return query == TAG_HIT || tag_matches(rules, context->label, query) ||
           (context->element >= 0 && (rules->tags.items[query].elements & element_bit(context->element))) ||
           any_matches(rules, (Tags){(TagId *)context->tags, LIMIT_HIT_TAGS}, query) ||
           (context->skill >= 0 && any_matches(rules, context_skill(battle, context)->tags, query));
}
