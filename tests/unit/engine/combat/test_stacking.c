/* Which application of an effect is in force, and for how long. */
#include "engine/core/state.h"
#include "support/rules_fixture.h"

#define WEAKEN(stacking)                                                                                               \
    "'effects':{'Weaken':{'duration':1,'stacking':{" stacking "},'on_expire':{'cue':'Over'},"                          \
    "'modifiers':{'attribute':'attack','add':'-effect.magnitude'}}}"

static void weaken(Fight *fight, double magnitude, double seconds) {
    fight_do(fight, "{'type':'effect','target':'b','effect':'Weaken','magnitude':%g,'duration':%g}", magnitude,
             seconds);
}

/* How much weaker `b` is after a wait, a save and a restore. */
static double loss_after(Fight *fight, double seconds) {
    fight_wait(fight, seconds);
    fight_restore(fight, fight->battle->observer);
    return 100 - attribute_on(fight, "b", "attack");
}

TEST(a_magnitude_keeps_its_own_duration_and_the_earlier_one_resumes) {
    static const double MAGNITUDES[][2] = {{10, 90}, {90, 10}};
    for (size_t i = 0; i < 4; i++) {
        g_autoptr(Fight) fight = rules_fixture(i < 2 ? WEAKEN("") : WEAKEN("'refresh':false"));
        weaken(fight, MAGNITUDES[i % 2][0], 30);
        weaken(fight, MAGNITUDES[i % 2][1], 1);
        assert_near(loss_after(fight, 0.999), MAGNITUDES[i % 2][1]);
        assert_near(loss_after(fight, 0.001), MAGNITUDES[i % 2][0]);
        assert_events(fight, 1, "{'type':'effect_changed','duration':29}");
        assert_near(loss_after(fight, 29), 0);
        assert_events(fight, 1, "{'cue':'Over'}");
    }
}

TEST(a_modifier_that_reads_its_source_keeps_its_own_duration_too) {
    g_autoptr(Fight) fight = rules_fixture(
        "'effects':{'Weaken':{'duration':9,'modifiers':{'attribute':'attack','add':'-source.attack / 2 - 1'}}}");
    fight_do(fight, "{'type':'effect','target':'b','effect':'Weaken'}");
    fight_do(fight, "{'type':'effect','entity':'a','target':'b','effect':'Weaken','duration':1}");
    assert_near(loss_after(fight, 0.5), 51);
    assert_near(loss_after(fight, 0.5), 1);
}

TEST(an_equal_application_never_shortens_the_effect) {
    g_autoptr(Fight) fight = rules_fixture(WEAKEN(""));
    weaken(fight, 10, 30);
    weaken(fight, 10, 1);
    assert_near(loss_after(fight, 2), 10);
    assert_events(fight, 2, "{'type':'effect_applied','duration':30}");
    assert_events(fight, 0, "{'type':'effect_changed'}");
}

TEST(the_strongest_wins_in_any_order_and_weaker_ones_resume) {
    static const int ORDERS[][3] = {{1, 2, 3}, {1, 3, 2}, {2, 1, 3}, {2, 3, 1}, {3, 1, 2}, {3, 2, 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(ORDERS); i++) {
        g_autoptr(Fight) fight = rules_fixture(WEAKEN("'wins':'strongest'"));
        for (size_t at = 0; at < 3; at++)
            weaken(fight, 40 - 10 * ORDERS[i][at], ORDERS[i][at]);
        assert_near(loss_after(fight, 0), 30);
        assert_int_equal(listed_on(fight, "b", "effects"), 1);
        assert_near(loss_after(fight, 1), 20);
        assert_near(loss_after(fight, 1), 10);
        assert_near(loss_after(fight, 1), 0);
    }
}

TEST(a_cleanse_takes_the_waiting_applications_too) {
    g_autoptr(Fight) fight = rules_fixture(WEAKEN("'wins':'strongest'"));
    weaken(fight, 90, 1);
    weaken(fight, 10, 30);
    fight_do(fight, "{'type':'cleanse','target':'b','tag':'Weaken'}");
    assert_near(loss_after(fight, 2), 0);
}

TEST(applications_that_can_never_resume_are_not_kept_and_the_rest_are_limited) {
    g_autoptr(Fight) fight = rules_fixture(WEAKEN("'wins':'strongest'"));
    weaken(fight, 99, 1);
    for (int i = 0; i < 2 * LIMIT_EFFECTS; i++)
        weaken(fight, 1 + i % 7, 500);
    assert_events(fight, 0, "{'type':'rule_fault'}");
    for (int i = 1; i <= LIMIT_EFFECTS; i++)
        weaken(fight, 10 + i, 400 - i);
    assert_events(fight, 1, "{'type':'rule_fault','cause':'too_many_effects'}");
}

TEST(a_weaker_shield_takes_over_from_a_broken_one) {
    g_autoptr(Fight) fight = rules_fixture(
        "'effects':{'Weaken':{'duration':1,'shield':'effect.magnitude','stacking':{'wins':'strongest'}}}");
    weaken(fight, 50, 1);
    weaken(fight, 20, 5);
    assert_near(hit_with(fight, "Fire", 1, 100), 30);
}

TEST(the_strongest_needs_a_stack_to_win) {
    assert_fault(WEAKEN("'by':'none','wins':'strongest'"), "wins: cannot go with 'by': 'none'");
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_magnitude_keeps_its_own_duration_and_the_earlier_one_resumes),
        cmocka_unit_test(a_modifier_that_reads_its_source_keeps_its_own_duration_too),
        cmocka_unit_test(an_equal_application_never_shortens_the_effect),
        cmocka_unit_test(the_strongest_wins_in_any_order_and_weaker_ones_resume),
        cmocka_unit_test(a_cleanse_takes_the_waiting_applications_too),
        cmocka_unit_test(applications_that_can_never_resume_are_not_kept_and_the_rest_are_limited),
        cmocka_unit_test(a_weaker_shield_takes_over_from_a_broken_one),
        cmocka_unit_test(the_strongest_needs_a_stack_to_win),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
