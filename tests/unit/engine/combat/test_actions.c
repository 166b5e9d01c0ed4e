/* Which action runs, and for whom: `pick`, `aimed` and `applier`. */
#include "support/rules_fixture.h"

#include "engine/core/state.h"

TEST(a_pick_is_even_among_those_whose_condition_holds) {
    g_autoptr(Fight) fight = rules_fixture(
        "'effects':{'Roll':{'on_apply':[{'pick':[{'cue':'A'},{'cue':'No','when':0},{'cue':'B'},{'cue':'B'}]},"
        "{'pick':{'cue':'No','when':0}}]}}");
    for (int i = 0; i < 600; i++)
        give(fight, "a", "Roll");
    assert_in_range(fight_count(fight, "{'cue':'A'}"), 160, 240);
    assert_events(fight, 600, "{'type':'cue'}");
    assert_events(fight, 0, "{'cue':'No'}");
}

TEST(an_action_on_its_source_still_reaches_whom_it_was_aimed_at) {
    g_autoptr(Fight) fight =
        rules_fixture("'triggers':{'on':'hit','do':{'on':'source','delay':1,'do':["
                      "{'set':'attack','to':'aimed.health + target.health'},{'set':'attack','to':5,'on':'aimed'}]}}");
    hit_with(fight, "Ice", 1, 10);
    fight_restore(fight, fight->battle->observer);
    fight_wait(fight, 1);
    assert_near(attribute_on(fight, "a", "attack"), 1990);
    assert_near(attribute_on(fight, "b", "attack"), 5);
}

/* When `b` is hit, its applier is healed and strikes the attacker, each 1 s later. */
static Fight *avenged() {
    Fight *fight = rules_fixture(
        "'scripts':{'avenge':[{'on':'applier','heal':7},{'by':'applier','hit':{'shape':{'type':'sphere','radius':1}}}]}"
        ","
        "'effects':{'Oath':{'duration':9,'triggers':{'on':'hit_taken','do':{'run':'avenge','delay':1}}}}");
    give(fight, "c", "Oath");
    return fight;
}

static void hurt_c(Fight *fight, double damage) {
    fight_do(fight, "{'type':'element','entity':'a','target':'c','element':'Ice','damage':%g}", damage);
}

TEST(an_effects_trigger_reaches_its_applier_across_a_save) {
    g_autoptr(Fight) fight = avenged();
    hurt_c(fight, 10);
    hit_with(fight, "Ice", 1, 10);
    fight_restore(fight, fight->battle->observer);
    fight_wait(fight, 1);
    assert_near(health_of(fight, "c"), 997);
    assert_events(fight, 1, "{'type':'damage','source':'c','target':'a','amount':100}");
}

TEST(an_action_on_the_applier_does_not_reach_its_next_life) {
    for (int dies_first = 0; dies_first <= 1; dies_first++) {
        g_autoptr(Fight) fight = avenged();
        if (!dies_first)
            hit_with(fight, "Ice", 1, 10);
        hurt_c(fight, 1000);
        fight_do(fight, "{'type':'revive','entity':'c','health':500}");
        if (dies_first)
            hit_with(fight, "Ice", 1, 10);
        fight_restore(fight, fight->battle->observer);
        fight_wait(fight, 1);
        assert_near(health_of(fight, "c"), 500);
        assert_near(health_of(fight, "a"), 900);
    }
}

TEST(only_an_effect_has_an_applier) {
    assert_fault("'triggers':{'on':'hit','do':{'heal':1,'on':'applier'}}",
                 "only the actions and triggers of an effect have an applier");
    assert_fault("'scripts':{'s':{'heal':1,'by':'applier'}},'characters':{'unit':{'skills':{'S':{'duration':0,'actions'"
                 ":{'run':'s'}}}}}",
                 "applier has no value wherever this script is run");
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pick_is_even_among_those_whose_condition_holds),
        cmocka_unit_test(an_action_on_its_source_still_reaches_whom_it_was_aimed_at),
        cmocka_unit_test(an_effects_trigger_reaches_its_applier_across_a_save),
        cmocka_unit_test(an_action_on_the_applier_does_not_reach_its_next_life),
        cmocka_unit_test(only_an_effect_has_an_applier),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
