/* Stacks, removal and spawn limits that tell one source from another. */
#include "engine/core/state.h"
#include "support/rules_fixture.h"

#define AURA(more)                                                                                                     \
    "'effects':{'Aura':{'duration':'infinite','stacking':{'wins':'strongest'}," more                                   \
    "'modifiers':{'attribute':'attack','add':'effect.magnitude'}},'Leave':{'on_apply':{'remove':'Aura','own':true}}}"

static void give_aura(Fight *fight, const char *source, double magnitude) {
    fight_do(fight, "{'type':'effect','entity':'%s','target':'b','effect':'Aura','magnitude':%g}", source, magnitude);
    fight_restore(fight, fight->battle->observer);
}

TEST(each_attacker_counts_and_spends_its_own_marks) {
    g_autoptr(Fight) fight =
        rules_fixture("'effects':{'Mark':{'duration':4,'stacking':{'by':'source','limit':3}}},"
                      "'triggers':{'on':'effect_given','match':'Mark','when':'target.own_stacks(Mark) == 3',"
                      "'do':[{'remove':'Mark','own':true},{'hit':{'damage':50}}]}");
    for (int i = 0; i < 5; i++)
        give(fight, i % 2 ? "c" : "a", "Mark");
    assert_events(fight, 1, "{'type':'damage'}");
    assert_events(fight, 1, "{'type':'effect_removed','source':'a'}");
    assert_events(fight, 0, "{'type':'effect_removed','source':'c'}");
}

TEST(a_source_takes_back_its_own_aura_and_leaves_the_others) {
    for (int i = 0; i < 6; i++) {
        g_autoptr(Fight) fight = rules_fixture(AURA(""));
        int of_c = 10 * (1 + i / 2);
        give_aura(fight, "a", 20);
        give_aura(fight, "c", of_c);
        assert_near(attribute_on(fight, "b", "attack"), 100 + MAX(20, of_c));
        give(fight, i % 2 ? "a" : "c", "Leave");
        assert_near(attribute_on(fight, "b", "attack"), 100 + (i % 2 ? of_c : 20));
        give(fight, i % 2 ? "c" : "a", "Leave");
        assert_int_equal(listed_on(fight, "b", "effects"), 0);
    }
}

TEST(a_weaker_aura_resumes_when_the_stronger_lapses) {
    g_autoptr(Fight) fight = rules_fixture(AURA("'while':'source.health > 0',"));
    give_aura(fight, "c", 30);
    give_aura(fight, "a", 20);
    fight_do(fight, "{'type':'forfeit','entity':'c'}");
    hit_with(fight, "Fire", 1, 1);
    assert_near(attribute_on(fight, "b", "attack"), 120);
}

TEST(a_spawn_limit_counts_for_a_team_or_for_an_owner) {
    for (size_t per_owner = 0; per_owner < 2; per_owner++) {
        g_autofree char *pack =
            g_strdup_printf("'characters':{'unit':{'skills':{'S':{'duration':0,'actions':{'spawn':'trap'}}}},"
                            "'trap':{'spawn_limit':2,'spawn_limit_per':'%s'}}",
                            per_owner ? "owner" : "team");
        g_autoptr(Fight) fight = rules_fixture(pack);
        for (int i = 0; i < 5; i++)
            assert_answer(press(fight, i % 2 ? "c" : "b", "S", ""), "ok");
        assert_events(fight, per_owner ? 1 : 3, "{'type':'entity_removed','cause':'evicted'}");
    }
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_attacker_counts_and_spends_its_own_marks),
        cmocka_unit_test(a_source_takes_back_its_own_aura_and_leaves_the_others),
        cmocka_unit_test(a_weaker_aura_resumes_when_the_stronger_lapses),
        cmocka_unit_test(a_spawn_limit_counts_for_a_team_or_for_an_owner),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
