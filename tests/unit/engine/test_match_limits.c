/* What happens at each of a match's limits. */
#include "support/skill_fixture.h"

#include "engine/core/state.h"
#include "wire/snapshot.h"

static void fill_roster(Fight *fight, const char *character, bool bots) {
    for (int i = (int)fight->battle->roster_count; i < LIMIT_ENTITIES; i++)
        fight_do(fight,
                 "{'type':'add','entity':'%064d','character':'%s','team':'t%d','bot':%s,'position':{'x':%d,'y':%d}}", i,
                 character, i % 2, bots ? "true" : "false", i % 32 - 16, i / 32 - 16);
}

/* Gives the number of items in the lists named `list`. */
static size_t check_snapshot_messages(const Fight *fight, const char *list) {
    Buffer text = {};
    snapshot_write_messages(&text, fight->battle, 0);
    text.items[text.count - 1] = '\0';
    g_auto(GStrv) messages = g_strsplit(text.items, "\n", 0);
    list_free(&text);
    size_t items = 0;
    assert_true(g_strv_length(messages) > 1);
    for (char **message = messages; *message; message++) {
        assert_true(strlen(*message) <= LIMIT_MESSAGE_BYTES);
        json_auto_t *json = json_loads(*message, JSON_REJECT_DUPLICATES, nullptr);
        json_t *part = json_object_get(json, "snapshot");
        assert_int_equal(number_in(part, "seq"), fight->battle->seq);
        assert_int_equal(json_is_true(json_object_get(json, "more")), message[1] != nullptr);
        items += json_array_size(json_object_get(part, list));
    }
    return items;
}

TEST(a_full_roster_refuses_more_and_its_snapshot_comes_in_parts) {
    g_autoptr(Fight) fight = skill_fixture("", "");
    fill_roster(fight, "hero", false);
    assert_answer(fight_send(fight, nullptr, "{'type':'add','entity':'extra','character':'hero'}"), "limit");
    assert_int_equal(check_snapshot_messages(fight, "entities"), LIMIT_ENTITIES);
    fight_do(fight, "{'type':'remove','entity':'a'}");
    assert_answer(fight_send(fight, nullptr, "{'type':'add','entity':'extra','character':'hero'}"), "limit");
    add_hero(fight, "a", "red", 0, 0);
}

TEST(the_largest_entity_is_split_between_messages) {
    g_autoptr(GString) pack = g_string_new("{'name':'p','elements':[{'tag':'E'}],'attributes':{");
    for (int i = 0; i < 250; i++)
        g_string_append_printf(pack, "%s'a%063d':-999999999.123456", i ? "," : "", i);
    g_string_append_printf(pack, "},'effects':{'%0128d':{'duration':86400,'cue':'c%0127d','stacking':{'by':'none'}}},",
                           0, 0);
    g_string_append(pack, "'characters':{'c':{'tags':[");
    for (int i = 0; i < LIMIT_GRANTED_TAG_BYTES / 131; i++)
        g_string_append_printf(pack, "%s't%0127d'", i ? "," : "", i);
    g_string_append(pack, "]}}}");
    g_autoptr(Fight) fight = fight_start(pack->str, "{'rules':'p','entities':[{'id':'a','character':'c'}]}");
    for (int i = 0; i <= LIMIT_EFFECTS; i++)
        fight_do(fight, "{'type':'effect','entity':'a','target':'a','effect':'%0128d'}", 0);
    assert_events(fight, LIMIT_EFFECTS, "{'type':'effect_applied'}");
    assert_events(fight, 1, "{'type':'rule_fault','cause':'too_many_effects'}");
    assert_true(check_snapshot_messages(fight, "entities") > 1);
}

/* Does `action` 64 times with each of `presses`, all at time 0. */
static Fight *flood(const char *action, int presses) {
    g_autoptr(GString) skill = g_string_new("'Flood':{'duration':0,'actions':[");
    for (int i = 0; i < 64; i++)
        g_string_append_printf(skill, "%s{%s}", i ? "," : "", action);
    Fight *fight = skill_fixture("", g_string_append(skill, "]}")->str);
    for (int i = 0; i < presses; i++)
        press(fight, "a", "Flood", "");
    assert_events(fight, 0, "{'type':'rule_fault'}");
    press(fight, "a", "Flood", "");
    return fight;
}

TEST(projectiles_past_the_limit_are_not_launched) {
    g_autoptr(Fight) fight =
        flood("'hit':{'shape':{'type':'sphere','radius':1},'projectile':{'speed':1,'range':0.1}}", LIMIT_VOLUMES / 64);
    assert_events(fight, 64, "{'type':'rule_fault','cause':'too_many_volumes'}");
    assert_int_equal(check_snapshot_messages(fight, "projectiles"), LIMIT_VOLUMES);
    fight_wait(fight, 1);
    press(fight, "a", "Flood", "");
    assert_events(fight, LIMIT_VOLUMES + 64, "{'type':'projectile_launched'}");
}

TEST(spawns_past_the_limit_are_not_made) {
    g_autoptr(Fight) fight = flood("'spawn':'imp'", LIMIT_SPAWNED / 64);
    assert_events(fight, 64, "{'type':'rule_fault','cause':'too_many_entities'}");
    fight_wait(fight, 1);
    press(fight, "a", "Flood", "");
    assert_events(fight, LIMIT_SPAWNED + 64, "{'type':'entity_added'}");
}

TEST(delayed_actions_past_the_limit_are_dropped) {
    g_autoptr(Fight) fight = flood("'cue':'Tick','delay':1", LIMIT_TIMERS / 64);
    assert_events(fight, 64, "{'type':'rule_fault','cause':'too_many_timers'}");
    fight_wait(fight, 1);
    assert_events(fight, LIMIT_TIMERS, "{'type':'cue'}");
}

#define NOTHING "{'change':'mana','amount':0}"
#define FOUR(script) "[{'run':'" script "'},{'run':'" script "'},{'run':'" script "'},{'run':'" script "'}]"
#define BUSY                                                                                                           \
    "'scripts':{'s1':" FOUR("s0") ",'s2':" FOUR("s1") ",'s3':" FOUR("s2") ",'s4':" FOUR("s3") ",'s0':" NOTHING ","
#define GO "'Go':{'duration':0,'actions':[{'run':'loop'}]}"

TEST(an_endless_command_is_cut_short_and_the_match_goes_on) {
    g_autoptr(Fight) fight = skill_fixture("'scripts':{'loop':" FOUR("loop") "},", GO);
    assert_answer(press(fight, "a", "Go", ""), "ok");
    assert_events(fight, 1, "{'type':'rule_fault'}");
    assert_answer(walk(fight, "a", 1, 0, 0), "ok");
}

TEST(a_long_advance_stops_early_and_can_be_sent_again) {
    g_autoptr(Fight) fight = skill_fixture(BUSY "'loop':[{'run':'s4'},{'run':'loop','delay':0.1}]},", GO);
    press(fight, "a", "Go", "");
    Command advance = {COMMAND_ADVANCE, .seconds_ms = {true, 200000}};
    assert_int_equal(battle_submit(fight->battle, &advance, &fight->problem), OUTCOME_PARTIAL);
    assert_in_range(fight->battle->time_ms, 20000, 199999);
    advance.seconds_ms.value = 1000;
    assert_int_equal(battle_submit(fight->battle, &advance, &fight->problem), OUTCOME_DONE);
    assert_events(fight, 0, "{'type':'match_ended'}");
}

TEST(too_much_work_in_a_second_ends_the_match) {
    g_autoptr(Fight) fight = skill_fixture(BUSY "'loop':[{'run':'s4'},{'run':'loop','delay':0.001}]},", GO);
    press(fight, "a", "Go", "");
    fight_wait(fight, 5);
    assert_events(fight, 1, "{'type':'match_ended','cause':'runaway','winner':null}");
}

static void count_event(void *count, const Event *event) {
    *(int *)count += event->type == EVENT_DAMAGE;
}

TEST(a_full_roster_of_bots_is_within_the_limit_on_work) {
    g_autoptr(Fight) fight = fight_start(nullptr, "{'rules':'arena'}");
    int hits = 0;
    fight->battle->observer = (Observer){count_event, nullptr, &hits};
    fill_roster(fight, "stormbow", true);
    fight_wait(fight, 4);
    assert_int_equal(fight->battle->phase, PHASE_RUNNING);
    assert_true(hits > LIMIT_ENTITIES);
}

TEST(two_hundred_can_all_strike_each_other) {
    g_autoptr(Fight) fight = fight_start(nullptr, "{'rules':'arena'}");
    int hits = 0;
    fight->battle->observer = (Observer){count_event, nullptr, &hits};
    for (int i = 0; i < 200; i++)
        fight_do(fight,
                 "{'type':'add','entity':'e%d','character':'blademaster','bot':true,"
                 "'attributes':{'max_health':1e9}}",
                 i);
    fight_wait(fight, 1.1);
    assert_int_equal(fight->battle->phase, PHASE_RUNNING);
    assert_true(hits >= 200 * 199);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_roster_refuses_more_and_its_snapshot_comes_in_parts),
        cmocka_unit_test(the_largest_entity_is_split_between_messages),
        cmocka_unit_test(projectiles_past_the_limit_are_not_launched),
        cmocka_unit_test(spawns_past_the_limit_are_not_made),
        cmocka_unit_test(delayed_actions_past_the_limit_are_dropped),
        cmocka_unit_test(an_endless_command_is_cut_short_and_the_match_goes_on),
        cmocka_unit_test(a_long_advance_stops_early_and_can_be_sent_again),
        cmocka_unit_test(too_much_work_in_a_second_ends_the_match),
        cmocka_unit_test(a_full_roster_of_bots_is_within_the_limit_on_work),
        cmocka_unit_test(two_hundred_can_all_strike_each_other),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
