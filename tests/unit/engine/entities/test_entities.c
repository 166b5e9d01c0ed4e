/* Creating a battle, what rules spawn in it, and previews. */
#include "support/skill_fixture.h"

#include "support/event_checker.h"
#include "wire/requests.h"
#include "wire/snapshot.h"

TEST(a_bad_setup_names_its_field_and_shows_nothing) {
    static const char *const CASES[][2] = {
        {"{'id':'a','character':'trainee'}", "entities[1].id: two entities"},
        {"{'id':'b','character':'traine'}", "entities[1].character: unknown character"},
        {"{'id':'b','character':'trainee','bot':true}", "entities[1].bot: the pack gives trainee no bot"},
        {"{'id':'b','character':'trainee','attributes':{'sped':1}}", "attributes.sped: unknown attribute"},
        {"{'id':'b','character':'trainee','attributes':{'health':0}}", "attributes.health: must be from"}};
    g_autoptr(Fight) fight = fight_start(nullptr, "{'rules':'arena'}");
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *text = g_strdelimit(
            g_strdup_printf("{'rules':'arena','entities':[{'id':'a','character':'tidecaller'},%s]}", CASES[i][0]), "'",
            '"');
        g_auto(ParsedJson) parsed = {};
        Setup setup;
        assert_true(parsed_json_load(&parsed, slice_of(text), &fight->problem));
        assert_true(setup_read(&parsed, parsed.json, &setup, &fight->problem));
        assert_null(battle_create(fight->battle->rules, &setup, fight->battle->observer, &fight->problem));
        assert_non_null(strstr(fight->problem.detail, CASES[i][1]));
    }
    assert_int_equal(json_array_size(fight->events), 0);
}

TEST(health_may_start_under_the_least_max_health) {
    g_autoptr(Fight) fight =
        fight_start("{'name':'p','attributes':{'max_health':{'min':500}},'characters':{'c':{}}}",
                    "{'rules':'p','entities':[{'id':'a','character':'c','attributes':{'health':9}}]}");
    assert_near(health_of(fight, "a"), 9);
}

TEST(an_unknown_name_gets_the_nearest_of_its_kind) {
    static const char *const CASES[][2] = {
        {"'element','entity':'a','element':'Element.Erth'", "Element.Earth"},
        {"'element','entity':'a','element':'Element.Earth','tags':['State.Stuned']", "State.Stunned"},
        {"'element','entity':'a','element':'Element.Earth','icd':'any'", "icd: unknown counter"},
        {"'effect','effect':'Stunn'", "\"Stun\""},
        {"'cleanse','tag':'Rot'", "\"Root\""}};
    g_autoptr(Fight) fight = skill_fixture("", "");
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        assert_answer(fight_send(fight, nullptr, "{'target':'a','type':%s}", CASES[i][0]), "unknown_name");
        assert_non_null(strstr(fight->problem.detail, CASES[i][1]));
    }
}

TEST(the_nearest_name_is_sought_only_while_that_is_cheap) {
    g_autoptr(Fight) fight = skill_fixture("", "");
    for (int count = 1; count <= 200; count++) {
        g_autofree char *id = g_strdup_printf("%036d", count);
        add_hero(fight, id, "blue", 0, 0);
        if (count != 20 && count != 200)
            continue;
        assert_answer(fight_send(fight, "a", "{'type':'skill','skill':'S','target':'%sx'}", id), "unknown_name");
        assert_int_equal(strstr(fight->problem.detail, "the nearest is") != nullptr, count == 20);
    }
}

TEST(a_preview_shows_the_reaction_and_changes_nothing) {
    g_autoptr(Fight) fight = fight_start(nullptr, "{'rules':'arena','entities':[{'id':'a','character':'stormbow'}]}");
    fight_do(fight, "{'type':'element','entity':'a','target':'a','element':'Element.Fire'}");
    uint64_t before = state_hash(fight->battle);
    Command water = {COMMAND_ELEMENT, .entity = "a", .target = "a", .element = "Element.Water", .damage = {true, 5}};
    assert_true(battle_preview(fight->battle, &water, fight->battle->observer, &fight->problem));
    assert_events(fight, 1, "{'type':'reaction','reaction':'Reaction.Vaporize'}");
    assert_int_equal(state_hash(fight->battle), before);
    assert_answer(fight_send(fight, nullptr, "{'type':'advance','seconds':1}"), "real_time");
    fight_do(fight, "{'type':'end'}");
    assert_false(battle_preview(fight->battle, &water, fight->battle->observer, &fight->problem));
    assert_int_equal(fight->problem.code, PROBLEM_ENDED);
}

static Fight *summoner() {
    return fight_start(
        "{'name':'p','attributes':{'luck':3},'effects':{'Venom':{'duration':3,'period':1,'on_tick':{'hit':{}}}},"
        "'characters':{'mage':{'skills':{"
        "  'Summon':{'duration':0,'actions':{'spawn':'snake','offset':{'x':2}}},"
        "  'Trap':{'duration':0,'actions':{'spawn':'bomb'}},"
        "  'Nova':{'duration':0,'hits':{'damage':1,'shape':{'type':'sphere','radius':9}}},"
        "  'Dart':{'duration':0,'hits':{'damage':1,'shape':{'type':'sphere','radius':9},'max_targets':1}}}},"
        " 'snake':{'attributes':{'attack':40},'spawn_limit':2,"
        "  'triggers':{'on':'expire','do':{'area':{'shape':{'type':'sphere','radius':9},'effect':'Venom'}}}},"
        " 'bomb':{'object':true,'attributes':{'radius':1},'triggers':{'on':'hit_taken','do':{'cue':'Boom'}}}}}",
        "{'rules':'p','entities':[{'id':'a','character':'mage','facing':{'y':1}},"
        "{'id':'b','character':'mage','position':{'x':5}}]}");
}

TEST(the_oldest_spawn_gives_way_and_its_venom_still_counts_for_its_owner) {
    g_autoptr(Fight) fight = summoner();
    for (int i = 0; i < 3; i++)
        press(fight, "a", "Summon", "");
    assert_events(fight, 3, "{'type':'entity_added','source':'a','team':'a','position':{'x':0,'y':2,'z':0}}");
    assert_events(fight, 1, "{'type':'entity_removed','target':'snake:1','cause':'evicted'}");
    fight_wait(fight, 5);
    assert_events(fight, 3, "{'type':'damage','source':'snake:1','target':'b','amount':40}");
    assert_int_equal(fight->battle->entities.items[0]->statistics.kills, 1);
    fight_do(fight, "{'type':'remove','entity':'a'}");
    assert_events(fight, 2, "{'type':'entity_removed','cause':'despawned'}");
}

TEST(a_spawns_vacant_slot_is_not_in_the_result_after_a_restore) {
    g_autoptr(Fight) fight = summoner();
    press(fight, "a", "Trap", "");
    fight_do(fight, "{'type':'remove','entity':'bomb:1'}");
    fight_do(fight, "{'type':'end'}");
    fight_restore(fight, (Observer){});
    Buffer text = {};
    buffer_put(&text, "{");
    result_write_members(&text, fight->battle);
    buffer_put(&text, "}");
    json_auto_t *result = json_loadb(text.items, text.count, 0, nullptr);
    list_free(&text);
    assert_int_equal(battle_slot_count(fight->battle), 3);
    assert_int_equal(json_array_size(json_object_get(result, "entities")), 2);
}

TEST(an_object_feels_wide_hits_and_takes_no_damage) {
    g_autoptr(Fight) fight = summoner();
    press(fight, "a", "Trap", "");
    assert_events(fight, 1, "{'type':'attribute_changed'}");
    assert_events(fight, 1, "{'type':'attribute_changed','attribute':'radius'}");
    assert_null(json_object_get(json_object_get(fight_entity(fight, "bomb:1"), "attributes"), "luck"));
    press(fight, "a", "Dart", "");
    assert_events(fight, 0, "{'cue':'Boom'}");
    press(fight, "a", "Nova", "");
    assert_events(fight, 1, "{'cue':'Boom'}");
    assert_events(fight, 0, "{'type':'damage','target':'bomb:1'}");
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_setup_names_its_field_and_shows_nothing),
        cmocka_unit_test(health_may_start_under_the_least_max_health),
        cmocka_unit_test(an_unknown_name_gets_the_nearest_of_its_kind),
        cmocka_unit_test(the_nearest_name_is_sought_only_while_that_is_cheap),
        cmocka_unit_test(a_preview_shows_the_reaction_and_changes_nothing),
        cmocka_unit_test(the_oldest_spawn_gives_way_and_its_venom_still_counts_for_its_owner),
        cmocka_unit_test(a_spawns_vacant_slot_is_not_in_the_result_after_a_restore),
        cmocka_unit_test(an_object_feels_wide_hits_and_takes_no_damage),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
