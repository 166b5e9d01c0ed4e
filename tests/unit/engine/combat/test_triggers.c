/* Triggers, the chains that they start, and how an endless one ends. */
#include "support/rules_fixture.h"

#include "support/event_checker.h"

#define FAULTS "{'type':'rule_fault'}"

TEST(each_event_fires_with_its_bearer_as_the_source) {
    g_autoptr(Fight) fight = rules_fixture(
        "'reactions':{'existing':'Fire','applied':'Water','reaction':'Vaporize'},'triggers':{'for_each':["
        "{'on':'hit'},{'on':'hit_taken'},{'on':'reaction'},{'on':'reaction_taken'},{'on':'kill'},{'on':'death'},"
        "{'on':'spawn'},{'on':'element_expired'}],'on':'{on}','do':{'cue':'On.{on}'}}");
    hit_with(fight, "Fire", 2, 0);
    hit_with(fight, "Water", 1, 0);
    fight_wait(fight, 10);
    hit_with(fight, "Ice", 1, 1000);
    assert_events(fight, 3, "{'cue':'On.spawn'}");
    assert_events(fight, 3, "{'cue':'On.hit','source':'a','target':'b'}");
    assert_events(fight, 3, "{'cue':'On.hit_taken','source':'b','target':'a'}");
    assert_events(fight, 1, "{'cue':'On.reaction','source':'a','target':'b'}");
    assert_events(fight, 1, "{'cue':'On.reaction_taken','source':'b','target':'a'}");
    assert_events(fight, 1, "{'cue':'On.element_expired','source':'b','target':'b','time':10}");
    assert_events(fight, 1, "{'cue':'On.kill','source':'a','target':'b'}");
    assert_events(fight, 1, "{'cue':'On.death','source':'b','target':'a'}");
}

TEST(a_trigger_may_match_a_tag_and_have_a_condition_and_a_limit) {
    g_autoptr(Fight) fight =
        rules_fixture("'counters':{'slow':{'window':1}},'triggers':{'on':'hit_taken','match':'Fire',"
                      "'when':'hit.damage >= 10','limit':'slow','do':{'hit':{'damage':'hit.damage / 2'}}}");
    hit_with(fight, "Water", 1, 10);
    hit_with(fight, "Fire", 1, 9);
    hit_with(fight, "Fire.Blue", 1, 20);
    hit_with(fight, "Fire", 1, 40);
    assert_near(attribute_on(fight, "a", "health"), 990);
}

TEST(a_health_threshold_fires_once_each_time_that_it_is_crossed) {
    g_autoptr(Fight) fight = rules_fixture("'effects':{'Mend':{'on_apply':{'heal':1000}}},'triggers':["
                                           "{'on':'health_below','threshold':0.5,'do':{'cue':'Low'}},"
                                           "{'on':'health_below','threshold':0.5,'match':'Ice','do':{'cue':'Cold'}}]");
    hit_with(fight, "Fire", 1, 500);
    assert_events(fight, 0, "{'cue':'Low'}");
    hit_with(fight, "Fire", 1, 1);
    hit_with(fight, "Ice", 1, 1);
    give(fight, "c", "Mend");
    hit_with(fight, "Ice", 1, 600);
    assert_events(fight, 2, "{'cue':'Low'}");
    assert_events(fight, 1, "{'cue':'Cold'}");
}

TEST(an_effects_trigger_lasts_as_long_as_it_and_may_act_as_its_applier) {
    g_autoptr(Fight) fight = rules_fixture("'effects':{'Mark':{'duration':1,'magnitude':7,'triggers':{'on':'hit_taken',"
                                           "'by':'applier','do':{'cue':'Marked','magnitude':'effect.magnitude'}}}}");
    give(fight, "c", "Mark");
    hit_with(fight, "Fire", 1, 1);
    fight_wait(fight, 1);
    hit_with(fight, "Fire", 1, 1);
    assert_events(fight, 1, "{'cue':'Marked','source':'c','target':'b','magnitude':7}");
    assert_events(fight, 1, "{'type':'cue'}");
}

TEST(an_endless_chain_stops_at_its_depth_and_the_match_goes_on) {
    g_autoptr(Fight) fight = rules_fixture("'triggers':{'on':'hit_taken','do':{'hit':{'damage':1}}}");
    for (size_t round = 1; round <= 2; round++) {
        hit_with(fight, "Fire", 1, 1);
        assert_events(fight, round, "{'type':'rule_fault','cause':'chain_depth'}");
        assert_events(fight, round * (1 + LIMIT_CHAIN_DEPTH / 2), "{'type':'damage'}");
    }
    assert_true(g_str_has_prefix(json_string_value(json_object_get(fight_last(fight, FAULTS), "place")), "triggers"));
}

TEST(every_kind_of_loop_ends_and_is_reported) {
    static const char *const LOOPS[] = {
        "'effects':{'Go':{'on_apply':{'run':'again'}}},'scripts':{'again':{'run':'again'}}",
        "'effects':{'Go':{'on_apply':{'run':'again'}}},'scripts':{'again':[{'run':'again'},{'run':'again'}]}",
        "'effects':{'Go':{'on_apply':[{'apply':'Go'},{'apply':'Go'}]}}",
        "'effects':{'Go':{'duration':1,'while':0,'on_end':{'apply':'Go'}}}",
        "'effects':{'Go':{'on_apply':{'attach':'Fire','amount':1}},'Then':{'on_apply':{'remove':'Fire'}}},"
        "'elements':{'tag':'Fire','on_empty':[{'attach':'Fire','amount':1},{'remove':'Fire'}]}",
        "'effects':{'Go':{'on_apply':[{'attach':'Fire','amount':1},{'react':'Fire'}]}},"
        "'reactions':{'existing':'Fire','applied':'Fire','silent':true,'consume':0,'do':{'react':'Fire'}}",
        "'effects':{'Go':{'on_apply':{'spawn':'imp'}}},"
        "'characters':{'unit':{},'imp':{'spawn_limit':1,'triggers':{'on':'spawn','do':{'spawn':'imp'}}}}",
        "'effects':{'Go':{'modifiers':{'attribute':'health','add':-1000}}},"
        "'triggers':{'on':'death','do':[{'revive':1,'on':'source'},{'apply':'Go','on':'source'}]}",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(LOOPS); i++) {
        g_autoptr(Fight) fight = rules_fixture(LOOPS[i]);
        give(fight, "a", "Go");
        if (strstr(LOOPS[i], "Then"))
            give(fight, "a", "Then");
        assert_events(fight, 1, FAULTS);
        assert_string_equal(fight_send(fight, nullptr, "{'type':'ping'}"), "ok");
    }
}

TEST(a_chain_that_is_wide_but_not_deep_stops_at_its_steps) {
    g_autoptr(GString) pack = g_string_new("'effects':{'Go':{'on_apply':{'run':'s0'}}},'scripts':{");
    for (int i = 0; i < 20; i++)
        g_string_append_printf(pack, "'s%d':[{'run':'s%d'},{'run':'s%d'}],", i, i + 1, i + 1);
    g_autoptr(Fight) fight = rules_fixture(g_string_append(pack, "'s20':[]}")->str);
    give(fight, "a", "Go");
    assert_events(fight, 1, "{'type':'rule_fault','cause':'chain_steps'}");
}

TEST(work_that_gives_no_events_counts_against_a_chain) {
    static const struct {
        const char *before, *head, *tail, *after;
    } BURDENS[] = {
        {"'reactions':[", "{'existing':'Fire','applied':'any','silent':true,'when':'time > 9", "'}",
         "],'effects':{'Load':{}"},
        {"'effects':{'Load':{'duration':9,'immune_to':[", "'Elsewhere", "'", "]}"},
        {"'effects':{'Load':{'duration':9,'triggers':{'on':'hit_taken','do':[", "{'when':0,'heal':", "}", "]}}"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(BURDENS); i++) {
        g_autofree char *burden =
            repeated(BURDENS[i].before, BURDENS[i].head, BURDENS[i].tail, LIMIT_LIST_LENGTH, BURDENS[i].after);
        g_autofree char *hits =
            repeated(",'Go':{'on_apply':[", "{'run':'volley','description':'", "'}", 10, "]}},'scripts':{'volley':[");
        g_autofree char *volley = repeated(hits, "{'hit':{'damage':0},'description':'", "'}", 200, "]}");
        g_autofree char *tags = repeated(",'tags':[", "'Elsewhere", "'", LIMIT_LIST_LENGTH, "]");
        g_autofree char *pack = g_strconcat(burden, volley, tags, nullptr);
        g_autoptr(Fight) fight = rules_fixture(pack);
        hit_with(fight, "Fire", 1, 0);
        give(fight, "a", "Go");
        assert_events(fight, i == 0, FAULTS);
        give(fight, "a", "Load");
        json_array_clear(fight->events);
        give(fight, "a", "Go");
        assert_events(fight, 1, "{'type':'rule_fault','cause':'chain_steps'}");
    }
}

TEST(timers_that_never_let_time_pass_end_the_match) {
    g_autoptr(Fight) fight = rules_fixture("'effects':{'Go':{'duration':1,'period':1,'first_tick':0,"
                                           "'on_tick':[{'remove':'Go'},{'apply':'Go'}]}}");
    give(fight, "a", "Go");
    assert_events(fight, 1, "{'type':'match_ended','cause':'runaway'}");
}

TEST(an_entity_holds_a_limited_number_of_effects) {
    g_autoptr(Fight) fight = rules_fixture("'effects':{'Many':{'duration':1,'stacking':{'by':'none'}}}");
    for (int i = 0; i <= LIMIT_EFFECTS; i++)
        give(fight, "a", "Many");
    assert_int_equal(listed_on(fight, "b", "effects"), LIMIT_EFFECTS);
    assert_events(fight, 1, "{'type':'rule_fault','cause':'too_many_effects','place':'Many'}");
}

TEST(delayed_actions_and_volumes_fill_their_limits_and_free_their_places) {
    static const struct {
        const char *action, *fault;
        int limit;
    } KINDS[] = {{"'cue':'Done','delay':1", "{'cause':'too_many_timers'}", LIMIT_TIMERS},
                 {"'area':{'shape':{'type':'sphere','radius':0},'telegraph':{'duration':1},'do':{'cue':'Done'}}",
                  "{'cause':'too_many_volumes'}", LIMIT_VOLUMES}};
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++) {
        g_autofree char *row = repeated("'scripts':{'row':[", "{'run':'one','description':'", "'}", 64, "],"),
                        *rows = repeated("'effects':{'Fill':{'on_apply':[", "{'run':'row','description':'", "'}",
                                         KINDS[i].limit / 64, "]},");
        g_autofree char *pack =
            g_strdup_printf("%s'one':{%s}},%s'One':{'on_apply':{'run':'one'}}}", row, KINDS[i].action, rows);
        g_autoptr(Fight) fight = rules_fixture(pack);
        for (int round = 0; round < 2; round++) {
            json_array_clear(fight->events);
            give(fight, "a", "Fill");
            assert_events(fight, 0, FAULTS);
            if (round == 1)
                fight->battle = saved_and_restored(fight->battle);
            give(fight, "a", "One");
            assert_events(fight, 1, KINDS[i].fault);
            fight_wait(fight, 1);
            assert_events(fight, KINDS[i].limit, "{'cue':'Done'}");
        }
    }
}

TEST(a_hit_with_no_amount_passes_objects_by) {
    g_autoptr(Fight) fight = rules_fixture(
        "'effects':{'Go':{'on_apply':[{'spawn':'barrel'},{'hit':{'shape':{'type':'sphere','radius':1}}},"
        "{'hit':{'shape':{'type':'sphere','radius':1},'element':'Fire','amount':0}}]}},"
        "'characters':{'unit':{},'barrel':{'object':true,'triggers':{'on':'hit_taken','do':{'cue':'Rattle'}}}}");
    give(fight, "a", "Go");
    assert_events(fight, 1, "{'cue':'Rattle'}");
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_event_fires_with_its_bearer_as_the_source),
        cmocka_unit_test(a_trigger_may_match_a_tag_and_have_a_condition_and_a_limit),
        cmocka_unit_test(a_health_threshold_fires_once_each_time_that_it_is_crossed),
        cmocka_unit_test(an_effects_trigger_lasts_as_long_as_it_and_may_act_as_its_applier),
        cmocka_unit_test(an_endless_chain_stops_at_its_depth_and_the_match_goes_on),
        cmocka_unit_test(every_kind_of_loop_ends_and_is_reported),
        cmocka_unit_test(a_chain_that_is_wide_but_not_deep_stops_at_its_steps),
        cmocka_unit_test(work_that_gives_no_events_counts_against_a_chain),
        cmocka_unit_test(timers_that_never_let_time_pass_end_the_match),
        cmocka_unit_test(an_entity_holds_a_limited_number_of_effects),
        cmocka_unit_test(delayed_actions_and_volumes_fill_their_limits_and_free_their_places),
        cmocka_unit_test(a_hit_with_no_amount_passes_objects_by),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
