/* Chains, and projectiles that bounce, return, are reflected or meet objects. */
#include "support/skill_fixture.h"

#include "engine/core/state.h"

/* The projectile's object is left open. */
#define BOLT "'shape':{'type':'sphere','radius':0.1},'projectile':{'speed':10,'range':6"
#define SEEKER "'shape':{'type':'target'},'projectile':{'speed':10,'range':12},'damage':100"
#define MIRRORS "'triggers':{'on':'before_hit_taken','reflect':true},"

static Fight *with_hit(const char *members, const char *hit) {
    g_autofree char *skill = g_strdup_printf("'S':{'duration':0,'hits':{%s}}", hit);
    Fight *fight = skill_fixture(members, skill);
    add_hero(fight, "b", "blue", 4, 0);
    return fight;
}

static Fight *with_objects(const char *timeline) {
    g_autofree char *pack = g_strdup_printf(
        "{'name':'objects','characters':{'wall':{'object':true,'barrier':'enemy'},'oil':{'object':true,'tags':'Oil'},"
        "'fire':{'object':true},'hero':{'attributes':{'max_health':1000},'skills':{'S':{'duration':0,%s},"
        "'Spill':{'duration':0,'actions':{'spawn':'oil'}}}}}}",
        timeline);
    Fight *fight = fight_start(pack, "{'rules':'objects','clock':'manual'}");
    add_hero(fight, "a", "red", 0, 0);
    add_hero(fight, "b", "blue", 4, 0);
    return fight;
}

/* The battle is saved and restored all through the flight. */
static void shoot(Fight *fight) {
    assert_answer(press(fight, "a", "S", ",'target':'b'"), "ok");
    for (int i = 0; i < 20; i++) {
        fight_wait(fight, 0.1);
        fight_restore(fight, fight->battle->observer);
    }
}

TEST(a_chain_skips_those_it_has_hit_and_weakens) {
    g_autoptr(Fight) fight =
        with_hit("", "'shape':{'type':'target'},'bounce':{'times':3,'range':3},'damage':'100 * pow(0.5, bounces)'");
    add_hero(fight, "c", "blue", 5, 0);
    add_hero(fight, "friend", "red", 5, 1);
    add_hero(fight, "d", "blue", 8, 0);
    add_hero(fight, "far", "blue", 12, 0);
    shoot(fight);
    assert_string_equal(targets_hit(fight), "b c d");
    assert_near(health_of(fight, "b"), 900);
    assert_near(health_of(fight, "d"), 975);
}

TEST(a_projectile_bounces_as_often_as_it_may) {
    g_autoptr(Fight) fight = with_hit("", BOLT "},'bounce':{'times':2,'range':5},'damage':'100 - 10 * bounces'");
    add_hero(fight, "c", "blue", 4, 3);
    add_hero(fight, "d", "blue", 0, 3);
    add_hero(fight, "e", "blue", -3, 3);
    shoot(fight);
    assert_string_equal(targets_hit(fight), "b c d");
    assert_near(health_of(fight, "d"), 920);
    assert_events(fight, 3, "{'type':'projectile_ended'}");
}

TEST(a_boomerang_strikes_again_and_is_caught) {
    g_autoptr(Fight) fight =
        with_hit("", BOLT ",'pierce':9,'returns':true,'on_end':{'cue':'Q'}},'damage':'10 + 90 * bounces'");
    shoot(fight);
    assert_near(health_of(fight, "b"), 890);
    assert_events(fight, 1, "{'type':'cue'}");
    assert_near(number_in(json_object_get(fight_last(fight, "{'type':'cue'}"), "location"), "x"), 0);
}

TEST(a_grenade_that_misses_bursts_where_it_ends) {
    g_autoptr(Fight) fight =
        with_hit("", BOLT ",'on_end':{'hit':{'shape':{'type':'sphere','radius':3},'damage':50,'do':{'push':1}}}}");
    assert_answer(press(fight, "a", "S", ",'target':'b'"), "ok");
    place(fight, "b", 6, 2);
    fight_wait(fight, 1);
    assert_near(health_of(fight, "b"), 950);
    assert_near(coordinate_of(fight, "b", "y"), 3);
}

TEST(a_reflected_projectile_changes_sides) {
    g_autoptr(Fight) fight =
        with_hit("'triggers':{'on':'before_hit_taken','reflect':true,'when':'source.x > 1'},", BOLT "},'damage':100");
    shoot(fight);
    assert_near(health_of(fight, "b"), 1000);
    assert_events(fight, 1, "{'type':'damage','source':'b','target':'a'}");
}

TEST(reflection_is_bounded_and_leaves_melee_alone) {
    g_autoptr(Fight) rally = with_hit(MIRRORS, BOLT "},'damage':100");
    shoot(rally);
    fight_wait(rally, 60);
    assert_events(rally, LIMIT_BOUNCES + 1, "{'type':'projectile_ended'}");
    assert_events(rally, 0, "{'type':'damage'}");
    g_autoptr(Fight) melee = with_hit(MIRRORS, "'shape':{'type':'target'},'damage':100");
    shoot(melee);
    assert_near(health_of(melee, "b"), 900);
}

TEST(a_barrier_stops_only_the_other_sides_projectiles) {
    for (int hostile = 0; hostile <= 1; hostile++) {
        g_autoptr(Fight) fight = with_objects("'hits':{" BOLT ",'pierce':9},'damage':100}");
        fight_add(fight, "w", "wall", hostile ? "blue" : "red", 2, false);
        shoot(fight);
        assert_near(health_of(fight, "b"), hostile ? 1000 : 900);
    }
}

TEST(an_area_finds_a_surface_and_transforms_it) {
    g_autoptr(Fight) fight = with_objects("'actions':{'area':{'shape':{'type':'sphere','radius':5},'objects':true,'"
                                          "only':'target.has(Oil)','do':[{'spawn':'fire'},{'despawn':true}]}}");
    fight_add(fight, "w", "wall", "blue", 2, false);
    assert_answer(press(fight, "b", "Spill", ""), "ok");
    shoot(fight);
    assert_events(fight, 1, "{'type':'entity_added','character':'fire'}");
    assert_events(fight, 1, "{'type':'entity_removed'}");
    assert_near(number_in(json_object_get(fight_last(fight, "{'character':'fire'}"), "position"), "x"), 4);
}

TEST(a_projectile_with_a_target_shape_passes_others_and_follows_its_target) {
    g_autoptr(Fight) fight = with_hit("", SEEKER);
    add_hero(fight, "c", "blue", 2, 0);
    assert_answer(press(fight, "a", "S", ",'target':'b','aim':{'x':-1}"), "ok");
    fight_wait(fight, 0.3);
    assert_string_equal(targets_hit(fight), "");
    place(fight, "b", 0, 3);
    fight_restore(fight, fight->battle->observer);
    fight_wait(fight, 0.5);
    assert_string_equal(targets_hit(fight), "b");
    assert_near(health_of(fight, "b"), 900);
}

TEST(a_projectile_with_a_target_shape_bounces_and_stops_at_barriers) {
    g_autoptr(Fight) bouncing = with_hit("", SEEKER ",'bounce':{'times':1,'range':3}");
    add_hero(bouncing, "c", "blue", 2, 0);
    shoot(bouncing);
    assert_string_equal(targets_hit(bouncing), "b c");
    g_autoptr(Fight) walled = with_objects("'hits':{" SEEKER "}");
    fight_add(walled, "w", "wall", "blue", 2, false);
    shoot(walled);
    assert_near(health_of(walled, "b"), 1000);
}

TEST(a_chain_passes_over_those_off_the_field) {
    g_autoptr(Fight) fight = with_hit("", "'shape':{'type':'target'},'bounce':{'times':3,'range':3},'damage':100");
    fight_do(fight, "{'type':'add','entity':'reserve','character':'hero','party':'b'}");
    add_hero(fight, "c", "blue", 5, 0);
    shoot(fight);
    assert_string_equal(targets_hit(fight), "b c");
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chain_skips_those_it_has_hit_and_weakens),
        cmocka_unit_test(a_projectile_bounces_as_often_as_it_may),
        cmocka_unit_test(a_boomerang_strikes_again_and_is_caught),
        cmocka_unit_test(a_grenade_that_misses_bursts_where_it_ends),
        cmocka_unit_test(a_reflected_projectile_changes_sides),
        cmocka_unit_test(reflection_is_bounded_and_leaves_melee_alone),
        cmocka_unit_test(a_barrier_stops_only_the_other_sides_projectiles),
        cmocka_unit_test(an_area_finds_a_surface_and_transforms_it),
        cmocka_unit_test(a_projectile_with_a_target_shape_passes_others_and_follows_its_target),
        cmocka_unit_test(a_projectile_with_a_target_shape_bounces_and_stops_at_barriers),
        cmocka_unit_test(a_chain_passes_over_those_off_the_field),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
