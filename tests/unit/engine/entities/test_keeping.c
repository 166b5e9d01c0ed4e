/* Attributes and effects that outlast death. */
#include "engine/core/state.h"
#include "support/rules_fixture.h"

#define OF_B(attribute) attribute_on(fight, "b", attribute)

static Fight *lane(const char *starting_effects) {
    g_autofree char *members = g_strdup_printf(
        "'attributes':{'gold':{'min':0,'keep':true},'flasks':{'default':2,'min':0}},'effects':{"
        "'Income':{'duration':'infinite','keep':true,'period':1,'on_tick':{'cue':'Coin'},"
        "'modifiers':[{'attribute':'gold','add':2},{'attribute':'attack','add':1}]},"
        "'Belt':{'duration':'infinite','keep':true,'stacking':{'limit':6},"
        "'modifiers':{'attribute':'max_health','add':200}},"
        "'Elixir':{'duration':2,'keep':true},'Haste':{'duration':60}},"
        "'triggers':[{'on':'death','do':{'change':'gold','amount':300,'when':'not allied'}},"
        "{'on':'before_effect_taken','match':'Haste','when':'source.gold > 999','cancel':true},"
        "{'on':'assist','do':{'change':'gold','amount':100,'on':'source'}}],"
        "'characters':{'unit':{'attributes':{'max_health':1000},'effects':[%s],"
        "'skills':{'Drink':{'duration':0,'cost':{'flasks':1},'actions':{'heal':400}}}}},'modes':{'m':{'respawn':3.5}}",
        starting_effects);
    g_autofree char *pack = fixture_pack(members);
    return fight_start(pack, "{'rules':'trial','mode':'m','entities':[{'id':'a','character':'unit'},"
                             "{'id':'b','character':'unit'},{'id':'c','character':'unit'}]}");
}

static void kill_b(Fight *fight) {
    hit_with(fight, "Fire", 1, 9999);
    fight_restore(fight, fight->battle->observer);
}

TEST(gold_and_items_stay_while_flasks_and_buffs_do_not) {
    g_autoptr(Fight) fight = lane("'Income'");
    give(fight, "b", "Belt");
    give(fight, "b", "Haste");
    assert_answer(press(fight, "b", "Drink", ""), "ok");
    fight_wait(fight, 1);
    kill_b(fight);
    assert_events(fight, 1, "{'type':'effect_removed'}");
    fight_wait(fight, 3);
    assert_near(OF_B("attack"), 1);
    assert_near(OF_B("flasks"), 1);
    fight_wait(fight, 0.5);
    assert_near(OF_B("gold"), 8);
    assert_near(OF_B("flasks"), 2);
    assert_near(OF_B("health"), 1200);
    assert_events(fight, 1, "{'cue':'Coin','target':'b'}");
}

TEST(the_dead_can_shop_and_their_effects_run_out) {
    g_autoptr(Fight) fight = lane("");
    give(fight, "b", "Elixir");
    kill_b(fight);
    give(fight, "b", "Belt");
    assert_answer(fight_send(fight, nullptr, "{'type':'effect','target':'b','effect':'Haste'}"), "dead");
    assert_near(OF_B("health"), 0);
    fight_wait(fight, 3.5);
    assert_events(fight, 1, "{'type':'effect_removed','effect':'Elixir','cause':'expired','time':2}");
    assert_near(OF_B("health"), 1200);
}

TEST(a_starting_effect_that_is_kept_is_applied_once) {
    g_autoptr(Fight) fight = lane("'Belt','Elixir','Haste'");
    kill_b(fight);
    fight_wait(fight, 3.5);
    assert_events(fight, 4, "{'type':'effect_applied','target':'b'}");
    assert_events(fight, 2, "{'type':'effect_applied','target':'b','effect':'Haste'}");
}

TEST(a_kill_and_an_assist_pay) {
    g_autoptr(Fight) fight = lane("");
    fight_do(fight, "{'type':'element','entity':'c','target':'b','element':'Fire','damage':1}");
    kill_b(fight);
    assert_near(attribute_on(fight, "a", "gold"), 300);
    assert_near(attribute_on(fight, "c", "gold"), 100);
}

TEST(a_bounty_reaches_a_dead_killer) {
    g_autoptr(Fight) fight = rules_fixture(
        "'attributes':{'gold':{'keep':true}},'triggers':{'on':'death','do':{'change':'gold','amount':300}},"
        "'effects':{'Doom':{'duration':1,'on_expire':{'hit':{'damage':9999}}}}");
    give(fight, "a", "Doom");
    fight_do(fight, "{'type':'element','entity':'b','target':'a','element':'Fire','damage':9999}");
    fight_wait(fight, 1);
    assert_near(attribute_on(fight, "a", "gold"), 300);
}

TEST(removal_takes_everything) {
    g_autoptr(Fight) fight = lane("'Belt','Income'");
    kill_b(fight);
    fight_do(fight, "{'type':'remove','entity':'b'}");
    assert_events(fight, 2, "{'type':'effect_removed','target':'b','cause':'removed'}");
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gold_and_items_stay_while_flasks_and_buffs_do_not),
        cmocka_unit_test(the_dead_can_shop_and_their_effects_run_out),
        cmocka_unit_test(a_starting_effect_that_is_kept_is_applied_once),
        cmocka_unit_test(a_kill_and_an_assist_pay),
        cmocka_unit_test(a_bounty_reaches_a_dead_killer),
        cmocka_unit_test(removal_takes_everything),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
