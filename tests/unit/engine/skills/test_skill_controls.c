/* Holds, cancels, recasts and toggles. */
#include "support/controls_fixture.h"

#define HEAVY                                                                                                          \
    "'Heavy':{'hold':{'min':0.2,'duration':1.5},'duration':0.6,'cost':{'mana':5},'cooldown':3,"                        \
    "'hits':{'at':0.2,'multiplier':'1 + held'," ON_TARGET "}},'Jab':{'duration':1}"

static const char *release(Fight *fight) {
    return fight_send(fight, "a", "{'type':'release'}");
}

static const char *cancel(Fight *fight) {
    return fight_send(fight, "a", "{'type':'cancel'}");
}

TEST(a_charged_attack_reads_how_long_it_was_held) {
    static const double RELEASED[] = {0, 0.5, 9}, DAMAGE[] = {120, 150, 250};
    for (size_t i = 0; i < G_N_ELEMENTS(RELEASED); i++) {
        g_autoptr(Fight) fight = duel("", "", HEAVY);
        assert_press(fight, "a", "Heavy", AT_B, "ok");
        save_and_restore(fight);
        if (RELEASED[i] > 0)
            fight_wait(fight, RELEASED[i]);
        assert_answer(release(fight), RELEASED[i] > 1.5 ? "cast_over" : "ok");
        save_and_restore(fight);
        fight_wait(fight, 2);
        assert_near(health_of(fight, "b"), 1000 - DAMAGE[i]);
        assert_near(attribute_on(fight, "a", "mana"), 15);
        assert_events(fight, 1, "{'type':'skill_started','holding':true}");
        assert_events(fight, 2, "{'type':'skill_started'}");
    }
}

TEST(a_press_may_say_how_long_it_holds) {
    g_autoptr(Fight) fight = duel("", "", HEAVY);
    assert_press(fight, "a", "Heavy", AT_B ",'hold':1", "ok");
    fight_wait(fight, 2);
    assert_near(health_of(fight, "b"), 800);
}

TEST(a_tap_during_the_buffer_is_not_held_for_ever) {
    g_autoptr(Fight) fight = duel("", "", HEAVY);
    assert_press(fight, "a", "Jab", "", "ok");
    fight_wait(fight, 0.9);
    assert_press(fight, "a", "Heavy", AT_B, "queued");
    assert_answer(release(fight), "ok");
    fight_wait(fight, 2);
    assert_near(health_of(fight, "b"), 880);
}

TEST(a_release_aims_again_and_its_projectile_keeps_the_charge) {
    g_autoptr(Fight) fight =
        duel("", "",
             "'Bow':{'hold':{'duration':2},'duration':0,'hits':{'damage':'100 * held',"
             "'shape':{'type':'sphere','radius':0.1},'projectile':{'speed':10,'range':'4 * held'}}}");
    assert_press(fight, "a", "Bow", ",'aim':{'y':1}", "ok");
    fight_wait(fight, 1);
    assert_answer(fight_send(fight, "a", "{'type':'release','aim':{'x':1}}"), "ok");
    save_and_restore(fight);
    fight_wait(fight, 1);
    assert_near(health_of(fight, "b"), 900);
}

TEST(a_hold_takes_formulas_and_only_its_release_takes_the_speed) {
    g_autoptr(Fight) fight = duel(
        "", "",
        "'Heavy':{'hold':{'min':'source.mana / 20','duration':'source.mana / 10'},'speed':2,'duration':'1 + held'}");
    assert_press(fight, "a", "Heavy", ",'hold':0", "ok");
    assert_near(number_in(fight_last(fight, "{'type':'skill_started'}"), "duration"), 2);
    save_and_restore(fight);
    fight_wait(fight, 5);
    assert_near(number_in(fight_last(fight, "{'type':'skill_started'}"), "held"), 1);
    assert_near(number_in(fight_last(fight, "{'type':'skill_started'}"), "duration"), 1);
}

TEST(a_block_lasts_while_it_is_held) {
    g_autoptr(Fight) fight =
        duel("", "",
             "'Block':{'hold':{'grants':'Blocking'},'duration':0.2},"
             "'Cut':{'duration':0,'hits':{'damage':'if(target.has(Blocking), 10, 100)'," ON_TARGET "}}");
    assert_press(fight, "a", "Block", "", "ok");
    fight_wait(fight, 100);
    save_and_restore(fight);
    assert_press(fight, "a", "Block", "", "locked");
    assert_press(fight, "b", "Cut", ",'target':'a'", "ok");
    assert_answer(release(fight), "ok");
    assert_press(fight, "b", "Cut", ",'target':'a'", "ok");
    assert_near(health_of(fight, "a"), 890);
}

TEST(a_hold_that_ends_early_has_no_release) {
    for (int way = 0; way < 3; way++) {
        g_autoptr(Fight) fight = duel("", "", HEAVY);
        assert_press(fight, "a", "Heavy", AT_B, "ok");
        fight_wait(fight, 1);
        if (way == 0)
            apply_effect_to(fight, "a", "Stun");
        else
            assert_answer(way == 1 ? cancel(fight) : press(fight, "a", "Jab", ""), "ok");
        assert_answer(release(fight), "cast_over");
        fight_wait(fight, 2);
        assert_events(fight, 1, "{'type':'skill_interrupted'}");
        assert_near(health_of(fight, "b"), 1000);
    }
}

TEST(only_a_channel_or_a_window_can_be_cancelled) {
    g_autoptr(Fight) fight =
        duel("", "", "'Jab':{'duration':1,'cancel':[0.5,0.7]},'Beam':{'duration':5,'channel':true}");
    assert_answer(cancel(fight), "cast_over");
    assert_press(fight, "a", "Jab", "", "ok");
    assert_answer(cancel(fight), "locked");
    fight_wait(fight, 0.6);
    assert_answer(cancel(fight), "ok");
    assert_press(fight, "a", "Beam", "", "ok");
    assert_answer(cancel(fight), "ok");
    assert_press(fight, "a", "Jab", "", "ok");
    fight_wait(fight, 0.9);
    assert_press(fight, "a", "Beam", "", "queued");
    assert_answer(cancel(fight), "ok");
    assert_events(fight, 1, "{'type':'skill_dropped','cause':'cancelled'}");
    assert_events(fight, 2, "{'type':'skill_interrupted','cause':'cancelled'}");
}

TEST(a_second_press_is_a_recast_within_its_window) {
    g_autoptr(Fight) fight = duel("'Primed':{'duration':3,'stacking':{'limit':2}}", "",
                                  "'Charge':{'duration':0,'cooldown':10,'actions':{'apply':'Primed','stacks':2}},"
                                  "'Detonate':{'recast':{'of':'Charge','effect':'Primed'},'duration':0}");
    assert_press(fight, "a", "Detonate", "", "blocked");
    for (int i = 0; i < 4; i++)
        assert_press(fight, "a", "Charge", "", i < 3 ? "ok" : "cooldown");
    assert_events(fight, 2, "{'type':'skill_started','skill':'Detonate'}");
    assert_press(fight, "b", "Charge", "", "ok");
    fight_wait(fight, 3);
    assert_press(fight, "b", "Charge", "", "cooldown");
}

TEST(a_recast_follows_up_on_whoever_was_hit) {
    g_autoptr(Fight) fight =
        duel("'Primed':{'duration':3}", "",
             "'Wave':{'duration':0,'cooldown':9,'hits':{'damage':0,'shape':{'type':'ray','range':9},"
             " 'do':{'apply':'Primed','on':'source','by':'target'}}},"
             "'Kick':{'recast':{'of':'Wave','effect':'Primed','at_source':true},'duration':0,"
             " 'hits':{'damage':70," ON_TARGET "}}");
    assert_press(fight, "a", "Wave", "", "ok");
    assert_press(fight, "a", "Wave", "", "ok");
    assert_near(health_of(fight, "b"), 930);
}

TEST(a_toggle_drains_until_it_is_pressed_again_or_runs_dry) {
    g_autoptr(Fight) fight = duel("'Burning':{'duration':'infinite','period':1,'while':'target.mana >= "
                                  "5','on_tick':{'change':'mana','amount':-5}}",
                                  "", "'Immolate':{'toggle':'Burning','duration':0,'cooldown':2}");
    assert_press(fight, "a", "Immolate", "", "ok");
    fight_wait(fight, 1.5);
    assert_press(fight, "a", "Immolate", "", "ok");
    assert_press(fight, "a", "Immolate", "", "cooldown");
    fight_wait(fight, 5);
    assert_near(attribute_on(fight, "a", "mana"), 15);
    assert_press(fight, "a", "Immolate", "", "ok");
    fight_wait(fight, 9);
    assert_near(attribute_on(fight, "a", "mana"), 0);
    assert_int_equal(listed_on(fight, "a", "effects"), 0);
}

TEST(controls_that_cannot_work_are_faults) {
    assert_skill_fault("'X':{'hold':{},'combo':{'duration':1}}", "a combo cannot be held");
    assert_skill_fault("'X':{'hold':{'min':2,'duration':1},'duration':1}", "is after the hold's duration");
    assert_skill_fault("'X':{'duration':1,'actions':{'heal':'held'}}", "a skill that has 'hold'");
    assert_skill_fault("'X':{'duration':1,'toggle':'Instant'}", "Instant is instant");
    assert_skill_fault("'X':{'duration':1,'recast':{'of':'X','effect':'Open'}}", "X is a recast itself");
}

int main() {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_charged_attack_reads_how_long_it_was_held),
                                       cmocka_unit_test(a_press_may_say_how_long_it_holds),
                                       cmocka_unit_test(a_tap_during_the_buffer_is_not_held_for_ever),
                                       cmocka_unit_test(a_release_aims_again_and_its_projectile_keeps_the_charge),
                                       cmocka_unit_test(a_hold_takes_formulas_and_only_its_release_takes_the_speed),
                                       cmocka_unit_test(a_block_lasts_while_it_is_held),
                                       cmocka_unit_test(a_hold_that_ends_early_has_no_release),
                                       cmocka_unit_test(only_a_channel_or_a_window_can_be_cancelled),
                                       cmocka_unit_test(a_second_press_is_a_recast_within_its_window),
                                       cmocka_unit_test(a_recast_follows_up_on_whoever_was_hit),
                                       cmocka_unit_test(a_toggle_drains_until_it_is_pressed_again_or_runs_dry),
                                       cmocka_unit_test(controls_that_cannot_work_are_faults)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
