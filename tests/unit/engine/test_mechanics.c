/* The packs in docs/examples/mechanics, which mix the primitives as other games' mechanics do. */
#include "support/rules_fixture.h"

#include "engine/core/state.h"

/* `a`, of team red, stands at x = 1, and `b`, of blue, at `x`. `more` goes on from a's last member. */
static Fight *start(const char *name, const char *mode, const char *character, double x, const char *more) {
    g_autofree char *path = g_strdup_printf(SOURCE_DIR "/docs/examples/mechanics/%s.json", name), *pack = nullptr;
    assert_true(g_file_get_contents(path, &pack, nullptr, nullptr));
    g_autofree char *mode_member = mode ? g_strdup_printf("'mode':'%s',", mode) : g_strdup("");
    g_autofree char *setup = g_strdup_printf(
        "{'rules':'%s',%s'seed':1,'entities':[{'id':'a','character':'%s','team':'red','position':{'x':1}%s},"
        "{'id':'b','character':'%s','team':'blue','position':{'x':%g}}]}",
        name, mode_member, character, more, character, x);
    /* The fixture would take an apostrophe for a quotation mark. */
    return fight_start(g_strdelimit(pack, "'", ' '), setup);
}

/* Each wait goes through a save. */
static void pass(Fight *fight, double seconds) {
    fight_restore(fight, fight->battle->observer);
    fight_wait(fight, seconds);
}

static void use(Fight *fight, const char *skill, const char *more, double seconds) {
    assert_answer(press(fight, "a", skill, more), "ok");
    pass(fight, seconds);
}

static void b_hurts(Fight *fight, const char *target, double damage) {
    fight_do(fight, "{'type':'element','entity':'b','target':'%s','element':'Plain','damage':%g}", target, damage);
}

static void end_turn(Fight *fight, const char *id) {
    assert_answer(fight_send(fight, id, "{'type':'end_turn'}"), "ok");
}

#define AT_B ",'target':'b'"

TEST(a_rewind_goes_back_three_seconds) {
    g_autoptr(Fight) fight = start("rewind", nullptr, "runner", 20, "");
    place(fight, "a", 3, 0);
    use(fight, "Rewind", "", 0.6);
    assert_near(coordinate_of(fight, "a", "x"), 1);
    place(fight, "a", 5, 2);
    b_hurts(fight, "a", 10);
    pass(fight, 1);
    place(fight, "a", 9, 0);
    b_hurts(fight, "a", 50);
    pass(fight, 2.4);
    use(fight, "Rewind", "", 0);
    assert_near(coordinate_of(fight, "a", "x"), 5);
    assert_near(coordinate_of(fight, "a", "y"), 2);
    assert_near(health_of(fight, "a"), 90);
}

TEST(a_tether_shares_damage_and_credits_the_attacker_until_it_snaps) {
    g_autoptr(Fight) fight = start("tether", nullptr, "guardian", 5, "");
    fight_add(fight, "ward", "guardian", "red", 3, false);
    use(fight, "Link", ",'target':'ward'", 1);
    b_hurts(fight, "ward", 50);
    assert_near(health_of(fight, "ward"), 70);
    assert_events(fight, 1, "{'type':'damage','source':'b','target':'a','amount':20}");
    place(fight, "ward", 10, 0);
    pass(fight, 0.25);
    b_hurts(fight, "ward", 50);
    assert_near(health_of(fight, "ward"), 20);
    assert_near(health_of(fight, "a"), 80);
    place(fight, "ward", 3, 0);
    use(fight, "Link", ",'target':'ward'", 1);
    assert_int_equal(listed_on(fight, "ward", "effects"), 1);
    b_hurts(fight, "a", 80);
    pass(fight, 0.25);
    assert_int_equal(listed_on(fight, "ward", "effects"), 0);
}

TEST(a_staggered_hit_is_paid_later_and_can_be_halved) {
    g_autoptr(Fight) fight = start("stagger", nullptr, "monk", 5, "");
    b_hurts(fight, "a", 200);
    assert_near(health_of(fight, "a"), 920);
    pass(fight, 2.5);
    assert_near(health_of(fight, "a"), 860);
    b_hurts(fight, "a", 100);
    pass(fight, 1.5);
    use(fight, "Purify", "", 9);
    assert_near(health_of(fight, "a"), 860 - 40 - 30 - 45);
    assert_near(attribute_on(fight, "a", "owed"), 0);
}

TEST(a_gun_jams_until_it_is_cold) {
    g_autoptr(Fight) fight = start("overheat", nullptr, "gunner", 5, "");
    use(fight, "Fire", "", 3.2);
    assert_near(health_of(fight, "b"), 100 - 5 - 6 - 7 - 8);
    assert_answer(press(fight, "a", "Fire", ""), "blocked");
    pass(fight, 0.1);
    use(fight, "Fire", ",'hold':0.3", 1);
    assert_near(attribute_on(fight, "a", "heat"), 40);
}

TEST(a_finisher_spends_points_and_a_talent_turns_them_into_cooldown) {
    g_autoptr(Fight) fight =
        start("finisher", nullptr, "rogue", 2, ",'effects':['Talent.Restless'],'skills':['Jab','Gut','Vanish']");
    use(fight, "Vanish", "", 0);
    for (int i = 0; i < 3; i++)
        use(fight, "Jab", AT_B, 1);
    use(fight, "Gut", AT_B, 1);
    assert_near(health_of(fight, "b"), 1000 - 30 - 90);
    assert_answer(press(fight, "a", "Gut", AT_B), "condition");
    pass(fight, 19.9);
    assert_answer(press(fight, "a", "Vanish", ""), "cooldown");
    pass(fight, 0.1);
    use(fight, "Vanish", "", 0);
}

TEST(a_totem_raises_a_fallen_party_once) {
    g_autoptr(Fight) fight = start("totem", nullptr, "shaman", 5, "},{'id':'mate','character':'shaman','party':'a'");
    use(fight, "Plant", ",'point':{'x':2}", 0.5);
    b_hurts(fight, "a", 100);
    b_hurts(fight, "mate", 100);
    pass(fight, 0.5);
    assert_near(health_of(fight, "a"), 40);
    assert_near(health_of(fight, "mate"), 40);
    assert_events(fight, 1, "{'type':'entity_removed','cause':'despawned'}");
    use(fight, "Plant", ",'point':{'x':2}", 0);
}

TEST(a_ring_closes_afresh_and_hurts_more_in_each_round) {
    g_autoptr(Fight) fight = start("ring", "royale", "survivor", 14, "");
    for (int second = 0; second < 9; second++)
        pass(fight, 1);
    assert_events(fight, 4, "{'type':'damage','target':'b','amount':25}");
    assert_events(fight, 2, "{'type':'damage','target':'b','amount':50}");
    assert_events(fight, 1, "{'type':'damage','target':'a'}");
    assert_events(fight, 1, "{'type':'match_ended','winner':'red','time':9}");
}

TEST(a_partner_finishes_a_throw_and_the_meter_lasts_into_the_next_round) {
    g_autoptr(Fight) fight =
        start("versus", "versus", "fighter", 5, "},{'id':'mate','character':'fighter','party':'a'");
    use(fight, "Beckon", AT_B, 0.5);
    assert_answer(fight_send(fight, "a", "{'type':'switch','target':'mate'}"), "ok");
    pass(fight, 1);
    use(fight, "Beckon", "", 0.5);
    assert_events(fight, 1, "{'type':'damage','source':'mate','amount':50}");
    use(fight, "Punch", "", 0.4);
    use(fight, "Punch", "", 2);
    assert_events(fight, 1, "{'type':'damage','amount':24}");
    assert_events(fight, 1, "{'type':'round_started','round':2}");
    assert_near(attribute_on(fight, "a", "meter"), 30);
    assert_near(attribute_on(fight, "mate", "meter"), 30);
    assert_near(health_of(fight, "b"), 100);
}

TEST(overwatch_fires_once_in_the_enemys_turn) {
    g_autoptr(Fight) fight = start("overwatch", "mission", "soldier", 14, "");
    use(fight, "Watch", "", 0);
    assert_answer(walk(fight, "b", 13, 0, 0), "ok");
    assert_near(health_of(fight, "b"), 100);
    assert_answer(walk(fight, "b", 9, 3, 0), "ok");
    assert_answer(walk(fight, "b", 9, 4, 0), "ok");
    assert_events(fight, 1, "{'type':'damage','source':'a','target':'b','amount':30}");
}

TEST(each_card_is_drawn_once_and_played_once) {
    g_autoptr(Fight) fight = start("cards", "duel", "duelist", 2, "");
    for (size_t turn = 1; turn <= 4; turn++) {
        assert_events(fight, MIN(turn, 3), "{'type':'effect_applied','target':'a'}");
        end_turn(fight, "a");
        end_turn(fight, "b");
    }
    use(fight, "Blast", AT_B, 0);
    use(fight, "Zap", AT_B, 0);
    assert_near(health_of(fight, "b"), 50);
    assert_answer(press(fight, "a", "Zap", AT_B), "blocked");
    assert_answer(press(fight, "a", "Salve", ""), "cost");
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rewind_goes_back_three_seconds),
        cmocka_unit_test(a_tether_shares_damage_and_credits_the_attacker_until_it_snaps),
        cmocka_unit_test(a_staggered_hit_is_paid_later_and_can_be_halved),
        cmocka_unit_test(a_gun_jams_until_it_is_cold),
        cmocka_unit_test(a_finisher_spends_points_and_a_talent_turns_them_into_cooldown),
        cmocka_unit_test(a_totem_raises_a_fallen_party_once),
        cmocka_unit_test(a_ring_closes_afresh_and_hurts_more_in_each_round),
        cmocka_unit_test(a_partner_finishes_a_throw_and_the_meter_lasts_into_the_next_round),
        cmocka_unit_test(overwatch_fires_once_in_the_enemys_turn),
        cmocka_unit_test(each_card_is_drawn_once_and_played_once),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
