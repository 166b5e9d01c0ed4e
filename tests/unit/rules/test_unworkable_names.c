/* Names and tags that can never work are faults, and a stored pack that has them still loads. */
#include "support/rules_fixture.h"

#include "rules/compiler/up_axis.h"
#include "rules/rules.h"

#define STUN "'Stun':{'duration':2,'grants':'State.Stunned','tags':'Debuff','cue':'Stars'},'Zap':{}"
#define EFFECT(keys) "'effects':{" STUN ",'E':{'duration':1," keys "}}"
#define SKILL(keys) "'characters':{'unit':{'skills':{'S':{'duration':1," keys "}}}}"
#define MODE(keys) "'modes':{'m':{" keys "}}"

static const struct {
    const char *members, *fault;
} RELEASED_CASES[] = {
    {EFFECT("'blocked_by':'Stunned'"), "the tag 'Stunned'; the nearest is 'State.Stunned'"},
    {EFFECT("'requires':'Unheard'"), "nothing in the pack has the tag 'Unheard'"},
    {EFFECT("'immune_to':'Unheard'"), "list it in 'tags'"},
    {SKILL("'interrupted_by':'Unheard'"), "nothing in the pack has the tag"},
    {"'characters':{'unit':{'rooted_by':'Unheard'}}", "nothing in the pack has the tag"},
    {EFFECT("'blocked_by':'Debuff'"), "this tests an entity, but the tag 'Debuff' belongs to an effect"},
    {EFFECT("'while':'target.has(Zap)'"), "this tests an entity, but the tag 'Zap' belongs to an effect"},
    {EFFECT("'while':'target.stacks(State.Stunned)'"), "this tests a lasting effect's name"},
    {EFFECT("'removes':'Zap'"), "this tests a lasting effect"},
    {EFFECT("'immune_to':'Stars'"), "belongs to a cue"},
    {EFFECT("'triggers':{'on':'hit','match':'Debuff','do':[]}"), "this tests a hit"},
    {EFFECT("'triggers':{'on':'reaction','match':'Fire','do':[]}"), "this tests a reaction"},
    {EFFECT("'triggers':{'on':'spawn','match':'Stun','do':[]}"), "a spawn trigger has nothing to match"},
    {EFFECT("'on_end':{'heal':'effect.tick'}"), "effect.tick can only be used in an effect that has a period"},
    {MODE("'win':'source.attack > 3'"), "source.attack can only be used where there is a source"},
    {MODE("'score':'distance'"), "distance can only be used where there is a target"},
    {"'formulas':{'f':'owner.health'}," MODE("'lose':'f'"), "f can only be used where there is a source"},
    {SKILL("'cooldown':'target.attack'"), "target.attack can only be used where there is a target"},
    {"'damage':'hit.damage'", "hit.damage can only be used once"},
    {"'critical':'hit.critical'", "hit.critical can only be used once"},
    {"'scripts':{'inner':{'heal':'hit.damage'},'outer':{'run':'inner'}}," SKILL("'actions':{'run':'outer'}"),
     "hit.damage has no value wherever this script is run"},
};

TEST(each_is_a_fault_unless_the_pack_is_stored) {
    for (size_t i = 0; i < G_N_ELEMENTS(RELEASED_CASES); i++) {
        assert_fault(RELEASED_CASES[i].members, RELEASED_CASES[i].fault);
        g_autofree char *quoted = fixture_pack(RELEASED_CASES[i].members), *text = with_double_quotes(quoted);
        json_auto_t *document = json_loads(text, 0, nullptr);
        Diagnostics faults = {};
        Rules *rules = rules_compile_stored(document, "stored", &faults);
        assert_non_null(rules);
        rules_free(rules);
    }
}

static void assert_sound(const char *members) {
    g_autofree char *faults = fixture_faults(members);
    assert_string_equal(faults, "");
}

TEST(what_can_work_passes) {
    assert_sound(
        "'tags':'Outside'," EFFECT("'blocked_by':['Outside','State','Stun','Fire'],'removes':['Debuff','Fire'],"
                                   "'immune_to':['Outside','Hit','Zap','State.Stunned']"));
    assert_sound("'scripts':{'unused':{'heal':'spent'},'inner':{'heal':'hit.damage'},'outer':{'run':'inner'}}," SKILL(
        "'actions':{'run':'outer'},'hits':{'shape':{'type':'target'},'do':{'run':'outer'}}"));
    assert_sound("'scripts':{'s':{'heal':'hit.damage'}},'triggers':{'on':'kill','do':{'run':'s'}}");
}

#define EVERYONE(actions) MODE("'schedule':{'do':{'area':{'shape':{'type':'sphere','radius':9},'do':" actions "}}}")

TEST(a_modes_action_has_a_target_only_inside_an_area) {
    assert_fault(MODE("'schedule':{'do':{'cue':'Q','magnitude':'target.health'}}"), "where there is a target");
    assert_fault(EVERYONE("{'heal':'source.attack'}"), "where there is a source");
    assert_sound(EVERYONE("{'heal':'distance(origin, target)'}"));
    assert_sound(EVERYONE("[{'heal':'target.attack'},{'heal':'source.attack','by':'target'}]"));
}

TEST(a_child_with_another_up_axis_inherits_turned_vectors) {
    g_autoptr(Fight) fight = rules_fixture_of("blademaster", "'extends':'arena','up':'y'");
    fight_wait(fight, 2);
    assert_answer(walk(fight, "a", 0, 0, -2), "ok");
    assert_string_not_equal(walk(fight, "a", 0, -2, -2), "ok");
}

TEST(turning_a_pack_leaves_its_own_names_alone) {
    g_autofree char
        *before = with_double_quotes(
            "{'constants':{'y':1},'characters':{'z':{'skills':{'cost':{'hits':[{'shape':{'offset':{'y':2}}}]}}}},"
            "'triggers':{'for_each':[{'y':{'z':3}}]}}"),
        *after = with_double_quotes(
            "{'constants':{'y':1},'characters':{'z':{'skills':{'cost':{'hits':[{'shape':{'offset':{'z':2}}}]}}}},"
            "'triggers':{'for_each':[{'y':{'y':3}}]}}");
    json_auto_t *pack = json_loads(before, 0, nullptr), *expected = json_loads(after, 0, nullptr),
                *turned = document_exchange_y_and_z(pack);
    assert_true(json_equal(turned, expected));
}

TEST(turning_a_pack_exchanges_the_coordinates_that_formulas_read) {
    json_auto_t *pack = json_pack("{s:{s:{}},s:{s:i},s:s}", "places", "hill", "attributes", "y", 0, "damage",
                                  "hill.y+point.z + source.y + match.z + target.has(F.z)"),
                *turned = document_exchange_y_and_z(pack);
    assert_string_equal(json_string_value(json_object_get(turned, "damage")),
                        "hill.z+point.y + source.y + match.z + target.has(F.z)");
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_is_a_fault_unless_the_pack_is_stored),
        cmocka_unit_test(what_can_work_passes),
        cmocka_unit_test(a_modes_action_has_a_target_only_inside_an_area),
        cmocka_unit_test(a_child_with_another_up_axis_inherits_turned_vectors),
        cmocka_unit_test(turning_a_pack_leaves_its_own_names_alone),
        cmocka_unit_test(turning_a_pack_exchanges_the_coordinates_that_formulas_read),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
