/* Taunts, fear and charm, on players and on bots. */
#include "support/controls_fixture.h"

/* `b` puts `effect` on `a`. `c` is another enemy, and nearer. */
static Fight *forced(const char *effect, bool bot) {
    Fight *fight =
        duel("'Taunt':{'duration':2,'forces':{'walk':'towards','use':'Attack'}},'Fear':{'duration':2,'forces':{'walk':'"
             "away'}},"
             "'Charm':{'duration':2,'forces':{'walk':'towards'}},'Provoke':{'duration':2,'forces':{'target':true}}",
             "'bot':{'keep_range':1,'priorities':{'skill':'Attack'}},",
             "'Attack':{'duration':0.5,'range':1,'hits':{'at':0.1,'damage':10," ON_TARGET "}},'Beam':{'duration':9},"
             "'Cleanse':{'duration':0,'unblockable':true,'actions':{'remove':'Fear'}}");
    add_hero(fight, "c", "blue", 0, 1);
    if (bot)
        fight_do(fight, "{'type':'bot','entity':'a','bot':true}");
    fight_do(fight, "{'type':'effect','entity':'b','target':'a','effect':'%s'}", effect);
    save_and_restore(fight);
    return fight;
}

TEST(a_taunt_makes_players_and_bots_attack_its_source) {
    for (int bot = 0; bot < 2; bot++) {
        g_autoptr(Fight) fight = forced("Taunt", bot);
        fight_wait(fight, 1.9);
        assert_true(health_of(fight, "b") <= 970);
        assert_near(health_of(fight, "c"), 1000);
    }
}

TEST(fear_and_charm_walk_their_bearer) {
    for (int bot = 0; bot < 2; bot++) {
        g_autoptr(Fight) afraid = forced("Fear", bot);
        g_autoptr(Fight) charmed = forced("Charm", bot);
        fight_wait(afraid, 2);
        fight_wait(charmed, 1.9);
        assert_float_equal(coordinate_of(afraid, "a", "x"), -10, 0.01);
        assert_float_equal(coordinate_of(charmed, "a", "x"), 2.1, 0.01);
        assert_events(charmed, 0, "{'type':'skill_started'}");
    }
}

TEST(a_player_has_no_control_until_it_ends) {
    g_autoptr(Fight) fight = forced("Fear", false);
    assert_press(fight, "a", "Beam", "", "blocked");
    assert_answer(walk(fight, "a", 0.1, 0, 0), "blocked");
    fight_wait(fight, 3);
    assert_float_equal(coordinate_of(fight, "a", "x"), -10, 0.01);
    assert_answer(walk(fight, "a", -9.9, 0, 0), "ok");
    assert_press(fight, "a", "Beam", "", "ok");
    fight_do(fight, "{'type':'effect','entity':'b','target':'a','effect':'Charm'}");
    assert_events(fight, 1, "{'type':'skill_interrupted','cause':'Charm'}");
}

TEST(a_cleanse_or_the_death_of_the_source_ends_it) {
    for (int kills = 0; kills < 2; kills++) {
        g_autoptr(Fight) fight = forced("Fear", false);
        fight_wait(fight, 1);
        if (kills)
            strike(fight, "a", "b", 5000);
        else
            assert_press(fight, "a", "Cleanse", "", "ok");
        fight_wait(fight, 0.5);
        /* A death is noticed at the next decision. */
        assert_float_equal(coordinate_of(fight, "a", "x"), kills ? -5.5 : -5, 0.01);
    }
}

TEST(a_stun_holds_one_who_is_afraid) {
    g_autoptr(Fight) fight = forced("Fear", false);
    apply_effect_to(fight, "a", "Stun");
    fight_wait(fight, 0.9);
    assert_near(coordinate_of(fight, "a", "x"), 0);
    fight_wait(fight, 1);
    assert_true(coordinate_of(fight, "a", "x") < -3);
}

TEST(a_forced_target_leaves_control) {
    g_autoptr(Fight) player = forced("Provoke", false);
    assert_press(player, "a", "Attack", ",'target':'c'", "bad_target");
    assert_press(player, "a", "Beam", "", "ok");
    g_autoptr(Fight) bot = forced("Provoke", true);
    fight_wait(bot, 1.9);
    assert_true(health_of(bot, "b") < 1000);
    assert_near(health_of(bot, "c"), 1000);
}

TEST(with_turns_it_obeys_in_its_own_turn_and_then_ends_that) {
    g_autoptr(Fight) fight =
        fight_start("{'name':'p','effects':{'Fear':{'duration':1,'forces':{'walk':'away'}}},'modes':{'m':{'turns':{}}},"
                    "'characters':{'hero':{'attributes':{'speed':5},'skills':{'Guard':{'hold':{},'duration':0},"
                    " 'Scare':{'duration':0,'cooldown':3,'actions':{'apply':'Fear','on':'target'}},"
                    " 'Rest':{'duration':0,'actions':{'recharge':'Scare','seconds':2}}}}}}",
                    "{'rules':'p','mode':'m','clock':'manual','entities':[{'id':'a','character':'hero','team':'red'},"
                    "{'id':'b','character':'hero','team':'blue','position':{'x':3}}]}");
    assert_press(fight, "a", "Scare", AT_B, "ok");
    fight_wait(fight, 5);
    save_and_restore(fight);
    assert_near(coordinate_of(fight, "b", "x"), 3);
    assert_press(fight, "a", "Rest", "", "ok");
    assert_press(fight, "a", "Scare", AT_B, "cooldown");
    assert_press(fight, "a", "Guard", "", "ok");
    assert_answer(fight_send(fight, "a", "{'type':'end_turn'}"), "ok");
    assert_answer(fight_send(fight, "a", "{'type':'release'}"), "not_your_turn");
    fight_wait(fight, 2);
    assert_near(coordinate_of(fight, "b", "x"), 8);
    assert_answer(fight_send(fight, "a", "{'type':'release'}"), "ok");
    assert_press(fight, "a", "Scare", AT_B, "ok");
}

TEST(a_force_that_cannot_work_is_a_fault) {
    assert_fault("'effects':{'X':{'duration':1,'forces':{'walk':'none'}}}", "forces nothing");
    assert_fault("'effects':{'X':{'duration':1,'forces':{'use':'Attack'}}}", "skill or skill's tag");
}

int main() {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_taunt_makes_players_and_bots_attack_its_source),
                                       cmocka_unit_test(fear_and_charm_walk_their_bearer),
                                       cmocka_unit_test(a_player_has_no_control_until_it_ends),
                                       cmocka_unit_test(a_cleanse_or_the_death_of_the_source_ends_it),
                                       cmocka_unit_test(a_stun_holds_one_who_is_afraid),
                                       cmocka_unit_test(a_forced_target_leaves_control),
                                       cmocka_unit_test(with_turns_it_obeys_in_its_own_turn_and_then_ends_that),
                                       cmocka_unit_test(a_force_that_cannot_work_is_a_fault)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
