/* The shipped pack `souls`: its meters, its defences and its boss. */
#include "support/skill_fixture.h"

#include "engine/core/state.h"

/* a stands at the origin. b, with `attributes`, faces it from x. */
static Fight *start(const char *a, const char *b, double x, const char *attributes) {
    g_autofree char *setup = g_strdup_printf(
        "{'rules':'souls','entities':[{'id':'a','character':'%s','team':'red'},"
        "{'id':'b','character':'%s','team':'blue','position':{'x':%g},'facing':{'x':-1},'attributes':{%s}}]}",
        a, b, x, attributes);
    return fight_start(nullptr, setup);
}

/* Presses the skill, and waits. */
static void use(Fight *fight, const char *id, const char *skill, const char *more, double seconds) {
    assert_answer(press(fight, id, skill, more), "ok");
    fight_wait(fight, seconds);
}

static double attribute_of(Fight *fight, const char *id, const char *name) {
    return number_in(json_object_get(fight_entity(fight, id), "attributes"), name);
}

static void turn_b(Fight *fight, double x, double y) {
    fight_do(fight, "{'type':'move','entity':'b','facing':{'x':%g,'y':%g}}", x, y);
}

#define STAGGERED(id) "{'type':'effect_applied','effect':'Staggered','target':'" id "'}"

TEST(stamina_pays_for_attacks_and_returns_after_a_pause) {
    g_autoptr(Fight) fight = start("sellsword", "sellsword", 9, "");
    for (int i = 0; i < 5; i++)
        use(fight, "a", "Slash", "", 0.9);
    assert_answer(press(fight, "a", "Slash", ""), "cost");
    fight_wait(fight, 0.6);
    assert_near(attribute_of(fight, "a", "stamina"), 30);
    assert_events(fight, 0, STAGGERED("a"));
}

TEST(bleed_builds_up_and_bursts) {
    g_autoptr(Fight) fight = start("cutthroat", "sellsword", 1.5, "");
    for (int i = 0; i < 3; i++)
        use(fight, "a", "Slash", "", 0.6);
    assert_near(attribute_of(fight, "b", "bleed"), 90);
    use(fight, "a", "Slash", "", 0.6);
    assert_near(attribute_of(fight, "b", "bleed"), 0);
    assert_near(health_of(fight, "b"), 500 - 4 * 30 - 60);
    assert_events(fight, 1, "{'type':'damage','cause':'Haemorrhage','source':'a'}");
}

TEST(build_up_fades_and_poise_returns_after_four_seconds) {
    g_autoptr(Fight) fight = start("cutthroat", "sellsword", 1.5, "");
    use(fight, "a", "Slash", "", 4.2);
    assert_near(attribute_of(fight, "b", "bleed"), 30);
    assert_near(attribute_of(fight, "b", "poise"), 70);
    fight_wait(fight, 1.1);
    assert_near(attribute_of(fight, "b", "bleed"), 10);
    assert_near(attribute_of(fight, "b", "poise"), 100);
}

TEST(venom_builds_up_in_a_pool_and_poisons) {
    g_autoptr(Fight) fight = start("fen_drake", "sellsword", 10, "");
    use(fight, "a", "Spit", ",'target':'b'", 3);
    assert_near(attribute_of(fight, "b", "venom"), 90);
    fight_wait(fight, 1);
    assert_events(fight, 1, "{'type':'effect_applied','effect':'Poisoned','source':'a'}");
    place(fight, "b", 10, 5);
    fight_wait(fight, 12);
    assert_near(health_of(fight, "b"), 500 - 4 * 30 - 10 * 6);
}

TEST(broken_poise_staggers_and_then_is_full_again) {
    g_autoptr(Fight) fight = start("sellsword", "sellsword", 1.5, "");
    use(fight, "a", "Slash", "", 0.9);
    use(fight, "a", "Slash", "", 0.9);
    assert_near(attribute_of(fight, "b", "poise"), 20);
    use(fight, "a", "Slash", "", 1.6);
    assert_answer(press(fight, "b", "Roll", ""), "blocked");
    fight_wait(fight, 0.05);
    assert_near(attribute_of(fight, "b", "poise"), 100);
    assert_answer(press(fight, "b", "Roll", ""), "ok");
}

TEST(a_block_trades_stamina_for_health_and_only_from_the_front) {
    g_autoptr(Fight) fight = start("cutthroat", "sellsword", 1.5, "");
    use(fight, "b", "Block", "", 0);
    use(fight, "a", "Slash", "", 0.6);
    assert_near(health_of(fight, "b"), 494);
    assert_near(attribute_of(fight, "b", "stamina"), 76);
    assert_near(attribute_of(fight, "b", "bleed"), 6);
    turn_b(fight, 0, 1);
    use(fight, "a", "Slash", "", 0.6);
    assert_near(health_of(fight, "b"), 464);
    turn_b(fight, -1, 0);
    assert_answer(fight_send(fight, "b", "{'type':'release'}"), "ok");
    use(fight, "a", "Slash", "", 0.6);
    assert_near(health_of(fight, "b"), 434);
}

TEST(a_guard_breaks_when_its_stamina_runs_out) {
    g_autoptr(Fight) fight = start("sellsword", "sellsword", 1.5, "'max_stamina':90");
    use(fight, "b", "Block", "", 0);
    use(fight, "a", "Heavy", "", 1.5);
    assert_near(health_of(fight, "b"), 476);
    assert_events(fight, 1, "{'type':'effect_applied','effect':'Staggered','target':'b','source':'a'}");
    assert_events(fight, 1, "{'type':'skill_interrupted','skill':'Block'}");
}

TEST(a_parry_works_only_in_its_window) {
    /* The slash lands at 0.45 s. */
    static const struct {
        double pressed;
        bool works;
    } CASES[] = {{0.24, false}, {0.26, true}, {0.44, true}, {0.46, false}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(Fight) fight = start("sellsword", "sellsword", 1.5, "");
        use(fight, "a", "Slash", "", CASES[i].pressed);
        use(fight, "b", "Parry", "", 1);
        assert_near(health_of(fight, "b"), CASES[i].works ? 500 : 460);
        assert_events(fight, CASES[i].works, STAGGERED("a"));
    }
}

TEST(a_charged_attack_grows_as_it_is_held_and_cannot_be_parried) {
    static const struct {
        double held, damage;
    } CASES[] = {{0, 60}, {0.5, 90}, {1, 120}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(Fight) fight = start("sellsword", "sellsword", 1.5, "");
        g_autofree char *hold = g_strdup_printf(",'hold':%g", CASES[i].held);
        use(fight, "a", "Heavy", hold, CASES[i].held + 0.3);
        use(fight, "b", "Parry", "", 1);
        assert_near(health_of(fight, "b"), 500 - CASES[i].damage);
    }
}

TEST(a_charged_attack_halves_the_loss_of_poise) {
    g_autoptr(Fight) fight = start("sellsword", "sellsword", 1.5, "");
    use(fight, "b", "Heavy", "", 0);
    use(fight, "a", "Slash", "", 0.5);
    assert_near(attribute_of(fight, "b", "poise"), 80);
}

TEST(a_roll_passes_through_a_blow_to_a_backstab) {
    g_autoptr(Fight) fight = start("cutthroat", "sellsword", 2, "");
    use(fight, "b", "Slash", "", 0.4);
    use(fight, "a", "Roll", "", 0.5);
    assert_events(fight, 1, "{'type':'immune','target':'a'}");
    assert_near(coordinate_of(fight, "a", "x"), 3.5);
    use(fight, "a", "Slash", ",'target':'b'", 0.6);
    assert_events(fight, 1, "{'type':'damage','critical':true}");
    assert_near(health_of(fight, "b"), 500 - 75);
}

TEST(flasks_heal_late_and_run_out_and_a_stagger_spills_one) {
    g_autoptr(Fight) fight = start("sellsword", "sellsword", 1.5, "");
    use(fight, "a", "Heavy", "", 1);
    use(fight, "b", "Flask", "", 2);
    assert_near(health_of(fight, "b"), 380);
    use(fight, "a", "Heavy", "", 3);
    use(fight, "b", "Flask", "", 0.7);
    assert_near(health_of(fight, "b"), 260);
    fight_wait(fight, 0.5);
    assert_near(health_of(fight, "b"), 460);
    assert_answer(press(fight, "b", "Flask", ""), "cost");
}

TEST(the_horn_passes_all_its_damage_on_and_breaks) {
    g_autoptr(Fight) fight = start("sellsword", "fen_drake", 3.5, "");
    for (int i = 0; i < 4; i++)
        use(fight, "a", "Heavy", "", 4);
    assert_near(health_of(fight, "b"), 1800 - 400);
    assert_events(fight, 1, STAGGERED("b"));
    assert_answer(press(fight, "b", "Gore", ""), "blocked");
    assert_answer(press(fight, "b", "Sweep", ""), "ok");
}

TEST(the_tail_follows_a_charge_and_passes_half_on_and_breaks) {
    g_autoptr(Fight) fight = start("sellsword", "fen_drake", 5, "");
    use(fight, "b", "Gore", "", 2.2);
    assert_near(health_of(fight, "a"), 500 - 96);
    assert_near(coordinate_of(fight, "b", "x"), -4);
    use(fight, "a", "Heavy", ",'aim':{'x':-1}", 2);
    assert_near(health_of(fight, "b"), 1800 - 60);
    use(fight, "a", "Heavy", "", 3);
    assert_near(health_of(fight, "b"), 1800 - 100);
    assert_events(fight, 1, STAGGERED("b"));
    assert_answer(press(fight, "b", "Sweep", ""), "blocked");
}

TEST(bots_play_each_mode_to_a_victory_and_use_every_mechanic) {
    static const char *const MECHANICS[] = {
        "{'type':'damage','cause':'Haemorrhage'}",
        "{'type':'damage','cause':'Poisoned'}",
        "{'type':'damage','skill':'Heavy'}",
        "{'type':'damage','critical':true}",
        "{'type':'attribute_changed','attribute':'poise','value':0}",
        "{'type':'cue','cue':'GameplayCue.Block'}",
        "{'type':'cue','cue':'GameplayCue.Parry'}",
        "{'type':'healed'}",
        "{'type':'effect_applied','effect':'BrokenHorn'}",
        "{'type':'effect_applied','effect':'BrokenTail'}",
    };
    size_t counts[G_N_ELEMENTS(MECHANICS)] = {};
    for (int seed = 0; seed < 10; seed++) {
        bool boss = seed % 2;
        g_autofree char *setup = g_strdup_printf(
            "{'rules':'souls','mode':'%s','seed':%d,'entities':["
            "{'id':'a','character':'sellsword','team':'red','bot':true,'position':{'x':-9}},"
            "{'id':'b','character':'cutthroat','team':'%s','bot':true,'position':{'y':5}}%s]}",
            boss ? "boss" : "duel", seed, boss ? "red" : "blue",
            boss ? ",{'id':'c','character':'fen_drake','team':'blue','bot':true,'position':{'x':9}}" : "");
        g_autoptr(Fight) fight = fight_start(nullptr, setup);
        for (int step = 0; step < 50 && !battle_has_ended(fight->battle); step++) {
            fight_restore(fight, fight->battle->observer);
            fight_wait(fight, 7);
        }
        assert_events(fight, 1, "{'type':'match_ended','cause':'victory'}");
        assert_events(fight, 0, "{'type':'rule_fault'}");
        for (size_t i = 0; i < G_N_ELEMENTS(MECHANICS); i++)
            counts[i] += fight_count(fight, MECHANICS[i]);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(MECHANICS); i++)
        if (counts[i] == 0)
            fail_msg("no match has %s", MECHANICS[i]);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stamina_pays_for_attacks_and_returns_after_a_pause),
        cmocka_unit_test(bleed_builds_up_and_bursts),
        cmocka_unit_test(build_up_fades_and_poise_returns_after_four_seconds),
        cmocka_unit_test(venom_builds_up_in_a_pool_and_poisons),
        cmocka_unit_test(broken_poise_staggers_and_then_is_full_again),
        cmocka_unit_test(a_block_trades_stamina_for_health_and_only_from_the_front),
        cmocka_unit_test(a_guard_breaks_when_its_stamina_runs_out),
        cmocka_unit_test(a_parry_works_only_in_its_window),
        cmocka_unit_test(a_charged_attack_grows_as_it_is_held_and_cannot_be_parried),
        cmocka_unit_test(a_charged_attack_halves_the_loss_of_poise),
        cmocka_unit_test(a_roll_passes_through_a_blow_to_a_backstab),
        cmocka_unit_test(flasks_heal_late_and_run_out_and_a_stagger_spills_one),
        cmocka_unit_test(the_horn_passes_all_its_damage_on_and_breaks),
        cmocka_unit_test(the_tail_follows_a_charge_and_passes_half_on_and_breaks),
        cmocka_unit_test(bots_play_each_mode_to_a_victory_and_use_every_mechanic),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
