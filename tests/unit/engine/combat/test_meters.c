/* Triggers on attributes and effects, through the mechanics of docs/effects.md. */
#include "engine/core/state.h"
#include "support/rules_fixture.h"

#define OF_B(attribute) attribute_on(fight, "b", attribute)

TEST(bleed_fills_drains_after_a_pause_and_bursts) {
    g_autoptr(Fight) fight = rules_fixture(
        "'attributes':{'bleed':{'min':0,'max':100}},'effects':{'Cut':{'on_apply':{'change':'bleed','amount':35}},"
        "'Clotting':{'duration':'infinite','while':'target.bleed > 0','first_tick':3,'period':0.5,"
        "'stacking':{'restart':true},'modifiers':{'attribute':'bleed','add':-10}}},"
        "'triggers':[{'on':'rise','attribute':'bleed','do':{'apply':'Clotting','on':'source'}},"
        "{'on':'rise','attribute':'bleed','to':100,'do':{'on':'source','by':'target','do':["
        "{'set':'bleed','to':0},{'hit':{'damage':'0.15 * target.max_health'}}]}}]");
    give(fight, "a", "Cut");
    fight_wait(fight, 2);
    give(fight, "a", "Cut");
    fight_restore(fight, fight->battle->observer);
    fight_wait(fight, 2.999);
    assert_near(OF_B("bleed"), 70);
    fight_wait(fight, 0.501);
    assert_near(OF_B("bleed"), 50);
    give(fight, "a", "Cut");
    give(fight, "a", "Cut");
    assert_events(fight, 1, "{'type':'damage','source':'a','target':'b','amount':150}");
    assert_near(OF_B("bleed"), 0);
    assert_int_equal(listed_on(fight, "b", "effects"), 0);
}

TEST(poise_refills_after_a_pause_and_breaks_once) {
    g_autoptr(Fight) fight = rules_fixture(
        "'attributes':{'max_poise':50,'poise':{'min':0,'max':'max_poise'}},"
        "'effects':{'Bash':{'modifiers':{'attribute':'poise','add':-30}},"
        "'Steadying':{'duration':'infinite','while':'target.poise < target.max_poise','first_tick':2,'period':0.25,"
        "'stacking':{'restart':true},'modifiers':{'attribute':'poise','add':5}},"
        "'Staggered':{'duration':1,'on_end':{'set':'poise','to':'target.max_poise'}}},"
        "'triggers':[{'on':'fall','attribute':'poise','do':{'apply':'Steadying','on':'source'}},"
        "{'on':'fall','attribute':'poise','to':0,'do':{'apply':'Staggered','on':'source'}}]");
    give(fight, "a", "Bash");
    fight_wait(fight, 2.25);
    assert_near(OF_B("poise"), 30);
    give(fight, "a", "Bash");
    give(fight, "a", "Bash");
    assert_events(fight, 1, "{'type':'effect_applied','effect':'Staggered'}");
    fight_wait(fight, 1);
    assert_near(OF_B("poise"), 50);
    assert_int_equal(listed_on(fight, "b", "effects"), 0);
}

TEST(held_modifiers_costs_and_health_rise_and_fall_by_an_amount) {
    g_autoptr(Fight) fight = rules_fixture(
        "'effects':{'Buff':{'duration':1,'modifiers':{'attribute':'attack','add':7}}},"
        "'characters':{'unit':{'attributes':{'max_health':1000},"
        "'skills':{'S':{'duration':0,'cost':{'health':9},'actions':{'heal':4}}}}},"
        "'triggers':{'for_each':[{'e':'rise','a':'attack'},{'e':'fall','a':'attack'},{'e':'rise','a':'health'},"
        "{'e':'fall','a':'health'}],'on':'{e}','attribute':'{a}','do':{'cue':'{e}.{a}','magnitude':'amount'}}");
    give(fight, "a", "Buff");
    assert_answer(press(fight, "b", "S", ""), "ok");
    fight_wait(fight, 1);
    hit_with(fight, "Fire", 1, 1000);
    assert_events(fight, 4, "{'type':'cue','source':'b','target':'b'}");
    assert_events(fight, 4, "{'type':'cue'}");
    assert_events(fight, 1, "{'cue':'rise.attack','magnitude':7,'time':0}");
    assert_events(fight, 1, "{'cue':'fall.attack','magnitude':7,'time':1}");
    assert_events(fight, 1, "{'cue':'fall.health','magnitude':9}");
    assert_events(fight, 1, "{'cue':'rise.health','magnitude':4}");
}

TEST(a_trigger_that_feeds_itself_is_cut_short) {
    g_autoptr(Fight) fight = rules_fixture(
        "'effects':{'E':{'duration':9,'stacking':{'limit':1000},'modifiers':{'attribute':'attack','add':1}}},"
        "'triggers':{'on':'rise','attribute':'attack','do':{'apply':'E'}}");
    give(fight, "a", "E");
    assert_events(fight, 1, "{'type':'rule_fault','cause':'chain_depth'}");
}

TEST(effects_are_given_gained_and_lost_by_any_of_their_tags) {
    g_autoptr(Fight) fight =
        rules_fixture("'effects':{'Stun':{'duration':1,'grants':'Control.Hard'},'Root':{'duration':2,'tags':'Control'},"
                      "'Other':{'duration':1}},'triggers':{'for_each':[{'e':'given'},{'e':'gained'},{'e':'lost'}],"
                      "'on':'effect_{e}','match':'Control','do':{'cue':'{e}'}}");
    give(fight, "a", "Stun");
    give(fight, "a", "Root");
    give(fight, "a", "Other");
    fight_wait(fight, 2);
    assert_events(fight, 2, "{'cue':'given','source':'a','target':'b'}");
    assert_events(fight, 2, "{'cue':'gained','source':'b','target':'a','time':0}");
    assert_events(fight, 2, "{'cue':'lost','source':'b','target':'a'}");
}

TEST(settings_that_cannot_work_are_faults) {
    assert_fault("'triggers':{'on':'rise','attribute':'atack','do':{'cue':'Q'}}", "unknown attribute");
    assert_fault("'triggers':{'on':'fall','do':{'cue':'Q'}}", "attribute");
    assert_fault("'effects':{'E':{'duration':1,'stacking':{'restart':true}}}", "needs the effect to have a period");
    assert_fault("'effects':{'E':{'keep':true}}", "keep: needs the effect to have a duration");
    assert_fault("'characters':{'unit':{'spawn_limit_per':'owner'}}", "needs a spawn_limit");
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bleed_fills_drains_after_a_pause_and_bursts),
        cmocka_unit_test(poise_refills_after_a_pause_and_breaks_once),
        cmocka_unit_test(held_modifiers_costs_and_health_rise_and_fall_by_an_amount),
        cmocka_unit_test(a_trigger_that_feeds_itself_is_cut_short),
        cmocka_unit_test(effects_are_given_gained_and_lost_by_any_of_their_tags),
        cmocka_unit_test(settings_that_cannot_work_are_faults),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
