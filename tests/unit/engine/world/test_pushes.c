/* Which way a push goes, and how far `distance` is. */
#include "support/skill_fixture.h"

#define AT_POINT "'shape':{'type':'sphere','radius':4,'around':'point'}"
#define BOLT "'shape':{'type':'sphere','radius':2},'projectile':{'speed':20,'range':20}"

/* The caster is at the origin and aims at (10, 0). */
TEST(a_push_goes_the_way_of_what_struck) {
    static const struct {
        const char *hit;
        double from[2], to[2];
    } CASES[] = {{AT_POINT ",'do':{'push':3}", {8, 0}, {5, 0}},
                 {AT_POINT ",'telegraph':{'duration':1},'do':{'push':3,'delay':0.1}", {10, 1}, {10, 4}},
                 {AT_POINT ",'zone':{'duration':1,'every':1},'do':{'push':3}", {8, 0}, {5, 0}},
                 {AT_POINT ",'do':{'push':3}", {10, 0}, {13, 0}},
                 {AT_POINT ",'do':{'push':-3}", {8, 0}, {5, 0}},
                 {BOLT ",'do':{'push':3}", {4, 2}, {7, 2}},
                 {BOLT ",'do':{'area':{'shape':{'type':'sphere','radius':1},'do':{'push':3}}}", {4, 2}, {7, 2}},
                 {"'shape':{'type':'sphere','radius':3,'offset':{'x':3}},'do':{'push':3}", {1, 0}, {4, 0}}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *skill = g_strdup_printf("'S':{'duration':0,'hits':{%s}}", CASES[i].hit);
        g_autoptr(Fight) fight = skill_fixture("", skill);
        add_hero(fight, "b", "blue", CASES[i].from[0], CASES[i].from[1]);
        assert_answer(press(fight, "a", "S", ",'point':{'x':10}"), "ok");
        fight_wait(fight, 2);
        assert_near(coordinate_of(fight, "b", "x"), CASES[i].to[0]);
        assert_near(coordinate_of(fight, "b", "y"), CASES[i].to[1]);
    }
}

TEST(distance_is_to_what_the_skill_was_aimed_at) {
    g_autoptr(Fight) fight =
        skill_fixture("'formulas':{'gap':'distance'},", "'S':{'duration':0,'range':10,'actions':{'dash':'gap'}}");
    add_hero(fight, "b", "blue", 4, 6);
    assert_answer(press(fight, "a", "S", ",'point':{'y':11}"), "out_of_range");
    assert_answer(press(fight, "a", "S", ",'point':{'y':6}"), "ok");
    assert_near(coordinate_of(fight, "a", "y"), 6);
    assert_answer(press(fight, "a", "S", ",'target':'b'"), "ok");
    assert_near(coordinate_of(fight, "a", "x"), 4);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_push_goes_the_way_of_what_struck),
        cmocka_unit_test(distance_is_to_what_the_skill_was_aimed_at),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
