/* Bots: priorities, approach, choice of target, and handing over. */
#include "support/skill_fixture.h"

/* The bot `a` is red and at the origin. The others are posts, which never act. */
static Fight *with_bot(int seed, const char *bot) {
    g_autofree char *pack = g_strdup_printf(
        "{'name':'p','elements':[{'tag':'Element.Earth'}],'effects':{'Root':{'duration':5,'grants':['State.Rooted']}},"
        "'characters':{'post':{'attributes':{'max_health':1000}},'robot':{"
        " 'attributes':{'attack':1,'speed':5},'rooted_by':['State.Rooted'],'bot':{%s},'skills':{"
        "  'Jab':{'duration':1},'Big':{'duration':1,'cooldown':60},"
        "  'Combo':{'combo':[{'duration':1,'window':[0.2,1]},{'duration':1}]}}}}}",
        bot);
    g_autofree char *setup = g_strdup_printf(
        "{'rules':'p','seed':%d,'entities':[{'id':'a','character':'robot','team':'red','bot':true}]}", seed);
    return fight_start(pack, setup);
}

#define MELEE "'keep_range':2,'priorities':[{'skill':'Jab','range':2}]"

TEST(a_bot_uses_the_first_priority_that_it_can) {
    g_autoptr(Fight) fight = with_bot(1, "'priorities':[{'skill':'Big','when':'target.health < 500'},{'skill':'Jab'}]");
    fight_add(fight, "b", "post", "blue", 9, false);
    fight_wait(fight, 3);
    assert_events(fight, 0, "{'skill':'Big'}");
    strike(fight, "a", "b", 600);
    json_array_clear(fight->events);
    fight_wait(fight, 10);
    assert_events(fight, 1, "{'skill':'Big'}");
    assert_true(fight_count(fight, "{'skill':'Jab'}") > 5);
}

TEST(a_bot_closes_in_at_its_speed_unless_rooted) {
    g_autoptr(Fight) fight = with_bot(1, MELEE);
    fight_add(fight, "b", "post", "blue", 22, false);
    fight_wait(fight, 2);
    apply_effect_to(fight, "a", "Root");
    fight_wait(fight, 4.9);
    assert_in_range(coordinate_of(fight, "a", "x"), 8, 9);
    assert_events(fight, 0, "{'type':'skill_started'}");
    fight_wait(fight, 5);
    assert_in_range(coordinate_of(fight, "a", "x"), 20, 21);
    assert_true(fight_count(fight, "{'type':'skill_started','target':'b'}") > 0);
    assert_in_range(fight_count(fight, "{'type':'moved'}"), 3, 5);
}

TEST(a_bot_carries_a_combo_on) {
    g_autoptr(Fight) fight = with_bot(1, "'priorities':[{'skill':'Combo'}]");
    fight_add(fight, "b", "post", "blue", 1, false);
    fight_wait(fight, 1.5);
    assert_events(fight, 1, "{'combo_step':2}");
}

TEST(each_way_to_pick_finds_its_target) {
    static const char *const PICKS[] = {"nearest", "weakest", "threat", "weakest_ally", "dead_ally", "self"};
    for (size_t i = 0; i < G_N_ELEMENTS(PICKS); i++) {
        g_autofree char *bot = g_strdup_printf("'priorities':[{'skill':'Jab','target':'%s'}]", PICKS[i]);
        g_autoptr(Fight) fight = with_bot(1, bot);
        fight_add(fight, "threat", "post", "blue", 9, false);
        fight_add(fight, "weakest", "post", "blue", 7, false);
        fight_add(fight, "nearest", "post", "blue", -5, false);
        fight_add(fight, "weakest_ally", "post", "red", 2, false);
        fight_add(fight, "dead_ally", "post", "red", 1, false);
        strike(fight, "weakest", "a", 1);
        strike(fight, "threat", "a", 2);
        strike(fight, "a", "weakest", 500);
        strike(fight, "a", "weakest_ally", 900);
        strike(fight, "a", "dead_ally", 1000);
        fight_wait(fight, 0.5);
        assert_string_equal(json_string_value(json_object_get(fight_last(fight, "{'type':'skill_started'}"), "target")),
                            strcmp(PICKS[i], "self") == 0 ? "a" : PICKS[i]);
    }
}

static Fight *picking_at_random(int seed) {
    Fight *fight = with_bot(seed, "'priorities':[{'skill':'Jab','target':'random'}]");
    fight_add(fight, "b", "post", "blue", 1, false);
    fight_add(fight, "c", "post", "blue", 9, false);
    fight_wait(fight, 60);
    return fight;
}

TEST(the_seed_gives_variety_and_repeats) {
    g_autoptr(Fight) first = picking_at_random(1), again = picking_at_random(1), other = picking_at_random(2);
    assert_true(json_equal(first->events, again->events));
    assert_false(json_equal(first->events, other->events));
    assert_in_range(fight_count(first, "{'type':'skill_started','target':'c'}"), 12, 42);
}

TEST(the_backend_hands_an_entity_to_its_player_and_back) {
    g_autoptr(Fight) fight = with_bot(1, MELEE);
    fight_add(fight, "b", "post", "blue", 50, false);
    fight_wait(fight, 1);
    assert_answer(press(fight, "a", "Jab", ""), "bot");
    assert_answer(walk(fight, "a", 0, 0, 0), "bot");
    fight_do(fight, "{'type':'bot','entity':'a','bot':false}");
    double x = coordinate_of(fight, "a", "x");
    fight_wait(fight, 5);
    assert_near(coordinate_of(fight, "a", "x"), x);
    assert_answer(fight_send(fight, "a", "{'type':'move','airborne':true,'position':{'x':5,'z':2}}"), "ok");
    fight_do(fight, "{'type':'bot','entity':'a','bot':true}");
    fight_wait(fight, 15);
    assert_near(coordinate_of(fight, "a", "z"), 0);
    assert_true(fight_count(fight, "{'type':'skill_started'}") > 0);
    assert_events(fight, 2, "{'type':'bot_changed'}");
    assert_answer(fight_send(fight, nullptr, "{'type':'bot','entity':'b','bot':true}"), "invalid_field");
}

TEST(a_taunt_turns_the_boss) {
    g_autoptr(Fight) fight =
        fight_start(nullptr, "{'rules':'arena','entities':[{'id':'boss','character':'colossus','bot':true}]}");
    fight_add(fight, "a", "blademaster", "party", 3, false);
    fight_add(fight, "tank", "frostwarden", "party", -4, false);
    strike(fight, "a", "boss", 1000);
    fight_wait(fight, 0.5);
    assert_events(fight, 1, "{'type':'skill_started','source':'boss','target':'a'}");
    press(fight, "tank", "Bulwark", "");
    fight_wait(fight, 3);
    assert_events(fight, 1, "{'type':'skill_started','source':'boss','target':'tank'}");
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bot_uses_the_first_priority_that_it_can),
        cmocka_unit_test(a_bot_closes_in_at_its_speed_unless_rooted),
        cmocka_unit_test(a_bot_carries_a_combo_on),
        cmocka_unit_test(each_way_to_pick_finds_its_target),
        cmocka_unit_test(the_seed_gives_variety_and_repeats),
        cmocka_unit_test(the_backend_hands_an_entity_to_its_player_and_back),
        cmocka_unit_test(a_taunt_turns_the_boss),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
