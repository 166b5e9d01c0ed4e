/* The pack's tags, and the elements and effects that they name. */
#pragma once

#include "rules/compiler/compiler.h"

typedef enum {
    TAG_PROVIDED, /* something in the pack has it or grants it */
    TAG_QUERIED,  /* tested for: a fault only if it looks like a misspelling of a provided tag */
    TAG_REQUIRED, /* tested for: a fault unless it is provided */
} TagUse;

/* Tags are numbered in the order of their first use, and saved battles hold those numbers. */
TagId use_tag(PackValue place, const char *name, TagUse use);
TagId as_tag(PackValue value, TagUse use);
Tags as_tags(PackValue value, TagUse use);
Tags as_granted_tags(PackValue value);

/* Both run once the whole pack has been read. */
void check_tag_queries(Compiler *compiler);
void order_tags(Rules *rules);

/* Each gives an index, or -1. */
int find_element(PackValue place, const char *name);
int as_element(PackValue value);
int as_effect(PackValue value);

/* The elements that have this tag or one below it. It is a fault if there are none. */
ElementSet find_elements_under(PackValue place, const char *name);
/* The elements under each tag of a list, in order. */
Indices as_elements(PackValue value);
ElementSet element_set(Indices elements);
