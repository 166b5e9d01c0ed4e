/* Places in actions and formulas, tried as the mechanics that they are for. */
#include "support/skill_fixture.h"

#include "base/arithmetic.h"
#include "engine/core/state.h"

#define PLACES "'places':{'hill':{'x':20,'y':10},'anchor':{}},"
#define assert_at(fight, id, x, y)                                                                                     \
    do {                                                                                                               \
        assert_near(coordinate_of(fight, id, "x"), x);                                                                 \
        assert_near(coordinate_of(fight, id, "y"), y);                                                                 \
    } while (0)

/* `b` stands at (4, 0) and faces +x, away from `a`. */
static Fight *with_actions(const char *actions) {
    g_autofree char *skill = g_strdup_printf("'S':{'duration':0,'actions':[%s]}", actions);
    Fight *fight = skill_fixture(PLACES, skill);
    add_hero(fight, "b", "blue", 4, 0);
    return fight;
}

static double value_of(const char *formula) {
    g_autofree char *cue = g_strdup_printf("{'cue':'Q','on':'target','magnitude':'%s'}", formula);
    g_autoptr(Fight) fight = with_actions(cue);
    add_hero(fight, "c", "blue", 20, 13.5);
    add_hero(fight, "d", "red", 19, 10);
    add_hero(fight, "e", "blue", 20, 13.6);
    assert_answer(press(fight, "a", "S", ",'target':'b'"), "ok");
    return number_in(fight_last(fight, "{'type':'cue'}"), "magnitude");
}

TEST(formulas_read_coordinates_distances_angles_and_counts) {
    assert_near(value_of("target.x + 10 * hill.y + point.x + source.z"), 108);
    assert_near(value_of("distance(source, target) + distance(home, hill)"), 4 + sqrt(500));
    assert_near(value_of("angle(target, source)"), 180);
    assert_near(value_of("angle(source, hill)"), 26.565051);
    assert_near(value_of("count(hill, 3, 1)"), 2);
    assert_near(value_of("count(hill, 9, not allied) + target.x"), 6);
    assert_near(value_of("count_objects(hill, 9, 1)"), 0);
}

TEST(angles_agree_with_the_maths_library) {
    for (int degrees = -180; degrees <= 180; degrees++)
        assert_true(degrees_off_axis(7 * cos(degrees * G_PI / 180), 7 * sin(degrees * G_PI / 180)) == abs(degrees));
    assert_true(degrees_off_axis(0, 0) == 0);
}

TEST(a_blink_stops_at_its_reach) {
    g_autoptr(Fight) fight = with_actions("{'teleport':{'from':'point','within':5}}");
    assert_answer(press(fight, "a", "S", ""), "invalid_field");
    assert_answer(press(fight, "a", "S", ",'point':{'x':30,'y':40}"), "ok");
    assert_at(fight, "a", 3, 4);
    assert_answer(press(fight, "a", "S", ",'point':{'x':1,'y':1}"), "ok");
    assert_at(fight, "a", 1, 1);
    assert_events(fight, 2, "{'type':'moved','cause':'teleport'}");
}

TEST(a_shadow_step_lands_behind_its_target_and_faces_it) {
    g_autoptr(Fight) fight = with_actions("{'teleport':{'from':'target','offset':{'x':-1}}},{'face':'target'}");
    fight_do(fight, "{'type':'move','entity':'b','facing':{'y':1}}");
    assert_answer(press(fight, "a", "S", ",'target':'b'"), "ok");
    assert_at(fight, "a", 4, -1);
    assert_near(number_in(json_object_get(fight_entity(fight, "a"), "facing"), "y"), 1);
}

TEST(a_hook_drags_its_victim_to_the_caster) {
    g_autoptr(Fight) fight =
        with_actions("{'area':{'shape':{'type':'sphere','radius':0.3},'projectile':{'speed':20,'range':9},"
                     "'do':{'push':9,'to':{'from':'source','offset':{'x':1}},'duration':0.3}}}");
    assert_answer(press(fight, "a", "S", ""), "ok");
    fight_wait(fight, 1);
    assert_at(fight, "b", 1, 0);
}

TEST(a_remembered_place_is_its_owners_alone) {
    g_autoptr(Fight) fight = with_actions("{'mark':'anchor','when':'source.x == 4'},{'delay':1,'teleport':'anchor'}");
    place(fight, "a", 7, 7);
    assert_answer(press(fight, "a", "S", ""), "ok");
    assert_answer(press(fight, "b", "S", ""), "ok");
    place(fight, "b", 9, 9);
    fight_restore(fight, fight->battle->observer);
    fight_wait(fight, 1);
    assert_at(fight, "a", 0, 0);
    assert_at(fight, "b", 4, 0);
}

TEST(things_are_spawned_and_struck_at_places) {
    g_autoptr(Fight) fight =
        with_actions("{'spawn':'imp','place':'point'},{'cue':'Q','place':{'from':'hill','y':'source.attack'}},"
                     "{'hit':{'shape':{'type':'ray','range':30,'around':'hill','toward':{'x':4}}}}");
    assert_answer(press(fight, "a", "S", ",'point':{'y':3}"), "ok");
    assert_near(number_in(json_object_get(fight_last(fight, "{'character':'imp'}"), "position"), "y"), 3);
    assert_near(number_in(json_object_get(fight_last(fight, "{'type':'cue'}"), "location"), "y"), 20);
    assert_string_equal(targets_hit(fight), "b");
}

TEST(a_blast_weakens_with_the_distance_from_its_centre) {
    g_autoptr(Fight) fight =
        with_actions("{'hit':{'shape':{'type':'sphere','radius':5,'around':'point'},"
                     "'telegraph':{'duration':1},'damage':'100 - 10 * distance(impact, target)'}}");
    add_hero(fight, "c", "blue", 7, 0);
    assert_answer(press(fight, "a", "S", ",'point':{'x':7}"), "ok");
    fight_wait(fight, 1);
    assert_near(health_of(fight, "b"), 930);
    assert_near(health_of(fight, "c"), 900);
}

TEST(one_who_is_struck_knows_where_the_blow_came_from) {
    static const struct {
        const char *hit;
        double angle;
    } CASES[] = {{"'shape':{'type':'target'}", 180},
                 {"'shape':{'type':'sphere','radius':3,'around':{'x':4,'y':2}}", 90},
                 {"'shape':{'type':'sphere','radius':0,'around':{'x':9},'toward':'target'},"
                  "'projectile':{'speed':9,'range':9}",
                  0}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *skill = g_strdup_printf("'S':{'duration':0,'hits':{%s}}", CASES[i].hit);
        g_autoptr(Fight) fight = skill_fixture(
            "'triggers':{'on':'hit_taken','do':{'cue':'Q','magnitude':'1 + angle(source, impact)'}},", skill);
        add_hero(fight, "b", "blue", 4, 0);
        assert_answer(press(fight, "a", "S", ",'target':'b'"), "ok");
        fight_wait(fight, 1);
        assert_near(number_in(fight_last(fight, "{'type':'cue'}"), "magnitude"), 1 + CASES[i].angle);
    }
}

TEST(a_mode_spawns_at_a_place_and_counts_who_holds_it) {
    g_autoptr(Fight) fight = fight_start(
        "{'name':'hill'," PLACES "'characters':{'hero':{}},'modes':{'m':{"
        "'win':'count(hill, 3, allied) > 0 and count(hill, 3, not allied) == 0',"
        "'schedule':{'at':1,'do':{'spawn':'hero','team':'red','place':'hill'}}}}}",
        "{'rules':'hill','mode':'m','clock':'manual','entities':[{'id':'a','character':'hero','team':'red'},"
        "{'id':'b','character':'hero','team':'blue'}]}");
    fight_wait(fight, 0.9);
    assert_events(fight, 0, "{'type':'match_ended'}");
    fight_wait(fight, 2);
    assert_events(fight, 1, "{'type':'match_ended','winner':'red'}");
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formulas_read_coordinates_distances_angles_and_counts),
        cmocka_unit_test(angles_agree_with_the_maths_library),
        cmocka_unit_test(a_blink_stops_at_its_reach),
        cmocka_unit_test(a_shadow_step_lands_behind_its_target_and_faces_it),
        cmocka_unit_test(a_hook_drags_its_victim_to_the_caster),
        cmocka_unit_test(a_remembered_place_is_its_owners_alone),
        cmocka_unit_test(things_are_spawned_and_struck_at_places),
        cmocka_unit_test(a_blast_weakens_with_the_distance_from_its_centre),
        cmocka_unit_test(one_who_is_struck_knows_where_the_blow_came_from),
        cmocka_unit_test(a_mode_spawns_at_a_place_and_counts_who_holds_it),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
