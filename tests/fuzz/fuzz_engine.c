/* Random commands and steps of time, on a shipped pack, on one with a few values changed, or on a made-up one. */
#include "cli/cli.h"
#include "support/determinism.h"
#include "support/pack_generator.h"

constexpr int MAX_CHANGES = 6;

typedef struct {
    json_t *parent, *value;
    const char *key; /* nullptr in an array */
    size_t index;
} JsonNode;

typedef LIST(JsonNode) JsonNodes;

static void collect_nodes(JsonNodes *nodes, json_t *parent) {
    JsonNode node = {parent};
    json_array_foreach (parent, node.index, node.value) {
        list_add(nodes, node);
        collect_nodes(nodes, node.value);
    }
    json_object_foreach (parent, node.key, node.value) {
        if (strcmp(node.key, "description") != 0)
            list_add(nodes, node);
        collect_nodes(nodes, node.value);
    }
}

/* A value from under the same key elsewhere is likely to compile here too. */
static const JsonNode *find_similar(Generator *generator, const JsonNodes *nodes, const JsonNode *node) {
    size_t start = generate_index(generator, nodes->count);
    for (size_t i = 0; i < nodes->count; i++) {
        const JsonNode *other = &nodes->items[(start + i) % nodes->count];
        if (g_strcmp0(other->key, node->key) == 0 && json_typeof(other->value) == json_typeof(node->value))
            return other;
    }
    return node;
}

static void change(Generator *generator, json_t *document) {
    JsonNodes nodes = {};
    collect_nodes(&nodes, document);
    g_assert(nodes.items);
    const JsonNode *node = &nodes.items[generate_index(generator, nodes.count)];
    const JsonNode *donor = &nodes.items[generate_index(generator, nodes.count)];
    json_t *value = json_is_number(node->value) ? json_real(generate_number(generator))
                                                : json_deep_copy(find_similar(generator, &nodes, node)->value);
    if (json_is_object(node->value) && donor->key && generate_one_in(generator, 2)) {
        json_object_set_new(node->value, donor->key, json_deep_copy(donor->value));
        json_decref(value);
    } else if (node->key) {
        json_object_set_new(node->parent, node->key, value);
    } else {
        json_array_insert_new(node->parent, node->index, value);
    }
    list_free(&nodes);
}

/* nullptr where it does not compile. */
static Pack *changed_pack(Generator *generator, const Pack *pack) {
    json_auto_t *document = json_deep_copy(pack->rules->document);
    for (size_t changes = 1 + generate_index(generator, MAX_CHANGES); changes > 0; changes--)
        change(generator, document);
    Diagnostics faults = {};
    Pack *changed = pack_compile(document, "changed", nullptr, nullptr, &faults);
    diagnostics_free(&faults);
    return changed;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    static Catalog catalog;
    if (catalog.layers[LAYER_SHIPPED].count == 0)
        require(load_packs(&catalog, nullptr));
    Generator generator = {bytes, length};
    Pack *shipped =
        catalog.layers[LAYER_SHIPPED].items[generate_index(&generator, catalog.layers[LAYER_SHIPPED].count)];
    size_t kind = generate_index(&generator, 3);
    Pack *pack = kind == 0   ? pack_acquire(shipped)
                 : kind == 1 ? changed_pack(&generator, shipped)
                             : generate_pack(&generator);
    g_auto(EventChecker) checker = {};
    if (pack && pack->rules->characters.count > 0)
        check_determinism(&generator, pack->rules, &checker);
    pack_release(pack);
    return 0;
}
