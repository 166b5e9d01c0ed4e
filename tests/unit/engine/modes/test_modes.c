/* How matches start and end, who comes and goes, and the result. */
#include "support/skill_fixture.h"

#include "engine/core/state.h"
#include "wire/snapshot.h"

/* Blademasters a and c are red, and b and d blue. The countdown has not run. */
static Fight *teams(const char *mode) {
    g_autofree char *setup =
        g_strdup_printf("{'rules':'arena','mode':'%s','entities':[{'id':'a','character':'blademaster','team':'red'},"
                        "{'id':'b','character':'blademaster','team':'blue','position':{'x':2},'facing':{'x':-1}},"
                        "{'id':'c','character':'blademaster','team':'red','position':{'y':20}},"
                        "{'id':'d','character':'blademaster','team':'blue','position':{'y':-20}}]}",
                        mode);
    return fight_start(nullptr, setup);
}

static Fight *started(const char *mode) {
    Fight *fight = teams(mode);
    fight_wait(fight, 3);
    return fight;
}

static double statistic(const Fight *fight, size_t entity, const char *name) {
    Buffer text = {};
    buffer_put(&text, "{");
    result_write_members(&text, fight->battle);
    buffer_put(&text, "}");
    json_auto_t *result = json_loadb(text.items, text.count, 0, nullptr);
    list_free(&text);
    json_t *value = json_object_get(json_array_get(json_object_get(result, "entities"), entity), name);
    assert_true(json_is_number(value));
    return json_number_value(value);
}

TEST(no_one_fights_in_the_countdown) {
    g_autoptr(Fight) fight = teams("elimination");
    fight_wait(fight, 2.999);
    assert_answer(press(fight, "a", "NormalSkill", ""), "not_started");
    assert_answer(walk(fight, "a", 1, 0, 0), "ok");
    fight_wait(fight, 0.001);
    assert_events(fight, 1, "{'type':'match_started','time':3,'duration':300}");
    assert_answer(press(fight, "a", "NormalSkill", ""), "ok");
}

TEST(the_last_team_standing_wins_and_the_result_adds_up) {
    g_autoptr(Fight) fight = started("elimination");
    strike(fight, "c", "d", 100);
    fight_wait(fight, 10.001);
    strike(fight, "c", "b", 100);
    fight_do(fight, "{'type':'element','entity':'a','target':'b','element':'Element.Fire'}");
    fight_do(fight, "{'type':'element','entity':'a','target':'b','element':'Element.Water','damage':9000}");
    assert_events(fight, 1, "{'type':'died','source':'a','target':'b'}");
    assert_events(fight, 0, "{'type':'match_ended'}");
    strike(fight, "a", "d", 9000);
    assert_events(fight, 1, "{'type':'match_ended','winner':'red','cause':'victory'}");
    assert_answer(press(fight, "a", "NormalSkill", ""), "ended");
    assert_near(statistic(fight, 0, "damage_dealt"), 5800);
    assert_near(statistic(fight, 0, "kills"), 2);
    assert_near(statistic(fight, 0, "reactions"), 1);
    assert_near(statistic(fight, 1, "damage_taken"), 3000);
    assert_near(statistic(fight, 1, "deaths"), 1);
    assert_near(statistic(fight, 2, "assists"), 1);
}

TEST(healing_counts_only_what_was_restored) {
    g_autoptr(Fight) fight = started("elimination");
    fight_add(fight, "healer", "tidecaller", "red", -2, false);
    strike(fight, "b", "a", 100);
    press(fight, "healer", "Mend", ",'target':'a'");
    fight_wait(fight, 1);
    assert_near(statistic(fight, 4, "healing"), 100);
}

TEST(blows_in_one_millisecond_both_land_and_draw) {
    for (int late = 0; late < 2; late++) {
        g_autoptr(Fight) fight = started("elimination");
        fight_send(fight, "c", "{'type':'forfeit'}");
        fight_send(fight, "d", "{'type':'forfeit'}");
        strike(fight, "a", "b", 2999);
        strike(fight, "b", "a", 2999);
        press(fight, "b", "NormalSkill", "");
        fight_wait(fight, 0.001 * late);
        press(fight, "a", "NormalSkill", "");
        fight_wait(fight, 1);
        assert_events(fight, 1, late ? "{'type':'match_ended','winner':'blue'}" : "{'winner':null,'cause':'draw'}");
        assert_near(statistic(fight, 0, "kills"), !late);
    }
}

TEST(the_time_limit_goes_by_score) {
    for (int hurt = 0; hurt < 2; hurt++) {
        g_autoptr(Fight) fight = started("elimination");
        strike(fight, "b", "a", hurt);
        fight_wait(fight, 1000);
        assert_events(fight, 1,
                      hurt ? "{'time':303,'cause':'time_limit','winner':'blue'}"
                           : "{'time':303,'cause':'time_limit','winner':null}");
    }
}

TEST(a_deathmatch_respawns_until_ten_kills) {
    g_autoptr(Fight) fight = started("deathmatch");
    strike(fight, "a", "c", 9000);
    for (int kills = 1; kills < 10; kills++) {
        place(fight, "b", 9, 9);
        strike(fight, "a", "b", 9000);
        fight_wait(fight, 4.999);
        assert_near(health_of(fight, "b"), 0);
        fight_wait(fight, 0.001);
        assert_near(health_of(fight, "b"), 3000);
        assert_near(coordinate_of(fight, "b", "x"), 2);
    }
    assert_events(fight, 0, "{'type':'match_ended'}");
    strike(fight, "c", "d", 9000);
    assert_events(fight, 1, "{'type':'match_ended','winner':'red'}");
}

TEST(a_forfeit_is_final_and_an_empty_team_loses) {
    g_autoptr(Fight) fight = started("deathmatch");
    assert_answer(fight_send(fight, "b", "{'type':'forfeit'}"), "ok");
    fight_wait(fight, 10);
    assert_events(fight, 0, "{'type':'revived'}");
    assert_answer(fight_send(fight, "b", "{'type':'forfeit'}"), "dead");
    assert_answer(fight_send(fight, nullptr, "{'type':'revive','entity':'b'}"), "bad_target");
    fight_do(fight, "{'type':'remove','entity':'d'}");
    assert_events(fight, 1, "{'type':'match_ended','winner':'red'}");
}

TEST(the_backend_revives_adds_removes_and_ends) {
    g_autoptr(Fight) fight = started("elimination");
    strike(fight, "a", "b", 9000);
    fight_do(fight, "{'type':'revive','entity':'b','health':300}");
    assert_near(health_of(fight, "b"), 300);
    assert_answer(fight_send(fight, nullptr, "{'type':'add','entity':'a','character':'stormbow'}"), "entity_exists");
    fight_do(fight, "{'type':'remove','entity':'a'}");
    assert_answer(press(fight, "a", "NormalSkill", ""), "unknown_name");
    fight_add(fight, "a", "stormbow", "red", 0, false);
    assert_events(fight, 1, "{'type':'attribute_changed','target':'a','attribute':'speed','value':6.5}");
    assert_answer(press(fight, "a", "Arrow", ""), "ok");
    assert_near(statistic(fight, 0, "kills"), 1);
    assert_answer(fight_send(fight, nullptr, "{'type':'end','winner':'green'}"), "unknown_name");
    fight_do(fight, "{'type':'end','winner':'blue'}");
    assert_events(fight, 1, "{'type':'match_ended','winner':'blue'}");
}

TEST(a_boss_fight_ends_with_the_boss_or_the_party_or_the_clock) {
    static const char *const ENDINGS[] = {"{'winner':'party','cause':'victory'}", "{'winner':'boss','cause':'victory'}",
                                          "{'winner':'boss','cause':'time_limit'}"};
    for (size_t ending = 0; ending < G_N_ELEMENTS(ENDINGS); ending++) {
        g_autoptr(Fight) fight = fight_start(nullptr, "{'rules':'arena','mode':'boss','entities':["
                                                      "{'id':'a','character':'trainee','team':'party'},"
                                                      "{'id':'boss','character':'colossus'}]}");
        fight_wait(fight, 3);
        strike(fight, "a", "boss", 20000);
        if (ending < 2)
            strike(fight, ending ? "boss" : "a", ending ? "a" : "boss", 1e10);
        fight_wait(fight, 600);
        assert_events(fight, 1, ENDINGS[ending]);
    }
}

TEST(with_no_mode_a_match_runs_on) {
    g_autoptr(Fight) fight = skill_fixture("", "");
    add_hero(fight, "b", "blue", 0, 0);
    strike(fight, "a", "b", 1000);
    fight_do(fight, "{'type':'advance','seconds':3600}");
    assert_events(fight, 0, "{'type':'match_ended'}");
}

TEST(an_aborted_match_can_be_restored) {
    g_autoptr(Fight) fight = started("elimination");
    fight_add(fight, "e", "tidecaller", "red", -9, true);
    press(fight, "a", "DashSkill", "");
    battle_abort(fight->battle, 500, 60000);
    assert_events(fight, 1, "{'seq':501,'time':60,'cause':'aborted'}");
    Buffer saved = {};
    battle_save(fight->battle, &saved);
    Battle *restored = battle_restore(fight->battle->rules, buffer_from(&saved, 0), DATA_VERSION, (Observer){});
    assert_non_null(restored);
    battle_destroy(restored);
    list_free(&saved);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_one_fights_in_the_countdown),
        cmocka_unit_test(the_last_team_standing_wins_and_the_result_adds_up),
        cmocka_unit_test(healing_counts_only_what_was_restored),
        cmocka_unit_test(blows_in_one_millisecond_both_land_and_draw),
        cmocka_unit_test(the_time_limit_goes_by_score),
        cmocka_unit_test(a_deathmatch_respawns_until_ten_kills),
        cmocka_unit_test(a_forfeit_is_final_and_an_empty_team_loses),
        cmocka_unit_test(the_backend_revives_adds_removes_and_ends),
        cmocka_unit_test(a_boss_fight_ends_with_the_boss_or_the_party_or_the_clock),
        cmocka_unit_test(with_no_mode_a_match_runs_on),
        cmocka_unit_test(an_aborted_match_can_be_restored),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
