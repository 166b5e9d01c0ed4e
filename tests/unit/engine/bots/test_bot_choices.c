/* Bots: choosing among the targets that pass, preferences, sight and goals. */
#include "support/skill_fixture.h"

/* The bot `a` is red and at the origin. The other characters never act. */
static Fight *with_bot(const char *bot) {
    g_autofree char *pack = g_strdup_printf(
        "{'name':'p','elements':[{'tag':'Element.Earth'}],'effects':{'Stealth':{'duration':99}},'characters':{"
        "'post':{'attributes':{'max_health':1000}},'hero':{'tags':'Hero'},'giant':{'attributes':{'radius':8}},"
        "'flag':{'tags':'Flag','object':true},"
        "'robot':{'attributes':{'attack':1,'speed':5},'bot':{%s},'skills':{'Jab':{'duration':1},'Flick':{'duration':0},"
        " 'Slay':{'duration':1,'range':3,'hits':{'damage':5000,'shape':{'type':'target'}}}}}}}",
        bot);
    return fight_start(pack,
                       "{'rules':'p','seed':1,'entities':[{'id':'a','character':'robot','team':'red','bot':true}]}");
}

static void assert_only_target(Fight *fight, const char *id) {
    g_autofree char *pattern = g_strdup_printf("{'type':'skill_started','target':'%s'}", id);
    fight_wait(fight, 6);
    assert_true(fight_count(fight, pattern) > 0);
    assert_events(fight, fight_count(fight, pattern), "{'type':'skill_started'}");
}

TEST(every_pick_chooses_among_those_that_pass_its_condition) {
    static const char *const PICKS[] = {"nearest", "weakest", "threat", "random", "weakest_ally"};
    for (size_t i = 0; i < G_N_ELEMENTS(PICKS); i++) {
        g_autofree char *bot = g_strdup_printf(
            "'priorities':{'skill':'Jab','target':'%s','when':'distance > 0 and not target.has(Stealth)'}", PICKS[i]);
        g_autoptr(Fight) fight = with_bot(bot);
        const char *team = strstr(PICKS[i], "ally") ? "red" : "blue";
        fight_add(fight, "hidden", "post", team, 2, false);
        fight_add(fight, "seen", "post", team, 3, false);
        strike(fight, "hidden", "a", 1);
        strike(fight, "a", "hidden", 500);
        apply_effect_to(fight, "hidden", "Stealth");
        assert_only_target(fight, "seen");
    }
}

TEST(a_target_out_of_range_does_not_hide_one_within_it) {
    static const char *const BOTS[] = {"'priorities':{'skill':'Jab','target':'weakest','range':3}",
                                       "'priorities':{'skill':'Slay','target':'weakest'}",
                                       "'priorities':{'skill':'Jab','range':3}"};
    for (size_t i = 0; i < G_N_ELEMENTS(BOTS); i++) {
        g_autoptr(Fight) fight = with_bot(BOTS[i]);
        fight_add(fight, "weak", "post", "blue", 5, false);
        fight_add(fight, "wide", "giant", "blue", 10, false);
        strike(fight, "a", "weak", 500);
        assert_only_target(fight, "wide");
    }
}

TEST(a_bot_walks_to_a_target_that_it_can_use_a_skill_on) {
    g_autoptr(Fight) fight =
        with_bot("'keep_range':2,'priorities':{'skill':'Jab','range':2,'when':'not target.has(Stealth)'}");
    fight_add(fight, "hidden", "post", "blue", 1, false);
    fight_add(fight, "seen", "post", "blue", -15, false);
    apply_effect_to(fight, "hidden", "Stealth");
    assert_only_target(fight, "seen");
}

TEST(more_enemies_do_not_raise_a_chance) {
    g_autoptr(Fight) fight = with_bot("'priorities':{'skill':'Flick','when':'target.health > 0 and chance(0.2)'}");
    for (char id[] = "b"; *id < 'n'; ++*id)
        fight_add(fight, id, "post", "blue", 2, false);
    fight_wait(fight, 100);
    assert_in_range(fight_count(fight, "{'type':'skill_started'}"), 55, 105);
}

TEST(a_turret_shoots_minions_before_heroes) {
    g_autoptr(Fight) fight = with_bot("'sight':8,'only':'not target.has(Stealth)','prefer':'not target.has(Hero)',"
                                      "'priorities':{'skill':'Jab'}");
    fight_add(fight, "hero", "hero", "blue", 1, false);
    fight_add(fight, "hidden", "post", "blue", 2, false);
    fight_add(fight, "far", "post", "blue", 9, false);
    apply_effect_to(fight, "hidden", "Stealth");
    assert_only_target(fight, "hero");
    json_array_clear(fight->events);
    fight_add(fight, "second", "post", "blue", 7, false);
    fight_add(fight, "first", "post", "blue", 6, false);
    assert_only_target(fight, "first");
    assert_events(fight, 0, "{'type':'moved'}");
}

#define LANE "'goals':{'path':[{},{'x':20},{'x':20,'y':20}]}"

TEST(a_minion_follows_its_lane_and_fights_what_it_meets) {
    g_autoptr(Fight) fight = with_bot("'sight':6,'keep_range':2," LANE ",'priorities':{'skill':'Slay'}");
    fight_add(fight, "met", "post", "blue", 0, false);
    fight_add(fight, "passed", "post", "blue", -9, false);
    place(fight, "met", 25, 10);
    fight_wait(fight, 2);
    assert_true(coordinate_of(fight, "a", "x") > 7 && coordinate_of(fight, "a", "y") == 0);
    fight_wait(fight, 12);
    assert_near(health_of(fight, "met"), 0);
    assert_near(health_of(fight, "passed"), 1000);
    assert_near(coordinate_of(fight, "a", "x"), 20);
    assert_near(coordinate_of(fight, "a", "y"), 20);
    json_array_clear(fight->events);
    fight_wait(fight, 5);
    assert_events(fight, 0, "{'type':'moved'}");
}

TEST(the_other_side_walks_the_lane_the_other_way) {
    g_autoptr(Fight) fight = with_bot(LANE ",'priorities':[]");
    fight_do(fight, "{'type':'add','entity':'b','character':'robot','bot':true,'position':{'x':20,'y':19}}");
    fight_wait(fight, 10);
    assert_near(coordinate_of(fight, "b", "x"), 0);
    assert_near(coordinate_of(fight, "b", "y"), 0);
}

TEST(a_bot_goes_to_a_tag_and_retreats_when_that_is_urgent) {
    g_autoptr(Fight) fight = with_bot("'sight':4,'keep_range':1,'priorities':[],'goals':["
                                      "{'path':{'x':-10},'when':'source.health < 50','urgent':true},"
                                      "{'tag':'Flag','when':'not allied','range':2}]");
    fight_add(fight, "own", "flag", "red", -3, false);
    fight_add(fight, "theirs", "flag", "blue", 20, false);
    fight_wait(fight, 6);
    assert_in_range(coordinate_of(fight, "a", "x"), 18, 19);
    fight_add(fight, "guard", "post", "blue", 19, false);
    strike(fight, "guard", "a", 60);
    fight_wait(fight, 8);
    assert_near(coordinate_of(fight, "a", "x"), -10);
}

int main() {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_pick_chooses_among_those_that_pass_its_condition),
                                       cmocka_unit_test(a_target_out_of_range_does_not_hide_one_within_it),
                                       cmocka_unit_test(a_bot_walks_to_a_target_that_it_can_use_a_skill_on),
                                       cmocka_unit_test(more_enemies_do_not_raise_a_chance),
                                       cmocka_unit_test(a_turret_shoots_minions_before_heroes),
                                       cmocka_unit_test(a_minion_follows_its_lane_and_fights_what_it_meets),
                                       cmocka_unit_test(the_other_side_walks_the_lane_the_other_way),
                                       cmocka_unit_test(a_bot_goes_to_a_tag_and_retreats_when_that_is_urgent)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
