/* Bots that hold, recast, toggle and react to their target. */
#include "support/controls_fixture.h"

/* `a` is the bot. `b` can Cut it, which takes a second to land. */
static Fight *with_priorities(const char *priorities) {
    g_autofree char *bot = g_strdup_printf("'bot':{'think':0.05,'priorities':[%s]},", priorities);
    Fight *fight = duel(
        "'Primed':{'duration':3},'Burning':{'duration':'infinite'}", bot,
        "'Cut':{'duration':1.2,'hits':{'at':1,'damage':'if(target.has(Safe), 0, "
        "100)','shape':{'type':'ray','range':4}}},"
        "'Heavy':{'hold':{'duration':1.5},'duration':0,'cooldown':99,'hits':{'damage':'100 * held'," ON_TARGET "}},"
        "'Block':{'hold':{'grants':'Safe'},'duration':0},'Parry':{'duration':0.25,'grants':'Safe','cooldown':1},"
        "'Roll':{'duration':0.3,'cooldown':9,'actions':{'dash':3,'duration':0.2}},'Idle':{'duration':9,'cancel':[0,9]},"
        "'Charge':{'duration':0,'cooldown':99,'actions':{'apply':'Primed'}},"
        "'Detonate':{'recast':{'of':'Charge','effect':'Primed'},'duration':0},"
        "'Immolate':{'toggle':'Burning','duration':0}");
    fight_do(fight, "{'type':'bot','entity':'a','bot':true}");
    return fight;
}

static void cut(Fight *fight) {
    fight_wait(fight, 1);
    assert_press(fight, "b", "Cut", ",'target':'a'", "ok");
    fight_wait(fight, 2);
}

TEST(a_bot_charges_fully_or_for_as_long_as_it_is_told) {
    g_autoptr(Fight) full = with_priorities("{'skill':'Heavy'}");
    g_autoptr(Fight) brief = with_priorities("{'skill':'Heavy','hold':0.5}");
    fight_wait(full, 3);
    fight_wait(brief, 3);
    assert_near(health_of(full, "b"), 850);
    assert_near(health_of(brief, "b"), 950);
}

TEST(a_bot_blocks_while_a_hit_is_coming) {
    g_autoptr(Fight) fight = with_priorities("{'skill':'Block','when':'target.next_hit < 0.5'}");
    cut(fight);
    assert_near(health_of(fight, "a"), 1000);
    assert_events(fight, 1, "{'type':'skill_started','holding':true}");
    assert_null(json_object_get(fight_entity(fight, "a"), "cast"));
}

TEST(a_bot_breaks_off_a_cast_to_parry_only_if_it_cancels) {
    g_autoptr(Fight) quick =
        with_priorities("{'skill':'Parry','when':'target.next_hit < 0.2','cancels':true},{'skill':'Idle'}");
    g_autoptr(Fight) busy = with_priorities("{'skill':'Parry','when':'target.next_hit < 0.2'},{'skill':'Idle'}");
    cut(quick);
    cut(busy);
    assert_near(health_of(quick, "a"), 1000);
    assert_near(health_of(busy, "a"), 900);
}

TEST(a_bot_dodges_aside) {
    g_autoptr(Fight) fight =
        with_priorities("{'skill':'Roll','when':'target.using(Cut) and target.cast_time > 0.5','aim':'aside'}");
    cut(fight);
    assert_near(health_of(fight, "a"), 1000);
    assert_near(fabs(coordinate_of(fight, "a", "y")), 3);
}

TEST(a_bot_recasts_at_once_or_when_the_recast_has_a_target) {
    g_autoptr(Fight) eager = with_priorities("{'skill':'Charge'}");
    fight_wait(eager, 1);
    assert_events(eager, 1, "{'type':'skill_started','skill':'Detonate'}");
    g_autoptr(Fight) patient = with_priorities("{'skill':'Charge'},{'skill':'Detonate','range':1}");
    fight_wait(patient, 1);
    assert_events(patient, 0, "{'type':'skill_started','skill':'Detonate'}");
    place(patient, "b", 1, 0);
    fight_wait(patient, 1);
    assert_events(patient, 1, "{'type':'skill_started','skill':'Detonate'}");
}

TEST(a_bot_keeps_a_toggle_on_while_it_has_a_target) {
    g_autoptr(Fight) fight = with_priorities("{'skill':'Immolate','range':3}");
    fight_wait(fight, 2);
    assert_int_equal(listed_on(fight, "a", "effects"), 1);
    place(fight, "b", 9, 0);
    fight_wait(fight, 2);
    assert_int_equal(listed_on(fight, "a", "effects"), 0);
    assert_events(fight, 1, "{'type':'skill_started'}");
}

TEST(two_bots_play_it_all_to_a_death) {
    g_autoptr(Fight) fight = with_priorities(
        "{'skill':'Parry','when':'target.next_hit < 0.2 and chance(0.2)'},{'skill':'Immolate','range':3},"
        "{'skill':'Block','when':'target.holding and not target.using(Block)'},{'skill':'Charge'},{'skill':'Heavy'},"
        "{'skill':'Cut'}");
    fight_do(fight, "{'type':'bot','entity':'b','bot':true}");
    fight_wait(fight, 60);
    assert_true(fight_count(fight, "{'type':'died'}") > 0);
}

int main() {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_bot_charges_fully_or_for_as_long_as_it_is_told),
                                       cmocka_unit_test(a_bot_blocks_while_a_hit_is_coming),
                                       cmocka_unit_test(a_bot_breaks_off_a_cast_to_parry_only_if_it_cancels),
                                       cmocka_unit_test(a_bot_dodges_aside),
                                       cmocka_unit_test(a_bot_recasts_at_once_or_when_the_recast_has_a_target),
                                       cmocka_unit_test(a_bot_keeps_a_toggle_on_while_it_has_a_target),
                                       cmocka_unit_test(two_bots_play_it_all_to_a_death)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
