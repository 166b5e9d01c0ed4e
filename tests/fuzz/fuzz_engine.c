/* Random commands and steps of time, on a shipped pack, on one with a few values changed, or on a made-up one. */
#include "cli/cli.h"
#include "support/monkey_pack.h"
#include "support/twins.h"

constexpr int MAX_CHANGES = 6;

typedef struct {
    json_t *holder, *value;
    const char *key; /* nullptr in an array */
    size_t index;
} Spot;

typedef LIST(Spot) Spots;

static void find_spots(Spots *spots, json_t *holder) {
    Spot spot = {holder};
    json_array_foreach (holder, spot.index, spot.value) {
        list_add(spots, spot);
        find_spots(spots, spot.value);
    }
    json_object_foreach (holder, spot.key, spot.value) {
        if (strcmp(spot.key, "description") != 0)
            list_add(spots, spot);
        find_spots(spots, spot.value);
    }
}

/* What stands under the same key elsewhere is likely to compile here too. */
static const Spot *find_alike(Monkey *monkey, const Spots *spots, const Spot *spot) {
    size_t start = monkey_choose(monkey, spots->count);
    for (size_t i = 0; i < spots->count; i++) {
        const Spot *other = &spots->items[(start + i) % spots->count];
        if (g_strcmp0(other->key, spot->key) == 0 && json_typeof(other->value) == json_typeof(spot->value))
            return other;
    }
    return spot;
}

static void change(Monkey *monkey, json_t *document) {
    Spots spots = {};
    find_spots(&spots, document);
    g_assert(spots.items);
    const Spot *spot = &spots.items[monkey_choose(monkey, spots.count)];
    const Spot *donor = &spots.items[monkey_choose(monkey, spots.count)];
    json_t *value = json_is_number(spot->value) ? json_real(monkey_number(monkey))
                                                : json_deep_copy(find_alike(monkey, &spots, spot)->value);
    if (json_is_object(spot->value) && donor->key && monkey_one_in(monkey, 2)) {
        json_object_set_new(spot->value, donor->key, json_deep_copy(donor->value));
        json_decref(value);
    } else if (spot->key) {
        json_object_set_new(spot->holder, spot->key, value);
    } else {
        json_array_insert_new(spot->holder, spot->index, value);
    }
    list_free(&spots);
}

/* nullptr where it does not compile. */
static Pack *changed_pack(Monkey *monkey, const Pack *pack) {
    json_auto_t *document = json_deep_copy(pack->rules->document);
    for (size_t changes = 1 + monkey_choose(monkey, MAX_CHANGES); changes > 0; changes--)
        change(monkey, document);
    Faults faults = {};
    Pack *changed = pack_compile(document, "changed", nullptr, &faults);
    faults_free(&faults);
    return changed;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    static Catalog catalog;
    if (catalog.layers[LAYER_SHIPPED].count == 0)
        promise(load_packs(&catalog, nullptr));
    Monkey monkey = {bytes, length};
    Pack *shipped = catalog.layers[LAYER_SHIPPED].items[monkey_choose(&monkey, catalog.layers[LAYER_SHIPPED].count)];
    size_t kind = monkey_choose(&monkey, 3);
    Pack *pack = kind == 0 ? pack_keep(shipped) : kind == 1 ? changed_pack(&monkey, shipped) : monkey_pack(&monkey);
    g_auto(Witness) witness = {};
    if (pack && pack->rules->characters.count > 0)
        twins_play(&monkey, pack->rules, &witness);
    pack_release(pack);
    return 0;
}
