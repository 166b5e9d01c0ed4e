/* Formulas in place of numbers: of constants anywhere, and of the battle where a number is used in play. */
#include "support/rules_fixture.h"

#include "engine/core/state.h"

#define HERO(attributes, rest)                                                                                         \
    "'characters':{'unit':{'attributes':{'max_health':1000,'attack':100" attributes "}," rest "}}"
#define HASTE "'attributes':{'haste':1},'effects':{'Haste':{'duration':60,'modifiers':{'attribute':'haste','add':1}}},"

static void cast_at_b(Fight *fight, const char *skill) {
    assert_answer(press(fight, "a", skill, ",'target':'b'"), "ok");
}

static void reload(Fight *fight) {
    fight_restore(fight, fight->battle->observer);
}

TEST(a_formula_of_constants_stands_for_any_number) {
    g_autoptr(Fight) fight = rules_fixture(
        "'constants':{'base':50,'twice':'base * 2'},'input_buffer':'base / "
        "100','tables':{'t':[[0,0],['base','twice']]},"
        "'attributes':{'mana':{'max':'twice','default':'t(10)'}},'counters':{'c':{'window':'base','sequence':'base'}},"
        "'characters':{'unit':{'attributes':{'max_health':'pow(twice, 2)'},"
        "'skills':{'S':{'duration':'base / 200','charges':'twice / base','actions':{'change':'mana','amount':999}}}}}");
    assert_near(health_of(fight, "a"), 10000);
    assert_near(attribute_on(fight, "a", "mana"), 20);
    cast_at_b(fight, "S");
    assert_answer(press(fight, "a", "S", ""), "queued");
    assert_events(fight, 1, "{'type':'skill_started','duration':0.25}");
    assert_near(attribute_on(fight, "a", "mana"), 100);
}

TEST(a_formula_is_held_to_its_place) {
    assert_fault(HERO("", "'skills':{'S':{'duration':1,'charges':'source.attack'}}"),
                 "charges: must be a number or a formula of constants, and source.attack is not constant");
    assert_fault(HERO("", "'skills':{'S':{'duration':1,'charges':'3 / 2'}}"), "must be a whole number, not 1.5");
    assert_fault(HERO("", "'skills':{'S':{'duration':'1 - 2'}}"), "duration: must be from 0 to 86400, not -1");
    assert_fault(HERO("", "'skills':{'S':{'duration':1,'range':'random()'}}"), "random can only be used where");
    assert_fault("'tables':{'t':[[0,'t(1)']]}", "unknown name 't'");
    assert_fault(HERO(",'speed':'source.radius','radius':'source.speed'", "'tags':[]"), "read each other");
}

TEST(attack_speed_scales_a_skills_times) {
    g_autoptr(Fight) fight =
        rules_fixture(HASTE HERO("", "'skills':{'Dodge':{'duration':0},"
                                     "'Swing':{'speed':'source.haste','duration':2,'cancel':[1.6,2],"
                                     "'hits':{'at':0.4,'repeat':{'every':0.8,'times':2},'shape':{'type':'target'}}}}"));
    apply_effect_to(fight, "a", "Haste");
    cast_at_b(fight, "Swing");
    assert_events(fight, 1, "{'type':'skill_started','duration':1}");
    fight_do(fight, "{'type':'cleanse','target':'a','tag':'Haste'}");
    fight_wait(fight, 0.7);
    assert_events(fight, 1, "{'type':'damage','time':0.2}");
    assert_events(fight, 1, "{'type':'damage','time':0.6}");
    reload(fight);
    assert_near(number_in(json_object_get(fight_entity(fight, "a"), "cast"), "duration"), 1);
    assert_answer(press(fight, "a", "Dodge", ""), "locked");
    fight_wait(fight, 0.1);
    assert_answer(press(fight, "a", "Dodge", ""), "ok");
}

TEST(a_timeline_follows_its_formulas) {
    g_autoptr(Fight) fight = rules_fixture(
        HERO("", "'skills':{'S':{'duration':'distance / 10','actions':["
                 "{'cue':'Late','at':'distance / 5'},{'cue':'None','repeat':{'every':1,'times':'allied'}},"
                 "{'cue':'Each','repeat':{'every':'distance / 100','times':'distance / 3'}}]}}"));
    cast_at_b(fight, "S");
    assert_events(fight, 1, "{'type':'skill_started','duration':2}");
    fight_wait(fight, 3);
    assert_events(fight, 3, "{'cue':'Each'}");
    assert_events(fight, 1, "{'cue':'Each','time':0.2}");
    assert_events(fight, 1, "{'cue':'Late','time':2}");
    assert_events(fight, 0, "{'cue':'None'}");
}

TEST(ranges_shapes_and_counts_follow_attributes) {
    g_autoptr(Fight) fight = rules_fixture(HASTE HERO(
        "",
        "'skills':{"
        "'Poke':{'duration':0,'range':'6 * source.haste'},"
        "'Nova':{'duration':0,'hits':{'shape':{'type':'cone','range':'11 * source.haste','angle':'source.attack'}}},"
        "'Pick':{'duration':0,'hits':{'shape':{'type':'box','size':{'x':'source.attack'}},'max_targets':'source.haste "
        "- 1'}}}"));
    assert_answer(press(fight, "a", "Poke", ",'target':'b'"), "out_of_range");
    cast_at_b(fight, "Nova");
    cast_at_b(fight, "Pick");
    assert_string_equal(targets_hit(fight), "b");
    apply_effect_to(fight, "a", "Haste");
    cast_at_b(fight, "Poke");
    cast_at_b(fight, "Nova");
    cast_at_b(fight, "Pick");
    assert_string_equal(targets_hit(fight), "b b c b");
}

TEST(a_projectile_keeps_the_numbers_that_it_was_launched_with) {
    g_autoptr(Fight) fight = rules_fixture(HASTE HERO(
        "", "'skills':{'S':{'duration':0,'hits':{"
            "'shape':{'type':'sphere','radius':'source.haste / 4'},"
            "'projectile':{'speed':'5 * source.haste','range':'10 * source.haste','pierce':'source.haste - 1'}}}}"));
    apply_effect_to(fight, "a", "Haste");
    cast_at_b(fight, "S");
    assert_events(fight, 1, "{'type':'projectile_launched','speed':10,'radius':0.5,'duration':2}");
    fight_do(fight, "{'type':'cleanse','target':'a','tag':'Haste'}");
    reload(fight);
    fight_wait(fight, 1.2);
    assert_near(health_of(fight, "c"), 900);
}

TEST(effects_and_delays_take_formulas) {
    g_autoptr(Fight) fight =
        rules_fixture("'effects':{'Go':{'on_apply':{'apply':'Burn','stacks':'distance','delay':'distance / 10'}},"
                      "'Burn':{'duration':1,'period':'1 / effect.stacks','stacking':{'limit':'source.attack / "
                      "25'},'on_tick':{'cue':'T'}}}");
    give(fight, "a", "Go");
    fight_wait(fight, 3);
    assert_events(fight, 1, "{'type':'effect_applied','stacks':4,'time':1}");
    assert_events(fight, 4, "{'cue':'T'}");
}

TEST(starting_attributes_read_each_other_and_the_owner) {
    g_autoptr(Fight) fight =
        rules_fixture("'attributes':{'level':1},'effects':{'Call':{'on_apply':{'spawn':'pet'}}},'characters':{"
                      "'unit':{'attributes':{'max_health':'source.attack * 10','attack':'20 + 5 * source.level'}},"
                      "'pet':{'attributes':{'max_health':'owner.max_health / 2'},'lifetime':'owner.level'}}");
    assert_near(health_of(fight, "a"), 250);
    fight_do(fight, "{'type':'add','entity':'d','character':'unit','attributes':{'level':4}}");
    fight_do(fight, "{'type':'add','entity':'e','character':'unit','attributes':{'attack':1}}");
    assert_near(health_of(fight, "d"), 400);
    assert_near(health_of(fight, "e"), 10);
    give(fight, "d", "Call");
    assert_events(fight, 1, "{'type':'entity_added','character':'pet','health':200,'duration':4}");
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_formula_of_constants_stands_for_any_number),
        cmocka_unit_test(a_formula_is_held_to_its_place),
        cmocka_unit_test(attack_speed_scales_a_skills_times),
        cmocka_unit_test(a_timeline_follows_its_formulas),
        cmocka_unit_test(ranges_shapes_and_counts_follow_attributes),
        cmocka_unit_test(a_projectile_keeps_the_numbers_that_it_was_launched_with),
        cmocka_unit_test(effects_and_delays_take_formulas),
        cmocka_unit_test(starting_attributes_read_each_other_and_the_owner),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
