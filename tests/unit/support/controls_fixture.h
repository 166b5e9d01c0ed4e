/* A fight in a pack that has just the effects and skills of one test. */
#pragma once

#include "engine/entities/entity.h"
#include "support/rules_fixture.h"

#define ON_TARGET "'shape':{'type':'target'}"
#define AT_B ",'target':'b'"

/* The heroes `a`, red and at the origin, and `b`, blue and at x = 3, have 1,000 health, 100 attack, 20 mana and 5
 * speed. `more` is further members of their character, each followed by a comma. */
static inline Fight *duel(const char *effects, const char *more, const char *skills) {
    g_autofree char *pack =
        g_strdup_printf("{'name':'p','input_buffer':0.2,'elements':[{'tag':'Element.Earth'}],'attributes':{'mana':20},"
                        "'effects':{'Stun':{'duration':1}%s%s},'characters':{'hero':{%s"
                        " 'attributes':{'max_health':1000,'attack':100,'speed':5,'radius':0.5},"
                        " 'blocked_by':'Stun','interrupted_by':'Stun','skills':{%s}}}}",
                        *effects ? "," : "", effects, more, skills);
    return fight_start(pack, "{'rules':'p','seed':1,'clock':'manual','entities':["
                             "{'id':'a','character':'hero','team':'red'},"
                             "{'id':'b','character':'hero','team':'blue','position':{'x':3}}]}");
}

#define assert_press(fight, id, skill, more, answer) assert_answer(press(fight, id, skill, more), answer)

static inline void save_and_restore(Fight *fight) {
    fight_restore(fight, fight->battle->observer);
}

/* `skills` are those of a character in a pack that has the effects Open and Instant. */
static inline void assert_skill_fault(const char *skills, const char *wanted) {
    g_autofree char *members =
        g_strdup_printf("'effects':{'Open':{'duration':1},'Instant':{}},'characters':{'unit':{'skills':{%s}}}", skills);
    assert_fault(members, wanted);
}
