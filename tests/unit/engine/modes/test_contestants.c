/* Objects and neutral entities take part in a fight, but not in its outcome. */
#include "support/fight.h"

#include "wire/snapshot.h"

static const char PACK[] =
    "{'name':'p','effects':{'Slay':{'modifiers':{'attribute':'health','add':-1e6}}},"
    "'modes':{'last':{'lose':'team.alive == 0'},'count':{'win':'team.alive + team.health + team.count(Big) > 2'}},"
    "'characters':{'hero':{},'ring':{'object':true,'tags':'Big'},'wolf':{'neutral':true,'tags':'Big','skills':{"
    "'Bite':{'duration':0,'hits':{'damage':1,'shape':{'type':'sphere','radius':5}}}}}}}";

static Fight *duel_with(const char *mode, const char *others) {
    g_autofree char *setup =
        g_strdup_printf("{'rules':'p','mode':'%s','entities':[{'id':'a','character':'hero','team':'red'},"
                        "{'id':'b','character':'hero','team':'blue'},%s]}",
                        mode, others);
    return fight_start(PACK, setup);
}

static void slay(Fight *fight, const char *killer, const char *victim) {
    fight_do(fight, "{'type':'effect','effect':'Slay','entity':'%s','target':'%s'}", killer, victim);
}

TEST(they_neither_win_nor_keep_a_team_in) {
    g_autoptr(Fight) fight = duel_with("last", "{'id':'r','character':'ring'},{'id':'w','character':'wolf'},"
                                               "{'id':'s','character':'ring','team':'blue'}");
    assert_answer(fight_send(fight, nullptr, "{'type':'end','winner':'r'}"), "unknown_name");
    slay(fight, "a", "b");
    assert_events(fight, 1, "{'type':'match_ended','winner':'red'}");
}

TEST(a_lone_team_does_not_win_by_outlasting_them) {
    g_autoptr(Fight) fight = fight_start(PACK, "{'rules':'p','mode':'last','entities':[{'id':'a','character':'hero'},"
                                               "{'id':'r','character':'ring'}]}");
    slay(fight, "a", "r");
    fight_wait(fight, 2);
    assert_events(fight, 0, "{'type':'match_ended'}");
}

TEST(they_are_in_no_count_kill_or_result) {
    g_autoptr(Fight) fight =
        duel_with("count", "{'id':'r','character':'ring','team':'blue'},{'id':'w','character':'wolf'}");
    fight_wait(fight, 2);
    slay(fight, "a", "r");
    slay(fight, "a", "w");
    assert_events(fight, 2, "{'type':'died','unscored':true}");
    assert_events(fight, 0, "{'type':'match_ended'}");
    fight_entity(fight, "a");
    json_t *teams = json_object_get(fight->snapshot, "teams");
    assert_int_equal(json_array_size(teams), 2);
    assert_near(number_in(json_array_get(teams, 0), "kills"), 0);
    assert_near(number_in(json_array_get(teams, 1), "deaths"), 0);
    Buffer text = {};
    buffer_put(&text, "{");
    result_write_members(&text, fight->battle);
    buffer_put(&text, "}");
    json_auto_t *result = json_loadb(text.items, text.count, 0, nullptr);
    list_free(&text);
    assert_int_equal(json_array_size(json_object_get(result, "entities")), 2);
}

TEST(neutrals_fight_every_team_but_not_each_other) {
    g_autoptr(Fight) fight = duel_with("last", "{'id':'v','character':'wolf'},{'id':'w','character':'wolf'}");
    fight_do(fight, "{'type':'skill','entity':'w','skill':'Bite'}");
    assert_events(fight, 2, "{'type':'damage'}");
    assert_events(fight, 0, "{'type':'damage','target':'v'}");
}

int main() {
    const struct CMUnitTest tests[] = {cmocka_unit_test(they_neither_win_nor_keep_a_team_in),
                                       cmocka_unit_test(a_lone_team_does_not_win_by_outlasting_them),
                                       cmocka_unit_test(they_are_in_no_count_kill_or_result),
                                       cmocka_unit_test(neutrals_fight_every_team_but_not_each_other)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
