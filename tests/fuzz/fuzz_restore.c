/* Damages a saved battle. Restoring must refuse it, or give a battle that can be shown and played on. */
#include "base/document.h"
#include "base/random.h"
#include "cli/cli.h"
#include "support/generator.h"
#include "wire/events.h"
#include "wire/snapshot.h"

constexpr int SAVES = 32;
constexpr int PLAY_BYTES = 2500;
constexpr int MAX_CHANGES = 8;
constexpr int MAX_STEPS = 20000;

static struct {
    const Rules *rules;
    Buffer bytes;
} saves[SAVES];

static void write_event(void *text, const Event *event) {
    ((Buffer *)text)->count = 0;
    event_write(text, event, nullptr);
}

static void play(Generator *generator, Battle *battle) {
    Buffer text = {};
    while (generator->left > 0 && battle->entities.count > 0 && battle->budget.steps < MAX_STEPS) {
        Id player;
        generate_command(generator, battle, &text, player);
        submit_text(battle, &text, player);
    }
    list_free(&text);
}

static void make_saves(Observer observer) {
    static Catalog catalog;
    g_assert_true(load_packs(&catalog, nullptr));
    uint64_t random = 1;
    for (size_t i = 0; i < SAVES; i++) {
        uint8_t bytes[PLAY_BYTES];
        for (size_t at = 0; at < sizeof bytes; at++)
            bytes[at] = (uint8_t)random_next(&random);
        Generator generator = {bytes, sizeof bytes};
        saves[i].rules = catalog.layers[LAYER_SHIPPED].items[i % catalog.layers[LAYER_SHIPPED].count]->rules;
        Battle *battle = generate_battle(&generator, saves[i].rules, observer);
        play(&generator, battle);
        battle_save(battle, &saves[i].bytes);
        battle_destroy(battle);
    }
}

static void corrupt(Generator *generator, Buffer *bytes) {
    g_assert(bytes->items);
    size_t at = generate_index(generator, bytes->count), kind = generate_index(generator, 8);
    if (kind == 7) {
        list_remove(bytes, at, 1);
        return;
    }
    if (kind >= 5) {
        list_reserve(bytes, bytes->count + 1);
        memmove(bytes->items + at + 1, bytes->items + at, bytes->count++ - at);
    }
    bytes->items[at] = (char)generate_index(generator, 256);
}

static void show(const Battle *battle) {
    Buffer text = {};
    snapshot_write(&text, battle, 0);
    json_auto_t *snapshot = document_parse(buffer_from(&text, 0), nullptr);
    g_assert_nonnull(snapshot);
    result_write_members(&text, battle);
    battle_save(battle, &text);
    list_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t length) {
    static Buffer event_text;
    Observer observer = {write_event, nullptr, &event_text};
    if (!saves[0].rules)
        make_saves(observer);
    Generator generator = {input, length};
    size_t chosen = generate_index(&generator, SAVES);
    Buffer bytes = {};
    buffer_put_slice(&bytes, buffer_from(&saves[chosen].bytes, 0));
    for (size_t changes = 1 + generate_index(&generator, MAX_CHANGES); changes > 0; changes--)
        corrupt(&generator, &bytes);
    Battle *battle = battle_restore(saves[chosen].rules, buffer_from(&bytes, 0), DATA_VERSION, observer);
    list_free(&bytes);
    if (!battle)
        return 0;
    show(battle);
    battle_advance(battle, battle->time_ms + 1000);
    play(&generator, battle);
    show(battle);
    battle_destroy(battle);
    return 0;
}
