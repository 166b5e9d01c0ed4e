/* Triggers that cancel or rescale a hit, a heal, an effect or a death, as the mechanics that they exist for. */
#include "support/rules_fixture.h"

#include "engine/core/state.h"

#define EFFECT(name, triggers) "'" name "':{'duration':60,'triggers':" triggers "}"
#define INSTANT(name, actions) "'" name "':{'on_apply':" actions "}"
#define STRIKE "{'hit':{'damage':100}}"

TEST(a_block_lessens_a_hit_and_costs_stamina) {
    g_autoptr(Fight) fight = rules_fixture("'attributes':{'stamina':50},'effects':{" EFFECT(
        "Guard", "{'on':'before_hit_taken','when':'source.stamina > 0','multiply':0.2,"
                 "'do':{'change':'stamina','amount':'-prevented / 2','on':'source'}}") "}");
    give(fight, "b", "Guard");
    assert_near(hit_with(fight, "Fire", 1, 100), 20);
    assert_near(attribute_on(fight, "b", "stamina"), 10);
    assert_near(hit_with(fight, "Fire", 1, 100), 20);
    assert_near(hit_with(fight, "Fire", 1, 100), 100);
}

TEST(a_parry_cancels_all_of_a_hit_before_a_block_is_paid_for) {
    g_autoptr(Fight) fight =
        rules_fixture("'triggers':{'on':'before_hit_taken','multiply':0.5,'do':{'cue':'Blocked'}},"
                      "'effects':{'Stagger':{'duration':1},'Bleed':{'duration':1},"
                      "'Parry':{'duration':0.2,'triggers':{'on':'before_hit_taken','match':'Melee','cancel':true,"
                      "'do':{'apply':'Stagger'}}}," INSTANT(
                          "Slash", "{'hit':{'damage':100,'element':'Fire','tags':'Melee','effect':'Bleed'}}") "}");
    give(fight, "b", "Parry");
    give(fight, "a", "Slash");
    assert_events(fight, 1, "{'type':'immune','source':'a','target':'b'}");
    assert_events(fight, 1, "{'type':'effect_applied','effect':'Stagger','source':'b','target':'a'}");
    assert_events(fight, 0, "{'effect':'Bleed'}");
    assert_events(fight, 0, "{'cue':'Blocked'}");
    assert_near(gauge_on(fight, "b", "Fire"), 0);
    assert_near(hit_with(fight, "Water", 1, 100), 50);
    fight_wait(fight, 0.2);
    give(fight, "a", "Slash");
    assert_near(health_of(fight, "b"), 900);
}

TEST(the_attackers_triggers_rescale_first) {
    g_autoptr(Fight) fight = rules_fixture("'triggers':[{'on':'before_hit_taken','add':-30},"
                                           "{'on':'before_hit','when':'incoming >= 100','multiply':2,'add':5}]");
    assert_near(hit_with(fight, "Fire", 1, 100), 175);
    assert_near(hit_with(fight, "Fire", 1, 20), 0);
    assert_near(health_of(fight, "b"), 825);
}

TEST(a_spell_shield_stops_one_of_two_hits_in_a_chain) {
    g_autoptr(Fight) fight = rules_fixture("'effects':{" INSTANT("Twice", "[" STRIKE "," STRIKE "]") "," EFFECT(
        "Veil", "{'on':'before_hit_taken','cancel':true,'do':{'remove':'Veil','on':'source'}}") "}");
    give(fight, "b", "Veil");
    give(fight, "a", "Twice");
    assert_near(health_of(fight, "b"), 900);
}

TEST(armour_takes_damage_and_blocks_statuses_until_a_hit_breaks_it) {
    g_autoptr(Fight) fight = rules_fixture(
        "'attributes':{'armour':150},'triggers':["
        "{'on':'before_hit_taken','add':'-source.armour','do':{'change':'armour','amount':'-prevented','on':'source'}},"
        "{'on':'before_effect_taken','match':'Control','when':'source.armour > 0','cancel':true}],"
        "'effects':{'Down':{'duration':1,'tags':'Control'}," INSTANT("Ram",
                                                                     "{'hit':{'damage':100,'effect':'Down'}}") "}");
    give(fight, "a", "Ram");
    assert_events(fight, 1, "{'type':'immune','effect':'Down'}");
    assert_near(health_of(fight, "b"), 1000);
    give(fight, "a", "Ram");
    assert_events(fight, 1, "{'type':'effect_applied','effect':'Down'}");
    assert_near(health_of(fight, "b"), 950);
}

TEST(anti_heal_lessens_every_kind_of_heal) {
    g_autoptr(Fight) fight = rules_fixture(
        "'effects':{'Regen':{'duration':1,'period':1,'tags':'Slow','modifiers':{'attribute':'health','add':100}}"
        "," INSTANT("Mend", "{'heal':100}") "," EFFECT(
            "Wound",
            "[{'on':'before_heal_taken','multiply':0.6},"
            "{'on':'before_heal_taken','match':'Slow','add':-10}]") "," EFFECT("Curse", "{'on':'before_heal_taken','"
                                                                                        "cancel':true}") "}");
    hit_with(fight, "Fire", 1, 500);
    give(fight, "a", "Wound");
    give(fight, "c", "Mend");
    give(fight, "c", "Regen");
    fight_wait(fight, 1);
    assert_near(health_of(fight, "b"), 610);
    give(fight, "a", "Curse");
    give(fight, "c", "Mend");
    assert_near(health_of(fight, "b"), 610);
}

TEST(tenacity_shortens_control_and_a_healer_strengthens_shields) {
    g_autoptr(Fight) fight =
        rules_fixture("'attributes':{'tenacity':0.25},'triggers':["
                      "{'on':'before_effect_taken','match':'Stunned','multiply':'1 - source.tenacity'},"
                      "{'on':'before_effect','match':'Ward','of':'magnitude','multiply':1.5}],"
                      "'effects':{'Stun':{'duration':2,'grants':'Stunned'},"
                      "'Ward':{'duration':2,'magnitude':100,'shield':'effect.magnitude'}}");
    give(fight, "a", "Stun");
    give(fight, "c", "Ward");
    assert_events(fight, 1, "{'type':'effect_applied','effect':'Stun','duration':1.5}");
    assert_events(fight, 1, "{'type':'effect_applied','effect':'Ward','duration':2,'shield':150}");
}

TEST(a_death_ward_works_once) {
    g_autoptr(Fight) fight =
        rules_fixture("'triggers':[{'on':'kill','do':{'cue':'Kill'}}],'effects':{'Doom':{'modifiers':{'attribute':'"
                      "health','add':-5000}}"
                      "," EFFECT("Ward", "{'on':'before_death','cancel':true,"
                                         "'do':[{'remove':'Ward','on':'source'},{'heal':299,'on':'source'}]}") "}");
    give(fight, "b", "Ward");
    hit_with(fight, "Fire", 1, 5000);
    assert_events(fight, 1, "{'type':'damage','health':1}");
    assert_near(health_of(fight, "b"), 300);
    give(fight, "b", "Ward");
    give(fight, "a", "Doom");
    assert_events(fight, 0, "{'type':'died'}");
    assert_events(fight, 0, "{'cue':'Kill'}");
    give(fight, "a", "Doom");
    assert_events(fight, 1, "{'type':'died'}");
}

TEST(lifesteal_counts_neither_shields_nor_overkill) {
    g_autoptr(Fight) fight =
        rules_fixture("'triggers':{'on':'hit','do':{'cue':'Steal','magnitude':'hit.lost','delay':1}},"
                      "'effects':{'Ward':{'duration':9,'shield':30}," INSTANT(
                          "Bite", "{'hit':{'damage':100,'do':{'cue':'Bite','magnitude':'hit.lost'}}}") "}");
    give(fight, "b", "Ward");
    give(fight, "a", "Bite");
    hit_with(fight, "Fire", 1, 5000);
    fight_restore(fight, fight->battle->observer);
    fight_wait(fight, 1);
    assert_events(fight, 1, "{'cue':'Bite','magnitude':70}");
    assert_events(fight, 1, "{'cue':'Steal','magnitude':70}");
    assert_events(fight, 1, "{'cue':'Steal','magnitude':930}");
}

TEST(a_trigger_does_not_set_itself_off_and_its_hits_wait) {
    g_autoptr(Fight) fight = rules_fixture("'effects':{" INSTANT("Mend", "{'heal':10}") "," EFFECT(
        "Echo", "[{'on':'before_heal_taken','do':{'heal':1,'on':'source'}},"
                "{'on':'before_hit_taken','do':{'hit':{'damage':5000}}}]") "}");
    give(fight, "b", "Echo");
    hit_with(fight, "Fire", 1, 100);
    assert_events(fight, 1, "{'type':'died','target':'a'}");
    give(fight, "c", "Mend");
    assert_near(health_of(fight, "b"), 911);
    assert_events(fight, 0, "{'type':'rule_fault'}");
}

TEST(reflecting_back_and_forth_is_bounded) {
    g_autoptr(Fight) fight = rules_fixture("'triggers':{'on':'before_hit_taken','cancel':true,'do':" STRIKE "}");
    hit_with(fight, "Fire", 1, 100);
    assert_events(fight, 1, "{'type':'rule_fault','cause':'chain_depth'}");
}

TEST(what_cannot_intercept_is_refused) {
    assert_fault("'triggers':{'on':'hit','cancel':true}", "cancel: needs an event that begins with before_");
    assert_fault("'triggers':{'on':'before_hit'}", "'do' is missing");
    assert_fault("'triggers':{'on':'before_hit','cancel':true,'add':1}", "add: cannot go with cancel");
    assert_fault("'triggers':{'on':'before_death','do':{'heal':1}}", "needs 'cancel'");
    assert_fault("'triggers':{'on':'before_hit','add':1,'of':'magnitude'}", "of: needs");
    assert_fault("'triggers':{'on':'before_hit','cancel':true,'when':'hit.damage > 9'}", "hit.damage can only be used");
    assert_fault("'triggers':{'on':'before_hit','add':'prevented'}", "prevented can only be used");
    assert_fault("'triggers':{'on':'hit','when':'hit.lost','do':[]}", "hit.lost can only be used");
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_block_lessens_a_hit_and_costs_stamina),
        cmocka_unit_test(a_parry_cancels_all_of_a_hit_before_a_block_is_paid_for),
        cmocka_unit_test(the_attackers_triggers_rescale_first),
        cmocka_unit_test(a_spell_shield_stops_one_of_two_hits_in_a_chain),
        cmocka_unit_test(armour_takes_damage_and_blocks_statuses_until_a_hit_breaks_it),
        cmocka_unit_test(anti_heal_lessens_every_kind_of_heal),
        cmocka_unit_test(tenacity_shortens_control_and_a_healer_strengthens_shields),
        cmocka_unit_test(a_death_ward_works_once),
        cmocka_unit_test(lifesteal_counts_neither_shields_nor_overkill),
        cmocka_unit_test(a_trigger_does_not_set_itself_off_and_its_hits_wait),
        cmocka_unit_test(reflecting_back_and_forth_is_bounded),
        cmocka_unit_test(what_cannot_intercept_is_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
