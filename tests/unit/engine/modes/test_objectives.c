/* Variables, schedules and rounds, as the mechanics that they exist for. */
#include "support/fight.h"

static const char PACK[] =
    "{'name':'p','variables':{'match':{'waves':0},'team':{'points':0,'inside':0,'dragons':{'keep':true}}},"
    "'effects':{'Slay':{'modifiers':{'attribute':'health','add':-1e6}},"
    "  'Calm':{'duration':'infinite','while':'match.waves == 0'}},"
    "'characters':{"
    "  'hero':{'attributes':{'max_health':100},'skills':{"
    "    'Bomb':{'duration':0,'cooldown':60,'actions':[{'spawn':'minion'},{'change':'team.points','amount':1},"
    "      {'delay':5,'hit':{'damage':9,'shape':{'type':'sphere','radius':99}}}],"
    "      'hits':{'damage':1,'shape':{'type':'sphere','radius':99},'telegraph':{'duration':5}}},"
    "    'Count':{'duration':0,'actions':{'cue':'N','magnitude':"
    "      '100 * source.team.dragons + 10 * teams.blue.alive + match.round'}}}},"
    "  'minion':{'attributes':{'speed':5},'bot':{'keep_range':1,'priorities':{'skill':'Poke','range':1}},"
    "    'skills':{'Poke':{'duration':1,'hits':{'damage':50,'shape':{'type':'target'}}}}},"
    "  'dragon':{'triggers':{'on':'death','do':[{'change':'team.dragons','amount':1},"
    "    {'spawn':'dragon','on':'source','delay':60}]}}},"
    "'modes':{"
    "  'waves':{'countdown':1,'lose':'team.alive == "
    "0','schedule':[{'at':5,'every':30,'do':{'change':'match.waves','amount':1}},"
    "    {'for_each':[{'team':'red','x':20}],'at':5,'every':30,"
    "     'do':{'spawn':'minion','team':'{team}','offset':{'x':'{x}'}}}]},"
    "  'jungle':{'schedule':{'do':{'spawn':'dragon','offset':{'y':15}}}},"
    "  'hill':{'win':'team.points >= 3','schedule':{'every':1,'do':[{'set':'team.inside','to':0},"
    "    {'area':{'shape':{'type':'sphere','radius':5},'do':{'change':'team.inside','amount':1}}},"
    "    {'change':'team.points','team':'red','amount':'teams.red.inside > 0 and teams.blue.inside == 0'},"
    "    {'change':'team.points','team':'blue','amount':'teams.blue.inside > 0 and teams.red.inside == 0'}]}},"
    "  'series':{'countdown':1,'time_limit':20,'lose':'team.alive == 0',"
    "    'rounds':{'wins':2,'pause':2,'do':{'change':'team.dragons','amount':1}}}}}";

static Fight *duel(const char *mode) {
    g_autofree char *setup = g_strdup_printf(
        "{'rules':'p','mode':'%s','entities':[{'id':'a','character':'hero','team':'red','position':{'x':-10}},"
        "{'id':'b','character':'hero','team':'blue','position':{'x':10}}]}",
        mode);
    return fight_start(PACK, setup);
}

static void slay(Fight *fight, const char *killer, const char *victim) {
    fight_do(fight, "{'type':'effect','effect':'Slay','entity':'%s','target':'%s'}", killer, victim);
}

static json_t *team_at(Fight *fight, size_t index) {
    fight_entity(fight, "a");
    return json_array_get(json_object_get(fight->snapshot, "teams"), index);
}

static double team_variable(Fight *fight, size_t index, const char *name) {
    return number_in(json_object_get(team_at(fight, index), "variables"), name);
}

TEST(a_wave_spawns_for_its_team_and_its_kill_counts) {
    g_autoptr(Fight) fight = duel("waves");
    fight_do(fight, "{'type':'effect','effect':'Calm','target':'a'}");
    fight_wait(fight, 20);
    assert_events(fight, 1, "{'type':'entity_added','time':6,'team':'red','source':null,'unscored':true}");
    assert_events(fight, 1, "{'type':'variable_changed','time':6,'variable':'waves','value':1}");
    assert_events(fight, 1, "{'type':'effect_removed','time':6,'effect':'Calm'}");
    assert_events(fight, 1, "{'type':'match_ended','winner':'red'}");
    assert_near(number_in(team_at(fight, 0), "kills"), 1);
}

TEST(a_monster_rewards_its_killers_team_and_returns) {
    g_autoptr(Fight) fight = duel("jungle");
    slay(fight, "a", "dragon:1");
    fight_do(fight, "{'type':'skill','entity':'a','skill':'Count'}");
    assert_events(fight, 1, "{'type':'cue','magnitude':111}");
    assert_near(number_in(team_at(fight, 0), "kills"), 0);
    fight_wait(fight, 60);
    assert_events(fight, 2, "{'type':'entity_added','team':'neutral','position':{'x':0,'y':15,'z':0}}");
}

TEST(a_point_scores_only_while_one_team_holds_it) {
    g_autoptr(Fight) fight = duel("hill");
    fight_do(fight, "{'type':'move','entity':'a','position':{'x':1}}");
    fight_wait(fight, 2);
    fight_do(fight, "{'type':'move','entity':'b','position':{'x':2}}");
    fight_wait(fight, 5);
    assert_near(team_variable(fight, 0, "points"), 2);
    fight_do(fight, "{'type':'move','entity':'a','position':{'x':9}}");
    fight_wait(fight, 5);
    assert_events(fight, 1, "{'type':'match_ended','winner':'blue','time':10}");
}

TEST(everyone_is_reset_between_rounds) {
    g_autoptr(Fight) fight = duel("series");
    fight_wait(fight, 1);
    fight_do(fight, "{'type':'move','entity':'a','position':{'x':-30}}");
    fight_do(fight, "{'type':'skill','entity':'a','skill':'Bomb'}");
    slay(fight, "a", "b");
    assert_events(fight, 1, "{'type':'round_ended','round':1,'winner':'red','next':3}");
    assert_answer(fight_send(fight, "a", "{'type':'skill','skill':'Count'}"), "not_started");
    fight_wait(fight, 10);
    assert_events(fight, 1, "{'type':'round_started','round':2,'time':4}");
    assert_events(fight, 3, "{'type':'entity_removed','time':3}");
    assert_events(fight, 1, "{'type':'zone_ended','time':3}");
    assert_near(number_in(fight_entity(fight, "b"), "health"), 100);
    assert_near(number_in(json_object_get(fight_entity(fight, "a"), "position"), "x"), -10);
    assert_near(team_variable(fight, 0, "points"), 0);
    assert_near(team_variable(fight, 0, "dragons"), 1);
    assert_near(number_in(team_at(fight, 0), "kills"), 0);
    fight_do(fight, "{'type':'skill','entity':'a','skill':'Bomb'}");
    slay(fight, "b", "a");
    fight_wait(fight, 3);
    slay(fight, "a", "b");
    assert_events(fight, 1, "{'type':'match_ended','winner':'red','time':14}");
    assert_near(team_variable(fight, 1, "dragons"), 2);
}

TEST(drawn_rounds_run_out) {
    g_autoptr(Fight) fight = duel("series");
    fight_wait(fight, 100);
    assert_events(fight, 3, "{'type':'round_ended','winner':null,'cause':'time_limit'}");
    assert_events(fight, 1, "{'type':'match_ended','cause':'draw','time':67}");
}

TEST(a_forfeit_ends_the_series) {
    g_autoptr(Fight) fight = duel("series");
    fight_wait(fight, 1);
    fight_do(fight, "{'type':'forfeit','entity':'a'}");
    assert_events(fight, 1, "{'type':'match_ended','winner':'blue'}");
}

TEST(what_can_never_work_is_a_fault) {
    static const char *const CASES[][2] = {
        {"{'schedule':{'do':{'heal':1}}}", "has no target"},
        {"{'schedule':{'do':{'set':'team.pionts','to':1}}}", "unknown variable \"team.pionts\"; the nearest is"},
        {"{'win':'match.points'}", "unknown variable \"match.points\""},
        {"{'schedule':{'do':{'cue':'C','when':'team.points'}}}", "can only be used in a mode's conditions"},
        {"{'time_limit':5,'schedule':{'at':6,'do':{'cue':'C'}}}", "is after the time_limit"},
        {"{'rounds':{'wins':3,'keep':'health'}}", "health cannot be kept"},
        {"{'rounds':{'wins':3,'limit':2}}", "must be at least wins"}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *quoted = g_strdup_printf(
            "{'name':'p','variables':{'team':{'points':0}},'characters':{'c':{}},'modes':{'m':%s}}", CASES[i][0]);
        g_autofree char *text = with_double_quotes(quoted);
        Diagnostics faults = {};
        assert_null(pack_parse((PackSource){"p", (Slice){text, strlen(text)}}, nullptr, &faults));
        assert_non_null(strstr(faults.items[0], CASES[i][1]));
        diagnostics_free(&faults);
    }
}

int main() {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_wave_spawns_for_its_team_and_its_kill_counts),
                                       cmocka_unit_test(a_monster_rewards_its_killers_team_and_returns),
                                       cmocka_unit_test(a_point_scores_only_while_one_team_holds_it),
                                       cmocka_unit_test(everyone_is_reset_between_rounds),
                                       cmocka_unit_test(drawn_rounds_run_out),
                                       cmocka_unit_test(a_forfeit_ends_the_series),
                                       cmocka_unit_test(what_can_never_work_is_a_fault)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
