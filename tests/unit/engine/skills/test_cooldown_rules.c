/* Rules that read and change cooldowns, and a skill's `when`. */
#include "support/controls_fixture.h"

/* `a` has used Dash, Nova and both Traps, and then a skill with `action`. */
static Fight *after(const char *action) {
    g_autofree char *skills =
        g_strdup_printf("'Dash':{'duration':0,'cooldown':10},'Nova':{'duration':0,'cooldown':20,'tags':'Spell.Ice'},"
                        "'Bolt':{'duration':0,'tags':'Spell.Fire'},'Trap':{'duration':0,'cooldown':6,'charges':2},"
                        "'Act':{'duration':0,'actions':%s}",
                        action);
    Fight *fight = duel("", "", skills);
    static const char *const PRESSES[] = {"Dash", "Nova", "Trap", "Trap", "Act"};
    for (size_t i = 0; i < G_N_ELEMENTS(PRESSES); i++)
        assert_press(fight, "a", PRESSES[i], "", "ok");
    save_and_restore(fight);
    return fight;
}

static double wait_for(Fight *fight, const char *skill) {
    size_t index;
    json_t *cooldowns = json_object_get(fight_entity(fight, "a"), "cooldowns"), *cooldown;
    json_array_foreach (cooldowns, index, cooldown)
        if (strcmp(json_string_value(json_object_get(cooldown, "skill")), skill) == 0)
            return number_in(cooldown, "remaining");
    return 0;
}

TEST(actions_change_the_cooldowns_that_they_name) {
    static const struct {
        const char *action;
        double dash, nova, bolt, trap;
    } CASES[] = {{"{'recharge':'Dash'}", 0, 20, 0, 6},
                 {"{'recharge':'Spell','seconds':1}", 10, 19, 0, 6},
                 {"{'recharge':'Spell','seconds':-1}", 10, 21, 0, 6},
                 {"{'recharge':['Dash','Nova','Spell'],'share':0.5}", 5, 10, 0, 6},
                 {"{'recharge':'Trap','charges':0.5}", 10, 20, 0, 3},
                 {"{'recharge':'Dash','seconds':1e9}", 0, 20, 0, 6},
                 {"{'cooldown':'Spell','duration':4}", 10, 20, 4, 6},
                 {"[{'recharge':'Trap'},{'cooldown':'Trap'}]", 10, 20, 0, 6},
                 {"{'recharge':'Nova','seconds':'source.cooldown(Dash) + source.charges(Spell)'}", 10, 9, 0, 6}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(Fight) fight = after(CASES[i].action);
        assert_near(wait_for(fight, "Dash"), CASES[i].dash);
        assert_near(wait_for(fight, "Nova"), CASES[i].nova);
        assert_near(wait_for(fight, "Bolt"), CASES[i].bolt);
        assert_near(wait_for(fight, "Trap"), CASES[i].trap);
    }
}

TEST(one_charge_comes_back) {
    g_autoptr(Fight) fight = after("{'recharge':'Trap','charges':1}");
    assert_press(fight, "a", "Trap", "", "ok");
    assert_press(fight, "a", "Trap", "", "cooldown");
}

TEST(a_kill_resets_a_cooldown) {
    g_autoptr(Fight) fight = duel("", "'triggers':{'on':'kill','do':{'recharge':'Dash','on':'source'}},",
                                  "'Dash':{'duration':0,'cooldown':10}");
    assert_press(fight, "a", "Dash", "", "ok");
    strike(fight, "a", "b", 5000);
    assert_events(fight, 1, "{'type':'cooldown_changed','target':'a','skill':'Dash'}");
    assert_press(fight, "a", "Dash", "", "ok");
}

TEST(a_buffered_press_is_dropped_if_its_cooldown_starts_meanwhile) {
    g_autoptr(Fight) fight = duel(
        "", "", "'Jam':{'duration':0.1,'actions':{'at':0.05,'cooldown':'Dash'}},'Dash':{'duration':0,'cooldown':9}");
    assert_press(fight, "a", "Jam", "", "ok");
    assert_press(fight, "a", "Dash", "", "queued");
    fight_wait(fight, 1);
    assert_events(fight, 1, "{'type':'skill_dropped','cause':'cooldown'}");
}

TEST(a_skill_is_refused_until_its_condition_holds) {
    g_autoptr(Fight) fight = duel("", "", "'Execute':{'duration':0,'cooldown':9,'when':'target.health < 250'}");
    assert_press(fight, "a", "Execute", "", "invalid_field");
    assert_press(fight, "a", "Execute", AT_B, "condition");
    assert_string_equal(fight->problem.detail, "skill: Execute can only be used when target.health < 250");
    strike(fight, "a", "b", 800);
    assert_press(fight, "a", "Execute", AT_B, "ok");
}

TEST(the_names_of_a_pack_win_over_those_of_skills) {
    g_autoptr(Fight) fight = rules_fixture(
        "'constants':{'held':1},'attributes':{'charges':2,'cooldown':4,'cast_time':8},'characters':{'unit':{"
        "'attributes':{'max_health':1000},'skills':{'X':{'duration':0,'hits':{" ON_TARGET ","
        "'damage':'held + source.charges + source.cooldown + source.cast_time'}}}}}");
    assert_press(fight, "a", "X", AT_B, "ok");
    assert_near(health_of(fight, "b"), 985);
}

TEST(names_that_match_no_skill_are_faults) {
    assert_skill_fault("'Dash':{'duration':0,'actions':{'recharge':'Dahs'}}", "Dahs");
    assert_skill_fault("'Dash':{'duration':0,'when':'source.cooldown(Open) > 0'}", "skill or skill's tag");
    assert_skill_fault("'Dash':{'duration':0,'actions':{'cooldown':[]}}", "must name a skill or a tag");
}

int main() {
    const struct CMUnitTest tests[] = {cmocka_unit_test(actions_change_the_cooldowns_that_they_name),
                                       cmocka_unit_test(one_charge_comes_back),
                                       cmocka_unit_test(a_kill_resets_a_cooldown),
                                       cmocka_unit_test(a_buffered_press_is_dropped_if_its_cooldown_starts_meanwhile),
                                       cmocka_unit_test(a_skill_is_refused_until_its_condition_holds),
                                       cmocka_unit_test(the_names_of_a_pack_win_over_those_of_skills),
                                       cmocka_unit_test(names_that_match_no_skill_are_faults)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
