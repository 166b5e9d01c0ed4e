/* The checks on a player's moves, and rewinding for latency. */
#include "support/skill_fixture.h"

/* With a speed of 5, a player earns 5.5 a second and may keep 8.25. */
#define CHECKED                                                                                                        \
    "'movement':{'bounds':{'min':{'x':-50,'y':-5},'max':{'x':50,'y':5,'z':10}},'ground':0.5,'max_air_time':2},"
#define JUMP "{'type':'move','airborne':true,'position':{'z':3}}"

/* Walks along x at 30 reports a second. Gives the first refusal, or "ok". */
static const char *run(Fight *fight, double speed, int reports) {
    double x = coordinate_of(fight, "a", "x");
    for (int i = 0; i < reports; i++) {
        fight_wait(fight, 0.033);
        const char *answer = walk(fight, "a", x += speed * 0.033, 0, 0);
        if (strcmp(answer, "ok") != 0)
            return answer;
    }
    return "ok";
}

TEST(a_move_tells_only_what_changed) {
    g_autoptr(Fight) fight = skill_fixture("", "");
    assert_answer(fight_send(fight, "a", "{'type':'move','position':{'x':900},'facing':{'y':2},'airborne':true}"),
                  "ok");
    assert_events(fight, 1,
                  "{'type':'moved','position':{'x':900,'y':0,'z':0},'facing':{'x':0,'y':1,'z':0},'airborne':true}");
    fight_send(fight, "a", "{'type':'move','position':{'x':900},'facing':{'y':2},'airborne':true}");
    assert_events(fight, 1, "{'type':'moved'}");
    fight_send(fight, "a", "{'type':'move','position':{'x':901},'facing':{'y':2},'airborne':true}");
    assert_null(json_object_get(fight_last(fight, "{'type':'moved'}"), "facing"));
    assert_true(json_is_true(json_object_get(fight_entity(fight, "a"), "airborne")));
}

TEST(full_speed_passes_and_more_is_caught) {
    g_autoptr(Fight) fight = skill_fixture(CHECKED, "");
    assert_answer(run(fight, 5, 270), "ok");
    assert_answer(run(fight, -7, 400), "too_fast");
    assert_true(fight->problem.has_position);
    assert_near(fight->problem.position.x, coordinate_of(fight, "a", "x"));
}

TEST(reports_may_arrive_bunched_but_waiting_buys_no_teleport) {
    g_autoptr(Fight) fight = skill_fixture(CHECKED, "");
    for (int report = 0; report < 150; report++) {
        fight_wait(fight, report % 30 == 0 ? 1 : 0);
        assert_answer(walk(fight, "a", (report + 1) * 5.0 / 30, 0, 0), "ok");
    }
    fight_wait(fight, 60);
    assert_answer(walk(fight, "a", 25 + 8.3, 0, 0), "too_fast");
    assert_answer(walk(fight, "a", 25 + 8.2, 0, 0), "ok");
}

TEST(a_slow_lowers_the_limit) {
    g_autoptr(Fight) fight = skill_fixture(CHECKED, "");
    apply_effect_to(fight, "a", "Slow");
    assert_answer(run(fight, 2.5, 100), "ok");
    assert_answer(run(fight, 5, 100), "too_fast");
}

TEST(a_root_leaves_turning_and_a_stun_nothing) {
    g_autoptr(Fight) fight = skill_fixture(CHECKED, "'Nod':{'duration':0}");
    apply_effect_to(fight, "a", "Root");
    assert_answer(walk(fight, "a", 0.1, 0, 0), "blocked");
    assert_answer(fight_send(fight, "a", "{'type':'move','position':{'x':0},'facing':{'y':1}}"), "ok");
    assert_answer(press(fight, "a", "Nod", ""), "ok");
    apply_effect_to(fight, "a", "Stun");
    assert_answer(fight_send(fight, "a", "{'type':'move','facing':{'x':1}}"), "blocked");
    fight_wait(fight, 1);
    assert_answer(walk(fight, "a", 2.8, 0, 0), "too_fast");
    assert_answer(walk(fight, "a", 2.7, 0, 0), "ok");
}

TEST(bounds_hold_players_and_dashes_but_not_the_backend) {
    g_autoptr(Fight) fight = skill_fixture(CHECKED, "'Dash':{'duration':1,'actions':[{'dash':20,'duration':0.5}]}");
    press(fight, "a", "Dash", ",'aim':{'y':1}");
    assert_answer(walk(fight, "a", 1, 0, 0), "locked");
    fight_wait(fight, 1);
    assert_near(coordinate_of(fight, "a", "y"), 5);
    assert_answer(walk(fight, "a", 0, 5.1, 0), "out_of_bounds");
    assert_answer(walk(fight, "a", 0, 5, -0.1), "out_of_bounds");
    place(fight, "a", 0, 500);
    assert_answer(walk(fight, "a", 0, 501, 0), "out_of_bounds");
    assert_answer(walk(fight, "a", 0, 499, 0), "ok");
}

TEST(air_time_counts_the_flag_or_the_height) {
    for (int flagged = 0; flagged < 2; flagged++) {
        g_autoptr(Fight) fight = skill_fixture(CHECKED, "'Dive':{'duration':0,'airborne':true}");
        const char *hover = flagged ? "{'type':'move','airborne':true}" : "{'type':'move','position':{'z':3}}";
        fight_send(fight, "a", "%s", hover);
        fight_wait(fight, 2);
        assert_answer(fight_send(fight, "a", "%s", hover), "ok");
        fight_wait(fight, 0.001);
        assert_answer(fight_send(fight, "a", "%s", hover), "air_time");
        assert_answer(press(fight, "a", "Dive", ""), "not_airborne");
        assert_answer(fight_send(fight, "a", "{'type':'move','airborne':false,'position':{'z':0}}"), "ok");
        assert_answer(fight_send(fight, "a", "%s", hover), "ok");
    }
}

TEST(one_who_falls_silent_in_the_air_is_brought_down) {
    g_autoptr(Fight) fight = skill_fixture(CHECKED, "");
    fight_send(fight, "a", JUMP);
    fight_wait(fight, 3.499);
    assert_near(coordinate_of(fight, "a", "z"), 3);
    fight_wait(fight, 0.001);
    assert_near(coordinate_of(fight, "a", "z"), 0);
    assert_events(fight, 1, "{'type':'moved','airborne':false}");
    assert_answer(fight_send(fight, "a", JUMP), "air_time");
    assert_int_equal(battle_next_due(fight->battle), NEVER);
}

TEST(a_stun_gives_time_to_fall_and_death_ends_a_jump) {
    g_autoptr(Fight) fight = skill_fixture(CHECKED, "");
    fight_send(fight, "a", JUMP);
    fight_wait(fight, 1.5);
    apply_effect_to(fight, "a", "Stun");
    fight_wait(fight, 1.2);
    assert_answer(walk(fight, "a", 0, 0, 2), "ok");
    strike(fight, "a", "a", 1000);
    assert_near(coordinate_of(fight, "a", "z"), 0);
    assert_answer(walk(fight, "a", 0, 0, 0), "dead");
    fight_do(fight, "{'type':'revive','entity':'a'}");
    fight_wait(fight, 9);
    assert_answer(fight_send(fight, "a", JUMP), "ok");
}

TEST(targets_are_rewound_to_what_was_seen_by_200_ms_at_most) {
    static const struct {
        double since_leaving;
        const char *tracked, *hit;
    } CASES[] = {{0.1, "", ""},
                 {0.1, ",'seen':0.999", "b"},
                 {0.1, ",'seen':1", ""},
                 {0.199, ",'seen':0.1", "b"},
                 {0.2, ",'seen':0.1", ""},
                 {0.1, ",'seen':99", ""}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(Fight) fight = skill_fixture("", "'Hit':{'duration':1,'hits':[{'shape':{'type':'ray','range':9}}]}");
        add_hero(fight, "b", "blue", 5, 0);
        fight_wait(fight, 1);
        place(fight, "b", 5, 4);
        fight_wait(fight, CASES[i].since_leaving);
        assert_answer(press(fight, "a", "Hit", CASES[i].tracked), "ok");
        assert_string_equal(targets_hit(fight), CASES[i].hit);
    }
}

TEST(a_rewind_holds_through_the_cast_and_for_its_range) {
    g_autoptr(Fight) fight =
        skill_fixture("", "'Hit':{'duration':1,'range':5,'hits':[{'at':0.5,'shape':{'type':'target','range':5}}]}");
    add_hero(fight, "b", "blue", 5, 0);
    fight_wait(fight, 0.95);
    place(fight, "b", 9, 0);
    fight_wait(fight, 0.05);
    assert_answer(press(fight, "a", "Hit", ",'target':'b'"), "out_of_range");
    assert_answer(press(fight, "a", "Hit", ",'target':'b','seen':0.9"), "ok");
    place(fight, "b", 5, 0);
    fight_wait(fight, 0.41);
    place(fight, "b", 9, 0);
    fight_wait(fight, 1);
    assert_string_equal(targets_hit(fight), "b");
}

TEST(a_ping_changes_nothing) {
    g_autoptr(Fight) fight = skill_fixture("", "");
    assert_answer(fight_send(fight, "a", "{'type':'ping'}"), "ok");
    assert_int_equal(json_array_size(fight->events), 0);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_move_tells_only_what_changed),
        cmocka_unit_test(full_speed_passes_and_more_is_caught),
        cmocka_unit_test(reports_may_arrive_bunched_but_waiting_buys_no_teleport),
        cmocka_unit_test(a_slow_lowers_the_limit),
        cmocka_unit_test(a_root_leaves_turning_and_a_stun_nothing),
        cmocka_unit_test(bounds_hold_players_and_dashes_but_not_the_backend),
        cmocka_unit_test(air_time_counts_the_flag_or_the_height),
        cmocka_unit_test(one_who_falls_silent_in_the_air_is_brought_down),
        cmocka_unit_test(a_stun_gives_time_to_fall_and_death_ends_a_jump),
        cmocka_unit_test(targets_are_rewound_to_what_was_seen_by_200_ms_at_most),
        cmocka_unit_test(a_rewind_holds_through_the_cast_and_for_its_range),
        cmocka_unit_test(a_ping_changes_nothing),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
