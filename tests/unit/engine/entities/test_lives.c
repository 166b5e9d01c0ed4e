/* Nothing aimed at one life reaches the next, and what is in flight keeps its side. */
#include "support/skill_fixture.h"

#define DOOM "{'delay':2,'hit':{'damage':500}}"
#define HOMING "{'speed':3,'range':9,'homing':900}"

static Fight *against_b(const char *skills) {
    Fight *fight = skill_fixture("'input_buffer':1,", skills);
    add_hero(fight, "b", "blue", 5, 0);
    return fight;
}

static void next_life(Fight *fight, const char *id) {
    strike(fight, id, id, 9999);
    fight_do(fight, "{'type':'revive','entity':'%s'}", id);
}

TEST(what_waits_for_a_target_does_not_reach_its_next_life) {
    static const char *const SKILLS[] = {
        "'S':{'duration':0,'hits':{'shape':{'type':'target'},'damage':0,'do':" DOOM "}}",
        "'S':{'duration':3,'hits':{'at':2,'shape':{'type':'target'}}}",
        "'S':{'duration':3,'actions':{'at':2,'on':'target','change':'health','amount':-9}}",
        "'S':{'duration':0,'hits':{'shape':{'type':'sphere','radius':0},'projectile':" HOMING "}}"};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(SKILLS); i++) {
        g_autoptr(Fight) fight = against_b(SKILLS[i / 2]);
        assert_answer(press(fight, "a", "S", ",'target':'b'"), "ok");
        fight_wait(fight, 0.1);
        if (i % 2) {
            next_life(fight, "b");
        } else {
            fight_do(fight, "{'type':'remove','entity':'b'}");
            add_hero(fight, "b", "blue", 5, 0);
        }
        place(fight, "b", 5, 3);
        fight_wait(fight, 4);
        assert_near(health_of(fight, "b"), 1000);
    }
}

TEST(a_buffered_press_is_dropped) {
    g_autoptr(Fight) fight = against_b("'Wait':{'duration':1},'S':{'duration':0,'hits':{'shape':{'type':'target'}}}");
    assert_answer(press(fight, "a", "Wait", ""), "ok");
    assert_answer(press(fight, "a", "S", ",'target':'b'"), "queued");
    next_life(fight, "b");
    fight_wait(fight, 2);
    assert_near(health_of(fight, "b"), 1000);
}

TEST(a_rewound_shot_misses_one_who_was_not_alive_yet) {
    g_autoptr(Fight) fight = against_b("'Ray':{'duration':0,'hits':{'shape':{'type':'ray','range':9}}},"
                                       "'S':{'duration':0,'hits':{'shape':{'type':'target'}}}");
    fight_wait(fight, 1);
    next_life(fight, "b");
    fight_wait(fight, 0.1);
    assert_answer(press(fight, "a", "Ray", ",'seen':0.95"), "ok");
    assert_answer(press(fight, "a", "S", ",'target':'b','seen':0.95"), "dead");
    assert_near(health_of(fight, "b"), 1000);
    assert_answer(press(fight, "a", "Ray", ",'seen':1.05"), "ok");
    assert_near(health_of(fight, "b"), 990);
}

TEST(a_reviver_goes_on_with_the_new_life) {
    g_autoptr(Fight) fight = against_b("'S':{'duration':2,'actions':[{'on':'target','delay':0.5,'heal':7},"
                                       "{'at':0.1,'on':'target','revive':0.5},{'at':1,'on':'target','heal':100},"
                                       "{'area':{'shape':{'type':'target'},'dead':true}}]}");
    strike(fight, "a", "b", 9999);
    assert_answer(press(fight, "a", "S", ",'target':'b'"), "ok");
    fight_wait(fight, 2);
    assert_near(health_of(fight, "b"), 607);
}

TEST(a_projectile_keeps_its_side_and_gives_the_next_life_nothing) {
    g_autoptr(Fight) fight =
        against_b("'S':{'duration':0,'hits':{'shape':{'type':'sphere','radius':0},'projectile':{'speed':5,'range':9},"
                  "'only':'not allied','damage':9999,'do':{'on':'source','change':'mana','amount':5}}}");
    add_hero(fight, "friend", "red", 3, 0);
    assert_answer(press(fight, "a", "S", ""), "ok");
    fight_do(fight, "{'type':'remove','entity':'a'}");
    add_hero(fight, "a", "blue", 0, 9);
    json_array_clear(fight->events);
    fight_wait(fight, 2);
    assert_string_equal(targets_hit(fight), "b");
    assert_events(fight, 1, "{'type':'died','source':'a','target':'b','team':'red'}");
    assert_events(fight, 0, "{'type':'attribute_changed','attribute':'mana'}");
    assert_int_equal(view_team(fight->battle, 0).kills, 1);
}

TEST(an_aura_keeps_its_side_when_its_giver_has_gone) {
    g_autoptr(Fight) fight = fight_start(
        "{'name':'p','effects':{'Aura':{'duration':'infinite','period':1,"
        "  'on_tick':{'hit':{'damage':1,'shape':{'type':'sphere','radius':9}}}}},"
        "'characters':{'c':{'skills':{'S':{'duration':0,'actions':{'spawn':'imp','then':"
        "  {'by':'target','on':'source','apply':'Aura'}}}}},'imp':{'lifetime':0.1}}}",
        "{'rules':'p','clock':'manual','entities':[{'id':'a','character':'c'},{'id':'b','character':'c'}]}");
    assert_answer(press(fight, "a", "S", ""), "ok");
    fight_wait(fight, 2);
    assert_near(health_of(fight, "a"), 100);
    assert_near(health_of(fight, "b"), 98);
}

TEST(threat_ends_with_the_life_that_earned_it) {
    g_autoptr(Fight) fight = fight_start(
        "{'name':'p','elements':[{'tag':'Element.Earth'}],'characters':{'c':{'attributes':{'max_health':1000},"
        "'skills':{'Doom':{'duration':0,'actions':{'on':'target','do':" DOOM "}},'Swing':{'duration':1}},"
        "'bot':{'priorities':{'skill':'Swing','target':'threat'}}}}}",
        "{'rules':'p','clock':'manual','entities':[{'id':'dps','character':'c','team':'r'},"
        "{'id':'tank','character':'c','team':'r'},{'id':'z','character':'c','bot':true}]}");
    strike(fight, "dps", "z", 200);
    strike(fight, "tank", "z", 100);
    assert_answer(press(fight, "dps", "Doom", ",'target':'z'"), "ok");
    next_life(fight, "dps");
    fight_wait(fight, 5);
    assert_near(health_of(fight, "z"), 200);
    assert_events(fight, 0, "{'type':'skill_started','target':'dps'}");
    assert_true(fight_count(fight, "{'type':'skill_started','target':'tank'}") > 2);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_waits_for_a_target_does_not_reach_its_next_life),
        cmocka_unit_test(a_buffered_press_is_dropped),
        cmocka_unit_test(a_rewound_shot_misses_one_who_was_not_alive_yet),
        cmocka_unit_test(a_reviver_goes_on_with_the_new_life),
        cmocka_unit_test(a_projectile_keeps_its_side_and_gives_the_next_life_nothing),
        cmocka_unit_test(an_aura_keeps_its_side_when_its_giver_has_gone),
        cmocka_unit_test(threat_ends_with_the_life_that_earned_it),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
