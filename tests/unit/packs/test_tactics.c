/* The shipped pack `tactics`: its points, its two armours and its surfaces. */
#include "support/skill_fixture.h"

#include "engine/core/state.h"

/* The `character` a goes first. b, a stormcaller with `attributes`, stands at x, and c, a knight, 3 beside b. */
static Fight *start(const char *character, double x, const char *attributes) {
    g_autofree char *setup = g_strdup_printf(
        "{'rules':'tactics','mode':'skirmish','entities':["
        "{'id':'a','character':'%s','team':'red','attributes':{'initiative':30}},"
        "{'id':'mate','character':'stormcaller','team':'red','position':{'y':-3},'attributes':{'initiative':20}},"
        "{'id':'b','character':'stormcaller','team':'blue','position':{'x':%g},'attributes':{'initiative':10%s}},"
        "{'id':'c','character':'knight','team':'blue','position':{'x':%g,'y':3}}]}",
        character, x, attributes, x);
    return fight_start(nullptr, setup);
}

static void cast(Fight *fight, const char *id, const char *skill, const char *aim) {
    assert_answer(press(fight, id, skill, aim), "ok");
    fight_wait(fight, 1);
}

/* Ends turns until the next of `id`. */
static void pass_to(Fight *fight, const char *id) {
    do {
        const char *acting = json_string_value(json_object_get(fight_last(fight, "{'type':'turn_started'}"), "target"));
        assert_answer(fight_send(fight, acting, "{'type':'end_turn'}"), "ok");
    } while (!json_is_true(json_object_get(fight_entity(fight, id), "acting")));
}

static double attribute_of(Fight *fight, const char *id, const char *name) {
    return number_in(json_object_get(fight_entity(fight, id), "attributes"), name);
}

#define AT_B ",'target':'b'"
#define AT_C ",'target':'c'"

TEST(points_pay_for_walks_and_skills_and_some_are_saved) {
    g_autoptr(Fight) fight = start("knight", 4.5, "");
    assert_answer(walk(fight, "a", 3, 0, 0), "ok");
    cast(fight, "a", "Slash", AT_B);
    assert_answer(press(fight, "a", "Slash", AT_B), "cost");
    assert_answer(press(fight, "b", "Spark", AT_C), "not_your_turn");
    pass_to(fight, "a");
    assert_near(attribute_of(fight, "a", "ap"), 5);
    pass_to(fight, "a");
    assert_near(attribute_of(fight, "a", "ap"), 6);
}

TEST(armour_takes_weapons_and_keeps_their_statuses_out_until_it_breaks) {
    g_autoptr(Fight) fight = start("knight", 1.5, ",'max_armour':25");
    cast(fight, "a", "Slash", AT_B);
    assert_events(fight, 1, "{'type':'immune','effect':'Bleeding'}");
    assert_near(health_of(fight, "b"), 80);
    cast(fight, "a", "Bash", AT_B);
    assert_near(health_of(fight, "b"), 73);
    pass_to(fight, "a");
    assert_events(fight, 1, "{'type':'turn_ended','target':'b','cause':'blocked'}");
    cast(fight, "a", "Slash", AT_B);
    pass_to(fight, "a");
    assert_near(health_of(fight, "b"), 48);
    assert_near(attribute_of(fight, "b", "ward"), 50);
}

TEST(a_ward_does_the_same_for_elements_and_a_rune_restores_it) {
    g_autoptr(Fight) fight = start("alchemist", 6, ",'max_ward':20");
    cast(fight, "a", "Firebomb", AT_B);
    assert_events(fight, 1, "{'type':'immune','effect':'Burning'}");
    pass_to(fight, "mate");
    cast(fight, "mate", "Spark", AT_B);
    assert_near(health_of(fight, "b"), 68);
    assert_near(attribute_of(fight, "b", "armour"), 20);
    pass_to(fight, "b");
    cast(fight, "b", "Rune", AT_B);
    assert_near(attribute_of(fight, "b", "ward"), 20);
}

TEST(bracing_restores_armour_and_ends_the_turn) {
    g_autoptr(Fight) fight = start("knight", 1, "");
    pass_to(fight, "c");
    assert_answer(walk(fight, "c", 1, 1, 0), "ok");
    pass_to(fight, "a");
    cast(fight, "a", "Slash", AT_C);
    cast(fight, "a", "Slash", AT_C);
    pass_to(fight, "c");
    cast(fight, "c", "Brace", "");
    assert_near(attribute_of(fight, "c", "armour"), 35);
    assert_events(fight, 1, "{'type':'turn_ended','target':'c','cause':'action'}");
}

TEST(oil_doubles_the_price_of_walking) {
    g_autoptr(Fight) fight = start("alchemist", 6, "");
    cast(fight, "a", "OilFlask", ",'point':{'x':3}");
    assert_answer(walk(fight, "a", 3, 0, 0), "ok");
    assert_answer(walk(fight, "a", 1.5, 0, 0), "ok");
    assert_near(attribute_of(fight, "a", "ap"), 1);
}

TEST(fire_runs_through_touching_oil_and_burns_for_two_turns) {
    g_autoptr(Fight) fight = start("alchemist", 8, ",'max_ward':1");
    cast(fight, "a", "OilFlask", AT_B);
    for (int turn = 0; turn < 3; turn++)
        pass_to(fight, "a");
    cast(fight, "a", "OilFlask", ",'point':{'x':4.5}");
    cast(fight, "a", "Firebomb", ",'point':{'x':3}");
    assert_events(fight, 2, "{'type':'entity_added','character':'fire','source':'a'}");
    assert_events(fight, 1, "{'type':'reaction','reaction':'Reaction.Flare','target':'b'}");
    assert_near(health_of(fight, "b"), 66);
    pass_to(fight, "a");
    assert_near(health_of(fight, "b"), 58);
    pass_to(fight, "a");
    assert_events(fight, 2, "{'type':'entity_removed','cause':'expired'}");
}

TEST(fire_burns_whoever_walks_in_and_lights_new_oil_and_rain_puts_it_out) {
    g_autoptr(Fight) fight = start("alchemist", 8, ",'max_ward':0");
    cast(fight, "a", "OilFlask", ",'point':{'x':4}");
    pass_to(fight, "a");
    pass_to(fight, "a");
    cast(fight, "a", "Firebomb", ",'point':{'x':4}");
    pass_to(fight, "a");
    cast(fight, "a", "OilFlask", ",'point':{'x':4,'y':-3}");
    assert_events(fight, 2, "{'type':'entity_added','character':'fire'}");
    pass_to(fight, "b");
    assert_answer(walk(fight, "b", 5, 0, 0), "ok");
    assert_events(fight, 1, "{'type':'effect_applied','effect':'Burning','target':'b'}");
    assert_events(fight, 0, "{'type':'effect_applied','source':'b'}");
    cast(fight, "b", "Rain", AT_B);
    assert_events(fight, 1, "{'type':'effect_removed','effect':'Burning'}");
    assert_events(fight, 2, "{'type':'entity_added','character':'steam'}");
}

TEST(lightning_charges_water_and_stuns_the_unwarded_but_not_twice_running) {
    g_autoptr(Fight) fight = start("stormcaller", 8, ",'max_ward':1");
    cast(fight, "a", "Rain", ",'point':{'x':8,'y':1.5}");
    cast(fight, "a", "Spark", ",'point':{'x':6.5,'y':1.5}");
    assert_events(fight, 2, "{'type':'reaction','reaction':'Reaction.Jolt'}");
    pass_to(fight, "a");
    assert_events(fight, 1, "{'type':'turn_ended','cause':'blocked'}");
    assert_events(fight, 1, "{'type':'turn_ended','cause':'blocked','target':'b'}");
    assert_events(fight, 2, "{'type':'entity_added','character':'water','source':'a'}");
    cast(fight, "a", "Spark", AT_B);
    pass_to(fight, "b");
    assert_events(fight, 1, "{'type':'turn_ended','cause':'blocked','target':'b'}");
}

TEST(the_jolt_that_breaks_a_ward_stuns) {
    g_autoptr(Fight) fight = start("stormcaller", 8, ",'max_ward':24");
    fight_do(fight, "{'type':'element','entity':'a','target':'b','element':'Element.Water'}");
    cast(fight, "a", "Spark", AT_B);
    assert_near(health_of(fight, "b"), 80);
    assert_events(fight, 1, "{'type':'effect_applied','effect':'Stunned','target':'b'}");
}

TEST(the_field_starts_with_ground_that_reacts) {
    g_autoptr(Fight) fight = start("alchemist", 8, "");
    cast(fight, "a", "Firebomb", ",'point':{'y':6}");
    assert_events(fight, 1, "{'type':'entity_removed','target':'water:1'}");
    assert_events(fight, 1, "{'type':'entity_added','character':'steam','source':'a'}");
}

TEST(fire_boils_water_into_steam_which_weakens_missiles) {
    g_autoptr(Fight) fight = start("alchemist", 6, ",'max_ward':1");
    pass_to(fight, "mate");
    cast(fight, "mate", "Rain", AT_B);
    pass_to(fight, "a");
    cast(fight, "a", "Firebomb", AT_B);
    assert_near(health_of(fight, "b"), 73);
    assert_events(fight, 0, "{'type':'effect_applied','effect':'Burning'}");
    cast(fight, "a", "Sling", AT_B);
    cast(fight, "a", "Sling", AT_C);
    assert_near(attribute_of(fight, "b", "armour"), 20 - 8);
    assert_near(attribute_of(fight, "c", "armour"), 50 - 16);
}

TEST(bots_play_each_mode_to_a_victory) {
    static const char *const CHARACTERS[] = {"knight", "alchemist", "stormcaller"};
    for (int seed = 0; seed < 6; seed++) {
        g_autoptr(GString) setup = g_string_new("");
        g_string_printf(setup, "{'rules':'tactics','mode':'%s','seed':%d,'entities':[",
                        seed % 2 ? "correspondence" : "skirmish", seed);
        for (int i = 0; i < 6; i++)
            g_string_append_printf(
                setup, "{'id':'p%d','character':'%s','team':'%s','bot':true,'position':{'x':%d,'y':%d}}%s", i,
                CHARACTERS[i % 3], i < 3 ? "red" : "blue", i < 3 ? -9 : 9, i % 3 * 4 - 4, i < 5 ? "," : "]}");
        g_autoptr(Fight) fight = fight_start(nullptr, setup->str);
        for (int step = 0; step < 100 && !battle_has_ended(fight->battle); step++) {
            fight_restore(fight, fight->battle->observer);
            fight_wait(fight, 7);
        }
        assert_events(fight, 1, "{'type':'match_ended','cause':'victory'}");
        assert_true(fight_count(fight, "{'type':'died'}") >= 3);
        assert_true(fight_count(fight, "{'type':'reaction'}") > 0);
        assert_events(fight, 0, "{'type':'rule_fault'}");
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_pay_for_walks_and_skills_and_some_are_saved),
        cmocka_unit_test(armour_takes_weapons_and_keeps_their_statuses_out_until_it_breaks),
        cmocka_unit_test(a_ward_does_the_same_for_elements_and_a_rune_restores_it),
        cmocka_unit_test(bracing_restores_armour_and_ends_the_turn),
        cmocka_unit_test(oil_doubles_the_price_of_walking),
        cmocka_unit_test(fire_runs_through_touching_oil_and_burns_for_two_turns),
        cmocka_unit_test(fire_burns_whoever_walks_in_and_lights_new_oil_and_rain_puts_it_out),
        cmocka_unit_test(lightning_charges_water_and_stuns_the_unwarded_but_not_twice_running),
        cmocka_unit_test(the_jolt_that_breaks_a_ward_stuns),
        cmocka_unit_test(the_field_starts_with_ground_that_reacts),
        cmocka_unit_test(fire_boils_water_into_steam_which_weakens_missiles),
        cmocka_unit_test(bots_play_each_mode_to_a_victory),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
