/* Turns: the order, points, what counts turns, and bots. */
#include "support/fight.h"

#include "engine/core/state.h"

/* The mode's `turns` and `triggers` are filled in. */
static const char PACK[] =
    "{'name':'t','input_buffer':2,'attributes':{'initiative':0,'ap':{'default':0,'min':0,'max':6}},"
    "'counters':{'once':{'window':1}},"
    "'elements':[{'tag':'Wet','duration':2},{'tag':'Heat','decay':0.25}],"
    "'effects':{'Stun':{'duration':1,'grants':'Stunned'},"
    " 'Poison':{'duration':3,'period':1,'modifiers':{'attribute':'health','add':-5}},"
    " 'Guard':{'duration':'infinite','triggers':{'on':'turn_start','do':{'remove':'Guard'}}},"
    " 'Thorns':{'duration':9,'triggers':{'on':'hit_taken','limit':'once','do':{'cue':'Prick'}}},"
    " 'Bleed':{'duration':9,'triggers':{'on':'walk','do':{'hit':{'damage':3}}}}},"
    "'characters':{'hero':{'attributes':{'attack':10,'speed':2},'blocked_by':'Stunned','skills':{"
    " 'Jab':{'duration':0,'range':1.5,'cost':{'ap':2},'hits':{'shape':{'type':'target'}}},"
    " 'Rare':{'duration':0,'cooldown':2},"
    " 'Shout':{'duration':0,'tags':'Quick'},"
    " 'Rest':{'duration':0,'actions':{'end_turn':true}},"
    " 'Bolt':{'duration':0.5,'hits':{'at':0.5,'shape':{'type':'sphere','radius':0.5},"
    "  'projectile':{'speed':10,'range':20}}},"
    " 'Fire':{'duration':0,'hits':{'shape':{'type':'sphere','radius':20},'zone':{'duration':2,'every':1}}},"
    " 'Meteor':{'duration':0,'hits':{'shape':{'type':'sphere','radius':20},'telegraph':{'duration':1}}},"
    " 'Ritual':{'duration':100},"
    " 'Summon':{'duration':0,'actions':[{'spawn':'imp'},{'spawn':'totem'}]}},"
    " 'bot':{'keep_range':1.5,'priorities':{'skill':'Jab'}}},"
    " 'imp':{'lifetime':2,'attributes':{'initiative':99},'skills':{'Free':{'duration':0}},"
    "  'bot':{'priorities':{'skill':'Free'}}},"
    " 'totem':{'object':true,'lifetime':1}},"
    "'modes':{'m':{'respawn':2,'turns':{'order':'source.initiative','refill':{'ap':4}%s}%s}}}";

/* The order is a, b, c. a and c are red. */
static Fight *start_with(const char *turns, const char *mode) {
    g_autofree char *pack = g_strdup_printf(PACK, turns, mode);
    return fight_start(pack, "{'rules':'t','mode':'m','entities':["
                             "{'id':'c','character':'hero','team':'red','position':{'y':9}},"
                             "{'id':'b','character':'hero','team':'blue','position':{'x':10},"
                             " 'attributes':{'initiative':2}},"
                             "{'id':'a','character':'hero','team':'red','attributes':{'initiative':3}}]}");
}

static Fight *start(const char *turns) {
    return start_with(turns, "");
}

#define end_turn(fight, id) fight_send(fight, id, "{'type':'end_turn'}")
#define use(fight, id, skill) fight_send(fight, id, "{'type':'skill','skill':'" skill "'}")
#define walk_to(fight, id, x) fight_send(fight, id, "{'type':'move','position':{'x':" #x "}}")
#define give(fight, id, effect) fight_do(fight, "{'type':'effect','target':'" id "','effect':'" effect "'}")

/* Ends the turn of each entity in `ids`, with a restart before each. */
static void pass(Fight *fight, const char *ids) {
    for (; *ids; ids++) {
        fight_restore(fight, fight->battle->observer);
        assert_answer(end_turn(fight, ((char[]){*ids, 0})), "ok");
    }
}

static bool is_acting(Fight *fight, const char *id) {
    return json_is_true(json_object_get(fight_entity(fight, id), "acting"));
}

static double points(Fight *fight, const char *id) {
    return number_in(json_object_get(fight_entity(fight, id), "attributes"), "ap");
}

TEST(the_highest_initiative_goes_first_and_others_must_wait) {
    g_autoptr(Fight) fight = start(",'anytime':'Quick'");
    assert_true(is_acting(fight, "a"));
    assert_near(number_in(fight_entity(fight, "c"), "place"), 3);
    assert_answer(use(fight, "b", "Rare"), "not_your_turn");
    assert_string_equal(fight->problem.detail, "entity: it is the turn of a, not of b");
    assert_answer(walk_to(fight, "b", 9), "not_your_turn");
    assert_answer(end_turn(fight, "b"), "not_your_turn");
    assert_answer(use(fight, "b", "Shout"), "ok");
    pass(fight, "abca");
    assert_events(fight, 1, "{'type':'cycle_started','cycle':2}");
    assert_events(fight, 3, "{'type':'order_changed'}");
}

TEST(a_team_moves_together) {
    g_autoptr(Fight) fight = start(",'by':'team'");
    pass(fight, "c");
    assert_true(is_acting(fight, "a") && !is_acting(fight, "b"));
    assert_answer(use(fight, "c", "Rare"), "not_your_turn");
    pass(fight, "ab");
    assert_true(is_acting(fight, "a") && is_acting(fight, "c"));
}

TEST(points_refill_and_pay_for_walks_and_skills) {
    g_autoptr(Fight) fight = start(",'move_cost':{'ap':'1 / source.speed'}");
    assert_answer(walk_to(fight, "a", 8.1), "cost");
    assert_answer(walk_to(fight, "a", 3), "ok");
    assert_near(points(fight, "a"), 2.5);
    pass(fight, "abc");
    assert_near(points(fight, "a"), 6);
    give(fight, "a", "Bleed");
    assert_answer(walk_to(fight, "a", 9), "ok");
    assert_events(fight, 1, "{'type':'damage','target':'a','amount':3}");
    assert_answer(fight_send(fight, "a", "{'type':'skill','skill':'Jab','target':'b'}"), "ok");
    assert_answer(fight_send(fight, "a", "{'type':'skill','skill':'Jab','target':'b'}"), "cost");
}

TEST(with_no_cost_a_turn_allows_a_walk_of_speed) {
    g_autoptr(Fight) fight = start("");
    assert_answer(walk_to(fight, "a", 1.5), "ok");
    fight_wait(fight, 60);
    assert_answer(walk_to(fight, "a", 2.5), "too_fast");
    pass(fight, "abc");
    assert_answer(walk_to(fight, "a", 3.5), "ok");
}

TEST(a_turn_ends_at_its_limit_or_by_an_action) {
    g_autoptr(Fight) fight = start(",'time_limit':30.5");
    fight_wait(fight, 30);
    assert_near(number_in(fight_entity(fight, "a"), "turn_left"), 0.5);
    fight_wait(fight, 1);
    assert_events(fight, 1, "{'type':'turn_ended','target':'a','cause':'time_limit','time':30.5}");
    assert_answer(use(fight, "b", "Rest"), "ok");
    assert_events(fight, 1, "{'type':'turn_ended','target':'b','cause':'action'}");
}

TEST(a_turn_waits_for_its_projectile_but_not_for_ever) {
    g_autoptr(Fight) fight = start("");
    assert_answer(use(fight, "a", "Bolt"), "ok");
    pass(fight, "a");
    assert_answer(use(fight, "a", "Rare"), "not_your_turn");
    fight_wait(fight, 2);
    assert_near(number_in(fight_last(fight, "{'type':'turn_ended'}"), "time"),
                number_in(fight_last(fight, "{'type':'damage','target':'b'}"), "time"));
    assert_answer(use(fight, "b", "Ritual"), "ok");
    pass(fight, "b");
    fight_wait(fight, 10);
    assert_events(fight, 1, "{'type':'turn_started','target':'c','time':12}");
}

TEST(effects_and_elements_count_their_bearers_turns) {
    g_autoptr(Fight) fight = start("");
    give(fight, "b", "Poison");
    give(fight, "a", "Guard");
    fight_do(fight, "{'type':'element','entity':'a','target':'b','element':'Wet'}");
    fight_do(fight, "{'type':'element','entity':'a','target':'c','element':'Heat'}");
    fight_wait(fight, 3600);
    pass(fight, "ab");
    assert_near(number_in(fight_entity(fight, "b"), "health"), 95);
    assert_near(number_in(json_array_get(json_object_get(fight_entity(fight, "b"), "effects"), 0), "duration"), 2);
    assert_events(fight, 0, "{'type':'effect_removed'}");
    pass(fight, "c");
    assert_events(fight, 1, "{'type':'effect_removed','effect':'Guard'}");
    assert_near(number_in(json_array_get(json_object_get(fight_entity(fight, "c"), "elements"), 0), "amount"), 0.75);
    pass(fight, "ab");
    assert_events(fight, 1, "{'type':'element_removed','element':'Wet'}");
    pass(fight, "cabcab");
    assert_near(number_in(fight_entity(fight, "b"), "health"), 85);
    assert_events(fight, 1, "{'type':'effect_removed','effect':'Poison'}");
}

TEST(cooldowns_and_counters_count_turns) {
    g_autoptr(Fight) fight = start("");
    give(fight, "b", "Thorns");
    assert_answer(use(fight, "a", "Rare"), "ok");
    for (int cycle = 1; cycle <= 2; cycle++) {
        for (int hit = 0; hit < 2; hit++) {
            fight_do(fight, "{'type':'element','entity':'a','target':'b','element':'Wet'}");
            fight_wait(fight, 5);
        }
        assert_events(fight, cycle, "{'type':'cue','cue':'Prick'}");
        assert_answer(use(fight, "a", "Rare"), "cooldown");
        pass(fight, "abc");
    }
    assert_answer(use(fight, "a", "Rare"), "ok");
}

TEST(zones_and_telegraphs_count_their_casters_turns) {
    g_autoptr(Fight) fight = start("");
    assert_answer(use(fight, "a", "Fire"), "ok");
    assert_answer(use(fight, "a", "Meteor"), "ok");
    fight_wait(fight, 100);
    pass(fight, "ab");
    assert_events(fight, 1, "{'type':'damage'}");
    pass(fight, "c");
    assert_events(fight, 2, "{'type':'damage','skill':'Fire'}");
    assert_events(fight, 1, "{'type':'damage','skill':'Meteor'}");
    pass(fight, "abc");
    assert_events(fight, 3, "{'type':'damage'}");
    assert_events(fight, 2, "{'type':'zone_ended'}");
}

TEST(the_stunned_and_the_dead_lose_turns) {
    g_autoptr(Fight) fight = start("");
    give(fight, "b", "Stun");
    fight_do(fight, "{'type':'element','entity':'b','target':'c','element':'Wet','damage':999}");
    pass(fight, "aab");
    assert_events(fight, 1, "{'type':'turn_ended','target':'b','cause':'blocked'}");
    assert_events(fight, 2, "{'type':'turn_skipped','target':'c'}");
    assert_events(fight, 1, "{'type':'revived','target':'c'}");
    fight_do(fight, "{'type':'remove','entity':'a'}");
    pass(fight, "bc");
}

TEST(cycles_in_which_no_one_can_act_take_time) {
    g_autoptr(Fight) fight = start_with("", ",'triggers':{'on':'turn_start','do':{'end_turn':true}},'win':'cycle > 5'");
    fight_wait(fight, 60);
    assert_events(fight, 1, "{'type':'match_ended','cause':'draw','time':5}");
}

TEST(summons_join_the_next_cycle_and_objects_go_by_their_owner) {
    g_autoptr(Fight) fight = start("");
    assert_answer(use(fight, "a", "Summon"), "ok");
    pass(fight, "abc");
    assert_true(is_acting(fight, "imp:1"));
    assert_events(fight, 0, "{'type':'entity_removed'}");
    fight_wait(fight, 60);
    assert_events(fight, LIMIT_TURN_BOT_DECISIONS, "{'type':'skill_started','skill':'Free'}");
    assert_events(fight, 1, "{'type':'entity_removed','target':'totem:2'}");
    pass(fight, "abc");
    fight_wait(fight, 60);
    assert_events(fight, 1, "{'type':'entity_removed','target':'imp:1','cause':'expired'}");
}

TEST(a_bot_walks_acts_and_ends_its_turn_within_an_instant_command) {
    g_autoptr(Fight) fight = start(",'move_cost':{'ap':'1 / source.speed'},'instant':true");
    fight_do(fight, "{'type':'bot','entity':'b','bot':true}");
    pass(fight, "a");
    assert_true(is_acting(fight, "c"));
    assert_near(number_in(json_object_get(fight_entity(fight, "b"), "position"), "x"), 2);
    assert_events(fight, 0, "{'type':'damage'}");
    pass(fight, "ca");
    assert_events(fight, 1, "{'type':'damage','source':'b','target':'a'}");
    assert_near(points(fight, "b"), 1.6);
}

TEST(a_match_that_waits_for_a_player_has_no_timer) {
    g_autoptr(Fight) fight = start_with("", ",'win':'team.health < 2 and team.alive == 2'");
    assert_true(battle_next_due(fight->battle) == NEVER);
    fight_do(fight, "{'type':'element','entity':'b','target':'a','element':'Wet','damage':1}");
    pass(fight, "a");
    assert_events(fight, 1, "{'type':'match_ended','winner':'red'}");
}

TEST(a_schedule_counts_cycles_and_what_it_spawns_acts_at_once) {
    g_autoptr(Fight) fight = start_with("", ",'schedule':[{'do':{'spawn':'totem'}},{'at':2,'do':{'spawn':'imp'}}]");
    fight_wait(fight, 60);
    assert_events(fight, 0, "{'type':'entity_added','character':'imp'}");
    pass(fight, "abc");
    assert_events(fight, 1, "{'type':'entity_removed','target':'totem:1'}");
    pass(fight, "abc");
    assert_true(is_acting(fight, "imp:2"));
}

TEST(the_order_reads_the_cycle_that_it_is_for) {
    g_autoptr(Fight) fight = start(",'only':'cycle > 1 or source.initiative < 3'");
    pass(fight, "bcabc");
    assert_events(fight, 1, "{'type':'turn_ended','target':'a'}");
}

TEST(a_new_round_starts_the_cycles_again_without_the_last_ones_zones) {
    g_autoptr(Fight) fight = start_with("", ",'lose':'team.alive == 0','rounds':{'wins':2}");
    assert_answer(use(fight, "a", "Meteor"), "ok");
    fight_do(fight, "{'type':'element','entity':'a','target':'b','element':'Wet','damage':999}");
    fight_wait(fight, 10);
    assert_events(fight, 1, "{'type':'zone_ended'}");
    assert_events(fight, 2, "{'type':'cycle_started','cycle':1}");
    pass(fight, "abc");
    assert_events(fight, 0, "{'type':'damage','skill':'Meteor'}");
}

TEST(what_needs_turns_is_refused_without_them) {
    g_autoptr(Fight) fight = fight_start(nullptr, "{'rules':'arena','entities':[{'id':'a','character':'trainee'}]}");
    assert_answer(end_turn(fight, "a"), "not_your_turn");
    Diagnostics faults = {};
    g_autofree char *text =
        with_double_quotes("{'name':'x','characters':{'c':{}},'triggers':{'on':'turn_end','do':{'heal':1}}}");
    assert_null(pack_parse((PackSource){"x", slice_of(text)}, nullptr, &faults));
    assert_non_null(strstr(faults.items[0], "needs a mode that has \"turns\""));
    diagnostics_free(&faults);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_highest_initiative_goes_first_and_others_must_wait),
        cmocka_unit_test(a_team_moves_together),
        cmocka_unit_test(points_refill_and_pay_for_walks_and_skills),
        cmocka_unit_test(with_no_cost_a_turn_allows_a_walk_of_speed),
        cmocka_unit_test(a_turn_ends_at_its_limit_or_by_an_action),
        cmocka_unit_test(a_turn_waits_for_its_projectile_but_not_for_ever),
        cmocka_unit_test(effects_and_elements_count_their_bearers_turns),
        cmocka_unit_test(cooldowns_and_counters_count_turns),
        cmocka_unit_test(zones_and_telegraphs_count_their_casters_turns),
        cmocka_unit_test(the_stunned_and_the_dead_lose_turns),
        cmocka_unit_test(cycles_in_which_no_one_can_act_take_time),
        cmocka_unit_test(summons_join_the_next_cycle_and_objects_go_by_their_owner),
        cmocka_unit_test(a_bot_walks_acts_and_ends_its_turn_within_an_instant_command),
        cmocka_unit_test(a_match_that_waits_for_a_player_has_no_timer),
        cmocka_unit_test(a_schedule_counts_cycles_and_what_it_spawns_acts_at_once),
        cmocka_unit_test(the_order_reads_the_cycle_that_it_is_for),
        cmocka_unit_test(a_new_round_starts_the_cycles_again_without_the_last_ones_zones),
        cmocka_unit_test(what_needs_turns_is_refused_without_them),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
