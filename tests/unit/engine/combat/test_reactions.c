/* Elements, and the rows that make them react. */
#include "support/rules_fixture.h"

#define VAPORIZE "{'existing':'Fire','applied':'Water','reaction':'Vaporize','damage_multiplier':2,'cue':'Cue.Steam'}"
#define REACTIONS "{'type':'reaction'}"

TEST(a_hit_that_does_not_react_attaches_and_deals_its_damage) {
    g_autoptr(Fight) fight = rules_fixture("'reactions':" VAPORIZE);
    assert_near(hit_with(fight, "Ice", 2, 10), 10);
    assert_near(hit_with(fight, "fire", 1, 10), 10);
    assert_near(gauge_on(fight, "b", "Ice"), 2);
    assert_near(gauge_on(fight, "b", "Fire"), 1);
    assert_events(fight, 0, REACTIONS);
}

TEST(a_reaction_multiplies_consumes_and_gives_its_cue) {
    g_autoptr(Fight) fight = rules_fixture("'reactions':" VAPORIZE);
    hit_with(fight, "Fire", 3, 0);
    assert_near(hit_with(fight, "Water", 1, 10), 20);
    assert_near(gauge_on(fight, "b", "Fire"), 2);
    assert_events(fight, 1, "{'type':'reaction','source':'a','target':'b','reaction':'Vaporize'}");
    json_t *cue = fight_last(fight, "{'type':'cue','cue':'Cue.Steam','source':'a','target':'b','magnitude':20}");
    assert_near(number_in(json_object_get(cue, "location"), "x"), 10);
    hit_with(fight, "Water", 5, 0);
    assert_int_equal(listed_on(fight, "b", "elements"), 0);
}

TEST(rows_are_directional_unless_symmetric) {
    g_autoptr(Fight) fight = rules_fixture("'reactions':[" VAPORIZE
                                           ",{'existing':'Fire','applied':'Ice','symmetric':true,'reaction':'Melt'}]");
    hit_with(fight, "Water", 1, 0);
    assert_near(hit_with(fight, "Fire", 1, 10), 10);
    assert_near(hit_with(fight, "Ice", 1, 10), 15);
    hit_with(fight, "Ice", 1, 0);
    assert_near(hit_with(fight, "Fire", 1, 10), 15);
    assert_events(fight, 2, "{'reaction':'Melt','type':'reaction'}");
}

TEST(a_row_serves_child_tags_but_not_parents) {
    g_autoptr(Fight) fight =
        rules_fixture("'reactions':[" VAPORIZE ",{'existing':'Ice','applied':'Fire.Blue','reaction':'Sublimate'}]");
    hit_with(fight, "Fire.Blue", 1, 0);
    assert_near(hit_with(fight, "Water", 1, 10), 20);
    hit_with(fight, "Ice", 1, 0);
    assert_near(hit_with(fight, "Fire", 1, 10), 10);
    assert_near(hit_with(fight, "Fire.Blue", 1, 10), 15);
}

TEST(the_first_matching_row_wins) {
    g_autoptr(Fight) fight =
        rules_fixture("'reactions':[{'existing':'Ice','applied':'Water','reaction':'Freeze'}," VAPORIZE "]");
    hit_with(fight, "Fire", 1, 0);
    hit_with(fight, "Ice", 1, 0);
    assert_near(hit_with(fight, "Water", 4, 10), 15);
    assert_events(fight, 1, REACTIONS);
    assert_near(gauge_on(fight, "b", "Fire"), 1);
}

TEST(rows_that_carry_share_one_hit) {
    g_autoptr(Fight) fight =
        rules_fixture("'reactions':[{'existing':'Ice','applied':'Water','reaction':'Freeze',"
                      "'consume':2,'carry':true,'damage_bonus':'consumed * 10 + spent'}," VAPORIZE "]");
    hit_with(fight, "Fire", 4, 0);
    hit_with(fight, "Ice", 2, 0);
    assert_near(hit_with(fight, "Water", 3, 10), (10 + 21) * 1.5 * 2);
    assert_near(gauge_on(fight, "b", "Fire"), 2);
}

TEST(a_row_may_be_passed_over_by_its_condition_or_limit) {
    g_autoptr(Fight) fight =
        rules_fixture("'counters':{'lock':{'window':1}},'reactions':{'existing':'Fire','applied':'Water',"
                      "'reaction':'Vaporize','when':'hit.base > 5','limit':'lock'}");
    hit_with(fight, "Fire", 9, 0);
    assert_near(hit_with(fight, "Water", 1, 4), 4);
    assert_near(hit_with(fight, "Water", 1, 10), 15);
    fight_wait(fight, 0.999);
    assert_near(hit_with(fight, "Water", 1, 10), 10);
    fight_wait(fight, 0.001);
    assert_near(hit_with(fight, "Water", 1, 10), 15);
}

TEST(a_hit_with_no_amount_meets_only_rows_for_any_hit) {
    g_autoptr(Fight) fight = rules_fixture(
        "'effects':{'Poke':{'on_apply':[{'hit':{'element':'Water','amount':0}},{'hit':{}}]}},'reactions':["
        "{'existing':'Fire','applied':'Water','reaction':'Douse','consume_flat':1},"
        "{'existing':'Fire','applied':'any','reaction':'Stoke'}]");
    hit_with(fight, "Fire", 1, 0);
    give(fight, "a", "Poke");
    assert_events(fight, 2, "{'type':'reaction','reaction':'Stoke'}");
    assert_events(fight, 2, REACTIONS);
}

TEST(a_rows_own_way_to_consume_hides_the_default) {
    g_autoptr(Fight) fight =
        rules_fixture("'reaction_defaults':{'consume_flat':3},"
                      "'reactions':{'existing':'Fire','applied':'Water','reaction':'R','consume':0.5}");
    hit_with(fight, "Fire", 4, 0);
    hit_with(fight, "Water", 1, 0);
    assert_near(gauge_on(fight, "b", "Fire"), 3.5);
}

TEST(elements_expire_and_a_new_hit_renews_them) {
    g_autoptr(Fight) fight = rules_fixture("");
    hit_with(fight, "Fire", 2, 0);
    fight_do(fight, "{'type':'element','entity':'a','target':'b','element':'Ice','duration':1}");
    fight_wait(fight, 4);
    hit_with(fight, "Fire", 1, 0);
    fight_wait(fight, 60);
    assert_events(fight, 1, "{'type':'element_removed','element':'Ice','time':1,'cause':'expired'}");
    assert_events(fight, 1, "{'type':'element_removed','element':'Fire','time':14,'amount':2}");
}

TEST(each_refresh_policy_merges_in_its_own_way) {
    static const struct {
        const char *policy;
        double after_weaker, after_stronger_and_a_second;
    } POLICIES[] = {{"larger", 2, 3.8}, {"if_stronger", 2, 3.6}, {"replace", 1, 3.6}, {"add", 3, 4.8}};
    for (size_t i = 0; i < G_N_ELEMENTS(POLICIES); i++) {
        g_autofree char *pack = g_strdup_printf(
            "'elements':{'tag':'Fire','decay':'amount / 10','max_amount':5,'refresh':'%s'}", POLICIES[i].policy);
        g_autoptr(Fight) fight = rules_fixture(pack);
        hit_with(fight, "Fire", 2, 0);
        hit_with(fight, "Fire", 1, 0);
        assert_near(gauge_on(fight, "b", "Fire"), POLICIES[i].after_weaker);
        hit_with(fight, "Fire", 4, 0);
        fight_wait(fight, 1);
        assert_near(gauge_on(fight, "b", "Fire"), POLICIES[i].after_stronger_and_a_second);
    }
}

TEST(an_innate_element_skips_the_tax_and_stays) {
    g_autoptr(Fight) fight = rules_fixture("'element_defaults':{'attach':'amount / 2','decay':1,'duration':1},"
                                           "'characters':{'unit':{'innate':{'Water':2},'immune_to':'Water'}}");
    fight_wait(fight, 100);
    assert_near(gauge_on(fight, "b", "Water"), 2);
    assert_near(hit_with(fight, "Water", 9, 10), 0);
    assert_events(fight, 1, "{'type':'immune','element':'Water'}");
}

TEST(a_hits_element_never_comes_from_the_attacker) {
    g_autoptr(Fight) fight = rules_fixture("'reactions':" VAPORIZE ",'characters':{'unit':{'attributes':{'attack':7},"
                                           "'skills':{'Slash':{'duration':0,'hits':{'shape':{'type':'target'}}}}}}");
    hit_with(fight, "Fire", 1, 0);
    fight_do(fight, "{'type':'element','entity':'b','target':'a','element':'Water'}");
    fight_do(fight, "{'type':'skill','entity':'a','skill':'Slash','target':'b'}");
    assert_events(fight, 1, "{'type':'damage','amount':7}");
    assert_events(fight, 0, REACTIONS);
}

static void keep_reaction(void *name, const Event *event) {
    if (event->type == EVENT_REACTION)
        *(const char **)name = event->reaction.reaction;
}

TEST(a_preview_tells_the_reaction_and_changes_nothing) {
    g_autoptr(Fight) fight = rules_fixture("'reactions':" VAPORIZE);
    hit_with(fight, "Fire", 1, 0);
    const char *reaction = nullptr;
    Command command = {COMMAND_ELEMENT, .entity = "a", .target = "b", .element = "Ice"};
    assert_true(
        battle_preview(fight->battle, &command, (Observer){keep_reaction, nullptr, &reaction}, &fight->problem));
    assert_null(reaction);
    command.element = "Water";
    assert_true(
        battle_preview(fight->battle, &command, (Observer){keep_reaction, nullptr, &reaction}, &fight->problem));
    assert_string_equal(reaction, "Vaporize");
    assert_near(gauge_on(fight, "b", "Fire"), 1);
    assert_int_equal(listed_on(fight, "b", "elements"), 1);
    assert_events(fight, 0, REACTIONS);
}

static const char *as_player(Fight *fight, const char *player, const char *fields) {
    return fight_send(fight, player, "{'type':'element',%s}", fields);
}

TEST(a_player_applies_nothing_by_default) {
    g_autoptr(Fight) fight = rules_fixture("");
    assert_string_equal(as_player(fight, "a", "'target':'b','element':'Fire'"), "forbidden");
}

TEST(a_player_applies_elements_only_as_far_as_granted) {
    g_autoptr(Fight) fight = rules_fixture("'characters':{'unit':{'applies':{'elements':'Fire','max_amount':2,"
                                           "'max_duration':3,'range':11,'cooldown':1,'damage':5}}}");
    assert_string_equal(as_player(fight, "a", "'target':'b','element':'Water'"), "forbidden");
    assert_string_equal(as_player(fight, "a", "'target':'b','element':'Fire','amount':2.1"), "forbidden");
    assert_string_equal(as_player(fight, "a", "'target':'b','element':'Fire','duration':3.1"), "forbidden");
    assert_string_equal(as_player(fight, "a", "'target':'b','element':'Fire','damage':1"), "forbidden");
    assert_string_equal(as_player(fight, "a", "'target':'c','element':'Fire'"), "out_of_range");
    assert_string_equal(as_player(fight, "c", "'target':'b','element':'Fire'"), "bad_target");
    assert_events(fight, 0, "{'type':'element_applied'}");
    assert_string_equal(as_player(fight, "a", "'target':'b','element':'Fire.Blue','amount':2"), "ok");
    assert_events(fight, 1, "{'type':'element_applied','amount':2,'duration':3}");
    assert_events(fight, 1, "{'type':'damage','amount':5}");
    assert_string_equal(as_player(fight, "a", "'target':'b','element':'Fire'"), "cooldown");
    fight_wait(fight, 1);
    assert_string_equal(as_player(fight, "a", "'target':'b','element':'Fire'"), "ok");
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hit_that_does_not_react_attaches_and_deals_its_damage),
        cmocka_unit_test(a_reaction_multiplies_consumes_and_gives_its_cue),
        cmocka_unit_test(rows_are_directional_unless_symmetric),
        cmocka_unit_test(a_row_serves_child_tags_but_not_parents),
        cmocka_unit_test(the_first_matching_row_wins),
        cmocka_unit_test(rows_that_carry_share_one_hit),
        cmocka_unit_test(a_row_may_be_passed_over_by_its_condition_or_limit),
        cmocka_unit_test(a_hit_with_no_amount_meets_only_rows_for_any_hit),
        cmocka_unit_test(a_rows_own_way_to_consume_hides_the_default),
        cmocka_unit_test(elements_expire_and_a_new_hit_renews_them),
        cmocka_unit_test(each_refresh_policy_merges_in_its_own_way),
        cmocka_unit_test(an_innate_element_skips_the_tax_and_stays),
        cmocka_unit_test(a_hits_element_never_comes_from_the_attacker),
        cmocka_unit_test(a_preview_tells_the_reaction_and_changes_nothing),
        cmocka_unit_test(a_player_applies_nothing_by_default),
        cmocka_unit_test(a_player_applies_elements_only_as_far_as_granted),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
