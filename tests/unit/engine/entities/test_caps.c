/* Attributes whose maximum is another: bounds apply once a step is complete, and a life starts full. */
#include "support/rules_fixture.h"

#define OF_B(attribute) attribute_on(fight, "b", attribute)
#define MANA "'attributes':{'max_mana':100,'mana':{'max':'max_mana'}},"
#define VIGOUR "'tags':'Vigour','modifiers':[{'attribute':'max_health','add':500},{'attribute':'max_mana','add':50}]"
/* Everyone starts with Belt, and S runs `actions`. */
#define BELTED(effects, attributes, actions)                                                                           \
    MANA "'effects':{'Belt':{'duration':9," VIGOUR "},'Sash':{'duration':9,'removes':'Vigour'," VIGOUR "}" effects     \
         "},'characters':{'unit':{'attributes':{'max_health':1000" attributes "},'effects':'Belt',"                    \
         "'skills':{'S':{'duration':0,'actions':[" actions "]}}}},'modes':{'m':{'respawn':1}}"

TEST(a_life_starts_full_with_its_starting_effects_counted) {
    g_autofree char *pack = fixture_pack(BELTED("", "", ""));
    g_autoptr(Fight) fight = fight_start(
        pack, "{'rules':'trial','mode':'m','entities':[{'id':'a','character':'unit'},{'id':'b','character':'unit'}]}");
    for (int life = 0; life < 2; life++) {
        assert_near(OF_B("health"), 1500);
        assert_near(OF_B("mana"), 150);
        hit_with(fight, "Fire", 1, 1500);
        fight_wait(fight, 1);
    }
    hit_with(fight, "Fire", 1, 1500);
    fight_do(fight, "{'type':'revive','entity':'b','health':1200}");
    assert_near(OF_B("health"), 1200);
    fight_add(fight, "late", "unit", "red", 0, false);
    assert_near(attribute_on(fight, "late", "health"), 1500);
}

TEST(a_revival_gives_its_share_of_the_maximum_with_starting_effects) {
    g_autoptr(Fight) fight = rules_fixture(
        BELTED("", "", "{'area':{'shape':{'type':'sphere','radius':20},'dead':true,'do':{'revive':0.5}}}"));
    hit_with(fight, "Fire", 1, 1500);
    assert_answer(press(fight, "a", "S", ""), "ok");
    assert_near(OF_B("health"), 750);
}

TEST(a_starting_value_is_kept_where_starting_effects_make_room) {
    g_autoptr(Fight) fight = rules_fixture(BELTED("", ",'health':1200,'mana':20", ""));
    assert_near(OF_B("health"), 1200);
    assert_near(OF_B("mana"), 20);
}

TEST(a_swap_in_one_step_costs_nothing) {
    g_autoptr(Fight) fight = rules_fixture(BELTED("", "", "{'remove':'Vigour'},{'apply':'Belt'}"));
    give(fight, "a", "Sash");
    assert_answer(press(fight, "b", "S", ""), "ok");
    assert_near(OF_B("health"), 1500);
    assert_near(OF_B("mana"), 150);
}

TEST(damage_within_the_step_still_counts) {
    g_autoptr(Fight) fight =
        rules_fixture(BELTED("", "", "{'remove':'Vigour'},{'change':'health','amount':-100},{'apply':'Belt'}"));
    assert_answer(press(fight, "b", "S", ""), "ok");
    assert_near(OF_B("health"), 1400);
}

TEST(what_an_earlier_step_cut_off_is_gone) {
    g_autoptr(Fight) fight = rules_fixture(BELTED("", "", ""));
    fight_do(fight, "{'type':'cleanse','target':'b','tag':'Belt'}");
    give(fight, "a", "Belt");
    assert_near(OF_B("health"), 1000);
}

TEST(an_instant_effect_is_bounded_after_all_its_modifiers) {
    g_autoptr(Fight) fight = rules_fixture(
        BELTED(",'Grow':{'modifiers':[{'attribute':'health','add':200},{'attribute':'max_health','add':200},"
               "{'attribute':'mana','multiply':2},{'attribute':'mana','add':-200}]}",
               "", ""));
    give(fight, "a", "Grow");
    assert_near(OF_B("health"), 1700);
    assert_near(OF_B("mana"), 100);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_life_starts_full_with_its_starting_effects_counted),
        cmocka_unit_test(a_revival_gives_its_share_of_the_maximum_with_starting_effects),
        cmocka_unit_test(a_starting_value_is_kept_where_starting_effects_make_room),
        cmocka_unit_test(a_swap_in_one_step_costs_nothing),
        cmocka_unit_test(damage_within_the_step_still_counts),
        cmocka_unit_test(what_an_earlier_step_cut_off_is_gone),
        cmocka_unit_test(an_instant_effect_is_bounded_after_all_its_modifiers),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
