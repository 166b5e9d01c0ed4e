/* A saved battle names actions, tags and attributes by the numbers that the compiler gave them, so that order is part
 * of the stored format. A change to it needs a new data version, under which older saves are renumbered. */
#include "base/document.h"
#include "support/fight.h"
#include <xxhash.h>
#include <zstd.h>

static json_t *released_replay(const char *id) {
    g_autofree char *path = g_strdup_printf(SOURCE_DIR "/tests/fixtures/format-1/replays/%s.json.zst", id),
                    *packed = nullptr;
    size_t length, room = 4 << 20;
    assert_true(g_file_get_contents(path, &packed, &length, nullptr));
    g_autofree char *text = g_malloc(room);
    length = ZSTD_decompress(text, room, packed, length);
    assert_false(ZSTD_isError(length));
    return document_parse((Slice){text, length}, nullptr);
}

static uint64_t numbering_hash(const char *id) {
    json_auto_t *replay = released_replay(id);
    Rules *rules = rules_compile_stored(json_object_get(replay, "pack"), id, &(Diagnostics){});
    assert_non_null(rules);
    Buffer names = {};
    list_each (action, &rules->actions)
        put_string(&names, (*action)->place);
    list_each (tag, &rules->tags)
        put_string(&names, tag->name);
    list_each (attribute, &rules->attributes)
        put_string(&names, attribute->name);
    uint64_t hash = XXH3_64bits(names.items, names.count);
    list_free(&names);
    rules_free(rules);
    return hash;
}

TEST(released_packs_keep_their_numbering) {
    assert_int_equal(numbering_hash("arena-boss"), 0x5D636EEC34355CF5U);
    assert_int_equal(numbering_hash("gauge-bots"), 0x94655AD6EC6869ECU);
    assert_int_equal(numbering_hash("everything-live"), 0xBF78F0D793583203U);
}

int main() {
    const struct CMUnitTest tests[] = {cmocka_unit_test(released_packs_keep_their_numbering)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
