/* The shipped pack `moba`: its heroes, its shop and its mode. */
#include "support/skill_fixture.h"

#include "engine/core/state.h"

#define AT(id) ",'target':'" id "'"

/* `strike` needs an element. */
static const char PACK[] = "{'name':'test','extends':'moba','elements':{'tag':'Element.Earth','attaches':false}}";

/* With no mode. a, a blue `character` with `attributes`, stands at the origin, and b, a red hero, at x. */
static Fight *start(const char *character, const char *attributes, double x) {
    g_autofree char *setup =
        g_strdup_printf("{'rules':'test','entities':[{'id':'a','character':'%s','team':'blue','attributes':{%s}},"
                        "{'id':'b','character':'hero','team':'red','position':{'x':%g}}]}",
                        character, attributes, x);
    return fight_start(PACK, setup);
}

/* As the first round starts. The heroes a, of blue, and b, of red, stand clear of the lane and the shrine. */
static Fight *start_lane() {
    Fight *fight = fight_start(PACK, "{'rules':'test','mode':'lane','entities':["
                                     "{'id':'a','character':'hero','team':'blue','position':{'x':-19,'y':14}},"
                                     "{'id':'b','character':'hero','team':'red','position':{'x':19,'y':14}}]}");
    fight_wait(fight, 3);
    return fight;
}

static void cast(Fight *fight, const char *id, const char *skill, const char *aim) {
    assert_answer(press(fight, id, skill, aim), "ok");
    fight_wait(fight, 1);
}

static double attribute_of(Fight *fight, const char *id, const char *name) {
    return number_in(json_object_get(fight_entity(fight, id), "attributes"), name);
}

static const char *last_target(const Fight *fight, const char *pattern) {
    return json_string_value(json_object_get(fight_last(fight, pattern), "target"));
}

TEST(each_attack_of_a_duelist_quickens_the_next_up_to_five_times) {
    g_autoptr(Fight) fight = start("duelist", "", 1);
    for (int i = 0; i < 6; i++)
        cast(fight, "a", "Attack", AT("b"));
    assert_near(attribute_of(fight, "a", "attack_speed"), 1.5);
    assert_answer(press(fight, "a", "Attack", AT("b")), "ok");
    fight_wait(fight, 0.199);
    assert_near(health_of(fight, "b"), 600 - 6 * 40);
    fight_wait(fight, 0.001);
    assert_near(health_of(fight, "b"), 600 - 7 * 40);
    fight_wait(fight, 3);
    assert_near(attribute_of(fight, "a", "attack_speed"), 1);
}

TEST(attacks_come_no_faster_than_attack_speed_allows) {
    g_autoptr(Fight) fight = start("hero", "'attack_speed':2", 1);
    for (int i = 0; i < 200; i++) {
        press(fight, "a", "Attack", AT("b"));
        fight_wait(fight, 0.01);
    }
    assert_near(health_of(fight, "b"), 600 - 4 * 35);
}

TEST(items_cost_gold_and_are_sold_once_and_only_at_home) {
    g_autoptr(Fight) fight = start("hero", "'gold':360", 1);
    place(fight, "a", 6, 0);
    assert_answer(press(fight, "a", "BuySpur", ""), "condition");
    place(fight, "a", 5, 0);
    assert_answer(press(fight, "a", "BuySpur", ""), "ok");
    assert_near(attribute_of(fight, "a", "attack_speed"), 1.4);
    assert_answer(press(fight, "a", "BuySpur", ""), "blocked");
    assert_answer(press(fight, "a", "BuyFang", ""), "cost");
    fight_wait(fight, 2);
    assert_near(attribute_of(fight, "a", "gold"), 110 + 8);
}

TEST(an_ember_adds_a_hit_and_a_fang_steals_only_what_the_attack_took) {
    g_autoptr(Fight) fight = start("hero", "'gold':350", 1);
    strike(fight, "b", "a", 100);
    cast(fight, "a", "BuyEmber", "");
    cast(fight, "a", "BuyFang", "");
    cast(fight, "a", "Attack", AT("b"));
    assert_near(health_of(fight, "b"), 600 - 45 - 15);
    assert_near(health_of(fight, "a"), 500 + 45 / 4.0);
    strike(fight, "a", "b", 540 - 8);
    cast(fight, "a", "Attack", AT("b"));
    assert_near(health_of(fight, "a"), 500 + (45 + 8) / 4.0);
}

TEST(a_blink_goes_at_most_six_metres_and_only_killing_a_hero_resets_it) {
    g_autoptr(Fight) fight = start("duelist", "", 7);
    fight_add(fight, "m", "minion", "red", -15, false);
    cast(fight, "a", "Blink", ",'point':{'x':15}");
    assert_near(coordinate_of(fight, "a", "x"), 6);
    strike(fight, "a", "m", 200);
    assert_answer(press(fight, "a", "Blink", ",'point':{'x':4}"), "cooldown");
    strike(fight, "a", "b", 450);
    cast(fight, "a", "Reap", AT("b"));
    assert_events(fight, 1, "{'type':'died','target':'b'}");
    assert_near(number_in(fight_last(fight, "{'type':'damage'}"), "amount"), 60 + 450 / 5.0);
    assert_events(fight, 1, "{'type':'cooldown_changed','skill':'Reap'}");
    cast(fight, "a", "Blink", ",'point':{'x':4}");
    assert_near(coordinate_of(fight, "a", "x"), 4);
}

TEST(a_hook_passes_a_turret_and_pulls_the_first_enemy_in) {
    g_autoptr(Fight) fight = start("jailer", "", 8);
    fight_add(fight, "t", "turret", "red", 4, false);
    add_hero(fight, "c", "red", 9.5, 0);
    assert_answer(press(fight, "a", "Hook", ""), "ok");
    fight_wait(fight, 1);
    assert_string_equal(targets_hit(fight), "b");
    assert_near(coordinate_of(fight, "b", "x"), 1);
    assert_near(health_of(fight, "b"), 550);
    assert_answer(press(fight, "b", "Attack", AT("a")), "blocked");
}

TEST(the_taunted_walk_up_and_attack_until_it_ends) {
    g_autoptr(Fight) fight = start("jailer", "", 3);
    cast(fight, "a", "Jeer", "");
    assert_near(health_of(fight, "a"), 900 - 35);
    assert_answer(walk(fight, "b", 3, 0, 0), "blocked");
    fight_wait(fight, 2);
    assert_answer(walk(fight, "b", 3, 0, 0), "ok");
}

TEST(lightning_jumps_three_times_and_loses_a_quarter_each_time) {
    g_autoptr(Fight) fight = start("augur", "", 3);
    static const char *const OTHERS[] = {"c", "d", "e", "f"};
    for (int i = 0; i < 4; i++)
        add_hero(fight, OTHERS[i], "red", 7 + 4 * i, 0);
    cast(fight, "a", "Arc", AT("b"));
    assert_string_equal(targets_hit(fight), "b c d e");
    assert_near(health_of(fight, "b"), 600 - 100);
    assert_near(health_of(fight, "c"), 600 - 75);
    assert_near(health_of(fight, "e"), 600 - 42.1875);
}

TEST(a_wall_stops_bolts_and_hooks_for_four_seconds_but_not_its_own_sides) {
    g_autoptr(Fight) fight = start("jailer", "", -15);
    fight_add(fight, "caster", "augur", "red", 5, false);
    fight_add(fight, "rival", "jailer", "red", 6, false);
    assert_answer(press(fight, "a", "Wall", ""), "ok");
    assert_answer(press(fight, "caster", "Attack", AT("a")), "ok");
    cast(fight, "rival", "Hook", AT("a"));
    assert_near(health_of(fight, "a"), 900);
    assert_near(coordinate_of(fight, last_target(fight, "{'type':'entity_added','character':'wall'}"), "x"), 2);
    cast(fight, "a", "Hook", "");
    assert_near(health_of(fight, "caster"), 500 - 50);
    fight_wait(fight, 2);
    cast(fight, "caster", "Attack", AT("a"));
    assert_near(health_of(fight, "a"), 900 - 35);
}

TEST(a_ward_cancels_one_death) {
    g_autoptr(Fight) fight = start("augur", "", 3);
    cast(fight, "a", "Ward", AT("a"));
    strike(fight, "b", "a", 9000);
    assert_near(health_of(fight, "a"), 1 + 500 / 4.0);
    strike(fight, "b", "a", 9000);
    assert_events(fight, 1, "{'type':'died','target':'a'}");
}

TEST(a_turret_shoots_minions_until_a_hero_attacks_a_hero) {
    g_autoptr(Fight) fight = start("hero", "", 1);
    fight_add(fight, "m", "minion", "blue", -1, false);
    fight_add(fight, "t", "turret", "red", 5, true);
    fight_wait(fight, 1);
    assert_near(health_of(fight, "m"), 200 - 60);
    assert_near(health_of(fight, "a"), 600);
    cast(fight, "a", "Attack", AT("b"));
    fight_wait(fight, 1);
    assert_near(health_of(fight, "a"), 600 - 2 * 60);
}

TEST(kills_and_assists_pay_and_gold_and_items_outlast_death) {
    g_autoptr(Fight) fight = start_lane();
    add_hero(fight, "mate", "blue", -19, 12);
    assert_answer(press(fight, "b", "BuyEmber", ""), "ok");
    strike(fight, "a", last_target(fight, "{'type':'entity_added','character':'minion','team':'red'}"), 200);
    strike(fight, "mate", "b", 1);
    strike(fight, "a", "b", 600);
    assert_near(attribute_of(fight, "a", "gold"), 112 + 20 + 100);
    assert_near(attribute_of(fight, "mate", "gold"), 100 + 50);
    fight_wait(fight, 6);
    assert_near(health_of(fight, "b"), 600);
    assert_near(attribute_of(fight, "b", "gold"), 12 + 24);
    assert_answer(press(fight, "b", "BuyEmber", ""), "blocked");
}

TEST(waves_come_every_fifteen_seconds_and_meet_in_the_lane) {
    g_autoptr(Fight) fight = start_lane();
    fight_wait(fight, 14.9);
    assert_events(fight, 3, "{'type':'entity_added','character':'minion','team':'blue'}");
    assert_near(number_in(fight_last(fight, "{'type':'damage'}"), "amount"), 12);
    fight_wait(fight, 0.1);
    assert_events(fight, 12, "{'type':'entity_added','character':'minion'}");
}

TEST(the_shrine_pays_only_a_team_that_holds_it_alone_and_points_arm_its_minions) {
    g_autoptr(Fight) fight = start_lane();
    place(fight, "a", -1, 12);
    fight_wait(fight, 25);
    assert_events(fight, 5, "{'type':'variable_changed','team':'blue'}");
    place(fight, "b", 1, 12);
    fight_wait(fight, 5);
    assert_events(fight, 5, "{'type':'variable_changed'}");
    const char *minion = last_target(fight, "{'type':'entity_added','character':'minion','team':'blue'}");
    assert_near(attribute_of(fight, minion, "attack"), 12 + 5);
}

TEST(a_turret_or_forty_points_win_a_round_and_two_rounds_the_match) {
    g_autoptr(Fight) fight = start_lane();
    strike(fight, "b", last_target(fight, "{'type':'entity_added','character':'turret','team':'blue'}"), 600);
    assert_events(fight, 1, "{'type':'round_ended','winner':'red'}");
    fight_wait(fight, 6);
    strike(fight, "a", last_target(fight, "{'type':'entity_added','character':'turret','team':'red'}"), 600);
    fight_wait(fight, 6);
    assert_near(attribute_of(fight, "a", "gold"), 112);
    add_hero(fight, "mate", "blue", 1, 12);
    place(fight, "a", -1, 12);
    fight_wait(fight, 39);
    assert_false(battle_has_ended(fight->battle));
    fight_wait(fight, 1);
    assert_events(fight, 1, "{'type':'match_ended','cause':'victory','winner':'blue'}");
}

TEST(bots_use_every_mechanic_on_their_way_to_a_victory) {
    static const char *const HEROES[] = {"duelist", "jailer", "augur"};
    g_autoptr(GString) setup = g_string_new("{'rules':'moba','mode':'lane','seed':1,'entities':[");
    for (int i = 0; i < 6; i++)
        g_string_append_printf(
            setup, "{'id':'p%d','character':'%s','team':'%s','bot':true,'position':{'x':%d,'y':%d}}%s", i,
            HEROES[i % 3], i < 3 ? "blue" : "red", i < 3 ? -16 : 16, i % 3 * 3 - 3, i < 5 ? "," : "]}");
    g_autoptr(Fight) fight = fight_start(nullptr, setup->str);
    for (int step = 0; step < 100 && !battle_has_ended(fight->battle); step++) {
        fight_restore(fight, fight->battle->observer);
        fight_wait(fight, 7);
    }
    assert_events(fight, 1, "{'type':'match_ended','cause':'victory'}");
    assert_events(fight, 0, "{'type':'rule_fault'}");
    static const char *const EXPECTED[] = {
        "{'type':'effect_applied','effect':'Frenzy'}",  "{'type':'effect_applied','effect':'Hooked'}",
        "{'type':'effect_applied','effect':'Taunted'}", "{'type':'healed','cause':'Warded'}",
        "{'type':'healed','cause':'Item.Fang'}",        "{'type':'damage','cause':'Item.Ember'}",
        "{'type':'cooldown_changed','skill':'Blink'}",  "{'type':'moved','cause':'teleport'}",
        "{'type':'skill_hit','skill':'Arc'}",           "{'type':'skill_hit','skill':'Shot'}",
        "{'type':'entity_added','character':'wall'}",   "{'type':'variable_changed','variable':'points'}"};
    for (size_t i = 0; i < G_N_ELEMENTS(EXPECTED); i++)
        fight_last(fight, EXPECTED[i]);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_attack_of_a_duelist_quickens_the_next_up_to_five_times),
        cmocka_unit_test(attacks_come_no_faster_than_attack_speed_allows),
        cmocka_unit_test(items_cost_gold_and_are_sold_once_and_only_at_home),
        cmocka_unit_test(an_ember_adds_a_hit_and_a_fang_steals_only_what_the_attack_took),
        cmocka_unit_test(a_blink_goes_at_most_six_metres_and_only_killing_a_hero_resets_it),
        cmocka_unit_test(a_hook_passes_a_turret_and_pulls_the_first_enemy_in),
        cmocka_unit_test(the_taunted_walk_up_and_attack_until_it_ends),
        cmocka_unit_test(lightning_jumps_three_times_and_loses_a_quarter_each_time),
        cmocka_unit_test(a_wall_stops_bolts_and_hooks_for_four_seconds_but_not_its_own_sides),
        cmocka_unit_test(a_ward_cancels_one_death),
        cmocka_unit_test(a_turret_shoots_minions_until_a_hero_attacks_a_hero),
        cmocka_unit_test(kills_and_assists_pay_and_gold_and_items_outlast_death),
        cmocka_unit_test(waves_come_every_fifteen_seconds_and_meet_in_the_lane),
        cmocka_unit_test(the_shrine_pays_only_a_team_that_holds_it_alone_and_points_arm_its_minions),
        cmocka_unit_test(a_turret_or_forty_points_win_a_round_and_two_rounds_the_match),
        cmocka_unit_test(bots_use_every_mechanic_on_their_way_to_a_victory),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
