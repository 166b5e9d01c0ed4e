/* The pack's tags, and the elements and effects that they name. */
#pragma once

#include "rules/compiler/compiler.h"

/* A TagUse names the carriers that a place gives a tag to. With TAG_TESTED it names those that the place looks at, and
 * it is a fault if none of them can have the tag. */
enum : TagUse {
    TAG_OF_ENTITY = 1 << 0,
    TAG_OF_HIT = 1 << 1,
    TAG_OF_EFFECT = 1 << 2, /* its name, its tags and what it grants */
    TAG_OF_LASTING_EFFECT = 1 << 3,
    TAG_OF_STACK = 1 << 4, /* the name of a lasting effect */
    TAG_OF_ELEMENT = 1 << 5,
    TAG_OF_REACTION = 1 << 6,
    TAG_OF_SKILL = 1 << 7,
    TAG_OF_COOLDOWN = 1 << 8,
    TAG_OF_CUE = 1 << 9,
    TAG_OF_ANYTHING = (1 << 10) - 1,
    TAG_OF_REMOVABLE = TAG_OF_LASTING_EFFECT | TAG_OF_ELEMENT,
    TAG_OF_RESISTIBLE = TAG_OF_HIT | TAG_OF_EFFECT,
    TAG_TESTED = 1 << 15,
};

/* Tags are numbered in the order of their first use, and saved battles hold those numbers. */
TagId use_tag(PackValue place, const char *name, TagUse use);
TagId as_tag(PackValue value, TagUse use);
Tags as_tags(PackValue value, TagUse use);
Tags as_granted_tags(PackValue value);
/* For a tag that has been read already. */
void give_tag(Compiler *compiler, TagId tag, TagUse carriers);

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
