/* The gauge pack, where the conformance cases do not reach, and faults that other simulators have had. */
#include "support/rules_fixture.h"

#include "base/random.h"
#include "engine/entities/entity.h"

#define POWER (1446.854 * 0.9)
#define assert_damage(event, expected) assert_float_equal(number_in(event, "amount"), expected, 0.01)

static void apply(Fight *fight, const char *target, const char *element, double amount) {
    fight_do(fight, "{'type':'element','entity':'a','target':'%s','element':'Element.%s','amount':%g}", target, element,
             amount);
}

static const char *id_of_last(const Fight *fight, const char *character) {
    g_autofree char *pattern = g_strdup_printf("{'type':'entity_added','character':'%s'}", character);
    return json_string_value(json_object_get(fight_last(fight, pattern), "target"));
}

TEST(a_swirl_bonus_does_not_raise_the_reaction_that_the_swirl_causes) {
    static const struct {
        const char *bonus;
        double swirl, vaporize;
    } CASES[] = {{"reaction_bonus_swirl", 2, 1}, {"reaction_bonus_vaporize", 1, 2}, {"reaction_bonus", 2, 2}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *pack = g_strdup_printf("'extends':'gauge','attributes':{'%s':1}", CASES[i].bonus);
        g_autoptr(Fight) fight = rules_fixture_of("subject", pack);
        apply(fight, "b", "Fire", 1);
        apply(fight, "c", "Water", 1);
        apply(fight, "b", "Wind", 1);
        double swirl = 0.6 * POWER * CASES[i].swirl;
        assert_damage(fight_last(fight, "{'type':'damage','target':'b'}"), swirl);
        assert_damage(fight_last(fight, "{'type':'damage','target':'c'}"), swirl * 1.5 * CASES[i].vaporize);
    }
}

TEST(refreezing_keeps_the_larger_gauge_and_does_not_add) {
    g_autoptr(Fight) fight = gauge_fixture();
    apply(fight, "b", "Water", 8);
    const double ice[] = {1, 0.5, 1, 2}, frozen[] = {2, 2, 2, 4};
    for (size_t i = 0; i < G_N_ELEMENTS(ice); i++) {
        apply(fight, "b", "Ice", ice[i]);
        assert_near(gauge_on(fight, "b", "Status.Frozen"), frozen[i]);
    }
}

TEST(a_hit_that_has_reacted_does_not_also_attach) {
    static const char *const PAIRS[][2] = {{"Fire", "Water"},    {"Water", "Fire"},      {"Ice", "Fire"},
                                           {"Fire", "Electric"}, {"Ice", "Electric"},    {"Water", "Ice"},
                                           {"Water", "Nature"},  {"Nature", "Electric"}, {"Nature", "Water"}};
    g_autoptr(Fight) fight = gauge_fixture();
    for (size_t i = 0; i < G_N_ELEMENTS(PAIRS); i++) {
        apply(fight, "b", PAIRS[i][0], 1);
        json_array_clear(fight->events);
        apply(fight, "b", PAIRS[i][1], 8);
        assert_events(fight, 1, "{'type':'reaction'}");
        g_autofree char *applied = g_strconcat("Element.", PAIRS[i][1], nullptr);
        assert_near(gauge_on(fight, "b", applied), 0);
        fight_wait(fight, 60);
    }
}

TEST(wind_and_earth_never_attach) {
    g_autoptr(Fight) fight = gauge_fixture();
    for (int round = 0; round < 2; round++) {
        apply(fight, "b", "Wind", 4);
        apply(fight, "b", "Fire", 1);
        apply(fight, "b", "Earth", 4);
        apply(fight, "b", "Earth", 4);
        apply(fight, "b", "Fire", 1);
    }
    assert_events(fight, 0, "{'type':'element_applied','element':'Element.Wind'}");
    assert_events(fight, 0, "{'type':'element_applied','element':'Element.Earth'}");
    assert_events(fight, 1, "{'type':'reaction','reaction':'Reaction.Swirl.Fire'}");
}

TEST(an_internal_cooldowns_sequence_does_not_wrap) {
    g_autoptr(Fight) fight = gauge_fixture();
    for (int hit = 0; hit <= 100; hit++) {
        fight_do(fight, "{'type':'element','entity':'a','target':'b','element':'Element.Fire','icd':'standard'}");
        assert_events(fight, hit < 100 ? MIN(hit / 3 + 1, 8) : 9, "{'type':'element_applied'}");
        fight_wait(fight, 0.025);
    }
}

TEST(full_freeze_resistance_or_immunity_leaves_no_ice) {
    static const char *const SUBJECTS[] = {"'attributes':{'freeze_res':1}", "'immune_to':'Status.Frozen'"};
    for (size_t i = 0; i < G_N_ELEMENTS(SUBJECTS); i++) {
        g_autofree char *pack = g_strdup_printf("'extends':'gauge','characters':{'subject':{%s}}", SUBJECTS[i]);
        g_autoptr(Fight) fight = rules_fixture_of("subject", pack);
        apply(fight, "b", "Water", 1);
        apply(fight, "b", "Ice", 1);
        assert_events(fight, 1, "{'type':'reaction','reaction':'Reaction.Freeze'}");
        assert_int_equal(listed_on(fight, "b", "elements"), 0);
    }
}

TEST(overload_shatters_a_frozen_neighbour) {
    g_autoptr(Fight) fight = gauge_fixture();
    apply(fight, "c", "Water", 1);
    apply(fight, "c", "Ice", 1);
    apply(fight, "b", "Fire", 1);
    apply(fight, "b", "Electric", 1);
    assert_damage(fight_last(fight, "{'type':'damage','target':'c','cause':'Reaction.Shatter'}"), 3 * POWER);
    assert_int_equal(listed_on(fight, "c", "elements"), 0);
}

TEST(a_charge_arcs_to_wet_neighbours_only_and_takes_over_their_timer) {
    g_autoptr(Fight) fight = gauge_fixture();
    apply(fight, "b", "Water", 4);
    apply(fight, "b", "Electric", 4);
    fight_wait(fight, 0.5);
    assert_events(fight, 0, "{'type':'damage','target':'c'}");
    apply(fight, "c", "Water", 4);
    fight_wait(fight, 1.2);
    assert_damage(fight_last(fight, "{'type':'damage','target':'c','time':1.167}"), 2 * POWER);
    assert_near(gauge_on(fight, "c", "Element.Electric"), 0);
    apply(fight, "c", "Electric", 4);
    fight_wait(fight, 1.2);
    assert_events(fight, 0, "{'type':'damage','target':'b','time':2.167}");
    assert_events(fight, 1, "{'type':'damage','target':'b','time':2.867}");
    assert_events(fight, 1, "{'type':'damage','target':'c','time':2.867}");
}

TEST(the_early_last_tick_is_the_appliers) {
    g_autoptr(Fight) fight = gauge_fixture();
    apply(fight, "b", "Electric", 1);
    fight_wait(fight, 3.95);
    apply(fight, "b", "Water", 2);
    fight_wait(fight, 5);
    assert_events(fight, 2, "{'type':'damage','source':'a','target':'b'}");
}

TEST(a_shard_becomes_a_shield_that_replaces_the_last) {
    g_autoptr(Fight) fight = gauge_fixture();
    give(fight, "a", "Effect.Crystal.Ice");
    apply(fight, "a", "Fire", 1);
    fight_do(fight, "{'type':'element','entity':'c','target':'a','element':'Element.Earth'}");
    fight_wait(fight, 2);
    assert_events(fight, 0, "{'type':'effect_applied','effect':'Effect.Crystal.Fire'}");
    fight_do(fight, "{'type':'move','entity':'b','position':{'x':1}}");
    fight_wait(fight, 0.5);
    assert_events(fight, 1,
                  "{'effect':'Effect.Crystal.Fire','source':'c','target':'b','shield':1851.06,'duration':15}");
    assert_events(fight, 1, "{'type':'entity_removed','cause':'despawned'}");
    assert_int_equal(listed_on(fight, "b", "effects"), 1);
    assert_near(hit_with(fight, "Element.Fire", 1, 1000), 0);
    assert_near(hit_with(fight, "Element.Physical", 1, 1000), 0);
    assert_events(fight, 1, "{'type':'effect_changed','shield':1221.06}");
}

TEST(a_side_has_three_shards_at_most) {
    g_autoptr(Fight) fight = gauge_fixture();
    apply(fight, "b", "Ice", 8);
    for (int i = 0; i < 4; i++) {
        apply(fight, "b", "Earth", 1);
        fight_wait(fight, 1);
    }
    fight_wait(fight, 60);
    assert_events(fight, 1, "{'type':'entity_removed','cause':'evicted','time':3}");
    assert_events(fight, 3, "{'type':'entity_removed','cause':'expired'}");
    assert_events(fight, 1, "{'type':'entity_removed','time':18}");
}

TEST(a_core_hurts_its_own_side_a_little) {
    g_autoptr(Fight) fight = gauge_fixture();
    fight_do(fight, "{'type':'move','entity':'a','position':{'x':9}}");
    apply(fight, "b", "Water", 1);
    apply(fight, "b", "Nature", 1);
    apply(fight, id_of_last(fight, "core"), "Fire", 1);
    assert_damage(fight_last(fight, "{'target':'c','cause':'Reaction.Burgeon'}"), 3 * POWER);
    assert_damage(fight_last(fight, "{'target':'a','cause':'Reaction.Burgeon'}"), 0.05 * 3 * POWER);
}

TEST(swirled_lightning_sets_off_a_core_which_seeks_the_nearest_enemy) {
    g_autoptr(Fight) fight = gauge_fixture();
    apply(fight, "c", "Water", 1);
    apply(fight, "c", "Nature", 1);
    apply(fight, "b", "Electric", 1);
    apply(fight, "b", "Wind", 1);
    fight_wait(fight, 60);
    assert_events(fight, 1, "{'type':'damage','cause':'Reaction.Hyperbloom','target':'c','time':1}");
    assert_events(fight, 1, "{'type':'damage','element':'Element.Nature'}");
}

TEST(an_innate_aura_is_untaxed_and_comes_back) {
    g_autoptr(Fight) fight = gauge_fixture();
    give(fight, "a", "Effect.Innate.Water");
    fight_wait(fight, 30.5);
    assert_near(gauge_on(fight, "b", "Element.Water"), 1);
    apply(fight, "b", "Fire", 2);
    assert_near(gauge_on(fight, "b", "Element.Water"), 0);
    fight_wait(fight, 0.5);
    assert_near(gauge_on(fight, "b", "Element.Water"), 1);
}

TEST(critical_hits_follow_the_rate_and_the_seed) {
    size_t counts[2];
    for (size_t run = 0; run < 2; run++) {
        g_autoptr(Fight) fight = gauge_fixture(",'attributes':{'crit_rate':0.25}");
        for (int hit = 0; hit < 400; hit++)
            hit_with(fight, "Element.Physical", 1, 1000);
        counts[run] = fight_count(fight, "{'critical':true,'amount':675}");
        assert_events(fight, 400 - counts[run], "{'amount':450}");
    }
    assert_in_range(counts[0], 70, 130);
    assert_int_equal(counts[0], counts[1]);
}

TEST(only_auras_that_may_coexist_do_and_all_of_them_end) {
    static const char *const ELEMENTS[] = {"Fire", "Water", "Electric", "Ice", "Nature", "Wind", "Earth"};
    static const char *const RIVALS[][2] = {
        {"Element.Fire", "Element.Water"},      {"Element.Fire", "Element.Electric"},
        {"Element.Fire", "Element.Ice"},        {"Element.Water", "Element.Ice"},
        {"Element.Water", "Element.Nature"},    {"Element.Electric", "Element.Ice"},
        {"Status.Frozen", "Element.Fire"},      {"Status.Quicken", "Element.Water"},
        {"Element.Electric", "Element.Nature"}, {"Status.Burning", "Element.Water"}};
    g_autoptr(Fight) fight = gauge_fixture();
    const Rules *rules = view_battle(fight->battle).rules;
    const uint32_t *counts = fight->battle->entities.items[1]->tag_counts;
    uint64_t random = 7;
    for (int step = 0; step < 2000; step++) {
        const char *target = step % 3 ? "b" : "c", *element = ELEMENTS[random_next(&random) % G_N_ELEMENTS(ELEMENTS)];
        apply(fight, target, element, 1 << random_next(&random) % 3);
        fight_wait(fight, random_fraction(&random));
        for (size_t i = 0; i < G_N_ELEMENTS(RIVALS); i++)
            assert_false(counts[rules_find_tag(rules, RIVALS[i][0])] && counts[rules_find_tag(rules, RIVALS[i][1])]);
        assert_int_equal(counts[rules_find_tag(rules, "Status.Burning")], counts[rules_find_tag(rules, "Status.Fuel")]);
        assert_events(fight, 0, "{'type':'rule_fault'}");
        json_array_clear(fight->events);
    }
    fight_wait(fight, 120);
    assert_true(battle_next_due(fight->battle) == NEVER);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_swirl_bonus_does_not_raise_the_reaction_that_the_swirl_causes),
        cmocka_unit_test(refreezing_keeps_the_larger_gauge_and_does_not_add),
        cmocka_unit_test(a_hit_that_has_reacted_does_not_also_attach),
        cmocka_unit_test(wind_and_earth_never_attach),
        cmocka_unit_test(an_internal_cooldowns_sequence_does_not_wrap),
        cmocka_unit_test(full_freeze_resistance_or_immunity_leaves_no_ice),
        cmocka_unit_test(overload_shatters_a_frozen_neighbour),
        cmocka_unit_test(a_charge_arcs_to_wet_neighbours_only_and_takes_over_their_timer),
        cmocka_unit_test(the_early_last_tick_is_the_appliers),
        cmocka_unit_test(a_shard_becomes_a_shield_that_replaces_the_last),
        cmocka_unit_test(a_side_has_three_shards_at_most),
        cmocka_unit_test(a_core_hurts_its_own_side_a_little),
        cmocka_unit_test(swirled_lightning_sets_off_a_core_which_seeks_the_nearest_enemy),
        cmocka_unit_test(an_innate_aura_is_untaxed_and_comes_back),
        cmocka_unit_test(critical_hits_follow_the_rate_and_the_seed),
        cmocka_unit_test(only_auras_that_may_coexist_do_and_all_of_them_end),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
