/* A stored pack keeps the meaning that it had in the release that stored it. */
#include "base/document.h"
#include "rules/migration.h"
#include "support/rules_fixture.h"

#define SLOW "{'attribute':'speed','multiply':0.5}"

static json_t *document_of(const char *members) {
    g_autofree char *text = fixture_pack(members);
    return document_parse(slice_of(text), nullptr);
}

static bool is_held(const Pack *pack) {
    return pack->rules->effects.items[0].modifiers.items[0].held;
}

static Pack *stored_again(const Pack *pack) {
    json_auto_t *document = document_parse(buffer_from(&pack->text, 0), nullptr);
    return pack_compile_stored(document, "trial", &(Diagnostics){});
}

TEST(factors_of_periodic_effects_run_each_tick_only_in_released_packs) {
    static const char *const PACKS[] = {
        "'effects':{'E':{'duration':3,'period':1,'modifiers':" SLOW "}}",
        "'effects':{'E':{'duration':3,'period':1,'modifiers':[{'attribute':'speed','divide':2}]}}",
        "'effects':{'E':{'for_each':[{'a':'speed'}],'duration':3,'period':1,'modifiers':{'attribute':'{a}','compound':"
        "2}}}",
        "'effects':{'E':{'for_each':[{'all':[" SLOW "]}],'duration':3,'period':1,'modifiers':'{all}'}}"};
    for (size_t i = 0; i < G_N_ELEMENTS(PACKS); i++) {
        json_auto_t *document = document_of(PACKS[i]);
        Pack *released = pack_compile_stored(document, "trial", &(Diagnostics){}),
             *fresh = pack_compile(document, "trial", nullptr, nullptr, &(Diagnostics){});
        Pack *packs[] = {released, stored_again(released), fresh, stored_again(fresh)};
        assert_string_not_equal(released->hash, fresh->hash);
        assert_string_equal(fresh->hash, packs[3]->hash);
        for (size_t at = 0; at < G_N_ELEMENTS(packs); at++) {
            assert_int_equal(is_held(packs[at]), at >= 2);
            pack_release(packs[at]);
        }
    }
}

TEST(a_pack_whose_meaning_is_the_same_keeps_its_text) {
    json_auto_t *document =
        document_of("'effects':{'Slow':{'duration':3,'modifiers':" SLOW "},"
                    "'Rot':{'duration':3,'period':1,'modifiers':{'attribute':'health','divide':2}}}");
    json_auto_t *stamped = document_stamped(document), *migrated = document_migrated(document, document);
    assert_true(json_equal(stamped, document));
    assert_true(json_equal(migrated, document));
}

TEST(a_new_child_of_a_released_pack_inherits_the_old_meaning) {
    json_auto_t *parent = document_of("'effects':{'E':{'duration':3,'period':1,'modifiers':" SLOW "}}");
    json_auto_t *child = json_pack("{ssss}", "name", "child", "extends", "trial");
    Catalog catalog = {};
    catalog_put(&catalog, LAYER_UPLOADED, pack_compile_stored(parent, "trial", &(Diagnostics){}));
    Pack *pack = pack_compile(child, "child", catalog_find_parent, &catalog, &(Diagnostics){});
    assert_false(is_held(pack));
    pack_release(pack);
    catalog_free(&catalog);
}

TEST(a_childs_source_is_migrated_where_its_parent_gives_the_period) {
    json_auto_t *merged = document_of("'effects':{'E':{'duration':3,'period':1,'modifiers':" SLOW "}}");
    json_auto_t *source = document_of("'extends':'p','effects':{'E':{'modifiers':" SLOW "}}");
    json_auto_t *wanted = document_of(
        "'extends':'p','effects':{'E':{'modifiers':{'attribute':'speed','multiply':0.5,'each_tick':true}}}");
    json_auto_t *migrated = document_migrated(source, merged);
    assert_true(json_equal(migrated, wanted));
}

int main() {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(factors_of_periodic_effects_run_each_tick_only_in_released_packs),
        cmocka_unit_test(a_pack_whose_meaning_is_the_same_keeps_its_text),
        cmocka_unit_test(a_new_child_of_a_released_pack_inherits_the_old_meaning),
        cmocka_unit_test(a_childs_source_is_migrated_where_its_parent_gives_the_period),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
