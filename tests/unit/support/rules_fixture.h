/* Helpers for testing a few rules of a pack. In every text here, ' stands for ". */
#pragma once

#include "support/skill_fixture.h"

/* `members` are a pack's. Unless they extend one or say otherwise, it has the elements Fire, Fire.Blue, Water and Ice,
 * which last 10 s, and a character `unit` with 1,000 health and 100 attack. The caller frees the text. */
char *fixture_pack(const char *members);
/* A fight of three of `character`: `a` in one team at the origin, and `b` and `c` in another at x = 10 and 12. */
Fight *rules_fixture_of(const char *character, const char *members);
#define rules_fixture(members) rules_fixture_of("unit", members)
#define gauge_fixture(members) rules_fixture_of("subject", "'extends':'gauge'" members)

/* Every fault of `fixture_pack(members)`, a line each, or "". The caller frees it. */
char *fixture_faults(const char *members);
/* One of the faults holds `wanted`. */
void assert_fault(const char *members, const char *wanted);

/* `count` items between `before` and `after`, each its number between `head` and `tail`. The caller frees it. */
char *repeated(const char *before, const char *head, const char *tail, int count, const char *after);

/* `a` hits `b`. Gives the damage, or 0 if there was none. */
double hit_with(Fight *fight, const char *element, double amount, double damage);
/* `source` applies an effect to `b`. */
void give(Fight *fight, const char *source, const char *effect);

/* These read a snapshot. */
double gauge_on(Fight *fight, const char *id, const char *element);
double attribute_on(Fight *fight, const char *id, const char *attribute);
size_t listed_on(Fight *fight, const char *id, const char *list);
