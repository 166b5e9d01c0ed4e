/* Effects: modifiers, stacks, tags, shields and cues. */
#include "support/rules_fixture.h"

#define ATTACK(fight) attribute_on(fight, "b", "attack")
#define HEALTH(fight) attribute_on(fight, "b", "health")
#define BUFF(stacking) "'effects':{'Buff':{'duration':2,'modifiers':{'attribute':'attack','add':10}," stacking "}}"

TEST(instant_effects_change_the_base_and_others_only_while_they_last) {
    g_autoptr(Fight) fight =
        rules_fixture("'effects':{'Train':{'modifiers':{'attribute':'attack','add':1}},"
                      "'Rage':{'duration':2,'modifiers':{'attribute':'attack','add':10}},"
                      "'Ring':{'duration':'infinite','modifiers':{'attribute':'attack','add':100}}}");
    give(fight, "a", "Rage");
    give(fight, "a", "Train");
    give(fight, "a", "Ring");
    fight_wait(fight, 1.999);
    assert_near(ATTACK(fight), 211);
    fight_wait(fight, 0.001);
    assert_near(ATTACK(fight), 201);
    fight_wait(fight, 1e6);
    assert_near(ATTACK(fight), 201);
    fight_do(fight, "{'type':'cleanse','target':'b','tag':'Ring'}");
    assert_near(ATTACK(fight), 101);
}

TEST(multipliers_add_divisors_add_compounding_multiplies_and_an_override_wins) {
    static const struct {
        const char *kind;
        double value, after_one, after_two;
    } STEPS[] = {{"add", 10, 110, 120},
                 {"multiply", 1.5, 180, 240},
                 {"divide", 2, 120, 80},
                 {"compound", 1.5, 120, 180},
                 {"override", 7, 7, 7}};
    g_autoptr(GString) pack = g_string_new("'effects':{");
    for (size_t i = 0; i < G_N_ELEMENTS(STEPS); i++)
        g_string_append_printf(
            pack, "'%s':{'duration':1,'stacking':{'by':'none'},'modifiers':{'attribute':'attack','%s':%g}},",
            STEPS[i].kind, STEPS[i].kind, STEPS[i].value);
    pack->str[pack->len - 1] = '}';
    g_autoptr(Fight) fight = rules_fixture(pack->str);
    for (size_t i = 0; i < G_N_ELEMENTS(STEPS); i++) {
        give(fight, "a", STEPS[i].kind);
        assert_near(ATTACK(fight), STEPS[i].after_one);
        give(fight, "a", STEPS[i].kind);
        assert_near(ATTACK(fight), STEPS[i].after_two);
    }
    fight_wait(fight, 1);
    assert_near(ATTACK(fight), 100);
}

TEST(each_stack_counts_as_a_modifier_of_its_own) {
    g_autoptr(Fight) fight =
        rules_fixture("'effects':{'Grow':{'duration':1,'stacking':{'limit':9},'modifiers':["
                      "{'attribute':'attack','compound':2},{'attribute':'attack','multiply':1.1}]}}");
    for (int stacks = 1; stacks <= 9; stacks++) {
        give(fight, "a", "Grow");
        assert_near(ATTACK(fight), ((100 + 10 * stacks) << stacks));
    }
}

TEST(a_periodic_effect_ticks_to_its_last_instant_with_the_stats_that_it_captured) {
    g_autoptr(Fight) fight = rules_fixture("'effects':{'Poison':{'duration':3,'period':1,"
                                           "'modifiers':{'attribute':'health','add':'-source.attack / 10'}},"
                                           "'Weak':{'modifiers':{'attribute':'attack','override':0}}}");
    give(fight, "a", "Poison");
    fight_do(fight, "{'type':'effect','target':'a','effect':'Weak'}");
    fight_wait(fight, 10);
    assert_events(fight, 3, "{'type':'damage','source':'a','cause':'Poison','amount':10}");
    assert_near(HEALTH(fight), 970);
}

TEST(stacks_by_target_are_shared_and_limited) {
    g_autoptr(Fight) fight = rules_fixture(BUFF("'stacking':{'limit':3}"));
    for (int i = 0; i < 4; i++)
        give(fight, i % 2 ? "a" : "c", "Buff");
    assert_near(ATTACK(fight), 130);
    assert_int_equal(listed_on(fight, "b", "effects"), 1);
}

TEST(stacks_by_source_have_a_limit_each) {
    g_autoptr(Fight) fight = rules_fixture(BUFF("'stacking':{'by':'source','limit':2}"));
    for (int i = 0; i < 6; i++)
        give(fight, i % 2 ? "a" : "c", "Buff");
    assert_near(ATTACK(fight), 140);
    assert_int_equal(listed_on(fight, "b", "effects"), 2);
}

TEST(a_new_stack_refreshes_and_stacks_expire_as_the_policy_says) {
    static const struct {
        const char *pack;
        double attack[3]; /* at 2.5, 3.5 and 5.5 s, with stacks given at 0 and 1 s */
    } POLICIES[] = {{BUFF("'stacking':{'limit':2}"), {120, 100, 100}},
                    {BUFF("'stacking':{'limit':2,'refresh':false}"), {100, 100, 100}},
                    {BUFF("'stacking':{'limit':2,'expiry':'one'}"), {120, 110, 100}}};
    for (size_t i = 0; i < G_N_ELEMENTS(POLICIES); i++) {
        g_autoptr(Fight) fight = rules_fixture(POLICIES[i].pack);
        give(fight, "a", "Buff");
        fight_wait(fight, 1);
        give(fight, "a", "Buff");
        for (int sample = 0; sample < 3; sample++) {
            fight_wait(fight, (double[]){1.5, 1, 2}[sample]);
            assert_near(ATTACK(fight), POLICIES[i].attack[sample]);
        }
    }
}

TEST(a_new_stack_keeps_the_period_unless_told_to_reset_it) {
    g_autoptr(Fight) fight = rules_fixture("'effects':{'Dot.{name}':{'for_each':[{'name':'Kept','reset':false},"
                                           "{'name':'Reset','reset':true}],'duration':1,'period':1,"
                                           "'stacking':{'reset_period':'{reset}'},'on_tick':{'cue':'{name}'}}}");
    for (int i = 0; i < 2; i++) {
        give(fight, "a", "Dot.Kept");
        give(fight, "a", "Dot.Reset");
        fight_wait(fight, 0.75);
    }
    fight_wait(fight, 9);
    assert_events(fight, 1, "{'cue':'Kept','time':1}");
    assert_events(fight, 1, "{'cue':'Reset','time':1.75}");
    assert_events(fight, 2, "{'type':'cue'}");
}

TEST(granted_tags_are_counted) {
    g_autoptr(Fight) fight =
        rules_fixture("'effects':{'Short':{'duration':1,'grants':'State.Stunned'},"
                      "'Long':{'duration':2,'grants':'State.Stunned'}},"
                      "'characters':{'unit':{'blocked_by':'State','skills':{'Wave':{'duration':0}}}}");
    give(fight, "a", "Short");
    give(fight, "a", "Long");
    fight_wait(fight, 1.5);
    assert_string_equal(fight_send(fight, "b", "{'type':'skill','skill':'Wave'}"), "blocked");
    fight_wait(fight, 0.5);
    assert_string_equal(fight_send(fight, "b", "{'type':'skill','skill':'Wave'}"), "ok");
}

TEST(required_and_blocking_tags_include_attached_elements) {
    g_autoptr(Fight) fight =
        rules_fixture("'effects':{'Scorch':{'requires':'Fire','blocked_by':'Water','cue':'Scorched'}}");
    give(fight, "a", "Scorch");
    hit_with(fight, "Fire.Blue", 1, 0);
    give(fight, "a", "Scorch");
    hit_with(fight, "Water", 1, 0);
    give(fight, "a", "Scorch");
    assert_events(fight, 1, "{'type':'cue'}");
    assert_events(fight, 1, "{'type':'immune','effect':'Scorch'}");
}

TEST(a_cleanse_removes_and_an_immunity_keeps_out) {
    g_autoptr(Fight) fight =
        rules_fixture("'effects':{'Poison':{'duration':9,'tags':'Debuff.Poison'},'Might':{'duration':9},"
                      "'Purify':{'duration':1,'removes':['Debuff','Fire'],'immune_to':['Debuff','Fire']}}");
    give(fight, "a", "Poison");
    give(fight, "a", "Might");
    hit_with(fight, "Fire", 1, 0);
    give(fight, "c", "Purify");
    assert_events(fight, 1, "{'type':'effect_removed'}");
    assert_events(fight, 1, "{'type':'effect_removed','effect':'Poison'}");
    give(fight, "a", "Poison");
    assert_near(hit_with(fight, "Fire", 1, 10), 0);
    assert_int_equal(listed_on(fight, "b", "elements"), 0);
    assert_events(fight, 2, "{'type':'immune'}");
    fight_wait(fight, 1);
    give(fight, "a", "Poison");
    assert_events(fight, 2, "{'type':'effect_applied','effect':'Poison'}");
}

TEST(diminishing_returns_shorten_and_then_refuse) {
    g_autoptr(Fight) fight = rules_fixture("'counters':{'control':{'window':15,'per':'target','sequence':[1,0.5]}},"
                                           "'effects':{'Stun':{'duration':2,'diminish':'control'}}");
    for (int i = 0; i < 4; i++) {
        give(fight, "a", "Stun");
        fight_wait(fight, 5);
    }
    assert_events(fight, 2, "{'type':'effect_applied','duration':2}");
    assert_events(fight, 1, "{'type':'effect_applied','duration':1,'time':5}");
    assert_events(fight, 1, "{'type':'immune','time':10}");
}

TEST(only_an_effect_that_runs_out_expires_but_all_end) {
    g_autoptr(Fight) fight = rules_fixture("'effects':{'Soak':{'duration':5,'while':'target.has(Water)',"
                                           "'on_expire':{'cue':'Expired'},'on_end':{'cue':'Ended'}}}");
    hit_with(fight, "Water", 1, 0);
    for (int i = 0; i < 2; i++) {
        give(fight, "a", "Soak");
        fight_wait(fight, 6);
    }
    assert_events(fight, 1, "{'type':'effect_removed','cause':'lapsed','time':10}");
    assert_events(fight, 1, "{'cue':'Expired'}");
    assert_events(fight, 2, "{'cue':'Ended'}");
}

TEST(heals_stop_at_max_health_which_caps_health_when_it_falls) {
    g_autoptr(Fight) fight =
        rules_fixture("'effects':{'Mend':{'on_apply':{'heal':'source.attack'}},"
                      "'Frail':{'duration':1,'modifiers':{'attribute':'max_health','multiply':0.5}}}");
    hit_with(fight, "Fire", 1, 150);
    for (int i = 0; i < 3; i++)
        give(fight, "c", "Mend");
    assert_events(fight, 1, "{'type':'healed','amount':50,'health':1000,'source':'c'}");
    assert_events(fight, 2, "{'type':'healed'}");
    give(fight, "a", "Frail");
    fight_wait(fight, 1);
    assert_near(HEALTH(fight), 500);
    assert_near(attribute_on(fight, "b", "max_health"), 1000);
}

TEST(shields_absorb_oldest_first_break_and_expire) {
    g_autoptr(Fight) fight = rules_fixture(
        "'effects':{'Ward':{'duration':5,'shield':30,'stacking':{'by':'none'},"
        "'triggers':{'on':'shield_broken','do':{'remove':'Other','on':'source'}}},'Other':{'duration':9}}");
    give(fight, "c", "Other");
    for (int i = 0; i < 3; i++)
        give(fight, "c", "Ward");
    assert_near(hit_with(fight, "Fire", 1, 70), 0);
    assert_events(fight, 1, "{'type':'damage','absorbed':70,'health':1000}");
    assert_events(fight, 2, "{'type':'effect_removed','cause':'broken'}");
    assert_events(fight, 1, "{'type':'effect_changed','instance':4,'shield':20}");
    assert_int_equal(listed_on(fight, "b", "effects"), 1);
    assert_near(hit_with(fight, "Fire", 1, 25), 5);
    give(fight, "c", "Ward");
    fight_wait(fight, 5);
    assert_near(hit_with(fight, "Fire", 1, 25), 25);
}

TEST(any_attribute_is_a_resource) {
    g_autoptr(Fight) fight = rules_fixture(
        "'attributes':{'max_mana':50,'mana':{'min':0,'max':'max_mana'}},"
        "'effects':{'Regen':{'duration':'infinite','period':1,'modifiers':{'attribute':'mana','add':10}}},"
        "'characters':{'unit':{'effects':'Regen','skills':{'Bolt':{'duration':0,'cost':{'mana':30}}}}}");
    fight_do(fight, "{'type':'skill','entity':'b','skill':'Bolt'}");
    assert_string_not_equal(fight_send(fight, "b", "{'type':'skill','skill':'Bolt'}"), "ok");
    assert_near(attribute_on(fight, "b", "mana"), 20);
    fight_wait(fight, 9);
    assert_near(attribute_on(fight, "b", "mana"), 50);
}

TEST(a_lasting_cue_is_in_snapshots_until_its_effect_ends) {
    g_autoptr(Fight) fight =
        rules_fixture("'effects':{'Flash':{'cue':'Cue.Flash'},'Glow':{'duration':1,'cue':'Cue.Glow'}}");
    give(fight, "a", "Flash");
    give(fight, "a", "Glow");
    give(fight, "a", "Glow");
    assert_events(fight, 1, "{'type':'cue','cue':'Cue.Glow','lasting':true}");
    assert_events(fight, 2, "{'type':'cue'}");
    assert_int_equal(listed_on(fight, "b", "cues"), 1);
    fight_wait(fight, 1);
    assert_events(fight, 1, "{'type':'cue_ended','cue':'Cue.Glow'}");
    assert_int_equal(listed_on(fight, "b", "cues"), 0);
}

TEST(death_ends_effects_even_in_the_middle_of_a_tick) {
    g_autoptr(Fight) fight = rules_fixture("'effects':{'Doom':{'duration':9,'period':1,'cue':'Cue.Doom','modifiers':["
                                           "{'attribute':'health','add':-1000},{'attribute':'attack','add':1}]}}");
    give(fight, "a", "Doom");
    fight_wait(fight, 9);
    assert_events(fight, 1, "{'type':'died','source':'a','time':1}");
    assert_events(fight, 1, "{'type':'cue_ended','time':1}");
    assert_events(fight, 1, "{'type':'damage'}");
}

TEST(an_attribute_per_element_adds_those_above_the_hits) {
    g_autoptr(Fight) fight =
        rules_fixture("'attributes':{'res':{'default':1,'per_element':true}},'damage':'target.res',"
                      "'characters':{'unit':{'attributes':{'res:Fire':2,'res:Fire.Blue':4}}}");
    assert_near(hit_with(fight, "Ice", 1, 1), 1);
    assert_near(hit_with(fight, "Fire", 1, 1), 3);
    assert_near(hit_with(fight, "Fire.Blue", 1, 1), 7);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(instant_effects_change_the_base_and_others_only_while_they_last),
        cmocka_unit_test(multipliers_add_divisors_add_compounding_multiplies_and_an_override_wins),
        cmocka_unit_test(each_stack_counts_as_a_modifier_of_its_own),
        cmocka_unit_test(a_periodic_effect_ticks_to_its_last_instant_with_the_stats_that_it_captured),
        cmocka_unit_test(stacks_by_target_are_shared_and_limited),
        cmocka_unit_test(stacks_by_source_have_a_limit_each),
        cmocka_unit_test(a_new_stack_refreshes_and_stacks_expire_as_the_policy_says),
        cmocka_unit_test(a_new_stack_keeps_the_period_unless_told_to_reset_it),
        cmocka_unit_test(granted_tags_are_counted),
        cmocka_unit_test(required_and_blocking_tags_include_attached_elements),
        cmocka_unit_test(a_cleanse_removes_and_an_immunity_keeps_out),
        cmocka_unit_test(diminishing_returns_shorten_and_then_refuse),
        cmocka_unit_test(only_an_effect_that_runs_out_expires_but_all_end),
        cmocka_unit_test(heals_stop_at_max_health_which_caps_health_when_it_falls),
        cmocka_unit_test(shields_absorb_oldest_first_break_and_expire),
        cmocka_unit_test(any_attribute_is_a_resource),
        cmocka_unit_test(a_lasting_cue_is_in_snapshots_until_its_effect_ends),
        cmocka_unit_test(death_ends_effects_even_in_the_middle_of_a_tick),
        cmocka_unit_test(an_attribute_per_element_adds_those_above_the_hits),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
