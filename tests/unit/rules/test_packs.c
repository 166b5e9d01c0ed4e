/* Packs: extending them, and what their faults say. */
#include "support/rules_fixture.h"

#include "cli/cli.h"

#define ROW(more) "'reactions':[{'existing':'Fire','applied':'Water','reaction':'R'," more "}]"
#define WEAK_VAPORIZE "'existing':'element.water','applied':['Element.Fire'],'reaction':'Reaction.Vaporize'"

static double vaporized(const char *members) {
    g_autoptr(Fight) fight = rules_fixture_of("subject", members);
    hit_with(fight, "Element.Water", 1, 0);
    return hit_with(fight, "Element.Fire", 1, 1000) / 450;
}

TEST(a_child_overrides_parts_and_keeps_the_rest) {
    g_autoptr(Fight) fight =
        gauge_fixture(",'constants':{'aura_tax':0.5},'characters':{'subject':{'attributes':{'attack':5}}},"
                      "'elements':[{'tag':'Element.Ice','attach':3},{'tag':'Element.Void'}]");
    hit_with(fight, "Element.Void", 1, 0);
    hit_with(fight, "Element.Ice", 1, 0);
    assert_near(gauge_on(fight, "b", "Element.Void"), 0.5);
    assert_near(gauge_on(fight, "b", "Element.Ice"), 3);
    assert_near(attribute_on(fight, "b", "attack"), 5);
    assert_true(attribute_on(fight, "b", "health") == 1e9);
}

TEST(a_child_changes_removes_and_outranks_rows) {
    assert_near(vaporized("'extends':'gauge'"), 1.5);
    assert_near(vaporized("'extends':'gauge','reactions':{" WEAK_VAPORIZE ",'damage_multiplier':4}"), 4);
    assert_near(vaporized("'extends':'gauge','reactions':[{" WEAK_VAPORIZE ",'damage_multiplier':null}]"), 1);
    assert_near(vaporized("'extends':'gauge','reactions':[{" WEAK_VAPORIZE ",'remove':true}]"), 1);
    assert_near(vaporized("'extends':'gauge','reactions':[{'existing':'Element.Water','applied':'Element.Fire',"
                          "'reaction':'Reaction.Boil','damage_multiplier':3,'carry':false}]"),
                3);
}

TEST(a_childs_row_declines_a_default_with_null) {
    g_autoptr(Fight) fight =
        rules_fixture_of("trainee", "'extends':'arena','elements':[{'tag':'Element.Oil','duration':null},"
                                    "{'tag':'Element.Wind','duration':null},{'tag':'Element.Mud'}]");
    hit_with(fight, "Element.Oil", 1, 0);
    hit_with(fight, "Element.Wind", 1, 0);
    hit_with(fight, "Element.Mud", 1, 0);
    fight_wait(fight, 60);
    assert_near(gauge_on(fight, "b", "Element.Oil"), 1);
    assert_near(gauge_on(fight, "b", "Element.Wind"), 1);
    assert_near(gauge_on(fight, "b", "Element.Mud"), 0);
    assert_near(vaporized("'extends':'gauge','reactions':{'existing':'Element.Water','applied':'Element.Fire',"
                          "'reaction':'Reaction.Boil','damage_multiplier':null,'carry':null}"),
                1.5);
}

TEST(a_name_that_is_null_is_left_out) {
    g_autoptr(Fight) fight =
        rules_fixture("'attributes':{'luck':null},'tables':{'t':null},'counters':{'c':null},'effects':{'E':null},"
                      "'characters':{'ghost':null,'unit':{'innate':{'Fire':null},'skills':{'Gone':null}}}");
    const Rules *rules = view_battle(fight->battle).rules;
    assert_int_equal(listed_on(fight, "b", "elements"), 0);
    assert_int_equal(rules->attributes.count, ATTRIBUTE_RADIUS + 1);
    assert_int_equal(rules->characters.count, 1);
    assert_int_equal(rules->counters.count + rules->effects.count + rules->characters.items[0].skills.count, 0);
    assert_fault("'scripts':{'s':null},'triggers':{'on':'hit','do':{'run':'s'}}", "unknown script 's'");
    g_autofree char *faults = fixture_faults("'effects':{'E':{'for_each':{'cue':null},'cue':'{cue}'}}");
    assert_string_equal(faults, "");
}

static char *load(Catalog *catalog, const char *first, const char *second) {
    g_autofree char *one = with_double_quotes(first), *other = with_double_quotes(second);
    Diagnostics faults = {};
    catalog_load(catalog, LAYER_FILES, (PackSource[]){{"1.json", slice_of(one)}, {"2.json", slice_of(other)}}, 2,
                 &faults);
    char *fault = g_strdup(faults.count ? faults.items[0] : "");
    diagnostics_free(&faults);
    return fault;
}

TEST(files_extend_each_other_in_any_order_but_not_in_a_circle) {
    g_auto(Catalog) catalog = {};
    g_autofree char *none =
        load(&catalog, "\xEF\xBB\xBF{'name':'child',\r\n'extends':'base'}", "{'name':'base','characters':{'c':{}}}");
    assert_string_equal(none, "");
    g_autofree char *circle = load(&catalog, "{'name':'x','extends':'y'}", "{'name':'y','extends':'x'}");
    assert_string_equal(circle, "2.json: extends: cannot extend \"x\": a pack would extend itself");
    g_autofree char *twice = load(&catalog, "{'name':'x','characters':{}}", "{'name':'x','characters':{}}");
    assert_string_equal(twice, "2.json: name: another file also holds a pack named \"x\"");
    g_autofree char *broken = load(&catalog, "{'name':'x',\n'name':'y'}", "{}");
    assert_true(g_str_has_prefix(broken, "1.json: line 2, column 6: duplicate"));
    assert_int_equal(catalog_find(&catalog, "child", nullptr)->rules->characters.count, 1);
}

TEST(a_child_is_told_that_its_parent_has_errors) {
    g_auto(Catalog) catalog = {};
    PackSource sources[] = {{"child", slice_of("{\"name\":\"x\",\"extends\":\"y\"}")},
                            {"parent", slice_of("{\"name\":\"y\"}")}};
    Diagnostics faults = {};
    assert_false(catalog_load(&catalog, LAYER_FILES, sources, G_N_ELEMENTS(sources), &faults));
    assert_int_equal(faults.count, 2);
    assert_string_equal(faults.items[1], "child: extends: cannot extend \"y\": it has errors");
    diagnostics_free(&faults);
}

TEST(each_fault_names_its_file_place_cause_and_the_nearest_name) {
    static const char *const CASES[][2] = {
        {"'reactons':[]", "reactons: unknown key; the nearest is 'reactions'"},
        {"'extends':'guage'", "extends: cannot extend 'guage': there is no such pack; the nearest is 'gauge'"},
        {"'up':'x'", "up: 'x' is not one of z, y"},
        {"'elements':[{'tag':'A'},{'tag':'a'}]", "elements[1].tag: 'A' is defined twice"},
        {"'elements':[{'tag':'A..B'}]", "elements[0].tag: 'A..B' must be"},
        {"'elements':[{}]", "elements[0]: 'tag' is missing"},
        {"'elements':[{'tag':'A','duration':-1}]", "elements[0].duration: must be from 0.001 to 86400, not -1"},
        {"'elements':[{'tag':'A','duration':true}]", "elements[0].duration: must be a number, not true"},
        {"'element_defaults':{'duraton':1}", "element_defaults.duraton: unknown key; the nearest is 'duration'"},
        {"'element_defaults':{'decay':'1 +'}", "element_defaults.decay, column 4: expected a number"},
        {"'element_defaults':3", "element_defaults: must be an object, not a number"},
        {"'reaction_defaults':{'cary':true}", "reaction_defaults.cary: unknown key; the nearest is 'carry'"},
        {"'reactions':[{'existing':'Fier','applied':'Ice','reaction':'R'}]",
         "reactions[0].existing: unknown element 'Fier'; the nearest is 'Fire'"},
        {"'reactions':[{'existing':'Fire','applied':'Ice'}]", "reactions[0]: 'reaction' is missing"},
        {"'reactions':[{'existing':'Fire','applied':'any','reaction':'R','symmetric':true}]",
         "reactions[0].symmetric: a row for any hit cannot be symmetric"},
        {ROW("'silent':true"), "reactions[0].reaction: a silent row names no reaction"},
        {ROW("'consume':1,'consume_flat':1"), "reactions[0].consume_flat: cannot go with 'consume'"},
        {ROW("'effect':'Frozn'") ",'effects':{'Frozen':{}}",
         "reactions[0].effect: unknown effect 'Frozn'; the nearest is 'Frozen'"},
        {ROW("'limit':'lok'") ",'counters':{'lock':{'window':1}}",
         "reactions[0].limit: unknown counter 'lok'; the nearest is 'lock'"},
        {ROW("'do':{'run':'bom'}") ",'scripts':{'boom':[]}",
         "reactions[0].do.run: unknown script 'bom'; the nearest is 'boom'"},
        {ROW("'do':[{'spawn':'unti'}]"), "reactions[0].do[0].spawn: unknown character 'unti'; the nearest is 'unit'"},
        {ROW("'do':{'hit':{'projectile':{'speed':1,'range':1}}}"), "reactions[0].do.hit.projectile: needs a shape"},
        {ROW("'do':{'hit':{'shape':{'type':'target','range':1},'projectile':{'speed':1,'range':1}}}"),
         "reactions[0].do.hit.shape: cannot have a 'range' with a projectile"},
        {ROW("'do':{'heal':1,'cue':'C'}"), "reactions[0].do: an action must have exactly one of"},
        {ROW("'do':{'heal':1,'amount':1}"), "reactions[0].do.amount: this key does not apply here"},
        {ROW("'for_each':{'a':1},'cue':'{b}'"), "reactions[0]: for_each gives no value for {b}"},
        {"'effects':{'E':{'period':1}}", "effects.E.period: needs the effect to have a duration"},
        {"'effects':{'E':{'duration':1,'on_tick':[]}}", "effects.E.on_tick: needs the effect to have a period"},
        {"'effects':{'E':{'modifiers':{'attribute':'atack','add':1}}}",
         "effects.E.modifiers.attribute: unknown attribute 'atack'; the nearest is 'attack'"},
        {"'effects':{'E':{'duration':1,'modifiers':{'attribute':'health','add':1}}}",
         "effects.E.modifiers.attribute: a lasting effect cannot modify health"},
        {"'effects':{'E':{'duration':1,'grants':'Stunned','blocked_by':'Stuned'}}",
         "effects.E.blocked_by: nothing in the pack has the tag 'Stuned'; the nearest is 'Stunned'"},
        {"'effects':{'E':{'for_each':[{},{}]}}", "effects.E: 'E' is defined twice"},
        {"'modes':{'m':{'for_each':[{},{}]}}", "modes.m: 'm' is defined twice"},
        {"'triggers':[{'on':'hurt','do':[]}]", "triggers[0].on: 'hurt' is not one of hit,"},
        {"'extends':'gauge','reactions':[{'reaction':'Nope','remove':true}]",
         "reactions[0]: the parent has no such row to remove"},
        {"'extends':'gauge','reactions':[{" WEAK_VAPORIZE ",'consum':1}]", "reactions[0].consum: unknown key"},
        {"'extends':'gauge','formulas':{'frozen':null}",
         "reactions[3] of the parent.when, column 1: unknown name 'frozen'"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *line = g_strconcat("trial.json: ", CASES[i][1], nullptr);
        assert_fault(CASES[i][0], line);
    }
}

TEST(all_faults_come_at_once_each_on_one_line) {
    g_autofree char *faults = fixture_faults("'element_defaults':{'refresh':1},'friendly_fire':0,'x\\ny':1");
    assert_string_equal(faults, "trial.json: friendly_fire: must be true or false, not a number\n"
                                "trial.json: element_defaults.refresh: must be text, not a number\n"
                                "trial.json: x y: unknown key; the nearest is 'up'");
}

TEST(a_files_name_cannot_break_a_faults_line) {
    g_auto(Catalog) catalog = {};
    g_autofree char *large = g_strnfill(LIMIT_PACK_BYTES + 1, ' ');
    Slice valid = slice_of("{\"name\":\"x\",\"characters\":{}}");
    PackSource sources[] = {{"a\n\xFF", slice_of(large)}, {"first", valid}, {"b\n\xFF", valid}};
    Diagnostics faults = {};
    catalog_load(&catalog, LAYER_FILES, sources, G_N_ELEMENTS(sources), &faults);
    catalog_load_files(&catalog, (char *[]){SOURCE_DIR "/absent\n\xFF", nullptr}, &faults);
    assert_int_equal(faults.count, 3);
    list_each (line, &faults)
        assert_true(g_utf8_validate(*line, -1, nullptr) && !strchr(*line, '\n'));
    diagnostics_free(&faults);
}

typedef LIST(json_t *) Objects;

/* The first object of each set of keys, since others like it are read by the same code. */
static void collect_objects(json_t *json, GHashTable *tracked, Objects *objects) {
    GString *keys = g_string_new(nullptr);
    const char *key;
    size_t index;
    json_t *inner;
    json_object_foreach (json, key, inner) {
        g_string_append(keys, key);
        if (strcmp(key, "for_each") != 0)
            collect_objects(inner, tracked, objects);
    }
    json_array_foreach (json, index, inner)
        collect_objects(inner, tracked, objects);
    if (g_hash_table_add(tracked, g_string_free(keys, false)) && json_object_size(json) > 0)
        list_add(objects, json);
}

TEST(a_stray_key_is_a_fault_anywhere_in_a_shipped_pack) {
    g_auto(Catalog) catalog = {};
    assert_true(load_packs(&catalog, nullptr));
    list_each (pack, &catalog.layers[LAYER_SHIPPED]) {
        json_auto_t *document = json_deep_copy((*pack)->rules->document);
        g_autoptr(GHashTable) tracked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
        Objects objects = {};
        collect_objects(document, tracked, &objects);
        assert_true(objects.count > 20);
        list_each (object, &objects) {
            Diagnostics faults = {};
            json_object_set_new(*object, "stray", json_true());
            assert_null(rules_compile(document, "pack", nullptr, nullptr, &faults));
            assert_non_null(strstr(faults.items[0], "stray"));
            json_object_del(*object, "stray");
            diagnostics_free(&faults);
        }
        list_free(&objects);
    }
}

TEST(a_list_may_reach_its_limit_but_not_pass_it) {
    static const struct {
        const char *before, *head, *tail, *after;
        int limit;
    } LISTS[] = {
        {"'elements':[", "{'tag':'E", "'}", "]", LIMIT_ELEMENTS},
        {"'reactions':[", "{'existing':'Fire','applied':'Ice','reaction':'R", "'}", "]", LIMIT_REACTIONS},
        {"'constants':{", "'k", "':1", "}", LIMIT_DEFINITIONS},
        {"'attributes':{", "'a", "':1", "}", LIMIT_ATTRIBUTES - (ATTRIBUTE_RADIUS + 1)},
        {"'triggers':[", "{'on':'hit','do':{'heal':", "}}", "]", LIMIT_TRIGGERS},
        {"'effects':{'E':{'modifiers':[", "{'attribute':'attack','add':", "}", "]}}", LIMIT_MODIFIERS},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(LISTS); i++) {
        g_autofree char *full = repeated(LISTS[i].before, LISTS[i].head, LISTS[i].tail, LISTS[i].limit, LISTS[i].after);
        g_autofree char *faults = fixture_faults(full);
        assert_string_equal(faults, "");
        g_autofree char *over =
            repeated(LISTS[i].before, LISTS[i].head, LISTS[i].tail, LISTS[i].limit + 1, LISTS[i].after);
        assert_fault(over, "limit");
    }
}

TEST(a_pack_has_limits_as_a_whole) {
    g_autofree char *tags = repeated("'tags':[", "'T", "'", LIMIT_TAGS, "]");
    assert_fault(tags, "exceeds the limit of 4096 tags");
    g_autofree char *padding = g_strnfill(LIMIT_PACK_BYTES, 'x'),
                    *large = g_strdup_printf("'description':'%s'", padding);
    assert_fault(large, "exceeds the limit of 2097152 bytes");
    g_autofree char *opening = g_strnfill(100, '['), *closing = g_strnfill(100, ']');
    g_autofree char *deep = g_strdup_printf("'tags':%s%s", opening, closing);
    assert_fault(deep, "nests deeper than the limit of 32");
    g_autofree char *wrong = repeated("'constants':{", "'k", "':true", 2 * LIMIT_PACK_FAULTS, "}");
    assert_fault(wrong, "top level: there are more faults than these");
    g_autofree char *copies =
        repeated("'triggers':{'on':'hit','for_each':[", "{'i':", "}", LIMIT_TRIGGERS, "],'do':[],'x':[");
    g_autofree char *swollen = repeated(copies, "", "", LIMIT_PACK_VALUES / LIMIT_TRIGGERS, "]}");
    assert_fault(swollen, "exceeds the limit of 500000 values");
}

TEST(a_tag_that_nothing_provides_is_a_fault_however_large_the_pack) {
    g_autofree char *tags = repeated("'tags':[", "'Known", "'", 3000, "],'effects':{'E':{'blocked_by':[");
    g_autofree char *pack = repeated(tags, "'Elsewhere", "'", 20, "]}}");
    assert_fault(pack, "nothing in the pack has the tag 'Elsewhere19'");
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_child_overrides_parts_and_keeps_the_rest),
        cmocka_unit_test(a_child_changes_removes_and_outranks_rows),
        cmocka_unit_test(a_childs_row_declines_a_default_with_null),
        cmocka_unit_test(a_name_that_is_null_is_left_out),
        cmocka_unit_test(files_extend_each_other_in_any_order_but_not_in_a_circle),
        cmocka_unit_test(a_child_is_told_that_its_parent_has_errors),
        cmocka_unit_test(each_fault_names_its_file_place_cause_and_the_nearest_name),
        cmocka_unit_test(all_faults_come_at_once_each_on_one_line),
        cmocka_unit_test(a_files_name_cannot_break_a_faults_line),
        cmocka_unit_test(a_stray_key_is_a_fault_anywhere_in_a_shipped_pack),
        cmocka_unit_test(a_list_may_reach_its_limit_but_not_pass_it),
        cmocka_unit_test(a_pack_has_limits_as_a_whole),
        cmocka_unit_test(a_tag_that_nothing_provides_is_a_fault_however_large_the_pack),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
