/* Unreal exports, as the editor and spreadsheets save them. */
#include "support/skill_fixture.h"

#include "import/import.h"

#define SEEDS SOURCE_DIR "/tests/fuzz/seeds/fuzz_import/"
#define HEADER "Name,ExistingElement,AppliedElement,ReactionTag,DamageMultiplier,ReactionEffect,ReactionCueTag\n"
#define ROW "Steam,Element.Water,Element.Fire,Reaction.Vaporize,2.5,None,None\n"

static Catalog catalog;

static char *contents_of(const char *path) {
    char *text = nullptr;
    assert_true(g_file_get_contents(path, &text, nullptr, nullptr));
    return text;
}

static ImportResult import_bytes(const char *extends, Slice first, const char *second) {
    PackSource files[] = {{"first", first}, {"second", slice_of(second ? second : "")}};
    return import_unreal(&(ImportRequest){"mine", extends, &catalog, files, second ? 2 : 1});
}

static ImportResult import_text(const char *text) {
    return import_bytes(nullptr, slice_of(text), nullptr);
}

static char *pack_text(const ImportResult *imported) {
    if (imported->faults.count)
        fail_msg("%s", imported->faults.items[0]);
    return g_strndup(imported->pack.items, imported->pack.count);
}

static void assert_member(const ImportResult *imported, const char *key, const char *expected) {
    g_autofree char *text = pack_text(imported);
    g_autofree char *quoted = with_double_quotes(expected);
    json_auto_t *pack = json_loads(text, 0, nullptr);
    json_auto_t *wanted = json_loads(quoted, 0, nullptr);
    if (!json_equal(json_object_get(pack, key), wanted))
        fail_msg("%s is not %s in %s", key, quoted, text);
}

static void assert_says(const Diagnostics *lines, const char *part) {
    list_each (line, lines)
        if (strstr(*line, part))
            return;
    fail_msg("nothing says \"%s\"; the first line is \"%s\"", part, lines->count ? lines->items[0] : "");
}

static void assert_same_pack(Slice variant, const char *clean) {
    g_auto(ImportResult) first = import_bytes(nullptr, variant, nullptr);
    g_auto(ImportResult) second = import_text(clean);
    g_autofree char *actual = pack_text(&first);
    g_autofree char *expected = pack_text(&second);
    assert_string_equal(actual, expected);
}

static void assert_refused(Slice text, const char *cause) {
    g_auto(ImportResult) imported = import_bytes(nullptr, text, nullptr);
    assert_says(&imported.faults, cause);
    assert_int_equal(imported.pack.count, 0);
}

TEST(an_export_becomes_rows_elements_and_effects_to_define) {
    g_autofree char *csv = contents_of(SEEDS "reactions.csv");
    g_autofree char *json = contents_of(SEEDS "reactions.json");
    g_auto(ImportResult) imported = import_text(csv);
    assert_member(&imported, "reactions",
                  "[{'description':'Steam','existing':'Element.Water','applied':'Element.Fire',"
                  "'reaction':'Reaction.Vaporize','damage_multiplier':2.2,'cue':'GameplayCue.Steam'},"
                  "{'description':'Chill','existing':'Element.Ice','applied':'Element.Water',"
                  "'reaction':'Reaction.Freeze','damage_multiplier':1.0,'effect':'GE_Chill'},"
                  "{'description':'Blight','existing':'Element.Poison','applied':'Element.Fire','reaction':"
                  "'Reaction.Blight','damage_multiplier':0.75,'effect':'BlightEffect','cue':'GameplayCue.Blight'}]");
    assert_member(&imported, "elements",
                  "[{'tag':'Element.Water'},{'tag':'Element.Fire'},{'tag':'Element.Ice'},{'tag':'Element.Poison'}]");
    assert_int_equal(imported.undefined_effects.count, 2);
    assert_says(&imported.undefined_effects, "GE_Chill");
    assert_says(&imported.undefined_effects, "BlightEffect");
    assert_same_pack(slice_of(json), csv);
}

TEST(a_table_gives_one_pack_however_it_was_saved) {
    static const char *const SAVED[] = {
        "\xEF\xBB\xBF" HEADER ROW,
        "Reactions, v2\n\n,,,\n" HEADER "\n,,,,,,\n" ROW "\n" HEADER
        "Checked in May\nNewRow,None,None,None,1.5,None,\n",
        "sep=;\r\nRow Name;existing element;APPLIED_ELEMENT;Reaction Tag;damagemultiplier\r\n"
        "Steam;Element.Water;Element.Fire;Reaction.Vaporize;2,500\r\n",
        "Key\tReactionTag\tAppliedElement\tNotes\tExistingElement\tDamageMultiplier\r"
        "Steam\t Reaction.Vaporize\xC2\xA0\t(tagname=\"Element.Fire\")\t\"two\rlines\"\tElement.Water\t250 %",
        HEADER "Steam,(TagName=Element.Water),Element.Fire,Reaction.Vaporize,\"2,50\",none,(),,\n",
        HEADER "Steam,Element.Water,Element.Fire,Reaction.Vaporize,2.5E+00\n",
        "[{\"name\":\"Steam\",\"existingElement\":{\"tagName\":\"Element.Water\"},\"appliedElement\":\"Element.Fire\","
        "\"reactionTag\":\"(TagName=\\\"Reaction.Vaporize\\\")\",\"damageMultiplier\":\"2.5\",\"reactionEffect\":null}"
        "]",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(SAVED); i++)
        assert_same_pack(slice_of(SAVED[i]), HEADER ROW);
}

TEST(utf16_is_read_in_both_byte_orders_in_tables_and_packs) {
    const char *marked = "\uFEFF" HEADER "\uC99D\uBC1C,Element.Water,Element.Fire,Reaction.Vaporize,2\n";
    static const char *const ENCODINGS[] = {"UTF-16LE", "UTF-16BE", "UTF-8"};
    for (size_t i = 0; i < G_N_ELEMENTS(ENCODINGS); i++) {
        size_t length;
        g_autofree char *table = g_convert(marked, -1, ENCODINGS[i], "UTF-8", nullptr, &length, nullptr);
        assert_same_pack((Slice){table, length}, marked + strlen("\uFEFF"));
        g_autofree char *text = g_convert("\uFEFF{\"name\":\"marked\",\"characters\":{}}", -1, ENCODINGS[i], "UTF-8",
                                          nullptr, &length, nullptr);
        Diagnostics faults = {};
        Pack *pack = pack_parse((PackSource){"marked", {text, length}}, nullptr, &faults);
        assert_non_null(pack);
        pack_release(pack);
    }
}

TEST(every_form_of_a_class_names_its_effect) {
    static const char *const FORMS[] = {"/Script/Engine.BlueprintGeneratedClass'/Game/X/GE_A.GE_A_C'",
                                        "BlueprintGeneratedClass'\"/Game/X/GE_A.GE_A_C\"'", "Class'/Script/Game.GE_A'",
                                        "/Game/X/GE_A.GE_A", "/Game/X/GE_A"};
    for (size_t i = 0; i < G_N_ELEMENTS(FORMS); i++) {
        g_autofree char *table = g_strdup_printf(HEADER "R,A,B,C,1,%s\n", FORMS[i]);
        assert_same_pack(slice_of(table), HEADER "R,A,B,C,1,GE_A\n");
    }
}

TEST(a_fault_names_its_place_and_cause) {
    static const char *const CASES[][2] = {
        {"Level,1,2\nHealth,10,20\n", "missing columns: ExistingElement, AppliedElement, ReactionTag, Damage"},
        {"Name;ExistingElement;ReactionTag;DamageMultiplier;ReactionEffect\n", ": AppliedElement, ReactionCueTag"},
        {"[{\"Name\":\"Sword\",\"Damage\":3}]", "missing columns: ExistingElement"},
        {"{\"name\":\"a pack\"}", "is a list of rows"},
        {"// mine\n[\n]", "first: line 1, column 1"},
        {" \n", "the file is empty"},
        {HEADER, "no reactions and no tags"},
        {HEADER "\xC1\xF5,A,B,C\n", "neither UTF-8"},
        {"Name,ExistingElement,AppliedElement,ReactionTag,reaction tag\n", "ReactionTag is there twice"},
        {HEADER "\"a\nb\",A,B,C\n\nR,A,None,C\n", "line 5: AppliedElement is not set"},
        {HEADER "R,A,B,\"Big\nBang\"\n", "line 2: ReactionTag: \"Big Bang\" must be a dotted tag"},
        {HEADER "R,A,B,C,1,5,None,None\n", "line 2: has 8 cells under 7 titles"},
        {HEADER ROW "R,A,\"B,C\n" ROW, "line 3: a quote is never closed"},
        {HEADER "R,A,B,C,\"1,500\"\n", "decimal comma or a thousands separator"},
        {HEADER "R,A,B,C,1.500.000\n", "\"1.500.000\" is not a number"},
        {HEADER "R,A,B,C,nan\n", "is not a number"},
        {HEADER "R,A,B,C,0x10\n", "is not a number"},
        {HEADER "R,A,B,C,-1\n", "must be from 0"},
        {HEADER "R,A,B,C,1e999\n", "must be from 0"},
        {HEADER "R,A,B,C,1,/Game/\n", "must name a class"},
        {"+GameplayTagList=(Tag=\"Cut.Sh", "must look like"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++)
        assert_refused(slice_of(CASES[i][0]), CASES[i][1]);
}

TEST(what_is_left_out_is_noted) {
    g_auto(ImportResult) imported =
        import_text("Name,ExistingElement,AppliedElement,ReactionTag,DamageMultipler,ReactionEffect\n"
                    "A,Fire,Ice,Melt,2,/Game/A/GE.GE_C\nB,FIRE,ice,Thaw,3\nC,Ice,Fire,Melt,2,/Game/B/GE.GE_C\n");
    assert_says(&imported.notes, "\"DamageMultipler\" is not imported");
    assert_says(&imported.notes, "defaults: DamageMultiplier, ReactionCueTag");
    assert_says(&imported.notes, "line 3: left out, since first: line 2 already says what Ice does to Fire");
    assert_says(&imported.notes, "both become the effect GE");
}

TEST(a_tag_list_adds_tags_and_elements_and_renames) {
    g_autofree char *ini = contents_of(SEEDS "tags.ini");
    g_auto(ImportResult) imported =
        import_bytes(nullptr, slice_of(HEADER "R,element.poison,ELEMENT.FIRE,Reaction.Blite\n"), ini);
    assert_member(&imported, "tags", "['Element.Fire','Element.Venom','Element.Light','Reaction.Blight']");
    assert_member(&imported, "elements", "[{'tag':'Element.Venom'},{'tag':'Element.Fire'},{'tag':'Element.Light'}]");
    assert_says(&imported.notes, "\"Reaction.Blite\" is in no tag list");
}

TEST(a_tag_list_may_have_long_comments_remarks_and_operators) {
    g_autofree char *ini = g_strdup_printf("[/Script/GameplayTags.GameplayTagsList]\nGameplayTagList=(Tag=\"Gone\")\n"
                                           "!GameplayTagList=ClearArray\n// a remark\n//GameplayTagList=(Tag=\"No\")\n"
                                           "GameplayTagList=(DevComment=\"%05000d ;,Tag=\\\"No\\\"\",Tag=\"A.1\")\n"
                                           "  .GameplayTagList = (Tag=\"B-C\")\nGameplayTagList=(Tag=\"a.1\")\n"
                                           "GameplayTagList=(Tag=\"Has Space\")\n",
                                           0);
    g_auto(ImportResult) imported = import_text(ini);
    assert_member(&imported, "tags", "['A.1','B-C']");
    assert_says(&imported.notes, "\"Has Space\" is left out");
}

/* What a hit of 100 does to a target that has `existing`. */
static Fight *react(const ImportResult *imported, const char *existing, const char *applied) {
    Diagnostics faults = {};
    Pack *pack = pack_parse((PackSource){"mine", buffer_from(&imported->pack, 0)}, &catalog, &faults);
    assert_non_null(pack);
    g_autofree char *whole = g_strndup(pack->text.items, pack->text.count);
    pack_release(pack);
    Fight *fight = fight_start(whole, "{'rules':'mine','entities':[{'id':'a','character':'knight'},"
                                      "{'id':'b','character':'knight'}]}");
    fight_do(fight, "{'type':'element','entity':'a','target':'b','element':'Element.%s'}", existing);
    fight_do(fight, "{'type':'element','entity':'a','target':'b','element':'Element.%s','damage':100}", applied);
    return fight;
}

TEST(a_row_changes_only_its_own_order_of_a_parents_row) {
    static const char *const ORDERS[][2] = {{"Water", "Ice"}, {"Ice", "Water"}};
    for (size_t i = 0; i < G_N_ELEMENTS(ORDERS); i++) {
        const char *first = ORDERS[i][0], *second = ORDERS[i][1];
        g_autofree char *table =
            g_strdup_printf(HEADER "R,element.%s,element.%s,reaction.freeze,3,None,Cue.Mine\n", first, second);
        g_auto(ImportResult) imported = import_bytes("minimal", slice_of(table), nullptr);
        g_autoptr(Fight) changed = react(&imported, first, second);
        assert_int_equal(fight_count(changed, "{'type':'damage','amount':300}"), 1);
        assert_int_equal(fight_count(changed, "{'type':'reaction','reaction':'Reaction.Freeze'}"), 1);
        assert_int_equal(fight_count(changed, "{'type':'cue','cue':'Cue.Mine'}"), 1);
        assert_int_equal(fight_count(changed, "{'type':'effect_applied'}"), 0);
        g_autoptr(Fight) kept = react(&imported, second, first);
        assert_int_equal(fight_count(kept, "{'type':'damage','amount':100}"), 1);
        assert_int_equal(fight_count(kept, "{'type':'effect_applied','effect':'Frozen'}"), 1);
    }
}

TEST(a_parents_row_may_stand_alone_or_hold_its_elements_in_lists) {
    static const char *const PARENTS[] = {
        "{'name':'melts','extends':'minimal','reactions':[{'existing':['Element.Fire'],'applied':['Element.Ice'],"
        "'symmetric':true,'reaction':'Reaction.Melt','damage_multiplier':4}]}",
        "{'name':'melts','elements':[{'tag':'Element.Fire'},{'tag':'Element.Ice'}],'characters':{'knight':{}},"
        "'reactions':{'existing':'Element.Fire','applied':'Element.Ice',"
        "'symmetric':true,'reaction':'Reaction.Melt','damage_multiplier':4}}"};
    for (size_t i = 0; i < G_N_ELEMENTS(PARENTS); i++) {
        Diagnostics faults = {};
        g_autofree char *parent = with_double_quotes(PARENTS[i]);
        catalog_put(&catalog, LAYER_FILES, pack_parse((PackSource){"melts", slice_of(parent)}, &catalog, &faults));
        g_auto(ImportResult) imported =
            import_bytes("melts", slice_of(HEADER "R,Element.Fire,Element.Ice,Reaction.Melt,2\n"), nullptr);
        g_autoptr(Fight) kept = react(&imported, "Ice", "Fire");
        assert_int_equal(fight_count(kept, "{'type':'damage','amount':400}"), 1);
    }
}

TEST(an_effect_that_the_parent_defines_is_used) {
    g_auto(ImportResult) imported = import_bytes(
        "minimal", slice_of(HEADER "R,Element.Fire,Element.Void,Reaction.New,2,/Game/Frozen.Frozen_C\n"), nullptr);
    assert_int_equal(imported.undefined_effects.count, 0);
    assert_member(&imported, "elements", "[{'tag':'Element.Void'}]");
    g_autoptr(Fight) fight = react(&imported, "Fire", "Void");
    assert_int_equal(fight_count(fight, "{'type':'effect_applied','effect':'Frozen'}"), 1);
    g_auto(ImportResult) orphan = import_bytes("minimul", slice_of(HEADER ROW), nullptr);
    assert_says(&orphan.faults, "the nearest is \"minimal\"");
}

TEST(the_limits_hold) {
    g_autoptr(GString) table = g_string_new(HEADER);
    for (int i = 0; i < LIMIT_REACTIONS; i++)
        g_string_append_printf(table, "R,E.%d,E.%d,Reaction.Any\n", i / LIMIT_ELEMENTS, i % LIMIT_ELEMENTS);
    g_auto(ImportResult) full = import_text(table->str);
    assert_int_equal(full.faults.count, 0);
    assert_refused(slice_of(g_string_append(table, ROW)->str), "exceeds the limit of 2048 reactions");
    g_autofree char *huge = g_strnfill(LIMIT_IMPORT_BYTES + 1, ',');
    assert_refused(slice_of(huge), "exceeds the limit of 8388608 bytes");
    g_autofree char *crowded = g_strnfill(200001, '{');
    assert_refused(slice_of(crowded), "exceeds the limit of 200000 objects");
}

TEST(random_multipliers_survive_both_exports) {
    GRand *random = g_rand_new_with_seed(7);
    for (int i = 0; i < 100; i++) {
        int thousandths = g_rand_int_range(random, 0, 8000);
        double stored = (float)(thousandths / 1000.0);
        g_autofree char *json = g_strdup_printf("[{\"Name\":\"R\",\"ExistingElement\":\"A\",\"AppliedElement\":\"B\","
                                                "\"ReactionTag\":\"C\",\"DamageMultiplier\":%.17g}]",
                                                stored);
        g_autofree char *csv = g_strdup_printf(HEADER "R,A,B,C,%d.%03d\n", thousandths / 1000, thousandths % 1000);
        assert_same_pack(slice_of(json), csv);
    }
    g_rand_free(random);
}

static int load_parent(G_GNUC_UNUSED void **state) {
    Diagnostics faults = {};
    return !catalog_load_files(&catalog, (char *[]){SOURCE_DIR "/tests/unit/minimal.json", nullptr}, &faults);
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_export_becomes_rows_elements_and_effects_to_define),
        cmocka_unit_test(a_table_gives_one_pack_however_it_was_saved),
        cmocka_unit_test(utf16_is_read_in_both_byte_orders_in_tables_and_packs),
        cmocka_unit_test(every_form_of_a_class_names_its_effect),
        cmocka_unit_test(a_fault_names_its_place_and_cause),
        cmocka_unit_test(what_is_left_out_is_noted),
        cmocka_unit_test(a_tag_list_adds_tags_and_elements_and_renames),
        cmocka_unit_test(a_tag_list_may_have_long_comments_remarks_and_operators),
        cmocka_unit_test(a_row_changes_only_its_own_order_of_a_parents_row),
        cmocka_unit_test(a_parents_row_may_stand_alone_or_hold_its_elements_in_lists),
        cmocka_unit_test(an_effect_that_the_parent_defines_is_used),
        cmocka_unit_test(the_limits_hold),
        cmocka_unit_test(random_multipliers_survive_both_exports),
    };
    return cmocka_run_group_tests(tests, load_parent, nullptr);
}
