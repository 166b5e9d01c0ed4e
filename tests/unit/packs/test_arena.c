/* The shipped pack `arena`: its reactions, its control and its characters. */
#include "support/skill_fixture.h"

/* Blademasters: a and b face each other, 2 apart. */
static Fight *duel() {
    return fight_start(nullptr,
                       "{'rules':'arena','entities':[{'id':'a','character':'blademaster','team':'red'},"
                       "{'id':'b','character':'blademaster','team':'blue','position':{'x':2},'facing':{'x':-1}}]}");
}

static void meet(Fight *fight, const char *existing, const char *applied) {
    fight_do(fight, "{'type':'element','entity':'a','target':'b','element':'Element.%s'}", existing);
    fight_do(fight, "{'type':'element','entity':'a','target':'b','element':'Element.%s','damage':100}", applied);
}

TEST(six_reactions_come_in_both_orders) {
    static const struct {
        const char *first, *second, *reaction;
        double damage[2];
    } PAIRS[] = {{"Fire", "Water", "Vaporize", {200, 150}},
                 {"Ice", "Fire", "Melt", {200, 150}},
                 {"Fire", "Electric", "Overload", {125, 125}},
                 {"Water", "Ice", "Freeze", {100, 100}},
                 {"Water", "Electric", "Electro-Charged", {100, 100}},
                 {"Ice", "Electric", "Superconduct", {130, 130}}};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(PAIRS); i++) {
        g_autoptr(Fight) fight = duel();
        size_t pair = i / 2, reversed = i % 2;
        meet(fight, reversed ? PAIRS[pair].second : PAIRS[pair].first,
             reversed ? PAIRS[pair].first : PAIRS[pair].second);
        g_autofree char *reaction =
            g_strdup_printf("{'type':'reaction','reaction':'Reaction.%s'}", PAIRS[pair].reaction);
        g_autofree char *cue =
            g_strdup_printf("{'cue':'GameplayCue.Reaction.%s','source':'a','target':'b','magnitude':%f}",
                            PAIRS[pair].reaction, PAIRS[pair].damage[reversed]);
        assert_events(fight, 1, reaction);
        assert_events(fight, 1, cue);
        assert_events(fight, 1, "{'type':'damage'}");
        assert_near(health_of(fight, "b"), 3000 - PAIRS[pair].damage[reversed]);
        assert_int_equal(json_array_size(json_object_get(fight_entity(fight, "b"), "elements")), 0);
    }
}

TEST(overload_bursts_on_enemies_nearby) {
    g_autoptr(Fight) fight = duel();
    fight_add(fight, "near", "blademaster", "blue", 6, false);
    fight_add(fight, "far", "blademaster", "blue", 7, false);
    meet(fight, "Fire", "Electric");
    assert_near(health_of(fight, "near"), 2900);
    assert_near(health_of(fight, "far") + health_of(fight, "a"), 6000);
}

TEST(freeze_stops_the_target_for_less_each_time) {
    g_autoptr(Fight) fight = duel();
    press(fight, "b", "NormalSkill", "");
    for (int time = 0; time < 3; time++) {
        meet(fight, "Water", "Ice");
        fight_wait(fight, 2.0 / (1 << time) - 0.001);
        assert_answer(press(fight, "b", "ComboAttack", ""), "blocked");
        assert_answer(walk(fight, "b", 2.1, 0, 0), "blocked");
        fight_wait(fight, 0.001);
        assert_answer(walk(fight, "b", 2, 0, 0), "ok");
    }
    apply_effect_to(fight, "b", "Stun");
    assert_events(fight, 1, "{'type':'immune','effect':'Stun'}");
    assert_near(health_of(fight, "a"), 3000);
    fight_wait(fight, 15);
    meet(fight, "Water", "Ice");
    assert_events(fight, 2, "{'type':'effect_applied','effect':'Frozen','duration':2}");
}

TEST(each_freeze_renews_the_window_of_diminishing_returns) {
    g_autoptr(Fight) fight = duel();
    apply_effect_to(fight, "b", "Frozen");
    fight_wait(fight, 14);
    apply_effect_to(fight, "b", "Frozen");
    fight_wait(fight, 1.1);
    apply_effect_to(fight, "b", "Frozen");
    assert_events(fight, 1, "{'type':'effect_applied','effect':'Frozen','time':15.1,'duration':0.5}");
}

TEST(electro_charged_ticks_and_superconduct_wears_off) {
    g_autoptr(Fight) fight = duel();
    meet(fight, "Water", "Electric");
    fight_wait(fight, 10);
    assert_events(fight, 4, "{'type':'damage','source':'a','amount':25,'cause':'Reaction.Electro-Charged'}");
    meet(fight, "Ice", "Electric");
    strike(fight, "a", "b", 10);
    fight_wait(fight, 8);
    strike(fight, "a", "b", 10);
    assert_events(fight, 1, "{'type':'damage','time':10,'amount':13}");
    assert_events(fight, 1, "{'type':'damage','time':18,'amount':10}");
}

TEST(each_blademaster_skill_lands_once) {
    static const char *const SKILLS[] = {"ComboAttack", "JumpAttack", "NormalSkill", "SpecialSkill", "DashSkill"};
    for (size_t i = 0; i < G_N_ELEMENTS(SKILLS); i++) {
        g_autoptr(Fight) fight = duel();
        assert_answer(press(fight, "a", "JumpAttack", ""), "not_airborne");
        fight_send(fight, "a", "{'type':'move','airborne':true}");
        assert_answer(press(fight, "a", SKILLS[i], ""), "ok");
        fight_wait(fight, 2);
        assert_string_equal(targets_hit(fight), "b");
        assert_events(fight, 1, "{'type':'damage'}");
        assert_near(coordinate_of(fight, "a", "x"), strcmp(SKILLS[i], "DashSkill") == 0 ? 6 : 0);
    }
}

TEST(mashing_reaches_the_third_step) {
    g_autoptr(Fight) fight = duel();
    for (int i = 0; i < 40; i++) {
        press(fight, "a", "ComboAttack", "");
        fight_wait(fight, 0.05);
    }
    assert_events(fight, 1, "{'type':'skill_started','combo_step':3,'time':1.2}");
    assert_string_equal(targets_hit(fight), "b b b");
}

TEST(a_flinch_and_a_knockback_break_a_cast) {
    g_autoptr(Fight) fight = duel();
    press(fight, "a", "SpecialSkill", "");
    fight_wait(fight, 0.5);
    press(fight, "b", "NormalSkill", "");
    fight_wait(fight, 0.2);
    assert_events(fight, 1, "{'type':'skill_interrupted','source':'b','cause':'State.Flinching'}");
    assert_events(fight, 1, "{'type':'moved','target':'b','cause':'push'}");
    fight_wait(fight, 1);
    assert_near(coordinate_of(fight, "b", "x"), 4);
    assert_near(health_of(fight, "a"), 3000);
}

TEST(super_armour_takes_the_damage_and_stands_but_not_a_stun) {
    g_autoptr(Fight) fight = duel();
    press(fight, "a", "SpecialSkill", "");
    fight_wait(fight, 0.3);
    press(fight, "b", "SpecialSkill", "");
    fight_wait(fight, 0.7);
    assert_string_equal(targets_hit(fight), "b a");
    assert_events(fight, 0, "{'type':'skill_interrupted'}");
    assert_events(fight, 0, "{'type':'moved'}");
    apply_effect_to(fight, "b", "Stun");
    assert_events(fight, 1, "{'type':'skill_interrupted','source':'b'}");
}

TEST(a_dash_has_invulnerable_frames) {
    g_autoptr(Fight) fight = duel();
    press(fight, "a", "DashSkill", "");
    fight_wait(fight, 0.249);
    strike(fight, "b", "a", 100);
    apply_effect_to(fight, "a", "Stun");
    assert_events(fight, 2, "{'type':'immune','target':'a'}");
    fight_wait(fight, 0.001);
    strike(fight, "b", "a", 100);
    assert_near(health_of(fight, "a"), 2900);
}

TEST(silence_stops_spells_and_a_root_dashes) {
    g_autoptr(Fight) fight = duel();
    apply_effect_to(fight, "a", "Silence");
    apply_effect_to(fight, "a", "Root");
    assert_answer(press(fight, "a", "NormalSkill", ""), "blocked");
    assert_answer(press(fight, "a", "DashSkill", ""), "blocked");
    assert_answer(press(fight, "a", "ComboAttack", ""), "ok");
    fight_add(fight, "c", "tidecaller", "red", -3, false);
    press(fight, "c", "Torrent", "");
    apply_effect_to(fight, "c", "Silence");
    assert_events(fight, 1, "{'type':'skill_interrupted','skill':'Torrent','cause':'State.Silenced'}");
}

TEST(the_tidecaller_heals_cleanses_and_raises) {
    g_autoptr(Fight) fight = duel();
    fight_add(fight, "c", "tidecaller", "red", -3, false);
    strike(fight, "b", "a", 1000);
    apply_effect_to(fight, "a", "Root");
    assert_answer(press(fight, "c", "Mend", ",'target':'b'"), "bad_target");
    press(fight, "c", "Mend", ",'target':'a'");
    fight_wait(fight, 1);
    assert_events(fight, 1, "{'type':'effect_removed','effect':'Root','cause':'removed'}");
    assert_near(health_of(fight, "a"), 2250);
    assert_answer(press(fight, "c", "Resurface", ",'target':'a'"), "bad_target");
    strike(fight, "b", "a", 9000);
    assert_answer(press(fight, "c", "Resurface", ",'target':'a'"), "ok");
    fight_wait(fight, 3);
    assert_events(fight, 1, "{'type':'revived','source':'c','target':'a','health':750}");
}

#define APPLY "{'type':'element','target':'%s','element':'Element.%s'%s}"

TEST(players_apply_elements_only_as_the_pack_allows) {
    g_autoptr(Fight) fight = duel();
    fight_add(fight, "c", "tidecaller", "red", -9, false);
    assert_answer(fight_send(fight, "a", APPLY, "b", "Fire", ""), "forbidden");
    assert_answer(fight_send(fight, "c", APPLY, "b", "Fire", ""), "forbidden");
    assert_answer(fight_send(fight, "c", APPLY, "b", "Water", ",'damage':5"), "forbidden");
    assert_answer(fight_send(fight, "c", APPLY, "b", "Water", ",'amount':1.1"), "forbidden");
    assert_answer(fight_send(fight, "c", APPLY, "b", "Water", ",'duration':10.001"), "forbidden");
    assert_answer(fight_send(fight, "c", APPLY, "a", "Water", ""), "bad_target");
    assert_answer(fight_send(fight, "c", APPLY, "b", "Water", ""), "out_of_range");
    place(fight, "c", 0, 0);
    apply_effect_to(fight, "c", "Stun");
    assert_answer(fight_send(fight, "c", APPLY, "b", "Water", ""), "blocked");
    fight_do(fight, "{'type':'cleanse','target':'c','tag':'Control'}");
    assert_answer(fight_send(fight, "c", APPLY, "b", "Water", ""), "ok");
    assert_answer(fight_send(fight, "c", APPLY, "b", "Water", ""), "cooldown");
}

TEST(a_grant_bounds_an_element_that_never_expires) {
    g_autoptr(Fight) fight = fight_start(
        "{'name':'p','elements':[{'tag':'Element.Oil'}],'characters':{"
        "'free':{'applies':{'elements':'Element'}},'bound':{'applies':{'elements':'Element','max_duration':3}}}}",
        "{'rules':'p','entities':[{'id':'a','character':'free'},{'id':'b','character':'bound'}]}");
    assert_answer(fight_send(fight, "b", APPLY, "a", "Oil", ",'duration':4"), "forbidden");
    assert_answer(fight_send(fight, "b", APPLY, "a", "Oil", ""), "ok");
    assert_events(fight, 1, "{'type':'element_applied','target':'a','duration':3}");
    assert_answer(fight_send(fight, "a", APPLY, "b", "Oil", ",'duration':86400"), "ok");
    assert_answer(fight_send(fight, "a", APPLY, "b", "Oil", ""), "ok");
    assert_null(json_object_get(fight_last(fight, "{'type':'element_applied'}"), "duration"));
}

TEST(a_trainee_applies_anything_to_anyone_even_while_frozen) {
    static const char *const ELEMENTS[] = {"Water", "Ice", "Wind", "Earth", "Electric", "Fire"};
    g_autoptr(Fight) fight = duel();
    fight_add(fight, "t", "trainee", "red", 9000, false);
    for (size_t i = 0; i < G_N_ELEMENTS(ELEMENTS); i++)
        assert_answer(fight_send(fight, "t", APPLY, i < 3 ? "t" : i == 3 ? "a" : "b", ELEMENTS[i], ""), "ok");
    assert_events(fight, 1, "{'type':'effect_applied','effect':'Frozen','target':'t'}");
    assert_events(fight, 5, "{'type':'damage','amount':10}");
    assert_true(health_of(fight, "t") == 1e9 - 30);
}

TEST(the_boss_has_phases_adds_and_an_enrage) {
    g_autoptr(Fight) fight = duel();
    fight_add(fight, "boss", "colossus", "boss", 20, false);
    apply_effect_to(fight, "boss", "Stun");
    assert_events(fight, 1, "{'type':'immune','target':'boss'}");
    assert_answer(press(fight, "boss", "Eruption", ",'target':'a'"), "blocked");
    strike(fight, "a", "boss", 18001);
    assert_events(fight, 2, "{'type':'entity_added','character':'emberling','team':'boss','source':'boss'}");
    assert_answer(press(fight, "boss", "Rampage", ""), "blocked");
    assert_answer(press(fight, "boss", "Eruption", ",'target':'a'"), "ok");
    strike(fight, "a", "boss", 21000);
    assert_events(fight, 4, "{'type':'entity_added','character':'emberling'}");
    assert_events(fight, 1, "{'type':'effect_removed','effect':'Phase.Molten'}");
    fight_wait(fight, 120);
    assert_true(fight_count(fight, "{'type':'damage','skill':'Bite'}") > 0);
    assert_events(fight, 1, "{'type':'attribute_changed','target':'boss','attribute':'attack','value':640,'time':120}");
}

TEST(a_jump_clears_the_stomp) {
    g_autoptr(Fight) fight = duel();
    fight_add(fight, "boss", "colossus", "boss", 5, false);
    press(fight, "boss", "Stomp", "");
    fight_wait(fight, 1);
    fight_send(fight, "a", "{'type':'move','airborne':true}");
    fight_wait(fight, 1);
    assert_string_equal(targets_hit(fight), "b");
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(six_reactions_come_in_both_orders),
        cmocka_unit_test(overload_bursts_on_enemies_nearby),
        cmocka_unit_test(freeze_stops_the_target_for_less_each_time),
        cmocka_unit_test(each_freeze_renews_the_window_of_diminishing_returns),
        cmocka_unit_test(electro_charged_ticks_and_superconduct_wears_off),
        cmocka_unit_test(each_blademaster_skill_lands_once),
        cmocka_unit_test(mashing_reaches_the_third_step),
        cmocka_unit_test(a_flinch_and_a_knockback_break_a_cast),
        cmocka_unit_test(super_armour_takes_the_damage_and_stands_but_not_a_stun),
        cmocka_unit_test(a_dash_has_invulnerable_frames),
        cmocka_unit_test(silence_stops_spells_and_a_root_dashes),
        cmocka_unit_test(the_tidecaller_heals_cleanses_and_raises),
        cmocka_unit_test(players_apply_elements_only_as_the_pack_allows),
        cmocka_unit_test(a_grant_bounds_an_element_that_never_expires),
        cmocka_unit_test(a_trainee_applies_anything_to_anyone_even_while_frozen),
        cmocka_unit_test(the_boss_has_phases_adds_and_an_enrage),
        cmocka_unit_test(a_jump_clears_the_stomp),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
