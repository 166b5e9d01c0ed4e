/* A fight in a minimal pack, for testing one skill or setting at a time. */
#pragma once

#include "support/fight.h"

/* The pack has `members` (each followed by a comma), the effects Stun, Root, Slow and Giant, and the character `hero`
 * with `skills`, 1,000 health, 10 attack, 5 speed and a radius of 0.5. The hero `a`, of team red, stands at the origin
 * and faces +x. */
Fight *skill_fixture(const char *members, const char *skills);
/* Adds a hero. */
void add_hero(Fight *fight, const char *id, const char *team, double x, double y);
/* Adds a bot or a character of the pack's own. */
void fight_add(Fight *fight, const char *id, const char *character, const char *team, double x, bool bot);

/* As the entity's player. `more` is further members, each after a comma. Gives what fight_send does. */
const char *press(Fight *fight, const char *id, const char *skill, const char *more);
const char *walk(Fight *fight, const char *id, double x, double y, double z);
/* As the backend. */
void place(Fight *fight, const char *id, double x, double y);
void apply_effect_to(Fight *fight, const char *id, const char *effect);
/* With Element.Earth, which reacts with nothing. */
void strike(Fight *fight, const char *source, const char *target, double damage);

double health_of(Fight *fight, const char *id);
double coordinate_of(Fight *fight, const char *id, const char *axis);
/* The targets of the skill_hit events so far, in order, with a space between them. Good until the next call. */
const char *targets_hit(const Fight *fight);
