/* Target selection: shapes, filters, and the ways in which a shape travels or lasts. */
#include "support/skill_fixture.h"

#include "base/random.h"

static Fight *with_hit(const char *members, const char *hit) {
    g_autofree char *skill = g_strdup_printf("'Hit':{'duration':1,'hits':[{%s}]}", hit);
    return skill_fixture(members, skill);
}

static const char *swing(Fight *fight, const char *more, double seconds) {
    json_array_clear(fight->events);
    assert_answer(press(fight, "a", "Hit", more), "ok");
    fight_wait(fight, seconds);
    return targets_hit(fight);
}

#define BOX "{'type':'box','size':{'x':4,'y':2,'z':2},'offset':{'x':2,'y':1}}"
#define CONE "{'type':'cone','range':5,'angle':90}"
#define RAY "{'type':'ray','range':10,'radius':0.25}"

/* Each case gives a place where a body of radius 0.5 just touches, and one where it just does not. */
TEST(shapes_touch_bodies_and_turn_with_the_facing) {
    static const struct {
        const char *shape;
        double inside[2], outside[2];
    } CASES[] = {{"{'type':'sphere','radius':3}", {0, -3.5}, {0, -3.51}},
                 {"{'type':'sphere','radius':1,'offset':{'x':4}}", {2.5, 0}, {2.49, 0}},
                 {BOX, {4.5, 1}, {4.51, 1}},
                 {BOX, {2, -0.5}, {2, -0.51}},
                 {BOX, {4.35, 2.35}, {4.36, 2.36}},
                 {CONE, {5.5, 0}, {5.51, 0}},
                 {CONE, {2, 2.7}, {2, 2.72}},
                 {CONE, {-0.5, 0}, {-0.51, 0}},
                 {"{'type':'cone','range':5,'angle':270}", {-2.7, 2}, {-2.72, 2}},
                 {RAY, {5, 0.75}, {5, 0.76}},
                 {RAY, {10.5, 0}, {10.51, 0}},
                 {RAY, {-0.35, 0.6}, {-0.36, 0.61}}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *hit = g_strdup_printf("'max_targets':9,'shape':%s", CASES[i].shape);
        g_autoptr(Fight) fight = with_hit("", hit);
        const double *in = CASES[i].inside, *out = CASES[i].outside;
        add_hero(fight, "in", "blue", in[0], in[1]);
        add_hero(fight, "out", "blue", out[0], out[1]);
        assert_string_equal(swing(fight, "", 1), "in");
        place(fight, "in", -in[1], in[0]);
        place(fight, "out", -out[1], out[0]);
        assert_string_equal(swing(fight, ",'aim':{'y':3}", 1), "in");
    }
}

TEST(with_y_up_shapes_turn_about_y) {
    g_autoptr(Fight) fight =
        with_hit("'up':'y',", "'shape':{'type':'box','size':{'x':4,'y':1,'z':1},'offset':{'x':2,'y':3}}");
    add_hero(fight, "level", "blue", 2, 0);
    fight_do(fight, "{'type':'add','entity':'above','character':'hero','position':{'y':3,'z':4}}");
    assert_string_equal(swing(fight, "", 1), "");
    assert_string_equal(swing(fight, ",'aim':{'z':1}", 1), "above");
}

TEST(filters_choose_among_those_touched) {
    static const char *const CASES[][3] = {{"", "", "near far"},
                                           {"'friendly_fire':true,", "", "friend near far"},
                                           {"", "'targets':['ally','self'],", "a friend"},
                                           {"", "'targets':['any'],'max_targets':3,", "a friend near"},
                                           {"", "'only':'distance > 2.5','max_targets':1,", "far"}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *hit = g_strconcat(CASES[i][1], "'shape':{'type':'sphere','radius':5}", nullptr);
        g_autoptr(Fight) fight = with_hit(CASES[i][0], hit);
        add_hero(fight, "far", "blue", 3, 0);
        add_hero(fight, "near", "blue", 0, 2);
        add_hero(fight, "friend", "red", 1, 0);
        assert_string_equal(swing(fight, "", 1), CASES[i][2]);
    }
}

TEST(a_ray_stops_at_its_first_target) {
    g_autoptr(Fight) fight = with_hit("", "'shape':" RAY);
    add_hero(fight, "far", "blue", 6, 0);
    add_hero(fight, "near", "blue", 3, 0);
    assert_string_equal(swing(fight, "", 1), "near");
}

#define CHARGE(distance)                                                                                               \
    "'Hit':{'duration':1,'actions':[{'dash':" distance ",'duration':0.1}],"                                            \
    "'hits':[{'sweep':{'duration':0.1},'shape':{'type':'box','size':{'x':0.2,'y':1,'z':1}}}]}"

TEST(a_dash_hits_each_on_its_path_once) {
    g_autoptr(Fight) fight = skill_fixture("", CHARGE("100"));
    add_hero(fight, "second", "blue", 71, -0.99);
    add_hero(fight, "first", "blue", 20, 0);
    add_hero(fight, "beside", "blue", 50, 1.01);
    add_hero(fight, "off_corner", "blue", 100.5, 0.9);
    add_hero(fight, "on_corner", "blue", 100.4, -0.8);
    assert_string_equal(swing(fight, "", 1), "first second on_corner");
    assert_near(coordinate_of(fight, "a", "x"), 100);
}

TEST(an_interrupt_stops_a_dash_and_its_sweep) {
    g_autoptr(Fight) fight = skill_fixture("", CHARGE("10"));
    add_hero(fight, "b", "blue", 8, 0);
    swing(fight, "", 0.05);
    assert_near(number_in(fight_entity(fight, "a"), "arrival"), 0.05);
    apply_effect_to(fight, "a", "Stun");
    place(fight, "b", 5, 0);
    fight_wait(fight, 1);
    assert_near(coordinate_of(fight, "a", "x"), 5);
    assert_string_equal(targets_hit(fight), "");
}

#define BOLT(settings) "'shape':{'type':'sphere','radius':0.1},'projectile':{" settings "}"

TEST(a_projectile_takes_time_and_can_be_dodged) {
    g_autoptr(Fight) fight = with_hit("", BOLT("'speed':10,'range':20"));
    add_hero(fight, "b", "blue", 10.6, 0);
    assert_string_equal(swing(fight, "", 0.99), "");
    fight_entity(fight, "a");
    json_t *bolt = json_array_get(json_object_get(fight->snapshot, "projectiles"), 0);
    assert_near(number_in(json_object_get(bolt, "position"), "x"), 9.9);
    fight_wait(fight, 0.01);
    assert_string_equal(targets_hit(fight), "b");
    swing(fight, "", 0.5);
    place(fight, "b", 10.6, 1);
    fight_wait(fight, 5);
    assert_string_equal(targets_hit(fight), "");
    assert_near(number_in(json_object_get(fight_last(fight, "{'type':'projectile_ended'}"), "position"), "x"), 20);
}

TEST(a_fast_projectile_pierces_in_order_and_never_tunnels) {
    g_autoptr(Fight) fight = with_hit("", BOLT("'speed':100000,'range':900,'pierce':1"));
    add_hero(fight, "third", "blue", 700, 0);
    add_hero(fight, "second", "blue", 500, 0);
    add_hero(fight, "friend", "red", 100, 0);
    add_hero(fight, "first", "blue", 300, 0.59);
    assert_string_equal(swing(fight, "", 1), "first second");
}

TEST(a_projectile_meets_one_who_crosses_between_its_steps) {
    g_autoptr(Fight) fight = skill_fixture("", "'Blink':{'duration':1,'actions':[{'dash':20,'duration':0.02}]},"
                                               "'Hit':{'duration':1,'hits':[{" BOLT("'speed':100,'range':50") "}]}");
    add_hero(fight, "b", "blue", 11, -10);
    swing(fight, "", 0.1);
    press(fight, "b", "Blink", ",'aim':{'y':1}");
    fight_wait(fight, 1);
    assert_string_equal(targets_hit(fight), "b");
}

TEST(a_homing_projectile_turns_only_as_fast_as_it_may) {
    for (int agile = 0; agile < 2; agile++) {
        g_autoptr(Fight) fight = with_hit("", agile ? BOLT("'speed':10,'range':20,'homing':180")
                                                    : BOLT("'speed':10,'range':20,'homing':10"));
        add_hero(fight, "b", "blue", 10, 0);
        swing(fight, ",'target':'b'", 0.1);
        place(fight, "b", 10, 8);
        fight_wait(fight, 3);
        assert_string_equal(targets_hit(fight), agile ? "b" : "");
        assert_true(fight_count(fight, "{'type':'projectile_turned'}") > 0);
    }
}

#define AT_POINT "'shape':{'type':'sphere','radius':2,'around':'point'}"

TEST(a_zone_pulses_on_those_inside_and_outlives_its_caster) {
    g_autoptr(Fight) fight = with_hit("", AT_POINT ",'zone':{'duration':3,'every':1}");
    add_hero(fight, "leaves", "blue", 10, 0);
    add_hero(fight, "enters", "blue", 20, 0);
    assert_answer(press(fight, "a", "Hit", ""), "invalid_field");
    swing(fight, ",'point':{'x':10}", 0.5);
    strike(fight, "leaves", "a", 1000);
    place(fight, "leaves", 20, 0);
    place(fight, "enters", 10, 0);
    fight_entity(fight, "a");
    assert_near(number_in(json_array_get(json_object_get(fight->snapshot, "zones"), 0), "duration"), 2.5);
    fight_wait(fight, 9);
    assert_string_equal(targets_hit(fight), "leaves enters enters");
    assert_events(fight, 1, "{'type':'zone_ended','time':3}");
}

TEST(a_telegraph_warns_and_then_strikes_the_place) {
    g_autoptr(Fight) fight = with_hit("", AT_POINT ",'telegraph':{'duration':2}");
    add_hero(fight, "dodges", "blue", 10, 0);
    add_hero(fight, "stays", "blue", 11, 0);
    assert_string_equal(swing(fight, ",'target':'dodges'", 1.999), "");
    assert_events(fight, 1, "{'type':'zone_started','telegraph':true,'radius':2,'duration':2,'time':0}");
    place(fight, "dodges", 20, 0);
    fight_wait(fight, 0.001);
    assert_string_equal(targets_hit(fight), "stays");
}

TEST(what_a_spawned_entity_launched_keeps_its_team_and_attack) {
    const char *triggers = "'triggers':[{'on':'expire','do':["
                           "{'hit':{'shape':{'type':'sphere','radius':0.1},'projectile':{'speed':10,'range':20}}},"
                           "{'delay':3,'hit':{'multiplier':2,'shape':{'type':'sphere','radius':50}}}]}],";
    g_autoptr(Fight) fight = skill_fixture(triggers, "'Hit':{'duration':0,'actions':[{'spawn':'imp'}]}");
    add_hero(fight, "friend", "red", 5, 0);
    add_hero(fight, "foe", "blue", 10, 0);
    swing(fight, "", 2);
    assert_events(fight, 1, "{'type':'entity_removed','time':0.1}");
    assert_answer(fight_send(fight, nullptr, "{'type':'add','entity':'imp:1','character':'hero'}"), "entity_exists");
    fight_wait(fight, 2);
    assert_near(health_of(fight, "friend"), 1000);
    assert_near(health_of(fight, "foe"), 1000 - 7 - 14);
    add_hero(fight, "imp:1", "blue", 0, 0);
}

/* With more than 16 entities, a search uses the broad phase's grid. It must find exactly what testing every entity
 * would. */
TEST(a_crowd_is_searched_exactly) {
    constexpr int CROWD = 80;
    g_autoptr(Fight) fight = with_hit("", "'damage':1,'shape':{'type':'sphere','radius':4,'around':'point'}");
    uint64_t random = 7;
    Vec3 places[CROWD];
    size_t total = 0;
    for (int round = 0; round < 40; round++) {
        Vec3 point = {round * 13 - 260, 0, 0};
        size_t expected = 0;
        for (int i = 0; i < CROWD; i++) {
            g_autofree char *id = g_strdup_printf("e%d", i);
            if (round == 0)
                add_hero(fight, id, "blue", 0, 0);
            if (round == 5 && i % 10 == 0)
                apply_effect_to(fight, id, "Giant");
            if (round == 0 || (round != 5 && random_next(&random) % 2)) {
                places[i].x = point.x + (double)(random_next(&random) % 30) - 15;
                places[i].y = (double)(random_next(&random) % 30) - 15;
                places[i].z = 0;
                place(fight, id, places[i].x, places[i].y);
            }
            expected += vec_distance(places[i], point) <= (round >= 5 && i % 10 == 0 ? 14 : 4.5);
        }
        g_autofree char *aim = g_strdup_printf(",'point':{'x':%f}", point.x);
        swing(fight, aim, 1);
        assert_events(fight, expected, "{'type':'skill_hit'}");
        total += expected;
    }
    assert_true(total > 100);
}

TEST(a_body_that_grows_in_a_crowd_is_found_at_once) {
    g_autoptr(Fight) fight = with_hit("", "'shape':{'type':'sphere','radius':1}");
    for (int i = 0; i < 20; i++) {
        g_autofree char *id = g_strdup_printf("e%d", i);
        add_hero(fight, id, "blue", 10 + 2 * i, 0);
    }
    assert_string_equal(swing(fight, "", 1), "");
    apply_effect_to(fight, "e0", "Giant");
    assert_string_equal(swing(fight, "", 1), "e0");
}

TEST(one_who_changes_team_in_a_crowd_is_found_as_such) {
    g_autoptr(Fight) fight = with_hit("", "'shape':{'type':'sphere','radius':1}");
    for (int i = 0; i < 20; i++) {
        g_autofree char *id = g_strdup_printf("e%d", i);
        add_hero(fight, id, "red", 0, 0);
    }
    assert_string_equal(swing(fight, "", 1), "");
    fight_do(fight, "{'type':'remove','entity':'e3'}");
    add_hero(fight, "e3", "blue", 0, 0);
    assert_string_equal(swing(fight, "", 1), "e3");
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_touch_bodies_and_turn_with_the_facing),
        cmocka_unit_test(with_y_up_shapes_turn_about_y),
        cmocka_unit_test(filters_choose_among_those_touched),
        cmocka_unit_test(a_ray_stops_at_its_first_target),
        cmocka_unit_test(a_dash_hits_each_on_its_path_once),
        cmocka_unit_test(an_interrupt_stops_a_dash_and_its_sweep),
        cmocka_unit_test(a_projectile_takes_time_and_can_be_dodged),
        cmocka_unit_test(a_fast_projectile_pierces_in_order_and_never_tunnels),
        cmocka_unit_test(a_projectile_meets_one_who_crosses_between_its_steps),
        cmocka_unit_test(a_homing_projectile_turns_only_as_fast_as_it_may),
        cmocka_unit_test(a_zone_pulses_on_those_inside_and_outlives_its_caster),
        cmocka_unit_test(a_telegraph_warns_and_then_strikes_the_place),
        cmocka_unit_test(what_a_spawned_entity_launched_keeps_its_team_and_attack),
        cmocka_unit_test(a_crowd_is_searched_exactly),
        cmocka_unit_test(a_body_that_grows_in_a_crowd_is_found_at_once),
        cmocka_unit_test(one_who_changes_team_in_a_crowd_is_found_as_such),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
