#include "rules/compiler/tags.h"

#include "rules/compiler/value.h"

static TagId intern_tag(PackValue place, const char *name) {
    Rules *rules = place.compiler->rules;
    TagId tag = rules_find_tag(rules, name);
    if (tag)
        return tag;
    const char *dot = strrchr(name, '.');
    TagId parent = dot ? intern_tag(place, compiler_format(place.compiler, "%.*s", (int)(dot - name), name)) : TAG_NONE;
    if (rules->tags.count >= LIMIT_TAGS) {
        report_fault(place, "the pack exceeds the limit of %d tags", LIMIT_TAGS);
        return TAG_NONE;
    }
    list_add(&rules->tags, (Tag){.name = name, .parent = parent, .element = -1, .effect = -1});
    return (TagId)names_add(&rules->tag_names, name);
}

void give_tag(Compiler *compiler, TagId tag, TagUse carriers) {
    for (; tag; tag = compiler->rules->tags.items[tag].parent)
        compiler->tag_carriers[tag] |= carriers;
}

TagId use_tag(PackValue place, const char *name, TagUse use) {
    Compiler *compiler = place.compiler;
    if (!name)
        return TAG_NONE;
    if (!is_tag(name)) {
        report_fault(place, "\"%s\" must be " TAG_FORM, name);
        return TAG_NONE;
    }
    TagId tag = intern_tag(place, name);
    if (!(use & TAG_TESTED))
        give_tag(compiler, tag, use);
    else if (tag)
        list_add(&compiler->tag_queries, (TagQuery){tag, place.place, use & TAG_OF_ANYTHING});
    return tag;
}

TagId as_tag(PackValue value, TagUse use) {
    return use_tag(value, as_text(value), use);
}

Tags as_tags(PackValue value, TagUse use) {
    Tags tags;
    span_allocate(value.compiler, &tags, value_item_count(value));
    for (size_t i = 0; i < tags.count; i++)
        tags.items[i] = as_tag(value_item(value, i), use);
    return tags;
}

/* Snapshots list an entity's granted tags, and the list has to fit one message. */
Tags as_granted_tags(PackValue value) {
    Compiler *compiler = value.compiler;
    Tags tags = as_tags(value, TAG_OF_ENTITY);
    list_each (tag, &tags) {
        Tag *granted = &compiler->rules->tags.items[*tag];
        if (granted->granted)
            continue;
        granted->granted = true;
        compiler->granted_tag_bytes += strlen(granted->name) + strlen("\"\",");
        if (compiler->granted_tag_bytes > LIMIT_GRANTED_TAG_BYTES)
            report_fault(value, "the names of granted tags exceed the limit of %d bytes", LIMIT_GRANTED_TAG_BYTES);
    }
    return tags;
}

/* Numbers the tags in depth-first order, so that each subtree is one range. A parent comes before its children in the
 * list. */
void order_tags(Rules *rules) {
    Tag *tags = rules->tags.items;
    unsigned taken[LIMIT_TAGS] = {};
    for (size_t tag = rules->tags.count - 1; tag > TAG_NONE; tag--)
        tags[tags[tag].parent].subtree_size += ++tags[tag].subtree_size;
    tags[TAG_NONE].subtree_size = 0;
    for (size_t tag = TAG_NONE + 1; tag < rules->tags.count; tag++) {
        TagId parent = tags[tag].parent;
        tags[tag].order = tags[parent].order + 1 + taken[parent];
        taken[parent] += tags[tag].subtree_size;
    }
}

/* The first of the carriers, in words. */
static const char *carrier_text(TagUse carriers) {
    static const char *const TEXTS[] = {
        "an entity",  "a hit",      "an effect", "a lasting effect", "a lasting effect's name",
        "an element", "a reaction", "a skill",   "a cooldown",       "a cue"};
    static_assert(TAG_OF_ANYTHING + 1 == 1 << G_N_ELEMENTS(TEXTS));
    return TEXTS[__builtin_ctz(carriers)];
}

/* A name that lacks only its parents, as Stunned does for State.Stunned, is the nearest of all. */
static void offer_tag(Suggestion *suggestion, const char *name) {
    size_t length = strlen(name), wanted = strlen(suggestion->wanted);
    if (length > wanted && name[length - wanted - 1] == '.' &&
        !g_ascii_strcasecmp(name + length - wanted, suggestion->wanted))
        *suggestion = (Suggestion){.wanted = suggestion->wanted, .nearest = name};
    else
        suggestion_offer(suggestion, name);
}

static void report_untestable(Compiler *compiler, const TagQuery *query) {
    const Rules *rules = compiler->rules;
    PackValue place = {compiler, nullptr, query->place};
    Suggestion suggestion = {.wanted = tag_name(rules, query->tag)};
    for (size_t tag = 1, count = compiler_suggestion_allowance(place, suggestion.wanted, rules->tags.count);
         tag < count; tag++)
        if (compiler->tag_carriers[tag] & query->carriers)
            offer_tag(&suggestion, rules->tags.items[tag].name);
    /* An effect's name or a reaction's is also a label of hits, which is not what its author has in mind. */
    TagUse carriers = compiler->tag_carriers[query->tag], besides_hits = carriers & ~TAG_OF_HIT;
    if (carriers)
        report_fault(place, "this tests %s, but the tag \"%s\" belongs to %s%s", carrier_text(query->carriers),
                     suggestion.wanted, carrier_text(besides_hits ? besides_hits : carriers),
                     suggestion_text(&suggestion));
    else
        report_fault(place, "nothing in the pack has the tag \"%s\"%s (if it comes from outside, list it in \"tags\")",
                     suggestion.wanted, suggestion_text(&suggestion));
}

void check_tag_queries(Compiler *compiler) {
    list_each (query, &compiler->tag_queries)
        if (!compiler->stored && !(compiler->tag_carriers[query->tag] & query->carriers))
            report_untestable(compiler, query);
}

static void report_unknown_element(PackValue place, const char *name) {
    const Rules *rules = place.compiler->rules;
    Suggestion suggestion = {.wanted = name};
    for (size_t i = 0, count = compiler_suggestion_allowance(place, name, rules->elements.count); i < count; i++)
        suggestion_offer(&suggestion, rules->tags.items[rules->elements.items[i].tag].name);
    report_fault(place, "unknown element \"%s\"%s", name, suggestion_text(&suggestion));
}

int find_element(PackValue place, const char *name) {
    const Rules *rules = place.compiler->rules;
    int element = name ? rules->tags.items[rules_find_tag(rules, name)].element : -1;
    if (name && element < 0)
        report_unknown_element(place, name);
    return element;
}

int as_element(PackValue value) {
    return find_element(value, as_text(value));
}

ElementSet find_elements_under(PackValue place, const char *name) {
    const Rules *rules = place.compiler->rules;
    ElementSet under = name ? rules->tags.items[rules_find_tag(rules, name)].elements : 0;
    if (name && !under)
        report_unknown_element(place, name);
    return under;
}

Indices as_elements(PackValue value) {
    const Rules *rules = value.compiler->rules;
    Indices found = {compiler_allocate(value.compiler, value.json ? rules->elements.count : 0, sizeof(int)), 0};
    ElementSet seen = 0;
    for (size_t i = 0, count = value_item_count(value); i < count; i++) {
        PackValue entry = value_item(value, i);
        ElementSet under = find_elements_under(entry, as_text(entry));
        for (int element = 0; element < (int)rules->elements.count; element++)
            if (under & ~seen & element_bit(element))
                found.items[found.count++] = element;
        seen |= under;
    }
    if (json_is_array(value.json) && json_array_size(value.json) == 0)
        report_fault(value, "must name an element");
    return found;
}

ElementSet element_set(Indices elements) {
    ElementSet set = 0;
    list_each (element, &elements)
        set |= element_bit(*element);
    return set;
}

int as_effect(PackValue value) {
    const Rules *rules = value.compiler->rules;
    const char *name = as_text(value);
    int effect = name ? rules->tags.items[rules_find_tag(rules, name)].effect : -1;
    if (name && effect < 0) {
        Suggestion suggestion = {.wanted = name};
        for (size_t i = 0, count = compiler_suggestion_allowance(value, name, rules->effects.count); i < count; i++)
            suggestion_offer(&suggestion, rules->tags.items[rules->effects.items[i].tag].name);
        report_fault(value, "unknown effect \"%s\"%s", name, suggestion_text(&suggestion));
    }
    return effect;
}
