/* Characters that extend another, loadouts, parts and parties, as the mechanics that they exist for. */
#include "support/fight.h"

static const char PACK[] =
    "{'name':'p','tags':'Talent','switch_cooldown':1,'attributes':{'gold':0},"
    "'effects':{'Slay':{'modifiers':{'attribute':'health','add':-1e6}},'Tailless':{'duration':'infinite'},"
    "  'Ward':{'duration':3,'shield':15,'on_field':true,'on_end':{'cue':'Gone'}},"
    "  'Sword':{'duration':'infinite','stacking':{'limit':6},'modifiers':{'attribute':'attack','add':5}},"
    "  'Rain':{'duration':9,'triggers':{'on':'hit','match':'Normal','by':'applier',"
    "    'do':{'area':{'shape':{'type':'sphere','radius':9},'do':{'hit':{'label':'Drop'}}}}}}},"
    "'characters':{"
    "  'hero':{'attributes':{'max_health':100,'attack':10,'gold':500,'speed':5},'tags':'Human',"
    "    'triggers':{'on':'switch_in','do':{'cue':'Enter'}},"
    "    'bot':{'switch':'source.cooldown(Bolt) > 0 and target.cooldown(Bolt) == 0','priorities':{'skill':'Bolt'}},"
    "    'skills':{"
    "      'Stab':{'duration':0,'tags':'Normal','hits':{'shape':{'type':'target'}}},"
    "      'Nova':{'duration':0,'hits':{'shape':{'type':'sphere','radius':50}}},"
    "      'Slow':{'duration':1,'hits':{'at':1,'shape':{'type':'target'}}},"
    "      'Bolt':{'duration':0,'cooldown':30,'tags':'Spell'},'Meteor':{'duration':0,'known':false},"
    "      'Study':{'duration':0,'when':'not source.knows(Meteor)','actions':[{'forget':'Spell'},{'learn':'Meteor'}]},"
    "      'Count':{'duration':0,'actions':{'cue':'N','magnitude':'count(source, 50, not allied)'}},"
    "      'Pyro':{'duration':0,'requires':'Talent'},"
    "      'Buy':{'duration':0,'cost':{'gold':300},'actions':{'equip':'Sword'}},"
    "      'Sell':{'duration':0,'requires':'Sword','actions':{'unequip':'Sword'}}}},"
    "  'mage':{'extends':'hero','attributes':{'attack':30},'tags':'Wise','skills':{'Nova':null,'Stab':{'cooldown':2},"
    "    'Rain':{'duration':0,'actions':[{'party':{'apply':'Rain'}},{'spawn':'fairy'}]}}},"
    "  'fairy':{'object':true,'triggers':{'on':'spawn',"
    "    'do':{'delay':3,'party':{'heal':'owner.attack','when':'target.on_field'}}}},"
    "  'wyrm':{'attributes':{'max_health':100},"
    "    'triggers':{'on':'spawn','do':{'spawn':'tail','attached':true,'offset':{'x':-3}}},"
    "    "
    "'skills':{'Sweep':{'duration':0,'blocked_by':'Tailless'},'Spin':{'duration':0,'actions':{'face':'origin'}},"
    "'Rush':{'duration':1,'actions':{'dash':4,'duration':1}}}}"
    ","
    "  'tail':{'attributes':{'max_health':15},'passes':0.5,"
    "    'triggers':{'on':'death','do':{'apply':'Tailless','on':'owner'}}}},"
    "'modes':{'m':{'respawn':5},'series':{'lose':'team.alive == 0','rounds':{'wins':2,'pause':1}}}}";

/* `a` is red, with `more` among its fields or after it, and `z` is blue. */
static Fight *start(const char *mode, const char *more, const char *foe) {
    g_autofree char *setup =
        g_strdup_printf("{'rules':'p','mode':'%s','entities':[{'id':'a','character':'hero','team':'red'%s},"
                        "{'id':'z','character':'%s','team':'blue','position':{'x':5}}]}",
                        mode, more, foe);
    return fight_start(PACK, setup);
}

static const char WITH_MAGE[] = "},{'id':'b','character':'mage','party':'a'";

static const char *use(Fight *fight, const char *player, const char *skill) {
    return fight_send(fight, player, "{'type':'skill','skill':'%s'}", skill);
}

static const char *use_on(Fight *fight, const char *player, const char *skill, const char *target) {
    return fight_send(fight, player, "{'type':'skill','skill':'%s','target':'%s'}", skill, target);
}

static const char *switch_to(Fight *fight, const char *member) {
    return fight_send(fight, "a", "{'type':'switch','target':'%s'}", member);
}

static void slay(Fight *fight, const char *victim) {
    fight_do(fight, "{'type':'effect','effect':'Slay','target':'%s'}", victim);
}

static double inner(Fight *fight, const char *id, const char *object, const char *name) {
    return number_in(json_object_get(fight_entity(fight, id), object), name);
}

static double health(Fight *fight, const char *id) {
    return number_in(fight_entity(fight, id), "health");
}

TEST(a_character_extends_another) {
    g_autoptr(Fight) fight = start("m", "", "mage");
    assert_near(health(fight, "z"), 100);
    assert_int_equal(json_array_size(json_object_get(fight_entity(fight, "z"), "tags")), 2);
    assert_answer(use(fight, "z", "Nova"), "unknown_name");
    assert_answer(use_on(fight, "z", "Stab", "a"), "ok");
    assert_answer(use_on(fight, "z", "Stab", "a"), "cooldown");
    assert_near(health(fight, "a"), 70);
}

TEST(a_loadout_lasts_through_death) {
    g_autoptr(Fight) fight = start("m", ",'effects':['Sword','Sword'],'tags':['Talent'],'skills':['Pyro']", "hero");
    slay(fight, "a");
    fight_wait(fight, 5);
    assert_near(inner(fight, "a", "attributes", "attack"), 20);
    assert_answer(use(fight, "a", "Pyro"), "ok");
    assert_answer(use(fight, "a", "Bolt"), "blocked");
    fight_do(fight, "{'type':'unequip','entity':'a','effects':['Sword'],'tags':['Talent']}");
    fight_do(fight, "{'type':'equip','entity':'a','skills':['Bolt']}");
    assert_near(inner(fight, "a", "attributes", "attack"), 15);
    assert_answer(use(fight, "a", "Pyro"), "blocked");
    assert_answer(use(fight, "a", "Bolt"), "ok");
    assert_answer(fight_send(fight, nullptr, "{'type':'equip','entity':'a','skills':['Blot']}"), "unknown_name");
    assert_answer(fight_send(fight, nullptr, "{'type':'equip','entity':'a','tags':['Sword']}"), "invalid_field");
    assert_answer(fight_send(fight, "a", "{'type':'equip','effects':['Sword']}"), "forbidden");
}

TEST(items_are_bought_and_skills_swapped_until_the_round_ends) {
    g_autoptr(Fight) fight = start("series", "", "hero");
    assert_answer(use(fight, "a", "Buy"), "ok");
    assert_answer(use(fight, "a", "Buy"), "cost");
    assert_near(inner(fight, "a", "attributes", "attack"), 15);
    assert_answer(use(fight, "a", "Meteor"), "blocked");
    assert_answer(use(fight, "a", "Study"), "ok");
    assert_answer(use(fight, "a", "Study"), "condition");
    assert_answer(use(fight, "a", "Meteor"), "ok");
    assert_answer(use(fight, "a", "Bolt"), "blocked");
    fight_do(fight, "{'type':'equip','entity':'a','tags':['Talent']}");
    slay(fight, "z");
    fight_wait(fight, 2);
    assert_answer(use(fight, "a", "Sell"), "blocked");
    assert_answer(use(fight, "a", "Bolt"), "ok");
    assert_answer(use(fight, "a", "Pyro"), "ok");
}

TEST(a_part_follows_passes_damage_on_and_breaks) {
    g_autoptr(Fight) fight = start("m", "", "wyrm");
    use(fight, "z", "Spin");
    assert_near(inner(fight, "tail:1", "position", "x"), 8);
    fight_do(fight, "{'type':'skill','entity':'z','skill':'Rush','aim':{'y':1}}");
    fight_wait(fight, 0.5);
    assert_near(inner(fight, "tail:1", "position", "x"), 5);
    assert_near(inner(fight, "tail:1", "position", "y"), -1);
    assert_answer(fight_send(fight, nullptr, "{'type':'move','entity':'tail:1','position':{'x':1}}"), "locked");
    fight_wait(fight, 1);
    use_on(fight, "a", "Stab", "tail:1");
    use_on(fight, "a", "Stab", "tail:1");
    assert_near(health(fight, "z"), 92.5);
    assert_events(fight, 2, "{'type':'damage','source':'a','target':'z','part':'tail:1'}");
    assert_answer(use(fight, "z", "Sweep"), "blocked");
    slay(fight, "z");
    fight_wait(fight, 5);
    slay(fight, "z");
    assert_events(fight, 1, "{'type':'entity_removed','cause':'despawned'}");
}

TEST(a_player_switches_and_what_the_other_began_goes_on) {
    g_autoptr(Fight) fight = start("m", WITH_MAGE, "hero");
    use(fight, "z", "Nova");
    assert_near(health(fight, "b"), 100);
    use(fight, "z", "Count");
    assert_events(fight, 1, "{'type':'cue','magnitude':1}");
    assert_answer(fight_send(fight, nullptr, "{'type':'skill','entity':'b','skill':'Rain'}"), "blocked");
    assert_answer(fight_send(fight, "a", "{'type':'move','position':{'x':1}}"), "ok");
    assert_answer(switch_to(fight, "z"), "bad_target");
    assert_answer(switch_to(fight, "b"), "ok");
    assert_events(fight, 1, "{'type':'cue','cue':'Enter','source':'b'}");
    assert_near(inner(fight, "b", "position", "x"), 1);
    assert_answer(use(fight, "a", "Rain"), "ok");
    assert_answer(switch_to(fight, "a"), "cooldown");
    fight_wait(fight, 1);
    assert_answer(switch_to(fight, "a"), "ok");
    use_on(fight, "a", "Stab", "z");
    assert_events(fight, 1, "{'type':'damage','source':'b','target':'z','amount':30}");
    fight_wait(fight, 2);
    assert_events(fight, 1, "{'type':'healed','target':'a','amount':10}");
}

TEST(a_switch_dodges_nothing) {
    g_autoptr(Fight) fight = start("m", WITH_MAGE, "hero");
    use_on(fight, "z", "Slow", "a");
    switch_to(fight, "b");
    fight_wait(fight, 1);
    use_on(fight, "z", "Stab", "a");
    assert_near(health(fight, "a"), 100);
    assert_near(health(fight, "b"), 80);
}

TEST(a_shield_passes_to_whoever_takes_the_field) {
    g_autoptr(Fight) fight = start("m", WITH_MAGE, "hero");
    fight_do(fight, "{'type':'effect','effect':'Ward','target':'a'}");
    use(fight, "z", "Nova");
    fight_wait(fight, 1);
    switch_to(fight, "b");
    assert_events(fight, 1, "{'type':'effect_applied','target':'b','shield':5,'duration':2}");
    assert_events(fight, 0, "{'type':'cue','cue':'Gone'}");
    use(fight, "z", "Nova");
    assert_near(health(fight, "b"), 95);
}

TEST(a_party_falls_one_by_one_and_is_reset_whole) {
    g_autoptr(Fight) fight = start("series", WITH_MAGE, "hero");
    slay(fight, "a");
    assert_events(fight, 1, "{'type':'switched','source':'a','target':'b'}");
    assert_answer(switch_to(fight, "a"), "dead");
    slay(fight, "b");
    assert_events(fight, 1, "{'type':'round_ended','winner':'blue'}");
    fight_wait(fight, 2);
    assert_true(json_is_true(json_object_get(fight_entity(fight, "b"), "off_field")));
    assert_answer(fight_send(fight, "a", "{'type':'forfeit'}"), "ok");
    assert_events(fight, 2, "{'type':'forfeited'}");
    assert_events(fight, 1, "{'type':'match_ended','winner':'blue'}");
}

TEST(a_bot_plays_the_party_and_it_leaves_with_its_leader) {
    g_autoptr(Fight) fight = start("m", WITH_MAGE, "hero");
    fight_do(fight, "{'type':'bot','entity':'a','bot':true}");
    fight_wait(fight, 5);
    assert_events(fight, 2, "{'type':'skill_started','skill':'Bolt'}");
    assert_events(fight, 1, "{'type':'switched'}");
    assert_answer(fight_send(fight, nullptr, "{'type':'add','entity':'c','character':'hero','party':'b'}"),
                  "invalid_field");
    fight_do(fight, "{'type':'remove','entity':'a'}");
    assert_events(fight, 2, "{'type':'entity_removed'}");
}

TEST(what_can_never_work_is_a_fault) {
    static const char *const CASES[][2] = {{"{'extends':'c'}", "cannot extend itself"},
                                           {"{'extends':'d'}", "unknown character \"d\""},
                                           {"{'passes':1}", "no action spawns it attached"},
                                           {"{'triggers':{'on':'kill','do':{'learn':'Fly'}}}", "\"Fly\""}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *quoted = g_strdup_printf("{'name':'p','characters':{'c':%s}}", CASES[i][0]);
        g_autofree char *text = with_double_quotes(quoted);
        Diagnostics faults = {};
        assert_null(pack_parse((PackSource){"p", (Slice){text, strlen(text)}}, nullptr, &faults));
        assert_non_null(strstr(faults.items[0], CASES[i][1]));
        diagnostics_free(&faults);
    }
}

int main() {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_character_extends_another),
                                       cmocka_unit_test(a_loadout_lasts_through_death),
                                       cmocka_unit_test(items_are_bought_and_skills_swapped_until_the_round_ends),
                                       cmocka_unit_test(a_part_follows_passes_damage_on_and_breaks),
                                       cmocka_unit_test(a_player_switches_and_what_the_other_began_goes_on),
                                       cmocka_unit_test(a_switch_dodges_nothing),
                                       cmocka_unit_test(a_shield_passes_to_whoever_takes_the_field),
                                       cmocka_unit_test(a_party_falls_one_by_one_and_is_reset_whole),
                                       cmocka_unit_test(a_bot_plays_the_party_and_it_leaves_with_its_leader),
                                       cmocka_unit_test(what_can_never_work_is_a_fault)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
