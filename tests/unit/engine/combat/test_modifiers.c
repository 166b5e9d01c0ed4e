/* What modifiers read, when they count, and how they follow their inputs. */
#include "engine/core/state.h"
#include "support/rules_fixture.h"

#define OF_B(attribute) attribute_on(fight, "b", attribute)
#define FOLLOWS(name, attribute, formula)                                                                              \
    "'" name "':{'duration':9,'modifiers':{'attribute':'" attribute "','add':'" formula "','follow':true}},"
#define TRAIN "'Train':{'modifiers':{'attribute':'attack','add':100}}"

TEST(an_effect_reads_source_and_target_without_any_application_of_itself) {
    static const char *const RALLIES[] = {
        "'modifiers':{'attribute':'attack','add':'0.5 * source.attack'}",
        "'modifiers':{'attribute':'attack','add':'0.5 * target.attack'}",
        "'modifiers':{'attribute':'attack','add':'0.5 * owner.attack','follow':true}",
        "'magnitude':'0.5 * source.attack','modifiers':{'attribute':'attack','add':'effect.magnitude'}"};
    for (size_t i = 0; i < G_N_ELEMENTS(RALLIES); i++) {
        g_autofree char *pack = g_strdup_printf("'effects':{'Rally':{'duration':9,%s}}", RALLIES[i]);
        g_autoptr(Fight) fight = rules_fixture(pack);
        for (int times = 0; times < 3; times++)
            give(fight, "b", "Rally");
        fight_do(fight, "{'type':'effect','entity':'b','target':'c','effect':'Rally'}");
        assert_near(OF_B("attack"), 150);
        assert_near(attribute_on(fight, "c", "attack"), 150);
    }
}

TEST(separate_applications_do_not_read_each_other_but_do_read_other_effects) {
    g_autoptr(Fight) fight = rules_fixture(
        "'effects':{'Ring':{'duration':9,'modifiers':{'attribute':'attack','add':100}},"
        "'Cry':{'on_apply':{'apply':'Rally','magnitude':'target.attack / 2'}},"
        "'Rally':{'duration':9,'stacking':{'by':'none'},'modifiers':{'attribute':'attack','add':'effect.magnitude'}}}");
    give(fight, "a", "Ring");
    give(fight, "a", "Cry");
    give(fight, "a", "Cry");
    assert_near(OF_B("attack"), 400);
}

TEST(a_periodic_effect_holds_its_factors_unless_they_ask_to_run_each_tick) {
    g_autoptr(Fight) fight = rules_fixture(
        "'attributes':{'w':8,'x':8,'y':8,'z':8},'effects':{'Poison':{'duration':2,'period':1,'modifiers':["
        "{'attribute':'health','multiply':0.5},{'attribute':'attack','multiply':0.5},{'attribute':'w','divide':2},"
        "{'attribute':'x','compound':0.5,'each_tick':true},{'attribute':'y','add':1},"
        "{'attribute':'z','add':1,'each_tick':false}]}}");
    static const char *const NAMES[] = {"health", "attack", "w", "x", "y", "z"};
    static const double AFTER_TICKS[][6] = {{1000, 50, 4, 8, 8, 9}, {500, 50, 4, 4, 9, 9}, {250, 100, 8, 2, 10, 8}};
    give(fight, "a", "Poison");
    for (size_t tick = 0; tick < G_N_ELEMENTS(AFTER_TICKS); tick++, fight_wait(fight, 1))
        for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++)
            assert_near(OF_B(NAMES[i]), AFTER_TICKS[tick][i]);
}

TEST(a_modifier_follows_its_bearer_through_other_following_modifiers) {
    g_autoptr(Fight) fight = rules_fixture("'effects':{" FOLLOWS("Girth", "radius", "target.speed / 2")
                                               FOLLOWS("Haste", "speed", "target.attack / 10") TRAIN "}");
    give(fight, "a", "Girth");
    give(fight, "a", "Haste");
    assert_near(OF_B("radius"), 5);
    give(fight, "a", "Train");
    assert_near(OF_B("radius"), 10);
}

TEST(a_modifier_follows_missing_health_and_its_source_after_a_restore) {
    g_autoptr(Fight) fight = rules_fixture("'effects':{" FOLLOWS("Fury", "attack", "target.max_health - target.health")
                                               FOLLOWS("Bond", "speed", "source.attack / 10") TRAIN "}");
    give(fight, "a", "Fury");
    give(fight, "a", "Bond");
    hit_with(fight, "Fire", 1, 300);
    assert_near(OF_B("attack"), 400);
    fight_restore(fight, fight->battle->observer);
    fight_do(fight, "{'type':'effect','target':'a','effect':'Train'}");
    assert_near(OF_B("speed"), 20);
}

TEST(the_next_action_of_a_list_sees_what_has_followed) {
    g_autoptr(Fight) fight =
        rules_fixture("'effects':{" FOLLOWS("Haste", "speed", "target.attack / 10") TRAIN
                      ",'Both':{'on_apply':[{'apply':'Train'},{'cue':'Told','magnitude':'target.speed'}]}}");
    give(fight, "a", "Haste");
    give(fight, "a", "Both");
    assert_events(fight, 1, "{'cue':'Told','magnitude':20}");
}

TEST(modifiers_that_would_feed_each_other_leave_each_other_out) {
    g_autoptr(Fight) fight = rules_fixture("'effects':{" FOLLOWS("Vigour", "max_health", "2 * target.attack")
                                               FOLLOWS("Might", "attack", "target.max_health / 10") TRAIN "}");
    give(fight, "a", "Vigour");
    give(fight, "a", "Might");
    give(fight, "a", "Train");
    assert_near(OF_B("max_health"), 1400);
    assert_near(OF_B("attack"), 300);
    assert_events(fight, 0, "{'type':'rule_fault'}");
}

TEST(a_loop_through_a_maximum_is_cut_short) {
    g_autoptr(Fight) fight =
        rules_fixture("'effects':{'Wither':{'duration':9,'modifiers':"
                      "{'attribute':'max_health','override':'target.health - 0.001','follow':true}}}");
    give(fight, "a", "Wither");
    assert_events(fight, 1, "{'type':'rule_fault','cause':'chain_steps'}");
}

TEST(a_tick_that_follows_is_worked_out_each_time) {
    g_autoptr(Fight) fight = rules_fixture("'effects':{'Toxin':{'duration':3,'period':1,'modifiers':"
                                           "{'attribute':'health','add':'-10 * effect.tick','follow':true}}}");
    give(fight, "a", "Toxin");
    fight_wait(fight, 3);
    assert_near(OF_B("health"), 940);
}

TEST(settings_that_cannot_work_are_faults) {
    assert_fault("'effects':{'E':{'modifiers':{'attribute':'attack','add':1,'follow':true}}}",
                 "follow: needs the effect to have a duration");
    assert_fault("'effects':{'E':{'duration':1,'modifiers':{'attribute':'attack','add':1,'each_tick':true}}}",
                 "each_tick: needs the effect to have a period");
    assert_fault(
        "'effects':{'E':{'duration':1,'period':1,'modifiers':{'attribute':'health','add':1,'each_tick':false}}}",
        "leave out each_tick");
    assert_fault("'effects':{" FOLLOWS("E", "attack", "random()") TRAIN "}", "random can only be used");
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_effect_reads_source_and_target_without_any_application_of_itself),
        cmocka_unit_test(separate_applications_do_not_read_each_other_but_do_read_other_effects),
        cmocka_unit_test(a_periodic_effect_holds_its_factors_unless_they_ask_to_run_each_tick),
        cmocka_unit_test(a_modifier_follows_its_bearer_through_other_following_modifiers),
        cmocka_unit_test(a_modifier_follows_missing_health_and_its_source_after_a_restore),
        cmocka_unit_test(the_next_action_of_a_list_sees_what_has_followed),
        cmocka_unit_test(modifiers_that_would_feed_each_other_leave_each_other_out),
        cmocka_unit_test(a_loop_through_a_maximum_is_cut_short),
        cmocka_unit_test(a_tick_that_follows_is_worked_out_each_time),
        cmocka_unit_test(settings_that_cannot_work_are_faults),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
