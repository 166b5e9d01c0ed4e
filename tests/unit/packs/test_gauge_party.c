/* The party of the shipped pack `gauge`: what each member goes on doing off the field. */
#include "support/rules_fixture.h"

#include "engine/core/state.h"

/* What defence and resistance leave of a hit. */
#define TAKEN 0.45

/* `a`, of `character`, uses its Skill and gives way at 1 s to `next`, a frostmason. `b` stands 2 ahead, and `c` 2
 * behind. */
static Fight *skill_then_switch(const char *character) {
    g_autofree char *setup = g_strdup_printf("{'rules':'gauge','entities':[{'id':'a','character':'%s','team':'red'},"
                                             "{'id':'next','character':'frostmason','party':'a'},"
                                             "{'id':'b','character':'subject','team':'blue','position':{'x':2}},"
                                             "{'id':'c','character':'subject','team':'blue','position':{'x':-1}}]}",
                                             character);
    Fight *fight = fight_start(nullptr, setup);
    assert_answer(press(fight, "a", "Skill", ""), "ok");
    fight_wait(fight, 1);
    assert_answer(fight_send(fight, "a", "{'type':'switch','target':'next'}"), "ok");
    return fight;
}

static void hurt_next(Fight *fight, double amount) {
    fight_do(fight, "{'type':'element','entity':'b','target':'next','element':'Element.Physical','damage':%.12g}",
             amount / TAKEN);
}

TEST(the_lantern_goes_on_with_its_owners_attributes) {
    g_autoptr(Fight) fight = skill_then_switch("rainwarden");
    fight_wait(fight, 2);
    assert_events(fight, 1, "{'type':'damage','source':'a','target':'b','element':'Element.Water','amount':252}");
    assert_true(gauge_on(fight, "b", "Element.Water") > 0);
    fight_do(fight, "{'type':'effect','entity':'a','target':'a','effect':'Party.Stoked'}");
    fight_wait(fight, 20);
    assert_events(fight, 4, "{'type':'damage','source':'a','target':'b','amount':327.6}");
}

TEST(the_wardens_healing_passes_to_the_next) {
    g_autoptr(Fight) fight = skill_then_switch("rainwarden");
    hurt_next(fight, 4500);
    fight_wait(fight, 20);
    assert_near(health_of(fight, "next"), 30000 - 4500 + 4 * 500);
}

TEST(the_masons_shield_passes_to_the_next) {
    g_autoptr(Fight) fight = skill_then_switch("frostmason");
    hurt_next(fight, 4500);
    assert_near(health_of(fight, "next"), 30000 - 1500);
}

TEST(the_piper_follows_up_on_the_victim_once_a_second) {
    g_autoptr(Fight) fight = skill_then_switch("stormpiper");
    for (int i = 0; i < 3; i++) {
        assert_answer(press(fight, "a", "Attack", ""), "ok");
        fight_wait(fight, 0.6);
    }
    assert_events(fight, 3, "{'type':'damage','source':'next','target':'b'}");
    assert_events(fight, 2, "{'type':'damage','source':'a','target':'b','element':'Element.Electric','amount':405}");
    assert_events(fight, 0, "{'type':'damage','target':'c'}");
}

TEST(the_tinderwright_raises_the_whole_partys_attack_for_a_time) {
    g_autoptr(Fight) fight = skill_then_switch("tinderwright");
    assert_near(attribute_on(fight, "a", "attack"), 1200 + 360);
    assert_near(attribute_on(fight, "next", "attack"), 700 + 360);
    assert_answer(fight_send(fight, "a", "{'type':'switch','target':'a'}"), "cooldown");
    fight_wait(fight, 9);
    assert_near(attribute_on(fight, "next", "attack"), 700);
}

TEST(bots_rotate_and_play_to_a_victory) {
    static const char *const CHARACTERS[] = {"rainwarden", "frostmason", "stormpiper", "tinderwright"};
    for (int seed = 0; seed < 3; seed++) {
        g_autoptr(GString) setup = g_string_new("");
        g_string_printf(setup, "{'rules':'gauge','mode':'party_duel','seed':%d,'entities':[", seed);
        for (int i = 0; i < 8; i++) {
            g_string_append_printf(setup, "{'id':'p%d','character':'%s',", i, CHARACTERS[(i + seed) % 4]);
            if (i % 4)
                g_string_append_printf(setup, "'party':'p%d'}%s", i / 4 * 4, i < 7 ? "," : "]}");
            else
                g_string_append_printf(setup, "'bot':true,'position':{'x':%d}},", 3 * i);
        }
        g_autoptr(Fight) fight = fight_start(nullptr, setup->str);
        for (int step = 0; step < 50 && !battle_has_ended(fight->battle); step++) {
            fight_restore(fight, fight->battle->observer);
            fight_wait(fight, 7);
        }
        assert_events(fight, 1, "{'type':'match_ended','cause':'victory'}");
        assert_true(fight_count(fight, "{'type':'switched'}") > 8);
        assert_true(fight_count(fight, "{'type':'damage','cause':'Party.Descant'}") > 0);
        assert_true(fight_count(fight, "{'type':'reaction'}") > 0);
        assert_events(fight, 0, "{'type':'rule_fault'}");
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lantern_goes_on_with_its_owners_attributes),
        cmocka_unit_test(the_wardens_healing_passes_to_the_next),
        cmocka_unit_test(the_masons_shield_passes_to_the_next),
        cmocka_unit_test(the_piper_follows_up_on_the_victim_once_a_second),
        cmocka_unit_test(the_tinderwright_raises_the_whole_partys_attack_for_a_time),
        cmocka_unit_test(bots_rotate_and_play_to_a_victory),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
