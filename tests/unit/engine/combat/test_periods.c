/* What repeats: rounding never adds up, and counters' windows. */
#include "engine/core/state.h"
#include "support/rules_fixture.h"

#define SKILL(members) "'characters':{'unit':{'skills':{'S':{" members "}}}}"
#define assert_cues_at(fight, ...)                                                                                     \
    assert_cue_times(fight, (const double[]){__VA_ARGS__}, G_N_ELEMENTS(((const double[]){__VA_ARGS__})))

static void assert_cue_times(Fight *fight, const double *times, size_t count) {
    for (int i = 0; i < 10; i++) {
        fight_wait(fight, 0.5);
        fight_restore(fight, fight->battle->observer);
    }
    assert_events(fight, count, "{'type':'cue'}");
    for (size_t i = 0; i < count; i++) {
        g_autofree char *pattern = g_strdup_printf("{'type':'cue','time':%g}", times[i]);
        assert_events(fight, 1, pattern);
    }
}

TEST(each_tick_falls_at_its_own_rounded_time) {
    g_autoptr(Fight) fight = rules_fixture("'effects':{'Dot':{'duration':4,'period':0.666667,'on_tick':{'cue':'Q'}}}");
    give(fight, "a", "Dot");
    assert_cues_at(fight, 0.667, 1.333, 2, 2.667, 3.333, 4);
}

TEST(so_does_each_stack_that_expires) {
    g_autoptr(Fight) fight = rules_fixture(
        "'effects':{'E':{'duration':0.666667,'stacking':{'limit':6,'expiry':'one'},'on_expire':{'cue':'Q'}}}");
    fight_do(fight, "{'type':'effect','target':'b','effect':'E','stacks':6}");
    assert_cues_at(fight, 4);
}

TEST(so_does_each_repeat_of_a_timeline) {
    g_autoptr(Fight) fight =
        rules_fixture(SKILL("'duration':2,'actions':{'cue':'Q','repeat':{'times':4,'every':0.666667}}"));
    assert_answer(press(fight, "a", "S", ""), "ok");
    assert_cues_at(fight, 0, 0.667, 1.333, 2);
}

TEST(so_does_each_pulse_of_a_zone) {
    g_autoptr(Fight) fight =
        rules_fixture(SKILL("'duration':0,'actions':{'area':{'shape':{'type':'sphere','radius':1},'targets':'self',"
                            "'zone':{'duration':1,'every':0.333333},'do':{'cue':'Q'}}}"));
    assert_answer(press(fight, "a", "S", ""), "ok");
    assert_cues_at(fight, 0, 0.333, 0.667);
}

TEST(so_does_each_run_of_a_schedule) {
    g_autofree char *pack =
        fixture_pack("'modes':{'m':{'schedule':{'at':1.333333,'every':0.666667,'do':{'cue':'Q'}}}}");
    g_autoptr(Fight) fight = fight_start(
        pack, "{'rules':'trial','mode':'m','entities':[{'id':'a','character':'unit'},{'id':'b','character':'unit'}]}");
    assert_cues_at(fight, 1.333, 2, 2.667, 3.333, 4, 4.667);
}

TEST(so_does_each_charge) {
    g_autoptr(Fight) fight = rules_fixture(SKILL("'duration':0,'cooldown':0.666667,'charges':3"));
    for (int i = 0; i < 3; i++)
        assert_answer(press(fight, "a", "S", ""), "ok");
    static const double WAITS[] = {0.667, 0.666, 0.667, 0.667, 0.666, 0.667};
    for (size_t i = 0; i < G_N_ELEMENTS(WAITS); i++) {
        fight_wait(fight, WAITS[i] - 0.001);
        assert_string_not_equal(press(fight, "a", "S", ""), "ok");
        fight_wait(fight, 0.001);
        fight_restore(fight, fight->battle->observer);
        assert_answer(press(fight, "a", "S", ""), "ok");
    }
}

TEST(a_window_renews_with_each_use_that_is_within_the_sequence) {
    g_autoptr(Fight) fight = rules_fixture("'counters':{'control':{'window':15,'renew':true,'sequence':[1,0.5,0.25]}},"
                                           "'effects':{'Stun':{'duration':1,'diminish':'control'}}");
    static const double WAITS[] = {14, 1.1, 14, 1, 0};
    for (size_t i = 0; i < G_N_ELEMENTS(WAITS); i++) {
        give(fight, "a", "Stun");
        fight_wait(fight, WAITS[i]);
    }
    assert_events(fight, 1, "{'type':'effect_applied','time':15.1,'duration':0.25}");
    assert_events(fight, 1, "{'type':'immune','time':29.1}");
    assert_events(fight, 1, "{'type':'effect_applied','time':30.1,'duration':1}");
}

TEST(every_third_hit_counts_until_the_attacker_pauses) {
    g_autoptr(Fight) fight =
        rules_fixture("'counters':{'third':{'window':3,'renew':true,'repeat':true,'sequence':[0,0,1]}},"
                      "'triggers':{'on':'hit','limit':'third','do':{'cue':'Q'}}");
    for (int i = 0; i < 11; i++) {
        hit_with(fight, "Fire", 1, 1);
        fight_wait(fight, i == 7 ? 3 : 2);
    }
    assert_cues_at(fight, 4, 10, 21);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_tick_falls_at_its_own_rounded_time),
        cmocka_unit_test(so_does_each_stack_that_expires),
        cmocka_unit_test(so_does_each_repeat_of_a_timeline),
        cmocka_unit_test(so_does_each_pulse_of_a_zone),
        cmocka_unit_test(so_does_each_run_of_a_schedule),
        cmocka_unit_test(so_does_each_charge),
        cmocka_unit_test(a_window_renews_with_each_use_that_is_within_the_sequence),
        cmocka_unit_test(every_third_hit_counts_until_the_attacker_pauses),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
