/* From a skill input to its hits: locks, cooldowns, costs, combos, buffering, cancels, channels and reported hits. */
#include "support/skill_fixture.h"

#define NEAR "'shape':{'type':'sphere','radius':3}"
#define BUFFER "'input_buffer':0.15,"
#define SLASH "'Slash':{'animation':'Swing','duration':1,'cooldown':3,'hits':[{'at':0.3,'multiplier':2," NEAR "}]}"
#define POKE "'Poke':{'duration':0.5,'hits':[{'at':0.1," NEAR "}]}"
#define COMBO(window)                                                                                                  \
    "'Combo':{'cost':{'mana':5},'combo':[{'animation':'One','duration':0.6,'window':" window "},"                      \
    "{'animation':'Two','duration':0.6,'window':" window "},{'animation':'Three','duration':0.6}]}"

static Fight *duel(const char *members, const char *skills) {
    Fight *fight = skill_fixture(members, skills);
    add_hero(fight, "b", "blue", 2, 0);
    return fight;
}

static int last_step(const Fight *fight) {
    return (int)number_in(fight_last(fight, "{'type':'skill_started'}"), "combo_step");
}

TEST(starting_and_landing_are_separate) {
    g_autoptr(Fight) fight = duel("", SLASH);
    assert_answer(press(fight, "a", "Slash", ",'id':'c1'"), "ok");
    assert_events(fight, 1, "{'type':'skill_started','animation':'Swing','cast':1,'command':'c1','cooldown':3}");
    fight_wait(fight, 0.299);
    assert_near(health_of(fight, "b"), 1000);
    assert_near(number_in(json_object_get(fight_entity(fight, "a"), "cast"), "duration"), 1);
    fight_wait(fight, 5);
    assert_events(fight, 1, "{'type':'damage'}");
    assert_null(json_object_get(fight_last(fight, "{'type':'damage','time':0.3,'amount':20,'cast':1}"), "command"));
    assert_null(json_object_get(fight_entity(fight, "a"), "cast"));
}

TEST(targets_are_found_when_the_hit_falls) {
    g_autoptr(Fight) fight = duel("", SLASH);
    press(fight, "a", "Slash", "");
    place(fight, "b", 9, 0);
    add_hero(fight, "c", "blue", 1, 0);
    fight_wait(fight, 1);
    assert_string_equal(targets_hit(fight), "c");
}

TEST(a_cast_locks_and_then_the_cooldown_runs) {
    g_autoptr(Fight) fight = duel("", SLASH "," POKE);
    press(fight, "a", "Slash", "");
    fight_wait(fight, 0.999);
    assert_answer(press(fight, "a", "Poke", ""), "locked");
    fight_wait(fight, 1.999);
    assert_answer(press(fight, "a", "Slash", ""), "cooldown");
    assert_near(number_in(json_array_get(json_object_get(fight_entity(fight, "a"), "cooldowns"), 0), "remaining"),
                0.002);
    fight_wait(fight, 0.002);
    assert_answer(press(fight, "a", "Slash", ""), "ok");
    assert_answer(press(fight, "b", "Slsh", ""), "unknown_name");
}

TEST(charges_return_one_after_another) {
    g_autoptr(Fight) fight = duel("", "'Hop':{'duration':0,'cooldown':2,'charges':2}");
    assert_answer(press(fight, "a", "Hop", ""), "ok");
    assert_answer(press(fight, "a", "Hop", ""), "ok");
    assert_answer(press(fight, "a", "Hop", ""), "cooldown");
    assert_events(fight, 1, "{'type':'cooldown_changed','skill':'Hop','cooldown':2,'full':4,'max_charges':2}");
    fight_wait(fight, 2);
    assert_answer(press(fight, "a", "Hop", ""), "ok");
    assert_answer(press(fight, "a", "Hop", ""), "cooldown");
}

TEST(skills_share_a_cooldown_by_tag) {
    g_autoptr(Fight) fight = duel("", "'Red':{'duration':0,'cooldown':5,'cooldown_tag':'Potion'},"
                                      "'Blue':{'duration':0,'cooldown':1,'cooldown_tag':'Potion'}");
    press(fight, "a", "Red", "");
    assert_events(fight, 1, "{'type':'cooldown_changed'}");
    assert_events(fight, 1, "{'type':'cooldown_changed','skill':'Blue','full':5}");
    fight_wait(fight, 4.999);
    assert_answer(press(fight, "a", "Blue", ""), "cooldown");
    fight_wait(fight, 0.001);
    assert_answer(press(fight, "a", "Blue", ""), "ok");
}

TEST(costs_are_paid_and_never_kill) {
    g_autoptr(Fight) fight =
        duel("", "'Spell':{'duration':0,'cost':{'mana':15}},'Pact':{'duration':0,'cost':{'health':500}}");
    assert_answer(press(fight, "a", "Spell", ""), "ok");
    assert_events(fight, 1, "{'type':'attribute_changed','attribute':'mana','value':5}");
    assert_answer(press(fight, "a", "Spell", ""), "cost");
    assert_answer(press(fight, "a", "Pact", ""), "ok");
    assert_answer(press(fight, "a", "Pact", ""), "cost");
    assert_near(health_of(fight, "a"), 500);
}

TEST(a_skill_may_need_the_air_or_the_ground) {
    g_autoptr(Fight) fight = duel("", "'Dive':{'duration':0,'airborne':true},'Dig':{'duration':0,'airborne':false}");
    assert_answer(press(fight, "a", "Dive", ""), "not_airborne");
    assert_answer(press(fight, "a", "Dig", ""), "ok");
    assert_answer(fight_send(fight, "a", "{'type':'move','airborne':true}"), "ok");
    assert_answer(press(fight, "a", "Dive", ""), "ok");
    assert_answer(press(fight, "a", "Dig", ""), "airborne");
}

TEST(a_named_target_must_be_fit_and_in_range) {
    g_autoptr(Fight) fight = duel(
        "",
        "'Smite':{'duration':1,'range':4,'targets':['enemy'],'hits':[{'at':0.5,'shape':{'type':'target','range':5}}]}");
    add_hero(fight, "friend", "red", 1, 0);
    add_hero(fight, "corpse", "blue", 1, 0);
    strike(fight, "a", "corpse", 1000);
    assert_answer(press(fight, "a", "Smite", ""), "invalid_field");
    assert_answer(press(fight, "a", "Smite", ",'target':'friend'"), "bad_target");
    assert_answer(press(fight, "a", "Smite", ",'target':'corpse'"), "dead");
    assert_answer(press(fight, "corpse", "Smite", ",'target':'a'"), "dead");
    place(fight, "b", 4.51, 0);
    assert_answer(press(fight, "a", "Smite", ",'target':'b'"), "out_of_range");
    for (int escapes = 0; escapes < 2; escapes++) {
        place(fight, "b", 4.5, 0);
        assert_answer(press(fight, "a", "Smite", ",'target':'b'"), "ok");
        place(fight, "b", escapes ? 5.51 : 5.5, 0);
        fight_wait(fight, 1);
        assert_string_equal(targets_hit(fight), "b");
    }
}

TEST(a_press_in_the_window_queues_the_next_step) {
    g_autoptr(Fight) fight = duel("", COMBO("[0.2,0.9]"));
    press(fight, "a", "Combo", "");
    fight_wait(fight, 0.199);
    assert_answer(press(fight, "a", "Combo", ""), "locked");
    fight_wait(fight, 0.001);
    assert_answer(press(fight, "a", "Combo", ",'id':'second'"), "queued");
    assert_answer(press(fight, "a", "Combo", ""), "locked");
    fight_wait(fight, 1.3);
    assert_events(fight, 1, "{'type':'skill_started','time':0.6,'combo_step':2,'animation':'Two','command':'second'}");
    assert_answer(press(fight, "a", "Combo", ""), "ok");
    assert_int_equal(last_step(fight), 3);
    assert_events(fight, 1, "{'target':'a','attribute':'mana'}");
    fight_wait(fight, 0.6);
    press(fight, "a", "Combo", "");
    assert_int_equal(last_step(fight), 1);
}

TEST(a_missed_window_another_skill_or_a_stun_resets_a_combo) {
    for (int way = 0; way < 3; way++) {
        g_autoptr(Fight) fight = duel("", COMBO("[0.2,5]") ",'Nod':{'duration':0}");
        press(fight, "a", "Combo", "");
        if (way == 2)
            apply_effect_to(fight, "a", "Stun");
        fight_wait(fight, way == 0 ? 5.001 : 1);
        if (way == 1)
            press(fight, "a", "Nod", "");
        assert_answer(press(fight, "a", "Combo", ""), "ok");
        assert_int_equal(last_step(fight), 1);
    }
}

TEST(a_press_before_a_late_window_does_not_break_the_combo) {
    g_autoptr(Fight) fight = duel(BUFFER, COMBO("[1,1.2]"));
    press(fight, "a", "Combo", "");
    fight_wait(fight, 0.5);
    assert_answer(press(fight, "a", "Combo", ""), "locked");
    fight_wait(fight, 0.2);
    assert_answer(press(fight, "a", "Combo", ""), "locked");
    fight_wait(fight, 0.2);
    assert_answer(press(fight, "a", "Combo", ""), "queued");
    fight_wait(fight, 0.1);
    assert_int_equal(last_step(fight), 2);
}

TEST(a_press_just_before_a_lock_or_cooldown_ends_is_buffered) {
    g_autoptr(Fight) fight = duel(BUFFER, SLASH "," POKE);
    press(fight, "a", "Slash", "");
    fight_wait(fight, 0.849);
    assert_answer(press(fight, "a", "Poke", ""), "locked");
    fight_wait(fight, 0.001);
    assert_answer(press(fight, "a", "Poke", ",'id':'p'"), "queued");
    fight_wait(fight, 1.999);
    assert_events(fight, 1, "{'type':'skill_started','skill':'Poke','time':1,'command':'p'}");
    assert_answer(press(fight, "a", "Slash", ""), "cooldown");
    fight_wait(fight, 0.001);
    assert_answer(press(fight, "a", "Slash", ""), "queued");
    fight_wait(fight, 1);
    assert_events(fight, 1, "{'type':'skill_started','skill':'Slash','time':3}");
}

TEST(a_queued_press_is_dropped_with_its_cause) {
    g_autoptr(Fight) fight = duel(BUFFER, POKE ",'Zap':{'duration':0,'range':3}");
    press(fight, "a", "Poke", "");
    fight_wait(fight, 0.4);
    press(fight, "a", "Poke", ",'id':'first'");
    assert_answer(press(fight, "a", "Zap", ",'id':'second','target':'b'"), "queued");
    assert_events(fight, 1, "{'type':'skill_dropped','command':'first','cause':'replaced'}");
    place(fight, "b", 9, 0);
    fight_wait(fight, 0.1);
    assert_events(fight, 1, "{'type':'skill_dropped','command':'second','cause':'out_of_range'}");
    assert_events(fight, 1, "{'type':'skill_started'}");
}

TEST(another_skill_cancels_only_in_the_window) {
    g_autoptr(Fight) fight =
        duel("", POKE ",'Long':{'duration':2,'cancel':[0.5,1],'hits':[{'at':1.5,'multiplier':9," NEAR "}]}");
    press(fight, "a", "Long", "");
    fight_wait(fight, 0.499);
    assert_answer(press(fight, "a", "Poke", ""), "locked");
    fight_wait(fight, 0.001);
    assert_answer(press(fight, "a", "Long", ""), "locked");
    assert_answer(press(fight, "a", "Poke", ""), "ok");
    assert_events(fight, 1, "{'type':'skill_interrupted','skill':'Long','cause':'cancelled'}");
    fight_wait(fight, 3);
    assert_near(health_of(fight, "b"), 990);
    press(fight, "a", "Long", "");
    fight_wait(fight, 1.001);
    assert_answer(press(fight, "a", "Poke", ""), "locked");
}

TEST(a_press_just_before_a_cancel_window_is_buffered) {
    g_autoptr(Fight) fight = duel(BUFFER, POKE ",'Long':{'duration':2,'cancel':[0.5,1]}");
    press(fight, "a", "Long", "");
    fight_wait(fight, 0.4);
    assert_answer(press(fight, "a", "Poke", ""), "queued");
    fight_wait(fight, 1);
    assert_events(fight, 1, "{'type':'skill_interrupted','cause':'cancelled','time':0.5}");
    assert_events(fight, 1, "{'type':'skill_started','skill':'Poke','time':0.5}");
}

TEST(a_channel_ticks_until_its_caster_walks) {
    g_autoptr(Fight) fight =
        duel("", "'Beam':{'duration':2,'channel':true,'hits':[{'at':0.5,'repeat':{'every':0.5,'times':4}," NEAR "}]}");
    press(fight, "a", "Beam", "");
    fight_wait(fight, 2);
    assert_events(fight, 4, "{'type':'damage','cast':1}");
    press(fight, "a", "Beam", "");
    fight_wait(fight, 0.5);
    assert_answer(fight_send(fight, "a", "{'type':'move','position':{'x':0},'facing':{'y':1}}"), "ok");
    fight_wait(fight, 0.5);
    assert_answer(walk(fight, "a", 0.1, 0, 0), "ok");
    fight_wait(fight, 2);
    assert_events(fight, 2, "{'type':'damage','cast':2}");
    assert_events(fight, 1, "{'type':'skill_interrupted','cause':'moved'}");
}

TEST(a_stun_or_death_cancels_pending_hits) {
    g_autoptr(Fight) fight = duel("", SLASH ",'Rage':{'duration':1,'unblockable':true,'hits':[{'at':0.5," NEAR "}]}");
    press(fight, "a", "Slash", "");
    apply_effect_to(fight, "a", "Stun");
    assert_events(fight, 1, "{'type':'skill_interrupted','cast':1,'cause':'State.Stunned'}");
    assert_answer(press(fight, "a", "Slash", ""), "blocked");
    assert_answer(press(fight, "a", "Rage", ""), "ok");
    press(fight, "b", "Slash", "");
    strike(fight, "a", "b", 1000);
    assert_events(fight, 1, "{'type':'skill_interrupted','source':'b','cause':'died'}");
    add_hero(fight, "c", "blue", 1, 0);
    fight_wait(fight, 2);
    assert_string_equal(targets_hit(fight), "c");
}

#define REPORT "{'type':'hit','entity':'a','cast':%d,'hit':%d,'targets':[%s]}"

TEST(a_reported_hit_counts_once_and_only_in_its_cast) {
    g_autoptr(Fight) fight = duel("", "'Shot':{'duration':1,'hits':[{'reported':true,'max_targets':2},"
                                      "{'reported':true,'multiplier':3},{'shape':{'type':'sphere','radius':0}}]}");
    add_hero(fight, "friend", "red", 50, 0);
    add_hero(fight, "c", "blue", 50, 0);
    add_hero(fight, "d", "blue", 50, 0);
    assert_answer(fight_send(fight, nullptr, REPORT, 1, 0, "'b'"), "cast_over");
    press(fight, "a", "Shot", "");
    assert_answer(fight_send(fight, "a", REPORT, 1, 0, "'b'"), "forbidden");
    assert_answer(fight_send(fight, nullptr, REPORT, 1, 2, "'b'"), "invalid_field");
    assert_answer(fight_send(fight, nullptr, REPORT, 1, 0, "'b','ghost'"), "unknown_name");
    fight_do(fight, REPORT, 1, 0, "'b','b','friend','a'");
    fight_do(fight, REPORT, 1, 0, "'b','c','d'");
    fight_do(fight, REPORT, 1, 1, "'b'");
    assert_string_equal(targets_hit(fight), "b c b");
    assert_near(health_of(fight, "b"), 960);
    fight_wait(fight, 1);
    assert_answer(fight_send(fight, nullptr, REPORT, 1, 1, "'d'"), "cast_over");
}

TEST(a_skill_that_cannot_work_is_a_fault) {
    static const char *const CASES[][2] = {
        {"'duration':1,'hits':[{'at':2," NEAR "}]", "after the skill's duration"},
        {"'combo':[{'duration':1},{'duration':1}]", "no press can reach the next step"},
        {"'duration':1,'hits':[{'reported':true,'repeat':{'every':0.1,'times':2}}]", "lands once"},
        {"'duration':1,'hits':[{'shape':{'type':'ray','range':1},'sweep':{'duration':1}}]", "a sphere or a box"},
        {"'duration':1,'hits':[{" NEAR ",'projectile':{'speed':1e9,'range':1e10}}]", "must be from 0 to 1000000000"}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *text = g_strdelimit(
            g_strdup_printf("{'name':'p','characters':{'c':{'skills':{'S':{%s}}}}}", CASES[i][0]), "'", '"');
        Diagnostics faults = {};
        assert_null(pack_parse((PackSource){"p", slice_of(text)}, nullptr, &faults));
        assert_non_null(strstr(faults.items[0], CASES[i][1]));
        diagnostics_free(&faults);
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(starting_and_landing_are_separate),
        cmocka_unit_test(targets_are_found_when_the_hit_falls),
        cmocka_unit_test(a_cast_locks_and_then_the_cooldown_runs),
        cmocka_unit_test(charges_return_one_after_another),
        cmocka_unit_test(skills_share_a_cooldown_by_tag),
        cmocka_unit_test(costs_are_paid_and_never_kill),
        cmocka_unit_test(a_skill_may_need_the_air_or_the_ground),
        cmocka_unit_test(a_named_target_must_be_fit_and_in_range),
        cmocka_unit_test(a_press_in_the_window_queues_the_next_step),
        cmocka_unit_test(a_missed_window_another_skill_or_a_stun_resets_a_combo),
        cmocka_unit_test(a_press_before_a_late_window_does_not_break_the_combo),
        cmocka_unit_test(a_press_just_before_a_lock_or_cooldown_ends_is_buffered),
        cmocka_unit_test(a_queued_press_is_dropped_with_its_cause),
        cmocka_unit_test(another_skill_cancels_only_in_the_window),
        cmocka_unit_test(a_press_just_before_a_cancel_window_is_buffered),
        cmocka_unit_test(a_channel_ticks_until_its_caster_walks),
        cmocka_unit_test(a_stun_or_death_cancels_pending_hits),
        cmocka_unit_test(a_reported_hit_counts_once_and_only_in_its_cast),
        cmocka_unit_test(a_skill_that_cannot_work_is_a_fault),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
