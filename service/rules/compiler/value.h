/* Reads single values, lists and maps. Each reader reports a value of the wrong type or outside its key's range. For
 * such a value, and for one that is left out, it returns the key's default. */
#pragma once

#include "rules/compiler/compiler.h"
#include "rules/generated/keys.h"

/* Whether the value is there and `right_type` holds. `wanted` names the type, as in "a number". */
bool value_has_type(PackValue value, bool right_type, const char *wanted);

/* One key of an object, for use before the object is opened or beside it. It does not count as reading the key. */
PackValue value_peek(PackValue object, const KeySpec *key);
const char *member_place(PackValue object, const char *name);

/* A map is an object whose names the pack chooses. This gives it without its null members, or nullptr. */
json_t *as_map(PackValue map);
PackValue value_member(PackValue map, const char *name);
#define members_each(key, object)                                                                                      \
    for (const char *key = json_object_iter_key(json_object_iter(object)); key;                                        \
         key = json_object_iter_key(json_object_iter_next(object, json_object_key_to_iter(key))))

/* A lone value counts as a list of one. */
size_t value_item_count(PackValue list);
PackValue value_item(PackValue list, size_t index);

/* Every number may be written as a formula of constants. */
double as_number(PackValue value);
int as_integer(PackValue value);
/* Seconds in the pack, milliseconds here. */
int64_t as_time(PackValue value);
/* The same, not rounded, for what repeats. */
double as_exact_time(PackValue value);
bool as_bool(PackValue value);
const char *as_text(PackValue value);
/* The choice's constant in choices.h. */
int as_choice(PackValue value);

/* For a key whose absence means something that no default can state, such as "never", or depends on other keys. */
double as_number_or(PackValue value, double fallback);
int as_integer_or(PackValue value, int fallback);
int64_t as_time_or(PackValue value, int64_t fallback_ms);
int as_choice_or(PackValue value, int fallback);
/* For a key whose range depends on other keys. */
double as_number_within(PackValue value, double min, double max, double fallback);

/* The index of a name among those of one `kind`, such as "counter", or -1. */
int find_name(PackValue place, const char *name, const Names *names, const char *kind);
int as_name(PackValue value, const Names *names, const char *kind);
