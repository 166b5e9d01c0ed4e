/* What a pack as plain as the minimal one promises. */
#include "support/skill_fixture.h"

static Fight *start() {
    g_autofree char *pack = nullptr;
    assert_true(g_file_get_contents(SOURCE_DIR "/tests/unit/minimal.json", &pack, nullptr, nullptr));
    return fight_start(pack, "{'rules':'minimal','entities':[{'id':'a','character':'knight'},"
                             "{'id':'b','character':'knight','position':{'x':1}}]}");
}

TEST(a_skill_lands_at_its_time_and_reacts) {
    g_autoptr(Fight) fight = start();
    fight_do(fight, "{'type':'element','entity':'a','target':'b','element':'Element.Water'}");
    fight_do(fight, "{'type':'skill','entity':'a','skill':'NormalSkill'}");
    fight_wait(fight, 0.299);
    assert_int_equal(fight_count(fight, "{'type':'skill_hit'}"), 0);
    fight_wait(fight, 0.001);
    assert_int_equal(fight_count(fight, "{'type':'reaction','reaction':'Reaction.Vaporize'}"), 1);
    assert_int_equal(fight_count(fight, "{'type':'damage','target':'b','amount':180,'health':820}"), 1);
    assert_int_equal(json_array_size(json_object_get(fight_entity(fight, "b"), "elements")), 0);
}

int main() {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_skill_lands_at_its_time_and_reacts)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
